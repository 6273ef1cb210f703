//! The joints at which abilities act, and what they read of a fight.

use dice_core::ability::{Added, Arena, Blow, Ledger, Meeting, Moment, Readable};
use dice_core::{Chance, Group, Who};
use smallvec::SmallVec;

use super::{Scene, State, View};
use crate::rules::damage::{Hit, Moments};
use crate::rules::{Arms, Event, Kind, Restriction};
use crate::sheet::{Attribute, DamageType, ranges};

/// What `@name` reads of a fighter: these, and then whether he is under each circumstance.
pub(crate) const NUMBERS: &[&[&str]] = &[SHEET, Kind::NAMES, Restriction::NAMES];
const SHEET: &[&str] = &[
    "hp",
    "max_hp",
    "casts",
    "ammunition",
    "physique",
    "finesse",
    "soul",
    "armor",
    "shield",
    "armed",
    "loaded",
    "aimed",
    "immobile",
    "incomplete_armor",
];

/// What is not counted has no end, and reads as the most that a sheet can have.
const ENDLESS: i32 = 10_000;

impl Readable for View<'_> {
    fn number(&self, who: Who, place: usize) -> i32 {
        let (sheet, status) = (self.sheet(who), self.status(who));
        let Some(circumstance) = place.checked_sub(SHEET.len()) else {
            // In the order of their names.
            return match place {
                0 => status.hp.max(0),
                1 => sheet.full_hp.min(ranges::MAX_HP),
                2 => status
                    .casts
                    .map_or(if sheet.spells.is_empty() { 0 } else { ENDLESS }, i32::from),
                3 => status.ammunition.map_or(ENDLESS, i32::from),
                4..=6 => sheet.attribute(Attribute::ALL[place - 4]),
                7 => sheet.armor.rating(),
                8 => status.hands.shield.is_some().into(),
                9 => status.is_armed().into(),
                10 => status.loaded.into(),
                11 => status.has_aimed().into(),
                12 => sheet.immobile.into(),
                _ => sheet.incomplete_armor.into(),
            };
        };
        let holds = match Kind::ALL.get(circumstance) {
            Some(kind) => self.conditions.in_force_on(who).any(|it| it.kind == Some(*kind)),
            None => self.conditions.is(who, Restriction::ALL[circumstance - Kind::ALL.len()]),
        };
        holds.into()
    }

    fn distance(&self, who: Who, other: Who) -> i32 {
        self.gap(who, other).in_rounds().ceil() as i32
    }

    fn standing(&self) -> Group {
        self.state.standing()
    }

    fn ledger(&self) -> &Ledger {
        &self.state.ledger
    }
}

/// A fight for abilities to act on.
pub(crate) struct Ring<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) state: &'a mut State,
}

impl Ring<'_> {
    fn view(&self) -> View<'_> {
        View { scene: self.scene, state: self.state }
    }
}

impl Readable for Ring<'_> {
    fn number(&self, who: Who, place: usize) -> i32 {
        self.view().number(who, place)
    }

    fn distance(&self, who: Who, other: Who) -> i32 {
        self.view().distance(who, other)
    }

    fn standing(&self) -> Group {
        self.state.standing()
    }

    fn ledger(&self) -> &Ledger {
        &self.state.ledger
    }
}

impl Arena for Ring<'_> {
    type Event = Event;

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.state.ledger
    }

    fn health(&self, who: Who) -> (i32, i32) {
        let hp = self.state.status(who).hp;
        (hp, self.scene.sheets[who].full_hp.saturating_sub(hp))
    }

    fn heal(&mut self, who: Who, points: i32, _: &mut impl Chance<Event>) {
        self.state.heal(who, points, self.scene.sheets[who].full_hp);
    }

    fn harm(&mut self, who: Who, points: i32, _: &mut impl Chance<Event>) {
        let status = &mut self.state.statuses[who];
        status.hp = status.hp.saturating_sub(points);
    }
}

/// An attack with these arms, as yet without its wounds.
pub(super) fn blow_of(arms: &Arms, margin: i32) -> Blow<'static> {
    Blow { margin, is_melee: arms.is_melee(), is_spell: arms.spell.is_some(), ..Blow::default() }
}

/// What abilities add to his roll for success, and to his target's `answer` or defence.
#[inline(never)]
pub(super) fn add_to_rolls<'a>(
    scene: &'a Scene,
    state: &mut State,
    [who, target]: [Who; 2],
    (arms, answer): (&Arms, Option<&Arms>),
    chance: &mut impl Chance<Event>,
) -> [Added<'a>; 2] {
    let his = answer.map_or((Moment::Defence, arms), |answer| (Moment::Attack, answer));
    [(who, target, (Moment::Attack, arms)), (target, who, his)].map(
        |(who, other, (moment, arms))| {
            let blow = Blow { wounds: &[(arms.damage_type as usize, 0)], ..blow_of(arms, 0) };
            let meeting = Meeting { who, other: Some(other), blow };
            scene.abilities.add_up(moment, meeting, &mut Ring { scene, state }, chance)
        },
    )
}

/// A hit as it lands, with its wounds so far.
pub(super) struct Landing<'a> {
    ring: Ring<'a>,
    parties: (Option<Who>, Who),
    blow: Blow<'static>,
    wounds: SmallVec<[(usize, i32); 2]>,
}

impl<'a> Landing<'a> {
    pub(super) fn new(ring: Ring<'a>, hit: &Hit<'_>, target: Who) -> Self {
        let (parties, blow) = ((Some(hit.who), target), blow_of(hit.arms, hit.margin));
        Self { ring, parties, blow, wounds: SmallVec::new() }
    }

    /// It has left its target with so many hit points.
    pub(super) fn finish(mut self, hp: i32, chance: &mut impl Chance<Event>) {
        self.ring.state.statuses[self.parties.1].hp = hp;
        let blow = Blow { wounds: &self.wounds, ..self.blow };
        self.ring.scene.abilities.landed(self.parties, blow, &mut self.ring, chance);
    }
}

impl Moments for Landing<'_> {
    fn add(
        &mut self,
        (kind, points): (DamageType, i32),
        is_added: bool,
        chance: &mut impl Chance<Event>,
    ) -> Added<'_> {
        let blow = Blow { wounds: &[(kind as usize, points)], is_added, ..self.blow };
        let [dealing, taking] =
            self.ring.scene.abilities.add_to_damage(self.parties, blow, &mut self.ring, chance);
        dealing.and(taking)
    }

    fn note(&mut self, (kind, points): (DamageType, i32)) {
        self.wounds.push((kind as usize, points));
    }
}

/// Once all have declared, counters are used up. Unless the table has given an order, abilities see the
/// round as it is now until its wounds have landed.
pub(crate) fn begin_rolling(scene: &Scene, state: &mut State, chance: &mut impl Chance<Event>) {
    for who in state.everybody() {
        if let Some(counter) = state.plans[who].intent.uses.take() {
            scene.abilities.spend((who, ""), counter, &mut Ring { scene, state }, chance);
        }
    }
    if !scene.has_order {
        scene.abilities.hold_still(&mut Ring { scene, state });
    }
}
