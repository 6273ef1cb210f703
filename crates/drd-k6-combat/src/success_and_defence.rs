//! The roll for success, and the roll for defence (Czech: hod na úspěch a na obranu).

use dice_core::{Chance, Group, Who};

use crate::{
    Effect, Error, Event, Grip, Purpose, Source, State, Task,
    advantages::Stance,
    arms::Arms,
    attribute::Attempt,
    event::{d6, total},
    intents::Decider,
    order_of_rolls::Clash,
    scene::Scene,
};

impl Scene {
    /// Two who attack each other compare their rolls for success. Anybody else rolls for defence.
    pub(crate) fn clash(
        &self,
        Clash { who, target, .. }: Clash,
        state: &mut State,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        let Some(arms) = self.attack_on(who, target, state, chance) else { return Ok(()) };
        let answer = self.attack_on(target, who, state, chance);
        chance.tell(|| Event::Attacks { who, target, mutual: answer.is_some() });

        let own = self.roll_for_success(who, target, &arms, state, chance);
        let other = match &answer {
            Some(his_arms) => self.roll_for_success(target, who, his_arms, state, chance),
            None => self.roll_for_defence(target, &arms, state, chance),
        };
        let gap = self.gap(state, who, target);
        let ranges = [
            (Source::Range, arms.range_penalty(gap, &self.variant)),
            (
                Source::OpponentRange,
                -answer.map_or(0, |his_arms| his_arms.range_penalty(gap, &self.variant)),
            ),
        ];
        let edge =
            self.edge(state, Stance::of(who, Some(&arms)), Stance::of(target, answer.as_ref()));
        let margin = own - other + total(&ranges) + edge.total();
        chance.tell(|| {
            let modifiers = ranges.into_iter().chain(edge.terms()).collect();
            Event::Compares { who, own, other, modifiers, margin }
        });
        state.margin = (self.is_lone_attack && who == Who(0)).then_some(margin);
        if self.has_order {
            [who, target].into_iter().for_each(|each| state.let_it_have_counted(each));
        }

        // A defence earns nothing, and a tie of two attacks earns each a success.
        let his_win = answer.and_then(|his_arms| self.win(target, who, his_arms, -margin));
        let wins = [self.win(who, target, arms, margin), his_win];
        self.spend(wins, state, decider, chance)?;
        for each in [who, target] {
            let plan = state.plan_mut(each);
            if plan.pending.is_empty() {
                (plan.die, plan.spell_damage) = (None, None);
            }
            if self.has_order {
                self.take_stock(each, state, chance);
            }
        }
        Ok(())
    }

    /// Strikes `target` off his list, and gives his arms if he does get to attack him.
    fn attack_on(
        &self,
        who: Who,
        target: Who,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> Option<Arms> {
        let plan = state.plan_mut(who);
        let meant_to = plan.pending.contains(target) && plan.can_act();
        plan.pending = plan.pending - Group::of(target);
        if !meant_to {
            return None;
        }
        let arms = self.arms(state, who, state.intent(who));
        // He may have lost his spell, an arm, or what he meant to throw, since he declared.
        let lacks_an_arm = (arms.weapon.grip == Grip::TwoHanded && !state.has_both_arms(who))
            || (state.has_no_arm(who) && *state.intent(who).aims != [Effect::BreakHold]);
        let lacks_a_missile = !arms.is_melee() && state.lacks_weapon(who, &arms);
        if lacks_an_arm || lacks_a_missile || (arms.spell.is_some() && !state.can_cast(who)) {
            chance.tell(|| Event::IsPrevented { who });
            return None;
        }
        if !self.reaches(state, who, target, &arms) {
            chance.tell(|| Event::FallsShort { who, target });
            return None;
        }
        if !arms.is_melee() {
            self.let_fly(who, target, &arms, state);
        } else if self.charges(state, who, target) {
            state.plan_mut(who).charged = Some(target);
        }
        Some(arms)
    }

    /// d6 + attribute + modifiers. One die serves him against all his targets.
    pub(crate) fn roll_for_success(
        &self,
        who: Who,
        against: Who,
        arms: &Arms,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let intent = state.intent(who);
        // One whom he cannot get at is not attacked, and so costs him nothing.
        let attacked = match intent.targets.len() {
            2.. => intent.targets.iter().filter(|t| self.reaches(state, who, *t, arms)).collect(),
            _ => intent.targets,
        };
        // With no target, he only races for an item.
        let attempt = if intent.targets.is_empty() { Attempt::Struggle } else { arms.attempt };
        let ([attribute, armor], reason) = self.sheets[who].success_attribute(attempt);
        let aim =
            if attacked.contains(against) { state.fighters[who].aim_bonus(against) } else { 0 };
        let terms = [
            attribute,
            armor,
            (Source::MoreTargets, arms.spread_penalty(attacked, &self.variant)),
            (Source::Aiming, aim),
            (Source::Modifier, intent.modifier.into()),
        ];
        let roll = || d6(chance, who, Purpose::Success, Some(reason), &terms);
        *state.plan_mut(who).die.get_or_insert_with(roll) + total(&terms)
    }

    /// A fresh roll against each attacker whom he does not attack.
    fn roll_for_defence(
        &self,
        who: Who,
        against: &Arms,
        state: &State,
        chance: &mut impl Chance<Event>,
    ) -> i32 {
        let helpless = self.is_helpless(state, who);
        let does =
            |task| state.intent(who).does(task) && !helpless && !state.is_kept_from(who, task);
        let named = against.spell.map(|spell| spell.resisted_by);
        let ([attribute, armor], reason) =
            self.sheets[who].defence_attribute(helpless, does(Task::Ward), named);
        let terms = [attribute, armor, (Source::FullDefence, does(Task::FullDefence).into())];
        d6(chance, who, Purpose::Defence, Some(reason), &terms) + total(&terms)
    }

    /// Whether he is out, bound or paralysed, and so defends with the bare die.
    pub(crate) fn is_helpless(&self, state: &State, who: Who) -> bool {
        self.sheets[who].immobile || !state.plan(who).can_act()
    }
}
