//! Every state is valid input.

use kostky::{Document, Options, Play, Request};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::with;

fn fights() -> impl Strategy<Value = Value> {
    let k6 = json!([
        { "weapon": "sword", "shield": true, "carries": ["greataxe", "dagger"] },
        { "weapon": "crossbow", "ammunition": 2, "position": 2, "aimed_at": "a 1", "carries": ["knife"] },
        { "weapon": "spear", "hp": 4, "poison": { "strength": 4, "damage": 1, "latency": 1 } },
        { "spell": "fireball", "casts": 1, "position": 1, "circumstances": [{ "kind": "fear", "against": "a 1" }] },
        { "added": [{ "dice": 2, "damage_type": "fire" }], "carries": ["javelin"], "hp": 3 },
    ]);
    let nwod = json!([
        { "weapon": "pistol", "firearms": 3 },
        { "weapon": "assault-rifle", "bullets": 5, "spray_rest": true },
        { "weapon": "club", "head": true, "weaponry": 4, "heals": 2 },
        { "nature": "gauru", "regeneration": 1, "brawl": 3 },
    ]);
    let kinds = [
        (json!({ "kind": "k6.fight", "max_rounds": 6, "serious_wounds": true }), k6),
        (json!({ "kind": "nwod.fight", "max_turns": 4, "distance_m": 12 }), nwod),
    ];
    (select(kinds.to_vec()), any::<[Index; 2]>()).prop_map(|((kind, sheets), picks)| {
        let [a, b] = picks.map(|pick| pick.get(sheets.as_array().unwrap()).clone());
        let a = with(&a, json!({ "name": "a", "count": 2 }));
        with(&kind, json!({ "fighters": [a, with(&b, json!({ "name": "b" }))] }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_state_goes_back_into_its_scenario_and_on_into_another(
        fight in fights(), seed: u64, picks in vec(any::<Index>(), 200),
    ) {
        let mut play = Play::new(&fight.clone().into(), &Options::new().seed(seed)).unwrap();
        let mut picks = picks.iter().cycle();
        while let Some(needs) = &play.reply().needs {
            let reply = play.send(&Request::Option(picks.next().unwrap().index(needs.options().len()))).unwrap();
            let again = Document::from(with(&fight, json!(reply.state))).check();
            prop_assert!(again.is_ok(), "{:?}", again);
        }
        // The winners alone meet a stranger.
        let (end, state) = (json!(play.reply().measures), json!(play.reply().state));
        let has_won = |it: &&Value| end[format!("wins.{}", &it["name"].as_str().unwrap()[..1])] == 1;
        let mut party = Vec::from_iter(state["fighters"].as_array().unwrap().iter().filter(has_won).cloned());
        if let Some(position) = party.first().map(|it| it["position"].clone()) {
            party.push(json!({ "name": "stranger", "position": position }));
            let distance = state.get("distance_m").map_or(json!({}), |it| json!({ "distance_m": it }));
            let next = Document::from(with(&with(&fight, distance), json!({ "fighters": party }))).check();
            prop_assert!(next.is_ok(), "{:?}", next);
        }
    }
}
