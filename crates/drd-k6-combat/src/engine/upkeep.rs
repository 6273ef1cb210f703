//! The end of a round.

use dice_core::{Chance, Group, Who};

use super::{
    Arena, State,
    state::{Actor, Fall, Plan},
};
use crate::{Event, Intent, Lasts};

impl Arena {
    #[inline]
    pub(super) fn settle(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        let is_whole_round = self.lone_attack.is_none();
        // All of this went on while the blows fell, and so comes before their toll is taken.
        self.move_everybody(state, chance);
        for actor in &mut state.fighters {
            // His aim holds for one attack.
            actor.status.aimed &= actor.plan.intent.targets.is_empty();
        }
        if is_whole_round {
            state.conditions.retain_mut(|condition| {
                condition.rounds = condition.rounds.map(|left| left - 1);
                condition.waiting
                    || (condition.lasts != Lasts::Round && condition.rounds != Some(0))
            });
            state.doses.iter_mut().for_each(|dose| dose.due_in = dose.due_in.map(|ends| ends - 1));
        }
        state.everybody().for_each(|who| state.enforce(who));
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
        state.enforce(who);
        if std::mem::take(&mut state.fighters[who].plan.disarmed) {
            self.drop_weapon(who, state);
        }
        let Actor { status, plan } = &mut state.fighters[who];
        status.serious |= std::mem::take(&mut plan.new_serious);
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

    /// A blow that he has yet to strike comes with what he has left, but a shot is lost.
    fn drop_weapon(&self, who: Who, state: &mut State) {
        let shoots = self.arms(state, who, &state.fighters[who].plan.intent).is_missile();
        let Actor { status, plan } = &mut state.fighters[who];
        if status.wields.take_if(|prop| self.is_loose(*prop)).is_some() && shoots {
            (plan.pending, plan.intent.targets, status.aimed) = (Group::EMPTY, Group::EMPTY, false);
        }
    }
}
