//! Whom an attack reaches (Czech: vzdálenost).

use dice_core::Who;

use crate::{
    Error, Intent, Movement, Problem, State, arms::Arms, distance::Distance, scene::Scene,
};

impl Scene {
    /// The distance between two.
    pub(crate) fn gap(&self, state: &State, a: Who, b: Who) -> Distance {
        state.offset(a, b).abs()
    }

    pub(crate) fn in_contact(&self, state: &State, a: Who, b: Who) -> bool {
        a == b || self.gap(state, a, b) == Distance::CONTACT
    }

    /// How far his attack reaches in this round, with the ground that he can cover first.
    pub(crate) fn reach(&self, state: &State, who: Who, intent: &Intent, arms: &Arms) -> Distance {
        match arms.reach {
            Some(range) => range.far_end(),
            None if intent.movement.draws_back() => Distance::CONTACT,
            None => self.stride(state, who, intent),
        }
    }

    /// Checks that he can get at each target by himself.
    pub(crate) fn check_own_reach(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        targets: impl Iterator<Item = Who>,
    ) -> Result<(), Error> {
        let reach = || self.reach(state, who, intent, &self.arms(state, who, intent));
        let is_too_far = |gap: &Distance| *gap > Distance::CONTACT && *gap > reach();
        match targets.map(|target| self.gap(state, who, target)).find(is_too_far) {
            Some(gap) => {
                let (distance, reach) = (gap.in_rounds(), reach().in_rounds());
                Err(Error::new("targets", Problem::OutOfReach { distance, reach }))
            }
            None => Ok(()),
        }
    }

    /// Checks his attack, once the others have declared. One who charges him is within his reach.
    pub(crate) fn check_reach(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
    ) -> Result<(), Error> {
        let comes =
            |target| self.charges(state, target, who) && self.arms(state, who, intent).is_melee();
        self.check_own_reach(state, who, intent, intent.targets.iter().filter(|t| !comes(*t)))
    }

    /// Whether his attack gets to `target`, as things now stand.
    pub(crate) fn reaches(&self, state: &State, who: Who, target: Who, arms: &Arms) -> bool {
        match arms.reach {
            Some(range) => {
                // An area is one place: that of the first whom he named.
                let mut named = state.intent(who).targets_as_named();
                let is_beside = |first| self.in_contact(state, first, target);
                self.gap(state, who, target) <= range.far_end()
                    && (!arms.strikes_an_area() || named.next().is_none_or(is_beside))
            }
            None => self.gets_to(state, who, target) || self.charges(state, target, who),
        }
    }

    /// Whether he runs up to `target` to strike him.
    pub(crate) fn charges(&self, state: &State, who: Who, target: Who) -> bool {
        self.means_to_charge(state, who, target)
            && state.plan(who).can_act()
            && self.gets_to(state, who, target)
    }

    fn means_to_charge(&self, state: &State, who: Who, target: Who) -> bool {
        state.intent(who).targets.contains(target)
            && !self.in_contact(state, who, target)
            && self.arms(state, who, state.intent(who)).is_melee()
            && self.can_close(state, who, target)
    }

    /// One blow reaches only those in contact with where he ends up.
    fn gets_to(&self, state: &State, who: Who, target: Who) -> bool {
        let is_alone = || state.intent(who).targets.len() < 2;
        self.can_close(state, who, target)
            && (is_alone() || self.in_contact(state, self.strikes_beside(state, who), target))
    }

    /// The one at whose place he strikes: whom he runs at, or else the first that he named. One who
    /// charges him is met on the way.
    pub(crate) fn strikes_beside(&self, state: &State, who: Who) -> Who {
        let intent = state.intent(who);
        let mut named = intent.targets_as_named();
        match intent.movement {
            Movement::Retreat(_) | Movement::Flee(_) => who,
            _ if self.stride(state, who, intent) == Distance::CONTACT => who,
            Movement::Approach(goal) if intent.targets.contains(goal) => goal,
            _ => {
                let awaits_him = named.clone().find(|t| !self.means_to_charge(state, *t, who));
                awaits_him.or_else(|| named.next()).unwrap_or(who)
            }
        }
    }

    /// In contact he can strike even one who flees. From further off, he must catch him up.
    fn can_close(&self, state: &State, who: Who, target: Who) -> bool {
        if self.in_contact(state, who, target) {
            return true;
        }
        let (intent, his) = (state.intent(who), state.intent(target));
        let runs_that_way = match intent.movement {
            Movement::Stay => true,
            Movement::Approach(goal) => state.is_on_the_way(who, target, goal),
            Movement::Retreat(_) | Movement::Flee(_) => false,
        };
        let head_start = match his.movement.draws_back() {
            true => self.stride(state, target, his),
            false => Distance::CONTACT,
        };
        runs_that_way
            && self.gap(state, who, target) + head_start <= self.stride(state, who, intent)
    }
}

impl State {
    /// How far along the line `to` is from `from`.
    pub(crate) fn offset(&self, from: Who, to: Who) -> Distance {
        self.status(to).position - self.status(from).position
    }

    /// Whether `other` stands between him and his `goal`, or at it.
    pub(crate) fn is_on_the_way(&self, who: Who, other: Who, goal: Who) -> bool {
        let (to_other, from_there) = (self.offset(who, other), self.offset(other, goal));
        to_other.abs() + from_there.abs() == self.offset(who, goal).abs()
    }
}
