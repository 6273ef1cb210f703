use dice_core::{Roster, Within, choice, setup};

use super::Circumstance;
use crate::fight::{Error, Problem, require};
use crate::sheet::{Attribute, Bolt, DamageType, Known, Range, ranges};

/// A spell (Czech: kouzlo): a preset, or one of your own.
///
/// ```
/// use drd_k6_combat::{format::{CustomSpell, Spell}, Fighter, SpellPreset};
///
/// let forked = CustomSpell::new().based_on(SpellPreset::BlueLightning).targets(3);
/// assert!(Fighter::named("Kara").spell(Spell::from(forked)).check().is_ok());
/// ```
#[derive(Clone, Debug, PartialEq, derive_more::From)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Spell {
    /// One that the chapter names.
    Preset(SpellPreset),
    /// Field by field.
    Custom(CustomSpell),
}

choice! {
    /// The spells that the chapter names. The dice of the last four are from the rulebook of 2022.
    pub enum SpellPreset {
        /// 4kz lightning at one target, resisted with Physique (Czech: modrý blesk).
        BlueLightning = "blue-lightning",
        /// Purely defensive (Czech: magický štít).
        MagicShield = "magic-shield",
        /// 5kz lightning at up to two targets, resisted with Physique (Czech: zelený blesk).
        GreenLightning = "green-lightning",
        /// 6kz fire at one target, resisted with Finesse (Czech: ohnivá střela).
        FireBolt = "fire-bolt",
        /// 4kz fire over an area, resisted with Finesse (Czech: ohnivá koule).
        Fireball = "fireball",
        /// 4kz psychic damage to one target, resisted with Soul (Czech: duševní úder).
        PsychicBlow = "psychic-blow",
    }
}

setup! {
    /// A spell, field by field.
    pub struct CustomSpell {
        optional {
            /// The preset that gives every field left out here.
            based_on: Option<SpellPreset> = None,
            /// Its damage dice (kz).
            dice: Option<i32> {ranges::DAMAGE} = None,
            /// Its flat damage, in place of dice or on top of them.
            damage: Option<i32> {ranges::DAMAGE} = None,
            /// Its type of damage.
            damage_type: Option<DamageType> = None,
            /// The attribute that its target defends with.
            resisted_by: Option<Attribute> = None,
            /// How many targets it is made for. At 1, a preset keeps its own number.
            targets: i32 {Roster::COUNT} = 1,
            /// Whether it strikes an area, with no penalty for any number of targets.
            area: bool = false,
            /// How far it reaches.
            reach: Range = Range::Medium,
            /// Whether it can only defend, and so needs no other field.
            defensive: bool = false,
            /// What it leaves on one whom it hits, for its `rounds`. With neither dice nor damage, it does only that.
            #[serde(skip_serializing_if = "Option::is_none")]
            leaves: Option<Circumstance> = None,
        }
    }
}

impl SpellPreset {
    /// It field by field.
    fn in_full(self) -> CustomSpell {
        use {Attribute::*, DamageType::*};
        let spell = |dice: i32, damage_type: DamageType, resisted_by: Attribute| {
            CustomSpell::new().dice(dice).damage_type(damage_type).resisted_by(resisted_by)
        };
        match self {
            Self::BlueLightning => spell(4, Lightning, Physique),
            Self::MagicShield => CustomSpell::new().defensive(true),
            Self::GreenLightning => spell(5, Lightning, Physique).targets(2),
            Self::FireBolt => spell(6, Fire, Finesse),
            Self::Fireball => spell(4, Fire, Finesse).area(true),
            Self::PsychicBlow => spell(4, Psychic, Soul),
        }
    }
}

impl Spell {
    /// The preset that it is, or is based on.
    pub(super) fn preset(&self) -> Option<SpellPreset> {
        match self {
            Self::Preset(preset) => Some(*preset),
            Self::Custom(custom) => custom.based_on,
        }
    }

    /// What it leaves on one whom it hits.
    pub(super) fn leaves(&self) -> Option<&Circumstance> {
        if let Self::Custom(custom) = self { custom.leaves.as_ref() } else { None }
    }

    /// The spell at this `place` among his. `None` for one that is purely defensive.
    pub(super) fn check(&self, place: Known) -> Result<Option<Bolt>, Error> {
        let base = self.preset().map(SpellPreset::in_full).unwrap_or_default();
        let own = match self {
            Self::Preset(_) => &base,
            Self::Custom(custom) => custom,
        };
        if own.defensive || base.defensive {
            require(own.leaves.is_none(), "leaves", Problem::DefensiveSpell)?;
            require(own.dice.is_none(), "dice", Problem::DefensiveSpell)?;
            return require(own.damage.is_none(), "damage", Problem::DefensiveSpell).map(|()| None);
        }
        let lacking = |field: &str| Error::new(field, Problem::Lacking);
        let (dice, targets) = (own.dice.or(base.dice), own.targets);
        let (damage_type, resisted_by) =
            (own.damage_type.or(base.damage_type), own.resisted_by.or(base.resisted_by));
        own.check_ranges()?;
        own.leaves.iter().try_for_each(Circumstance::check).within("leaves")?;
        let wounds = dice.is_some() || own.damage.is_some();
        require(wounds || own.leaves.is_some(), "dice", Problem::Lacking)?;
        let damage_type = damage_type.or((!wounds).then_some(DamageType::Magic));
        Ok(Some(Bolt {
            dice: dice.map(|dice| dice as u8),
            damage: own.damage.unwrap_or(0) as u8,
            damage_type: damage_type.ok_or_else(|| lacking("damage_type"))?,
            resisted_by: resisted_by.ok_or_else(|| lacking("resisted_by"))?,
            targets: if targets == 1 { base.targets } else { targets } as u8,
            area: own.area || base.area,
            reach: own.reach,
            wounds,
            leaves: own.leaves.as_ref().map(|_| place),
        }))
    }
}

dice_core::preset_or_table!(Spell, SpellPreset, CustomSpell);
