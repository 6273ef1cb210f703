//! Our own games: each one's kinds, measures, words and examples.
//!
//! They use this crate through its public names alone, as any other game does.

/// The kind of this name, from a module with a `Setup` and an `open`.
macro_rules! kind {
    ($name:literal, $module:ident) => {{
        let kind = $crate::Kind::new($name, $module::open).defaults::<$module::Setup>();
        #[cfg(feature = "schema")]
        let kind = kind.schema::<$module::Setup>();
        kind
    }};
}

/// The scenario files of these names.
macro_rules! examples {
    ($($name:literal)*) => {&[$($crate::Example::new(
        $name,
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scenarios/", $name, ".toml")),
    )),*]};
}

mod abilities;
pub mod drdplus;
pub mod k6;
pub mod notation;
pub mod nwod;

mod tactics;
mod verdict;
