use std::hint::select_unpredictable;

use crate::{Die, Group, Who, cast::Cast};

crate::choice! {
    /// How a fighter chooses. All but the first only pick a target, among those whom he can attack.
    pub enum Targeting {
        /// As a competent player would: he weighs each attack that he has against each enemy.
        Sensible = "sensible",
        /// The first listed.
        First = "first",
        /// The nearest.
        Nearest = "nearest",
        /// The one with the fewest hit points, or free boxes, now.
        Weakest = "weakest",
        /// By a die, afresh in each round.
        Random = "random",
    }
}

impl Targeting {
    /// How many of the enemies in reach it must look at, to pick so many `targets` one by one.
    #[inline]
    pub fn looks_at(self, targets: usize) -> usize {
        if self == Self::First && targets == 1 { 1 } else { Group::CAPACITY }
    }

    /// Whether it ever asks what an attack is worth.
    #[inline]
    pub fn weighs(self) -> bool {
        !matches!(self, Self::First | Self::Random)
    }

    /// One of `enemies`. A tie goes to the one on whom an attack is `worth` most. The `lot` is a
    /// die with a face for each, and is not cast for just one.
    #[inline(always)]
    pub fn pick<D: Ord, H: Ord>(
        self,
        (cast, enemies): (&Cast, Group),
        distance: impl Fn(Who) -> D,
        health: impl Fn(Who) -> H,
        worth: impl Fn(Who) -> f32,
        lot: impl FnOnce(Die) -> i32,
    ) -> Option<Who> {
        let tied = match self {
            Self::Random if enemies.has_several() => {
                let face = lot(Die::for_each_of(enemies.len()));
                // To stop at that face would be a branch that no processor can foresee.
                let mut picked = Who(0);
                for (place, enemy) in (1..).zip(enemies.iter()) {
                    picked = select_unpredictable(place == face, enemy, picked);
                }
                return Some(picked);
            }
            Self::First | Self::Random => return enemies.first(),
            Self::Nearest => least(enemies, distance),
            Self::Weakest => least(enemies, health),
            Self::Sensible => enemies,
        };
        if !tied.has_several() {
            return tied.first();
        }
        cast.best(tied.iter().map(|who| (who, worth(who), who)))
    }
}

fn least<T: Ord>(among: Group, key: impl Fn(Who) -> T) -> Group {
    let least = among.iter().map(&key).min();
    among.iter().filter(|who| Some(key(*who)) == least).collect()
}
