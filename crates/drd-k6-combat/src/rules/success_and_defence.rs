//! The roll for success, and the roll for defence (Czech: hod na úspěch a na obranu).

use dice_core::{Chance, Die, Who, ability::Added};

use super::event::{Term, total};
use super::{Edge, Event, Knack, Purpose, Source};

/// d6 + attribute + modifiers.
#[derive(Clone, Copy)]
pub(crate) struct Throw<'a> {
    who: Who,
    purpose: Purpose,
    knack: Knack,
    more_targets: i32,
    aiming: i32,
    full_defence: i32,
    modifier: i32,
    abilities: Option<&'a Added<'a>>,
    /// One die serves him against all his targets, so he may have rolled it already.
    die: Option<u8>,
    /// Whether he will need it again.
    is_kept: bool,
}

impl<'a> Throw<'a> {
    /// Aiming gives +1 on one attack.
    #[inline]
    pub(crate) fn for_success(
        who: Who,
        knack: Knack,
        more_targets: i32,
        has_aimed: bool,
        modifier: i8,
    ) -> Self {
        let (aiming, modifier) = (has_aimed.into(), modifier.into());
        Self { more_targets, aiming, modifier, ..Self::plain(who, Purpose::Success, knack) }
    }

    /// A fresh roll against each attacker whom he does not attack. Full defence gives +1.
    #[inline]
    pub(crate) fn for_defence(who: Who, knack: Knack, in_full_defence: bool) -> Self {
        Self { full_defence: in_full_defence.into(), ..Self::plain(who, Purpose::Defence, knack) }
    }

    #[inline]
    pub(crate) fn plain(who: Who, purpose: Purpose, knack: Knack) -> Self {
        let (more_targets, aiming, full_defence, modifier, abilities, die, is_kept) =
            Default::default();
        Self {
            who,
            purpose,
            knack,
            more_targets,
            aiming,
            full_defence,
            modifier,
            abilities,
            die,
            is_kept,
        }
    }

    pub(crate) fn with_die(self, die: Option<u8>, is_kept: bool) -> Self {
        Self { die, is_kept, ..self }
    }

    #[inline]
    pub(crate) fn with_abilities(self, abilities: Option<&'a Added<'a>>) -> Self {
        Self { abilities, ..self }
    }

    #[inline]
    fn terms(&self) -> [Term; 7] {
        [
            (Source::Attribute(self.knack.attribute), self.knack.worth.into()),
            (Source::Armor, self.knack.armor.into()),
            (Source::MoreTargets, self.more_targets),
            (Source::Aiming, self.aiming),
            (Source::FullDefence, self.full_defence),
            (Source::Modifier, self.modifier),
            (Source::Ability, self.abilities.map_or(0, |it| it.total)),
        ]
    }

    /// The die, and the total.
    #[inline(always)]
    pub(crate) fn roll(&self, chance: &mut impl Chance<Event>) -> (u8, i32) {
        let purpose = || {
            let roll = Event::roll(self.who, self.purpose, Some(self.knack.reason), &self.terms());
            roll.naming(self.abilities.map_or(&[], |it| &it.parts))
        };
        let die = self.die.unwrap_or_else(|| chance.roll_for(Die::D6, purpose) as u8);
        (die, i32::from(die) + total(&self.terms()))
    }
}

/// What the first adds to his die, less what the second does. `ranges` is each one's penalty for the distance.
#[inline(always)]
pub(crate) fn lead([own, other]: [&Throw<'_>; 2], ranges: [i32; 2], edge: Edge) -> i32 {
    total(&own.terms()) - total(&other.terms()) + ranges[0] - ranges[1] + edge.total()
}

/// The margin of the first over the second, and the dice that they keep.
#[inline(always)]
pub(crate) fn compare(
    [own, other]: [&Throw<'_>; 2],
    ranges: [i32; 2],
    edge: Edge,
    chance: &mut impl Chance<Event>,
) -> (i32, [Option<u8>; 2]) {
    let lead = lead([own, other], ranges, edge);
    let ranges = [(Source::Range, ranges[0]), (Source::OpponentRange, -ranges[1])];

    let key = [own, other].map(|throw| (throw.die, throw.is_kept));
    let (by_dice, kept) = chance.merge(
        key,
        #[inline(always)]
        |chance| {
            let ((own_die, own_total), (his_die, his_total)) =
                (own.roll(chance), other.roll(chance));
            let by_dice = i32::from(own_die) - i32::from(his_die);
            chance.tell(|| Event::Compares {
                who: own.who,
                own: own_total,
                other: his_total,
                modifiers: ranges.into_iter().chain(edge.terms()).collect(),
                margin: by_dice + lead,
            });
            (by_dice, [own.is_kept.then_some(own_die), other.is_kept.then_some(his_die)])
        },
    );
    (by_dice + lead, kept)
}
