//! What a fighter decides, as a play asks it: his action, and whether to spray the rest after a miss.

use dice_core::{Decision, Foul, NameError, Who, same_name};

use super::Declaration;
use crate::fight::{
    Action, Conduct, Deed, Error, Problem, Scene, Situation, legal::legal, plain_actions, require,
};
use crate::rules::Event;

/// His action, at his own place in the order, once it is known that he can act.
pub(super) struct WhatToDo<'a> {
    pub(super) now: Situation<'a>,
    pub(super) by_tactic: Action,
}

impl Decision<Event> for WhatToDo<'_> {
    type Move = Conduct;
    type Choice = Declaration;

    fn who(&self) -> Who {
        self.now.who
    }

    #[inline]
    fn by_tactic(&self) -> Conduct {
        self.by_tactic.into()
    }

    fn options(&self) -> Vec<Conduct> {
        plain_actions(&self.now).into_iter().map(Conduct::from).collect()
    }

    fn is_among(&self, conduct: &Conduct, deeds: &[String]) -> bool {
        deeds.iter().any(|deed| deed == conduct.action.deed().name())
    }

    fn write(&self, conduct: &Conduct) -> Declaration {
        Declaration::of(conduct.action, self.now.who, self.now.scene)
    }

    fn read(&self, declaration: &Declaration) -> Result<Conduct, Foul> {
        self.check(declaration).map_err(Foul::new)
    }
}

impl WhatToDo<'_> {
    fn check(&self, declaration: &Declaration) -> Result<Conduct, Error> {
        let Situation { who, scene, state, .. } = self.now;
        check_is_up(scene, who, declaration)?;
        let conduct = declaration.read(who, scene, &state.statuses[who])?;
        if let Some(distance_m) = declaration.distance_m {
            require(!scene.has_map(), "distance_m", Problem::DistanceOnAMap)?;
            require(distance_m == scene.distances_m[who], "distance_m", Problem::DistanceIsSet)?;
        }
        legal(&self.now, conduct).map(|()| conduct)
    }
}

/// Whether the bullets that a miss has left go at the target's sector.
pub(super) struct WhetherToSpray<'a> {
    pub(super) scene: &'a Scene,
    pub(super) shooter: Who,
    pub(super) target: Who,
    pub(super) bullets: u16,
    /// What he declared with the shot.
    pub(super) by_tactic: bool,
}

impl Decision<Event> for WhetherToSpray<'_> {
    type Move = bool;
    type Choice = Declaration;

    fn who(&self) -> Who {
        self.shooter
    }

    fn by_tactic(&self) -> bool {
        self.by_tactic
    }

    fn options(&self) -> Vec<bool> {
        vec![false, true]
    }

    fn write(&self, sprays: &bool) -> Declaration {
        let [who, target] = [self.shooter, self.target].map(|each| &self.scene.cast.names()[each]);
        let rest = Declaration::new(who, Deed::Shoot).target(target).spray_rest(true);
        if *sprays {
            rest.bullets(i32::from(self.bullets))
        } else {
            Declaration::new(who, Deed::Wait)
        }
    }

    fn read(&self, given: &Declaration) -> Result<bool, Foul> {
        check_is_up(self.scene, self.shooter, given).map_err(Foul::new)?;
        // It goes without saying at whom he sprays, and how many.
        let fits = |sprays: &bool| {
            let own = self.write(sprays);
            let target = if given.target.is_empty() { &own.target } else { &given.target };
            given.clone().target(target).bullets(given.bullets.or(own.bullets)) == own
        };
        let neither = || Foul::new(Error::new("action", Problem::SprayOrWait));
        self.options().into_iter().find(fits).ok_or_else(neither)
    }
}

fn check_is_up(scene: &Scene, who: Who, declaration: &Declaration) -> Result<(), Error> {
    let name = scene.cast.name(who).to_owned();
    require(same_name(&declaration.who, &name), "who", NameError::NotUp { name }.into())
}
