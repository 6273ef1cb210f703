//! A game played step by step, stopping wherever a decision or a die is missing.

mod asker;
mod dice;

mod history;

mod moment;
mod need;

mod game_master;
mod restore;
mod snapshot;

use std::fmt;

pub use history::{Bookmark, History, PLAY_FORMAT};
pub use snapshot::{Resumed, ResumedState, Snapshot};

pub use crate::{decision::NotAnOption, playable::Wound};
pub use need::{Answer, Need, PlayError, Seating};

use self::{
    history::{Request, Round},
    moment::{Finished, Moment},
};
use crate::{Group, Playable, table::Record};

/// A game in progress, which waits wherever a decision or a die is missing.
///
/// A request that is refused changes nothing. Taking the first option every time gives what
/// [`Game::roll`](crate::Game::roll) gives with the same seed.
/// [`Playable`] has an example.
///
/// With the `serde` feature it serialises as its `scene` and its [`History`], under `play`. It
/// deserialises where the game follows from its scene; `Play::read_back` reads any other.
#[derive(Clone)]
pub struct Play<G: Playable> {
    history: History<G>,
    now: Moment<G>,
    news: Record<G::Event>,
    is_round_restarted: bool,
}

impl<G: Playable> Play<G> {
    /// Begins a play, and goes as far as its first need.
    pub fn new(game: G, seating: Seating) -> Result<Self, PlayError> {
        for name in seating.control.iter().flatten() {
            game.group(name).map_err(PlayError::Control)?;
        }
        let start = game.start();
        let (scene, notes) = (game.scene(&start), game.notes(&start));
        let first = Round::new(game.rounds().at_start()?.0, scene, notes.clone(), 0);
        let history = History::new(&game, seating, notes);
        Self::begin(&game, history, first)
    }

    /// Goes on from the start of a round that follows those in `history`.
    fn begin(like: &G, mut history: History<G>, round: Round<G>) -> Result<Self, PlayError> {
        let mut finished = Finished::NOTHING;
        let now = Moment::begin(like, &round, &history.seating, &mut finished)?;
        history.rounds.push(round);
        let news = Record { entries: Vec::new() };
        let mut play = Self { history, now: now.clone(), news, is_round_restarted: false };
        play.now.told.clear();
        play.move_on(now, finished, 0);
        Ok(play)
    }

    /// What it waits for; nothing, once it is over.
    pub fn need(&self) -> Option<&Need<G::Event, G::Choice>> {
        self.now.need.as_ref()
    }

    /// Answers the need, and goes on to the next. A choice may also be [volunteered](Playable::volunteer).
    pub fn answer(&mut self, answer: Answer<G::Choice>) -> Result<(), PlayError> {
        // A place is kept as what it stood for, since another release may list the options otherwise.
        let answer = match (answer, self.need()) {
            (Answer::Option(given), Some(Need::Choice { options, .. })) => {
                let missing = PlayError::NoSuchOption { given, last: options.len() - 1 };
                Answer::Choice(options.get(given).ok_or(missing)?.clone())
            }
            (answer, _) => answer,
        };
        self.request(Request::Answer(answer))
    }

    /// Anything new ends what could be redone.
    fn request(&mut self, request: Request<G>) -> Result<(), PlayError> {
        self.take(request).map(|()| self.history.undone.clear())
    }

    fn take(&mut self, request: Request<G>) -> Result<(), PlayError> {
        let (mut finished, own) = (Finished::NOTHING, request.entries().len());
        let next = self.now.after(&request, &mut finished)?;
        self.history.rounds.last_mut().into_iter().for_each(|it| it.requests.push(request.clone()));
        self.move_on(next, finished, own);
        Ok(())
    }

    /// The request's `own` entries come first in what is `finished`.
    fn move_on(&mut self, next: Moment<G>, mut finished: Finished<G>, own: usize) {
        let later = finished.rounds.iter().flat_map(|round| &round.record);
        let all = finished.record.iter().chain(later).chain(&next.told);
        // The step in hand has been played again, and its start is no news.
        let (mut old, mut is_old) = (self.now.told.iter(), true);
        let news = all.clone().skip(own).filter(|entry| {
            is_old &= old.next() == Some(entry);
            !is_old
        });
        self.news = Record { entries: all.take(own).chain(news).cloned().collect() };

        let History { rounds, notes, drawn, .. } = &mut self.history;
        rounds.last_mut().into_iter().for_each(|round| round.record.append(&mut finished.record));
        rounds.append(&mut finished.rounds);
        (*notes, *drawn) = (next.game.notes(&next.state), next.dice.drawn);
        self.now = next;
    }

    /// How many answers and amendments it has taken.
    pub fn requests(&self) -> usize {
        self.history.rounds.iter().map(|round| round.requests.len()).sum()
    }

    /// What has happened since the request before. After an undo or a restore, nothing has.
    pub fn news(&self) -> &Record<G::Event> {
        &self.news
    }

    /// All that has happened.
    pub fn record(&self) -> Record<G::Event> {
        let finished = self.history.rounds.iter().flat_map(|round| &round.record);
        Record { entries: finished.chain(&self.now.told).cloned().collect() }
    }

    /// The game, with any amendments.
    pub fn game(&self) -> &G {
        &self.now.game
    }

    /// The state at the start of the step in hand, or at the end.
    pub fn state(&self) -> &G::State {
        &self.now.state
    }

    /// That state, written down.
    pub fn scene(&self) -> G::Scene {
        self.game().scene(self.state())
    }

    /// The rounds begun.
    pub fn round(&self) -> u32 {
        self.now.round
    }

    /// How it was set up.
    pub fn seating(&self) -> &Seating {
        &self.history.seating
    }

    /// Those who are asked.
    pub fn controlled(&self) -> Group {
        self.now.control
    }

    /// How it ended, once it has.
    pub fn outcome(&self) -> Option<G::Outcome> {
        self.need().is_none().then(|| self.game().outcome(self.state(), self.round()))
    }

    /// Where it stands, for the odds from here.
    pub fn snapshot(&self) -> Snapshot<G::State> {
        let Moment { state, round, known, need, .. } = &self.now;
        Snapshot::new(state.clone(), *round, need.as_ref().map(|_| known.clone()))
    }
}

impl<G: Playable> fmt::Debug for Play<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("round", &self.round()).finish_non_exhaustive()
    }
}
