use std::hint::select_unpredictable;

use super::who::{Group, Who};
use crate::Die;

crate::choice! {
    /// Whom a fighter picks among the enemies that he can attack. Ties go to the first listed.
    ///
    /// ```
    /// use dice_core::{Group, cast::Targeting, Who};
    ///
    /// let (metres, hit_points) = ([9, 2, 2], [1, 8, 8]);
    /// let pick = |targeting: Targeting| {
    ///     let enemies = Group::first_few(3);
    ///     targeting.pick(enemies, |who| metres[who.index()], |who| hit_points[who.index()], |_| 3)
    /// };
    /// assert_eq!(pick(Targeting::Nearest), Some(Who(1)));
    /// assert_eq!(pick(Targeting::Weakest), Some(Who(0)));
    /// assert_eq!(pick(Targeting::Random), Some(Who(2)));
    /// ```
    pub enum Targeting {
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

    /// One of `enemies`. The `lot` is a die with a face for each, and is not cast for just one.
    #[inline(always)]
    pub fn pick<D: Ord, H: Ord>(
        self,
        enemies: Group,
        distance: impl Fn(Who) -> D,
        health: impl Fn(Who) -> H,
        lot: impl FnOnce(Die) -> i32,
    ) -> Option<Who> {
        match self {
            Self::Nearest => enemies.iter().min_by_key(|enemy| distance(*enemy)),
            Self::Weakest => enemies.iter().min_by_key(|enemy| health(*enemy)),
            Self::Random if enemies.has_several() => {
                let face = lot(Die::for_each_of(enemies.len()));
                // To stop at that face would be a branch that no processor can foresee.
                let mut picked = Who(0);
                for (place, enemy) in (1..).zip(enemies.iter()) {
                    picked = select_unpredictable(place == face, enemy, picked);
                }
                Some(picked)
            }
            Self::First | Self::Random => enemies.first(),
        }
    }
}
