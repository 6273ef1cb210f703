//! What is already settled in a step, so that the step can be played again from its start.

use std::{any::Any, fmt, sync::Arc};

/// A roll's outcome or a decision's move, of any type.
pub(crate) trait Settled: Any + Send + Sync {
    fn is(&self, other: &dyn Any) -> bool;

    /// Whether it stands at this place in a `Vec` of its type.
    fn is_at(&self, list: &dyn Any, place: usize) -> bool;
}

impl<T: PartialEq + Send + Sync + 'static> Settled for T {
    fn is(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn is_at(&self, list: &dyn Any, place: usize) -> bool {
        list.downcast_ref::<Vec<T>>().and_then(|list| list.get(place)) == Some(self)
    }
}

#[derive(Clone)]
pub(crate) enum Known {
    /// Of a roll or a decision.
    Outcome(Arc<dyn Settled>),
    /// Of a whole `merge` or subgame.
    Merged(Arc<dyn Settled>),
    /// An answer that could not have been another, and so is no branch to the solver.
    ByTactic(Arc<dyn Settled>),
    /// The first handfuls of a roll that calls for more.
    Begun(Vec<u32>),
}

impl Known {
    pub(crate) fn value(&self) -> Option<&dyn Any> {
        match self {
            Self::Outcome(value) | Self::Merged(value) | Self::ByTactic(value) => Some(&**value),
            Self::Begun(_) => None,
        }
    }

    pub(crate) fn branch(&self) -> Option<&dyn Settled> {
        match self {
            Self::Outcome(value) | Self::Merged(value) => Some(&**value),
            Self::ByTactic(_) | Self::Begun(_) => None,
        }
    }
}

impl PartialEq for Known {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Begun(own), Self::Begun(others)) => own == others,
            (Self::Outcome(own) | Self::Merged(own) | Self::ByTactic(own), _) => {
                other.value().is_some_and(|other| (**own).is(other))
            }
            _ => false,
        }
    }
}

impl fmt::Debug for Known {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Known")
    }
}
