//! Which attribute a roll takes, and why.

use dice_core::choice;

use crate::{Armor, Fighter, Source, Traits, Use, Weight, Worn, event::Term};

choice! {
    /// The three attributes (Czech: vlastnosti).
    pub enum Attribute {
        /// Czech: Fyzička.
        Physique = "physique",
        /// Czech: Finesa.
        Finesse = "finesse",
        /// Czech: Duše.
        Soul = "soul",
    }
}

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

/// The attribute's term, the penalty for casting in armour, and the reason.
pub(crate) type Choice = ([Term; 2], Reason);

impl Fighter {
    /// One of his attributes.
    pub const fn attribute(&self, attribute: Attribute) -> i32 {
        match attribute {
            Attribute::Physique => self.physique,
            Attribute::Finesse => self.finesse,
            Attribute::Soul => self.soul,
        }
    }

    pub(crate) fn success_attribute(&self, attempt: Attempt) -> Choice {
        use Attribute::*;
        match attempt {
            Attempt::Spell => self.casting(),
            Attempt::Struggle => self.rolls(Physique, Reason::Struggle),
            Attempt::Weapon { traits, .. } if matches!(traits.used, Use::Bow | Use::Crossbow) => {
                self.rolls(Finesse, Reason::Shooting)
            }
            Attempt::Weapon { traits, .. } if traits.weight == Weight::None => {
                self.rolls(Physique, Reason::Unarmed)
            }
            Attempt::Weapon { heavy: true, .. } => self.rolls(Physique, Reason::HeavyWeapon),
            _ if self.armor == Armor::Worn(Worn::Heavy) => self.rolls(Physique, Reason::HeavyArmor),
            _ if self.physique > self.finesse => self.rolls(Physique, Reason::FreeChoice),
            _ => self.rolls(Finesse, Reason::FreeChoice),
        }
    }

    /// `named` is the attribute that an attacking spell is resisted by.
    pub(crate) fn defence_attribute(
        &self,
        helpless: bool,
        with_spell: bool,
        named: Option<Attribute>,
    ) -> Choice {
        match named {
            _ if helpless => ([(Source::Armor, 0); 2], Reason::Helpless),
            _ if with_spell => self.casting(),
            Some(attribute) => self.rolls(attribute, Reason::NamedBySpell),
            None if self.armor == Armor::Worn(Worn::Heavy) => {
                self.rolls(Attribute::Physique, Reason::HeavyArmor)
            }
            None => self.rolls(Attribute::Finesse, Reason::Dodging),
        }
    }

    pub(crate) fn rolls(&self, attribute: Attribute, reason: Reason) -> Choice {
        ([(Source::Attribute(attribute), self.attribute(attribute)), (Source::Armor, 0)], reason)
    }

    fn casting(&self) -> Choice {
        // A monster's hide is not worn, and does not get in the way.
        let penalty = if let Armor::Worn(_) = self.armor { -self.armor.rating() } else { 0 };
        let soul = (Source::Attribute(Attribute::Soul), self.soul);
        ([soul, (Source::Armor, penalty)], Reason::Casting)
    }
}
