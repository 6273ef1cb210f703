//! Moving in a fight (Czech: pohyb v boji).

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use crate::{
    BodyPart, Event, Intent, Movement, Pace, Range, Restriction, State, Task, Use,
    distance::Distance, fighter::Fall, scene::Scene,
};

/// What keeps a fighter where he is.
pub(crate) const ROOTED: &[Restriction] =
    &[Restriction::Pinned, Restriction::ArmPinned, Restriction::Grabbed, Restriction::Floored];

/// Where his intent takes him.
#[derive(Clone, Copy, PartialEq)]
enum Heading {
    Towards(Who),
    AwayFrom(Who),
    /// To a thing that he picks up.
    To(Distance),
}

/// One who moves in this round, and how far he can get.
#[derive(Clone, Copy)]
struct Mover {
    who: Who,
    heading: Heading,
    stride: Distance,
}

impl Scene {
    /// The fastest that he can go while he does all else in his intent.
    pub(crate) fn pace(&self, state: &State, who: Who, intent: &Intent) -> Pace {
        let shoots = !intent.targets.is_empty() && {
            let arms = self.arms(state, who, intent);
            // A loaded weapon can be let off before he starts to run.
            let runs_after =
                arms.weapon.used == Use::Crossbow && matches!(intent.movement, Movement::Flee(_));
            !arms.is_melee() && !runs_after
        };
        let is_slowed = shoots || matches!(intent.movement, Movement::Retreat(_));
        let by_task = intent.task.map_or(Pace::Run, Task::pace);
        by_task.min(if is_slowed { Pace::Half } else { Pace::Run })
    }

    /// How far he gets in this round (Czech: rychlost).
    pub(crate) fn stride(&self, state: &State, who: Who, intent: &Intent) -> Distance {
        let (sheet, status, plan) = (&self.sheets[who], state.status(who), state.plan(who));
        // A standing block bars only his way on. A new one bars the way that he meant to take.
        let is_blocked =
            (plan.is_cut_off || !intent.movement.draws_back()) && state.is_blocked(who);
        let limps = status.is_hurt_in(BodyPart::Leg) || status.is_hurt_in(BodyPart::Belly);
        match (plan.began, self.pace(state, who, intent)) {
            _ if plan.is_halted || sheet.immobile => Distance::CONTACT,
            _ if plan.fall > plan.began && plan.charged.is_none() => Distance::CONTACT,
            (Fall::Unconscious, _) | (_, Pace::Still) => Distance::CONTACT,
            _ if is_blocked => Distance::CONTACT,
            (Fall::Out, _) => Distance::CRAWL,
            _ if state.first_of(who, ROOTED).is_some() => Distance::CONTACT,
            (_, Pace::Run) if !limps => sheet.speed.run(),
            _ => sheet.speed.run().half(),
        }
    }

    /// One who attacks hand to hand closes in by himself.
    fn heading(&self, state: &State, who: Who) -> Option<Heading> {
        let intent = state.intent(who);
        match intent.movement {
            Movement::Retreat(other) | Movement::Flee(other) => Some(Heading::AwayFrom(other)),
            Movement::Approach(other) => Some(Heading::Towards(other)),
            Movement::Stay if intent.targets.is_empty() => {
                state.place_of(intent.item()?, who).map(Heading::To)
            }
            Movement::Stay if intent.targets.iter().all(|t| self.in_contact(state, who, t)) => None,
            Movement::Stay => {
                let strikes = self.arms(state, who, intent).is_melee();
                let goal = self.strikes_beside(state, who);
                (strikes && !self.in_contact(state, who, goal)).then_some(Heading::Towards(goal))
            }
        }
    }

    /// Whether he leaves his place in this round.
    pub(crate) fn sets_off(&self, state: &State, who: Who) -> bool {
        let has_way_to_go = match self.heading(state, who) {
            Some(Heading::Towards(other)) => !self.in_contact(state, who, other),
            heading => heading.is_some(),
        };
        has_way_to_go && self.stride(state, who, state.intent(who)) > Distance::CONTACT
    }

    /// Whether he covers ground at his full speed, which makes him a running target.
    pub(crate) fn is_running(&self, state: &State, who: Who) -> bool {
        let full_speed = self.sheets[who].speed.run().max(Distance::RUN);
        self.sets_off(state, who) && self.stride(state, who, state.intent(who)) >= full_speed
    }

    /// Whether he runs on past `other`, whom he does not attack, and so turns his back on him.
    pub(crate) fn runs_past(&self, state: &State, who: Who, other: Who) -> bool {
        let Some(Heading::Towards(goal)) = self.heading(state, who) else { return false };
        !state.intent(who).targets.contains(other)
            && !self.in_contact(state, goal, other)
            && state.is_on_the_way(who, other, goal)
            && self.stride(state, who, state.intent(who)) > self.gap(state, who, other)
    }

