//! Look-ups and sums, as a scenario asks for them.

use dice_core::{Bonus, BonusSum, checked, in_range, setup};

use crate::{Cell, Error, Problem, Quantity, Unit, error::At, ranges};

setup! {
    /// A look-up in a table, from a bonus to a value or the other way.
    ///
    /// ```
    /// use drdplus_bonus::{ConversionSetup, Quantity, Unit};
    ///
    /// let found = ConversionSetup::new(Quantity::Weight).unit(Unit::Tonne).value(100.0).check()?;
    /// assert_eq!(found.bonus.get(), 80);
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    pub struct ConversionSetup {
        required {
            /// Which table.
            quantity: Quantity,
        }
        optional {
            /// Which column, where the table has units.
            unit: Option<Unit> = None,
            /// The bonus to look up.
            bonus: Option<i32> {ranges::BONUS} = None,
            /// Or the value to look up.
            value: Option<f64> = None,
        }
    }
}

/// The row that a [`ConversionSetup`] found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conversion {
    /// Its bonus.
    pub bonus: Bonus,
    /// What it holds in the column.
    pub cell: Cell,
}

checked!(Conversion, ConversionSetup);

impl ConversionSetup {
    /// Finds the row.
    pub fn check(self) -> Result<Conversion, Error> {
        let column = self.quantity.column(self.unit)?;
        let bonus = match (self.bonus, self.value) {
            (Some(bonus), None) => Bonus::new(bonus).at("bonus")?,
            (None, Some(value)) => column.bonus_of(value)?,
            _ => {
                return Err(Error::new(
                    "bonus",
                    Problem::ExactlyOne { fields: &["bonus", "value"] },
                ));
            }
        };
        Ok(Conversion { bonus, cell: column.cell(bonus)? })
    }
}

setup! {
    /// Bonuses whose values are to be added.
    pub struct SumSetup {
        required {
            /// At least one bonus.
            bonuses: Vec<i32> {ranges::BONUS},
        }
        optional {}
    }
}

/// What a [`SumSetup`] comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sum {
    /// Σ⊞.
    pub sum: Bonus,
    /// ⊕, if there are just two.
    pub oplus: Option<Bonus>,
}

checked!(Sum, SumSetup);

impl SumSetup {
    /// Adds them up.
    pub fn check(self) -> Result<Sum, Error> {
        in_range("bonuses.length", self.bonuses.len() as f64, 1.0..=1e6)?;
        let each = self
            .bonuses
            .iter()
            .enumerate()
            .map(|(at, b)| Bonus::new(*b).at(&format!("bonuses.{at}")));
        let bonuses: Vec<Bonus> = each.collect::<Result<_, _>>()?;
        let oplus = match bonuses[..] {
            [a, b] => Some(a.oplus(b).at("bonuses")?),
            _ => None,
        };
        Ok(Sum { sum: BonusSum::from_iter(bonuses).round().at("bonuses")?, oplus })
    }
}
