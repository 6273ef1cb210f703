//! When a task may be declared, and what comes of it at the round's end.

use dice_core::{Chance, Who};

use crate::{
    Error, Event, Intent, Lasts, Means, Preset, Problem, Restriction, State, Task, Use,
    distance::Distance,
    error::require,
    fighter::Aim,
    hands::check_hands,
    intents::Object,
    items::Spare,
    scene::{Scene, Somebody},
};

/// What keeps a floored fighter down.
const HELD_DOWN: &[Restriction] = &[Restriction::Pinned, Restriction::ArmPinned];

/// What leaves him no peace to finish anybody off.
const HELD: &[Restriction] = &[Restriction::Grabbed, Restriction::Pinned, Restriction::ArmPinned];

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
                require(weapon.used == Use::Crossbow, "task", Problem::NothingToLoad)?;
                require(state.has_both_arms(who), "task", Problem::ArmUnusable)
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
                require(is_helpless, "victim", Problem::NotHelpless)?;
                state.forbid(who, HELD, "victim")
            }
            (Task::FinishOff, _) => needed("victim"),
            (Task::Heal, Object::Remedy { patient, .. }) => {
                let is_there = is_beside(patient) && !state.status(patient).escaped;
                require(is_there && !state.status(patient).dead, "patient", Problem::CannotHeal)
            }
            (Task::Heal, _) => needed("patient"),
            (Task::Drink, Object::Nothing | Object::Potion(0)) => needed("heals"),
            (Task::PickUp, Object::Item(item)) => self.check_pick_up(state, who, intent, item),
            (Task::PickUp, _) => needed("item"),
            (Task::Draw | Task::Unsling, Object::Spare(spare)) => {
                self.check_draw(state, who, spare, intent.off_hand)
            }
            (Task::Draw | Task::Unsling, _) if !state.status(who).spares.is_empty() => {
                needed("draws")
            }
            _ => Ok(()),
        }
    }

    fn check_draw(
        &self,
        state: &State,
        who: Who,
        spare: Spare,
        off_hand: bool,
    ) -> Result<(), Error> {
        let item =
            self.things.spare(who, spare).filter(|_| state.status(who).spares.contains(spare));
        let weapon = item.and_then(|item| self.things[item].weapon);
        let weapon = weapon.ok_or_else(|| Error::new("draws", Problem::NotCarried))?;
        if !off_hand {
            return Ok(());
        }
        let status = state.status(who);
        let main = self.traits_of(status.wields).unwrap_or(Preset::Unarmed.traits());
        let fits = check_hands(main, Some(weapon), status.shield.is_some());
        fits.map_err(|error| Error::new("off_hand", error.problem))?;
        require(state.has_both_arms(who), "off_hand", Problem::ArmUnusable)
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
            (Task::PutDown, _) => {
                while let Some(at) = state.grips.iter().position(|(_, holder)| *holder == who) {
                    let (item, _) = state.grips.remove(at);
                    let is_left = state.holders(item).is_empty();
                    self.drop(is_left.then_some(item), state.status(who).position, state);
                }
            }
            _ => {}
        }
        chance.tell(|| Event::Does { who, task });
    }

    /// The weapon in his hand is dropped, unless he threw the new one at once.
    fn draw(&self, who: Who, spare: Spare, state: &mut State) {
        let (plan, here, item) =
            (*state.plan(who), state.stood_at(who), self.things.spare(who, spare));
        state.status_mut(who).spares.remove(spare);
        if plan.intent.off_hand {
            let old = std::mem::replace(&mut state.status_mut(who).off_hand, item);
            self.drop(old, here, state);
        } else if let Some(item) = item.filter(|_| !plan.has_let_fly) {
            self.wield(who, item, here, state);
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
                let is_healed = plan.intent.victim().is_some_and(|it| !self.status(it).is_out());
                is_healed
                    || self.first_of(who, HELD).is_some()
                    || self.everybody().any(|other| self.intent(other).targets.contains(who))
            }
            Task::StandUp => plan.is_halted || self.first_of(who, HELD_DOWN).is_some(),
            Task::PickUp => !self.gets_to_item(who),
            Task::Ward => plan.is_halted || !self.can_cast(who),
            // These work after the round's wounds, too late for one whom those put out.
            Task::Drink | Task::Heal => {
                let has_run_off = plan
                    .intent
                    .patient()
                    .is_some_and(|it| self.offset(who, it) != Distance::CONTACT);
                plan.is_halted || self.status(who).is_out() || has_run_off
            }
            Task::Load => plan.is_halted || self.is(who, Restriction::ArmPinned),
            _ => plan.is_halted,
        };
        is_stopped || !plan.can_act() || (task != Task::FullDefence && self.has_no_arm(who))
    }
}
