use rand_core::{Rng, SeedableRng};

use super::alias;
use crate::{Chance, Generator, Roll, cache::Cache};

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
#[derive(Debug)]
pub struct Sampler {
    pub(super) generator: Generator,
    cache: Cache,
}

impl Sampler {
    /// A sampler whose rolls follow from `seed`, within one release.
    pub fn seeded(seed: u64) -> Self {
        Self { generator: Generator::seed_from_u64(seed), cache: Cache::default() }
    }

    #[cold]
    fn first_roll<R: Roll>(&mut self, roll: R, word: u64) -> R::Outcome {
        let table = AliasTable::new(roll.weights().pmf());
        let outcome = table.draw(word);
        self.cache.put(roll, table);
        outcome
    }
}

impl<E> Chance<E> for Sampler {
    #[inline]
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        let word = self.generator.next_u64();
        roll.pick(word).unwrap_or_else(|| {
            match self.cache.get::<R, AliasTable<R::Outcome>>(&roll) {
                Some(table) => table.draw(word),
                None => self.first_roll(roll, word),
            }
        })
    }
}

/// Each column holds a threshold, and the outcomes below and above it.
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
