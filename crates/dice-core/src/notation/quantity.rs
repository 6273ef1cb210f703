//! An expression that may have both dice and numbers that are given later.

use std::{
    collections::BTreeMap,
    sync::{PoisonError, RwLock},
};

use smallvec::SmallVec;

use super::{Data, Error, Expr, Formula, Limits, Question, question::refuse_dice};

type Numbers = SmallVec<[i64; 4]>;

#[derive(Debug)]
pub(crate) struct Quantity {
    pub(crate) question: Question,
    dice: Dice,
}

#[derive(Debug)]
enum Dice {
    None,
    Fixed(Formula),
    /// Its text, and the formula for each set of numbers that it has met.
    Varying(String, RwLock<BTreeMap<Numbers, Formula>>),
}

impl Quantity {
    /// Past this many formulas it starts afresh, which keeps memory flat and changes no result.
    const CAPACITY: usize = 1 << 12;

    /// Parses and checks a text in which `@name` is one of `names`.
    pub(crate) fn read(text: &str, names: &[&str]) -> Result<Self, Error> {
        let (question, _) = Question::with_dice(text, names)?;
        let dice = match refuse_dice(&question.expr) {
            Ok(()) => Dice::None,
            Err(_) if question.uses.is_empty() => Dice::Fixed(question.expr.clone().try_into()?),
            Err(_) => Dice::Varying(text.into(), RwLock::default()),
        };
        Ok(Self { question, dice })
    }

    pub(crate) fn has_dice(&self) -> bool {
        !matches!(self.dice, Dice::None)
    }

    /// What it comes to, or else the formula to roll for that.
    pub(crate) fn work_out(
        &self,
        number: impl Fn(usize) -> i64,
    ) -> Result<Result<i64, Formula>, Error> {
        let (text, known) = match &self.dice {
            Dice::None => return self.question.answer(number).map(Ok),
            Dice::Fixed(formula) => return Ok(Err(formula.clone())),
            Dice::Varying(text, known) => (text, known),
        };
        let numbers = Numbers::from_iter(self.question.uses().map(number));
        if let Some(formula) = known.read().unwrap_or_else(PoisonError::into_inner).get(&numbers) {
            return Ok(Err(formula.clone()));
        }
        let named = self.question.uses.iter().zip(&numbers);
        let data = named.fold(Data::new(), |data, ((name, _), it)| data.with(&**name, it));
        let formula = Formula::try_from(Expr::read(text, &data, Limits::new())?.0)?;
        let mut known = known.write().unwrap_or_else(PoisonError::into_inner);
        if known.len() == Self::CAPACITY {
            known.clear();
        }
        Ok(Err(known.entry(numbers).or_insert(formula).clone()))
    }
}
