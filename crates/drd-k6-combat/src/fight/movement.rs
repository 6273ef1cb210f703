//! Moving in a fight (Czech: pohyb v boji).

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use super::speed::{stride, top_speed};
use super::{Movement, Scene, State, View, reach::strikes_beside};
use crate::rules::{Condition, Event, Gait};
use crate::sheet::{Distance, Range, Use};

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

/// One who attacks hand to hand closes in by himself.
fn heading(view: View<'_>, who: Who) -> Option<Heading> {
    let intent = view.intent(who);
    match intent.movement {
        Movement::Stay if intent.targets.is_empty() => {
            view.place_of(intent.item()?, who).map(Heading::To)
        }
        Movement::Stay if intent.targets.iter().all(|it| view.in_contact(who, it)) => None,
        Movement::Stay => {
            let goal = view.armed(who).is_melee().then(|| strikes_beside(view, who));
            goal.filter(|goal| !view.in_contact(who, *goal)).map(Heading::Towards)
        }
        Movement::Approach(other) => Some(Heading::Towards(other)),
        Movement::Retreat(other) | Movement::Flee(other) => Some(Heading::AwayFrom(other)),
    }
}

/// How his moving bears on a clash with `other`.
pub(super) fn gait(view: View<'_>, who: Who, other: Who) -> Gait {
    let Some(heading) = heading(view, who) else { return Gait::default() };
    let intent = view.intent(who);
    let stride = stride(view, who, intent);
    let (has_way_to_go, turns_his_back) = match heading {
        Heading::Towards(goal) => {
            let passes_him = view.is_on_the_way(who, other, goal)
                && !view.in_contact(goal, other)
                && stride > view.gap(who, other);
            (!view.in_contact(who, goal), passes_him && !intent.targets.contains(other))
        }
        _ => (true, matches!(intent.movement, Movement::Flee(_))),
    };
    let sets_off = has_way_to_go && stride > Distance::CONTACT;
    let runs = sets_off && stride >= view.sheet(who).speed.run().max(Distance::RUN);
    Gait { sets_off, runs, turns_his_back }
}

/// Those who draw back move first, and then the others follow them.
pub(super) fn move_everybody(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    // Who moves is fixed first, so that one in contact keeps up with nobody.
    let movers = SmallVec::<[_; 16]>::from_iter(
        scene
            .declarers
            .iter()
            .filter(|who| state.stirring.contains(**who))
            .filter_map(|who| mover(View { scene, state }, *who)),
    );
    for Mover { who, heading, stride } in movers.iter().copied() {
        if let Heading::AwayFrom(other) = heading {
            let step = stride * way_back(View { scene, state }, who, other);
            shift(state, who, step, chance);
        }
    }
    for (place, mover) in movers.iter().enumerate() {
        let step = match mover.heading {
            Heading::Towards(other) => step_towards(state, mover, other, &movers[place..]),
            Heading::To(place) => {
                (place - state.status(mover.who).position).clamp(mover.stride * -1, mover.stride)
            }
            Heading::AwayFrom(_) => continue,
        };
        shift(state, mover.who, step, chance);
    }

    for Mover { who, .. } in movers.iter().copied() {
        if escapes(View { scene, state }, who) {
            state.statuses[who].escaped = true;
            chance.tell(|| Event::Escapes { who });
        }
    }
}

/// One who is put out or stopped stays where he was hit. If he had charged, that is at his target.
fn mover(view: View<'_>, who: Who) -> Option<Mover> {
    let plan = &view.plans[who];
    let goes_on = heading(view, who)
        .filter(|_| view.status(who).fall() <= plan.began)
        .map(|heading| Mover { who, heading, stride: stride(view, who, &plan.intent) });
    let run = view.sheet(who).speed.run();
    let arrives = |target| Mover { who, heading: Heading::Towards(target), stride: run };
    goes_on.filter(|mover| mover.stride > Distance::CONTACT).or_else(|| plan.charged.map(arrives))
}

/// From contact he draws back away from his other enemies, or else the way that his side came.
fn way_back(view: View<'_>, who: Who, from: Who) -> i32 {
    let enemies = view.scene.cast.enemies_of(who);
    let from_enemies = |place: &dyn Fn(Who) -> Distance| {
        enemies.iter().map(|it| (place(who) - place(it)).direction()).sum::<i32>().signum()
    };
    let by_listing = if enemies.first() > Some(who) { -1 } else { 1 };
    let ways = [
        view.offset(from, who).direction(),
        from_enemies(&|each| view.status(each).position),
        from_enemies(&|each| view.scene.entrances[each].position),
    ];
    ways.into_iter().find(|way| *way != 0).unwrap_or(by_listing)
}

/// Two who run at each other meet part of the way.
fn step_towards(state: &State, mover: &Mover, other: Who, still_to_come: &[Mover]) -> Distance {
    let Mover { who, stride, .. } = *mover;
    let offset = state.offset(who, other);
    let runs_at_him = |his: &&Mover| his.who == other && his.heading == Heading::Towards(who);
    let way = match still_to_come.iter().find(runs_at_him) {
        Some(his) => stride.min(offset.abs().share(stride, stride + his.stride)),
        None => stride,
    };
    offset.abs().min(way) * offset.direction()
}

fn shift(state: &mut State, who: Who, step: Distance, chance: &mut impl Chance<Event>) {
    if step == Distance::CONTACT {
        return;
    }
    state.plans[who].came_from = Some(state.status(who).position);
    state.conditions.lift(who, Condition::is_of_the_place);
    // He lets go of what he shares.
    let is_shared =
        |(item, holder): &(_, Who)| *holder == who && state.holders(*item).has_several();
    state.grips = state.grips.iter().filter(|grip| !is_shared(grip)).copied().collect();
    let status = &mut state.statuses[who];
    status.position = (status.position + step).on_the_line();
    chance.tell(|| Event::Moves { who, position: status.position() });
}

/// One who flees, and can be neither caught nor shot, is gone.
fn escapes(view: View<'_>, who: Who) -> bool {
    let way = (view.status(who).position - view.stood_at(who)).direction();
    let is_left_behind = |enemy| {
        view.offset(enemy, who).direction() == way
            && way != 0
            && top_speed(view, enemy) <= top_speed(view, who)
            && view.gap(who, enemy) > longest_shot(view, enemy)
    };
    matches!(view.intent(who).movement, Movement::Flee(_))
        && view.enemies(who).iter().all(is_left_behind)
}

/// How far his spells and his missiles reach, those that he carries included.
fn longest_shot(view: View<'_>, who: Who) -> Distance {
    let (sheet, status) = (view.sheet(who), view.status(who));
    let spells = sheet.spells.iter().flatten().filter(|_| status.casts != Some(0));
    let items =
        status.spares.iter().map(|spare| view.spare(who, spare)).chain([status.hands.weapon]);
    let weapons = items.filter_map(|item| view.scene.things.weapon(item));
    let weapons =
        weapons.filter(|weapon| weapon.used == Use::Melee || status.ammunition != Some(0));
    let reaches = spells.map(|spell| spell.reach).chain(weapons.map(|weapon| weapon.reach));
    reaches.filter(|_| !sheet.immobile).max().unwrap_or(Range::Contact).far_end()
}
