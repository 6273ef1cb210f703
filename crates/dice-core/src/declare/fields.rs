use std::{fmt, marker::PhantomData};

use serde::de::{self, Deserializer, MapAccess, Visitor};

use super::names::Among;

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
            while let Some(place) = map.next_key_seed(Among::Fields(names))? {
                if seen.contains(&place) {
                    return Err(de::Error::duplicate_field(names[place]));
                }
                seen.push(place);
                T::read(&mut draft, names[place], &mut map)?;
            }
            T::finish(draft).map_err(de::Error::missing_field)
        }
    }

    from.deserialize_map(Table(PhantomData))
}
