//! Dice notation.

mod expression;

use crate::{Example, Rulebook, Wording};

/// Its words.
pub static WORDING: Wording = Wording::new("notation", include_str!("words.txt"));

/// Its scenario to start from.
pub const EXAMPLES: &[Example] = examples!("ability-score");

/// Its one kind, and its example.
pub fn rulebook() -> Rulebook {
    Rulebook::new(&WORDING).kind(kind!("notation", expression)).examples(EXAMPLES)
}
