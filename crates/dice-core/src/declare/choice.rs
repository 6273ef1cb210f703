/// Declares an enum of named choices, with `ALL`, `name`, `Display`, and with the features its
/// serde form and schema.
#[doc(hidden)]
#[macro_export]
macro_rules! choice {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($more:path)] $(#[$its:meta])*)?
        $vis:vis enum $name:ident { $($(#[doc = $each_doc:literal])* $each:ident = $text:literal,)* }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $(#[derive($more)] $(#[$its])*)?
        #[non_exhaustive]
        $vis enum $name {
            $($(#[doc = $each_doc])* #[cfg_attr(feature = "serde", serde(rename = $text))] $each,)*
        }

        #[allow(dead_code, unreachable_pub)]
        impl $name {
            /// Every choice, for a menu.
            pub const ALL: &[Self] = &[$(Self::$each),*];

            /// Their names, in the same order.
            pub const NAMES: &[&str] = &[$($text),*];

            /// Its name in a scenario file.
            pub const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }



        $crate::schema!($name, |_generator| {
            let schema = schemars::json_schema!({ "type": "string", "enum": [$($text),*] });
            $crate::declare::describe(schema, &[$($doc),*])
        });
    };
}

/// Lets a type that is `From` a preset and `From` a table be written as either.
#[doc(hidden)]
#[macro_export]
macro_rules! preset_or_table {
    ($name:ident, $preset:ty, $table:ty) => {
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                use $crate::declare::Written;
                const ALLOWED: &str = "a preset or a table";
                match Written::<$preset, $table>::read(from, ALLOWED)? {
                    Written::Name(preset) => Ok(preset.into()),
                    Written::Table(table) => Ok(table.into()),
                    other => Err(other.unwelcome(ALLOWED)),
                }
            }
        }

        $crate::schema!($name, |generator| $crate::declare::any_of(&[
            generator.subschema_for::<$preset>(),
            generator.subschema_for::<$table>(),
        ]));
    };
}
