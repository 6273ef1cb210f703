use dice_core::{Itemised, Who, ability::Told, choice, day::Milestone};

use super::{BodyPart, Effect, Kind, Reason, Restriction, Task};
use crate::sheet::{Attribute, DamageType};

/// What the rules tell a table. `who` is always the one that the event is about.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(tag = "key", content = "params", rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "K6Event"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line says what its fields are")]
pub enum Event {
    /// The purpose of a roll, why it takes its attribute, and its bonuses.
    Roll { who: Who, purpose: Purpose, reason: Option<Reason>, modifiers: Itemised<Source> },
    /// He attacks, and is or is not attacked back.
    Attacks { who: Who, target: Who, mutual: bool },
    /// His target has got out of reach.
    FallsShort { who: Who, target: Who },
    /// The two rolls, what else bears on this pair, and his margin.
    Compares { who: Who, own: i32, other: i32, modifiers: Itemised<Source>, margin: i32 },
    /// He has earned successes.
    Earns { who: Who, successes: u8 },
    /// He spends them on something other than a wound.
    Buys { who: Who, target: Who, effect: Effect },
    /// He pays the first of the two successes for something.
    Begins { who: Who, target: Who, effect: Effect },
    /// He is hit: how the damage adds up, and the hit points that he has left.
    Wounded { who: Who, damage_type: DamageType, terms: Itemised<Source>, points: i32, hp: i32 },
    /// The wound is serious.
    SeriouslyWounded { who: Who, part: BodyPart },
    /// Poison gets into his blood.
    Poisoned { who: Who },
    /// The poison's latency is over.
    PoisonWorks { who: Who },
    /// He resists it.
    Resists { who: Who },
    /// He is out of the fight.
    IsOut { who: Who },
    /// He is unconscious.
    Faints { who: Who },
    /// He does his task.
    Does { who: Who, task: Task },
    /// He is kept from his task, or from moving.
    IsPrevented { who: Who },
    /// He finishes somebody off.
    FinishesOff { who: Who, target: Who },
    /// He takes an item, or has hold of it together with another.
    Takes { who: Who, item: String, shared: bool },
    /// He moves to a position, in rounds of running.
    Moves { who: Who, position: f64 },
    /// He has got away.
    Escapes { who: Who },
    /// The rules do not let him attack this target, whom he has named.
    CannotAttack { who: Who, target: Who },
    /// He gives somebody hit points back, who then has `hp`.
    Heals { who: Who, target: Who, points: i32, hp: i32 },
    /// His spell leaves its target under a circumstance.
    Leaves {
        who: Who,
        target: Who,
        kind: Option<Kind>,
        restricts: Option<Restriction>,
        rounds: Option<u16>,
    },
    /// An ability of his acts, or a counter or a timer of his changes.
    Ability(Told),
    /// In a day, an encounter begins or ends.
    Day(Milestone),
    /// The question that a player is asked once he has successes to spend. It is in no record.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Spend { who: Who, target: Who, successes: u8 },
}

choice! {
    /// What a roll is for.
    pub enum Purpose {
        /// Czech: hod na úspěch.
        Success = "success",
        /// Czech: hod na obranu.
        Defence = "defence",
        /// A spell's damage dice (Czech: kostky zranění).
        Spell = "spell",
        /// The dice of added damage.
        Added = "added",
        /// A poison's own roll.
        Poison = "poison",
        /// To resist poison.
        Resist = "resist",
        /// To pick a target at random.
        Target = "target",
    }
}

/// Where a term of a roll or of damage comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "K6Source"))]
#[non_exhaustive]
pub enum Source {
    /// Armour: against damage, or as a penalty to casting.
    Armor,
    /// A shield.
    Shield,
    /// Each target after the first.
    MoreTargets,
    /// His own range.
    Range,
    /// His opponent's range.
    OpponentRange,
    /// A round of aiming.
    Aiming,
    /// Full defence.
    FullDefence,
    /// The game master's modifier.
    Modifier,
    /// The margin between the rolls.
    Margin,
    /// The weapon's damage.
    Weapon,
    /// Damage dice.
    DamageDice,
    /// A poison's strength or damage.
    Poison,
    /// A spell's flat damage.
    Spell,
    /// An ability.
    Ability,
    /// An attribute.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Attribute(Attribute),
    /// An advantage or a disadvantage.
    #[cfg_attr(feature = "serde", serde(untagged))]
    Circumstance(Kind),
}

/// A term, and where it comes from.
pub(crate) type Term = (Source, i32);

#[inline]
pub(crate) fn total(terms: &[Term]) -> i32 {
    terms.iter().map(|(_, amount)| amount).sum()
}

impl Event {
    pub(crate) fn roll(who: Who, purpose: Purpose, reason: Option<Reason>, terms: &[Term]) -> Self {
        Self::Roll { who, purpose, reason, modifiers: terms.iter().copied().collect() }
    }

    /// The same, with each ability's part of a roll or a wound under its name.
    pub(super) fn naming(mut self, parts: &[(&str, i32)]) -> Self {
        if let Self::Roll { modifiers: terms, .. } | Self::Wounded { terms, .. } = &mut self {
            *terms = std::mem::take(terms).naming(Source::Ability, parts);
        }
        self
    }
}

impl From<Told> for Event {
    fn from(told: Told) -> Self {
        Self::Ability(told)
    }
}

impl From<Milestone> for Event {
    fn from(milestone: Milestone) -> Self {
        Self::Day(milestone)
    }
}
