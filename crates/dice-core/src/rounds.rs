use crate::{GameError, in_range};

/// The rounds of a [`Game`](crate::Game). Round 1 begins with its first step, and a further one with
/// each [`Flow::NextRound`](crate::Flow::NextRound).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Rounds {
    most: u32,
    has_set_up: bool,
}

impl Rounds {
    /// It has none, as a single shot.
    pub const NONE: Self = Self::at_most(0).after_set_up();
    /// It goes on until it is over.
    pub const UNLIMITED: Self = Self::at_most(u32::MAX);

    /// After so many, from 1 up, it ends where it stands.
    pub const fn at_most(most: u32) -> Self {
        Self { most, has_set_up: false }
    }

    /// The same, after steps that belong to no round, such as initiative. The first `NextRound`
    /// then begins round 1.
    pub const fn after_set_up(self) -> Self {
        Self { has_set_up: true, ..self }
    }

    /// The most that are played.
    pub const fn most(self) -> u32 {
        self.most
    }

    /// Those that are begun as the game starts.
    pub(crate) const fn begun(self) -> u32 {
        !self.has_set_up as u32
    }

    /// Those, and how many more it may begin.
    pub(crate) fn at_start(self) -> Result<(u32, u32), GameError> {
        in_range("rounds", self.most, self.begun()..=u32::MAX)?;
        Ok((self.begun(), self.most - self.begun()))
    }
}
