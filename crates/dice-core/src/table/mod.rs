//! The chance source that rolls real faces and keeps a record.

mod error;
mod record;
mod recorder;
mod thrower;

use rand_core::{Rng, SeedableRng};

pub use error::{FaceError, Needs, RollError};
pub use record::{Entry, Face, Marks, Played, Record, Summary, Throw};
pub use recorder::{Hand, Recorder};
pub(crate) use thrower::Thrower;

use crate::{
    game::{Game, RollResult, play_out},
    halt,
};

/// The generator behind every seed. What a seed rolls with it never changes.
pub type Generator = rand_xoshiro::Xoshiro256PlusPlus;

/// Real dice: faces from a generator, from a given list, or from a list and then a generator.
///
/// ```
/// use dice_core::{Extended, Game, Pool, table::RollError, Table};
///
/// let climb = Extended::new(Pool::d10(3), 2)?;
/// let played = climb.roll(&mut Table::seeded(42))?;
///
/// // The recorded faces replay it.
/// let replayed = climb.roll(&mut Table::scripted(played.record.faces()))?;
/// assert_eq!(replayed.outcome, played.outcome);
///
/// // With physical dice, the table says which to throw next.
/// let Err(RollError::Needs(needs)) = climb.roll(&mut Table::scripted([10, 10, 3])) else {
///     panic!("two tens call for more dice");
/// };
/// assert_eq!((needs.count, needs.sides), (2, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table<R = Generator> {
    given: Vec<u32>,
    used: usize,
    generator: Option<R>,
}

impl Table {
    /// A table whose faces follow from `seed`, on every platform and in every release.
    pub fn seeded(seed: u64) -> Self {
        Self::new(Generator::seed_from_u64(seed))
    }

    /// A table that shows exactly these faces. Too few, too many or an impossible one is an error.
    pub fn scripted(faces: impl IntoIterator<Item = u32>) -> Self {
        Self { given: faces.into_iter().collect(), used: 0, generator: None }
    }
}

impl<R: Rng> Table<R> {
    /// A table that rolls with any `rand_core` generator.
    pub fn new(generator: R) -> Self {
        Self { given: Vec::new(), used: 0, generator: Some(generator) }
    }

    /// Shows these faces first, and only then turns to the generator.
    #[must_use]
    pub fn starting_with(self, faces: impl IntoIterator<Item = u32>) -> Self {
        Self { given: faces.into_iter().collect(), used: 0, ..self }
    }

    /// Plays a game once.
    pub fn play<G: Game + ?Sized>(&mut self, game: &G) -> RollResult<G> {
        let mut state = game.start();
        let mut recorder = Recorder::new(self);
        let ended = halt::catch(|| {
            let (begun, _) = game.rounds().at_start()?;
            recorder.after_step(Some(begun).filter(|round| *round > 0));
            play_out(game, &mut state, begun, &mut recorder, Recorder::after_step)
        });
        let (rounds, record) = recorder.finish(ended)?;
        Ok(Played { outcome: game.outcome(&state, rounds), state, record })
    }

    /// Runs any function of a [`Chance`](crate::Chance) once, as one step.
    pub fn run<T, E>(
        &mut self,
        rule: impl FnOnce(&mut Recorder<'_, E, R>) -> T,
    ) -> Result<Played<T, E>, RollError<E>> {
        let mut recorder = Recorder::new(self);
        let ended = halt::catch(|| Ok(rule(&mut recorder)));
        let (outcome, record) = recorder.finish(ended)?;
        Ok(Played { outcome, state: (), record })
    }

    /// The next face, or `None` once a script has run out.
    #[inline]
    pub(crate) fn draw(&mut self, sides: u32) -> Result<Option<u32>, FaceError> {
        let Some(&face) = self.given.get(self.used) else {
            return Ok(self.generator.as_mut().map(|generator| fair_face(generator, sides)));
        };
        self.used += 1;
        if (1..=sides).contains(&face) {
            Ok(Some(face))
        } else {
            Err(FaceError::Impossible { place: self.used, face, sides })
        }
    }

    /// Its generator, if that gives every face from here on.
    #[inline]
    pub(crate) fn own_dice(&mut self) -> Option<impl FnMut(u32) -> u32> {
        let generator = self.generator.as_mut().filter(|_| self.used == self.given.len())?;
        Some(|sides| fair_face(generator, sides))
    }

    /// Fails if any given face has not been used.
    #[inline]
    pub(crate) fn check_used_up(&self) -> Result<(), FaceError> {
        if self.used == self.given.len() {
            Ok(())
        } else {
            Err(FaceError::LeftOver { given: self.given.len(), used: self.used })
        }
    }
}

/// Lemire's multiply-and-reject, on one word a die. Stored seeds depend on every detail here.
#[inline]
pub(crate) fn fair_face(generator: &mut impl Rng, sides: u32) -> u32 {
    let sides = u64::from(sides.max(1));
    loop {
        let product = u128::from(generator.next_u64()) * u128::from(sides);
        let low = product as u64;
        if low >= sides || low >= sides.wrapping_neg() % sides {
            return (product >> 64) as u32 + 1;
        }
    }
}
