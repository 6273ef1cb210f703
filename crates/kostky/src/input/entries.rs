//! How the [`Reader`] goes through a list, a table and a variant with contents.

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error as _, IntoDeserializer, MapAccess, SeqAccess,
    VariantAccess, Visitor,
};
use serde_json::{Map, Value};

use super::{Envelope, Reader};
use crate::{error::Error, names::field_name};

pub(super) struct List<'a> {
    reader: Reader<'a>,
    pub(super) entries: std::iter::Enumerate<std::slice::Iter<'a, Value>>,
}

impl<'a> List<'a> {
    pub(super) fn new(reader: Reader<'a>, list: &'a [Value]) -> Self {
        Self { reader, entries: list.iter().enumerate() }
    }
}

impl<'de> SeqAccess<'de> for List<'_> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        let Some((at, entry)) = self.entries.next() else { return Ok(None) };
        self.reader.inner(entry).read(seed).map(Some).map_err(|error| error.within(&at))
    }
}

pub(super) struct Table<'a> {
    reader: Reader<'a>,
    entries: serde_json::map::Iter<'a>,
    /// The only keys that it may have, if they are known here.
    fields: Option<&'static [&'static str]>,
    pending: Option<(&'a String, &'a Value)>,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        reader: Reader<'a>,
        table: &'a Map<String, Value>,
        fields: Option<&'static [&'static str]>,
    ) -> Self {
        Self { reader, entries: table.iter(), fields, pending: None }
    }
}

impl<'de> MapAccess<'de> for Table<'_> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        let is_own = |key: &str| !(self.reader.in_envelope && Envelope::holds(key));
        self.pending = self.entries.find(|(key, _)| is_own(key));
        let Some((key, _)) = self.pending else { return Ok(None) };
        let Some(fields) = self.fields else {
            let text = key.as_str().into();
            let text = self.reader.inner(&text);
            return seed.deserialize(Key(text, key)).map(Some).map_err(|error| text.quoting(error));
        };
        // Serde would pass over a misspelt field, unless its struct remembered to forbid that.
        let name = field_name(key);
        let field = fields.iter().find(|field| field_name(field) == name);
        let field = field.ok_or_else(|| Error::unknown_field(&name, fields))?;
        seed.deserialize(field.into_deserializer()).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Error> {
        let (key, value) = self.pending.take().ok_or_else(|| self.reader.wrong("a table"))?;
        self.reader.inner(value).read(seed).map_err(|error| error.within(&field_name(key)))
    }
}

/// A table's key. It names a field, unless a map wants it as a text, a number or a choice.
struct Key<'a>(Reader<'a>, &'a str);

macro_rules! as_a_value {
    ($($read:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $read<V: Visitor<'de>>(self, $($argument: $type,)* visitor: V) -> Result<V::Value, Error> {
            self.0.$read($($argument,)* visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_str(&field_name(self.1))
    }

    as_a_value! {
        deserialize_u8() deserialize_u16() deserialize_u32() deserialize_u64()
        deserialize_i8() deserialize_i16() deserialize_i32() deserialize_i64()
        deserialize_str() deserialize_string() deserialize_newtype_struct(name: &'static str)
        deserialize_enum(name: &'static str, variants: &'static [&'static str])
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

/// A variant's name, and its contents.
pub(super) struct Variant<'a> {
    pub(super) name: &'static str,
    /// The names of all the variants.
    pub(super) among: &'static [&'static str],
    pub(super) contents: Reader<'a>,
}

impl<'de> EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<V: DeserializeSeed<'de>>(self, seed: V) -> Result<(V::Value, Self), Error> {
        seed.deserialize(self.name.into_deserializer()).map(|variant| (variant, self))
    }
}

impl<'de> VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        Err(Error::unknown_variant(self.name, self.among))
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        self.contents.read(seed).map_err(|error| error.within(&self.name))
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.contents.deserialize_seq(visitor).map_err(|error| error.within(&self.name))
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.contents
            .deserialize_struct("", fields, visitor)
            .map_err(|error| error.within(&self.name))
    }
}
