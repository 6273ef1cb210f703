use rand_core::{Rng, SeedableRng};

use super::{
    Entry, Face, FaceError, Generator, Marks, Needs, Record, RollError, Table, Throw, fair_face,
};
use crate::{Chance, GameError, Roll, chance::by_the_tactics, halt::Allowance, limits::MAX_RECORD};

/// What a [`Roll`] throws its dice with.
pub trait Hand {
    /// Throws `count` dice together, and has `read` mark each face in turn.
    fn wave(&mut self, count: u32, sides: u32, read: impl FnMut(u32) -> Marks);
}

/// A [`Table`] in the middle of a play: the [`Chance`] that keeps the record.
///
/// When given faces run out or do not fit, it notes the first such stop, ceases to record, and lets
/// the rule finish on throwaway dice. That is why rules need no `?`.
#[derive(Debug)]
pub struct Recorder<'t, E, R = Generator> {
    table: &'t mut Table<R>,
    entries: Vec<Entry<E>>,
    /// The roll in progress.
    dice: Vec<Face>,
    /// The dice in all finished rolls.
    thrown: usize,
    allowance: Allowance,
    stop: Option<Stop<E>>,
    /// Must be random: all ones would hang an extended roll, and all tens an explosion.
    filler: Generator,
}

#[derive(Debug)]
enum Stop<E> {
    Needs { count: u32, sides: u32, purpose: Option<E> },
    Faces(FaceError),
    TooLong,
}

impl<'t, E, R: Rng> Recorder<'t, E, R> {
    pub(super) fn new(table: &'t mut Table<R>) -> Self {
        let filler = Generator::seed_from_u64(0);
        let (entries, dice, allowance) = (Vec::new(), Vec::new(), Allowance::FOR_A_STEP);
        Self { table, entries, dice, thrown: 0, allowance, stop: None, filler }
    }

    /// Notes a new round. Returns whether the play is still worth going on with.
    pub(super) fn after_step(&mut self, round: Option<u32>) -> bool {
        self.allowance = Allowance::FOR_A_STEP;
        self.stop_past(MAX_RECORD);
        self.entries.extend(round.filter(|_| self.stop.is_none()).map(Entry::Round));
        self.stop.is_none()
    }

    fn stop_past(&mut self, most: usize) {
        if self.entries.len() + self.thrown > most {
            self.stop.get_or_insert(Stop::TooLong);
        }
    }

    pub(super) fn finish<T>(
        self,
        ended: Result<T, GameError>,
    ) -> Result<(T, Record<E>), RollError<E>> {
        let record = Record { entries: self.entries };
        // Whatever went wrong after a stop went wrong on throwaway dice.
        match self.stop {
            Some(Stop::Needs { count, sides, purpose }) => {
                Err(RollError::Needs(Box::new(Needs { count, sides, purpose, record })))
            }
            Some(Stop::Faces(error)) => Err(error.into()),
            Some(Stop::TooLong) if !matches!(ended, Err(GameError::EndlessStep)) => {
                Err(RollError::TooLong)
            }
            _ => {
                let result = ended?;
                self.table.check_used_up()?;
                Ok((result, record))
            }
        }
    }

    fn throw<T: Roll>(&mut self, roll: T, why: impl FnOnce() -> Option<E>) -> T::Outcome {
        self.allowance.take(0);
        self.stop_past(10 * MAX_RECORD);
        let recording = self.stop.is_none();
        let outcome = roll.throw(&mut Throwing(self));
        let dice = std::mem::take(&mut self.dice);
        self.thrown += dice.len();
        match &mut self.stop {
            None => {
                let summary = roll.summary(outcome);
                self.entries.push(Entry::Throw(Throw { purpose: why(), summary, dice }));
            }
            Some(Stop::Needs { purpose, .. }) if recording => *purpose = why(),
            Some(_) => {}
        }
        outcome
    }

    /// The next face, of `count` that the wave still lacks.
    fn face(&mut self, count: u32, sides: u32) -> u32 {
        if self.stop.is_none() {
            match self.table.draw(sides) {
                Ok(Some(face)) => return face,
                Ok(None) => self.stop = Some(Stop::Needs { count, sides, purpose: None }),
                Err(error) => self.stop = Some(Stop::Faces(error)),
            }
        }
        fair_face(&mut self.filler, sides)
    }
}

impl<E, R: Rng> Chance<E> for Recorder<'_, E, R> {
    fn roll<T: Roll>(&mut self, roll: T) -> T::Outcome {
        self.throw(roll, || None)
    }

    fn roll_for<T: Roll>(&mut self, roll: T, purpose: impl FnOnce() -> E) -> T::Outcome {
        self.throw(roll, || Some(purpose()))
    }

    fn tell(&mut self, event: impl FnOnce() -> E) {
        self.allowance.take(0);
        self.stop_past(10 * MAX_RECORD);
        if self.stop.is_none() {
            self.entries.push(Entry::Event(event()));
        }
    }

    by_the_tactics!(E);
}

/// Keeps `wave` off the recorder itself, where a rule could call it outside any roll.
struct Throwing<'r, 't, E, R>(&'r mut Recorder<'t, E, R>);

impl<E, R: Rng> Hand for Throwing<'_, '_, E, R> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        self.0.allowance.take(count);
        let wave = self.0.dice.last().map_or(0, |die| die.wave + 1);
        for left in (1..=count).rev() {
            let face = self.0.face(left, sides);
            self.0.dice.push(Face { sides, face, wave, marks: read(face) });
        }
    }
}
