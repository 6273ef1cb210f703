use std::any::{Any, TypeId};

use rand_core::{Rng, SeedableRng};

use super::{NEGLIGIBLE, alias};
use crate::{
    Chance, Die, Game, GameError, Pool, Roll,
    cache::Cache,
    chance::{by_the_tactics, unrecorded},
    game::play_out,
    halt::Allowance,
    roll::weigh,
    rolls::Successes,
    table::{Generator, Thrower},
    tuning::Hints,
};

/// The [`Chance`] that turns one random word into a whole roll, through an alias table.
///
/// A roll's table is built when the roll is first made. After that, rolling allocates nothing.
/// [`Simulation`](crate::Simulation) keeps one sampler a thread; use one directly in a loop of your
/// own.
///
/// ```
/// use dice_core::{Chance, Pool, Sampler};
///
/// fn hits(chance: &mut impl Chance<()>) -> bool {
///     chance.roll(Pool::d10(4)).any()
/// }
///
/// let mut sampler = Sampler::seeded(1);
/// let count = (0..10_000).filter(|_| hits(&mut sampler)).count();
/// assert!((7400..7800).contains(&count));
/// ```
///
/// # Panics
/// In a loop of your own, where it cannot return an error: on a roll whose weights are not
/// probabilities, and on a [subgame](Chance::subgame) that fails.
#[derive(Debug)]
pub struct Sampler {
    pub(super) generator: Generator,
    cache: Cache,
    /// The tables of plain d10 pools, by their dice. They are most of a gunfight's rolls.
    pools: Vec<AliasTable<Successes>>,
    hints: Hints,
    allowance: Allowance,
}

impl Sampler {
    /// A sampler whose rolls follow from `seed`, within one release.
    pub fn seeded(seed: u64) -> Self {
        Self::new(seed, Hints::Ignored)
    }

    pub(crate) fn new(seed: u64, hints: Hints) -> Self {
        let generator = Generator::seed_from_u64(seed);
        Self {
            generator,
            cache: Cache::default(),
            pools: Vec::new(),
            hints,
            allowance: Allowance::UNLIMITED,
        }
    }

    /// One that gives up after as many dice as one step may take.
    pub(super) fn bounded(seed: u64, hints: Hints) -> Self {
        Self { allowance: Allowance::FOR_A_STEP, ..Self::new(seed, hints) }
    }

    /// Starts its dice afresh, and keeps its tables.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.generator = Generator::seed_from_u64(seed);
    }

    /// Steps a game to its end from `rounds` rounds begun, and returns how many were begun by then.
    #[inline]
    pub(crate) fn play_on<G: Game + ?Sized>(
        &mut self,
        game: &G,
        state: &mut G::State,
        rounds: u32,
    ) -> Result<u32, GameError> {
        self.allowance = Allowance::FOR_A_STEP;
        play_out(game, state, rounds, self, |sampler, _| {
            sampler.allowance = Allowance::FOR_A_STEP;
            true
        })
    }

    /// The types are known as it compiles, so for any other roll this is nothing.
    #[inline(always)]
    fn roll_a_plain_pool<R: Roll>(&mut self, roll: R, word: u64) -> Option<R::Outcome> {
        const FEW: u16 = 16;
        let dice =
            (&roll as &dyn Any).downcast_ref::<Pool>()?.plain_d10s().filter(|it| *it < FEW)?;
        if self.pools.is_empty() {
            self.pools.extend(
                (0..FEW).map(|dice| AliasTable::new(Pool::d10(dice as i16).weights().pmf())),
            );
        }
        (&self.pools[usize::from(dice)].draw(word) as &dyn Any).downcast_ref().copied()
    }

    fn roll_by_table<R: Roll>(&mut self, roll: R, word: u64) -> R::Outcome {
        match self.cache.get::<R, AliasTable<R::Outcome>>(&roll) {
            Some(table) => table.draw(word),
            None => self.roll_slowly(roll, word),
        }
    }

    /// A roll that has no table yet, or whose weights leave too much unresolved to have one.
    #[cold]
    fn roll_slowly<R: Roll>(&mut self, roll: R, word: u64) -> R::Outcome {
        if self.cache.get::<R, Thrown>(&roll).is_none() {
            let weights = weigh(roll);
            if weights.unresolved() <= NEGLIGIBLE {
                let table = AliasTable::new(weights.pmf());
                let outcome = table.draw(word);
                self.cache.put(roll, table);
                return outcome;
            }
            self.cache.put(roll, Thrown);
        }
        roll.throw(&mut Thrower::seeded(word))
    }
}

impl<E> Chance<E> for Sampler {
    #[inline(always)]
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.allowance.take(1);
        let word = self.generator.next_u64();
        if let Some(successes) = self.roll_a_plain_pool(roll, word) {
            return successes;
        }
        let may_pick = TypeId::of::<R>() == TypeId::of::<Die>() || self.hints == Hints::Taken;
        roll.pick(word).filter(|_| may_pick).unwrap_or_else(|| self.roll_by_table(roll, word))
    }

    unrecorded!(E);
    by_the_tactics!(E);
}

/// Marks a roll that is thrown die by die.
struct Thrown;

/// Each column holds a threshold, and the outcomes below and above it.
#[derive(Debug)]
struct AliasTable<T>(Vec<(u64, [T; 2])>);

impl<T: Copy> AliasTable<T> {
    fn new(pmf: &[(T, f64)]) -> Self {
        let weights: Vec<f64> = pmf.iter().map(|(_, p)| *p).collect();
        let columns = alias::columns(&weights).into_iter().zip(pmf).map(|(column, (own, _))| {
            ((column.keep * u64::MAX as f64) as u64, [*own, pmf[column.alias].0])
        });
        Self(columns.collect())
    }

    #[inline]
    fn draw(&self, word: u64) -> T {
        let point = u128::from(word) * self.0.len() as u128;
        let (threshold, outcomes) = &self.0[(point >> 64) as usize];
        outcomes[usize::from(point as u64 >= *threshold)]
    }
}
