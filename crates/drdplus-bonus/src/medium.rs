use dice_core::{choice, in_range};

use crate::{Distance, Error, Loudness, error::At, ranges};

choice! {
    /// What a sound travels through.
    pub enum Terrain {
        /// Open country.
        Open = "open",
        /// A thin wood: three times the absorption.
        SparseForest = "sparse-forest",
        /// A forest: five times.
        Forest = "forest",
        /// A thicket: fifteen times.
        DenseForest = "dense-forest",
    }
}

choice! {
    /// How high a sound is. Absorption grows with the square of the frequency.
    pub enum Pitch {
        /// Low tones, such as thunder.
        Low = "low",
        /// Speech that is to be understood: ten times the absorption.
        Speech = "speech",
        /// A flute: as speech.
        Flute = "flute",
        /// A bat's squeak: a hundred times.
        Bat = "bat",
    }
}

impl Terrain {
    /// What it multiplies absorption by.
    pub const fn factor(self) -> f64 {
        match self {
            Self::Open => 1.0,
            Self::SparseForest => 3.0,
            Self::Forest => 5.0,
            Self::DenseForest => 15.0,
        }
    }
}

impl Pitch {
    /// What it multiplies absorption by.
    pub const fn factor(self) -> f64 {
        match self {
            Self::Low => 1.0,
            Self::Speech | Self::Flute => 10.0,
            Self::Bat => 100.0,
        }
    }
}

/// What a sound loses on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Losses {
    /// To spreading out: 2·β(distance).
    pub spreading: i32,
    /// To the air and the terrain.
    pub absorbed: i32,
    /// To an obstacle.
    pub obstacle: i32,
}

impl Losses {
    /// All of it.
    pub const fn total(self) -> i32 {
        self.spreading.saturating_add(self.absorbed).saturating_add(self.obstacle)
    }
}

/// What lies between a sound and a listener.
///
/// ```
/// use drdplus_bonus::{Landmark, Medium, Pitch, Terrain};
///
/// let (shout, heard) = (Landmark::RockConcert.loudness(), Landmark::QuietTalk.loudness());
/// let forest = Medium::of(Terrain::Forest, Pitch::Speech);
/// assert_eq!(forest.absorption(), 100.0);
/// assert!(forest.earshot_m(shout, heard) < Medium::OPEN.earshot_m(shout, heard) / 5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Medium {
    absorption: f64,
    obstacle: i32,
}

impl Medium {
    /// Low tones in open country.
    pub const OPEN: Self = Self { absorption: 2.0, obstacle: 0 };

    /// A medium that takes `absorption` off the loudness for each kilometre.
    pub fn new(absorption: f64) -> Result<Self, Error> {
        in_range("absorption", absorption, ranges::ABSORPTION)
            .map(|()| Self { absorption, obstacle: 0 })
    }

    /// The medium for a terrain and a pitch.
    pub const fn of(terrain: Terrain, pitch: Pitch) -> Self {
        Self { absorption: Self::OPEN.absorption * terrain.factor() * pitch.factor(), obstacle: 0 }
    }

    /// The same with an obstacle, whose loss is the game master's figure.
    pub fn behind(self, obstacle: i32) -> Result<Self, Error> {
        in_range("obstacle", obstacle, ranges::OBSTACLE).map(|()| Self { obstacle, ..self })
    }

    /// What it takes off for each kilometre.
    pub const fn absorption(self) -> f64 {
        self.absorption
    }

    /// What is lost over a distance.
    pub fn losses(self, distance_m: f64) -> Result<Losses, Error> {
        in_range("distance_m", distance_m, ranges::EARSHOT_M)?;
        // Power is the loudness at 1 m, and nothing nearer is louder.
        let metres = distance_m.max(1.0);
        let spreading = 2 * Distance::metres(metres).at("distance_m")?.bonus().get();
        let absorbed = (self.absorption * metres / 1000.0 + 0.5 + 1e-9).floor();
        Ok(Losses { spreading, absorbed: absorbed as i32, obstacle: self.obstacle })
    }

    /// How loud a sound of this power is at a distance.
    pub fn loudness_at(self, power: Loudness, distance_m: f64) -> Result<Loudness, Error> {
        Ok(Loudness(power.0.saturating_sub(self.losses(distance_m)?.total())))
    }

    /// The power that a sound needs to have this loudness at a distance.
    pub fn power_for(self, loudness: Loudness, distance_m: f64) -> Result<Loudness, Error> {
        Ok(Loudness(loudness.0.saturating_add(self.losses(distance_m)?.total())))
    }

    /// The metres at which a sound has fallen to `threshold`, by the unrounded formula; 0 if it is
    /// already quieter at 1 m.
    pub fn earshot_m(self, power: Loudness, threshold: Loudness) -> f64 {
        let to_lose = f64::from(power.0) - f64::from(self.obstacle) - f64::from(threshold.0);
        if to_lose < 0.0 {
            return 0.0;
        }
        // Bisects on log10 of the metres, which without absorption would be `to_lose / 40`.
        let (mut near, mut far) = (0.0, (to_lose / 40.0).min(300.0));
        for _ in 0..80 {
            let middle = (near + far) / 2.0;
            let lost = 40.0 * middle + self.absorption * libm::exp10(middle) / 1000.0;
            *(if lost < to_lose { &mut near } else { &mut far }) = middle;
        }
        libm::exp10(far)
    }
}
