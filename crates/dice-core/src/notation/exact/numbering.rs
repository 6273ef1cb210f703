//! Odds are of whole numbers, so each fraction that comes up is given one to stand for it.

use std::{cell::RefCell, collections::HashMap, rc::Rc};

use foldhash::fast::FixedState;

use crate::notation::arithmetic::{Fraction, Number};

/// A clone shares its numbers.
#[derive(Clone, Default)]
pub(super) struct Numbering(Rc<RefCell<Numbered>>);

#[derive(Default)]
struct Numbered {
    fractions: Vec<Fraction>,
    places: HashMap<(i128, i128), i64, FixedState>,
}

/// A number that odds can be of.
pub(super) trait Outcome: Number {
    const IS_WHOLE: bool;

    fn key(self, numbering: &Numbering) -> i64;
    fn of_key(key: i64, numbering: &Numbering) -> Self;
}

impl Outcome for i64 {
    const IS_WHOLE: bool = true;

    fn key(self, _: &Numbering) -> i64 {
        self
    }

    fn of_key(key: i64, _: &Numbering) -> Self {
        key
    }
}

impl Outcome for Fraction {
    const IS_WHOLE: bool = false;

    fn key(self, numbering: &Numbering) -> i64 {
        let Numbered { fractions, places } = &mut *numbering.0.borrow_mut();
        *places.entry(self.into_raw()).or_insert_with(|| {
            fractions.push(self);
            fractions.len() as i64 - 1
        })
    }

    fn of_key(key: i64, numbering: &Numbering) -> Self {
        numbering.0.borrow().fractions[key as usize]
    }
}
