use std::{fmt, sync::OnceLock};

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

use super::names::Among;

/// A struct that is read field by field, so that another can extend it within the same table.
pub trait Fields: Sized {
    /// The fields read so far.
    type Draft;

    /// A draft that holds the defaults.
    fn draft() -> Self::Draft;

    /// All its fields' names: its own, and then those of the struct that it extends.
    fn names() -> &'static [&'static str];

    /// Where the value of the field at this place among the names goes.
    fn slot<'de, A: MapAccess<'de>>(
        draft: &mut Self::Draft,
        place: usize,
    ) -> Option<&mut dyn Slot<'de, A>>;

    /// Gives the struct, or names a required field that is missing.
    fn finish(draft: Self::Draft) -> Result<Self, &'static str>;
}

/// Takes a field's value. Many fields share a type, and so share this code.
pub trait Slot<'de, A: MapAccess<'de>> {
    /// Reads the next value of `map` into itself.
    fn fill(&mut self, map: &mut A) -> Result<(), A::Error>;
}

impl<'de, A: MapAccess<'de>, T: Deserialize<'de>> Slot<'de, A> for T {
    fn fill(&mut self, map: &mut A) -> Result<(), A::Error> {
        *self = map.next_value()?;
        Ok(())
    }
}

/// A field that has no default. Unlike an `Option`, it does not take a null.
#[derive(Debug)]
pub struct Required<T>(pub Option<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Required<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        T::deserialize(from).map(|value| Self(Some(value)))
    }
}

/// A struct's own names and its base's, put together once.
pub fn joined(
    all: &'static OnceLock<Vec<&'static str>>,
    own: &[&'static str],
    base: &[&'static str],
) -> &'static [&'static str] {
    all.get_or_init(|| [own, base].concat())
}

const MAX_FIELDS: usize = 64;

type Read<'a, A, E> = &'a mut dyn FnMut(usize, &mut A) -> Result<(), E>;

/// Has `read` take each entry of a table, and refuses a field that is unknown or comes twice.
fn each_field<'de, A: MapAccess<'de>>(
    map: &mut A,
    names: &'static [&'static str],
    read: Read<'_, A, A::Error>,
) -> Result<(), A::Error> {
    debug_assert!(names.len() <= MAX_FIELDS);
    let mut seen = [false; MAX_FIELDS];
    while let Some(place) = map.next_key_seed(Among::Fields(names))? {
        if std::mem::replace(&mut seen[place], true) {
            return Err(de::Error::duplicate_field(names[place]));
        }
        read(place, map)?;
    }
    Ok(())
}

/// Reads a whole table. An unknown field is an error.
pub fn read_fields<'de, T: Fields, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Reader<'a, T: Fields>(&'a mut T::Draft);

    impl<'de, T: Fields> Visitor<'de> for Reader<'_, T> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
            each_field(&mut map, T::names(), &mut |place, map| {
                T::slot(self.0, place).map_or(Ok(()), |slot| slot.fill(map))
            })
        }
    }

    let mut draft = T::draft();
    from.deserialize_map(Reader::<T>(&mut draft))?;
    T::finish(draft).map_err(de::Error::missing_field)
}
