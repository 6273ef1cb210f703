//! What a party keeps from one fight of a day to the next, and what a rest gives back.

use dice_core::{
    Chance, Group, Who,
    ability::{Counts, Told},
};

use super::{Plan, Scene, State, Status, View, state::are_spread};
use crate::rules::{Condition, Dose, Event, Lasts};
use crate::sheet::ItemId;

/// Wounds, poison in the blood, spells, missiles, doses and counters stay as they are. The rest
/// starts afresh, and each has picked up his weapons.
pub(crate) fn carry_over(scene: &Scene, state: &mut State, party: Group, old: View<'_>) {
    for who in party.iter() {
        let Status { hp, ammunition, casts, serious_wounds, dead, .. } = *old.status(who);
        state.statuses[who] =
            Status { hp, ammunition, casts, serious_wounds, dead, ..state.statuses[who] };
        let natural = scene.sheets[who]
            .claws
            .or(scene.sheets[who].touch)
            .filter(|it| *it != ItemId::weapon_of(who));
        for item in natural.into_iter().chain([ItemId::weapon_of(who)]) {
            state.used_doses.extend(std::iter::repeat_n(item, doses_used(scene, item, old)));
        }
    }
    let is_theirs = |dose: &Dose| party.contains(dose.victim);
    state.doses.retain(|it| !is_theirs(it));
    state.doses.extend(old.doses.iter().copied().filter(is_theirs));
    let is_a_wound = |it: &Condition| party.contains(it.on) && it.lasts == Lasts::UntilHealed;
    state.conditions.all.retain(|it| !is_a_wound(it));
    let wounds = old.conditions.all.iter().filter(|it| is_a_wound(it) && it.against.is_none());
    state.conditions.all.extend(wounds.map(|it| Condition { by: None, is_waiting: false, ..*it }));
    scene.abilities.bring(&mut state.ledger, party, (&old.scene.abilities, &old.ledger));
    line_up(state, party);
}

/// A thing has another place in each scene, but the same name.
fn doses_used(scene: &Scene, item: ItemId, old: View<'_>) -> usize {
    let thing = &scene.things[item];
    let Some(doses) = thing.poison.and(thing.doses) else { return 0 };
    let same = old.scene.things.0.iter().position(|it| it.name == thing.name);
    let left = same.and_then(|place| old.doses_left(ItemId::at(place))).unwrap_or(0);
    (doses - left).max(0) as usize
}

/// Gives back hit points, spells and counters, but never past what he has in the `morning`.
pub(crate) fn rest(
    scene: &Scene,
    state: &mut State,
    who: Who,
    (gives, morning): (&Counts, &Scene),
    chance: &mut impl Chance<Event>,
) {
    let (had, most) = (*state.status(who), morning.start.status(who));
    if had.dead {
        return;
    }
    let amount = |name: &str, lacking: i32| gives.get(name).map_or(0, |it| lacking.clamp(0, *it));
    let healed = state.heal(who, amount("heals", most.hp - had.hp), scene.sheets[who].full_hp);
    if healed > 0 {
        chance.tell(|| Told::regained(who, "hp", healed, had.hp + healed).into());
    }
    if let Some((casts, most)) = had.casts.zip(most.casts)
        && let regained @ 1.. = amount("casts", i32::from(most) - i32::from(casts))
    {
        state.statuses[who].casts = Some(casts + regained as u16);
        chance.tell(|| Told::regained(who, "casts", regained, i32::from(casts) + regained).into());
    }
    scene.abilities.refill(&mut state.ledger, who, (gives, &morning.abilities), chance);
    line_up(state, Group::of(who));
}

/// Any of them may have fallen or risen.
fn line_up(state: &mut State, these: Group) {
    these.iter().for_each(|who| state.plans[who] = Plan::idle(state.status(who).fall()));
    state.statuses.count_heads();
    state.is_spread = are_spread(&state.statuses);
    state.let_go();
}
