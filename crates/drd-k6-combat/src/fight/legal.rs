//! Which intents the rules allow (Czech: půjde to udělat?). A declared round, a player's answer, the
//! list of options and a tactic all ask here. A declared round first drops, with a warning, targets past
//! the most and a task of the immobile. What the round itself then stops is in `prevention`.

use dice_core::{Group, Who};

use super::prevention::{HELD, HELD_DOWN};
use super::reach::{charges, reach};
use super::speed::{ROOTED, pace, stride};
use super::{Error, Intent, Means, Movement, Object, Problem::*, View, require};
use crate::rules::Restriction::{self, Blocked, Pinned, Silenced};
use crate::rules::{Arms, Effect, Effects, Pace, Task};
use crate::sheet::{Distance, Grip, ItemId, Preset, Spare, Traits, Use};

type Verdict = Result<(), Error>;

/// Whether he may declare this, having `heard` the intents of those.
pub(crate) fn legal(view: View<'_>, who: Who, intent: &Intent, heard: Group) -> Verdict {
    possible(view, who, intent)?;
    let most = view.most_targets(who, intent);
    require(intent.targets.len() <= most, "targets", MostTargets { most })?;

    // One who charges him is within his reach.
    let arms = view.arms(who, intent);
    let comes = |target| heard.contains(target) && arms.is_melee() && charges(view, target, who);
    let reach = reach(view, who, intent, &arms);
    let mut gaps = intent.targets.iter().filter(|it| !comes(*it)).map(|it| view.gap(who, it));
    let Some(gap) = gaps.find(|gap| *gap > reach) else { return Ok(()) };
    Err(Error::new("targets", OutOfReach { distance: gap.in_rounds(), reach: reach.in_rounds() }))
}

/// All of [`legal`] that does not depend on where his targets are, or on what they do.
pub(crate) fn possible(view: View<'_>, who: Who, intent: &Intent) -> Verdict {
    able(view, who, intent)?;
    if let Some(counter) =
        intent.uses.filter(|it| view.scene.abilities.count(&view.ledger, who, *it) <= 0)
    {
        return Err(Error::new(
            "uses",
            UsedUp { name: view.scene.abilities.name_of(counter).into() },
        ));
    }
    intent.task.map_or(Ok(()), |it| task(view, who, intent, it))?;
    movement(view, who, intent)?;
    let prevents = intent.prevents.is_none() || intent.aims.has(Effect::Prevent);
    require(prevents, "prevents", OutsideIntent { effect: Effect::Prevent })?;
    if intent.targets.is_empty() { Ok(()) } else { attack(view, who, intent) }
}

/// Finishing somebody off takes a round in which nobody attacks him. Only a declared round knows
/// that beforehand.
pub(crate) fn undisturbed(view: View<'_>, who: Who) -> Verdict {
    let attacker = view.everybody().find(|other| view.intent(*other).targets.contains(who));
    attacker.filter(|_| view.intent(who).does(Task::FinishOff)).map_or(Ok(()), |attacker| {
        let attacker = view.scene.cast.name(attacker).into();
        Err(Error::new("victim", FinishingUnderAttack { attacker }))
    })
}

/// One who is out can still crawl. The unconscious and the gone do nothing.
fn able(view: View<'_>, who: Who, intent: &Intent) -> Verdict {
    let (status, name) = (view.status(who), || view.scene.cast.name(who).to_owned());
    let acts = !intent.targets.is_empty() || intent.task.is_some();
    let stirs = acts || intent.movement != Movement::Stay;
    if (acts && status.is_out()) || (stirs && (status.is_unconscious() || status.escaped)) {
        return Err(Error::new("who", CannotAct { name: name() }));
    }
    if intent.does(Task::Surrender) {
        return Ok(());
    } else if view.sheet(who).immobile && intent.task.is_some() {
        return Err(Error::new("task", Immobile { name: name() }));
    }
    let only_struggles =
        intent.task.is_none() && intent.aims == Effects::NONE.and(Effect::BreakHold);
    let only_defends = intent.targets.is_empty() && intent.does(Task::FullDefence);
    let needs_an_arm = acts && !only_struggles && !only_defends;
    require(!needs_an_arm || !view.conditions.has_no_arm(who), "who", NoArm)
}

