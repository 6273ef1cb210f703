//! How a fighter stands against each other. For the arms that they came with, it is worked out once.

use dice_core::{Who, ability::Bearing};

use super::exchange::{ByRange, Exchange};
use super::{Aim, Intent, Means, View, forecast::Prospect, moments::blow_of, speed::top_speed};
use crate::rules::Arms;
use crate::sheet::{Distance, Range};

/// A fighter, with what he would attack with.
pub(crate) struct Armed {
    pub(crate) who: Who,
    /// `None` for his main attack, while nothing but his hit points and his place has changed.
    changed: Option<Arms>,
}

impl Armed {
    /// For one who is known to be so.
    #[inline(always)]
    pub(crate) fn as_he_came(who: Who) -> Self {
        Self { who, changed: None }
    }

    /// With his first spell while he can cast, and else with what is in his hand.
    #[inline(always)]
    pub(crate) fn as_usual(view: View<'_>, who: Who) -> Self {
        let knows_a_spell = view.scene.arms.main(who).spell.is_some();
        let casts = knows_a_spell && view.status(who).casts != Some(0);
        let means = if casts { Means::Spell } else { Means::Weapon };
        Self::new(view, who, casts == knows_a_spell, || {
            view.any_arms(who, &Intent::WAIT.means(means))
        })
    }

    #[inline(always)]
    pub(crate) fn for_intent(view: View<'_>, who: Who, intent: &Intent) -> Self {
        let is_main = match view.scene.arms.main(who).spell {
            Some(_) => intent.means == Some(Means::Spell) && intent.spell.is_none(),
            None => intent.is_usual(),
        };
        Self::new(view, who, is_main, || view.any_arms(who, intent))
    }

    #[inline(always)]
    fn new(view: View<'_>, who: Who, is_main: bool, arms: impl FnOnce() -> Arms) -> Self {
        let is_as_he_came = is_main
            && view.status(who).hands == view.sheet(who).hands
            && view.status(who).serious_wounds.is_empty()
            && view.conditions.in_force_on(who).next().is_none();
        Self { who, changed: (!is_as_he_came).then(arms) }
    }

    /// Then any attack on one in reach is legal, if he has the missiles.
    #[inline(always)]
    pub(crate) fn is_as_he_came(&self) -> bool {
        self.changed.is_none()
    }

    #[inline(always)]
    pub(crate) fn arms<'a>(&'a self, view: View<'a>) -> &'a Arms {
        self.changed.as_ref().unwrap_or_else(|| view.scene.arms.main(self.who))
    }

    /// How far he can attack in a round, once nothing holds him.
    #[inline]
    pub(crate) fn reach(&self, view: View<'_>) -> Distance {
        self.arms(view).reach.map_or_else(|| top_speed(view, self.who), Range::far_end)
    }
}

/// One who is armed [as usual](Armed::as_usual), in few enough bytes to keep for each enemy.
#[derive(Clone, Copy)]
pub(crate) struct Opponent {
    pub(crate) who: Who,
    is_as_he_came: bool,
}

impl From<&Armed> for Opponent {
    #[inline(always)]
    fn from(armed: &Armed) -> Self {
        Self { who: armed.who, is_as_he_came: armed.is_as_he_came() }
    }
}

/// One fighter's exchanges with any other.
#[derive(Clone, Copy)]
pub(crate) struct Matchups<'a> {
    pub(crate) view: View<'a>,
    pub(crate) own: &'a Armed,
    pub(crate) hp: f32,
    aim: Option<Aim>,
    /// If not, everybody is in contact.
    pub(crate) is_spread: bool,
    /// His row of the table, if it holds for him.
    row: &'a [ByRange],
}

impl<'a> Matchups<'a> {
    #[inline(always)]
    pub(crate) fn of(view: View<'a>, own: &'a Armed) -> Self {
        let row = if own.is_as_he_came() { view.scene.exchanges.row(own.who) } else { &[] };
        let status = view.status(own.who);
        Self { view, own, hp: status.hp as f32, aim: status.aim, is_spread: view.is_spread, row }
    }

    /// Those that he has where all are known to be in contact.
    #[inline(always)]
    pub(crate) fn in_contact(self) -> Self {
        Self { is_spread: false, ..self }
    }

    /// Those that he would have after a round of aiming.
    #[inline(always)]
    pub(crate) fn aimed(self) -> Self {
        Self { aim: Some(Aim::Unnamed), ..self }
    }

    /// With the `other` as one of so many `targets`. Each is taken to have come within reach.
    #[inline(always)]
    pub(crate) fn against(&self, other: Opponent, targets: usize) -> Exchange {
        let Self { view, own, aim, is_spread, row, .. } = *self;
        let has_aimed = aim.is_some_and(|it| it == Aim::Unnamed || it == Aim::At(other.who.into()));
        let gap = if is_spread { view.gap(own.who, other.who) } else { Distance::CONTACT };
        let range = Range::covering(gap).unwrap_or(Range::Long);
        let work_out = move |bearings| {
            Exchange::work_out(view, (own, other.who, bearings), range, targets, has_aimed)
        };
        if !view.scene.gifted.is_empty()
            && let Some(bearings) = bearings(view, own, other.who)
        {
            return work_out(bearings);
        }
        let work_out = move || work_out([Bearing::NONE; 2]);
        let known = row.get(other.who.index()).filter(|_| other.is_as_he_came);
        match known.and_then(|it| it[range as usize].get(targets - 1)) {
            Some(known) => *known[usize::from(has_aimed)].get_or_init(work_out),
            None => work_out(),
        }
    }
}

/// How abilities now bear on his attack on the `other`, and on the other's on him, if they do.
#[inline(never)]
fn bearings(view: View<'_>, own: &Armed, other: Who) -> Option<[Bearing; 2]> {
    if !view.scene.gifted.contains(own.who) && !view.scene.gifted.contains(other) {
        return None;
    }
    let other = &Armed::as_usual(view, other);
    let both = [(own, other), (other, own)].map(|(attacker, target)| {
        let arms = attacker.arms(view);
        view.scene.abilities.bearing(
            [attacker.who, target.who],
            arms.damage_type as usize,
            blow_of(arms, 0),
            &view,
        )
    });
    (both != [Bearing::NONE; 2]).then_some(both)
}

impl Exchange {
    #[inline(never)]
    fn work_out(
        view: View<'_>,
        (own, other, [there, back]): (&Armed, Who, [Bearing; 2]),
        range: Range,
        targets: usize,
        has_aimed: bool,
    ) -> Self {
        let other = &Armed::as_usual(view, other);
        let harm = |attacker: &Armed, target: &Armed, is_answered: bool, counts, has_aimed| {
            let (arms, answer) = (attacker.arms(view), is_answered.then(|| target.arms(view)));
            let reaches =
                [arms].into_iter().chain(answer).map(|it| it.reach.unwrap_or(Range::Contact));
            let bearings = if attacker.who == own.who { [there, back] } else { [back, there] };
            let gap = reaches.fold(range, Range::min).far_end();
            Prospect {
                who: attacker.who,
                arms,
                target: target.who,
                answer,
                gap,
                counts,
                has_aimed,
                bearings,
            }
            .harm(view)
        };
        Self {
            deals: [false, true].map(|it| harm(own, other, it, [targets, 1], has_aimed)),
            takes: [false, true].map(|it| harm(other, own, it, [1, targets], false)),
        }
    }
}
