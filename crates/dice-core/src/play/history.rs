//! What a play keeps, and is saved as.

use std::fmt;

use super::{Answer, Seating};
use crate::{
    Playable,
    table::{Entry, Throw},
};

/// The newest version of the format in which a [`History`] is saved.
pub const PLAY_FORMAT: u32 = 2;

/// All that has happened in a [`Play`](super::Play), round by round.
///
/// With the scene as it is now, this is the whole play: see [`Play::restore`](super::Play::restore).
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(
        deny_unknown_fields,
        bound(
            serialize = "Round<G>: serde::Serialize, Request<G>: serde::Serialize, \
                G::Notes: serde::Serialize",
            deserialize = "Round<G>: serde::Deserialize<'de>, Request<G>: serde::Deserialize<'de>, \
                G::Notes: serde::Deserialize<'de>"
        )
    )
)]
pub struct History<G: Playable> {
    pub(super) format: u32,
    pub(super) seating: Seating,
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "std::ops::Not::not"))]
    pub(super) own_tactics: bool,
    /// These two are as of the start of the step in hand.
    pub(super) notes: G::Notes,
    pub(super) drawn: u32,
    /// What has been taken back, with the next to redo last.
    #[cfg_attr(
        feature = "serde",
        serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")
    )]
    pub(super) undone: Vec<Request<G>>,
    pub(super) rounds: Vec<Round<G>>,
}

/// One round: how it began, what was asked of it, and what came of that. Round 0 is what comes
/// before the first, such as initiative.
#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(
        deny_unknown_fields,
        bound(
            serialize = "G::Scene: serde::Serialize, G::Notes: serde::Serialize, \
                G::Choice: serde::Serialize, G::Event: serde::Serialize",
            deserialize = "G::Scene: serde::Deserialize<'de>, G::Notes: serde::Deserialize<'de>, \
                G::Choice: serde::Deserialize<'de>, G::Event: serde::Deserialize<'de>"
        )
    )
)]
#[allow(unreachable_pub, reason = "the bounds of `History` name it")]
pub struct Round<G: Playable> {
    pub(super) number: u32,
    pub(super) scene: G::Scene,
    pub(super) notes: G::Notes,
    /// The words that the machine's dice had drawn.
    pub(super) drawn: u32,
    pub(super) requests: Vec<Request<G>>,
    /// Its finished steps.
    pub(super) record: Vec<Entry<G::Event>>,
}

#[derive(Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(
        rename_all = "kebab-case",
        bound(
            serialize = "G::Scene: serde::Serialize, G::Notes: serde::Serialize, \
                G::Choice: serde::Serialize, G::Event: serde::Serialize",
            deserialize = "G::Scene: serde::Deserialize<'de>, G::Notes: serde::Deserialize<'de>, \
                G::Choice: serde::Deserialize<'de>, G::Event: serde::Deserialize<'de>"
        )
    )
)]
#[allow(unreachable_pub, reason = "the bounds of `History` name it")]
pub enum Request<G: Playable> {
    Answer(Answer<G::Choice>),
    Amend {
        scene: G::Scene,
        note: String,
        /// What the rules made of it.
        #[cfg_attr(
            feature = "serde",
            serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")
        )]
        told: Vec<Entry<G::Event>>,
    },
    Aside(Throw<G::Event>),
    Next {
        number: u32,
        scene: G::Scene,
        notes: G::Notes,
        names: Vec<String>,
    },
}

impl<G: Playable> Request<G> {
    /// What it puts into the record by itself.
    pub(super) fn entries(&self) -> Vec<Entry<G::Event>> {
        match self {
            Self::Answer(_) => Vec::new(),
            Self::Amend { note, told, .. } => [&[Entry::Amended(note.clone())], &told[..]].concat(),
            Self::Aside(throw) => vec![Entry::Aside(throw.clone())],
            Self::Next { names, .. } => vec![Entry::NextScene(names.clone())],
        }
    }
}

/// A place in a [`History`]: a round's place in the list, and so many of its requests and entries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[allow(missing_docs, reason = "the line above says what they are")]
pub struct Bookmark {
    pub round: usize,
    pub requests: usize,
    pub record: usize,
}

impl<G: Playable> History<G> {
    /// One that has no rounds yet.
    pub(super) fn new(like: &G, seating: Seating, notes: G::Notes) -> Self {
        let own_tactics = like.has_own_tactics();
        Self {
            format: PLAY_FORMAT,
            seating,
            own_tactics,
            notes,
            drawn: 0,
            undone: Vec::new(),
            rounds: Vec::new(),
        }
    }

    /// Brings it up to the newest format, and the `scene` that was saved with it too.
    pub(super) fn migrate(&mut self, scene: &mut G::Scene) {
        let format = std::mem::replace(&mut self.format, PLAY_FORMAT);
        G::migrate(scene, format);
        for round in &mut self.rounds {
            G::migrate(&mut round.scene, format);
            for request in &mut round.requests {
                if let Request::Amend { scene, .. } = request {
                    G::migrate(scene, format);
                }
            }
        }
    }

    /// Where it ends now. What comes before stays as it is, unless an undo goes back into its round.
    pub fn end(&self) -> Bookmark {
        let (requests, record) =
            self.rounds.last().map_or((0, 0), |it| (it.requests.len(), it.record.len()));
        Bookmark { round: self.rounds.len().saturating_sub(1), requests, record }
    }

    /// The part of it from a bookmark on, to be stored after the part before.
    #[must_use]
    pub fn since(&self, from: Bookmark) -> Self {
        let mut rounds = self.rounds.iter().skip(from.round);
        let first = rounds.next().map(|round| Round {
            requests: round.requests.iter().skip(from.requests).cloned().collect(),
            record: round.record.iter().skip(from.record).cloned().collect(),
            ..round.anew()
        });
        let (seating, notes, undone) =
            (self.seating.clone(), self.notes.clone(), self.undone.clone());
        Self {
            seating,
            notes,
            undone,
            rounds: first.into_iter().chain(rounds.cloned()).collect(),
            ..*self
        }
    }
}

impl<G: Playable> Round<G> {
    pub(super) fn new(number: u32, scene: G::Scene, notes: G::Notes, drawn: u32) -> Self {
        let record = Vec::from_iter((number > 0).then_some(Entry::Round(number)));
        Self { number, scene, notes, drawn, requests: Vec::new(), record }
    }

    /// It as it began.
    pub(super) fn anew(&self) -> Self {
        Self::new(self.number, self.scene.clone(), self.notes.clone(), self.drawn)
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = u32> {
        let throws = self.record.iter().filter_map(|entry| match entry {
            Entry::Throw(throw) => Some(&throw.dice),
            _ => None,
        });
        throws.flatten().map(|die| die.face)
    }
}

impl<G: Playable> fmt::Debug for History<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").field("seating", &self.seating).finish_non_exhaustive()
    }
}

impl<G: Playable> fmt::Debug for Round<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Round").field("number", &self.number).finish_non_exhaustive()
    }
}

impl<G: Playable> fmt::Debug for Request<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Request").finish_non_exhaustive()
    }
}
