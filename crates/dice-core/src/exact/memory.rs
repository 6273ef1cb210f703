//! The bytes that solving takes, counted against its budget.

pub(crate) struct Memory {
    taken: usize,
    most: usize,
}

impl Memory {
    /// What a budget allows for each of its states.
    const BYTES_PER_STATE: usize = 700;
    /// What any budget allows.
    const LEAST: usize = 64 << 20;

    pub(crate) fn new(budget: usize) -> Self {
        let most = budget.saturating_mul(Self::BYTES_PER_STATE).max(Self::LEAST);
        Self { taken: 0, most }
    }

    /// What has been taken, in states of the size that a budget allows.
    pub(super) fn in_states(&self) -> f64 {
        (self.taken / Self::BYTES_PER_STATE) as f64
    }

    /// Counts more bytes, and says whether there is room to go on.
    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> bool {
        self.taken = self.taken.saturating_add(bytes);
        self.taken <= self.most
    }

    /// Has a large list grow by an eighth, where it would double.
    #[inline]
    pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
        if list.capacity() - list.len() < more && size_of_val(&list[..]) > Self::LEAST / 4 {
            list.reserve_exact(more + list.len() / 8);
        }
    }
}
