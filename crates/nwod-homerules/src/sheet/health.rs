use dice_core::{choice, setup};

use super::ranges;

setup! {
    /// The marked boxes of a health track.
    pub struct Damage {
        optional {
            /// Boxes of bashing damage.
            bashing: i32 {0..=ranges::MAX_HEALTH} = 0,
            /// Boxes of lethal damage.
            lethal: i32 {0..=ranges::MAX_HEALTH} = 0,
            /// Boxes of aggravated damage.
            aggravated: i32 {0..=ranges::MAX_HEALTH} = 0,
        }
    }
}

choice! {
    /// How bad a point of damage is (Czech: druh zranění), lightest first.
    pub enum DamageType {
        /// Bruises.
        Bashing = "bashing",
        /// Cuts and bullet holes.
        Lethal = "lethal",
        /// Wounds beyond nature.
        Aggravated = "aggravated",
    }
}

/// The health track (Czech: životy).
///
/// ```
/// use nwod_homerules::{sheet::{DamageType, Track}};
///
/// let mut track = Track::new(7);
/// track.mark(DamageType::Bashing, 9);
/// assert_eq!((track.damage().bashing, track.damage().lethal), (5, 2));
/// assert_eq!(track.penalty(), -3);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Track {
    free: u8,
    /// Marked boxes, by [`DamageType`].
    marked: [u8; 3],
}

impl Track {
    /// A track of `health` free boxes.
    pub const fn new(health: u8) -> Self {
        Self { free: health, marked: [0; 3] }
    }

    /// Marks `points` of damage, as if one at a time.
    pub fn mark(&mut self, kind: DamageType, points: u32) {
        let kind = kind as usize;
        let mut left = points;
        let mut take = |boxes: &mut u8| {
            let taken = left.min((*boxes).into()) as u8;
            (*boxes, left) = (*boxes - taken, left - u32::from(taken));
            taken
        };
        self.marked[kind] += take(&mut self.free);
        // On a full track, a worse point replaces the lightest box and any other raises it a grade.
        for lightest in [DamageType::Bashing as usize, DamageType::Lethal as usize] {
            self.marked[kind.max(lightest + 1)] += take(&mut self.marked[lightest]);
        }
    }

    /// Frees up to `points` boxes of one type, and returns how many it freed.
    pub fn heal(&mut self, kind: DamageType, points: u32) -> u32 {
        let healed = points.min(self.marked[kind as usize].into()) as u8;
        self.marked[kind as usize] -= healed;
        self.free += healed;
        healed.into()
    }

    /// What is marked.
    pub fn damage(self) -> Damage {
        let [bashing, lethal, aggravated] = self.marked;
        Damage::new().bashing(bashing).lethal(lethal).aggravated(aggravated)
    }

    /// The free boxes, and those of each type.
    pub(crate) const fn boxes(self) -> [u8; 4] {
        [self.free, self.marked[0], self.marked[1], self.marked[2]]
    }

    /// How many boxes are free.
    pub const fn free(self) -> u8 {
        self.free
    }

    /// How many boxes are marked.
    pub fn marked(self) -> u8 {
        self.marked.iter().sum()
    }

    /// Whether no box is free.
    pub const fn is_full(self) -> bool {
        self.free == 0
    }

    /// The wound penalty: -1, -2 and -3 with two, one and no boxes free.
    pub fn penalty(self) -> i32 {
        (i32::from(self.free) - 3).min(0)
    }

    /// Whether it is full and holds no bashing.
    pub const fn is_down(self) -> bool {
        self.is_full() && self.marked[DamageType::Bashing as usize] == 0
    }

    /// The points of one type that it takes to be [down](Self::is_down). Bashing must fill it twice.
    pub(crate) fn points_to_down(self, kind: DamageType) -> u8 {
        let twice = if kind == DamageType::Bashing { self.free } else { 0 };
        self.free + twice + self.marked[DamageType::Bashing as usize]
    }

    /// Whether every box is aggravated.
    pub const fn is_dead(self) -> bool {
        self.is_down() && self.marked[DamageType::Lethal as usize] == 0
    }
}
