//! The one suite that every kind passes, through its example scenarios.

use std::collections::BTreeSet;

use dice_core::{Tally, testing::check_tally};
use kostky::{Document, EXAMPLES, Lang, Options, Scenario, Syntax, report::Measure};

fn documents() -> impl Iterator<Item = (&'static str, Document)> {
    EXAMPLES
        .iter()
        .map(|example| (example.name, Document::parse(example.toml, Syntax::Toml).unwrap()))
}

fn scenarios() -> impl Iterator<Item = (&'static str, Scenario)> {
    documents().map(|(name, document)| (name, document.check().unwrap()))
}

fn tally(measure: &Measure, trials: u64) -> Tally<i64> {
    measure.pmf.iter().map(|(x, share)| (*x, (share * trials as f64).round() as u64)).collect()
}

#[test]
fn every_kind_has_an_example() {
    let shown: BTreeSet<_> = scenarios().map(|(_, scenario)| scenario.kind()).collect();
    assert_eq!(shown, kostky::kinds().collect());
}

#[test]
fn the_table_the_sampler_and_the_enumerator_agree() {
    for (name, mut document) in documents() {
        // The whole of it has too many states.
        let smaller: &[&str] = match name {
            "party-encounter" => &["max_rounds=1"],
            "goblin-caves" => {
                &["max_rounds=1", "encounters.*.fighters=[{\"name\":\"chief\",\"hp\":2}]"]
            }
            "night-at-the-docks" => &[
                "max_turns=1",
                "initiative=listed",
                "encounters.1.fighters.0.count=1",
                "encounters.1.rest.minutes=1",
            ],
            _ => &[],
        };
        smaller.iter().for_each(|setting| document.apply(setting).unwrap());
        let scenario = document.check().unwrap();
        let exact = scenario.odds(&Options::new()).unwrap();
        let roll = |seed| scenario.roll(&Options::new().seed(seed)).unwrap().measures;
        let rolls: Vec<_> = (0..2000).map(roll).collect();
        // Few trials are played by the rules alone, and many mostly by prepared steps.
        let samples = [2000, 300_000]
            .map(|n| (n, scenario.simulate(&Options::new().seed(1).trials(n)).unwrap()));
        for (measure, odds) in &exact.measures {
            let odds = odds.distribution();
            assert!((odds.probability(|_| true) + exact.unresolved.unwrap() - 1.0).abs() < 1e-11);
            let rolled = rolls.iter().map(|measures| (measures[measure], 1)).collect();
            check_tally(&format!("{name} rolled, {measure},"), &rolled, &odds).unwrap();
            for (trials, sample) in &samples {
                let sampled = tally(&sample.measures[measure], *trials);
                check_tally(&format!("{name} simulated, {measure},"), &sampled, &odds).unwrap();
            }
        }
    }
}

#[test]
fn a_seed_gives_one_answer_on_any_number_of_threads() {
    for (name, scenario) in scenarios() {
        let on = |threads| {
            scenario.simulate(&Options::new().seed(7).trials(20_000).threads(threads)).unwrap()
        };
        assert_eq!(on(1), on(3), "{name}");
    }
}

#[test]
fn faces_replay_whole_or_wave_by_wave() {
    for (name, scenario) in scenarios() {
        let rolled = scenario.roll(&Options::new().seed(5)).unwrap();
        let mut given = Vec::new();
        let replayed = loop {
            let step = scenario.roll(&Options::new().faces(given.clone()).partial(true)).unwrap();
            let Some(needs) = &step.needs else { break step };
            given = rolled.faces[..given.len() + needs.count as usize].to_vec();
        };
        assert_eq!((replayed.story, replayed.state), (rolled.story, rolled.state), "{name}");
    }
}

#[test]
fn a_state_is_valid_as_the_next_call_s_input() {
    for (name, document) in documents() {
        for seed in 0..20 {
            let rolled = document.check().unwrap().roll(&Options::new().seed(seed)).unwrap();
            let mut next = document.clone();
            for (field, value) in rolled.state.iter().flat_map(|state| state.as_object().unwrap()) {
                next.set(field, value.clone()).unwrap();
            }
            // What was declared for this round may be impossible in the next.
            if next.value().get("intents").is_some() {
                next.set("intents", serde_json::json!([])).unwrap();
            }
            if let Err(error) = next.check() {
                assert!(
                    ["cannot-act", "too-few-rounds", "empty"].contains(&error.code()),
                    "{name}: {error}"
                );
            }
        }
    }
}

#[test]
fn every_story_is_worded_in_both_languages() {
    for (name, scenario) in scenarios() {
        for (seed, lang) in (0..200).zip([Lang::En, Lang::Cs].into_iter().cycle()) {
            let rolled = scenario.roll(&Options::new().seed(seed).lang(lang)).unwrap();
            let labels =
                rolled.measures.keys().map(|measure| lang.measure(scenario.kind(), measure));
            let lines = rolled.story.into_iter().map(|line| line.text).chain(rolled.sheet.working);
            for line in lines.chain(labels) {
                assert!(!line.contains(['⟦', '{', '_']) && !line.contains("NaN"), "{name}: {line}");
            }
        }
    }
}

#[test]
fn every_scenario_file_is_built_in() {
    let files = std::fs::read_dir("scenarios").unwrap().map(|file| file.unwrap().file_name());
    let built_in = EXAMPLES.iter().map(|example| format!("{}.toml", example.name).into());
    assert_eq!(BTreeSet::from_iter(files), built_in.collect(), "list it in its game's `EXAMPLES`");
}
