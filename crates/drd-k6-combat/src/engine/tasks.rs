//! Tasks: when one may be declared, and what comes of it at the round's end.

use dice_core::{Chance, Who};

use super::{Arena, State, declare::forbid, state::Fall};
use crate::{Error, Event, Intent, Lasts, Means, Problem, Restriction, Task, Use, error::require};

/// What keeps a floored fighter down.
const HELD_DOWN: &[Restriction] = &[Restriction::Pinned, Restriction::ArmPinned];

impl Arena {
    pub(super) fn check_task(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        task: Task,
    ) -> Result<(), Error> {
        let needed = |field: &str| Error::new(field, Problem::NeededWith { other: task.name() });
        match task {
            Task::Load => {
                let weapon = self.arms(state, who, &Intent::WAIT.means(Means::Weapon)).weapon;
                require(weapon.used == Use::Crossbow, "task", Problem::NothingToLoad)
            }
            Task::Ward => {
                require(self.sheets[who].spell.is_some(), "task", Problem::NoSpell)?;
                forbid(state, who, &[Restriction::Silenced], "task")
            }
            Task::StandUp if !intent.fights_free() => forbid(state, who, HELD_DOWN, "task"),
            Task::FinishOff => {
                let victim = intent.victim().ok_or_else(|| needed("victim"))?;
                let is_out = state.fighters.get(victim.index()).is_some_and(|v| v.status.is_out());
                require(is_out && self.gap(state, who, victim) == 0, "victim", Problem::NotHelpless)
            }
            Task::PickUp => {
                let item = intent.item().ok_or_else(|| needed("item"))?;
                self.check_pick_up(state, who, intent, item)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn do_task(
        &self,
        who: Who,
        task: Task,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        if state.is_kept_from(who, task) {
            return chance.tell(|| Event::IsPrevented { who });
        }
        let intent = state.fighters[who].plan.intent;
        if let Some(item) = intent.item() {
            return self.pick_up(who, item, state, chance);
        }
        if let Some(target) = intent.victim() {
            state.fighters[target].status.dead = true;
            return chance.tell(|| Event::FinishesOff { who, target });
        }
        let State { fighters, conditions, grips, .. } = state;
        match task {
            Task::Load => fighters[who].status.loaded = true,
            Task::Aim => fighters[who].status.aimed = true,
            Task::StandUp => {
                conditions.retain(|c| c.on != who || c.restricts != Some(Restriction::Floored));
            }
            Task::Clear => conditions.retain(|c| c.on != who || c.lasts != Lasts::UntilCleared),
            Task::PutDown => grips.retain(|(_, holder)| *holder != who),
            Task::Drink => intent.object.into_iter().for_each(|hp| self.heal(who, hp, state)),
            _ => {}
        }
        chance.tell(|| Event::Does { who, task });
    }

    fn heal(&self, who: Who, points: u8, state: &mut State) {
        let full = self.sheets[who].max_hp.unwrap_or(self.sheets[who].hp);
        let hp = &mut state.fighters[who].status.hp;
        *hp = (*hp + i32::from(points)).min(full);
        if *hp == full && points > 0 {
            state.recover(who);
        }
    }
}

impl State {
    /// Whether what has happened in this round stops his task.
    pub(super) fn is_kept_from(&self, who: Who, task: Task) -> bool {
        let (status, plan) = (&self.fighters[who].status, &self.fighters[who].plan);
        let is_stopped = match task {
            Task::FinishOff => self.fighters.iter().any(|f| f.plan.intent.targets.contains(who)),
            Task::StandUp => plan.prevented || self.first_of(who, HELD_DOWN).is_some(),
            Task::PickUp => !self.gets_to_item(who),
            // A potion works after the round's wounds, too late for one whom they put out.
            Task::Drink => plan.prevented || status.is_out(),
            _ => plan.prevented,
        };
        is_stopped || plan.seen != Fall::Standing
    }
}
