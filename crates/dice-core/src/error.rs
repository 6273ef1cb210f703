use std::{error::Error, fmt, sync::Arc};

use crate::{
    Invalid,
    limits::{MAX_DICE_IN_A_STEP, MAX_STEPS},
};

/// Why a game could not be played out, simulated or solved.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// Exact odds would pass the [`Enumerator`](crate::Enumerator)'s budget.
    #[error("exact odds need more than the budget of {budget} states; use `simulate` instead")]
    OverBudget {
        /// The budget, in states.
        budget: usize,
    },
    /// Exact odds would leave more probability unresolved than the caller allows.
    #[error("exact odds leave {unresolved:e} unresolved, past {tolerance:e}; use `simulate`")]
    Unresolved {
        /// What was left.
        unresolved: f64,
        /// What was allowed.
        tolerance: f64,
    },
    /// A play took more than [`MAX_STEPS`] steps.
    #[error("the game did not end within {MAX_STEPS} steps")]
    Endless,
    /// The caller's tactics chose something that the rules forbid.
    #[error(transparent)]
    Illegal(Illegal),
    /// A setting, such as the number of trials, is out of range.
    #[error(transparent)]
    Setting(#[from] Invalid),
    /// One step called for more than [`MAX_DICE_IN_A_STEP`] dice.
    #[error(
        "one step called for more than {MAX_DICE_IN_A_STEP} dice; look for a loop in it that no \
         roll can end"
    )]
    EndlessStep,
    /// A [`Roll`](crate::Roll)'s weights are not probabilities.
    #[error(
        "the weights of `{roll}` add up to {total}; make each a probability, so that with the \
         unresolved they come to 1"
    )]
    Weights {
        /// The roll's type.
        roll: &'static str,
        /// What its weights above 0 come to, with the unresolved.
        total: f64,
    },
    /// A [`Roll`](crate::Roll)'s weights are not those of its dice.
    #[error(
        "the weights of `{roll}` give {probability:.4} to outcomes that its dice give {share:.4}; \
         make `weights` agree with `throw`"
    )]
    Misweighed {
        /// The roll's type.
        roll: &'static str,
        /// The weight of one outcome, or of all up to one.
        probability: f64,
        /// How often that was thrown.
        share: f64,
    },
    /// The game does not always start alike, or the same state and the same dice did not give the
    /// same step.
    #[error(
        "the game went two different ways on the same dice; keep all that changes in the \
         game's `State`, and take all chance from its `Chance`"
    )]
    Unrepeatable,
    /// Plain plays of the game contradict what was worked out for it.
    #[error(
        "some outcomes were given a probability of {probability:.5}, but have a share of {share:.5} in \
         plain plays; look for a `forget` that wipes too much, a `merge` key that leaves \
         something out, a false promise of the tactics such as `is_simple`, or a \
         `State` whose `==` skips a field"
    )]
    Contradicted {
        /// What was worked out for some of the outcomes.
        probability: f64,
        /// How often those came up when every die was thrown and no hint was taken.
        share: f64,
    },
    /// A step has asked for a decision of another game, whose choices are of another type.
    #[error("a decision takes a `{asked}`, but this game's choices are `{declared}`")]
    ChoiceType {
        /// The type that the decision takes.
        asked: &'static str,
        /// The game's own.
        declared: &'static str,
    },
}

/// A move or a scene that the rules forbid, with the game's own error.
///
/// ```
/// let illegal = dice_core::Illegal::new(std::fmt::Error);
/// assert!(illegal.downcast_ref::<std::fmt::Error>().is_some());
/// ```
#[derive(Clone)]
pub struct Illegal(Arc<dyn Error + Send + Sync>);

impl Illegal {
    /// Wraps a game's error.
    pub fn new(error: impl Error + Send + Sync + 'static) -> Self {
        Self(Arc::new(error))
    }

    /// The game's error, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}

impl fmt::Debug for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Illegal({self})")
    }
}

impl Error for Illegal {}

impl<P: fmt::Debug + fmt::Display + Send + Sync + 'static> From<Invalid<P>> for Illegal {
    fn from(error: Invalid<P>) -> Self {
        Self::new(error)
    }
}
