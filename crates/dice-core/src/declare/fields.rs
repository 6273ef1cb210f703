use std::{fmt, marker::PhantomData};

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

/// A struct that is read field by field, so that another can extend it within the same table.
pub trait Fields: Sized {
    /// The fields read so far.
    type Draft: Default;

    /// All its fields' names.
    fn names() -> &'static [&'static str];

    /// Reads the value of `field`, and says whether there is such a field.
    fn read<'de, A: MapAccess<'de>>(
        draft: &mut Self::Draft,
        field: &str,
        map: &mut A,
    ) -> Result<bool, A::Error>;

    /// Fills in the defaults, or names a required field that is missing.
    fn finish(draft: Self::Draft) -> Result<Self, &'static str>;
}

/// Reads a field's value into its slot, once.
pub fn fill<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    slot: &mut Option<T>,
    field: &'static str,
    map: &mut A,
) -> Result<bool, A::Error> {
    match slot.replace(map.next_value()?) {
        None => Ok(true),
        Some(_) => Err(de::Error::duplicate_field(field)),
    }
}

/// Reads a whole table. An unknown field is an error.
pub fn read_fields<'de, T: Fields, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    struct Reader<T>(PhantomData<T>);

    impl<'de, T: Fields> Visitor<'de> for Reader<T> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
            let mut draft = T::Draft::default();
            while let Some(field) = map.next_key::<String>()? {
                if !T::read(&mut draft, &field, &mut map)? {
                    return Err(de::Error::unknown_field(&field, T::names()));
                }
            }
            T::finish(draft).map_err(de::Error::missing_field)
        }
    }

    from.deserialize_map(Reader(PhantomData))
}
