//! The one deserializer that every scenario goes through.
//!
//! It knows which type each field wants, so it can take `"3"` for a number and `Útočná puška` for a
//! preset while a character's name stays exactly as it was written.

use serde::de::{
    DeserializeSeed, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor,
    value::StrDeserializer,
};
use serde_json::{Map, Value};

use super::{envelope, fold, names::field_name, numbers::Number, written};
use crate::{Error, data::params, wording::key_of};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    value: &'a Value,
    /// Whose words name the presets.
    game: &'static str,
    /// Whether it passes over the fields that every kind has.
    in_envelope: bool,
}

impl<'a> Reader<'a> {
    pub(crate) fn new(value: &'a Value, game: &'static str) -> Self {
        Self { value, game, in_envelope: false }
    }

    pub(super) fn in_envelope(self) -> Self {
        Self { in_envelope: true, ..self }
    }

    fn wrong(self, expected: &str) -> Error {
        self.quoting(Error::new("wrong-type", "", params! { "expected": expected }))
    }

    /// Puts the value as written into an error about it.
    fn quoting(self, mut error: Error) -> Error {
        if error.path().is_empty() && error.params_mut().get("value").is_null() {
            let written = written(self.value);
            let shown =
                written.char_indices().nth(60).map(|(at, _)| format!("{}…", &written[..at]));
            error.params_mut().set("value", &shown.unwrap_or(written));
        }
        error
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
                let params = params! { "min": min.to_string(), "max": max.to_string() };
                Err(self.quoting(Error::new(code, "", params)))
            }
            _ => Err(self.wrong("a whole number")),
        }
    }

    fn inner(self, value: &'a Value) -> Self {
        Self::new(value, self.game)
    }
}

macro_rules! read_integers {
    ($($read:ident => $visit:ident($type:ty)),*) => {$(
        fn $read<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            let number = self.whole(<$type>::MIN.into(), <$type>::MAX.into())?;
            visitor.$visit(number as $type).map_err(|error| self.quoting(error))
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Error;

    /// Where a preset, a number or a table may stand.
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let read = match (self.value, self.number()?) {
            (_, Some(Number::Whole(number))) if i64::try_from(number).is_ok() => {
                visitor.visit_i64(number as i64)
            }
            (_, Some(number)) => visitor.visit_f64(number.as_f64()),
            (Value::String(name), _) => visitor.visit_str(&key_of(name, self.game, &[])),
            (Value::Bool(switch), _) => visitor.visit_bool(*switch),
            (Value::Array(_), _) => self.deserialize_seq(visitor),
            (Value::Object(_), _) => self.deserialize_map(visitor),
            _ => visitor.visit_unit(),
        };
        read.map_err(|error| self.quoting(error))
    }

    read_integers!(
        deserialize_u8 => visit_u8(u8), deserialize_u16 => visit_u16(u16),
        deserialize_u32 => visit_u32(u32), deserialize_u64 => visit_u64(u64),
        deserialize_i32 => visit_i32(i32), deserialize_i64 => visit_i64(i64)
    );

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_f64(self.number()?.ok_or_else(|| self.wrong("a number"))?.as_f64())
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let word = fold(&written(self.value));
        match word.as_str() {
            "true" | "yes" | "ano" | "1" => visitor.visit_bool(true),
            "false" | "no" | "ne" | "0" => visitor.visit_bool(false),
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

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.value.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let key = key_of(&written(self.value), self.game, variants);
        let key: StrDeserializer<'_, Error> = key.as_str().into_deserializer();
        visitor.visit_enum(key).map_err(|error| self.quoting(error))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let list = self.value.as_array().ok_or_else(|| self.wrong("a list"))?;
        visitor.visit_seq(List { reader: self, entries: list.iter().enumerate() })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let table: &Map<_, _> = self.value.as_object().ok_or_else(|| self.wrong("a table"))?;
        visitor.visit_map(Table { reader: self, entries: table.iter(), pending: None })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        _fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    serde::forward_to_deserialize_any! {
        i8 i16 f32 char str bytes byte_buf unit unit_struct tuple tuple_struct identifier ignored_any
    }
}

struct List<'a> {
    reader: Reader<'a>,
    entries: std::iter::Enumerate<std::slice::Iter<'a, Value>>,
}

impl<'de> SeqAccess<'de> for List<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some((at, entry)) = self.entries.next() else { return Ok(None) };
        seed.deserialize(self.reader.inner(entry)).map(Some).map_err(|error| error.within(&at))
    }
}

struct Table<'a> {
    reader: Reader<'a>,
    entries: serde_json::map::Iter<'a>,
    pending: Option<(&'a String, &'a Value)>,
}

impl<'a> Table<'a> {
    fn next_entry(&mut self) -> Option<(&'a String, &'a Value)> {
        self.entries.find(|(key, _)| !(self.reader.in_envelope && envelope::holds(key)))
    }
}

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        self.pending = self.next_entry();
        let Some((key, _)) = self.pending else { return Ok(None) };
        seed.deserialize(field_name(key).into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, value) = self.pending.take().ok_or_else(|| self.reader.wrong("a table"))?;
        seed.deserialize(self.reader.inner(value)).map_err(|error| error.within(&field_name(key)))
    }
}
