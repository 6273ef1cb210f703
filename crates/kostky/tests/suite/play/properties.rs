//! What holds of any play, whatever is asked of it.

use kostky::{
    Document, Lang, Options, Play, Request,
    options::Thrower,
    play::{Prompt, Reply},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

use super::{position, restore, send};

fn nwod_sheets() -> Vec<Value> {
    vec![
        json!({ "firearms": 3, "weapon": "pistol" }),
        json!({ "firearms": 3, "strength": 5, "weapon": "assault-rifle", "bullets": 4, "spray_rest": true }),
        json!({ "firearms": 1, "weapon": "assault-rifle", "bullets": 9, "rounds_left": 5, "tactic": "random" }),
        json!({ "weapon": "shotgun", "armor": "kevlar", "heals": 2, "cover": 1 }),
        json!({ "strength": 4, "weaponry": 3, "weapon": "club", "head": true, "tactic": "weakest" }),
        json!({ "nature": "dalu", "brawl": 3, "regeneration": 1, "damage": { "bashing": 7 } }),
        json!({ "stimulant": 3, "bleeding": { "successes_needed": 4, "next_in_turns": 2 }, "count": 2 }),
        json!({
            "firearms": 2, "weapon": "assault-rifle", "bullets": 2, "counters": { "willpower": 1 },
            "orders": [{ "when": "@hp < 3", "action": "surrender" }, { "when": "@round > 1", "action": "dodge" }],
            "abilities": [
                { "on": "attack", "add": "1d2", "uses": "willpower" },
                { "on": "taken", "timers": { "dazed": 2 }, "harm": 1, "to": "other" },
                { "on": "round-end", "when": "not @dazed", "heal": "1d2" },
            ],
        }),
    ]
}

fn k6_sheets() -> Vec<Value> {
    let poison = |latency| json!({ "strength": 3, "damage": 1, "latency": latency });
    vec![
        json!({ "weapon": "sword", "shield": true, "armor": "light", "incomplete_armor": true }),
        json!({ "weapon": "dagger", "poison": poison(0), "targets": 2, "tactic": "random" }),
        json!({ "weapon": "spear", "poison": poison(1), "speed": "fast", "count": 2 }),
        json!({ "weapon": "crossbow", "ammunition": 2, "carries": ["dagger", "dagger", "greataxe"] }),
        json!({ "spell": "fire-bolt", "spells": ["fireball", "magic-shield"], "casts": 2, "soul": 3 }),
        json!({ "weapon": "greataxe", "physique": 4, "added": [{ "dice": 2, "damage_type": "fire" }] }),
        json!({ "poison": poison(0), "carries": ["javelin"], "circumstances": [{ "restricts": "floored" }] }),
        json!({ "immobile": true, "hp": 3 }),
        json!({
            "weapon": "axe", "hp": 12, "counters": { "potions": 1 }, "carries": ["dagger"],
            "orders": [
                { "when": "@hp < 3", "task": "surrender" },
                { "when": "@hp < 9", "task": "heal", "heals": 4, "uses": "potions" },
                { "when": "@round = 3", "draws": "dagger" },
            ],
            "abilities": [
                { "on": "attack", "when": "@hp < @max_hp", "add": "1d2 + @allies" },
                { "on": "dealt", "timers": { "dazed": 2 }, "counters": { "scars": 1 }, "to": "other" },
                { "on": "round-end", "when": "not @dazed", "heal": "1d2" },
            ],
        }),
    ]
}

fn fights() -> impl Strategy<Value = Value> {
    (any::<[bool; 3]>(), vec((any::<Index>(), 0..4), 2..5)).prop_map(
        |([is_k6, apart, ordered], all)| {
            let sheets = if is_k6 { k6_sheets() } else { nwod_sheets() };
            let fighters = all.iter().enumerate().map(|(at, (sheet, place))| {
                let mut sheet = sheet.get(&sheets).clone();
                (sheet["name"], sheet["side"]) =
                    (format!("f{at}").into(), ["red", "blue"][at % 2].into());
                if apart {
                    sheet["position"] = if is_k6 { json!(place) } else { json!([place * 7, at]) };
                }
                sheet
            });
            let fighters = Vec::from_iter(fighters);
            match is_k6 {
                true => json!({
                    "kind": "k6.fight", "fighters": fighters, "max_rounds": 6,
                    "serious_wounds": true, "order": ordered.then_some([""; 0]),
                }),
                false if apart => {
                    json!({ "kind": "nwod.fight", "fighters": fighters, "max_turns": 4, "initiative": if ordered { "each-turn" } else { "rolled" } })
                }
                false => json!({
                    "kind": "nwod.fight", "fighters": fighters, "max_turns": 4, "distance_m": 2,
                    "initiative": if ordered { "listed" } else { "rolled" },
                }),
            }
        },
    )
}

fn seatings() -> impl Strategy<Value = Options> {
    let dice = select(&[Thrower::Mine, Thrower::Machine][..]);
    (any::<u64>(), dice, any::<bool>()).prop_map(|(seed, dice, all)| {
        let options = Options::new().seed(seed).dice(dice);
        if all { options } else { options.control(vec!["red".into()]) }
    })
}

/// An answer that the play has itself offered.
fn legal(reply: &Reply, pick: Index) -> Option<Value> {
    Some(match reply.needs.as_ref()? {
        Prompt::Dice { counts: true, .. } if pick.index(4) == 0 => {
            json!({ "successes": pick.index(8) })
        }
        Prompt::Dice { .. } if pick.index(4) == 1 => json!({ "throw": true }),
        &Prompt::Dice { count, sides, .. } => {
            let face = |die: u32| (pick.index(997) as u32 * (die + 1)) % sides + 1;
            json!({ "faces": Vec::from_iter((0..count).map(face)) })
        }
        choice => json!({ "choose": pick.get(choice.options()) }),
    })
}

/// A word of the game master's, or an answer in full. Many of them are refused.
fn wild(reply: &Reply, [what, whom]: [Index; 2]) -> Value {
    let fighter = whom.get(reply.state["fighters"].as_array().unwrap());
    let name = fighter["name"].as_str().unwrap();
    let set =
        |field: &str, value: Value| json!({ "set": { format!("fighters.{name}.{field}"): value } });
    let mut twin = fighter.clone();
    twin["name"] = format!("{name}'").into();
    let mut all = vec![
        json!({ "join": twin }),
        set("side", json!("red")),
        set("name", json!("other")),
        json!({ "faces": [1, 2] }),
        json!({ "choose": 40 }),
        json!({ "hurt": { "who": name, "points": 2 } }),
        json!({ "hurt": { "who": name, "points": 9 } }),
        json!({ "heal": { "who": name, "points": 3 } }),
        json!({ "remove": name }),
        json!({ "roll": "2d6+1" }),
        json!({ "join": { "like": name } }),
        json!({ "circumstance": { "who": name, "what": "fear", "amount": 2 } }),
        json!({ "circumstance": { "who": name, "what": "cover" } }),
        json!({ "circumstance": { "who": name, "what": "surrender" } }),
        json!({ "next": { "kind": reply.kind, "fighters": [{ "name": "new", "position": fighter["position"] }] } }),
    ];
    all.extend(match reply.kind {
        "k6.fight" => vec![
            set("hp", json!(0)),
            set("hp", json!(2)),
            set("weapon", json!("short-bow")),
            set("carries", json!([])),
            set("spells", json!([])),
            set("ammunition", json!(0)),
            set("position", json!(9)),
            set("circumstances", json!([{ "restricts": "pinned", "by": "f0" }])),
            set("poisoned", json!([{ "strength": 9, "damage": 1, "latency": 0 }])),
            json!({ "set": { "items": [], "max_rounds": 7 } }),
            json!({ "choose": { "targets": [name], "aims": ["disarm", "block", "prevent", "hinder", "wound"] } }),
            json!({ "choose": { "patient": name, "heals": 3 } }),
            json!({ "choose": { "item": format!("{name}'s weapon") } }),
            json!({ "choose": { "spend": [] } }),
        ],
        _ => vec![
            set("unconscious", json!(true)),
            set("initiative", json!(9)),
            json!({ "set": { "initiative": "each-turn" } }),
            json!({ "choose": { "action": "delay", "after": name } }),
            set("damage", json!({})),
            set("shock.lasting", json!(2)),
            set("rounds_left", json!(0)),
            set("weapon", json!("knife")),
            set("position", json!([3, 3])),
            json!({ "set": { "order": null, "max_turns": 5 } }),
            json!({ "choose": { "action": "shoot", "target": name, "willpower": true, "to": [1, 1] } }),
            json!({ "choose": { "action": "burst", "target": name, "bullets": 5, "arc_deg": 60, "split": [4, 1] } }),
            json!({ "choose": { "action": "heal", "target": name, "points": 9 } }),
        ],
    });
    what.get(&all).clone()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_first_options_give_what_a_roll_gives(fight in fights(), options in seatings()) {
        let document = Document::from(fight);
        let rolled = document.check().unwrap().roll(&options).unwrap();
        let mut play = Play::new(&document, &options).unwrap();
        let mut story = play.reply().story.clone();
        while let Some(needs) = &play.reply().needs {
            let usual = if needs.options().is_empty() { Request::Throw } else { Request::Option(0) };
            story.extend(play.send(&usual).unwrap().story);
        }
        prop_assert_eq!(&story, &rolled.story);
        prop_assert_eq!(play.send(&Request::Log).unwrap().story, story);
        prop_assert_eq!(play.reply().measures.as_ref(), Some(&rolled.measures));
    }

    #[test]
    fn any_run_of_offered_answers_ends(fight in fights(), options in seatings(), picks in vec(any::<Index>(), 50)) {
        let mut play = Play::new(&fight.into(), &options.lang(Lang::Cs)).unwrap();
        for (turn, pick) in picks.iter().cycle().enumerate() {
            let Some(mut answer) = legal(play.reply(), *pick) else { break };
            // A pool without an again rule cannot have more successes than dice.
            if let (Some(Prompt::Dice { count, .. }), Some(given)) = (&play.reply().needs, answer["successes"].as_u64()) {
                answer["successes"] = given.min((*count).into()).into();
            }
            let reply = send(&mut play, answer.clone());
            prop_assert!(reply.is_ok() && turn < 2000, "{answer}: {reply:?}");
            prop_assert!(!json!(reply.unwrap()).to_string().contains('⟦'));
        }
        prop_assert!(play.reply().measures.is_some());
    }

    #[test]
    fn refusing_undoing_and_restoring_change_nothing(
        fight in fights(),
        options in seatings(),
        steps in vec((0..3, any::<[Index; 2]>()), 30),
    ) {
        let mut play = Play::new(&fight.clone().into(), &options).unwrap();
        for (kind, picks) in steps {
            let offered = legal(play.reply(), picks[0]).filter(|_| kind > 0);
            let request = offered.unwrap_or_else(|| wild(play.reply(), picks));
            let (before, saved) = (position(play.reply()), play.save().unwrap());
            let mut restored = restore(&saved).unwrap();
            prop_assert_eq!(&position(restored.reply()), &before);

            let reply = send(&mut play, request.clone());
            prop_assert_eq!(&send(&mut restored, request.clone()), &reply);
            prop_assert_eq!(restored.save(), play.save());
            if let Ok(reply) = &reply {
                restored.send(&Request::Undo(1)).unwrap();
                prop_assert_eq!(&position(restored.reply()), &before, "{}", request);
                restored = restore(&restored.save().unwrap()).unwrap();
                prop_assert_eq!(&restored.send(&Request::Redo(1)).unwrap().story, &reply.story);
                prop_assert_eq!(restored.save(), play.save());
                prop_assert!(!json!(reply).to_string().contains('⟦'));
            } else {
                prop_assert_eq!((position(play.reply()), play.save().unwrap()), (before, saved), "{}", request);
            }
            prop_assert_eq!(play.sheets().err(), None);

            // The state that it hands out is accepted back.
            let mut next = fight.as_object().unwrap().clone();
            next.extend(play.reply().state.as_object().unwrap().clone());
            prop_assert_eq!(Document::from(Value::from(next)).check().err(), None);
            prop_assert_eq!(play.from_here().simulate(&Options::new().trials(2).seed(1)).err(), None);
        }
    }
}