fn movement(view: View<'_>, who: Who, intent: &Intent) -> Verdict {
    let (other, least) = match intent.movement {
        Movement::Stay => return Ok(()),
        Movement::Approach(other) | Movement::Retreat(other) => (other, Pace::Half),
        Movement::Flee(other) => (other, Pace::Run),
    };
    require(view.others(who).contains(other), "movement", NeedsTarget)?;
    require(pace(view, who, intent) >= least, "movement", CannotMoveSo)?;
    let crawls = view.status(who).is_out();
    if crawls || intent.fights_free() { Ok(()) } else { free_of(view, who, ROOTED, "movement") }
}

fn attack(view: View<'_>, who: Who, intent: &Intent) -> Verdict {
    require((intent.targets - view.others(who)).is_empty(), "targets", NeedsTarget)?;
    let (arms, status) = (view.arms(who, intent), view.status(who));
    means(view, who, intent, &arms)?;
    if let Some(task) = intent.task {
        require(task.leaves_time_for(&arms), "task", DoesNotFit { task })?;
    }
    let flees = matches!(intent.movement, Movement::Flee(_));
    require(!flees || !arms.is_melee(), "movement", CannotMoveSo)?;
    let has_the_arms = arms.weapon.grip != Grip::TwoHanded || view.has_both_arms(who);
    require(has_the_arms, "weapon", ArmUnusable)?;
    require(arms.weapon.used != Use::Crossbow || status.loaded, "loaded", Unloaded)?;
    // Each target takes a missile, unless it strikes an area.
    if let Some(left) = status.ammunition.filter(|_| arms.takes_ammunition()) {
        let needed = if arms.strikes_an_area() { 1 } else { intent.targets.len() };
        require(needed <= left.into(), "ammunition", OutOfAmmunition { left: left.into() })?;
    }
    if let Some(damage_type) = intent.damage_type.filter(|picked| *picked != arms.damage_type) {
        return Err(Error::new("damage_type", WrongDamageType { damage_type }));
    }
    if let Some(&effect) = intent.aims.iter().find(|it| !arms.is_melee() && it.needs_contact()) {
        return Err(Error::new("aims", NeedsContact { effect }));
    }
    intent.targets.iter().try_for_each(|target| {
        let has_gaps = view.sheet(target).incomplete_armor;
        require(has_gaps || !intent.aims.has(Effect::BypassArmor), "aims", ArmorIsComplete)?;
        require(!view.status(target).escaped, "targets", NeedsTarget)
    })
}

/// Whether he has what he means to attack with.
fn means(view: View<'_>, who: Who, intent: &Intent, arms: &Arms) -> Verdict {
    match view.means(who, intent) {
        Means::Spell => {
            require(!view.sheet(who).spells.is_empty(), "means", NoSpell)?;
            require(arms.spell.is_some(), "means", DefensiveSpell)?;
            require(!intent.does(Task::Ward), "task", TwoSpells)?;
            require(view.status(who).casts != Some(0), "casts", OutOfCasts)?;
            free_of(view, who, &[Silenced], "means")
        }
        Means::Throw => require(arms.weapon.can_be_thrown(), "means", NotThrowable),
        Means::Item => {
            require(view.scene.things.weapon(intent.item()).is_some(), "means", NoWeaponToPickUp)
        }
        Means::Weapon | Means::Unarmed => Ok(()),
    }
}

