use std::{fmt, marker::PhantomData};

use serde::de::{
    self, Deserialize, Deserializer, IntoDeserializer, MapAccess, Visitor,
    value::MapAccessDeserializer,
};

/// The name under which a [`Written`] is asked for. A forgiving reader may then take a text for a
/// preset's name or a number, as it may not where any value at all is wanted.
pub const PRESET_OR_MORE: &str = "Written";

/// The same where a text may be taken for a number, but is no preset's name.
pub const NUMBER_OR_MORE: &str = "WrittenAsItIs";

/// What was written where a name, a number or a table may stand.
#[derive(Debug)]
pub enum Written<Name, Table> {
    /// A preset's name.
    Name(Name),
    /// A whole number.
    Number(i32),
    /// A table of fields.
    Table(Table),
}

impl<'de, N: Deserialize<'de>, T: Deserialize<'de>> Written<N, T> {
    /// Reads any of the three; `expecting` says which are welcome.
    pub fn read<D: Deserializer<'de>>(from: D, expecting: &'static str) -> Result<Self, D::Error> {
        from.deserialize_newtype_struct(PRESET_OR_MORE, WrittenVisitor(expecting, PhantomData))
    }

    /// The same where a text is no preset's name, and so must not be respelt.
    pub fn read_as_it_is<D: Deserializer<'de>>(
        from: D,
        expecting: &'static str,
    ) -> Result<Self, D::Error> {
        from.deserialize_newtype_struct(NUMBER_OR_MORE, WrittenVisitor(expecting, PhantomData))
    }
}

impl<N, T> Written<N, T> {
    /// The error for a form that is not welcome.
    pub fn unwelcome<E: de::Error>(&self, expecting: &'static str) -> E {
        match self {
            Self::Name(_) => E::invalid_type(de::Unexpected::Other("name"), &expecting),
            Self::Number(n) => E::invalid_value(de::Unexpected::Signed((*n).into()), &expecting),
            Self::Table(_) => E::invalid_type(de::Unexpected::Map, &expecting),
        }
    }
}

struct WrittenVisitor<N, T>(&'static str, PhantomData<(N, T)>);

impl<'de, N: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for WrittenVisitor<N, T> {
    type Value = Written<N, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        N::deserialize(name.into_deserializer()).map(Written::Name)
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        let unfit = |_| E::invalid_value(de::Unexpected::Signed(number), &self);
        i32::try_from(number).map(Written::Number).map_err(unfit)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        let unfit = |_| E::invalid_value(de::Unexpected::Unsigned(number), &self);
        i32::try_from(number).map(Written::Number).map_err(unfit)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map)).map(Written::Table)
    }
}
