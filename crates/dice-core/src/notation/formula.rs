//! Notation as a roll that a rule can ask for.

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{Error, Expr, Limits, Problem, RolledDie, roller::Roller, tray::Cup};
use crate::{
    Chance, Distribution, GameError, Roll,
    halt::halt,
    table::{Hand, Marks, Summary},
};

/// An expression with its odds, so that a rule can roll it under every source. A clone is cheap.
///
/// A table throws and records its real dice. One that has no exact odds, or that could fail as
/// `6 / (1d4 - 1)` can, is refused beforehand.
///
/// ```
/// use dice_core::{Chance, Game, Rule, Table, notation::Formula};
///
/// struct Attack {
///     to_hit: Formula,
///     damage: Formula,
/// }
///
/// impl Rule for Attack {
///     type Outcome = i64;
///     type Event = ();
///
///     fn resolve(&self, chance: &mut impl Chance<()>) -> i64 {
///         if self.to_hit.roll(chance) >= 11 { self.damage.roll(chance) } else { 0 }
///     }
/// }
///
/// let attack = Attack { to_hit: "2d20kh".parse()?, damage: "2d6 + 1".parse()? };
/// assert_eq!(attack.roll(&mut Table::scripted([4, 17, 3, 5]))?.outcome, 9);
/// assert!((attack.odds()?.mean() - 6.0).abs() < 1e-12);
/// assert!((attack.simulate(50_000, 1)?.mean() - 6.0).abs() < 0.1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "Expr", into = "Expr"))]
pub struct Formula {
    ticket: Ticket,
    solved: Arc<(Expr, Distribution<i64>)>,
}

/// Sources keep rolls as keys, so a roll can neither own nor borrow an expression. This one is a
/// number that no other formula has, and its formula is lent to it for as long as it is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Ticket(u64);

thread_local! {
    static LENT: RefCell<Option<Formula>> = const { RefCell::new(None) };
}

impl Formula {
    /// Its expression.
    pub fn expr(&self) -> &Expr {
        &self.solved.0
    }

    pub(crate) fn mean(&self) -> f64 {
        self.solved.1.mean()
    }

    /// Rolls it, as [`Chance::roll`] does any other roll.
    pub fn roll<E>(&self, chance: &mut impl Chance<E>) -> i64 {
        self.lend(|ticket| chance.roll(ticket))
    }

    /// Rolls it with a purpose, as [`Chance::roll_for`] does.
    pub fn roll_for<E>(&self, chance: &mut impl Chance<E>, purpose: impl FnOnce() -> E) -> i64 {
        self.lend(|ticket| chance.roll_for(ticket, purpose))
    }

    fn lend(&self, roll: impl FnOnce(Ticket) -> i64) -> i64 {
        let before = LENT.replace(Some(self.clone()));
        let total = roll(self.ticket);
        LENT.set(before);
        total
    }
}

impl Ticket {
    fn formula(self) -> Formula {
        let lent = LENT.with_borrow(Clone::clone).filter(|formula| formula.ticket == self);
        lent.expect("a source is done with a roll by the time that it answers")
    }
}

impl Roll for Ticket {
    type Outcome = i64;

    fn throw(&self, hand: &mut impl Hand) -> i64 {
        // Its odds have shown that nothing can go wrong but an explosion of over 100,000 dice.
        let formula = self.formula();
        let total = Roller::new(&mut InHand(hand), Limits::new()).value(formula.expr(), None);
        total.unwrap_or_else(|_| halt(GameError::EndlessStep))
    }

    fn weights(&self) -> Distribution<i64> {
        self.formula().solved.1.clone()
    }

    fn summary(&self, total: i64) -> Option<Summary> {
        Some(Summary { formula: self.formula().expr().to_string(), total })
    }
}

struct InHand<'h, H>(&'h mut H);

impl<H: Hand> Cup for InHand<'_, H> {
    fn throw(
        &mut self,
        (count, sides): (u32, u32),
        record: &mut Vec<RolledDie>,
        die: impl Fn(u32) -> RolledDie,
    ) -> Result<(), Problem> {
        if count > 0 {
            self.0.wave(count, sides, |face| {
                record.push(die(face));
                Marks::NONE
            });
        }
        Ok(())
    }
}

impl TryFrom<Expr> for Formula {
    type Error = Error;

    fn try_from(expr: Expr) -> Result<Self, Error> {
        static TICKETS: AtomicU64 = AtomicU64::new(0);
        let (odds, ticket) = (expr.odds()?, Ticket(TICKETS.fetch_add(1, Ordering::Relaxed)));
        Ok(Self { ticket, solved: Arc::new((expr, odds)) })
    }
}

impl From<Formula> for Expr {
    fn from(formula: Formula) -> Self {
        formula.expr().clone()
    }
}

impl std::str::FromStr for Formula {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse::<Expr>()?.try_into()
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.expr() == other.expr()
    }
}

impl Eq for Formula {}
