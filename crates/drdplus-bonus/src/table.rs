//! The printed tables. Each column is the one decade, shifted, and rounded at its low end.

use dice_core::{Bonus, Chance, Die, choice, in_range};

use crate::{Error, Event, Problem, Purpose, error::At};

choice! {
    /// What a table measures.
    pub enum Quantity {
        /// A bare number.
        General = "general",
        /// Czech: vzdálenost.
        Distance = "distance",
        /// Czech: rychlost.
        Speed = "speed",
        /// Czech: hmotnost.
        Weight = "weight",
        /// Czech: čas.
        Time = "time",
        /// Czech: počet.
        Amount = "amount",
        /// Czech: zranění.
        Wounds = "wounds",
        /// Czech: únava.
        Fatigue = "fatigue",
    }
}

choice! {
    /// The heading of a table's column.
    pub enum Unit {
        /// Metres.
        Metre = "m",
        /// Kilometres.
        Kilometre = "km",
        /// Metres a round.
        MetrePerRound = "m/round",
        /// Kilometres an hour: a column of its own, not a conversion.
        KilometrePerHour = "km/h",
        /// Kilograms.
        Kilogram = "kg",
        /// Tonnes.
        Tonne = "t",
        /// Rounds of 10 seconds.
        Round = "round",
        /// Minutes.
        Minute = "minute",
        /// Hours.
        Hour = "hour",
        /// Days of 12 hours.
        Day = "day",
        /// Months.
        Month = "month",
        /// Years.
        Year = "year",
    }
}

impl Quantity {
    /// Its units; none for a bare number.
    pub const fn units(self) -> &'static [Unit] {
        use Unit::*;
        match self {
            Self::Distance => &[Metre, Kilometre],
            Self::Speed => &[MetrePerRound, KilometrePerHour],
            Self::Weight => &[Kilogram, Tonne],
            Self::Time => &[Round, Minute, Hour, Day, Month, Year],
            Self::General | Self::Amount | Self::Wounds | Self::Fatigue => &[],
        }
    }

    /// Its column for `unit`, which must be one of its own, or none if it has none.
    pub fn column(self, unit: Option<Unit>) -> Result<Column, Error> {
        let (quantity, allowed) = (self.name(), self.units().iter().map(|u| u.name()).collect());
        let problem = match (self, unit) {
            (_, Some(unit)) if self.units().contains(&unit) => return Ok(unit.column()),
            (Self::General, None) => return Ok(Column::plain(0)),
            (Self::Amount, None) => return Ok(Column::AMOUNT),
            (Self::Wounds | Self::Fatigue, None) => return Ok(Column::WOUNDS),
            (_, Some(unit)) => Problem::WrongUnit { unit: unit.name(), quantity, allowed },
            (_, None) => Problem::NeedsUnit { quantity, allowed },
        };
        Err(Error::new("unit", problem))
    }
}

impl Unit {
    pub(crate) const fn column(self) -> Column {
        match self {
            Self::Metre => Column { shift: 0, style: Style::Distance { metres: 1.0 } },
            Self::Kilometre => Column { shift: -60, style: Style::Distance { metres: 1000.0 } },
            Self::MetrePerRound => Column::plain(0),
            Self::KilometrePerHour => Column::plain(-9),
            Self::Kilogram => Column::plain(20),
            Self::Tonne => Column::plain(-40),
            Self::Round => Column::AMOUNT,
            Self::Minute => Column::plain(-16),
            Self::Hour => Column::plain(-51),
            Self::Day => Column::plain(-73),
            Self::Month => Column::plain(-102),
            Self::Year => Column::plain(-124),
        }
    }
}

/// What a table holds for one bonus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// A value.
    Value(f64),
    /// 1 with this chance in six, and otherwise 0.
    Sixths(u8),
}

impl Cell {
    /// The value, or what a chance comes to on average.
    pub fn mean(self) -> f64 {
        match self {
            Self::Value(value) => value,
            Self::Sixths(sixths) => f64::from(sixths) / 6.0,
        }
    }

    /// The value, with a d6 rolled for it if it is a chance.
    pub fn roll(self, chance: &mut impl Chance<Event>) -> f64 {
        let Self::Sixths(sixths) = self else { return self.mean() };
        f64::from(chance.roll_for(Die::D6, || Event::roll(Purpose::Sixths, &[])) <= sixths.into())
    }
}

