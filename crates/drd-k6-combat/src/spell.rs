//! Spells, added damage and poison.

use dice_core::{Die, Pool, choice, in_range, setup};

use crate::{Attribute, DamageType, Error, Problem, Range, error::require};

/// A spell (Czech: kouzlo): a preset, or one of your own.
///
/// ```
/// use drd_k6_combat::{CustomSpell, Fighter, Spell, SpellPreset};
///
/// let green_lightning = CustomSpell::new().based_on(SpellPreset::BlueLightning).targets(2);
/// assert!(Fighter::named("Kara").spell(Spell::from(green_lightning)).check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Spell {
    /// One that the chapter gives in full.
    Preset(SpellPreset),
    /// Field by field.
    Custom(CustomSpell),
}

choice! {
    /// The spells that the chapter gives in full.
    pub enum SpellPreset {
        /// 4kz lightning at one target, resisted with Physique (Czech: modrý blesk).
        BlueLightning = "blue-lightning",
        /// Purely defensive (Czech: magický štít).
        MagicShield = "magic-shield",
    }
}

setup! {
    /// A spell, field by field.
    pub struct CustomSpell {
        optional {
            /// The preset that gives every field left out here.
            based_on: Option<SpellPreset> = None,
            /// Its damage dice (kz).
            dice: Option<i32> = None,
            /// Its type of damage.
            damage_type: Option<DamageType> = None,
            /// The attribute that its target defends with.
            resisted_by: Option<Attribute> = None,
            /// How many targets it is made for.
            targets: i32 = 1,
            /// Whether it strikes an area, with no penalty for any number of targets.
            area: bool = false,
            /// How far it reaches.
            reach: Range = Range::Medium,
            /// Whether it can only defend, and so needs no other field.
            defensive: bool = false,
        }
    }
}

/// A checked spell that can attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bolt {
    pub(crate) dice: Pool,
    pub(crate) damage_type: DamageType,
    pub(crate) resisted_by: Attribute,
    pub(crate) targets: usize,
    pub(crate) area: bool,
    pub(crate) reach: Range,
}

impl Spell {
    /// `None` for a purely defensive spell.
    pub(crate) fn check(&self) -> Result<Option<Bolt>, Error> {
        let own = match self {
            Self::Preset(preset) => &CustomSpell::new().based_on(*preset),
            Self::Custom(custom) => custom,
        };
        if own.defensive || own.based_on == Some(SpellPreset::MagicShield) {
            return require(own.dice.is_none(), "dice", Problem::DefensiveSpell).map(|()| None);
        }
        let (dice, damage_type, resisted_by) = match own.based_on {
            Some(SpellPreset::BlueLightning) => {
                (Some(4), Some(DamageType::Lightning), Some(Attribute::Physique))
            }
            Some(SpellPreset::MagicShield) | None => (None, None, None),
        };
        let lacking = |field: &str| Error::new(field, Problem::Lacking);
        in_range("targets", own.targets, 1..=128)?;
        Ok(Some(Bolt {
            dice: damage_dice(own.dice.or(dice).ok_or_else(|| lacking("dice"))?)?,
            damage_type: own.damage_type.or(damage_type).ok_or_else(|| lacking("damage_type"))?,
            resisted_by: own.resisted_by.or(resisted_by).ok_or_else(|| lacking("resisted_by"))?,
            targets: own.targets as usize,
            area: own.area,
            reach: own.reach,
        }))
    }
}

/// Damage dice (Czech: kostky zranění, kz): d6s, each worth 1 if it shows 4 or more.
pub(crate) fn damage_dice(dice: i32) -> Result<Pool, Error> {
    in_range("dice", dice, 0..=100)?;
    Pool::new(dice as u16, Die::D6, 4).map_err(dice_core::Invalid::widen)
}

impl From<SpellPreset> for Spell {
    fn from(preset: SpellPreset) -> Self {
        Self::Preset(preset)
    }
}

impl From<CustomSpell> for Spell {
    fn from(custom: CustomSpell) -> Self {
        Self::Custom(custom)
    }
}

dice_core::preset_or_table!(Spell, SpellPreset, CustomSpell);

setup! {
    /// Added damage (Czech: přidané zranění), which comes with every hit.
    pub struct Added {
        required {
            /// Its damage dice (kz).
            dice: i32,
            /// Its type, against which armour counts afresh.
            damage_type: DamageType,
        }
        optional {}
    }
}

setup! {
    /// A poison (Czech: jed) on a weapon.
    pub struct Poison {
        required {
            /// What it adds to its d6 against Physique.
            strength: i32,
            /// What it adds to the margin.
            damage: i32,
        }
        optional {
            /// The rounds after the one of the wound until it works. Without them, it works only after the fight.
            latency: Option<i32> = None,
        }
    }
}

impl Poison {
    pub(crate) fn check(&self) -> Result<(), Error> {
        in_range("strength", self.strength, -100..=100)?;
        in_range("damage", self.damage, 0..=100)?;
        in_range("latency", self.latency.unwrap_or(0), 0..=10_000)
    }
}
