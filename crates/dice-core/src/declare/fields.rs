use std::{fmt, marker::PhantomData};

use serde::de::{self, Deserialize, Deserializer, MapAccess, Visitor};

/// A struct that is read field by field, so that another can extend it within the same table.
pub trait Fields: Sized {
    /// The fields read so far.
    type Draft;

    /// A draft that holds the defaults.
    fn draft() -> Self::Draft;

    /// All its fields' names.
    fn names() -> &'static [&'static str];

    /// Reads the value of `field`, which is one of its names.
    fn read<'de, A: MapAccess<'de>>(
        draft: &mut Self::Draft,
        field: &str,
        map: &mut A,
    ) -> Result<(), A::Error>;

    /// Gives the struct, or names a required field that is missing.
    fn finish(draft: Self::Draft) -> Result<Self, &'static str>;
}

/// Reads a field's value into its slot. Many fields share a type, and so share this code.
#[inline(never)]
pub fn fill<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    slot: &mut T,
    map: &mut A,
) -> Result<(), A::Error> {
    *slot = map.next_value()?;
    Ok(())
}

/// The same for a field that has no default.
#[inline(never)]
pub fn fill_required<'de, T: Deserialize<'de>, A: MapAccess<'de>>(
    slot: &mut Option<T>,
    map: &mut A,
) -> Result<(), A::Error> {
    *slot = Some(map.next_value()?);
    Ok(())
}

type Read<'a, A, E> = &'a mut dyn FnMut(&str, &mut A) -> Result<(), E>;

/// Has `read` take each entry of a table, and refuses a field that is unknown or comes twice.
fn each_field<'de, A: MapAccess<'de>>(
    map: &mut A,
    names: &'static [&'static str],
    read: Read<'_, A, A::Error>,
) -> Result<(), A::Error> {
    let mut seen = Vec::new();
    while let Some(field) = map.next_key::<String>()? {
        let known = names.iter().find(|name| **name == field);
        let name = known.ok_or_else(|| de::Error::unknown_field(&field, names))?;
        if seen.contains(&name) {
            return Err(de::Error::duplicate_field(name));
        }
        seen.push(name);
        read(name, map)?;
    }
    Ok(())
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
            let mut draft = T::draft();
            each_field(&mut map, T::names(), &mut |field, map| T::read(&mut draft, field, map))?;
            T::finish(draft).map_err(de::Error::missing_field)
        }
    }

    from.deserialize_map(Reader(PhantomData))
}
