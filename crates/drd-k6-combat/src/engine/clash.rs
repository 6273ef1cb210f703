//! One attacker against one target: success against success, or against defence.

use dice_core::{Chance, Group, Who};

use super::{Arena, State, arms::Arms, spend::Win, state::Fall};
use crate::{
    Activity, Error, Event, Grip, Purpose, Range, Restriction, Source, Spending, Task,
    attribute::Attempt,
    distance::in_rounds,
    event::{d6, total},
    successes,
};

impl Arena {
    /// `who` meets the first of the targets that he has not met yet.
    #[inline]
    pub(super) fn clash(
        &self,
        who: Who,
        state: &mut State,
        spending: &impl Spending,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        let Some(target) = state.fighters[who].plan.pending.first() else { return Ok(()) };
        let Some(arms) = self.attack_on(who, target, state, chance) else { return Ok(()) };
        let answer = self.attack_on(target, who, state, chance);
        chance.tell(|| Event::Attacks { who, target, mutual: answer.is_some() });

        let own = self.roll_for_success(who, &arms, state, chance);
        let other = match &answer {
            Some(his_arms) => self.roll_for_success(target, his_arms, state, chance),
            None => self.roll_for_defence(target, &arms, state, chance),
        };
        let gap = self.gap(state, who, target);
        let range = |arms: &Arms| {
            arms.reach.and_then(|_| Range::of(in_rounds(gap))).map_or(0, Range::penalty)
        };
        let ranges = [
            (Source::Range, range(&arms)),
            (Source::OpponentRange, -answer.as_ref().map_or(0, range)),
        ];
        let his_activity = answer.as_ref().map_or(Activity::Defence, Arms::activity);
        let edge = self.edge(state, (who, arms.activity()), (target, his_activity));
        let margin = own - other + total(&ranges) + edge.total();
        chance.tell(|| {
            let modifiers = ranges.into_iter().chain(edge.terms()).collect();
            Event::Compares { who, own, other, modifiers, margin }
        });
        if self.lone_attack.is_some() {
            state.margin = Some(margin as i16);
        }

        // A defence earns nothing, and a tie of two attacks earns each a success.
        let win = |who, target, arms, margin| {
            (successes(margin) > 0).then_some(Win { who, target, arms, margin })
        };
        let wins = [
            win(who, target, arms, margin),
            answer.and_then(|arms| win(target, who, arms, -margin)),
        ];
        self.spend(wins, state, spending, chance)?;
        for each in [who, target] {
            let plan = &mut state.fighters[each].plan;
            if plan.pending.is_empty() {
                (plan.die, plan.spell_damage) = (None, None);
            }
            if self.in_sequence {
                self.take_stock(each, state, chance);
            }
        }
        Ok(())
    }

    /// Strikes `target` off his list, and gives his arms if he does get to attack him.
    #[inline]
    fn attack_on(
        &self,
        who: Who,
        target: Who,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> Option<Arms> {
        let plan = &mut state.fighters[who].plan;
        let meant_to = plan.pending.contains(target) && plan.seen == Fall::Standing;
        let is_first = plan.pending == plan.intent.targets;
        plan.pending = plan.pending - Group::of(target);
        if !meant_to {
            return None;
        }
        let arms = self.arms(state, who, &state.fighters[who].plan.intent);
        // In a given order, he may have lost his voice or an arm since he declared.
        let is_mute = arms.bolt.is_some() && state.is(who, Restriction::Silenced);
        if is_mute || (arms.weapon.grip == Grip::TwoHanded && !state.has_both_arms(who)) {
            chance.tell(|| Event::IsPrevented { who });
            return None;
        }
        if !self.reaches(state, who, target, &arms) {
            chance.tell(|| Event::FallsShort { who, target });
            return None;
        }
        if arms.is_missile() {
            state.fighters[who].loose(&arms, is_first);
        }
        Some(arms)
    }

    /// d6 + attribute + modifiers. One die serves him for the whole round.
    #[inline]
    pub(super) fn roll_for_success(
        &self,
        who: Who,
        arms: &Arms,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        // One who has got out of his reach is not attacked, and so costs him nothing.
        let targets = state.fighters[who].plan.intent.targets;
        let attacked = match targets.len() {
            2.. => targets.iter().filter(|target| self.reaches(state, who, *target, arms)).count(),
            few => few,
        };
        let actor = &mut state.fighters[who];
        let intent = &actor.plan.intent;
        // With no target, he only races for an item.
        let attempt = if intent.targets.is_empty() { Attempt::Struggle } else { arms.attempt };
        let ([attribute, armor], reason) = self.sheets[who].success_attribute(attempt);
        let terms = [
            attribute,
            armor,
            (Source::MoreTargets, arms.spread_penalty(attacked)),
            (Source::Aiming, i32::from(actor.status.aimed && !intent.targets.is_empty())),
            (Source::Modifier, intent.modifier.into()),
        ];
        let die = actor
            .plan
            .die
            .get_or_insert_with(|| d6(chance, who, Purpose::Success, Some(reason), &terms) as u8);
        i32::from(*die) + total(&terms)
    }

    /// A fresh roll against each attacker whom he does not attack.
    #[inline]
    fn roll_for_defence(
        &self,
        who: Who,
        against: &Arms,
        state: &State,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let (sheet, plan) = (&self.sheets[who], &state.fighters[who].plan);
        let helpless = sheet.immobile || plan.seen != Fall::Standing;
        let does = |task| plan.intent.does(task) && !plan.prevented && !helpless;
        let wards = does(Task::Ward) && !state.is(who, Restriction::Silenced);
        let named = against.bolt.map(|bolt| bolt.resisted_by);
        let ([attribute, armor], reason) = sheet.defence_attribute(helpless, wards, named);
        let terms = [attribute, armor, (Source::FullDefence, i32::from(does(Task::FullDefence)))];
        d6(chance, who, Purpose::Defence, Some(reason), &terms) + total(&terms)
    }
}
