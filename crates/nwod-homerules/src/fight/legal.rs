//! Whether an action is legal. The options, a typed line, a declared action and a tactic all come here.

use dice_core::{Who, in_range};

use super::{Action, Conduct, Error, Problem::*, Situation, require};
use crate::rules::{Pace, Way};
use crate::sheet::{Gun, ranges};

/// For one who can act. An action that is legal as a turn begins stays so, because on a map one who
/// cannot reach his target runs at him.
pub(crate) fn legal(
    now: &Situation<'_>,
    conduct @ Conduct { way, action, .. }: Conduct,
) -> Result<(), Error> {
    let gun = || now.gun().ok_or_else(|| Error::new("weapon", NotAGun));
    let (abilities, cost) = (&now.scene.abilities, now.scene.cost(now.who, &conduct));
    if let Some(counter) = cost.filter(|it| abilities.count(&now.state.ledger, now.who, *it) <= 0) {
        return Err(Error::new("uses", UsedUp { name: abilities.name_of(counter).into() }));
    }
    if let Some(way) = way {
        legal(now, Action::Move(way).into())?;
    }
    match action {
        Action::Wait | Action::Dodge | Action::Surrender => Ok(()),
        Action::Move(_) | Action::Aim | Action::Delay(_) if now.has_moved() || way.is_some() => {
            Err(Error::new("action", HasMoved))
        }
        Action::Move(way) | Action::Run(way) => can_go(now, way),
        Action::Delay(other) => {
            let waits = (now.state.to_act & now.state.standing()).contains(other);
            require(waits && other != now.who, "after", NotStillToAct)
        }
        Action::Aim | Action::Reload => gun().map(drop),
        Action::Heal(patient, ..) => {
            require(now.scene.cast.everybody().contains(patient), "target", NeedsTarget)
        }
        Action::Strike(target, swing) => {
            require(swing.unarmed || now.gun().is_none(), "weapon", NotForMelee)?;
            is_another(now, target, "target")?;
            in_range("modifier", swing.modifier, ranges::MODIFIER)?;
            if now.scene.has_map() || now.can_strike(target, Pace::Run) {
                return Ok(());
            }
            let (name, distance_m) = (now.scene.cast.name(now.who).into(), now.distance_to(target));
            Err(Error::new("distance_m", TooFarToStrike { name, distance_m }))
        }
        Action::Shoot(target, trigger) => {
            let gun = gun()?;
            is_another(now, target, "target")?;
            in_range("modifier", trigger.modifier, ranges::MODIFIER)?;
            can_fire(gun, trigger.bullets, now.rounds_left())?;
            if now.scene.has_map() {
                Ok(())
            } else {
                reaches(gun, now.distance_to(target), now.status(now.who).aimed > 0)
            }
        }
        Action::Burst { target, bullets, arc_deg } => {
            require(now.scene.sheets.options.is_house(), "action", NoBurstAsWritten)?;
            require(now.scene.has_map(), "action", NeedsMap)?;
            is_another(now, target, "target")?;
            can_spray(gun()?, "action")?;
            can_fire(gun()?, bullets, now.rounds_left())?;
            in_range("arc_deg", arc_deg, 1..=ranges::MAX_ARC_DEG)
        }
    }
}

impl Situation<'_> {
    /// Whether the rules allow him this action, and if not, which of them forbids it.
    pub fn check(&self, action: Action) -> Result<(), Error> {
        legal(self, action.into())
    }
}

fn is_another(now: &Situation<'_>, other: Who, path: &str) -> Result<(), Error> {
    let is_there = now.scene.cast.everybody().contains(other) && !now.status(other).surrendered;
    require(other != now.who && is_there, path, NeedsTarget)
}

fn can_go(now: &Situation<'_>, way: Way) -> Result<(), Error> {
    let (field, other) = match way {
        Way::Toward(other) => ("toward", Some(other)),
        Way::AwayFrom(other) => ("away_from", Some(other)),
        Way::To(_) => ("to", None),
    };
    require(now.scene.has_map(), field, NeedsMap)?;
    other.map_or(Ok(()), |other| is_another(now, other, field))
}

/// Whether a gun can fire so many `bullets` at once, with so many `rounds` in it.
pub(crate) fn can_fire(gun: &Gun, bullets: i32, rounds: i32) -> Result<(), Error> {
    in_range("bullets", bullets, 1..=ranges::MAX_ROUNDS)?;
    require(bullets == 1 || gun.automatic, "bullets", NotAutomatic { bullets })?;
    require(rounds > 0, "bullets", Empty)?;
    require(bullets <= rounds, "bullets", TooFewRounds { bullets, rounds })
}

/// Whether it can fire the burst that the field at `path` calls for.
pub(crate) fn can_spray(gun: &Gun, path: &str) -> Result<(), Error> {
    require(gun.automatic, path, BurstNeedsAutomatic)
}

pub(crate) fn reaches(gun: &Gun, distance_m: f64, aimed: bool) -> Result<(), Error> {
    let reach_m = gun.reach_m(aimed);
    require(distance_m <= gun.reach_m(true), "distance_m", OutOfReach { distance_m, reach_m })?;
    require(distance_m <= reach_m, "distance_m", NeedsAim { distance_m, reach_m })
}
