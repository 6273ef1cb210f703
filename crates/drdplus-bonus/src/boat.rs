use dice_core::{Bonus, BonusSum, checked, in_range, setup};

use crate::{
    Distance, Error, Pace, Problem, Rowers, Rowing, Speed, Variant, Weight,
    error::{At, require},
    ranges,
};

setup! {
    /// A boat (Czech: loď), its crew, the water and the wind. The crate's front page shows one.
    pub struct BoatSetup {
        optional {
            /// Who rows, if anybody.
            rowers: Vec<Rowers> = Vec::new(),
            /// The boat with its crew and cargo; needed with rowers.
            weight_kg: Option<f64> = None,
            /// Its length; needed with rowers.
            length_m: Option<f64> = None,
            /// How hard they row; needed with rowers.
            pace: Option<Pace> = None,
            /// The hull: +15 if first-rate, +10 and less if poorer, 0 for a raft.
            shape: i32 {-100..=100} = 0,
            /// Seamanship or boat handling.
            skill: i32 {-100..=100} = 0,
            /// The current, negative if it is against the boat.
            current_kmh: Option<f64> {-1e6..=1e6} = None,
            /// Or the current's speed bonus, such as +30 for rapids.
            current_bonus: Option<i32> {ranges::PROPERTY} = None,
            /// Whether the current is against the boat, however it is given.
            upstream: bool = false,
            /// The wind's speed bonus: +30 if mild, +49 for a hurricane.
            wind_bonus: Option<i32> = None,
            /// The malus for the wind's direction; 0 or less.
            wind_direction: i32 {-100..=0} = 0,
            /// The length of a journey to work out.
            journey_km: Option<f64> {ranges::JOURNEY_KM} = None,
            /// Whether the wind is against the boat, so that its speed is taken off.
            headwind: bool = false,
            /// Other numbers than those that the articles' author chose.
            variant: Variant = Variant::new(),
        }
    }
}

/// How fast a boat goes, from a [`BoatSetup`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Boat {
    /// The rowing formula and its result, if anybody rows.
    pub rowing: Option<(Rowing, Speed)>,
    /// The current, negative if it is against the boat.
    pub current_kmh: f64,
    /// What the wind gives, or takes if it is a headwind.
    pub wind: Option<Speed>,
    /// The signed sum of the three.
    pub speed_kmh: f64,
    /// The bonus of that speed, whichever way; none at a standstill.
    pub speed: Option<Speed>,
    /// The journey, if one was asked for.
    pub journey: Option<Journey>,
}

checked!(Boat, BoatSetup);

/// How a journey goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Journey {
    /// The boat gets there.
    Arrives {
        /// The time that it takes, without rests.
        hours: f64,
        /// The points of fatigue that it costs each rower.
        fatigue: f64,
    },
    /// The boat stands still, or is carried back.
    NeverArrives,
}

impl BoatSetup {
    /// Works out the speed.
    pub fn check(self) -> Result<Boat, Error> {
        self.check_ranges()?;
        self.variant.check()?;
        let rowing = self
            .rowing()?
            .map(|terms| Ok::<_, Error>((terms, terms.speed().at("rowers")?)))
            .transpose()?;
        let (current_kmh, current) = self.current()?;
        let wind = self.wind()?;

        let driven =
            rowing.map(|(_, speed)| speed).into_iter().chain(wind.filter(|_| !self.headwind));
        let ahead: f64 = driven.clone().map(Speed::in_kilometres_per_hour).sum();
        let against = wind.filter(|_| self.headwind).map_or(0.0, Speed::in_kilometres_per_hour);
        let speed_kmh = decimal_sum(ahead, current_kmh - against);
        let speed = if speed_kmh == 0.0 {
            None
        } else if current_kmh < 0.0 || self.headwind {
            // A negative speed has no bonus, so against the stream or the wind the values are subtracted.
            Some(Speed::kilometres_per_hour(speed_kmh.abs()).at("current_kmh")?)
        } else {
            let sum: BonusSum = driven.chain(current).map(Speed::bonus).collect();
            Some(Speed::from_bonus(sum.round().at("rowers")?)?)
        };
        let boat = Boat { rowing, current_kmh, wind, speed_kmh, speed, journey: None };
        Ok(Boat { journey: self.journey_km.map(|km| boat.journey_of(km)).transpose()?, ..boat })
    }

