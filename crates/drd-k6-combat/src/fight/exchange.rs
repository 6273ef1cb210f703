//! What two fighters should do to each other in a round, and the table that keeps it.

use std::sync::OnceLock;

use dice_core::Who;

use crate::sheet::Range;

/// The hit points that each takes off the other in a round, on average.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exchange {
    /// What the first deals if the second only defends, and if he attacks back.
    pub(crate) deals: [f32; 2],
    /// What he takes if he only defends, and if he attacks back.
    pub(crate) takes: [f32; 2],
}

/// For each fighter and each other, at each range, as one of up to four targets, without aim and with it.
#[derive(Clone, Debug)]
pub(crate) struct Exchanges(Vec<OnceLock<Box<[ByRange]>>>);

pub(super) type ByRange = [[[OnceLock<Exchange>; 2]; 4]; Range::ALL.len()];

impl Exchanges {
    pub(crate) fn among(fighters: usize) -> Self {
        Self(vec![OnceLock::new(); fighters])
    }

    /// A row is made when it is first read, since most fights need few.
    #[inline(always)]
    pub(super) fn row(&self, who: Who) -> &[ByRange] {
        self.0[who].get_or_init(|| vec![ByRange::default(); self.0.len()].into())
    }
}
