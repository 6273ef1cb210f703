//! Undoing, redoing and restoring. The first and the last play one round again, from how it began.

use super::{
    History, PLAY_FORMAT, Play, PlayError, Seating,
    history::{Request, Round},
};
use crate::Playable;

/// Far more than a play can draw, and still quick to draw again.
const MOST_DRAWN: u32 = 200_000_000;

impl<G: Playable> Play<G> {
    /// Takes back so many requests. The machine's dice go back too, so nothing is rolled anew.
    pub fn undo(&mut self, requests: usize) -> Result<(), PlayError> {
        let mut taken = 0;
        let found = self.history.rounds.iter().rposition(|round| {
            taken += round.requests.len();
            taken >= requests
        });
        let Some(at) = found.filter(|_| requests > 0) else {
            return Err(PlayError::CannotUndo { given: requests, most: self.requests() });
        };
        let round = &self.history.rounds[at];
        let kept = &round.requests[..taken - requests];
        let again = Self::replay(self.game(), self.seating(), round, kept);
        let mut again = again.ok_or(PlayError::RulesDiffer)?;
        let mut later = Vec::from_iter(self.history.rounds.drain(at..).flat_map(|it| it.requests));
        again.history.undone = std::mem::take(&mut self.history.undone);
        again.history.undone.extend(later.drain(taken - requests..).rev());
        again.history.rounds.splice(..0, self.history.rounds.drain(..));
        *self = again;
        Ok(())
    }

    /// Makes so many requests again that [`undo`](Self::undo) took back.
    pub fn redo(&mut self, requests: usize) -> Result<(), PlayError> {
        let most = self.undone();
        let kept = most.checked_sub(requests).filter(|_| requests > 0);
        let kept = kept.ok_or(PlayError::CannotRedo { given: requests, most })?;
        let (mut again, mut news) = (self.clone(), Vec::new());
        for request in again.history.undone.split_off(kept).into_iter().rev() {
            again.take(request).map_err(|_| PlayError::RulesDiffer)?;
            news.append(&mut again.news.entries);
        }
        again.news.entries = news;
        *self = again;
        Ok(())
    }

    /// How many requests [`redo`](Self::redo) could make again.
    pub fn undone(&self) -> usize {
        self.history.undone.len()
    }

    /// All that it takes, beside the [scene](Self::scene), to [restore](Self::restore) it.
    pub fn history(&self) -> &History<G> {
        &self.history
    }

    /// A play from its scene and its history. It has the tactics of `like`, and nothing else of it.
    ///
    /// Only the round in hand is played again, and then everybody is put as `scene` has him. If a
    /// corrected rule no longer takes that round's answers, the round
    /// [starts again](Self::is_round_restarted) from `scene`.
    pub fn restore(
        like: &G,
        mut scene: G::Scene,
        mut history: History<G>,
    ) -> Result<Self, PlayError> {
        history.check(like)?;
        history.migrate(&mut scene);
        let last = history.rounds.pop().ok_or_else(|| PlayError::Damaged("no rounds".into()))?;
        let again = Self::replay(like, &history.seating, &last, &last.requests);
        let Some(mut play) = again
            .filter(|again| again.history.rounds.iter().flat_map(Round::faces).eq(last.faces()))
        else {
            let anew = Round::new(last.number, scene, history.notes.clone(), history.drawn);
            history.rounds.push(last);
            history.undone.clear();
            return Ok(Self { is_round_restarted: true, ..Self::begin(like, history, anew)? });
        };
        play.history.rounds.splice(..0, history.rounds);
        play.history.undone = history.undone;
        if play.scene() != scene {
            play.amend("", |own| *own = scene)?;
        }
        Ok(play)
    }

    /// Whether it has just been restored, and its round in hand had to start again.
    pub fn is_round_restarted(&self) -> bool {
        self.is_round_restarted
    }

    /// A play of this round alone, unless these requests no longer fit into it.
    pub(super) fn replay(
        like: &G,
        seating: &Seating,
        round: &Round<G>,
        requests: &[Request<G>],
    ) -> Option<Self> {
        let (seating, notes) = (seating.clone(), round.notes.clone());
        let history = History::new(like, seating, notes);
        let mut play = Self::begin(like, history, round.anew()).ok()?;
        for request in requests {
            play.take(request.clone()).ok()?;
        }
        play.news.entries.clear();
        (play.history.rounds.len() == 1).then_some(play)
    }
}

impl<G: Playable> History<G> {
    fn check(&self, like: &G) -> Result<(), PlayError> {
        if !(1..=PLAY_FORMAT).contains(&self.format) {
            return Err(PlayError::Format { format: self.format, most: PLAY_FORMAT });
        }
        if self.own_tactics && !like.has_own_tactics() {
            return Err(PlayError::OwnTactics);
        }
        if self.rounds.iter().map(|round| round.drawn).chain([self.drawn]).any(|n| n > MOST_DRAWN) {
            return Err(PlayError::Damaged("`drawn` is out of range".into()));
        }
        self.rounds.iter().try_for_each(|Round { number, scene, notes, .. }| {
            let damaged = |illegal| PlayError::Damaged(format!("round {number}: {illegal}"));
            like.resume(scene, notes, *number).map(drop).map_err(damaged)
        })
    }
}

#[cfg(feature = "serde")]
mod stored {
    use std::fmt::Display;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{History, Play, Playable};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "Play", deny_unknown_fields)]
    struct Stored<S, H> {
        scene: S,
        play: H,
    }

    impl<G: Playable<Scene: Serialize>> Serialize for Play<G>
    where
        History<G>: Serialize,
    {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            Stored { scene: self.scene(), play: self.history() }.serialize(to)
        }
    }

    impl<G: Playable> Play<G> {
        /// Reads a play that was serialised, of a game that its scene does not tell in full: one with
        /// tactics of your own, or whose scene is only its state. All the rest is taken from `like`.
        pub fn read_back<'de, D: Deserializer<'de>>(like: &G, from: D) -> Result<Self, D::Error>
        where
            G::Scene: Deserialize<'de>,
            History<G>: Deserialize<'de>,
        {
            let Stored::<G::Scene, _> { scene, play } = Deserialize::deserialize(from)?;
            Self::restore(like, scene, play).map_err(D::Error::custom)
        }
    }

    /// For a game that follows from its scene. [`Play::read_back`] takes any other.
    impl<'de, G> Deserialize<'de> for Play<G>
    where
        G: Playable<Scene: Deserialize<'de>> + TryFrom<G::Scene, Error: Display>,
        History<G>: Deserialize<'de>,
    {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            let Stored::<G::Scene, _> { scene, play } = Deserialize::deserialize(from)?;
            let like = G::try_from(scene.clone()).map_err(D::Error::custom)?;
            Self::restore(&like, scene, play).map_err(D::Error::custom)
        }
    }
}
