use dice_core::{Chance, Die, Rule, Within, checked, setup};

use crate::{
    Deafness, Error, Event, Losses, Loudness, Medium, Pitch, Problem, Purpose, RuleSet, Source,
    Terrain, Thunder, Trap, Variant,
    error::{At, require},
    event::roll,
    ranges,
};

setup! {
    /// A sound, the way that it travels, and somebody who listens.
    ///
    /// ```
    /// use drdplus_bonus::{SoundSetup, Thunder, dice_core::Game};
    ///
    /// let sound = SoundSetup::new().thunder(Thunder::new(42)).distance_m(2).check()?;
    /// assert_eq!(sound.loudness.get(), 288);
    /// assert!(sound.odds()?.probability(|end| end.deafness.is_some()) > 0.99);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct SoundSetup {
        optional {
            /// Its loudness at 1 m.
            power: Option<i32> {ranges::LOUDNESS} = None,
            /// Or its decibels at 1 m.
            decibels: Option<f64> {ranges::DECIBELS} = None,
            /// Or the Thunder that makes it.
            thunder: Option<Thunder> = None,
            /// How far away the listener is, in metres.
            distance_m: f64 {ranges::EARSHOT_M} = 1.0,
            /// What each kilometre takes off, if not given by terrain and pitch; 2 in the open.
            absorption: Option<f64> {ranges::ABSORPTION} = None,
            /// What it travels through.
            terrain: Option<Terrain> = None,
            /// How high it is.
            pitch: Option<Pitch> = None,
            /// Or how many times higher it is than a low tone.
            frequency_ratio: Option<f64> {0.1..=15.0} = None,
            /// What an obstacle takes off.
            obstacle: i32 {ranges::OBSTACLE} = 0,
            /// Who listens.
            listener: Listener = Listener::new(),
            /// The loudness that earshot is measured down to.
            threshold: Option<i32> {ranges::LOUDNESS} = None,
            /// Other numbers than those that the articles' author chose.
            variant: Variant = Variant::new(),
        }
    }
}

setup! {
    /// Somebody who listens.
    pub struct Listener {
        optional {
            /// Czech: Sluch.
            hearing: i32 {ranges::PROPERTY} = 0,
            /// Czech: Odolnost.
            toughness: i32 {ranges::PROPERTY} = 0,
        }
    }
}

impl SoundSetup {
    /// Works out how loud it is at the listener.
    pub fn check(self) -> Result<Sound, Error> {
        self.variant.check()?;
        let power = match (self.power, self.decibels, &self.thunder) {
            (Some(power), None, None) => Loudness::new(power).at("power"),
            (None, Some(decibels), None) => Loudness::of_decibels(decibels),
            (None, None, Some(thunder)) => thunder.power(&self.variant).within("thunder"),
            _ => {
                let fields = &["power", "decibels", "thunder"];
                Err(Error::new("power", Problem::ExactlyOne { fields }))
            }
        }?;
        self.check_ranges()?;
        self.listener.check_ranges().within("listener")?;
        let medium = self.medium()?.behind(self.obstacle)?;
        let loudness = medium.loudness_at(power, self.distance_m)?;
        let threshold = self.threshold.map(Loudness::new).transpose().at("threshold")?;
        let rules = self.thunder.map_or(RuleSet::House, |thunder| thunder.rules);
        let needed =
            threshold.map(|wanted| medium.power_for(wanted, self.distance_m)).transpose()?;
        let thresholds = Deafness::thresholds_below(loudness, self.variant.deafness);
        Ok(Sound {
            power,
            losses: medium.losses(self.distance_m)?,
            loudness,
            earshot_m: threshold.map(|threshold| medium.earshot_m(power, threshold)),
            thunder_needed: needed.map(|power| Thunder::reaching(power, rules, &self.variant)),
            listener: self.listener,
            trap: Deafness::trap_at(thresholds)?,
            unharmed_from: thresholds[0],
        })
    }

    fn medium(&self) -> Result<Medium, Error> {
        if let Some(absorption) = self.absorption {
            require(self.terrain.is_none(), "terrain", Problem::Excludes { other: "absorption" })?;
            require(self.pitch.is_none(), "pitch", Problem::Excludes { other: "absorption" })?;
            let other = "absorption";
            require(
                self.frequency_ratio.is_none(),
                "frequency_ratio",
                Problem::Excludes { other },
            )?;
            return Medium::new(absorption);
        }
        let named =
            Medium::of(self.terrain.unwrap_or(Terrain::Open), self.pitch.unwrap_or(Pitch::Low));
        let Some(ratio) = self.frequency_ratio else { return Ok(named) };
        require(self.pitch.is_none(), "frequency_ratio", Problem::Excludes { other: "pitch" })?;
        Medium::new(named.absorption() * ratio * ratio)
    }
}

/// A sound as it reaches a listener, from a [`SoundSetup`]. Roll it to see what he makes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    /// Its loudness at 1 m.
    pub power: Loudness,
    /// What it loses on its way.
    pub losses: Losses,
    /// Its loudness at the listener.
    pub loudness: Loudness,
    /// Where it falls to the threshold, if one was given.
    pub earshot_m: Option<f64>,
    /// The cheapest Thunder that would still reach the threshold at the listener.
    pub thunder_needed: Option<Thunder>,
    listener: Listener,
    trap: Trap<Option<Deafness>>,
    unharmed_from: i32,
}

checked!(Sound, SoundSetup);

/// What a [`Sound`] did to the listener.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Heard {
    /// Whether he heard it.
    pub heard: bool,
    /// How it deafened him, if it did.
    pub deafness: Option<Deafness>,
    /// What that takes off his Hearing.
    pub hearing_loss: i32,
}

impl Rule for Sound {
    type Outcome = Heard;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> Heard {
        let Listener { hearing, toughness } = self.listener;
        let bonuses = [(Source::Hearing, hearing), (Source::Loudness, self.loudness.get())];
        let heard = roll(chance, Purpose::Hearing, &bonuses) >= 0;
        chance.tell(|| Event::Listens { heard });

        let total = roll(chance, Purpose::Deafness, &[(Source::Toughness, toughness)]);
        let Some(deafness) = *self.trap.result(total) else {
            chance.tell(|| Event::Withstands { needed: self.unharmed_from });
            return Heard { heard, deafness: None, hearing_loss: 0 };
        };
        let size = chance.roll_for(Die::D6, || Event::roll(Purpose::Size, &[]));
        let hearing_loss = deafness.affliction().hearing_loss(size);
        chance.tell(|| Event::Deafened { deafness, size, hearing_loss });
        Heard { heard, deafness: Some(deafness), hearing_loss }
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
