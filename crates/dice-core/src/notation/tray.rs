//! The dice that an expression has thrown so far.

use rand_core::Rng;

use super::{Error, Limits, Problem, RolledDie, error::Span, faces::Faces};
use crate::{
    OpenEnded, Roll, Table,
    table::{Hand, Marks},
};

pub(super) struct Tray<'t, R> {
    pub(super) cup: &'t mut R,
    pub(super) limits: Limits,
    pub(super) dice: Vec<RolledDie>,
    /// Dice looked at by modifiers, of which a long text could have thousands.
    pub(super) looks: u64,
}

/// Where faces come from.
pub(super) trait Cup {
    /// Throws `count` dice of these `sides` together, and adds each to the record as a `die`.
    fn throw(
        &mut self,
        count_and_sides: (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem>;
}

/// That of an expression without dice.
pub(super) struct EmptyCup;

impl Cup for EmptyCup {
    fn throw(
        &mut self,
        (count, _): (u32, u32),
        _: &mut Vec<RolledDie>,
        _: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem> {
        if count == 0 { Ok(()) } else { Err(Problem::DiceInAQuestion) }
    }
}

impl<R: Rng> Cup for Table<R> {
    #[inline]
    fn throw(
        &mut self,
        (count, sides): (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem> {
        if let Some(mut draw) = self.own_dice() {
            record.extend((0..count).map(|_| die(draw(sides))));
            return Ok(());
        }
        for count in (1..=count).rev() {
            let face = self.draw(sides).map_err(Problem::Faces)?;
            record.push(die(face.ok_or(Problem::TooFewFaces { count, sides })?));
        }
        Ok(())
    }
}

impl<R: Cup> Tray<'_, R> {
    pub(super) fn throw_open_ended(&mut self, span: Span) -> Result<i64, Error> {
        let mut hand = Throwing { tray: self, span, wave: 0, failed: Ok(()) };
        let total = OpenEnded.throw(&mut hand).into();
        hand.failed.map(|()| total)
    }

    /// Throws `count` dice together, onto the end of the record.
    #[inline]
    pub(super) fn throw(
        &mut self,
        count: u32,
        faces: &Faces,
        wave: u32,
        span: Span,
    ) -> Result<(), Error> {
        if self.dice.len() as u64 + u64::from(count) > self.limits.dice.into() {
            return Err(Error::new(span, Problem::TooManyDice { limit: self.limits.dice }));
        }
        let sides = faces.sides();
        let die = |face| RolledDie::new(sides, face, wave, faces.worth(face));
        self.cup.throw((count, sides), &mut self.dice, die).map_err(|it| Error::new(span, it))
    }

    #[inline]
    pub(super) fn look_at(&mut self, dice: usize, span: Span) -> Result<(), Error> {
        self.looks += dice as u64;
        match self.looks / 32 > self.limits.dice.into() {
            true => Err(Error::new(span, Problem::TooManyDice { limit: self.limits.dice })),
            false => Ok(()),
        }
    }
}

impl RolledDie {
    #[inline]
    pub(super) const fn new(sides: u32, face: u32, wave: u32, value: i64) -> Self {
        Self { sides, face, wave, value, merged: false, marks: Marks::NONE }
    }
}

/// Lets 2k6+ be thrown by its one definition.
struct Throwing<'r, 't, R> {
    tray: &'r mut Tray<'t, R>,
    span: Span,
    wave: u32,
    failed: Result<(), Error>,
}

impl<R: Cup> Hand for Throwing<'_, '_, R> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        let first = self.tray.dice.len();
        if self.failed.is_ok() {
            self.failed =
                self.tray.throw(count, &Faces::Run { offset: 0, sides }, self.wave, self.span);
        }
        self.wave += 1;
        for at in first..first + count as usize {
            match self.tray.dice.get_mut(at) {
                Some(die) => die.marks = read(die.face),
                // After a failure, a 3 and a 4 by turns end the roll either way.
                None => _ = read(3 + self.wave % 2),
            }
        }
    }
}
