//! Whom a sensible fighter would attack in one way, and how many at once.

use dice_core::Group;
use smallvec::SmallVec;

use super::{rating::Foe, ways::Way};
use crate::fight::Matchups;

/// Harm that is spread brings nobody down soon, so a further target must add this much.
const WORTH_A_PENALTY: f32 = 1.2;
/// One who would not add this much even without the penalty is not tried with it.
const WORTH_A_TRY: f32 = 1.6;

pub(super) struct Attack<'a> {
    pub(super) first: &'a Foe,
    pub(super) targets: Group,
    pub(super) worth: f32,
}

impl<'a> Attack<'a> {
    /// The enemy who is worth most, of those in reach if any are, and then as many more as pay.
    #[inline(always)]
    pub(super) fn best(matchups: &Matchups<'_>, way: &Way<'_>, foes: &'a [Foe]) -> Option<Self> {
        let Matchups { view, own, is_spread, .. } = *matchups;
        let (arms, cast) = (own.arms(view), &view.scene.cast);
        let is_in_reach = |foe: &Foe| !is_spread || view.gap(own.who, foe.who) <= way.reach;
        let is_with = |first: &Foe, foe: &Foe| {
            !is_spread || !arms.strikes_one_place() || view.in_contact(first.who, foe.who)
        };
        let (reaches_any, mut rated) = (foes.iter().any(is_in_reach), SmallVec::<[_; 8]>::new());
        for foe in foes.iter().filter(|foe| !reaches_any || is_in_reach(foe)) {
            rated.push((foe, foe.worth(matchups, 1, way.pace(matchups, foe.who))));
        }
        // The chosen go to the front of these.
        let rated = &mut rated[..];
        let by_area = is_spread && arms.strikes_an_area();
        let place = cast.best(rated.iter().enumerate().map(|(at, &(first, alone))| {
            let together = || rated.iter().filter(|it| is_with(first, it.0)).map(|it| it.1).sum();
            (first.who, if by_area { together() } else { alone }, at)
        }))?;
        rated.swap(0, place);
        let (first, worth) = rated[0];
        let mut attack = Self { first, targets: Group::of(first.who), worth };
        for chosen in 1..way.most_targets.min(rated.len()) {
            let left = (chosen..rated.len()).filter(|at| is_with(first, rated[*at].0));
            let Some(place) = cast.best(left.map(|at| (rated[at].0.who, rated[at].1, at))) else {
                break;
            };
            rated.swap(chosen, place);
            let ((next, alone), count) = (rated[chosen], chosen + 1);
            let mut worth = attack.worth + alone;
            if arms.spread_penalty(count, &view.scene.variant) < 0 {
                let may_stop = view.sheet(own.who).targets.is_none();
                if may_stop && worth <= WORTH_A_TRY * attack.worth {
                    break;
                }
                worth = 0.0;
                for (foe, _) in &rated[..count] {
                    worth += foe.worth(matchups, count, way.pace(matchups, foe.who));
                }
                if may_stop && worth <= WORTH_A_PENALTY * attack.worth {
                    break;
                }
            }
            attack.targets.insert(next.who);
            attack.worth = worth;
        }
        Some(attack)
    }
}
