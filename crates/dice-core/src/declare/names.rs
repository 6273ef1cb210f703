use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, EnumAccess, VariantAccess, Visitor};

/// Reads one of an enum's names, and gives its place.
pub fn read_choice<'de, D: Deserializer<'de>>(
    from: D,
    name: &'static str,
    names: &'static [&'static str],
) -> Result<usize, D::Error> {
    from.deserialize_enum(name, names, Among::Choices(names))
}

/// Reads a name as its place in a list.
#[derive(Clone, Copy)]
pub(super) enum Among {
    Choices(&'static [&'static str]),
    Fields(&'static [&'static str]),
}

impl<'de> DeserializeSeed<'de> for Among {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<usize, D::Error> {
        from.deserialize_identifier(self)
    }
}

impl<'de> Visitor<'de> for Among {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        let (Self::Choices(names) | Self::Fields(names)) = self;
        names.iter().position(|known| *known == name).ok_or_else(|| match self {
            Self::Choices(_) => E::unknown_variant(name, names),
            Self::Fields(_) => E::unknown_field(name, names),
        })
    }

    /// Binary formats write a choice as its place.
    fn visit_u64<E: de::Error>(self, place: u64) -> Result<usize, E> {
        match self {
            Self::Choices(names) if place < names.len() as u64 => Ok(place as usize),
            _ => Err(E::invalid_value(de::Unexpected::Unsigned(place), &self)),
        }
    }

    fn visit_enum<A: EnumAccess<'de>>(self, choice: A) -> Result<usize, A::Error> {
        let (place, contents) = choice.variant_seed(self)?;
        contents.unit_variant().map(|()| place)
    }
}
