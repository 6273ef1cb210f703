//! What comes of a task, at the round's end.

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use super::hands::{draw, pick_up, put_down};
use super::{Aim, Intent, Object, Scene, State, View, prevention::is_kept_from};
use crate::rules::{Event, Lasts, Restriction::Floored, Task};

/// Finishing off takes the whole round, so without an order any healing comes first.
pub(super) fn do_tasks(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    let tasks = scene.order.iter().filter_map(|who| Some((*who, state.intent(*who).task?)));
    let mut tasks = SmallVec::<[_; 16]>::from_iter(tasks);
    tasks.sort_by_key(|(_, task)| !scene.has_order && *task == Task::FinishOff);
    tasks.into_iter().for_each(|(who, task)| do_task(scene, state, who, task, chance));
}

fn do_task(
    scene: &Scene,
    state: &mut State,
    who: Who,
    task: Task,
    chance: &mut impl Chance<Event>,
) {
    if is_kept_from(state, who, task) {
        return chance.tell(|| Event::IsPrevented { who });
    }
    match (task, state.intent(who).object) {
        (Task::PickUp, Object::Item(item)) => return pick_up(scene, state, who, item, chance),
        (Task::FinishOff, Object::Fighter(target)) => {
            state.statuses[target].dead = true;
            return chance.tell(|| Event::FinishesOff { who, target });
        }
        (Task::Heal, Object::Remedy { patient: target, points }) => {
            let points = state.heal(target, points.into(), scene.sheets[target].full_hp);
            let hp = state.status(target).hp;
            return chance.tell(|| Event::Heals { who, target, points, hp });
        }
        (Task::Drink, Object::Potion(points)) => {
            let points = state.heal(who, points.into(), scene.sheets[who].full_hp);
            chance.tell(|| Event::Does { who, task });
            return chance.tell(|| Event::Heals {
                who,
                target: who,
                points,
                hp: state.status(who).hp,
            });
        }
        (Task::Draw | Task::Unsling, Object::Spare(spare)) => draw(scene, state, who, spare),
        (Task::Load, _) => state.statuses[who].loaded = true,
        (Task::Aim, Object::Fighter(at)) => state.statuses[who].aim = Some(Aim::At(at.into())),
        (Task::Aim, _) => state.statuses[who].aim = Some(Aim::Unnamed),
        (Task::StandUp, _) => state.conditions.lift(who, |it| it.restricts == Some(Floored)),
        (Task::Clear, _) => state.conditions.lift(who, |it| it.lasts == Lasts::UntilCleared),
        (Task::PutDown, _) => put_down(scene, state, who),
        _ => {}
    }
    chance.tell(|| Event::Does { who, task });
}

/// His aim is spent on any attack. A spell is spent if he got to cast it, even to defend, but a
/// purely defensive one is not counted.
pub(super) fn use_up_aim_and_spell(scene: &Scene, state: &mut State, who: Who) {
    let (view, status, plan) = (View { scene, state }, state.status(who), &state.plans[who]);
    let loses_aim = status.aim.is_some() && !plan.intent.targets.is_empty();
    if let Some(left) = status.casts {
        let attacked = plan.has_let_fly && view.armed(who).spell.is_some();
        let warded = plan.intent.does(Task::Ward) && !is_kept_from(state, who, Task::Ward);
        let has_cast = attacked || (warded && !view.sheet(who).has_defensive_spell());
        state.statuses[who].casts = Some(left.saturating_sub(has_cast.into()));
    }
    if loses_aim {
        state.statuses[who].aim = None;
    }
}

/// He leaves the fight at once, and attacks on him lapse.
#[cold]
pub(super) fn surrender(state: &mut State, who: Who, chance: &mut impl Chance<Event>) {
    chance.tell(|| Event::Does { who, task: Task::Surrender });
    (state.statuses[who].escaped, state.statuses[who].surrendered) = (true, true);
    state.declare(who, &Intent { uses: state.intent(who).uses, ..Intent::WAIT });
    for plan in &mut state.plans {
        plan.pending.remove(who);
        plan.intent.targets.remove(who);
    }
}
