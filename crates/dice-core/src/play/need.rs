//! What a play asks, of whom, and what it takes for an answer.

use crate::{GameError, Illegal, NameError, Who, limits::MAX_RECORD};

/// Who is asked, and where the dice come from.
///
/// ```
/// let seating = dice_core::Seating::seeded(7).control(["party"]).own_dice(true);
/// assert_eq!(seating.control, Some(vec!["party".into()]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
#[must_use]
pub struct Seating {
    /// The seed of the machine's dice, which fall as those of [`Table::seeded`](crate::Table::seeded).
    #[cfg_attr(feature = "serde", serde(with = "crate::stored::as_text"))]
    pub seed: u64,
    /// The [names](super::Playable::group) of those who are asked; `None` for everybody. The rest
    /// follow their tactics.
    pub control: Option<Vec<String>>,
    /// Whether those who are asked also throw their own dice.
    pub own_dice: bool,
}

impl Seating {
    /// Everybody is asked, and the machine throws all dice.
    pub const fn seeded(seed: u64) -> Self {
        Self { seed, control: None, own_dice: false }
    }

    /// Asks only these sides or players.
    pub fn control(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { control: Some(names.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets whether those who are asked throw their own dice.
    pub fn own_dice(self, own_dice: bool) -> Self {
        Self { own_dice, ..self }
    }
}

/// What a play waits for, in a game whose events are `E` and whose choices are `C`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", rename_all = "kebab-case"))]
pub enum Need<E, C> {
    /// A decision.
    #[non_exhaustive]
    Choice {
        /// Who decides.
        who: Who,
        /// What he is asked, if the rule said.
        question: Option<E>,
        /// The plain legal choices. The first is what his tactic would do.
        options: Vec<C>,
    },
    /// A handful of real dice.
    #[non_exhaustive]
    Dice {
        /// Who throws, if the rule said.
        who: Option<Who>,
        /// What for, if the rule said.
        purpose: Option<E>,
        /// How many dice.
        count: u32,
        /// How many sides each has.
        sides: u32,
        /// 0 for a roll's starting dice, and one more for each handful after them.
        wave: u32,
        /// Whether the successes alone will do.
        counts: bool,
    },
}

impl<E, C> Need<E, C> {
    /// Whom it waits for.
    pub const fn who(&self) -> Option<Who> {
        match self {
            Self::Choice { who, .. } => Some(*who),
            Self::Dice { who, .. } => *who,
        }
    }

    /// The answer that leaves it to the tactic, or to the machine's dice.
    pub const fn usual(&self) -> Answer<C> {
        match self {
            Self::Choice { .. } => Answer::Option(0),
            Self::Dice { .. } => Answer::Throw,
        }
    }
}

/// An answer to a [`Need`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Answer<C> {
    /// The option at this place, from 0.
    Option(usize),
    /// Any legal choice, listed or not.
    Choice(C),
    /// The faces of the dice needed. Those of the same roll's further handfuls may follow.
    Faces(Vec<u32>),
    /// The successes of a whole roll.
    Successes(u32),
    /// The machine throws what is left of this roll.
    Throw,
}

/// Why a play has refused. It is as it was.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum PlayError {
    #[error("the play is over")]
    Over,
    #[error("this fight is not over yet")]
    NotOver,
    #[error("this game has no wounds")]
    NoWounds,
    #[error("a choice is needed now, not dice")]
    NeedsChoice,
    #[error("dice are needed now, not a choice")]
    NeedsDice,
    #[error("there is no option {given}; allowed: 0 to {last}")]
    NoSuchOption { given: usize, last: usize },
    #[error("the roll takes {count}, not {given}")]
    FaceCount { given: usize, count: u32 },
    #[error("a d{sides} shows 1 to {sides}, not {face}")]
    NoSuchFace { face: u32, sides: u32 },
    #[error("these dice cannot be given as {successes} successes; give their faces")]
    NoSuchSuccesses { successes: u32 },
    #[error("{given} requests cannot be taken back; there have been {most}")]
    CannotUndo { given: usize, most: usize },
    #[error("{given} requests cannot be redone; {most} have been taken back")]
    CannotRedo { given: usize, most: usize },
    #[error("that round was played under other rules, and cannot be gone back into")]
    RulesDiffer,
    #[error("one request led to more than the limit of {MAX_RECORD} dice and events")]
    TooLong,
    #[error("the play is saved in format {format}, but this version reads 1 to {most}")]
    Format { format: u32, most: u32 },
    #[error("this was played with tactics of your own; read it back beside a game that has them")]
    OwnTactics,
    #[error("the saved play is damaged: {0}")]
    Damaged(String),
    /// A name in [`Seating::control`] is nobody's.
    #[error(transparent)]
    Control(NameError),
    /// The rules forbid a choice or a scene, or the game itself has failed.
    #[error(transparent)]
    Game(#[from] GameError),
}

impl From<Illegal> for PlayError {
    fn from(illegal: Illegal) -> Self {
        GameError::Illegal(illegal).into()
    }
}
