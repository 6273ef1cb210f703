//! What a fighter decides: his action, and whether to spray the rest after a miss.

use dice_core::{Decision, Foul, Group, NameError, Sampler, Who, same_name};

use super::{Action, Declaration, Deed, Situation, action::Conduct, moving::Pace, scene::Scene};
use crate::{DamageType, Error, Event, Problem, Way, error::require};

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

    fn by_tactic(&self) -> Conduct {
        Conduct { split: self.now.scene.splits[self.now.who], ..self.by_tactic.into() }
    }

    fn options(&self) -> Vec<Conduct> {
        self.now.plain_actions().into_iter().map(Conduct::from).collect()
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
        scene.check_is_up(who, declaration)?;
        let conduct = declaration.read(who, scene, &state.statuses[who])?;
        if let Some(distance_m) = declaration.distance_m {
            require(!scene.has_map(), "distance_m", Problem::DistanceOnAMap)?;
            require(distance_m == scene.distances_m[who], "distance_m", Problem::DistanceIsSet)?;
        }
        // No die can make an action illegal, so a dry run finds every foul.
        scene.carry_out(who, conduct, &mut state.clone(), &mut Sampler::seeded(0))?;
        Ok(conduct)
    }
}

impl Situation<'_> {
    /// The commonest come first. None spends Willpower, which is not counted.
    fn plain_actions(&self) -> Vec<Action> {
        let Self { who, scene, .. } = *self;
        let attacks = |enemy| self.shots_at(enemy).into_iter().chain(self.blow_at(enemy));
        let mut actions = Vec::from_iter(self.enemies().iter().filter_map(|it| attacks(it).next()));
        if let Some(gun) = self.gun() {
            actions.extend((!self.has_moved()).then_some(Action::Aim));
            actions.extend((self.rounds_left() < gun.rounds()).then_some(Action::Reload));
        }
        actions.push(Action::Dodge);
        if let Ok(points @ 1..) = u8::try_from(self.fighter(who).heals) {
            let can_be_healed = |friend: &Who| {
                let track = self.status(*friend).track();
                track.damage().lethal > 0 && !track.is_dead()
            };
            let patients = self.allies().iter().filter(can_be_healed);
            actions.extend(patients.map(|friend| Action::Heal(friend, DamageType::Lethal, points)));
        }
        actions.push(Action::Wait);
        actions.extend(self.enemies().iter().flat_map(|enemy| attacks(enemy).skip(1)));
        if scene.has_map() && !self.has_moved() {
            actions.extend(self.ways().flat_map(|way| [Action::Move(way), Action::Run(way)]));
        }
        actions
    }

    /// One bullet; from an automatic also his usual number, three, and all that he has.
    fn shots_at(&self, target: Who) -> Vec<Action> {
        let (sheet, rounds) = (self.fighter(self.who), self.rounds_left());
        let Some(gun) = self.gun().filter(|_| rounds > 0) else { return Vec::new() };
        let reaches = |aimed| gun.find_band(self.distance_to(target), aimed).is_some();
        let runs = if gun.automatic { &[sheet.bullets, 1, 3, rounds][..] } else { &[1] };
        let shots =
            runs.iter().filter(|_| reaches(self.status(self.who).aim() > 0)).map(|bullets| {
                let mut trigger = sheet.trigger();
                trigger.bullets = rounds.min(*bullets);
                Action::Shoot(target, trigger)
            });
        let can_spray = rounds > 1 && self.scene.has_map() && self.scene.cast.options.is_house();
        let burst = (gun.automatic && can_spray && reaches(false)).then(|| Action::Burst {
            target,
            bullets: sheet.burst(rounds),
            arc_deg: sheet.arc(),
        });
        shots.chain(burst).collect()
    }

    /// With his fist, if he holds a gun.
    fn blow_at(&self, target: Who) -> Option<Action> {
        let Self { who, scene, state, .. } = *self;
        let reaches = match scene.has_map() {
            true => scene.closes_in(state, who, target, Pace::Run),
            false => scene.check_blow_without_a_map(who).is_ok(),
        };
        let swing = self.fighter(who).swing();
        reaches
            .then(|| Action::Strike(target, swing.unarmed(swing.unarmed || self.gun().is_some())))
    }

    /// Toward each enemy, and away from the nearest.
    fn ways(&self) -> impl Iterator<Item = Way> {
        let by_distance = |a: &Who, b: &Who| self.distance_to(*a).total_cmp(&self.distance_to(*b));
        let is_apart = |enemy: &Who| self.distance_to(*enemy) > crate::map::REACH_M;
        let apart: Group = self.enemies().iter().filter(is_apart).collect();
        let nearest = self.enemies().iter().min_by(by_distance);
        apart.iter().map(Way::Toward).chain(nearest.map(Way::AwayFrom))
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
        self.scene.check_is_up(self.shooter, given).map_err(Foul::new)?;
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

impl Scene {
    fn check_is_up(&self, who: Who, declaration: &Declaration) -> Result<(), Error> {
        let name = self.cast.names()[who].clone();
        require(same_name(&declaration.who, &name), "who", NameError::NotUp { name }.into())
    }
}
