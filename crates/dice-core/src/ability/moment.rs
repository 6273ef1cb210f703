use crate::Who;

crate::choice! {
    /// The joints of a game's rules, at which an ability can act.
    pub enum Moment {
        /// His roll to attack is made up.
        Attack = "attack",
        /// His defence is made up.
        Defence = "defence",
        /// The damage of his hit is made up, before its floor of 0.
        Dealing = "dealing",
        /// So is that of a hit on him.
        Taking = "taking",
        /// He has dealt a wound of at least 1.
        Dealt = "dealt",
        /// He has taken one.
        Taken = "taken",
        /// The round ends, and he stands.
        RoundEnd = "round-end",
    }
}

impl Moment {
    /// Whether a roll or a hit is being made up, to which an ability can add.
    pub const fn takes_additions(self) -> bool {
        matches!(self, Self::Attack | Self::Defence | Self::Dealing | Self::Taking)
    }

    pub(super) const fn has_a_hit(self) -> bool {
        matches!(self, Self::Dealing | Self::Taking | Self::Dealt | Self::Taken)
    }
}

/// An attack, as abilities see it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blow<'a> {
    /// Its wounds: each one's type, by its place among the game's, and its points so far.
    pub wounds: &'a [(usize, i32)],
    /// Whether it is only damage that comes on top of a hit. An ability of no type has acted on the hit already.
    pub is_added: bool,
    /// How well it has hit.
    pub margin: i32,
    /// Whether it is made hand to hand.
    pub is_melee: bool,
    /// Whether it is a spell.
    pub is_spell: bool,
}

impl Blow<'_> {
    /// Its points of one type, or of all. `None` if an ability for that type has no part in it.
    pub(super) fn points(&self, of_type: Option<usize>) -> Option<i32> {
        let wounds = self.wounds.iter().filter(|(it, _)| of_type.is_none_or(|own| own == *it));
        let points = wounds.map(|(_, points)| *points.max(&0)).reduce(i32::saturating_add);
        if of_type.is_some() { points } else { (!self.is_added).then_some(points.unwrap_or(0)) }
    }
}

/// Whose moment it is, and whom he has to do with.
#[derive(Clone, Copy, Debug)]
pub struct Meeting<'a> {
    /// The one whose abilities act.
    pub who: Who,
    /// His target, or his attacker.
    pub other: Option<Who>,
    /// What passes between the two.
    pub blow: Blow<'a>,
}

impl Meeting<'_> {
    pub(super) fn alone(who: Who, other: Option<Who>) -> Self {
        Self { who, other, blow: Blow::default() }
    }

    /// The same, as the other party's moment.
    pub(super) fn reversed(self) -> Option<Self> {
        Some(Self { who: self.other?, other: Some(self.who), ..self })
    }
}
