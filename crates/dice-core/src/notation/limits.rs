/// What an expression may ask for. Past a limit it is refused, and never cut off.
///
/// ```
/// use dice_core::notation::{Data, Expr, Limits};
///
/// let for_chat = Limits::new().dice(100);
/// assert!(Expr::read("101d6", &Data::new(), for_chat).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Limits {
    /// The dice rolled in the whole expression.
    pub dice: u32,
    /// The characters of its text, with those of its data at each use.
    pub length: usize,
    /// Its levels of nesting. Each takes room on the stack.
    pub nesting: u16,
}

impl Limits {
    /// 100,000 dice, 10,000 characters and 64 levels.
    pub const fn new() -> Self {
        Self { dice: 100_000, length: 10_000, nesting: 64 }
    }

    crate::setters!(dice: u32, length: usize, nesting: u16);
}

impl Default for Limits {
    fn default() -> Self {
        Self::new()
    }
}
