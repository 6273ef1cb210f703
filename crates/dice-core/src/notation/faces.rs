use std::sync::Arc;

use super::expr::Target;

pub(super) type Test = Target<i64>;

impl Test {
    #[inline]
    pub(super) fn matches(self, value: i64) -> bool {
        self.compare.holds(value, self.number)
    }
}

/// What each face of a die is worth.
#[derive(Clone, Debug)]
pub(super) enum Faces {
    /// Its number, and so much more.
    Run {
        offset: i64,
        sides: u32,
    },
    Own(Arc<[i64]>),
}

impl Faces {
    /// 0 for a group.
    #[inline]
    pub(super) fn sides(&self) -> u32 {
        match self {
            Self::Run { sides, .. } => *sides,
            Self::Own(values) => values.len() as u32,
        }
    }

    #[inline]
    pub(super) fn worth(&self, face: u32) -> i64 {
        match self {
            Self::Run { offset, .. } => i64::from(face) + offset,
            Self::Own(values) => values[face as usize - 1],
        }
    }

    pub(super) fn values(&self) -> impl Iterator<Item = i64> {
        (1..=self.sides()).map(|face| self.worth(face))
    }

    /// The least and the most that a face is worth.
    #[inline]
    pub(super) fn ends(&self) -> (i64, i64) {
        match self {
            Self::Run { sides, .. } => (self.worth(1), self.worth(*sides)),
            Self::Own(_) => (self.values().min().unwrap_or(0), self.values().max().unwrap_or(0)),
        }
    }

    pub(super) fn any(&self, test: Test) -> bool {
        let (bottom, top) = self.ends();
        match self {
            Self::Run { .. } => {
                [bottom, top, test.number.min(top).max(bottom)].iter().any(|it| test.matches(*it))
            }
            Self::Own(values) => values.iter().any(|it| test.matches(*it)),
        }
    }
}

impl Default for Faces {
    fn default() -> Self {
        Self::Run { offset: 0, sides: 0 }
    }
}
