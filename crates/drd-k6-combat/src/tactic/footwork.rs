//! Where one who shoots or casts goes meanwhile.

use dice_core::{Group, Who};

use super::rating::Foe;
use crate::fight::{Armed, Exchange, Matchups, Movement, Situation, speed::top_speed};
use crate::rules::Condition;

/// Of equals it is the first by name.
pub(super) fn nearest(now: &Situation<'_>, among: Group) -> Option<Who> {
    now.view.scene.cast.best(among.iter().map(|it| (it, -now.distance(it) as f32, it)))
}

/// He advances on a shooter who is out of his reach and worth more than his `target`. Otherwise he falls
/// back from whoever has yet to get at him, unless that loses him his target. He never leaves cover.
pub(super) fn footwork(now: &Situation<'_>, own: &Armed, target: &Foe, foes: &[Foe]) -> Movement {
    let Situation { view, who, .. } = *now;

    let is_in_cover = view.conditions.in_force_on(who).any(Condition::is_of_the_place);
    if is_in_cover {
        return Movement::Stay;
    }
    let (step, matchups) = (top_speed(view, who).half(), Matchups::of(view, own));
    let worth = |foe: &Foe| foe.worth(&matchups, 1, [1.0, 0.0]);
    let hangs_back =
        |foe: &&Foe| view.gap(who, foe.who) > own.reach(view) && foe.shoots_at_us(view);
    let better = foes.iter().filter(hangs_back).map(|it| (it.who, worth(it), it));
    if let Some(foe) = view.scene.cast.best(better).filter(|it| worth(it) > worth(target)) {
        return Movement::Approach(foe.who);
    }
    if view.gap(who, target.who) + step > own.reach(view) {
        return Movement::Stay;
    }
    let is_kept_off = |foe: &Armed| {
        let (gap, reach, run) = (view.gap(who, foe.who), foe.reach(view), top_speed(view, foe.who));
        // One who is quicker gains on him all the while. A slower one may come to the edge of his reach.
        let gains = gap > reach && run > step;
        let is_at_the_edge = match foe.arms(view).is_melee() {
            true => !view.in_contact(who, foe.who) && gap <= reach && gap + step > reach,
            false => gap > reach && gap - run <= reach,
        };
        gains || is_at_the_edge
    };
    let coming = foes
        .iter()
        .map(|it| Armed::as_usual(view, it.who))
        .filter(is_kept_off)
        .map(|it| it.who)
        .collect();
    nearest(now, coming)
        .filter(|it| is_worth_sparing(now, own, &Armed::as_usual(view, *it)))
        .map_or(Movement::Stay, Movement::Retreat)
}

/// The blows that he escapes fall on those who fight hand to hand, so he must be the greater loss.
fn is_worth_sparing(now: &Situation<'_>, own: &Armed, foe: &Armed) -> bool {
    let loss = |ally: &Armed| {
        let Exchange { deals, takes } = Matchups::of(now.view, ally).against(foe.into(), 1);
        deals[0] * takes[0] / now.status(ally.who).hp as f32
    };
    let allies = (now.allies() - Group::of(now.who)).iter().map(|it| Armed::as_usual(now.view, it));
    let front = allies.filter(|it| it.arms(now.view).is_melee());
    let (count, theirs) = front.fold((0.0, 0.0), |(count, sum), it| (count + 1.0, sum + loss(&it)));
    loss(own) * count >= theirs
}
