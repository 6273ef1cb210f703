use smallvec::SmallVec;

use crate::sheet::Status;

/// What an attack did to one character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Harm {
    /// The bullets or blows that hit.
    pub hits: u32,
    /// All points dealt, even past the end of the track.
    pub damage: u32,
    /// Whether he is down afterwards.
    pub down: bool,
    /// Whether he is dead.
    pub dead: bool,
    /// Whether he is in shock.
    pub shocked: bool,
    /// Whether he is bleeding.
    pub bleeding: bool,
    /// Whether he is knocked out.
    pub knocked_out: bool,
}

/// The [`Harm`] to each of several characters, in listed order. It reads as a slice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Deref)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[deref(forward)]
pub struct Harms(pub(super) SmallVec<[Harm; 16]>);

/// The hits on one character so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Score {
    pub(super) hits: u16,
    pub(super) damage: u32,
}

impl Score {
    /// With how he is afterwards.
    pub(super) fn harm_to(self, status: &Status) -> Harm {
        Harm {
            hits: self.hits.into(),
            damage: self.damage,
            down: status.is_down(),
            dead: status.track.is_dead(),
            shocked: status.shock() > 0,
            bleeding: status.is_bleeding(),
            knocked_out: status.knocked_out > 0,
        }
    }

    pub(super) fn add(&mut self, hit: Option<u32>) {
        self.hits += u16::from(hit.is_some());
        self.damage += hit.unwrap_or(0);
    }
}
