use kostky::{
    Document, Lang, Options, Play, Request, Syntax,
    options::Against,
    report::{Advice, Method},
};
use serde_json::{Value, json};

use super::{by_hand, example, refusal, send, typed};

fn duel() -> Value {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    json!({ "kind": "nwod.fight", "distance_m": 25, "max_turns": 7, "initiative": "listed", "fighters": [gunman("a"), gunman("b")] })
}

fn advise(scenario: Value, options: Value) -> Result<Advice, kostky::Error> {
    Document::from(scenario).check()?.advise(&serde_json::from_value(options).unwrap())
}

#[test]
fn exact_advice_starts_from_the_odds_and_says_where_to_depart() {
    let advice =
        advise(duel(), json!({ "for": "a", "only": ["shoot", "mířit", "reload"] })).unwrap();
    let odds = Document::from(duel()).check().unwrap().odds(&Options::new()).unwrap();
    assert!((advice.tactic - odds.measures["wins.a"].mean).abs() < 1e-10);
    assert_eq!((advice.method, advice.value), (Method::Exact, advice.options[0].value));
    assert_eq!(
        advice.departures[0].text,
        "unhurt, 1 bullet left, at 25 m, enemy in shock: aim, then shoot b"
    );

    let wary = advise(
        duel(),
        json!({ "for": "a", "only": ["shoot", "aim", "reload"], "against": "best" }),
    )
    .unwrap();
    assert!(wary.against == Against::Best && wary.value <= advice.value);
}

#[test]
fn simulated_advice_holds_its_seed() {
    let options = json!({ "for": "a", "budget": 10, "trials": 4000, "seed": 3 });
    let advice = advise(duel(), options.clone()).unwrap();
    assert_eq!((advice.method, advice.against), (Method::Simulated, Against::Tactic));

    assert!(advice.value >= advice.tactic && advice.interval.is_some());
    assert_eq!(json!(advice), json!(advise(duel(), options).unwrap()));
}

#[test]
fn a_play_is_advised_from_where_it_stands_and_takes_the_advice() {
    let mut play = by_hand(example("k6-duel"));
    typed(&mut play, "set strong average hp=5|set max_rounds=2|floor wound|wound|4|3");
    let reply = typed(&mut play, "rada");
    assert_eq!(
        (&reply["needs"]["kind"], &reply["advise"]["for"]),
        (&json!("spend"), &json!(["strong"]))
    );

    let saved = Document::parse(&play.save().unwrap(), Syntax::Json).unwrap();
    let from_file = saved.check().unwrap().advise(&Options::new()).unwrap();
    assert_eq!(json!(from_file.options), reply["advise"]["options"]);
    send(&mut play, json!({ "choose": reply["advise"]["options"][0] })).unwrap();
    let then = typed(&mut play, "advise for=strong")["advise"]["value"].as_f64().unwrap();
    assert!((then - from_file.value).abs() < 1e-12);
}

#[test]
fn advice_changes_nothing_in_a_play() {
    let mut play = Play::new(&duel().into(), &Options::new().seed(1).lang(Lang::Cs)).unwrap();
    let before = play.save().unwrap();
    play.send(&Request::Advise(Options::new().budget(1).trials(1000).into())).unwrap();
    assert_eq!(play.save().unwrap(), before);
}

#[test]
fn what_cannot_be_advised_is_named() {
    for (scenario, options, code, path) in [
        (duel(), json!({}), "missing-field", "for"),
        (duel(), json!({ "for": "c" }), "no-such-name", "for"),
        (duel(), json!({ "for": "a", "only": ["shot"] }), "unknown-name", "only"),
        (duel(), json!({ "for": "a", "trials": 3 }), "out-of-range", "trials"),
        (example("pistol-shot"), json!({ "for": "a" }), "not-playable", "kind"),
    ] {
        let error = advise(scenario, options).unwrap_err();
        assert_eq!((error.code(), error.path()), (code, path), "{error}");
    }
    assert_eq!(refusal(&mut by_hand(duel()), "advise worst"), "unused-word");
}

