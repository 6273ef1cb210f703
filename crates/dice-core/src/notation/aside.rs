//! A roll for anything else, in the middle of a play.

use super::{Error, Expr};
use crate::table::{Face, Summary, Throw};
use crate::{Play, Playable};

impl<G: Playable> Play<G> {
    /// Rolls an expression into the record, and gives its total. The game and its dice stay as they are.
    pub fn roll_aside(&mut self, expr: &Expr) -> Result<i64, Error> {
        let rolled = expr.roll(&mut self.side_table())?;
        let dice = rolled.dice().iter();
        let dice =
            dice.map(|it| Face { sides: it.sides, face: it.face, wave: it.wave, marks: it.marks });
        let summary = Some(Summary { formula: expr.to_string(), total: rolled.total });
        self.note_aside(Throw { purpose: None, summary, dice: dice.collect() });
        Ok(rolled.total)
    }
}
