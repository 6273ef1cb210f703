//! JSON-like data, kept flat.
//!
//! A rolled shot has some 300 fields. As a `serde_json::Value`, each costs an allocation or two,
//! which is most of a roll's time in WebAssembly.

mod node;
mod sink;
mod tape;

use std::{fmt, ops::Deref, sync::OnceLock};

use serde::{Serialize, Serializer};
use serde_json::Value;

pub(crate) use node::Node;
pub use sink::Sink;
pub(crate) use tape::{Datum, Tape, Token, params};

/// An event's parameters, or a state. It reads and serialises as a [`Value`].
///
/// ```
/// use kostky::{Options, Scenario};
///
/// let attack = Scenario::from_json(r#"{ "kind": "k6.attack", "attacker": {}, "target": {} }"#)?;
/// let state = attack.roll(&Options::new())?.state.expect("an attack leaves a state");
/// assert_eq!(state["target"]["name"], "target");
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Data {
    tape: Tape,
    /// Built when it is first read.
    value: OnceLock<Value>,
}

impl Data {
    pub(crate) fn new(tape: Tape) -> Self {
        Self { tape, value: OnceLock::new() }
    }
}

impl Deref for Data {
    type Target = Value;

    fn deref(&self) -> &Value {
        self.value.get_or_init(|| serde_json::to_value(self).unwrap_or_default())
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self::clone(&data)
    }
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.tape.root().serialize(to)
    }
}

impl fmt::Debug for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl fmt::Display for Data {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::json;

    use super::*;

    fn any_value() -> impl Strategy<Value = Value> {
        let scalar = prop_oneof![
            Just(Value::Null),
            any::<bool>().prop_map(Value::from),
            any::<i64>().prop_map(Value::from),
            any::<f64>().prop_map(Value::from),
            ".{0,4}".prop_map(Value::from),
        ];
        scalar.prop_recursive(3, 24, 4, |inner| {
            prop_oneof![
                prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
                prop::collection::vec((".{0,3}", inner), 0..4).prop_map(Value::from_iter),
            ]
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_json_comes_back_whole(value in any_value()) {
            prop_assert_eq!(&*Data::new(Tape::of(&value)), &value);
        }
    }

    #[test]
    fn rust_types_take_the_form_that_they_have_in_json() {
        #[derive(Serialize)]
        enum Shape {
            Unit,
            Wrapped(char),
            Pair(u8, f32),
            Named { none: Option<u8>, nan: f64 },
        }
        use Shape::*;
        let shapes = (Unit, Wrapped('ž'), Pair(1, 0.5), Named { none: None, nan: f64::NAN }, ());
        assert_eq!(*Data::new(Tape::of(&shapes)), json!(shapes));
    }

    #[test]
    fn only_a_table_loses_its_nulls() {
        let tape = Tape::of(&json!({ "a": null, "b": [null, { "c": null }] }));
        assert_eq!(*Data::new(tape.without_nulls()), json!({ "b": [null, {}] }));
    }

    #[test]
    fn a_text_is_set_at_the_top_level_alone() {
        let mut tape = Tape::of(&json!({ "a": { "b": 1, "c": 2 }, "b": [3] }));
        tape.set("b", "new");
        tape.set("c", "added");
        assert_eq!(*Data::new(tape), json!({ "a": { "b": 1, "c": 2 }, "b": "new", "c": "added" }));
    }
}
