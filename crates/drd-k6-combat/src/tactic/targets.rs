//! Picking targets as a sheet says.

use dice_core::{Chance, Die, Group, Who};

use super::rating::rate;
use crate::fight::{Intent, Situation, View};
use crate::rules::{Arms, Event, Purpose};

/// The die of a fighter who picks his targets at random.
#[inline]
pub(crate) fn lot_of(who: Who, chance: &mut impl Chance<Event>) -> impl FnMut(Die) -> i32 {
    #[inline(always)]
    move |die| chance.roll_for(die, || Event::roll(who, Purpose::Target, None, &[]))
}

/// One, or as many as his spell is made for, unless he says otherwise.
#[inline]
pub(crate) fn targets_at_once(view: View<'_>, who: Who, arms: &Arms) -> usize {
    let usual = if arms.spell.is_some() { arms.most_targets() } else { 1 };
    view.sheet(who).targets.map_or(usual, |own| arms.most_targets().min(own.into()))
}

#[inline(always)]
pub(crate) fn pick(
    now: &Situation<'_>,
    way: &Intent,
    enemies: Group,
    lot: &mut impl FnMut(Die) -> i32,
) -> Option<Who> {
    let Situation { view, who, .. } = *now;
    let (gap, hp) = (|enemy| view.gap(who, enemy), |enemy| view.status(enemy).hp);
    let worth = |enemy| rate(now, way, enemy);
    view.sheet(who).tactic.pick((&view.scene.cast, enemies), gap, hp, worth, lot)
}

/// Gives an intent that has no targets as many as he attacks at once, from among the `enemies`.
/// Those who are `preferred` come before any that he picks.
#[inline(always)]
pub(crate) fn pick_targets(
    now: &Situation<'_>,
    intent: &mut Intent,
    arms: &Arms,
    (mut enemies, mut preferred): (Group, impl Iterator<Item = Who>),
    lot: &mut impl FnMut(Die) -> i32,
) {
    let Situation { view, who, .. } = *now;
    let missiles = view.status(who).ammunition.filter(|_| arms.takes_ammunition());
    let most = targets_at_once(view, who, arms).min(missiles.map_or(usize::MAX, usize::from));

    for still_to_pick in (0..most).rev() {
        let next = preferred.find(|it| enemies.contains(*it));
        let Some(target) = next.or_else(|| pick(now, intent, enemies, lot)) else {
            return;
        };
        intent.name_target(target);
        if still_to_pick > 0 {
            // One blow or one area reaches only those who stand together.
            let is_left = |other: &Who| {
                *other != target && (!arms.strikes_one_place() || view.in_contact(target, *other))
            };
            enemies = enemies.iter().filter(is_left).collect();
        }
    }
}
