//! No scenario panics, overflows or hangs, whatever numbers are put into it.

use kostky::{Document, EXAMPLES, Lang, Options, Syntax};
use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::{Value, json};

/// Every example with a state laid over it, so that it has all the fields that a character can.
fn full_scenarios() -> Vec<Value> {
    let each = EXAMPLES.iter().map(|example| {
        let document = Document::parse(example.toml, Syntax::Toml).unwrap();
        let state = document.check().unwrap().roll(&Options::new().seed(2)).unwrap().state;
        let mut value = Value::from(document);
        for (field, after) in state.iter().flat_map(|state| state.as_object().unwrap()) {
            fill_in(&mut value[field], after);
        }
        value
    });
    each.collect()
}

fn fill_in(given: &mut Value, after: &Value) {
    match (given, after) {
        (Value::Object(table), Value::Object(more)) => {
            for (key, value) in
                more.iter().filter(|(_, value)| value.is_number() || value.is_boolean())
            {
                table.entry(key).or_insert_with(|| value.clone());
            }
        }
        (Value::Array(list), Value::Array(more)) => {
            list.iter_mut().zip(more).for_each(|(a, b)| fill_in(a, b))
        }
        (given @ Value::Null, _) => *given = after.clone(),
        _ => {}
    }
}

fn leaves<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
    match value {
        Value::Object(table) => table.values_mut().for_each(|inner| leaves(inner, all)),
        Value::Array(list) => list.iter_mut().for_each(|inner| leaves(inner, all)),
        Value::String(_) => {}
        _ => all.push(value),
    }
}

fn extremes() -> impl Strategy<Value = Value> {
    let edges = [
        0, 1, -1, 2, 20, 50, 100, -100, 128, 255, 380, 1000, -1000, 5000, 10_000, 65_535, 1_000_000,
    ];
    let past = json!([
        i32::MAX,
        i32::MIN,
        u64::MAX,
        1e308,
        -1e308,
        1e-300,
        5e-324,
        0.25,
        "nan",
        "inf",
        true,
        null,
        [],
        {}
    ]);
    prop_oneof![4 => select(edges.to_vec()).prop_map(Value::from), 1 => select(past.as_array().unwrap().clone())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_verb_answers_or_refuses(
        mut scenario in select(full_scenarios()),
        changes in prop::collection::vec((any::<Index>(), extremes()), 1..4),
    ) {
        for (place, extreme) in changes {
            let mut all = Vec::new();
            leaves(&mut scenario, &mut all);
            if !all.is_empty() {
                **place.get_mut(&mut all) = extreme;
            }
        }
        let options = Options::new().seed(1).trials(3).budget(200).lang(Lang::Cs);
        let checked = Document::from(scenario).check();
        let errors = match &checked {
            Err(error) => vec![Some(error.clone())],
            Ok(s) => vec![s.roll(&options).err(), s.simulate(&options).err(), s.odds(&options).err()],
        };
        for error in errors.into_iter().flatten() {
            prop_assert!(!error.clone().in_language(Lang::Cs).message().contains('⟦'), "{}", error);
        }
        if let Ok(scenario) = checked {
            let values = scenario.calc(&options).values;
            prop_assert!(values.values().all(|value| !value.is_null()));
        }
    }
}

fn code(scenario: Value) -> String {
    let rolled = Document::from(scenario)
        .check()
        .and_then(|scenario| scenario.roll(&Options::new().seed(1)));
    rolled.map(drop).unwrap_err().code().into()
}

#[test]
fn past_a_limit_there_is_a_refusal() {
    let crowd = |count| {
        (0..count).map(|n| json!({ "name": n, "hp": 10_000, "armor": 100 })).collect::<Value>()
    };
    assert_eq!(code(json!({ "kind": "k6.fight", "fighters": crowd(129) })), "out-of-range");
    assert_eq!(
        code(json!({ "kind": "k6.fight", "fighters": crowd(128), "max_rounds": 1000 })),
        "record-too-long"
    );

    let large = vec![b' '; kostky::input::MAX_FILE_BYTES + 1];
    assert_eq!(Document::from_bytes(&large, None).unwrap_err().code(), "too-large");
    for deep in [
        "{\"a\":".repeat(100_000),
        format!("a = {}", "[".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
    ] {
        assert_eq!(
            Document::from_bytes(deep.as_bytes(), None).map(drop).unwrap_err().code(),
            "syntax"
        );
    }
}
