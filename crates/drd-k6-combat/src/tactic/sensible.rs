//! The default tactic.

use super::rating::{Foes, FoesBySide};
use super::ways::{Way, each_way, has_only_blows};
use super::{Tactics, attack::Attack, footwork::footwork};
use crate::fight::{Intent, Matchups, Means, Movement, Situation};
use crate::rules::Task;

/// Fights as a competent player would, whatever the sheet's `tactic`.
///
/// - He weighs each spell, the weapon in his hand, each that he carries and each at his feet against each enemy, by the
///   rules' own odds.
/// - He goes for whoever does most harm for the fewest hit points, unless allies should bring that one
///   down anyway. He attacks further targets if they clearly pay for the penalty.
/// - He would rather fight those beside him than charge. With nobody in reach, he closes in.
/// - As he shoots or casts, he falls back from those who are coming for him, unless a friend who takes
///   the blows instead would be the greater loss. He advances on a worse shooter who is out of
///   his reach. He aims if that does more than two shots.
/// - He only ever wounds, and neither flees nor yields.
///
/// [`Tactics`] shows how your own can fall back on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sensible;

impl Tactics for Sensible {
    fn declare(&self, now: &Situation<'_>) -> Intent {
        let mut intent = Intent::WAIT;
        sensibly(now, &mut intent, &mut FoesBySide::default());
        intent
    }

    fn ignores_the_fallen(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// The `intent` comes as a wait.
#[inline(never)]
pub(super) fn sensibly(now: &Situation<'_>, intent: &mut Intent, foes: &mut FoesBySide) {
    let Situation { view, who, .. } = *now;
    if now.sheet(who).immobile {
        return;
    }
    let (enemies, has_one_way) = (
        now.enemies(),
        has_only_blows(now) && !view.scene.has_resistances && view.ground.is_empty(),
    );
    if has_one_way && !enemies.has_several() {
        return (intent.means, intent.targets) = (Some(Means::Weapon), enemies);
    }
    let foes = foes.of(now);
    if has_one_way {
        let way = Way::plain_blows(who);
        let matchups = Matchups::of(view, &way.armed).in_contact();
        if let Some(Attack { targets, .. }) = Attack::best(&matchups, &way, foes) {
            (intent.means, intent.targets) = (way.intent.means, targets);
            foes.note(&matchups, targets);
        }
        return;
    }
    let mut most = f32::MIN;
    intent.meets_a_charge = true;
    each_way(now, |way| {
        let matchups = Matchups::of(view, &way.armed);
        let Some(attack) = Attack::best(&matchups, way, foes) else { return };
        let worth = attack.worth * way.in_the_long_run(now, attack.first.who);
        if worth > most {
            let next = go_about(now, way, &attack, foes);
            if way.armed.is_as_he_came() || now.can(&next) {
                (*intent, most) = (next, worth);
            }
        }
    });
    foes.hear(view, who, intent);
}

/// What he does about an attack in this round: gets ready, closes in, aims, or makes it.
fn go_about(now: &Situation<'_>, way: &Way<'_>, attack: &Attack<'_>, foes: &Foes) -> Intent {
    let (Situation { view, who, .. }, arms, target) =
        (*now, way.armed.arms(now.view), attack.first.who);
    let if_he_can = |moving: Intent| {
        if moving.movement == Movement::Stay || now.can(&moving) {
            moving
        } else {
            moving.movement(Movement::Stay)
        }
    };
    if let Some(task) = way.first {
        return match task {
            Task::Load => Intent::WAIT.task(task),
            Task::Draw => Intent { means: None, damage_type: None, ..*way.intent },
            _ => *way.intent,
        };
    }
    if view.gap(who, target) > way.reach {
        // What he would throw, he does not draw yet.
        let meanwhile = if arms.is_thrown && arms.is_fetched { Intent::WAIT } else { *way.intent };
        return if_he_can(meanwhile.movement(Movement::Approach(target))).meeting_a_charge();
    }
    let intent = Intent { targets: attack.targets, ..*way.intent };
    if arms.is_melee() {
        return intent;
    }
    let (matchups, deals) = (Matchups::of(view, &way.armed), |it: Matchups<'_>| {
        it.against(attack.first.opponent, 1).deals[0]
    });
    let can_aim = intent.task.is_none() && !intent.targets.has_several();
    if can_aim && deals(matchups.aimed()) > deals(matchups) * (1.0 + way.rate) {
        return Intent::aim_at(target);
    }
    if_he_can(intent.movement(footwork(now, &way.armed, attack.first, foes)))
}
