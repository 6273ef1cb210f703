//! What one attack should take off its target, by the rules' own odds. No rule lives here, and
//! nobody's intent is heard.

use dice_core::ability::{Added, Bearing};
use dice_core::{Chance, Rule, Who, tactic::Forecasts};

use super::View;
use crate::rules::damage::{Hit, Moments, Victim};
use crate::rules::success_and_defence::{Throw, compare, lead};
use crate::rules::{Activity, Arms, Edge, Effects, Event, Gait, Knack, Stance, Variant, total};
use crate::sheet::{DamageType, Distance};

thread_local!(static WOUNDS: Forecasts<Key> = Forecasts::default());

/// An attack that somebody thinks of making.
#[derive(Clone, Copy)]
pub(super) struct Prospect<'a> {
    pub(super) who: Who,
    pub(super) arms: &'a Arms,
    pub(super) target: Who,
    /// What the target attacks him back with; without that, the target only defends.
    pub(super) answer: Option<&'a Arms>,
    pub(super) gap: Distance,
    /// How many each of the two attacks at once.
    pub(super) counts: [usize; 2],
    pub(super) has_aimed: bool,
    /// How abilities bear on it, and on the answer.
    pub(super) bearings: [Bearing; 2],
}

impl Prospect<'_> {
    /// The hit points that it takes on average.
    pub(super) fn harm(&self, view: View<'_>) -> f32 {
        let Self { who, arms, target, answer, gap, bearings: [bearing, back], .. } = *self;
        if arms.spell.is_some_and(|it| !it.wounds) {
            return 0.0;
        }
        let (sheet, status, variant) =
            (view.sheet(target), view.status(target), &view.scene.variant);
        let penalty = arms.spread_penalty(self.counts[0], variant);
        let own = Throw::for_success(who, arms.knack, penalty, self.has_aimed, 0);
        let named = arms.spell.map(|spell| spell.resisted_by);
        let other = match answer {
            Some(his) => Throw::for_success(
                target,
                his.knack,
                his.spread_penalty(self.counts[1], variant),
                false,
                0,
            ),
            None => Throw::for_defence(
                target,
                Knack::for_defence(sheet, sheet.immobile, false, named),
                false,
            ),
        };
        let ranges =
            [Some(arms), answer].map(|it| it.map_or(0, |it| it.range_penalty(gap, variant)));
        let [own_part, his_part] =
            [bearing.attack, if answer.is_some() { back.attack } else { bearing.defence }]
                .map(|total| Added { total, ..Added::NONE });
        let throws = [own.with_abilities(Some(&own_part)), other.with_abilities(Some(&his_part))];
        let (bought, coated) =
            (Effects::WOUND.set, arms.coated.map(|item| &view.scene.things[item]));
        let hit = Hit { who, arms, margin: 0, bought, coated, is_poisoned: false, part: None };
        let victim = Victim::new(target, sheet, sheet.full_hp, status.hands.shield.is_some());
        let edge = self.edge(view);
        let wound = |added| Wound {
            throws,
            ranges,
            edge,
            hit,
            victim,
            variant,
            added,
            more: bearing.damage,
        };
        let added = coated.iter().flat_map(|thing| &thing.added);
        added.fold(wound(None).mean() * bearing.factor, |sum, added| {
            sum + wound(Some(*added)).mean()
        })
    }

    fn edge(&self, view: View<'_>) -> Edge {
        let stance = |who, arms: Option<&Arms>| Stance {
            who,
            doing: arms.map_or(Activity::Defence, Arms::activity),
            needs_room: arms.is_some_and(Arms::needs_room),
            serious_wounds: view.status(who).serious_wounds,
            is_helpless: view.sheet(who).immobile,
            gait: Gait::default(),
        };
        let (own, his) = (stance(self.who, Some(self.arms)), stance(self.target, self.answer));
        Edge::between(&own, &his, &view.conditions, &view.scene.variant)
    }
}

/// The two rolls, and a hit's own wound or else one of its `added` damages. Taken together, those
/// could have too many outcomes.
struct Wound<'a> {
    throws: [Throw<'a>; 2],
    ranges: [i32; 2],
    edge: Edge,
    hit: Hit<'a>,
    victim: Victim<'a>,
    variant: &'a Variant,
    added: Option<(u8, DamageType)>,
    /// What abilities add to the hit's own wound.
    more: i32,
}

/// Abilities that add so much to a hit.
struct Flat(i32);

impl Moments for Flat {
    fn add(&mut self, _: (DamageType, i32), _: bool, _: &mut impl Chance<Event>) -> Added<'_> {
        Added { total: self.0, ..Added::NONE }
    }
}

/// All that a [`Wound`] depends on.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    lead: i16,
    flat: i16,
    dice: u8,
    is_added: bool,
    least_margin: i8,
    damage_die: u8,
}

impl Wound<'_> {
    fn mean(self) -> f32 {
        let Self { throws: [own, other], hit, victim, variant, added, .. } = &self;
        let spell_dice = hit.arms.spell.and_then(|spell| spell.dice).unwrap_or(0);
        let (flat, dice) = match *added {
            Some((dice, damage_type)) => (total(&victim.protection(damage_type, hit.bought)), dice),
            None => (total(&hit.terms(victim, 0)) + self.more, spell_dice),
        };
        let key = Key {
            lead: lead([own, other], self.ranges, self.edge) as i16,
            flat: flat as i16,
            dice,
            is_added: added.is_some(),
            least_margin: variant.ladder[0] as i8,
            damage_die: variant.damage_die as u8,
        };
        WOUNDS.with(|all| all.mean(key, victim.hp.unsigned_abs(), || &self))
    }
}

impl Rule for &Wound<'_> {
    type Outcome = u32;
    type Event = Event;

    fn resolve(&self, chance: &mut impl Chance<Event>) -> u32 {
        let (margin, _) = compare(self.throws.each_ref(), self.ranges, self.edge, chance);
        let (hit, mut victim) = (Hit { margin, ..self.hit }, self.victim);
        let points = match self.added {
            _ if self.variant.successes(margin) == 0 => 0,
            Some(added) => hit.add_damage(added, &mut victim, (self.variant, &mut ()), chance),
            None => hit.wound(&mut victim, &mut None, (self.variant, &mut Flat(self.more)), chance),
        };
        points.unsigned_abs()
    }
}