fn party() -> Value {
    json!({ "kind": "k6.fight", "max_rounds": 3, "fighters": [
        { "name": "knight", "side": "party", "weapon": "sword", "physique": 3, "hp": 2 },
        { "name": "page", "side": "party", "weapon": "dagger", "hp": 1 },
        { "name": "orc", "side": "foes", "weapon": "axe", "hp": 2 },
    ] })
}

fn for_the_party(fight: Value, options: Options) -> Result<kostky::report::Advice, kostky::Error> {
    kostky::Scenario::from_value(&fight)?.advise(&options.side("party".into()).seed(1))
}

#[test]
fn a_party_gets_a_plan_for_its_whole_round() {
    let only = || Options::new().only(vec!["wound".into(), "full-defence".into()]);
    for options in [only(), only().budget(1).trials(4000)] {
        let advice = for_the_party(party(), options).unwrap();
        let planned = Vec::from_iter(advice.plan.iter().map(|it| it.who.as_str()));
        assert_eq!(planned, ["knight", "page"], "{:?}", advice.method);
        assert_eq!(advice.plan[0].option, advice.options[0].option);
    }
}

#[test]
fn a_goal_is_the_mean_of_any_expression_over_the_measures() {
    let only = |goal: &str| {
        Options::new().only(vec!["wound".into(), "full-defence".into()]).goal(goal.into())
    };
    let odds = kostky::Scenario::from_value(&party()).unwrap().odds(&Options::new()).unwrap();
    let mean = |name: &str| odds.measures[name].mean;
    for (goal, by_tactic) in [
        ("@wins.party", mean("wins.party")),
        ("-@fallen.party", -mean("fallen.party")),
        ("3 * @rounds", 3.0 * mean("rounds")),
    ] {
        let exact = for_the_party(party(), only(goal)).unwrap();
        assert!((exact.tactic - by_tactic).abs() < 1e-9 && exact.value >= exact.tactic, "{goal}");
        let sampled = for_the_party(party(), only(goal).budget(1).trials(40_000)).unwrap();
        let (low, high) = sampled.interval.unwrap();
        assert!(
            low < exact.value + (high - low) && (sampled.tactic - by_tactic).abs() < high - low,
            "{goal}"
        );
    }
    let stalling = for_the_party(party(), only("@rounds")).unwrap();
    assert!(stalling.plan.iter().all(|it| it.option.label == "full defence"));
    assert_eq!(for_the_party(party(), only("@fallen.prty")).unwrap_err().path(), "goal");
    assert!(
        for_the_party(party(), only("wins.party"))
            .unwrap_err()
            .to_string()
            .contains("`@wins.party`")
    );
    assert_eq!(for_the_party(party(), only("6 / @fallen.party")).unwrap_err().path(), "goal");
}

#[test]
fn a_goal_can_use_the_measures_that_wait_to_be_asked_for() {
    let gunman = |name| json!({ "name": name, "firearms": 2, "weapon": "pistol" });
    let duel = json!({ "kind": "nwod.fight", "distance_m": 10, "max_turns": 1, "fighters": [gunman("party"), gunman("foe")] });
    let hurt = kostky::Scenario::from_value(&duel)
        .unwrap()
        .odds(&Options::new().measures(vec!["damage".into()]))
        .unwrap();
    let advice = for_the_party(duel, Options::new().goal("-@damage.party".into())).unwrap();
    assert!((advice.tactic + hurt.measures["damage.party"].mean).abs() < 1e-8);
}

#[test]
fn the_options_hold_a_shot_while_falling_back_whatever_his_tactic() {
    let fight = json!({ "kind": "k6.fight", "max_rounds": 2, "tactic": "first", "fighters": [
        { "name": "party", "weapon": "short-bow" },
        { "name": "statue", "weapon": "hammer", "speed": "slow", "position": 0.5 },
    ] });
    let advice = for_the_party(fight, Options::new().goal("-@hp_lost.party".into())).unwrap();
    assert!(
        advice
            .options
            .iter()
            .any(|it| it.option.label == "retreat from statue + wound statue" && it.may_be_best)
    );
}
