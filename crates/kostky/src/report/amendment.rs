//! The game master's word, as a play's record keeps it. It is put into words when it is told, in
//! whichever language that is.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::changes;
use crate::{
    data::to_json,
    wording::{Words, capitalised},
};

#[derive(Serialize, Deserialize)]
#[serde(tag = "did", rename_all = "kebab-case")]
pub(crate) enum Amendment {
    Set { fields: Vec<Field> },
    Join { who: String },
    Hurt { who: String },
    Heal { who: String },
    Remove { who: String },
    Circumstance { who: String, what: String, amount: Option<i32> },
}

/// A field that has been set: somebody's, or the whole scene's.
#[derive(Serialize, Deserialize)]
pub(crate) struct Field {
    who: Option<String>,
    field: String,
    value: Value,
}

impl Amendment {
    pub(crate) fn between(before: &Value, after: &Value) -> Self {
        let each = changes::between(before, after).into_iter();
        Self::Set {
            fields: each
                .map(|it| Field { who: it.name, field: it.field, value: it.after })
                .collect(),
        }
    }

    pub(crate) fn note(&self) -> String {
        to_json(self).to_string()
    }

    pub(crate) fn text(&self, words: Words) -> String {
        let params = to_json(self);
        let said = match self {
            Self::Set { fields } => {
                let each = fields.chunk_by(|a, b| a.who == b.who).map(|his| {
                    let fields = Vec::from_iter(his.iter().map(|it| it.text(words)));
                    words.say("amended", "fields", &json!({ "name": his[0].who, "fields": fields }))
                });
                words.say("story", "amended", &json!({ "note": Vec::from_iter(each).join("; ") }))
            }
            Self::Circumstance { amount: Some(0), .. } => words.say("amended", "lifted", &params),
            Self::Circumstance { what, .. } => words
                .try_say("amended", what, &params)
                .unwrap_or_else(|| words.say("amended", "circumstance", &params)),
            _ => words.say("amended", params["did"].as_str().unwrap_or_default(), &params),
        };
        capitalised(&said)
    }
}

impl Field {
    fn text(&self, words: Words) -> String {
        let field = words.term(self.field.rsplit('.').next().unwrap_or_default());
        let term = |it: &Value| {
            it.as_str()
                .or(it["kind"].as_str())
                .or(it["name"].as_str())
                .map(|it| words.term(it).to_owned())
        };
        match &self.value {
            Value::Number(_) => words.setting(&self.field, &self.value),
            Value::Bool(on) => words.say("amended", "switch", &json!({ "field": field, "on": on })),
            Value::Array(list) if list.first().is_some_and(Value::is_number) => {
                words.setting(&self.field, &self.value)
            }
            Value::Object(_) => field.into(),
            Value::Array(list) if !list.is_empty() => {
                format!("{field} {}", Vec::from_iter(list.iter().filter_map(term)).join(", "))
                    .trim_end()
                    .into()
            }
            other => format!("{field} {}", term(other).unwrap_or("–".into())),
        }
    }
}
