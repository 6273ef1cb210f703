/// One play at a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Played<O, E, S = ()> {
    /// How it ended.
    pub outcome: O,
    /// The game's last state.
    pub state: S,
    /// Every die and every event.
    pub record: Record<E>,
}

/// All that happened at a table, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Record<E> {
    pub(crate) entries: Vec<Entry<E>>,
}

impl<E> Record<E> {
    /// Rounds, rolls and events together.
    pub fn entries(&self) -> &[Entry<E>] {
        &self.entries
    }

    /// The rolls alone.
    pub fn throws(&self) -> impl Iterator<Item = &Throw<E>> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Throw(throw) => Some(throw),
            _ => None,
        })
    }

    /// The events alone.
    pub fn events(&self) -> impl Iterator<Item = &E> {
        self.entries.iter().filter_map(|entry| match entry {
            Entry::Event(event) => Some(event),
            _ => None,
        })
    }

    /// Every face in the order rolled: the script that replays this record.
    pub fn faces(&self) -> impl Iterator<Item = u32> {
        self.throws().flat_map(|throw| &throw.dice).map(|die| die.face)
    }
}

/// One line of a [`Record`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Entry<E> {
    /// The round of this number, from 1, begins.
    Round(u32),
    /// Dice were rolled.
    Throw(Throw<E>),
    /// The rule told of something.
    Event(E),
    /// In a [`Play`](crate::Play), the game master changed the scene, with this note.
    Amended(String),
    /// In a play, dice were rolled for something outside the game.
    Aside(Throw<E>),
    /// In a play, another scene follows. The events before it point to those of these names.
    NextScene(Vec<String>),
}

/// One roll, die by die.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Throw<E> {
    /// Who rolled and what for, if the rule said.
    pub purpose: Option<E>,
    /// Its formula and its total, if the roll has them.
    pub summary: Option<Summary>,
    /// The dice, in the order rolled.
    pub dice: Vec<Face>,
}

/// One die as it fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Face {
    /// How many sides it has.
    pub sides: u32,
    /// What it shows, from 1.
    pub face: u32,
    /// 0 for the starting dice, and one more for each handful thrown after them.
    pub wave: u32,
    /// What became of it.
    pub marks: Marks,
}

/// What became of a die. Start from [`Marks::NONE`] and set the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Marks {
    /// It counts as a success.
    pub success: bool,
    /// It counts against the roller.
    pub failure: bool,
    /// It added another die.
    pub exploded: bool,
    /// Another die took its place.
    pub rerolled: bool,
    /// It was dropped.
    pub discarded: bool,
}

impl Marks {
    /// A die that is simply read.
    pub const NONE: Self =
        Self { success: false, failure: false, exploded: false, rerolled: false, discarded: false };
}

/// A roll as one would write it down: `5d10x10cs>=8`, 2.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Summary {
    /// The dice, in notation.
    pub formula: String,
    /// Their sum, or the number of successes.
    pub total: i64,
}

impl Summary {
    /// Whether the roll counts successes.
    pub fn counts(&self) -> bool {
        self.formula.contains("cs")
    }
}
