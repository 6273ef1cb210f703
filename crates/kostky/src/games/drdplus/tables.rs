//! The DrD+ tables, for printing.

use std::ops::RangeInclusive;

use dice_core::{Bonus, Invalid, in_range};
use drdplus_bonus::{Cell, Landmark, Loudness, Quantity};
use serde::Serialize;
use serde_json::Value;

use super::WORDING;
use crate::{Error, Lang};

/// One of the DrD+ tables.
///
/// ```
/// use kostky::{Lang, games::drdplus::PrintedTable};
///
/// let speed = PrintedTable::new("speed", Some(34..=34), Lang::En)?;
/// assert_eq!(speed.columns, ["bonus", "m/round", "km/h"]);
/// assert_eq!(speed.rows[0][2], 18.0);
/// # Ok::<(), kostky::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PrintedTable {
    /// The headings.
    pub columns: Vec<String>,
    /// Numbers, and texts such as `2/6` for a chance in six.
    pub rows: Vec<Vec<Value>>,
}

impl PrintedTable {
    /// The name of each table: the quantities, `oplus` and `sound`.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Quantity::ALL.iter().map(|quantity| quantity.name()).chain(["oplus", "sound"])
    }

    /// The table of this name, over the bonuses given or over those that the rulebook prints.
    pub fn new(
        name: &str,
        bonuses: Option<RangeInclusive<i32>>,
        lang: Lang,
    ) -> Result<Self, Error> {
        let allowed: Vec<_> = Self::names().collect();
        let words = WORDING.words(lang);
        let key = words.key(name, &allowed);
        let word = |key: &str| words.term(key).to_owned();
        if let Some(quantity) = Quantity::ALL.iter().find(|quantity| quantity.name() == key) {
            return Self::of_quantity(*quantity, bonuses, word);
        }
        match key.as_str() {
            "oplus" => Self::of_oplus(bonuses.unwrap_or(-5..=20)),
            "sound" => {
                let asked = bonuses.map(|range| each(range, 10_000)).transpose()?;
                let asked = asked.map(|all| all.iter().map(|it| Loudness::new(it.get())).collect());
                let landmarks = || Ok(Vec::from_iter(Landmark::ALL.iter().map(|it| it.loudness())));
                let rows = asked.unwrap_or_else(landmarks)?.into_iter().map(|loudness| {
                    let landmark = loudness.landmark().filter(|it| it.loudness() == loudness);
                    let name = landmark.map(|it| word(it.name())).unwrap_or_default();
                    vec![loudness.get().into(), loudness.decibels().into(), name.into()]
                });
                Ok(Self {
                    columns: vec![word("loudness"), "dB".into(), String::new()],
                    rows: rows.collect(),
                })
            }
            _ => Err(Error::unknown_name("table", name, &allowed)),
        }
    }

    fn of_quantity(
        quantity: Quantity,
        bonuses: Option<RangeInclusive<i32>>,
        word: impl Fn(&str) -> String,
    ) -> Result<Self, Error> {
        let printed = match quantity {
            Quantity::Distance => -40..=119,
            Quantity::Weight => -40..=59,
            Quantity::Time => 0..=179,
            Quantity::Amount => -20..=99,
            _ => -20..=79,
        };
        let units: Vec<_> = match quantity.units() {
            [] => vec![None],
            units => units.iter().copied().map(Some).collect(),
        };
        let row = |bonus: Bonus| {
            let cells = units.iter().map(|unit| match quantity.column(*unit)?.cell(bonus)? {
                Cell::Value(value) => Ok(value.into()),
                Cell::Sixths(sixths) => Ok(format!("{sixths}/6").into()),
            });
            [Ok::<Value, Error>(bonus.get().into())].into_iter().chain(cells).collect()
        };
        let headings = units.iter().map(|unit| word(unit.map_or(quantity.name(), |u| u.name())));
        Ok(Self {
            columns: [word("bonus")].into_iter().chain(headings).collect(),
            rows: each(bonuses.unwrap_or(printed), 10_000)?
                .into_iter()
                .map(row)
                .collect::<Result<_, _>>()?,
        })
    }

    fn of_oplus(bonuses: RangeInclusive<i32>) -> Result<Self, Error> {
        let bonuses = each(bonuses, 200)?;
        let row = |a: &Bonus| {
            let cells = bonuses.iter().map(|b| Ok::<Value, Invalid>(a.oplus(*b)?.get().into()));
            [Ok(a.get().into())].into_iter().chain(cells).collect()
        };
        Ok(Self {
            columns: ["⊕".into()].into_iter().chain(bonuses.iter().map(Bonus::to_string)).collect(),
            rows: bonuses.iter().map(row).collect::<Result<_, _>>()?,
        })
    }
}

fn each(bonuses: RangeInclusive<i32>, most: i32) -> Result<Vec<Bonus>, Invalid> {
    let from = *bonuses.start();
    in_range("to", *bonuses.end(), from..=from.saturating_add(most - 1))?;
    bonuses.map(Bonus::new).collect()
}
