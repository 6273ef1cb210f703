//! The joints at which abilities act, and what they read of a fight.

use dice_core::ability::{
    Added, Arena, Bearing, Blow, Does, Ledger, Meeting, Moment, Readable, Told,
};
use dice_core::{Chance, Group, Who};

use super::{FightState, Phase, Scene};
use crate::rules::{self, Bullet, Event, Hit, extra_defense};
use crate::sheet::{DamageType, Nature, Status};

/// What `@name` reads of a fighter: these, and then whether he is of each nature.
pub(crate) const NUMBERS: &[&[&str]] = &[STATUS, SHEET, Nature::NAMES];
const STATUS: &[&str] = &["hp", "ammunition", "shock", "bleeding", "aimed", "dodging", "cover"];
const SHEET: &[&str] = &[
    "max_hp",
    "strength",
    "dexterity",
    "stamina",
    "wits",
    "resolve",
    "composure",
    "firearms",
    "brawl",
    "weaponry",
    "size",
    "defense",
    "speed",
    "armor",
    "ballistic",
];

/// A fight for abilities to read, and to act on if its state is lent for that.
pub(crate) struct Ring<'a, S> {
    pub(crate) scene: &'a Scene,
    pub(crate) state: S,
}

impl<S: std::ops::Deref<Target = FightState>> Readable for Ring<'_, S> {
    fn number(&self, who: Who, place: usize) -> i32 {
        let (sheet, status) = (&self.scene.sheets[who], self.state.status(who));
        // Of the fallen, exact odds forget all that is not read here.
        let is_up = !status.track.is_down() && !status.unconscious;
        let Some(place) = place.checked_sub(STATUS.len()) else {
            return match place {
                0 => status.track.free().into(),
                1 if is_up => sheet.gun().map_or(0, |gun| status.rounds_in(gun)),
                2 if is_up => status.shock().cast_signed(),
                3 => status.is_bleeding().into(),
                4 if is_up => status.aimed.into(),
                5 if is_up => status.dodging.into(),
                6 => self.scene.cover(&self.state, who),
                _ => 0,
            };
        };
        let numbers = [
            sheet.health,
            sheet.strength,
            sheet.dexterity,
            sheet.stamina,
            sheet.wits,
            sheet.resolve,
            sheet.composure,
            sheet.firearms,
            sheet.brawl,
            sheet.weaponry,
            sheet.size,
            sheet.defense,
            sheet.speed,
            sheet.armor.general,
            sheet.armor.ballistic,
        ];
        numbers
            .get(place)
            .copied()
            .unwrap_or_else(|| (Nature::ALL[place - SHEET.len()] == sheet.nature).into())
    }

    /// Without a map, it is that of the attack in hand.
    fn distance(&self, who: Who, other: Who) -> i32 {
        let acting = match self.state.phase {
            Phase::Act(who) => who,
            Phase::Autofire(volley, _) => volley.shooter,
            Phase::Spraying(sweep, _) => sweep.shooter,
            _ => who,
        };
        let [from, to] = if acting == other { [other, who] } else { [who, other] };
        self.scene.distance_m(&self.state, from, to).ceil() as i32
    }

    fn standing(&self) -> Group {
        self.state.standing()
    }

    fn ledger(&self) -> &Ledger {
        &self.state.ledger
    }
}

impl Arena for Ring<'_, &mut FightState> {
    type Event = Event;

    fn ledger_mut(&mut self) -> &mut Ledger {
        &mut self.state.ledger
    }

    fn health(&self, who: Who) -> (i32, i32) {
        let track = self.state.status(who).track;
        (track.free().into(), track.damage().bashing + track.damage().lethal)
    }

    fn heal(&mut self, who: Who, points: i32, chance: &mut impl Chance<Event>) {
        self.scene
            .sheets
            .body(who, &mut self.state.statuses[who])
            .mend(points.unsigned_abs(), chance);
    }

    fn harm(&mut self, who: Who, points: i32, chance: &mut impl Chance<Event>) {
        let mut body = self.scene.sheets.body(who, &mut self.state.statuses[who]);
        body.mark(DamageType::Lethal, points.unsigned_abs(), chance);
    }
}

/// Who attacks whom, and with what. A burst on its own has no attacker.
#[derive(Clone, Copy)]
pub(crate) struct Assault {
    pub(crate) attacker: Option<Who>,
    pub(crate) target: Who,
    pub(crate) damage_type: DamageType,
    pub(crate) is_melee: bool,
}

impl From<&Bullet> for Assault {
    #[inline]
    fn from(&Bullet { shooter, target, damage_type, .. }: &Bullet) -> Self {
        Self { attacker: shooter, target, damage_type, is_melee: false }
    }
}

impl From<&rules::Blow> for Assault {
    #[inline]
    fn from(&rules::Blow { attacker, target, weapon, .. }: &rules::Blow) -> Self {
        Self { attacker: Some(attacker), target, damage_type: weapon.damage_type, is_melee: true }
    }
}

