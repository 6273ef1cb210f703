//! Verdicts, rows, differences, sensitivity, and relative settings.

use std::ops::ControlFlow;

use kostky::dice_core::{Extended, Pool};
use kostky::{
    Axis, Document, Kind, Lang, Options, Plan, Registry, Rulebook, Scenario, Sweep, Syntax,
    Wording, report::Finding,
};
use serde_json::{Value, json};

fn example(name: &str) -> Document {
    Document::parse(kostky::EXAMPLES.iter().find(|it| it.name == name).unwrap().toml, Syntax::Toml)
        .unwrap()
}

fn duel(fields: Value) -> Scenario {
    let mut duel = json!({ "kind": "k6.fight", "fighters": [{ "name": "a", "weapon": "sword" }, { "name": "b", "weapon": "sword" }] });
    duel.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    Scenario::from_value(&duel).unwrap()
}

fn verdict(scenario: &Scenario, lang: Lang) -> Vec<Finding> {
    scenario
        .simulate(&Options::new().seed(1).trials(5000).verdict(true).lang(lang))
        .unwrap()
        .verdict
}

#[test]
fn a_verdict_says_who_wins_who_falls_how_long_and_at_what_cost() {
    let lines = verdict(&example("party-encounter").check().unwrap(), Lang::En);
    assert_eq!(
        Vec::from_iter(lines.iter().map(|it| &*it.label)),
        ["party wins", "somebody falls", "it lasts", "it costs"]
    );
    assert!(
        lines[0].note.contains("% if they pick targets at random, ")
            && lines[3].value.ends_with(" of 32 hit points"),
        "{lines:?}"
    );
    // In a duel nobody has a target to pick.
    assert_eq!(verdict(&duel(json!({})), Lang::En)[0].note, "");
    for name in ["goblin-caves", "night-at-the-docks", "warehouse-ambush", "western-duel"] {
        let text = format!(
            "{:?}",
            [Lang::En, Lang::Cs].map(|lang| verdict(&example(name).check().unwrap(), lang))
        );
        assert!(
            !text.contains('⟦') && !text.contains("NaN") && text.contains("stojí to"),
            "{text}"
        );
    }
}

#[test]
fn the_band_is_the_odds_with_that_tactic() {
    let band = verdict(&example("party-encounter").check().unwrap(), Lang::En).remove(0).note;
    let mut careless = example("party-encounter");
    careless.apply("fighters.party.tactic=random").unwrap();
    let odds = careless.check().unwrap().simulate(&Options::new().seed(1).trials(1000)).unwrap();
    assert!(band.starts_with(&Lang::En.percent(odds.measures["wins.party"].mean)), "{band}");
}

#[test]
fn a_game_of_your_own_gives_its_own_verdict() {
    #[derive(serde::Deserialize)]
    struct Climb {}
    static WORDING: Wording = Wording::new("wall", "");
    let open = |_: Climb| {
        let plan = Plan::new(Extended::new(Pool::d10(4), 6)?).number("rolls", |end| end.rolls);
        Ok(plan.verdict(|_, it| {
            Ok(vec![Finding::new("rolls", format!("{:.0}", it.odds.measures["rolls"].mean))])
        }))
    };
    let registry =
        Registry::new().with(Rulebook::new(&WORDING).kind(Kind::new("wall.climb", open))).unwrap();
    let odds = registry
        .open_value(&json!({ "kind": "wall.climb" }))
        .unwrap()
        .odds(&Options::new().verdict(true));
    assert_eq!(odds.unwrap().verdict, [Finding::new("rolls", "5")]);
}

#[test]
fn a_fight_ends_in_a_sentence() {
    let rolled = duel(json!({})).roll(&Options::new().faces(vec![6, 1, 6, 1])).unwrap();
    assert_eq!(rolled.ending.as_deref(), Some("A wins after 2 rounds; fallen: b."));
}

#[test]
fn rows_are_the_same_on_any_threads_and_have_the_exact_odds() {
    let fight = duel(json!({ "ask": { "quick": "@rounds <= 3" }, "given": "@wins.a" }));
    let rows = |threads| {
        let options =
            Options::new().seed(3).trials(10_000).threads(threads).measures(vec!["quick".into()]);
        fight.rows(&options).unwrap().collect::<Result<Vec<_>, _>>().unwrap()
    };
    let (all, exact) = (rows(1), fight.odds(&Options::new()).unwrap());
    assert_eq!(all, rows(3));
    assert!(
        all.is_sorted_by(|a, b| a.trial < b.trial)
            && (all.len() as f64 / 1e4 - exact.given.unwrap()).abs() < 0.02
    );
    let quick = all.iter().filter(|it| it.values == [Some(1)]).count() as f64 / all.len() as f64;
    assert!((quick - exact.measures["quick"].mean).abs() < 0.025);
}