    /// Those who draw back move first, and then the others follow them.
    pub(crate) fn move_everybody(&self, state: &mut State, chance: &mut impl Chance<Event>) {
        // Who moves is fixed first, so that one in contact keeps up with nobody.
        let movers: SmallVec<[Mover; 16]> =
            state.everybody().filter_map(|who| self.mover(state, who)).collect();
        for Mover { who, heading, stride } in movers.iter().copied() {
            if let Heading::AwayFrom(other) = heading {
                state.shift(who, self.step_back(state, who, other, stride), chance);
            }
        }
        for mover in &movers {
            let step = match mover.heading {
                Heading::Towards(other) => step_towards(state, mover, other, &movers),
                Heading::To(place) => (place - state.status(mover.who).position)
                    .clamp(mover.stride * -1, mover.stride),
                Heading::AwayFrom(_) => continue,
            };
            state.shift(mover.who, step, chance);
        }
        movers.iter().for_each(|mover| self.escape(state, mover.who, chance));
    }

    /// One who is put out or stopped stays where he was hit. If he had charged, that is at his target.
    fn mover(&self, state: &State, who: Who) -> Option<Mover> {
        let plan = state.plan(who);
        let is_cut_down = state.status(who).fall() > plan.began;
        let goes_on = self.heading(state, who).filter(|_| !is_cut_down).map(|heading| Mover {
            who,
            heading,
            stride: self.stride(state, who, &plan.intent),
        });
        let arrives = plan.charged.map(|target| Mover {
            who,
            heading: Heading::Towards(target),
            stride: self.sheets[who].speed.run(),
        });
        goes_on.filter(|mover| mover.stride > Distance::CONTACT).or(arrives)
    }

    /// From contact he draws back away from his other enemies, or else the way that his side came.
    fn step_back(&self, state: &State, who: Who, from: Who, stride: Distance) -> Distance {
        let enemies = self.sides.enemies_of(who);
        let from_enemies = |place: &dyn Fn(Who) -> Distance| {
            enemies.iter().map(|it| (place(who) - place(it)).direction()).sum::<i32>().signum()
        };
        let by_listing = if enemies.first() > Some(who) { -1 } else { 1 };
        let ways = [
            state.offset(from, who).direction(),
            from_enemies(&|each| state.status(each).position),
            from_enemies(&|each| self.entrances[each].position),
        ];
        stride * ways.into_iter().find(|way| *way != 0).unwrap_or(by_listing)
    }

    /// One who flees, and can be neither caught nor shot, is gone.
    fn escape(&self, state: &mut State, who: Who, chance: &mut impl Chance<Event>) {
        let flees = matches!(state.intent(who).movement, Movement::Flee(_));
        let way = (state.status(who).position - state.stood_at(who)).direction();
        let is_far = |enemy| {
            let is_behind = state.offset(enemy, who).direction() == way && way != 0;
            is_behind
                && self.top_speed(state, enemy) <= self.top_speed(state, who)
                && self.gap(state, who, enemy) > self.longest_shot(state, enemy)
        };
        if flees && (self.sides.enemies_of(who) & state.standing()).iter().all(is_far) {
            state.status_mut(who).escaped = true;
            chance.tell(|| Event::Escapes { who });
        }
    }

    /// How far he can run in a round, once nothing holds him.
    fn top_speed(&self, state: &State, who: Who) -> Distance {
        let (sheet, status) = (&self.sheets[who], state.status(who));
        match status.is_hurt_in(BodyPart::Leg) || status.is_hurt_in(BodyPart::Belly) {
            _ if sheet.immobile => Distance::CONTACT,
            _ if status.is_out() => Distance::CRAWL,
            true => sheet.speed.run().half(),
            false => sheet.speed.run(),
        }
    }

    /// How far his spells and his missiles reach, those that he carries included.
    fn longest_shot(&self, state: &State, who: Who) -> Distance {
        let status = state.status(who);
        let spells =
            self.equipment[who].spells.iter().flatten().filter(|_| status.casts != Some(0));
        let spares = status.spares.iter().map(|spare| self.things.spare(who, spare));
        let weapons = spares.chain([status.wields]).filter_map(|item| self.traits_of(item));
        let weapons =
            weapons.filter(|weapon| weapon.used == Use::Melee || status.ammunition != Some(0));
        let reaches = spells.map(|spell| spell.reach).chain(weapons.map(|weapon| weapon.reach));
        reaches
            .map(Range::far_end)
            .filter(|_| !self.sheets[who].immobile)
            .max()
            .unwrap_or(Distance::CONTACT)
    }
}

/// Two who run at each other meet part of the way.
fn step_towards(state: &State, mover: &Mover, other: Who, movers: &[Mover]) -> Distance {
    let Mover { who, stride, .. } = *mover;
    let offset = state.offset(who, other);
    let is_still_to_come =
        |his: &&Mover| his.who == other && other > who && his.heading == Heading::Towards(who);
    let way = match movers.iter().find(is_still_to_come) {
        Some(his) => stride.min(offset.abs().share(stride, stride + his.stride)),
        None => stride,
    };
    offset.abs().min(way) * offset.direction()
}

impl State {
    fn shift(&mut self, who: Who, step: Distance, chance: &mut impl Chance<Event>) {
        if step != Distance::CONTACT {
            self.plan_mut(who).came_from = Some(self.status(who).position);
            self.conditions.retain(|it| it.on != who || !it.is_of_the_place());
            // He lets go of what he shares.
            while let Some(at) = self
                .grips
                .iter()
                .position(|(item, holder)| *holder == who && self.holders(*item).len() > 1)
            {
                self.grips.remove(at);
            }
            let status = self.status_mut(who);
            status.position = (status.position + step).on_the_line();
            chance.tell(|| Event::Moves { who, position: status.position() });
        }
    }
}
