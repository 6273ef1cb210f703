use std::{fmt, marker::PhantomData};

use Name::Key;
use serde::de::{self, Deserializer, MapAccess, Visitor};

/// A struct that is read field by field, so that another can extend it within the same table.
pub trait Fields: Sized {
    /// The fields read so far.
    type Draft: Default;

    /// All its fields' names: its own, and then those of the struct that it extends.
    fn names() -> &'static [&'static str];

    /// Reads the next value of `map` into the field of this name.
    fn read<'de, A: MapAccess<'de>>(
        draft: &mut Self::Draft,
        name: &str,
        map: &mut A,
    ) -> Result<(), A::Error>;

    /// Gives the struct, or names a required field that is missing.
    fn finish(draft: Self::Draft) -> Result<Self, &'static str>;
}

/// A field's name. Unlike a text, it is asked for as an identifier, which a reader may respell.
#[derive(serde::Deserialize)]
#[serde(field_identifier)]
enum Name {
    Key(String),
}

/// Reads a whole table. A field that is unknown or comes twice is an error.
pub fn read_fields<'de, T: Fields, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Table<T>(PhantomData<T>);

    impl<'de, T: Fields> Visitor<'de> for Table<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
            let (names, mut draft, mut seen) = (T::names(), T::Draft::default(), Vec::new());
            while let Some(Key(key)) = map.next_key()? {
                let name = names.iter().find(|name| **name == key);
                let name = *name.ok_or_else(|| de::Error::unknown_field(&key, names))?;
                if seen.contains(&name) {
                    return Err(de::Error::duplicate_field(name));
                }
                seen.push(name);
                T::read(&mut draft, name, &mut map)?;
            }
            T::finish(draft).map_err(de::Error::missing_field)
        }
    }

    from.deserialize_map(Table(PhantomData))
}
