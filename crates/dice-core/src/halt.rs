//! The way out of a step that cannot go on.
//!
//! A rule has no `?`, and no answer to a roll ends `while chance.roll(Die::D6) != 7 {}`. So the
//! source unwinds to whoever started the play, who returns the error. That is no panic, and prints
//! nothing. It is one only where nobody could return the error, or where panics abort.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
};

use crate::{GameError, limits::MAX_DICE_IN_A_STEP};

thread_local! {
    static IS_CATCHING: Cell<bool> = const { Cell::new(false) };
}

/// Ends the play with `error`.
#[cold]
pub(crate) fn halt(error: GameError) -> ! {
    assert!(cfg!(panic = "unwind") && IS_CATCHING.get(), "{error}");
    panic::resume_unwind(Box::new(error))
}

/// Runs `play`, and returns the error that it was halted with, if it was. A panic goes on its way.
pub(crate) fn catch<T>(play: impl FnOnce() -> Result<T, GameError>) -> Result<T, GameError> {
    let was_catching = IS_CATCHING.replace(true);
    // What a halted play has left half done is thrown away.
    let ended = panic::catch_unwind(AssertUnwindSafe(play));
    IS_CATCHING.set(was_catching);
    ended.unwrap_or_else(|cause| match cause.downcast() {
        Ok(error) => Err(*error),
        Err(cause) => panic::resume_unwind(cause),
    })
}

/// How many more dice a step may call for. An event, or a roll that is not thrown, counts as one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance(u64);

impl Allowance {
    pub(crate) const FOR_A_STEP: Self = Self(MAX_DICE_IN_A_STEP);
    pub(crate) const UNLIMITED: Self = Self(u64::MAX);

    pub(crate) const fn left(self) -> u64 {
        self.0
    }

    #[inline]
    pub(crate) fn take(&mut self, dice: u32) {
        match self.0.checked_sub(dice.max(1).into()) {
            Some(left) => self.0 = left,
            None => halt(GameError::EndlessStep),
        }
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::FOR_A_STEP
    }
}
