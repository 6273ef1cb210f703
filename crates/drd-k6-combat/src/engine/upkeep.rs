//! The end of a round.

use dice_core::{Chance, Who};

use super::{
    Arena, State,
    state::{Fall, Plan},
};
use crate::{Event, Intent, Lasts, Means, Restriction, Task, Use};

impl Arena {
    #[inline]
    pub(super) fn settle(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        let is_whole_round = self.lone_attack.is_none();
        // All of this went on while the blows fell, and so comes before their toll is taken.
        self.move_everybody(state, chance);
        for who in state.everybody() {
            self.spend_missiles(who, state);
        }
        if is_whole_round {
            state.conditions.retain_mut(|condition| {
                condition.rounds = condition.rounds.map(|left| left - 1);
                condition.waiting
                    || (condition.lasts != Lasts::Round && condition.rounds != Some(0))
            });
            state.doses.iter_mut().for_each(|dose| dose.due_in = dose.due_in.map(|ends| ends - 1));
        }
        state.conditions.iter_mut().for_each(|condition| condition.waiting = false);
        for who in state.everybody() {
            if let Some(task) = state.fighters[who].plan.intent.task {
                self.do_task(who, task, state, chance);
            }
        }
        for who in state.everybody() {
            self.take_stock(who, state, chance);
            let actor = &mut state.fighters[who];
            actor.plan = Plan::new(Intent::WAIT, actor.plan.seen);
        }
    }

    /// What has been done to him takes hold: at once in a given order, and else at the round's end.
    #[inline]
    pub(super) fn take_stock(&self, who: Who, state: &mut State, chance: &mut impl Chance<Event>) {
        let (status, plan) = {
            let actor = &mut state.fighters[who];
            (&mut actor.status, &mut actor.plan)
        };
        status.serious |= std::mem::take(&mut plan.new_serious);
        if std::mem::take(&mut plan.disarmed) {
            status.wields = status.wields.filter(|prop| !self.is_loose(*prop));
        }
        let (before, now) = (std::mem::replace(&mut plan.seen, status.fall()), status.fall());
        if now > before {
            if !status.dead {
                chance.tell(|| {
                    if now == Fall::Out { Event::IsOut { who } } else { Event::Faints { who } }
                });
            }
            state.conditions.retain(|c| c.lasts != Lasts::Held || c.by != Some(who.0.into()));
        }
    }

    #[inline]
    fn spend_missiles(&self, who: Who, state: &mut State) {
        let plan = &state.fighters[who].plan;
        if plan.intent.targets.is_empty() || plan.seen != Fall::Standing {
            return;
        }
        let (arms, intent) = (self.arms(state, who, &plan.intent), plan.intent);
        let status = &mut state.fighters[who].status;
        status.aimed = false;
        if arms.is_missile() {
            let missiles = if arms.weapon.area { 1 } else { intent.targets.len() as u16 };
            status.ammunition = status.ammunition.map(|left| left.saturating_sub(missiles));
            status.loaded &= arms.weapon.used != Use::Crossbow;
            // A thrown spear is gone, unless he has counted more of them.
            if intent.means == Some(Means::Throw)
                && arms.weapon.used == Use::Melee
                && status.ammunition.unwrap_or(0) == 0
            {
                status.wields = None;
            }
        }
    }

    fn do_task(&self, who: Who, task: Task, state: &mut State, chance: &mut impl Chance<Event>) {
        let Plan { intent, prevented, seen, .. } = state.fighters[who].plan;
        let is_stopped = match task {
            // These have done their work already.
            Task::FullDefence | Task::Ward | Task::Draw => false,
            Task::FinishOff => {
                state.fighters.iter().any(|other| other.plan.intent.targets.contains(who))
            }
            Task::StandUp => {
                prevented
                    || state.first_of(who, &[Restriction::Pinned, Restriction::ArmPinned]).is_some()
            }
            _ => prevented,
        };
        if is_stopped || seen != Fall::Standing {
            return chance.tell(|| Event::IsPrevented { who });
        }
        let status = &mut state.fighters[who].status;
        match task {
            Task::PickUp => return self.pick_up(who, state, chance),
            Task::FinishOff => {
                let target = Who(intent.object);
                state.fighters[target].status.dead = true;
                return chance.tell(|| Event::FinishesOff { who, target });
            }
            Task::Load => status.loaded = true,
            Task::Aim => status.aimed = true,
            Task::StandUp => state
                .conditions
                .retain(|c| c.on != who || c.restricts != Some(Restriction::Floored)),
            Task::Clear => {
                state.conditions.retain(|c| c.on != who || c.lasts != Lasts::UntilCleared)
            }
            Task::PutDown => state.grips.retain(|(_, holder)| *holder != who),
            Task::Drink => {
                let full = self.sheets[who].max_hp.unwrap_or(self.sheets[who].hp);
                status.hp = (status.hp + i32::from(intent.object)).min(full);
                if status.hp == full && intent.object > 0 {
                    state.recover(who);
                }
            }
            _ => {}
        }
        chance.tell(|| Event::Does { who, task });
    }
}
