use std::{collections::BTreeMap, fmt::Display};

/// What `@key` stands for in an expression: numbers and formulas, as a character sheet has them.
///
/// A formula counts as if in parentheses, and is rolled at each use.
///
/// ```
/// use dice_core::notation::{Data, Expr, Limits};
///
/// let sheet = Data::new().with("abilities.str.mod", -1).with("rage", "1d4 + 1");
/// let (blow, _warnings) = Expr::read("1d8 + @abilities.str.mod + @rage", &sheet, Limits::new())?;
/// assert!((blow.odds()?.mean() - 7.0).abs() < 1e-12);
/// assert_eq!(format!("{blow:#}"), "1d8 + -1 + (1d4 + 1)");
/// # Ok::<(), dice_core::notation::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Data(BTreeMap<String, String>);

impl Data {
    /// No data.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds a number or a formula. It is read only if it is used.
    pub fn with(mut self, key: impl Into<String>, value: impl Display) -> Self {
        self.0.insert(key.into(), value.to_string());
        self
    }

    /// Its keys, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(String::as_str)
    }
}
