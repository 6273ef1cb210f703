use std::{fmt, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    engine::Engine,
    error::Error,
    input::Reader,
    play::{Host, Opener, Storable},
    wording::Words,
};

type Open = dyn Fn(Reader<'_>) -> Result<Arc<dyn Engine>, Error> + Send + Sync;

type ReadVariant = fn(&Value, Words) -> Result<[Value; 2], Error>;

/// A kind of scenario: its name, its fields, and the way from them to something to play.
///
/// [`Registry`](crate::Registry) has an example.
#[derive(Clone)]
#[must_use]
pub struct Kind {
    pub(super) name: &'static str,
    pub(super) open: Arc<Open>,
    pub(super) play: Option<Arc<dyn Opener>>,
    /// Writes a scenario out with all its defaults.
    pub(super) fill: fn(Reader<'_>) -> Option<Value>,
    /// Reads a `variant`, and gives it beside the default one.
    pub(super) variant: Option<ReadVariant>,
    /// Whether a scenario is played by rules that take no variant.
    pub(super) ignores_variant: fn(&Value, Words) -> bool,
    #[cfg(feature = "schema")]
    pub(super) schema: Option<super::schema::Describe>,
}

impl Kind {
    /// The kind `name`, such as `hunt.chase`. Its fields are those of `S`, and `open` checks them
    /// and gives a [`Plan`](crate::Plan).
    ///
    /// They are read as forgivingly as any scenario, and an unknown one is an error. Serde's
    /// `flatten`, `tag` and `untagged` hide what a field wants: under them a value must be written
    /// exactly, and a misspelt field is passed over unless you add `deny_unknown_fields`.
    ///
    /// Every kind has `kind`, `format`, `compare`, `ask`, `given` and `include`, so `S` cannot.
    pub fn new<S: DeserializeOwned, E: Engine + 'static>(
        name: &'static str,
        open: impl Fn(S) -> Result<E, Error> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            open: Arc::new(move |reader| Ok(Arc::new(open(S::deserialize(reader)?)?))),
            play: None,
            fill: |_| None,
            variant: None,
            ignores_variant: |_, _| false,
            #[cfg(feature = "schema")]
            schema: None,
        }
    }

    /// Lets it be [played](crate::Play) and advised. Its field `play` is then that of a saved play.
    pub fn playable<G: Storable>(self, host: Host<G>) -> Self {
        Self { play: Some(Arc::new(host)), ..self }
    }

    /// Tells it the defaults of its fields, so that `+=` and a sensitivity reach a number that is left out.
    pub fn defaults<S: DeserializeOwned + Serialize>(self) -> Self {
        Self { fill: |reader| serde_json::to_value(S::deserialize(reader).ok()?).ok(), ..self }
    }

    /// Describes its fields in the JSON Schema, which otherwise allows it any.
    #[cfg(feature = "schema")]
    pub fn schema<S: schemars::JsonSchema>(self) -> Self {
        Self { schema: Some(S::json_schema), ..self }
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kind").field(&self.name).finish()
    }
}
