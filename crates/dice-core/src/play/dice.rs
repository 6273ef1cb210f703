use std::convert::Infallible;

use rand_core::{Rng, SeedableRng, TryRng};

use crate::table::{Generator, fair_face};

/// The machine's dice. A seed and a count of words say where they stand, in any release.
#[derive(Clone, Debug)]
pub(super) struct Dice {
    generator: Generator,
    pub(super) drawn: u32,
}

impl Dice {
    pub(super) fn new(seed: u64, drawn: u32) -> Self {
        let mut generator = Generator::seed_from_u64(seed);
        (0..drawn).for_each(|_| _ = generator.next_u64());
        Self { generator, drawn }
    }

    pub(super) fn face(&mut self, sides: u32) -> u32 {
        fair_face(self, sides)
    }
}

impl TryRng for Dice {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_u64() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.drawn = self.drawn.saturating_add(1);
        Ok(self.generator.next_u64())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
