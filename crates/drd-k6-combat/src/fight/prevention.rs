//! What the round so far has kept a fighter from (Czech: zabránění).

use dice_core::{Group, Who};

use super::{Means, State, plan::Claim};
use crate::rules::{Restriction, Task};
use crate::sheet::ItemId;

/// What keeps a floored fighter down.
pub(super) const HELD_DOWN: &[Restriction] = &[Restriction::Pinned, Restriction::ArmPinned];

/// What leaves him no peace to finish anybody off.
pub(super) const HELD: &[Restriction] =
    &[Restriction::Grabbed, Restriction::Pinned, Restriction::ArmPinned];

/// Whether what has happened in this round stops his task.
pub(super) fn is_kept_from(state: &State, who: Who, task: Task) -> bool {
    let (plan, conditions) = (&state.plans[who], &state.conditions);
    let is_stopped = match task {
        // It takes an undisturbed round.
        Task::FinishOff => {
            plan.intent.victim().is_some_and(|it| !state.status(it).is_out())
                || conditions.first_of(who, HELD).is_some()
                || state.plans.iter().any(|other| other.intent.targets.contains(who))
        }
        Task::StandUp => plan.is_halted || conditions.first_of(who, HELD_DOWN).is_some(),
        Task::PickUp => !gets_to_item(state, who),
        Task::Ward => plan.is_halted || !can_cast(state, who),
        // These work after the round's wounds, too late for one whom those put out.
        Task::Drink | Task::Heal => {
            let has_run_off = plan.intent.patient().is_some_and(|it| !state.in_contact(who, it));
            plan.is_halted || state.status(who).is_out() || has_run_off
        }
        Task::Load => plan.is_halted || conditions.is(who, Restriction::ArmPinned),
        _ => plan.is_halted,
    };
    is_stopped || !plan.can_act() || (task != Task::FullDefence && conditions.has_no_arm(who))
}

/// Whether nothing has stopped his spell.
pub(super) fn can_cast(state: &State, who: Who) -> bool {
    !state.plans[who].is_interrupted && !state.conditions.is(who, Restriction::Silenced)
}

/// Whether he has not got the weapon that he meant to draw or pick up, and strike with.
#[inline(always)]
pub(super) fn lacks_weapon(state: &State, who: Who) -> bool {
    let plan = &state.plans[who];
    match (plan.intent.means, plan.intent.item()) {
        (Some(Means::Item), Some(item)) => !gets_to_item(state, who) || shares(state, who, item),
        (Some(Means::Unarmed), _) => false,
        _ => plan.is_halted && plan.intent.does(Task::Draw),
    }
}

pub(super) fn reaching_for(state: &State, item: ItemId) -> Group {
    state.everybody().filter(|who| state.intent(*who).item() == Some(item)).collect()
}

/// Whether he gets a hand on the item that he reaches for.
fn gets_to_item(state: &State, who: Who) -> bool {
    let is_kept_off =
        state.conditions.is_blocked(who) || state.conditions.is(who, Restriction::Pinned);
    state.plans[who].claim != Claim::Lost && !state.plans[who].is_halted && !is_kept_off
}

/// Whether another has the other end. One who tied with him, but was stopped, has not.
pub(super) fn shares(state: &State, who: Who, item: ItemId) -> bool {
    let mut rivals = (reaching_for(state, item) - Group::of(who)).iter();
    let holders = (state.holders(item) & state.standing()) - Group::of(who);
    state.plans[who].claim == Claim::Shared
        && (!holders.is_empty() || rivals.any(|rival| !is_kept_from(state, rival, Task::PickUp)))
}
