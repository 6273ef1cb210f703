//! What a fighter decides, by his tactic or when a play asks: his action, and whether to spray the rest after a miss.

use dice_core::{Chance, Decision, Illegal, NameError, Who, cast::same_name};

use super::{Declaration, Fight};
use crate::fight::{Action, Conduct, Decider, Deed, Error, FightState, Problem, Scene, Situation};
use crate::fight::{legal::legal, plain_actions, require};
use crate::rules::{Event, Purpose, Volley};
use crate::tactic::{Tactics, by_the_sheet, orders};

impl<T: Tactics> Decider for Fight<T> {
    #[inline]
    fn conduct(
        &self,
        mut now: Situation<'_>,
        chance: &mut impl Chance<Event>,
    ) -> Result<Conduct, Error> {
        // Tactics have no dice, so the sheet's lot is cast before any of the caller's are asked.
        let (who, mut lot) = (now.who, None);
        let mut by_tactic = by_the_sheet(&now, |die| {
            *lot.insert(chance.roll_for(die, || Event::roll(Some(who), Purpose::Target, &[])))
        });
        now.lot = lot;
        if self.has_own_tactics {
            by_tactic = self.tactics.choose(&now);
        }
        let ordered =
            if self.stage.orders[who].is_empty() { None } else { orders::follow(&now, by_tactic)? };
        let conduct = chance.decide(WhatToDo { now, by_tactic, ordered });
        // What a player gives has been checked, and the sheet's own move is legal as it is made.
        if self.has_own_tactics || cfg!(debug_assertions) {
            legal(&now, conduct)?;
        }
        Ok(conduct)
    }

    fn sprays(&self, volley: &Volley, bullets: u16, chance: &mut impl Chance<Event>) -> bool {
        let (shooter, target, by_tactic) =
            (volley.shooter, volley.bullet.target, volley.spray_rest);
        chance.decide(WhetherToSpray { scene: &self.stage, shooter, target, bullets, by_tactic })
    }

    #[inline(always)]
    fn is_over(&self, state: &FightState) -> bool {
        self.stage.cast.sides().is_decided(state.standing())
    }
}

/// His action, at his own place in the order, once it is known that he can act.
struct WhatToDo<'a> {
    now: Situation<'a>,
    by_tactic: Action,
    /// What his orders have him do instead.
    ordered: Option<Conduct>,
}

impl Decision for WhatToDo<'_> {
    type Move = Conduct;
    type Game = Fight;

    fn who(&self) -> Who {
        self.now.who
    }

    #[inline]
    fn by_tactic(&self) -> Conduct {
        self.ordered.unwrap_or(self.by_tactic.into())
    }

    fn options(&self) -> Vec<Conduct> {
        let plain =
            self.ordered.map(|_| self.by_tactic).into_iter().chain(plain_actions(&self.now));
        orders::options(&self.now, self.by_tactic).chain(plain.map(Conduct::from)).collect()
    }

    fn is_among(&self, conduct: &Conduct, deeds: &[String]) -> bool {
        deeds.iter().any(|deed| deed == conduct.action.deed().name())
    }

    fn write(&self, conduct: &Conduct) -> Declaration {
        Declaration::of(*conduct, self.now.who, self.now.scene)
    }

    fn read(&self, declaration: &Declaration) -> Result<Conduct, Illegal> {
        self.check(declaration).map_err(Illegal::new)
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
struct WhetherToSpray<'a> {
    scene: &'a Scene,
    shooter: Who,
    target: Who,
    bullets: u16,
    /// What he declared with the shot.
    by_tactic: bool,
}

impl Decision for WhetherToSpray<'_> {
    type Move = bool;
    type Game = Fight;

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

    fn read(&self, given: &Declaration) -> Result<bool, Illegal> {
        check_is_up(self.scene, self.shooter, given)?;
        // It goes without saying at whom he sprays, and how many.
        let fits = |sprays: &bool| {
            let own = self.write(sprays);
            let target = if given.target.is_empty() { &own.target } else { &given.target };
            given.clone().target(target).bullets(given.bullets.or(own.bullets)) == own
        };
        let neither = || Illegal::new(Error::new("action", Problem::SprayOrWait));
        self.options().into_iter().find(fits).ok_or_else(neither)
    }
}

fn check_is_up(scene: &Scene, who: Who, declaration: &Declaration) -> Result<(), Error> {
    let name = scene.cast.name(who).to_owned();
    require(same_name(&declaration.who, &name), "who", NameError::NotUp { name }.into())
}
