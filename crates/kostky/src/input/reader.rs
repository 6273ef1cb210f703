//! The one deserializer that every scenario goes through.
//!
//! It knows which type each field wants, so it can take `"3"` for a number and `Útočná puška` for a
//! preset while a character's name stays exactly as it was written.

use dice_core::declare::{NUMBER_OR_MORE, PRESET_OR_MORE};
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use serde_json::{Map, Value, json};

use super::{
    Envelope,
    entries::{List, Table, Variant},
    numbers::Number,
};
use crate::{data::written, error::Error, names::fold, wording::Words};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    value: &'a Value,
    /// They name the presets.
    words: Words,
    /// Whether it passes over the fields that every kind has.
    pub(super) in_envelope: bool,
}

impl Words {
    /// Reads a value as forgivingly as a scenario is read, with the choices named in these words.
    pub fn read<T: DeserializeOwned>(self, value: &Value) -> Result<T, Error> {
        let reader = Reader::new(value, self);
        T::deserialize(reader).map_err(|error| self.error(reader.quoting(error)))
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(value: &'a Value, words: Words) -> Self {
        Self { value, words, in_envelope: false }
    }

    pub(crate) fn in_envelope(self) -> Self {
        Self { in_envelope: true, ..self }
    }

    pub(super) fn wrong(self, expected: &str) -> Error {
        self.quoting(Error::new("wrong-type", "", json!({ "expected": expected })))
    }

    /// Reads an entry of a list or a table.
    pub(super) fn read<'de, T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self).map_err(|error| self.quoting(error))
    }

    /// Puts the value as written into an error about it.
    pub(super) fn quoting(self, error: Error) -> Error {
        error.about(|| {
            let written = written(self.value);
            let cut = written.char_indices().nth(60).map(|(at, _)| format!("{}…", &written[..at]));
            cut.unwrap_or(written)
        })
    }

    fn table(self) -> Result<&'a Map<String, Value>, Error> {
        self.value.as_object().ok_or_else(|| self.wrong("a table"))
    }

    fn number(self) -> Result<Option<Number>, Error> {
        match self.value {
            Value::Number(number) => Ok(Some(Number::of_json(number))),
            Value::String(text) => Number::of_text(text),
            _ => Ok(None),
        }
    }

    fn whole(self, min: i128, max: i128) -> Result<i128, Error> {
        match self.number()? {
            Some(Number::Whole(number)) if (min..=max).contains(&number) => Ok(number),
            Some(number) if number.as_f64().fract() == 0.0 => {
                let is_inexact = matches!(number, Number::Fraction(float) if (min..=max).contains(&(float as i128)));
                let code = if is_inexact { "inexact-number" } else { "number-does-not-fit" };
                let params = json!({ "min": min.to_string(), "max": max.to_string() });
                Err(self.quoting(Error::new(code, "", params)))
            }
            _ => Err(self.wrong("a whole number")),
        }
    }

    pub(super) fn inner(self, value: &Value) -> Reader<'_> {
        Reader::new(value, self.words)
    }
}

macro_rules! read_integers {
    ($($read:ident => $visit:ident($type:ty)),*) => {$(
        fn $read<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let number = self.whole(<$type>::MIN.into(), <$type>::MAX.into())?;
            visitor.$visit(number as $type)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    /// With no type to go by, a value is given as it is.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            Value::Null => visitor.visit_unit(),
            Value::Bool(switch) => visitor.visit_bool(*switch),
            Value::Number(number) => Number::of_json(number).visit(visitor),
            Value::String(text) => visitor.visit_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    read_integers!(
        deserialize_u8 => visit_u8(u8), deserialize_u16 => visit_u16(u16),
        deserialize_u32 => visit_u32(u32), deserialize_u64 => visit_u64(u64),
        deserialize_i8 => visit_i8(i8), deserialize_i16 => visit_i16(i16),
        deserialize_i32 => visit_i32(i32), deserialize_i64 => visit_i64(i64)
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.number()?.ok_or_else(|| self.wrong("a number"))?.as_f64())
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_f64(visitor)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let word = fold(&written(self.value));
        match word.as_str() {
            "true" | "yes" | "ano" | "pravda" | "1" => visitor.visit_bool(true),
            "false" | "no" | "ne" | "nepravda" | "0" => visitor.visit_bool(false),
            _ => Err(self.wrong("true or false")),
        }
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.value {
            // Spaces at either end cannot be seen, yet would split a side in two.
            Value::String(text) => visitor.visit_str(text.trim()),
            Value::Number(_) => visitor.visit_str(&written(self.value)),
            _ => Err(self.wrong("a text")),
        }
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_char<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_string(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        // A variant with contents is a table of one key.
        if let Some(table) = self.value.as_object().filter(|table| table.len() == 1)
            && let Some((key, contents)) = table.iter().next()
            && let Some(name) = variants.iter().find(|name| fold(name) == fold(key))
        {
            return visitor.visit_enum(Variant {
                name,
                among: variants,
                contents: self.inner(contents),
            });
        }
        visitor.visit_enum(self.words.key(&written(self.value), variants).into_deserializer())
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let list = self.value.as_array().ok_or_else(|| self.wrong("a list"))?;
        let mut list = List::new(self, list);
        let read = visitor.visit_seq(&mut list)?;
        // A tuple or an array stops reading once it is full.
        list.entries.next().map_or(Ok(read), |_| Err(self.wrong("a shorter list")))
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_map(Table::new(self, self.table()?, None))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let Some(field) = fields.iter().find(|field| self.in_envelope && Envelope::holds(field))
        {
            return Err(Error::new("registered-twice", field, json!({ "value": field })));
        }
        visitor.visit_map(Table::new(self, self.table()?, Some(fields)))
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if ![PRESET_OR_MORE, NUMBER_OR_MORE].contains(&name) {
            return visitor.visit_newtype_struct(self);
        }
        match (self.number()?, self.value) {
            (Some(number), _) => number.visit(visitor),
            (None, Value::String(text)) if name == PRESET_OR_MORE => {
                visitor.visit_str(&self.words.key(text, &[]))
            }
            (None, _) => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}