fn task(view: View<'_>, who: Who, intent: &Intent, task: Task) -> Verdict {
    let (sheet, status) = (view.sheet(who), view.status(who));
    let needed = |field| Err(Error::new(field, NeededWith { other: task.name() }));
    let is_beside =
        |other| view.scene.cast.everybody().contains(other) && view.in_contact(who, other);
    match (task, intent.object) {
        (Task::Load, _) => {
            let weapon = view.scene.things.weapon(status.hands.weapon);
            require(weapon.is_some_and(|it| it.used == Use::Crossbow), "task", NothingToLoad)?;
            require(view.has_both_arms(who), "task", ArmUnusable)
        }
        (Task::Ward, _) => {
            require(!sheet.spells.is_empty(), "task", NoSpell)?;
            require(sheet.has_defensive_spell() || status.casts != Some(0), "casts", OutOfCasts)?;
            free_of(view, who, &[Silenced], "task")
        }
        (Task::StandUp, _) if !intent.fights_free() => free_of(view, who, HELD_DOWN, "task"),
        (Task::Aim, Object::Fighter(target)) => {
            require(view.others(who).contains(target), "targets", NeedsTarget)
        }
        (Task::FinishOff, Object::Fighter(victim)) => {
            require(is_beside(victim) && view.status(victim).is_out(), "victim", NotHelpless)?;
            free_of(view, who, HELD, "victim")
        }
        (Task::FinishOff, _) => needed("victim"),
        (Task::Heal, Object::Remedy { patient, .. }) => {
            let is_there = is_beside(patient) && !view.status(patient).escaped;
            require(is_there && !view.status(patient).dead, "patient", CannotHeal)
        }
        (Task::Heal, _) => needed("patient"),
        (Task::Drink, Object::Nothing | Object::Potion(0)) => needed("heals"),
        (Task::PickUp, Object::Item(item)) => pick_up(view, who, intent, item),
        (Task::PickUp, _) => needed("item"),
        (Task::Draw | Task::Unsling, Object::Spare(spare)) => {
            draw(view, who, spare, intent.off_hand)
        }
        (Task::Draw | Task::Unsling, _) if !status.spares.is_empty() => needed("draws"),
        _ => Ok(()),
    }
}

fn draw(view: View<'_>, who: Who, spare: Spare, into_off_hand: bool) -> Verdict {
    let (status, things) = (view.status(who), &view.scene.things);
    let weapon = things.weapon(view.spare(who, spare).filter(|_| status.spares.contains(spare)));
    require(weapon.is_some(), "draws", NotCarried)?;
    if !into_off_hand {
        return Ok(());
    }
    let main = things.weapon(status.hands.weapon).unwrap_or(Preset::Unarmed.traits());
    hands_enough(main, weapon, status.hands.shield.is_some())
        .map_err(|error| Error::new("off_hand", error.problem))?;
    require(view.has_both_arms(who), "off_hand", ArmUnusable)
}

/// Whether anybody can hold all this.
pub(crate) fn hands_enough(weapon: Traits, second: Option<Traits>, shield: bool) -> Verdict {
    let two_handed = [weapon].iter().chain(&second).any(|it| it.grip == Grip::TwoHanded);
    require(!(shield && (two_handed || second.is_some())), "shield", ShieldNeedsAHand)?;
    require(!(two_handed && second.is_some()), "off_hand", NeedsBothHands)
}

fn pick_up(view: View<'_>, who: Who, intent: &Intent, item: ItemId) -> Verdict {
    require(view.scene.things.get(item).is_some_and(|it| it.is_loose), "item", NoWeaponToPickUp)?;
    // Only one who lies there out gives a thing up; one who has got away has taken it along.
    let keeps = |other: Who| !view.status(other).is_out() || view.status(other).escaped;
    // What two have hold of can be tugged for.
    let holders = view.holders(item);
    let is_held = !holders.contains(who) && holders.iter().any(keeps);
    let is_worn = view.wielder(item).is_some_and(keeps) || view.is_carried(item);
    require(!is_held && !is_worn, "item", ItemIsHeld)?;

    // He can run to it, if that is also where he strikes and whither he goes.
    if let Some(place) = view.place_of(item, who) {
        let mut others = intent.targets.iter().chain(intent.movement.way().map(|(_, other)| other));
        let is_there =
            |other| view.others(who).contains(other) && view.status(other).position == place;
        let goes_there = !intent.movement.draws_back() && others.all(is_there);
        let reach = if goes_there { stride(view, who, intent) } else { Distance::CONTACT };
        let gap = (place - view.status(who).position).abs();
        require(gap <= reach, "item", ItemOutOfReach { distance: gap.in_rounds() })?;
    }
    if intent.fights_free() { Ok(()) } else { free_of(view, who, &[Blocked, Pinned], "item") }
}

fn free_of(view: View<'_>, who: Who, restrictions: &[Restriction], path: &str) -> Verdict {
    let restriction = view.conditions.first_of(who, restrictions);
    restriction.map_or(Ok(()), |restriction| Err(Error::new(path, Restricted { restriction })))
}
