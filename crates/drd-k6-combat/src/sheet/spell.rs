use super::{Attribute, DamageType, Range};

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
}

/// One of a fighter's spells, by its place among his `spell` and his `spells`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Known(pub(crate) u8);

impl Known {
    pub(crate) fn among<T>(self, spells: &[T]) -> Option<&T> {
        spells.get(usize::from(self.0))
    }
}