impl Assault {
    fn blow(self, margin: u16) -> Blow<'static> {
        Blow { margin: margin.into(), is_melee: self.is_melee, ..Blow::default() }
    }

    /// The dice that abilities add to its pool: his own, less what the target's add to a Defense that `counts`.
    #[inline(never)]
    pub(super) fn add_to_pool<'a>(
        self,
        scene: &'a Scene,
        state: &mut FightState,
        counts: bool,
        chance: &mut impl Chance<Event>,
    ) -> Added<'a> {
        let (Self { attacker, target, .. }, ring) = (self, &mut Ring { scene, state });
        let blow = Blow { wounds: &[(self.damage_type as usize, 0)], ..self.blow(0) };
        let own = Meeting { who: attacker.unwrap_or(target), other: Some(target), blow };
        let own = scene.abilities.add_up(Moment::Attack, own, ring, chance);
        if !counts {
            return own;
        }
        let mut his = scene.abilities.add_up(
            Moment::Defence,
            Meeting { who: target, other: attacker, blow },
            ring,
            chance,
        );
        let status = &mut ring.state.statuses[target];
        let (extra, is_all) = extra_defense(&scene.sheets[target], status, his.total);
        status.defense_spent = status.defense_spent.saturating_add(is_all.into());
        // A Defense goes no lower than 0, and some of it may be spent.
        if extra != his.total {
            his.parts = Vec::from_iter(
                his.parts.first().filter(|_| extra != 0).map(|(name, _)| (*name, extra)),
            );
        }
        his.parts.iter_mut().for_each(|(_, dice)| *dice = -*dice);
        own.and(Added { total: -extra, ..his })
    }

    /// It comes from outside the fight, so nothing lessens it, but abilities answer it.
    pub(crate) fn befall(
        self,
        points: i32,
        scene: &Scene,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) {
        self.wound(points, scene, state, chance);
        self.have_landed(
            Blow { wounds: &[(self.damage_type as usize, points)], ..self.blow(0) },
            &mut Ring { scene, state },
            chance,
        );
    }

    fn have_landed(
        self,
        blow: Blow<'_>,
        ring: &mut Ring<'_, &mut FightState>,
        chance: &mut impl Chance<Event>,
    ) {
        let abilities = &ring.scene.abilities;
        abilities.landed((self.attacker, self.target), blow, ring, chance);
        abilities.settle(ring, chance);
    }

    /// How abilities would bear on it, and the dice that they would add, with the target as `his` status has him.
    #[inline(always)]
    pub(crate) fn foresee(
        self,
        scene: &Scene,
        state: &FightState,
        his: Option<&Status>,
    ) -> (Bearing, i32) {
        let Some(who) = self.attacker.filter(|_| !scene.gifted.is_empty()) else {
            return (Bearing::NONE, 0);
        };
        let ring = Ring { scene, state };
        let bearing = scene.abilities.bearing(
            [who, self.target],
            self.damage_type as usize,
            self.blow(0),
            &ring,
        );
        let defense =
            his.map_or(0, |his| extra_defense(&scene.sheets[self.target], his, bearing.defence).0);
        (bearing, bearing.attack - defense)
    }

    /// Wounds its target, and gives the points.
    #[inline(always)]
    pub(crate) fn land(
        self,
        hit: Hit,
        scene: &Scene,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> u32 {
        if !scene.abilities.is_empty() {
            return self.land_with_abilities(hit, &mut Ring { scene, state }, chance);
        }
        self.wound(hit.points.into(), scene, state, chance)
    }

    #[inline(always)]
    fn wound(
        self,
        points: i32,
        scene: &Scene,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> u32 {
        let points = points.max(0).unsigned_abs();
        scene.sheets.body(self.target, &mut state.statuses[self.target]).wound(
            self.damage_type,
            points,
            chance,
        );
        points
    }

    #[inline(never)]
    fn land_with_abilities(
        self,
        hit: Hit,
        ring: &mut Ring<'_, &mut FightState>,
        chance: &mut impl Chance<Event>,
    ) -> u32 {
        let (scene, parties, kind) =
            (ring.scene, (self.attacker, self.target), self.damage_type as usize);
        let (mut points, blow) = (i32::from(hit.points), self.blow(hit.successes));
        let added = scene.abilities.add_to_damage(
            parties,
            Blow { wounds: &[(kind, points)], ..blow },
            ring,
            chance,
        );
        for (who, added) in
            [self.attacker.unwrap_or(self.target), self.target].into_iter().zip(added)
        {
            for (name, amount) in added.parts {
                chance.tell(|| Told::new(who, name, Does::Add, amount).into());
            }
            points += added.total;
        }
        let points = self.wound(points, scene, ring.state, chance);
        self.have_landed(Blow { wounds: &[(kind, points.cast_signed())], ..blow }, ring, chance);
        points
    }
}