#[test]
fn the_interval_of_a_difference_covers_it_as_often_as_it_says() {
    let both = duel(json!({ "compare": { "fighters.a.hp": 9 } }));
    let options = Options::new().measures(vec!["wins.a".into(), "rounds".into()]);
    let exact = both.odds(&options).unwrap().compared.unwrap().difference;
    let found = Vec::from_iter(
        (0..400).map(|seed| both.simulate(&options.clone().seed(seed).trials(1000)).unwrap()),
    );
    for (measure, exact) in &exact {
        let each = || found.iter().map(|it| &it.compared.as_ref().unwrap().difference[measure]);
        let covered = each()
            .filter(|it| it.interval.is_some_and(|(low, high)| (low..=high).contains(&exact.mean)))
            .count();
        assert!((368..=396).contains(&covered), "{measure}: {covered} of 400");
        // Trials on dice of their own would have 1.4 times the error of one version.
        assert!(
            each().next().unwrap().stderr.unwrap()
                < 0.7 * found[0].measures[measure].stderr.unwrap(),
            "{measure}"
        );
    }
}

#[test]
fn a_sensitivity_has_each_number_that_counts_and_skips_what_is_forbidden() {
    let fighters = json!([{ "name": "a", "hp": "8", "max_hp": 8, "weapon": "sword" }, { "name": "b", "weapon": "sword" }]);
    let document = Document::from(json!({ "kind": "k6.fight", "fighters": fighters }));
    let (probe, go_on) =
        (Registry::builtin().probe(&document, "wins.a").unwrap(), |_| ControlFlow::Continue(()));
    let exact = probe.odds(&Options::new(), &go_on).unwrap();
    let effect = |path: &str| exact.sensitivity.iter().find(|it| it.path == path).unwrap();
    assert!(exact.sensitivity[0].path.ends_with(".physique") && exact.sensitivity.len() == 9);
    assert_eq!((effect("fighters.a.hp").higher, effect("fighters.b.physique").value), (None, 2.0));
    let tougher = duel(json!({ "compare": { "fighters.b.hp": 9 } }))
        .odds(&Options::new())
        .unwrap()
        .compared
        .unwrap()
        .odds;
    assert!(
        (effect("fighters.b.hp").higher.unwrap() - tougher.measures["wins.a"].mean).abs() < 1e-9
    );
    let sampled =
        probe.simulate(&Options::new().seed(1).trials(2000).lang(Lang::Cs), &go_on).unwrap();
    let idle = sampled.sensitivity.iter().find(|it| it.path == "fighters.a.soul").unwrap();
    assert_eq!(idle.higher, sampled.odds.mean("wins.a"));
    assert!(sampled.svg(Lang::Cs).unwrap().contains("a: Fyzička"));
    assert_eq!(Registry::builtin().probe(&document, "wins").unwrap_err().code(), "one-measure");
}

#[test]
fn a_setting_adds_to_a_default_and_a_side_is_all_on_it() {
    let changed = |name: &str, setting: &str, field: &str| {
        let mut document = example(name);
        document.apply(setting).map(|()| {
            Value::from_iter(
                document.value()["fighters"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .take(5)
                    .map(|it| it[field].clone()),
            )
        })
    };
    assert_eq!(
        changed("party-encounter", "fighters.party.hp+=2", "hp").unwrap(),
        json!([11, 10, 10, 9, 10])
    );
    assert_eq!(
        changed("party-encounter", "fighters.orc.position -= 0.25", "position").unwrap()[4],
        1.75
    );
    assert_eq!(
        changed("goblin-caves", "fighters.party.finesse-=1", "finesse").unwrap(),
        json!([1, 2, 1])
    );
    assert_eq!(
        changed("party-encounter", "fighters.party.armor+=1", "armor").unwrap_err().code(),
        "no-number-there"
    );
    assert_eq!(
        changed("k6-duel", "fighters.party.hp+=1", "hp").unwrap_err().code(),
        "unknown-name"
    );
    let sweep =
        Sweep::new(&example("k6-duel"), [Axis::parse("fighters.strong.physique-=0..1").unwrap()])
            .unwrap();
    let even = sweep
        .odds(&Options::new())
        .unwrap()
        .points
        .into_iter()
        .find(|it| it.places[0] == 1)
        .unwrap();
    assert!((even.mean("wins.strong").unwrap() - even.mean("wins.average").unwrap()).abs() < 1e-9);
}
