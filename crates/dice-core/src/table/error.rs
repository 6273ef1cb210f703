use super::Record;
use crate::{GameError, limits::MAX_RECORD};

/// Why a table could not finish a play. Nothing of the caller's has changed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RollError<E> {
    /// The given faces ran out.
    #[error("too few faces: {} more d{} needed", .0.count, .0.sides)]
    Needs(Box<Needs<E>>),
    /// The given faces do not fit the roll.
    #[error(transparent)]
    Faces(#[from] FaceError),
    /// The record would pass [`MAX_RECORD`].
    #[error("the play has more than the limit of {MAX_RECORD} dice and events; use `simulate`")]
    TooLong,
    /// The game itself failed.
    #[error(transparent)]
    Game(#[from] GameError),
}

/// The dice to throw next. Add their faces to the list and play again.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs<E> {
    /// How many dice.
    pub count: u32,
    /// How many sides each has.
    pub sides: u32,
    /// Who rolls and what for, if the rule said.
    pub purpose: Option<E>,
    /// All that was finished before this roll.
    pub record: Record<E>,
}

/// Given faces that do not fit the roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "code"))]
#[non_exhaustive]
pub enum FaceError {
    /// A face that the die does not have.
    #[error("face number {place} is {face}, but a d{sides} shows 1 to {sides}")]
    #[cfg_attr(feature = "serde", serde(rename = "impossible-face"))]
    Impossible {
        /// Its place in the list, from 1.
        place: usize,
        /// What was given.
        face: u32,
        /// The sides of the die that it was to be.
        sides: u32,
    },
    /// More faces than were rolled.
    #[error("too many faces: {given} were given, but only {used} dice are rolled")]
    #[cfg_attr(feature = "serde", serde(rename = "too-many-faces"))]
    LeftOver {
        /// How many were given.
        given: usize,
        /// How many were used.
        used: usize,
    },
}
