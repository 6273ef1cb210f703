//! The bytes that solving takes, counted so that it is refused before the allocator fails.

use std::hint::black_box;

pub(crate) struct Memory {
    taken: usize,
    most: usize,
    /// The allocator is next asked once so much has been taken.
    asks_at: usize,
}

impl Memory {
    /// What a budget allows for each of its states.
    const BYTES_PER_STATE: usize = 700;
    /// So much must be free, beside the room for the lists to grow.
    const MARGIN: usize = 64 << 20;

    pub(crate) fn new(budget: usize) -> Self {
        let most = budget.saturating_mul(Self::BYTES_PER_STATE).max(Self::MARGIN);
        Self { taken: 0, most, asks_at: Self::MARGIN }
    }

    /// What has been taken, in states of the size that a budget allows.
    pub(super) fn in_states(&self) -> f64 {
        (self.taken / Self::BYTES_PER_STATE) as f64
    }

    /// Counts more bytes, and says whether there is room to go on.
    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> bool {
        self.taken = self.taken.saturating_add(bytes);
        self.taken <= self.most && (self.taken < self.asks_at || self.is_available())
    }

    /// A process may have less than its budget allows. What is reserved here is never touched.
    #[cold]
    fn is_available(&mut self) -> bool {
        self.asks_at = self.taken + Self::MARGIN / 4;
        let mut trial = Vec::<u8>::new();
        let is_available = trial.try_reserve_exact(Self::MARGIN + self.taken / 4).is_ok();
        black_box(trial);
        is_available
    }

    /// Has a large list grow by an eighth, where it would double.
    #[inline]
    pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
        if list.capacity() - list.len() < more && size_of_val(&list[..]) > Self::MARGIN / 4 {
            list.reserve_exact(more + list.len() / 8);
        }
    }
}