/// One column of a table, for when the quantity is known only at run time.
///
/// ```
/// use drdplus_bonus::{Cell, Quantity, Unit};
///
/// let metres = Quantity::Distance.column(Some(Unit::Metre))?;
/// assert_eq!(metres.bonus_of(105.0)?.get(), 41);
/// assert_eq!(Quantity::Amount.column(None)?.cell((-6).into())?, Cell::Sixths(3));
/// # Ok::<(), drdplus_bonus::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Column {
    /// The bonus `b` has the general table's value at `b + shift`.
    shift: i32,
    style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Plain,
    /// One significant digit below a metre, and nothing below a centimetre.
    Distance {
        metres: f64,
    },
    /// Whole numbers, a chance in six below 1, and 0 below the `first` bonus.
    Count {
        first: i32,
    },
}

impl Column {
    /// Leaves room for any column's shift within the range of a bonus.
    const LIMIT: i32 = Bonus::LIMIT - 200;
    const CENTIMETRE: i32 = -40;
    pub(crate) const AMOUNT: Self = Self { shift: 0, style: Style::Count { first: -20 } };
    pub(crate) const WOUNDS: Self = Self { shift: 10, style: Style::Count { first: -20 } };

    const fn plain(shift: i32) -> Self {
        Self { shift, style: Style::Plain }
    }

    /// τ: what the column holds for a bonus.
    pub fn cell(self, bonus: Bonus) -> Result<Cell, Error> {
        self.check(bonus).map(|bonus| self.row(bonus.get()))
    }

    /// β: the bonus of the nearest value. A tie takes the higher value, and a value that fills
    /// several rows the lowest of them.
    pub fn bonus_of(self, value: f64) -> Result<Bonus, Error> {
        if !(value > 0.0 && value.is_finite()) {
            return Err(Error::new("value", Problem::NoBonus { value }));
        }
        let unrounded = Bonus::of_value(value).at("value")?.get() - self.shift;
        let rounded_rows = match self.style {
            Style::Plain => None,
            Style::Distance { .. } => Some(Self::CENTIMETRE..=0),
            Style::Count { first } => Some(first..=20 - self.shift),
        };
        let nearest = rounded_rows.filter(|rows| unrounded <= *rows.end()).and_then(|rows| {
            rows.map(|row| (row, self.row(row).mean()))
                .reduce(|best, next| {
                    let is_nearer = value * (1.0 + 1e-14) >= (best.1 + next.1) / 2.0;
                    if next.1 > best.1 && is_nearer { next } else { best }
                })
                .map(|(row, _)| row)
        });
        self.check(Bonus::new(nearest.unwrap_or(unrounded)).at("value")?).at("value")
    }

    pub(crate) fn check(self, bonus: Bonus) -> Result<Bonus, Error> {
        let is_distance = matches!(self.style, Style::Distance { .. });
        let lowest = if is_distance { Self::CENTIMETRE } else { -Self::LIMIT };
        in_range("bonus", bonus.get(), lowest..=Self::LIMIT).map(|()| bonus)
    }

    /// The cell of a checked bonus.
    pub(crate) fn row(self, bonus: i32) -> Cell {
        let general = Bonus::new(bonus + self.shift).unwrap_or_default();
        let (digits, exponent) = (u32::from(general.digits().0), general.digits().1);
        // Halves go up, in whole-number arithmetic.
        let rounded = |number: u32, by: u32| (2 * number + by) / (2 * by);
        match self.style {
            Style::Distance { metres } if bonus < 0 => {
                let per_metre = if bonus < -20 { 100.0 } else { 10.0 };
                Cell::Value(f64::from(rounded(digits, 10)) / (per_metre * metres))
            }
            Style::Count { first } if bonus < first => Cell::Value(0.0),
            Style::Count { .. } if exponent < -1 => {
                Cell::Sixths(rounded(6 * digits, 10_u32.pow(exponent.unsigned_abs())) as u8)
            }
            Style::Count { .. } if exponent == -1 => Cell::Value(rounded(digits, 10).into()),
            _ => Cell::Value(general.value()),
        }
    }
}
