use dice_core::{Chance, Itemised, Who, ability::Told, choice, day::Milestone};

use super::Metres;
use crate::sheet::{Again, DamageType};

/// What the rules tell a table. `who` is always the one that the event is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "key", content = "params", rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "NwodEvent"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Event {
    /// The purpose of a roll, with its pool item by item. A burst has no shooter to name.
    Roll { who: Option<Who>, purpose: Purpose, modifiers: Itemised<Source> },
    /// His place in the order of initiative, from 1.
    TakesPlace { who: Who, place: u32 },
    /// He pulls the trigger.
    Shoots { who: Who, target: Who, bullets: u32 },
    /// He strikes a blow.
    Strikes { who: Who, target: Who, head: bool },
    /// He spends his action on aiming, which is now worth `bonus` dice.
    Aims { who: Who, bonus: u32 },
    /// He spends his action on reloading.
    Reloads { who: Who, rounds: u32 },
    /// He does nothing.
    Waits { who: Who },
    /// An attack misses him.
    Missed { who: Who },
    /// A bullet hits him: the successes of its three rolls, and the points that they come to.
    Hit { who: Who, hit: u32, damage: u32, armor: u32, points: u32 },
    /// Of the bullets `flying` through his sector, some threaten him.
    Threatened { who: Who, bullets: u32, flying: u32 },
    /// He is wounded, and has `free` boxes left.
    Wounded { who: Who, points: u32, damage_type: DamageType, free: u32 },
    /// A wound leaves him with `points` of shock in all.
    Shocked { who: Who, points: u32 },
    /// Shock costs him his action, and `points` of it stay.
    LosesAction { who: Who, points: u32 },
    /// He shakes off the shock.
    Recovers { who: Who },
    /// He bleeds, and needs this many successes to stop.
    Bleeds { who: Who, needed: u32 },
    /// A minute of bleeding costs him a point.
    LosesBlood { who: Who },
    /// The bleeding stops.
    StopsBleeding { who: Who },
    /// He is healed.
    Healed { who: Who, points: u32, damage_type: DamageType },
    /// A blow to the head knocks him out.
    KnockedOut { who: Who, turns: u32 },
    /// He passes out from his wounds.
    PassesOut { who: Who },
    /// He comes round.
    ComesRound { who: Who },
    /// His track is full and holds no bashing.
    GoesDown { who: Who },
    /// Every box is aggravated.
    Dies { who: Who },
    /// He moves so far, to the place `[x, y]`.
    Moves { who: Who, runs: bool, distance_m: Metres, x: Metres, y: Metres },
    /// His move was a charge, and he has no Defense for the rest of the turn.
    Charges { who: Who },
    /// He spends his action on dodging.
    Dodges { who: Who },
    /// He fires a burst, over an arc with `target` in its middle.
    Sprays { who: Who, target: Who, bullets: u32, arc_deg: i32 },
    /// His target is too far to attack.
    CannotReach { who: Who, target: Who },
    /// His wounds close by themselves.
    Regenerates { who: Who },
    /// He spends his action on healing.
    Heals { who: Who, target: Who },
    /// What follows is how he would fare after the fight if nobody treated him.
    Untreated { who: Who },
    /// He gives up, and leaves the fight.
    Surrenders { who: Who },
    /// He will act after `target`.
    Delays { who: Who, target: Who },
    /// An ability of his acts, or a counter or a timer of his changes.
    Ability(Told),
    /// In a day, an encounter begins or ends.
    Day(Milestone),
}

