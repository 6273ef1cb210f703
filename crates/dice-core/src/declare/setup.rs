/// Declares an open input struct: public fields, `new` for the required ones, a setter for each
/// optional one, and with the features its serde form and schema.
///
/// The fields of the struct that it `extends` stand in the same table as its own. Its constructor is
/// `new`, unless a name follows its own.
///
/// A type followed by `{LOW..=HIGH}` has that range in the schema, and `check_ranges` holds it to it.
#[doc(hidden)]
#[macro_export]
// `crate::SCHEMA_PREFIX` is meant to be the calling crate's.
#[allow(clippy::crate_in_macro_def)]
macro_rules! setup {
    (
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident { optional { $($optional:tt)* } }
    ) => {
        $crate::setup! {
            $(#[doc = $doc])*
            $vis struct $name { required {} optional { $($optional)* } }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new()
            }
        }
    };
    (
        $(#[doc = $doc:literal])*
        $vis:vis struct $name:ident $(: $new:ident)? {
            $(extends { $(#[doc = $base_doc:literal])* $base:ident: $base_ty:ty, })?
            required { $($(#[doc = $req_doc:literal])* $req:ident: $req_ty:ty $({$req_range:expr})?,)* }
            optional { $(
                $(#[doc = $opt_doc:literal])* $(#[serde(skip_serializing_if = $is_blank:literal)])?
                $opt:ident: $opt_ty:ty $({$opt_range:expr})? = $default:expr,
            )* }
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[non_exhaustive]
        #[must_use]
        $vis struct $name {
            $(
                $(#[doc = $base_doc])*
                #[cfg_attr(feature = "serde", serde(flatten))]
                pub $base: $base_ty,
            )?
            $(
                $(#[doc = $req_doc])*

                pub $req: $req_ty,
            )*
            $(
                $(#[doc = $opt_doc])*
                #[doc = ""]
                #[doc = concat!("Default: `", stringify!($default), "`.")]
                $(#[cfg_attr(feature = "serde", serde(skip_serializing_if = $is_blank))])?
                pub $opt: $opt_ty,
            )*
        }

        #[allow(dead_code, unreachable_pub, clippy::should_implement_trait)]
        impl $name {
            pub(crate) const FIELDS: &[&str] = &[$(stringify!($req),)* $(stringify!($opt),)*];

            $crate::constructor!($($new)? ($($base: $base_ty,)? $($req: impl Into<$req_ty>),*) {
                Self { $($base,)? $($req: $req.into(),)* $($opt: $default,)* }
            });

            $(
                $(#[doc = $opt_doc])*
                pub fn $opt(mut self, $opt: impl Into<$opt_ty>) -> Self {
                    self.$opt = $opt.into();
                    self
                }
            )*

            pub(crate) fn check_ranges<P: From<$crate::OutOfRange>>(
                &self,
            ) -> Result<(), $crate::Invalid<P>> {
                $($($crate::declare::Numbers::check_range(&self.$req, stringify!($req), $req_range)?;)?)*
                $($($crate::declare::Numbers::check_range(&self.$opt, stringify!($opt), $opt_range)?;)?)*
                Ok(())
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use serde::de::{Deserialize, Deserializer, MapAccess};
            use $crate::declare::{Fields, read_fields};

            #[derive(Debug, Default)]
            #[allow(unreachable_pub)]
            pub struct Draft {
                $($base: <$base_ty as Fields>::Draft,)?
                $($req: Option<$req_ty>,)*
                $($opt: Option<$opt_ty>,)*
            }

            impl Fields for $name {
                type Draft = Draft;

                fn names() -> &'static [&'static str] {
                    static NAMES: std::sync::LazyLock<Vec<&str>> = std::sync::LazyLock::new(|| {
                        [$name::FIELDS, $(<$base_ty>::names())?].concat()
                    });
                    &NAMES
                }

                fn read<'de, A: MapAccess<'de>>(
                    draft: &mut Draft,
                    name: &str,
                    map: &mut A,
                ) -> Result<(), A::Error> {
                    match name {
                        $(stringify!($req) => draft.$req = Some(map.next_value()?),)*
                        $(stringify!($opt) => draft.$opt = Some(map.next_value()?),)*
                        _ => { $(<$base_ty as Fields>::read(&mut draft.$base, name, map)?;)? }
                    }
                    Ok(())
                }

                fn finish(draft: Draft) -> Result<Self, &'static str> {
                    Ok(Self {
                        $($base: <$base_ty>::finish(draft.$base)?,)?
                        $($req: draft.$req.ok_or(stringify!($req))?,)*
                        $($opt: match draft.$opt { Some(given) => given, None => $default },)*
                    })
                }
            }

            impl<'de> Deserialize<'de> for $name {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    read_fields(from)
                }
            }
        };

        $crate::schema!($name, |generator| {
            let mut table = $crate::declare::TableSchema::default();
            $(table.field::<$req_ty>(generator, stringify!($req), &[$($req_doc),*], None);)*

            $(table.field::<$opt_ty>(generator, stringify!($opt), &[$($opt_doc),*], Some($default));)*
            $($(table.bound(stringify!($req), $req_range);)?)*
            $($(table.bound(stringify!($opt), $opt_range);)?)*
            $(table.extend::<$base_ty>(generator);)?
            table.finish(&[$($doc),*])
        });
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! constructor {
    ($parameters:tt $body:tt) => { $crate::constructor!(new $parameters $body); };
    ($name:ident $parameters:tt $body:tt) => {
        /// Takes what cannot be left out. Every other field starts at its default.
        pub fn $name $parameters -> Self $body
    };
}

/// A setter for each of these fields, within an `impl`.
#[doc(hidden)]
#[macro_export]
macro_rules! setters {
    ($($field:ident: $type:ty),*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](#structfield.", stringify!($field), ").")]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}

/// Gives a type its JSON Schema, under a name that no other game's types share.
#[doc(hidden)]
#[macro_export]
#[allow(clippy::crate_in_macro_def)]
macro_rules! schema {
    ($name:ident, |$generator:ident| $schema:expr) => {
        #[cfg(feature = "schema")]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                [crate::SCHEMA_PREFIX, stringify!($name)].concat().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}

/// Makes a checked type deserialise through its setup's `check`, the only door that it has.
#[doc(hidden)]
#[macro_export]
macro_rules! checked {
    ($name:ty, $setup:ty) => {
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                <$setup>::deserialize(from)?.check().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Gives a struct a `Clone` whose `clone_from` reuses each field's memory, which the derived one
/// does not.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    ($(#[$meta:meta])* $vis:vis struct $name:ident {
        $($(#[$its_meta:meta])* $its_vis:vis $field:ident: $type:ty,)*
    }) => {
        $(#[$meta])*
        $vis struct $name {
            $($(#[$its_meta])* $its_vis $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

/// Gives `later` each of these fields that has changed from `before` to `after`.
#[doc(hidden)]
#[macro_export]
macro_rules! pass_on {
    ($before:expr => $after:expr => $later:expr; $($field:ident),*) => {$(
        if $before.$field != $after.$field {
            $later.$field.clone_from(&$after.$field);
        }
    )*};
}
