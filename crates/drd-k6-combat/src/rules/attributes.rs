//! Which attribute a roll takes, and why.

use dice_core::choice;

use crate::sheet::{Armor, Attribute, Sheet, Traits, Use, Weight, Worn};

choice! {
    /// Why a roll takes the attribute that it does.
    pub enum Reason {
        /// Physique, for fighting unarmed.
        Unarmed = "bare-hands",
        /// Physique, for a heavy weapon in either hand.
        HeavyWeapon = "heavy-weapon",
        /// Physique, for heavy armour.
        HeavyArmor = "heavy-armor",
        /// Physique, for racing, pushing or tugging.
        Struggle = "struggle",
        /// Finesse, for a bow or a crossbow.
        Shooting = "shooting",
        /// Soul, less the armour, for attacking or defending with a spell.
        Casting = "casting",
        /// The better of Physique and Finesse.
        FreeChoice = "free-choice",
        /// The one that the spell names.
        NamedBySpell = "named-by-spell",
        /// Finesse, for defending without heavy armour.
        Dodging = "dodging",
        /// Physique, against poison.
        Poison = "resisting-poison",
        /// None: he cannot move.
        Helpless = "helpless",
    }
}

/// What a roll for success is made with.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Attempt {
    Weapon {
        traits: Traits,
        heavy: bool,
    },
    Spell,
    /// Flooring, grabbing and the like, without trying to wound.
    Manoeuvre,
    Struggle,
}

/// The attribute that a roll takes, and what that is worth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knack {
    pub(crate) attribute: Attribute,
    pub(crate) reason: Reason,
    pub(crate) worth: i8,
    /// The penalty for casting in armour.
    pub(crate) armor: i8,
}

impl Knack {
    pub(crate) fn for_success(sheet: &Sheet, attempt: Attempt) -> Self {
        use Attribute::*;
        let (attribute, reason) = match attempt {
            Attempt::Spell => return Self::casting(sheet),
            Attempt::Struggle => (Physique, Reason::Struggle),
            Attempt::Weapon { traits, .. } if matches!(traits.used, Use::Bow | Use::Crossbow) => {
                (Finesse, Reason::Shooting)
            }
            Attempt::Weapon { traits, .. } if traits.weight == Weight::None => {
                (Physique, Reason::Unarmed)
            }
            Attempt::Weapon { heavy: true, .. } => (Physique, Reason::HeavyWeapon),
            _ if sheet.armor == Armor::Worn(Worn::Heavy) => (Physique, Reason::HeavyArmor),
            _ if sheet.attribute(Physique) > sheet.attribute(Finesse) => {
                (Physique, Reason::FreeChoice)
            }
            _ => (Finesse, Reason::FreeChoice),
        };
        Self::of(sheet, attribute, reason)
    }

    /// `named` is the attribute that an attacking spell is resisted by.
    #[inline]
    pub(crate) fn for_defence(
        sheet: &Sheet,
        helpless: bool,
        with_spell: bool,
        named: Option<Attribute>,
    ) -> Self {
        match named {
            _ if helpless => {
                Self { worth: 0, ..Self::of(sheet, Attribute::Finesse, Reason::Helpless) }
            }
            _ if with_spell => Self::casting(sheet),
            Some(attribute) => Self::of(sheet, attribute, Reason::NamedBySpell),
            None if sheet.armor == Armor::Worn(Worn::Heavy) => {
                Self::of(sheet, Attribute::Physique, Reason::HeavyArmor)
            }
            None => Self::of(sheet, Attribute::Finesse, Reason::Dodging),
        }
    }

    pub(crate) fn of(sheet: &Sheet, attribute: Attribute, reason: Reason) -> Self {
        Self { attribute, reason, worth: sheet.attributes[attribute as usize], armor: 0 }
    }

    fn casting(sheet: &Sheet) -> Self {
        // A monster's hide is not worn, and does not get in the way.
        let armor = if let Armor::Worn(_) = sheet.armor { -sheet.armor.rating() as i8 } else { 0 };
        Self { armor, ..Self::of(sheet, Attribute::Soul, Reason::Casting) }
    }
}