    fn rowing(&self) -> Result<Option<Rowing>, Error> {
        let weight = self.weight_kg.map(Weight::kilograms).transpose().at("weight_kg")?;
        let length = self.length_m.map(Distance::metres).transpose().at("length_m")?;
        let Some(strength) = Rowers::together(&self.rowers)? else { return Ok(None) };
        let needed = |field: &str| Error::new(field, Problem::NeededWith { other: "rowers" });
        let rowing = Rowing::new(
            strength,
            weight.ok_or_else(|| needed("weight_kg"))?,
            self.pace.ok_or_else(|| needed("pace"))?,
            length.ok_or_else(|| needed("length_m"))?,
        );
        Ok(Some(
            Rowing { paces: self.variant.pace, ..rowing }
                .shape(self.shape as i8)
                .skill(self.skill as i8),
        ))
    }

    /// The current in km/h, and its bonus unless the water is still.
    fn current(&self) -> Result<(f64, Option<Speed>), Error> {
        if let Some(bonus) = self.current_bonus {
            let other = "current_bonus";
            require(self.current_kmh.is_none(), "current_kmh", Problem::Excludes { other })?;
            let speed = speed_of(bonus, "current_bonus")?;
            let sign = if self.upstream { -1.0 } else { 1.0 };
            return Ok((sign * speed.in_kilometres_per_hour(), Some(speed)));
        }
        let has_current = self.current_kmh.is_some() || !self.upstream;
        require(has_current, "current_kmh", Problem::NeededWith { other: "upstream" })?;
        let given = self.current_kmh.unwrap_or(0.0);
        let kmh = if self.upstream { 0.0 - given.abs() } else { given };
        let speed = (kmh != 0.0).then(|| Speed::kilometres_per_hour(kmh.abs()));
        Ok((kmh, speed.transpose().at("current_kmh")?))
    }

    fn wind(&self) -> Result<Option<Speed>, Error> {
        let Some(bonus) = self.wind_bonus else {
            require(!self.headwind, "wind_bonus", Problem::NeededWith { other: "headwind" })?;
            let needed = Problem::NeededWith { other: "wind_direction" };
            return require(self.wind_direction == 0, "wind_bonus", needed).map(|()| None);
        };
        speed_of(bonus.saturating_add(self.wind_direction), "wind_bonus").map(Some)
    }
}

impl Boat {
    /// The time and the fatigue of a journey of so many kilometres.
    pub fn journey_of(&self, km: f64) -> Result<Journey, Error> {
        in_range("journey_km", km, ranges::JOURNEY_KM)?;
        if self.speed_kmh <= 0.0 {
            return Ok(Journey::NeverArrives);
        }
        let hours = km / self.speed_kmh;
        let periods = |pace: Pace| hours * 3600.0 / f64::from(pace.seconds_per_fatigue());
        // A point comes at the end of each full period.
        let fatigue = self.rowing.map_or(0.0, |(terms, _)| (periods(terms.pace) + 1e-9).floor());
        Ok(Journey::Arrives { hours, fatigue })
    }
}

fn speed_of(bonus: i32, field: &str) -> Result<Speed, Error> {
    in_range(field, bonus, ranges::PROPERTY)?;
    Speed::from_bonus(Bonus::new(bonus).at(field)?).at(field)
}

/// The sum to twelve digits of its larger term, so that 1.1 + 2.2 - 3.3 is a standstill.
fn decimal_sum(a: f64, b: f64) -> f64 {
    let larger = a.abs().max(b.abs());
    if !(1e-9..1e9).contains(&larger) {
        return a + b;
    }
    let scale = libm::exp10(11.0 - libm::log10(larger).floor()).round();
    ((a + b) * scale).round() / scale + 0.0
}
