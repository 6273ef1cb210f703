use rand_core::SeedableRng;

use crate::{
    Chance, Roll,
    chance::by_the_tactics,
    halt::Allowance,
    table::{Generator, Hand, Marks, fair_face},
};

/// The plainest [`Chance`]: it throws every die, keeps no record, and knows no weights.
#[derive(Clone, Debug)]
pub(crate) struct Thrower {
    generator: Generator,
    allowance: Allowance,
    /// Steps begun and dice thrown.
    pub(crate) work: u64,
}

impl Thrower {
    pub(crate) fn seeded(seed: u64) -> Self {
        let generator = Generator::seed_from_u64(seed);
        Self { generator, allowance: Allowance::FOR_A_STEP, work: 0 }
    }

    pub(crate) fn begin_step(&mut self) -> &mut Self {
        (self.allowance, self.work) = (Allowance::FOR_A_STEP, self.work + 1);
        self
    }
}

impl<E> Chance<E> for Thrower {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        // A pool of no dice throws no wave, and a loop of those must end too.
        self.allowance.take(0);
        roll.throw(self)
    }

    fn roll_for<R: Roll>(&mut self, roll: R, _purpose: impl FnOnce() -> E) -> R::Outcome {
        Chance::<E>::roll(self, roll)
    }

    fn tell(&mut self, _event: impl FnOnce() -> E) {
        self.allowance.take(0);
    }

    by_the_tactics!(E);
}

impl Hand for Thrower {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        self.allowance.take(count);
        self.work += u64::from(count);
        (0..count).for_each(|_| _ = read(fair_face(&mut self.generator, sides)));
    }
}