choice! {
    /// What a roll is for.
    pub enum Purpose {
        /// A pool on its own.
        Pool = "pool",
        /// The order of a fight.
        Initiative = "initiative",
        /// A lot among those tied in initiative.
        Tie = "tie",
        /// To hit (Czech: hod na zásah).
        Hit = "hit",
        /// The weapon's damage dice (Czech: hod na zranění).
        Damage = "damage",
        /// The armour's dice.
        Armor = "armor",
        /// The one roll of a blow, or of a shot as written.
        Attack = "attack",
        /// Against shock.
        Shock = "shock",
        /// To stop bleeding.
        Bleeding = "bleeding",
        /// Against a knockout.
        Knockout = "knockout",
        /// To stay conscious on a full track.
        StayConscious = "stay-conscious",
        /// For a target, by one who picks his at random.
        Target = "target",
    }
}

choice! {
    /// Where dice in a pool come from.
    pub enum Source {
        /// Strength.
        Strength = "strength",
        /// Dexterity.
        Dexterity = "dexterity",
        /// Stamina.
        Stamina = "stamina",
        /// Resolve.
        Resolve = "resolve",
        /// Composure.
        Composure = "composure",
        /// Firearms.
        Firearms = "firearms",
        /// Brawl.
        Brawl = "brawl",
        /// Weaponry.
        Weaponry = "weaponry",
        /// A combat skill at 0.
        Unskilled = "unskilled",
        /// The weapon's bonus or dice.
        Weapon = "weapon",
        /// The range band.
        Range = "range",
        /// Turns spent aiming.
        Aiming = "aiming",
        /// A point of Willpower.
        Willpower = "willpower",
        /// Strength below the weapon's.
        TooWeak = "too-weak",
        /// The wound penalty.
        Wounds = "wounds",
        /// The target's Defense.
        Defense = "defense",
        /// The target's armour.
        Armor = "armor",
        /// How far the weapon lowers the armour.
        Piercing = "armor-piercing",
        /// A blow to the head.
        Head = "head",
        /// The penalty for each further bullet.
        Recoil = "recoil",
        /// The successes of the bullet before.
        Carried = "carried",
        /// The core book's bonus for autofire.
        Autofire = "autofire",
        /// The one die of a sprayed bullet.
        Bullet = "bullet",
        /// The game master's modifier.
        Modifier = "modifier",
        /// The target's cover.
        Cover = "cover",
        /// An ability.
        Ability = "ability",
    }
}

/// Dice in a pool, and where they come from.
pub(crate) type Dice = (Source, i32);

#[inline(always)]
pub(crate) fn total(pool: &[Dice]) -> i32 {
    pool.iter().map(|(_, dice)| dice).sum()
}

impl Event {
    pub(crate) fn roll(who: Option<Who>, purpose: Purpose, pool: &[Dice]) -> Self {
        Self::Roll { who, purpose, modifiers: pool.iter().copied().collect() }
    }
}

impl From<Told> for Event {
    fn from(told: Told) -> Self {
        Self::Ability(told)
    }
}

/// Each ability's name, and its part of a pool.
pub(crate) type Named<'a> = &'a [(&'a str, i32)];

/// Rolls an itemised pool, and returns its successes.
#[inline(always)]
pub(crate) fn roll(
    chance: &mut impl Chance<Event>,
    who: impl Into<Option<Who>>,
    purpose: Purpose,
    pool: &[Dice],
    again: Again,
) -> u32 {
    roll_naming(chance, who, purpose, (pool, &[]), again)
}

/// The same for a pool that abilities have a part in.
#[inline(always)]
pub(crate) fn roll_naming(
    chance: &mut impl Chance<Event>,
    who: impl Into<Option<Who>>,
    purpose: Purpose,
    (pool, named): (&[Dice], Named<'_>),
    again: Again,
) -> u32 {
    let modifiers = || Itemised::from_iter(pool.iter().copied()).naming(Source::Ability, named);
    let purpose = || Event::Roll { who: who.into(), purpose, modifiers: modifiers() };
    chance.roll_for(again.pool(total(pool)), purpose).count().unsigned_abs()
}

impl From<Milestone> for Event {
    fn from(milestone: Milestone) -> Self {
        Self::Day(milestone)
    }
}
