use dice_core::{choice, tactic::Targeting};

use super::{Armor, DamageType, Hands, ItemId, Range, Speed};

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

/// All of a checked fighter that never changes in play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sheet {
    /// What he wears, or a monster's number.
    pub armor: Armor,
    /// Whether his armour has gaps, and so can be bypassed.
    pub incomplete_armor: bool,
    /// Whether he is bound or paralysed.
    pub immobile: bool,
    /// How fast he is.
    pub speed: Speed,
    /// Whom he picks, of those that he can attack.
    pub tactic: Targeting,
    /// Physique, Finesse and Soul.
    pub(crate) attributes: [i8; 3],
    /// What his armour takes off each type of damage.
    pub(crate) soaks: [u8; DamageType::ALL.len()],
    /// How far he can be healed.
    pub(crate) full_hp: i32,
    /// How many he attacks at once, if he has said.
    pub(crate) targets: Option<u8>,
    /// His `spell` and then his `spells`; `None` for one that only defends.
    pub(crate) spells: Vec<Option<Bolt>>,
    /// What he came with in his hands.
    pub(crate) hands: Hands,
    /// The weapons that he `carries`.
    pub(crate) spares: Vec<ItemId>,
    /// What he wields when he holds nothing.
    pub(crate) claws: Option<ItemId>,
    /// If he has no claws, the poison and added damage of his bare hands and his spells.
    pub(crate) touch: Option<ItemId>,
}

impl Sheet {
    /// One of his attributes.
    pub const fn attribute(&self, attribute: Attribute) -> i32 {
        self.attributes[attribute as usize] as i32
    }

    /// What his armour takes off a type of damage.
    pub const fn soaks(&self, damage_type: DamageType) -> i32 {
        self.soaks[damage_type as usize] as i32
    }

    /// Whether he knows a spell that only defends.
    pub(crate) fn has_defensive_spell(&self) -> bool {
        self.spells.iter().any(Option::is_none)
    }
}

/// A checked spell that can attack.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bolt {
    pub(crate) dice: Option<u8>,
    pub(crate) damage: u8,
    pub(crate) damage_type: DamageType,
    pub(crate) resisted_by: Attribute,
    pub(crate) targets: u8,
    pub(crate) area: bool,
    pub(crate) reach: Range,
    /// If not, it only leaves a circumstance.
    pub(crate) wounds: bool,
    /// Its own place among his spells, if it leaves one.
    pub(crate) leaves: Option<Known>,
}

/// One of a fighter's spells, by its place among his `spell` and his `spells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Known(pub(crate) u8);

impl Known {
    pub(crate) fn among<T>(self, spells: &[T]) -> Option<&T> {
        spells.get(usize::from(self.0))
    }
}
