//! When a task may be declared, and what comes of it at the round's end.

use dice_core::{Chance, Who};

use crate::{
    Error, Event, Intent, Lasts, Means, Problem, Restriction, State, Task, Use,
    error::require,
    fighter::Aim,
    intents::Object,
    items::Spare,
    scene::{Scene, Somebody},
};

/// What keeps a floored fighter down.
const HELD_DOWN: &[Restriction] = &[Restriction::Pinned, Restriction::ArmPinned];

impl Scene {
    pub(crate) fn check_task(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        task: Task,
    ) -> Result<(), Error> {
        let needed = |field| Err(Error::new(field, Problem::NeededWith { other: task.name() }));
        let is_beside = |other: Who| {
            (other == who || self.others(who).contains(other)) && self.in_contact(state, who, other)
        };
        match (task, intent.object) {
            (Task::Load, _) => {
                let weapon = self.arms(state, who, &Intent::WAIT.means(Means::Weapon)).weapon;
                require(weapon.used == Use::Crossbow, "task", Problem::NothingToLoad)
            }
            (Task::Ward, _) => {
                let equipment = &self.equipment[who];
                require(!equipment.spells.is_empty(), "task", Problem::NoSpell)?;
                let has_one = equipment.has_defensive_spell() || state.status(who).casts != Some(0);
                require(has_one, "casts", Problem::OutOfCasts)?;
                state.forbid(who, &[Restriction::Silenced], "task")
            }
            (Task::StandUp, _) if !intent.fights_free() => state.forbid(who, HELD_DOWN, "task"),
            (Task::Aim, Object::Fighter(target)) => {
                require(self.others(who).contains(target), "targets", Problem::NeedsTarget)
            }
            (Task::FinishOff, Object::Fighter(victim)) => {
                let is_helpless = is_beside(victim) && state.status(victim).is_out();
                require(is_helpless, "victim", Problem::NotHelpless)
            }
            (Task::FinishOff, _) => needed("victim"),
            (Task::Heal, Object::Remedy { patient, .. }) => {
                let is_there = is_beside(patient) && !state.status(patient).escaped;
                require(is_there && !state.status(patient).dead, "patient", Problem::CannotHeal)
            }
            (Task::Heal, _) => needed("patient"),
            (Task::PickUp, Object::Item(item)) => self.check_pick_up(state, who, intent, item),
            (Task::PickUp, _) => needed("item"),
            (Task::Draw | Task::Unsling, Object::Spare(spare)) => {
                self.check_draw(state, who, spare)
            }
            (Task::Draw | Task::Unsling, _) if !state.status(who).spares.is_empty() => {
                needed("draws")
            }
            _ => Ok(()),
        }
    }

    fn check_draw(&self, state: &State, who: Who, spare: Spare) -> Result<(), Error> {
        let item =
            self.things.spare(who, spare).filter(|_| state.status(who).spares.contains(spare));
        let weapon = item.and_then(|item| self.things[item].weapon);
        let weapon = weapon.ok_or_else(|| Error::new("draws", Problem::NotCarried))?;
        self.equipment[who].check_hands(weapon).map_err(|error| Error::new("draws", error.problem))
    }

    pub(crate) fn do_task(
        &self,
        who: Who,
        task: Task,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        if state.is_kept_from(who, task) {
            return chance.tell(|| Event::IsPrevented { who });
        }
        match (task, state.intent(who).object) {
            (Task::PickUp, Object::Item(item)) => return self.pick_up(who, item, state, chance),
            (Task::FinishOff, Object::Fighter(target)) => {
                state.status_mut(target).dead = true;
                return chance.tell(|| Event::FinishesOff { who, target });
            }
            (Task::Heal, Object::Remedy { patient: target, points }) => {
                let points = self.heal(target, points.into(), state);
                let hp = state.status(target).hp;
                return chance.tell(|| Event::Heals { who, target, points, hp });
            }
            (Task::Drink, Object::Potion(points)) => _ = self.heal(who, points.into(), state),
            (Task::Draw | Task::Unsling, Object::Spare(spare)) => self.draw(who, spare, state),
            (Task::Load, _) => state.status_mut(who).loaded = true,
            (Task::Aim, Object::Fighter(target)) => {
                state.status_mut(who).aim = Some(Aim::At(Somebody::Present(target)));
            }
            (Task::Aim, _) => state.status_mut(who).aim = Some(Aim::Unnamed),
            (Task::StandUp, _) => {
                state
                    .conditions
                    .retain(|c| c.on != who || c.restricts != Some(Restriction::Floored));
            }
            (Task::Clear, _) => {
                state.conditions.retain(|c| c.on != who || c.lasts != Lasts::UntilCleared);
            }
            (Task::PutDown, _) => state.grips.retain(|(_, holder)| *holder != who),
            _ => {}
        }
        chance.tell(|| Event::Does { who, task });
    }

    /// The weapon in his hand is dropped, unless he threw the new one at once.
    fn draw(&self, who: Who, spare: Spare, state: &mut State) {
        let has_thrown_it = state.plan(who).has_let_fly;
        let status = state.status_mut(who);
        status.spares.remove(spare);
        if !has_thrown_it {
            status.wields = self.things.spare(who, spare);
        }
    }
}

impl State {
    /// Whether what has happened in this round stops his task.
    pub(crate) fn is_kept_from(&self, who: Who, task: Task) -> bool {
        let plan = self.plan(who);
        let is_stopped = match task {
            // It takes an undisturbed round.
            Task::FinishOff => {
                self.everybody().any(|other| self.intent(other).targets.contains(who))
            }
            Task::StandUp => plan.is_halted || self.first_of(who, HELD_DOWN).is_some(),
            Task::PickUp => !self.gets_to_item(who),
            Task::Ward => plan.is_halted || !self.can_cast(who),
            // These work after the round's wounds, too late for one whom those put out.
            Task::Drink | Task::Heal => plan.is_halted || self.status(who).is_out(),
            _ => plan.is_halted,
        };
        is_stopped || !plan.can_act()
    }
}
