//! Positions and movement, in quarters of a round of running.

use dice_core::{Chance, Group, Who};

use super::{Arena, State, arms::Arms, state::Fall};
use crate::{
    BodyPart, Event, Intent, Movement, Pace, Range, Restriction, Task, Use,
    distance::{RUN, in_rounds},
};

/// What keeps a fighter where he is.
pub(super) const ROOTED: &[Restriction] =
    &[Restriction::Pinned, Restriction::ArmPinned, Restriction::Grabbed, Restriction::Floored];

impl Arena {
    /// The fastest that he can go while he does all else in his intent.
    #[inline]
    pub(super) fn pace(&self, state: &State, who: Who, intent: &Intent) -> Pace {
        let by_attack = match intent.targets.is_empty() {
            true => Pace::Run,
            false => {
                let arms = self.arms(state, who, intent);
                // A loaded weapon can be let off before he starts to run.
                let runs_after = arms.weapon.used == Use::Crossbow
                    && matches!(intent.movement, Movement::Flee(_));
                if arms.reach.is_none() || runs_after { Pace::Run } else { Pace::Half }
            }
        };
        let by_way =
            if matches!(intent.movement, Movement::Retreat(_)) { Pace::Half } else { Pace::Run };
        intent.task.map_or(Pace::Run, Task::pace).min(by_attack).min(by_way)
    }

    /// How far he gets in this round.
    #[inline]
    pub(super) fn stride(&self, state: &State, who: Who, intent: &Intent) -> i32 {
        let (actor, run) = (&state.fighters[who], self.sheets[who].speed.run());
        let advances = matches!(intent.movement, Movement::Stay | Movement::Approach(_));
        let is_stuck = state.first_of(who, ROOTED).is_some() || (advances && state.is_blocked(who));
        let limps =
            actor.status.is_hurt_in(BodyPart::Leg) || actor.status.is_hurt_in(BodyPart::Belly);
        match (actor.plan.seen, self.pace(state, who, intent)) {
            _ if actor.plan.prevented || self.sheets[who].immobile => 0,
            (Fall::Unconscious, _) | (_, Pace::Still) => 0,
            (Fall::Out, _) => 1,
            _ if is_stuck => 0,
            (_, Pace::Run) if !limps => run,
            _ => run / 2,
        }
    }

    /// Where his intent takes him: whom he moves by, and whether towards him.
    #[inline]
    fn heading(&self, state: &State, who: Who) -> Option<(Who, bool)> {
        let intent = &state.fighters[who].plan.intent;
        match intent.movement {
            _ if self.lone_attack.is_some() => None,
            Movement::Retreat(other) | Movement::Flee(other) => Some((other, false)),
            Movement::Approach(other) => Some((other, true)),
            Movement::Stay => {
                let target =
                    intent.targets.first().filter(|target| self.gap(state, who, *target) > 0)?;
                self.arms(state, who, intent).reach.is_none().then_some((target, true))
            }
        }
    }

    /// Whether he covers ground at his full speed, which makes him a running target.
    #[inline]
    pub(super) fn is_running(&self, state: &State, who: Who) -> bool {
        let intent = &state.fighters[who].plan.intent;
        self.heading(state, who).is_some_and(|(other, towards)| {
            let has_way_to_go = !towards || self.gap(state, who, other) > 0;
            has_way_to_go
                && self.stride(state, who, intent) >= self.sheets[who].speed.run().max(RUN)
        })
    }

    /// How far his attack reaches in this round, with the ground that he can cover first.
    #[inline]
    pub(crate) fn reach(&self, state: &State, who: Who, intent: &Intent, arms: &Arms) -> i32 {
        match (arms.reach, intent.movement) {
            (Some(range), _) => range.rounds() * RUN,
            (None, Movement::Retreat(_) | Movement::Flee(_)) => 0,
            (None, _) => self.stride(state, who, intent),
        }
    }

    /// In contact he can strike even one who flees. From further off, he must catch him up.
    #[inline]
    pub(super) fn reaches(&self, state: &State, who: Who, target: Who, arms: &Arms) -> bool {
        let gap = self.gap(state, who, target);
        let lead = || match self.heading(state, target) {
            Some((_, false)) if arms.reach.is_none() => {
                self.stride(state, target, &state.fighters[target].plan.intent)
            }
            _ => 0,
        };
        gap == 0 || gap + lead() <= self.reach(state, who, &state.fighters[who].plan.intent, arms)
    }

    /// Those who draw back move first, and then the others follow them.
    #[inline]
    pub(super) fn move_everybody(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        // Who moves is fixed first, so that one in contact keeps up with nobody.
        let movers: Group =
            state.everybody().filter(|who| self.heading(state, *who).is_some()).collect();
        for advancing in [false, true] {
            for who in movers.iter() {
                let step = match self.heading(state, who) {
                    Some((other, false)) if !advancing => self.step_back(state, who, other),
                    Some((other, true)) if advancing => self.step_towards(state, who, other),
                    _ => 0,
                };
                if step != 0 {
                    let position = &mut state.fighters[who].status.position;
                    *position += step;
                    chance.tell(|| Event::Moves { who, position: in_rounds(*position) });
                }
            }
        }
        movers.iter().for_each(|who| self.escape(state, who, chance));
    }

    fn step_back(&self, state: &State, who: Who, from: Who) -> i32 {
        let way = self.stride(state, who, &state.fighters[who].plan.intent);
        match state.offset(who, from) {
            0 => way * self.homewards(state, who),
            offset => -way * offset.signum(),
        }
    }

    fn step_towards(&self, state: &State, who: Who, other: Who) -> i32 {
        let stride = |who: Who| self.stride(state, who, &state.fighters[who].plan.intent);
        let (offset, mut way) = (state.offset(who, other), stride(who));
        if other > who && self.heading(state, other) == Some((who, true)) {
            // Two who run at each other meet part of the way.
            way = way.min(offset.abs() * way / (way + stride(other)).max(1));
        }
        offset.clamp(-way, way)
    }

    /// Which way one in contact draws back: away from his other enemies, or else as his side began.
    fn homewards(&self, state: &State, who: Who) -> i32 {
        let enemies = self.sides.enemies_of(who);
        let away = |state: &State| {
            enemies.iter().map(|enemy| state.offset(enemy, who).signum()).sum::<i32>().signum()
        };
        let by_listing = if enemies.first() > Some(who) { -1 } else { 1 };
        [away(state), away(&self.start)].into_iter().find(|way| *way != 0).unwrap_or(by_listing)
    }

    /// One who flees beyond long range of every enemy is gone.
    fn escape(&self, state: &mut State, who: Who, chance: &mut impl Chance<Event>) {
        let flees = matches!(state.fighters[who].plan.intent.movement, Movement::Flee(_));
        let is_far = |enemy| self.gap(state, who, enemy) > Range::Long.rounds() * RUN;
        if flees && (self.sides.enemies_of(who) & state.standing()).iter().all(is_far) {
            state.fighters[who].status.escaped = true;
            chance.tell(|| Event::Escapes { who });
        }
    }
}

impl State {
    /// How far along the line `to` is from `from`.
    #[inline]
    pub(super) fn offset(&self, from: Who, to: Who) -> i32 {
        self.fighters[to].status.position - self.fighters[from].status.position
    }
}
