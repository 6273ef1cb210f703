/// Declares an open input struct: public fields, `new` for the required ones, a setter for each
/// optional one, and with the features its serde form and schema.
///
/// The fields of the struct that it `extends` stand in the same table as its own.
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
        $vis:vis struct $name:ident {
            $(extends { $(#[doc = $base_doc:literal])* $base:ident: $base_ty:ty, })?
            required { $($(#[doc = $req_doc:literal])* $req:ident: $req_ty:ty,)* }
            optional { $($(#[doc = $opt_doc:literal])* $opt:ident: $opt_ty:ty = $default:expr,)* }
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
            $($(#[doc = $req_doc])* pub $req: $req_ty,)*
            $(
                $(#[doc = $opt_doc])*
                #[doc = ""]
                #[doc = concat!("Default: `", stringify!($default), "`.")]
                pub $opt: $opt_ty,
            )*
        }

        #[allow(dead_code, unreachable_pub)]
        impl $name {
            /// Takes what cannot be left out. Every other field starts at its default.
            pub fn new($($base: $base_ty,)? $($req: impl Into<$req_ty>),*) -> Self {
                Self { $($base,)? $($req: $req.into(),)* $($opt: $default,)* }
            }

            $(
                $(#[doc = $opt_doc])*
                pub fn $opt(mut self, $opt: impl Into<$opt_ty>) -> Self {
                    self.$opt = $opt.into();
                    self
                }
            )*
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use serde::de::{Deserialize, Deserializer, MapAccess};
            use $crate::declare::{Fields, Slot, read_fields};

            const OWN: &[&str] = &[$(stringify!($req),)* $(stringify!($opt),)*];

            #[allow(non_camel_case_types)]
            enum Place { $($req,)* $($opt,)* }

            $crate::draft! {
                $name { $($base: $base_ty,)? } { $($req: $req_ty,)* } { $($opt: $opt_ty = $default,)* }
            }

            impl Fields for $name {
                type Draft = Draft;

                fn draft() -> Draft {
                    draft()
                }

                fn names() -> &'static [&'static str] {
                    let names = OWN;
                    $(
                        static ALL: std::sync::OnceLock<Vec<&str>> = std::sync::OnceLock::new();
                        let names = $crate::declare::joined(&ALL, names, <$base_ty>::names());
                    )?
                    names
                }

                fn slot<'de, A: MapAccess<'de>>(
                    draft: &mut Draft,
                    place: usize,
                ) -> Option<&mut dyn Slot<'de, A>> {
                    match place {
                        $(_ if place == Place::$req as usize => Some(&mut draft.$req),)*
                        $(_ if place == Place::$opt as usize => Some(&mut draft.$opt),)*
                        _ => None$(.or(<$base_ty>::slot(&mut draft.$base, place - OWN.len())))?,
                    }
                }

                fn finish(draft: Draft) -> Result<Self, &'static str> {
                    finish(draft)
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
            $(table.extend::<$base_ty>(generator);)?
            table.finish(&[$($doc),*])
        });
    };
}

/// Declares a setup's `Draft`, with `draft` to begin one and `finish` to end it.
#[doc(hidden)]
#[macro_export]
macro_rules! draft {
    // Where nothing is required, the setup is its own draft.
    ($name:ident {} {} { $($optional:tt)* }) => {
        type Draft = $name;

        fn draft() -> Draft {
            $name::new()
        }

        fn finish(draft: Draft) -> Result<$name, &'static str> {
            Ok(draft)
        }
    };
    (
        $name:ident
        { $($base:ident: $base_ty:ty,)? }
        { $($req:ident: $req_ty:ty,)* }
        { $($opt:ident: $opt_ty:ty = $default:expr,)* }
    ) => {
        #[derive(Debug)]
        #[allow(unreachable_pub)]
        pub struct Draft {
            $($base: <$base_ty as Fields>::Draft,)?
            $($req: $crate::declare::Required<$req_ty>,)*
            $($opt: $opt_ty,)*
        }

        fn draft() -> Draft {
            Draft {
                $($base: <$base_ty>::draft(),)?
                $($req: $crate::declare::Required(None),)*
                $($opt: $default,)*
            }
        }

        fn finish(draft: Draft) -> Result<$name, &'static str> {
            Ok($name {
                $($base: <$base_ty>::finish(draft.$base)?,)?
                $($req: draft.$req.0.ok_or(stringify!($req))?,)*
                $($opt: draft.$opt,)*
            })
        }
    };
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

/// A `Clone` whose `clone_from` reuses each field's memory, which the derived one does not.
#[doc(hidden)]
#[macro_export]
macro_rules! clone_in_place {
    ($name:ident { $($field:ident),* }) => {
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
