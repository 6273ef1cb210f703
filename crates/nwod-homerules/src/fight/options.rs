//! The plain actions that are open to a fighter, as a player is offered them.

use dice_core::Who;

use super::{Action, Situation};
use crate::rules::{Pace, REACH_M, Swing, Trigger, Way};
use crate::sheet::DamageType;

/// The commonest come first. None spends Willpower: only an order does.
pub(crate) fn plain_actions(now: &Situation<'_>) -> Vec<Action> {
    let is_legal = |action: &Action| now.check(*action).is_ok();
    let attacks = |enemy| attacks_on(now, enemy).filter(is_legal);
    let reloads = now.gun().is_some_and(|gun| now.rounds_left() < gun.rounds());
    let points = now.sheet(now.who).habits.heals;
    let can_be_healed = |friend: &Who| {
        let track = now.status(*friend).track;
        points > 0
            && !now.status(*friend).surrendered
            && track.damage().lethal > 0
            && !track.is_dead()
    };
    let patients = now.allies().iter().filter(can_be_healed);
    let heals = patients.map(|friend| Action::Heal(friend, DamageType::Lethal, points));
    let readies = [Action::Aim].into_iter().chain(reloads.then_some(Action::Reload));
    let others = readies.chain([Action::Dodge]).chain(heals).chain([Action::Wait]);
    let moves = ways(now).flat_map(|way| [Action::Move(way), Action::Run(way)]);
    (now.enemies().iter().filter_map(|enemy| attacks(enemy).next()))
        .chain(others.filter(is_legal))
        .chain(now.enemies().iter().flat_map(|enemy| attacks(enemy).skip(1)))
        .chain(moves)
        .collect()
}

/// Those that reach: one bullet; from an automatic also his usual number, three, all that he has,
/// and a burst; and a blow, with his fist if he holds a gun.
fn attacks_on(now: &Situation<'_>, target: Who) -> impl Iterator<Item = Action> {
    let (sheet, rounds) = (now.sheet(now.who), now.rounds_left());
    let reaches =
        |aimed| now.gun().is_some_and(|gun| gun.band(now.distance_to(target), aimed).is_some());
    let is_automatic = now.gun().is_some_and(|gun| gun.automatic);
    let runs = match (reaches(now.status(now.who).aimed > 0), is_automatic) {
        (true, true) => 4,
        (reaches, _) => reaches.into(),
    };
    let shots = [sheet.habits.bullets, 1, 3, rounds].into_iter().take(runs).map(move |bullets| {
        Action::Shoot(target, Trigger { bullets: rounds.min(bullets), ..Trigger::usual(sheet) })
    });
    let sprays = is_automatic && rounds > 1 && now.scene.has_map() && reaches(false);
    let swing = Swing::with_what_he_has(sheet);
    let blow = now.can_strike(target, Pace::Run).then_some(Action::Strike(target, swing));
    shots.chain(sprays.then(|| Action::usual_burst(sheet, target, rounds))).chain(blow)
}

/// Toward each enemy, and away from the nearest, if he is free to move.
fn ways(now: &Situation<'_>) -> impl Iterator<Item = Way> {
    let enemies = now.enemies().iter().filter(|_| now.scene.has_map() && !now.has_moved());
    let nearest =
        enemies.clone().min_by(|a, b| now.distance_to(*a).total_cmp(&now.distance_to(*b)));
    let apart = enemies.filter(|enemy| now.distance_to(*enemy) > REACH_M);
    apart.map(Way::Toward).chain(nearest.map(Way::AwayFrom))
}
