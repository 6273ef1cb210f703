//! Bonuses that know what they measure.

use std::fmt;

use dice_core::Bonus;

use crate::{Cell, Column, Error, Unit, error::At};

macro_rules! quantity {
    ($(#[$doc:meta])* $name:ident, $column:expr, { $($from:ident / $to:ident: $unit:ident),* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(try_from = "Bonus"))]
        pub struct $name(Bonus);

        impl $name {
            /// The quantity that has this bonus, if its table goes that far.
            pub fn from_bonus(bonus: Bonus) -> Result<Self, Error> {
                $column.check(bonus).map(Self)
            }

            /// Its bonus.
            pub const fn bonus(self) -> Bonus {
                self.0
            }

            $(
                #[doc = concat!("β: the nearest row to so many of [`Unit::", stringify!($unit), "`].")]
                pub fn $from(value: f64) -> Result<Self, Error> {
                    Unit::$unit.column().bonus_of(value).map(Self)
                }

                #[doc = concat!("τ: its value in the column [`Unit::", stringify!($unit), "`].")]
                pub fn $to(self) -> f64 {
                    Unit::$unit.column().row(self.0.get()).mean()
                }
            )*
        }

        impl TryFrom<Bonus> for $name {
            type Error = Error;

            fn try_from(bonus: Bonus) -> Result<Self, Error> {
                Self::from_bonus(bonus)
            }
        }

        /// Its bonus, with the sign.
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

macro_rules! count {
    ($(#[$doc:meta])* $name:ident, $column:expr) => {
        quantity!($(#[$doc])* $name, $column, {});

        impl $name {
            /// β: the lowest row that is nearest to this many.
            pub fn of(count: f64) -> Result<Self, Error> {
                $column.bonus_of(count).map(Self)
            }

            /// τ: how many, or the chance in six of one.
            pub fn cell(self) -> Cell {
                $column.row(self.0.get())
            }
        }
    };
}

quantity!(
    /// A distance or a length (Czech: vzdálenost), from a centimetre up.
    ///
    /// ```
    /// use drdplus_bonus::{Distance, Speed};
    ///
    /// let way = Distance::metres(950.0)?;
    /// assert_eq!((way.bonus().get(), way.in_kilometres()), (60, 1.0));
    /// assert_eq!(way.time_at(Speed::metres_per_round(10.0)?)?.in_rounds(), 100.0);
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    ///
    /// A weight is not a length:
    /// ```compile_fail
    /// # use drdplus_bonus::{Distance, Weight};
    /// let length: Distance = Weight::kilograms(100.0).unwrap();
    /// ```
    Distance, Unit::Metre.column(), { metres / in_metres: Metre, kilometres / in_kilometres: Kilometre }
);

quantity!(
    /// A speed (Czech: rychlost).
    Speed, Unit::MetrePerRound.column(), {
        metres_per_round / in_metres_per_round: MetrePerRound,
        kilometres_per_hour / in_kilometres_per_hour: KilometrePerHour
    }
);

quantity!(
    /// A weight (Czech: hmotnost).
    Weight, Unit::Kilogram.column(), { kilograms / in_kilograms: Kilogram, tonnes / in_tonnes: Tonne }
);

quantity!(
    /// A time (Czech: čas). Below one round, its rounds are what a chance in six comes to.
    Time, Unit::Round.column(), {
        rounds / in_rounds: Round,
        minutes / in_minutes: Minute,
        hours / in_hours: Hour,
        days / in_days: Day,
        months / in_months: Month,
        years / in_years: Year
    }
);

count!(
    /// A number of things (Czech: počet).
    ///
    /// ```
    /// use drdplus_bonus::{Amount, Cell};
    ///
    /// assert_eq!(Amount::of(2.0)?.bonus().get(), 4);
    /// assert_eq!(Amount::from_bonus((-4).into())?.cell(), Cell::Sixths(4));
    /// # Ok::<(), drdplus_bonus::Error>(())
    /// ```
    Amount, Column::AMOUNT
);

count!(
    /// Points of wounds (Czech: zranění).
    Wounds, Column::WOUNDS
);

count!(
    /// Points of fatigue (Czech: únava).
    Fatigue, Column::WOUNDS
);

impl Speed {
    /// Distance = speed + time.
    pub fn kept_for(self, time: Time) -> Result<Distance, Error> {
        Distance::from_bonus(self.0.times(time.0).at("bonus")?)
    }
}

impl Distance {
    /// Time = distance - speed.
    pub fn time_at(self, speed: Speed) -> Result<Time, Error> {
        Time::from_bonus(self.0.over(speed.0).at("bonus")?)
    }

    /// Speed = distance - time.
    pub fn speed_within(self, time: Time) -> Result<Speed, Error> {
        Speed::from_bonus(self.0.over(time.0).at("bonus")?)
    }
}
