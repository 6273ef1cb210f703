//! From one need to the next.

use std::sync::Arc;

use super::{
    Answer, Need, PlayError, Seating,
    asker::Asker,
    dice::Dice,
    history::{Request, Round},
};
use crate::{
    Flow, GameError, Group, Playable, Who, halt,
    known::Known,
    limits::{MAX_RECORD, MAX_STEPS},
    table::Entry,
};

/// A play at rest: the start of a step, and the answers that this step has had.
///
/// The step is played again for each answer, so nothing here grows with the length of the play.
#[derive(Clone)]
pub(super) struct Moment<G: Playable> {
    pub(super) game: Arc<G>,
    pub(super) state: G::State,
    pub(super) round: u32,
    pub(super) dice: Dice,
    pub(super) control: Group,
    seating: Arc<Seating>,
    next: Next,
    answers: Vec<Answer<G::Choice>>,
    /// What each of those answered.
    asked: Vec<Asked>,
    pub(super) need: Option<Need<G::Event, G::Choice>>,
    /// What the step has told, and has settled, up to that need.
    pub(super) told: Vec<Entry<G::Event>>,
    pub(super) known: Vec<Known>,
}

#[derive(Clone, Copy)]
enum Next {
    Step,
    Round,
    Scene,
    End,
}

/// Who was asked, and for which dice if for any.
type Asked = (Option<Who>, Option<[u32; 2]>);

/// What has been finished on the way to the next need.
pub(super) struct Finished<G: Playable> {
    /// In the round that was going on.
    pub(super) record: Vec<Entry<G::Event>>,
    pub(super) rounds: Vec<Round<G>>,
}

impl<G: Playable> Finished<G> {
    pub(super) const NOTHING: Self = Self { record: Vec::new(), rounds: Vec::new() };

    fn last_record(&mut self) -> &mut Vec<Entry<G::Event>> {
        self.rounds.last_mut().map_or(&mut self.record, |round| &mut round.record)
    }
}

impl<G: Playable> Moment<G> {
    /// The first need from the start of `round` on. The tactics are those of `like`.
    pub(super) fn begin(
        like: &G,
        round: &Round<G>,
        seating: &Seating,
        finished: &mut Finished<G>,
    ) -> Result<Self, PlayError> {
        let (game, state) = like.resume(&round.scene, &round.notes, round.number)?;
        let (answers, asked, told, known) = Default::default();
        let mut moment = Self {
            control: control(&game, seating),
            seating: Arc::new(seating.clone()),
            game: Arc::new(game),
            round: round.number,
            dice: Dice::new(seating.seed, round.drawn),
            next: Next::Step,
            need: None,
            state,
            answers,
            asked,
            told,
            known,
        };
        moment.run(finished).map(|()| moment)
    }

    /// The moment that a request leads to.
    pub(super) fn after(
        &self,
        request: &Request<G>,
        finished: &mut Finished<G>,
    ) -> Result<Self, PlayError> {
        finished.record.append(&mut request.entries());
        let (game, state, next) = match request {
            Request::Aside(_) => return Ok(self.clone()),
            Request::Next { .. } if self.need.is_some() => return Err(PlayError::NotOver),
            Request::Next { number, scene, notes, .. } => {
                let first = Round::new(*number, scene.clone(), notes.clone(), self.dice.drawn);
                finished.rounds.push(first.clone());
                return Self::begin(&self.game, &first, &self.seating, finished);
            }
            Request::Answer(answer) => {
                let (mut state, is_over) = (self.state.clone(), self.need.is_none());
                let Answer::Choice(choice) = answer else { return self.answered(answer, finished) };
                let Some(events) = self.game.volunteer(&mut state, choice, is_over) else {
                    return self.answered(answer, finished);
                };
                finished.record.extend(events?.into_iter().map(Entry::Event));
                (Arc::clone(&self.game), state, self.next)
            }
            Request::Amend { scene, .. } => {
                let (game, state) = self.game.amend(&self.state, scene, self.round)?;

                (
                    Arc::new(game),
                    state,
                    if let Next::End = self.next { Next::Step } else { self.next },
                )
            }
        };
        let mut moment = Self {
            control: control(&*game, &self.seating),
            game,
            state,
            next,
            answers: Vec::new(),
            asked: Vec::new(),
            ..self.clone()
        };
        moment.run(finished)?;
        // The step in hand keeps its answers, for as long as it asks the same and they still fit.
        for (answer, asked) in self.answers.iter().zip(&self.asked) {
            let mut more = Finished::NOTHING;
            let is_asked = finished.rounds.is_empty() && moment.asked() == Some(*asked);
            let Some(Ok(next)) = is_asked.then(|| moment.answered(answer, &mut more)) else {
                break;
            };
            finished.record.append(&mut more.record);
            (moment, finished.rounds) = (next, more.rounds);
        }
        Ok(moment)
    }

    fn asked(&self) -> Option<Asked> {
        self.need.as_ref().map(|need| match need {
            Need::Choice { who, .. } => (Some(*who), None),
            Need::Dice { who, count, sides, .. } => (*who, Some([*count, *sides])),
        })
    }

    fn answered(
        &self,
        answer: &Answer<G::Choice>,
        finished: &mut Finished<G>,
    ) -> Result<Self, PlayError> {
        let mut moment = self.clone();
        moment.asked.push(self.asked().ok_or(PlayError::Over)?);
        moment.answers.push(answer.clone());
        moment.run(finished).map(|()| moment)
    }

    /// Plays on until something is needed, or to the end.
    fn run(&mut self, finished: &mut Finished<G>) -> Result<(), PlayError> {
        (self.need, self.told, self.known) = Default::default();
        let mut entries = 0;
        for _ in 0..MAX_STEPS {
            match self.next {
                Next::Round if self.round < self.game.rounds().most() => {
                    self.begin_round(self.round + 1, finished)?
                }
                Next::Scene => {
                    self.begin_round(0, finished)?;
                    self.control = control(&*self.game, &self.seating);
                }
                Next::Round | Next::End => return Ok(()),
                Next::Step => {}
            }
            let Some(mut record) = self.step()? else { return Ok(()) };
            entries += record.len();
            if entries > MAX_RECORD {
                return Err(PlayError::TooLong);
            }
            finished.last_record().append(&mut record);
        }
        Err(GameError::Endless.into())
    }

    /// Going on from what is written down makes a restored play the same as one that never stopped.
    fn begin_round(&mut self, number: u32, finished: &mut Finished<G>) -> Result<(), PlayError> {
        let (scene, notes) = (self.game.scene(&self.state), self.game.notes(&self.state));
        let (game, state) = self.game.resume(&scene, &notes, number)?;
        (self.game, self.state, self.round) = (Arc::new(game), state, number);
        self.next = Next::Step;
        finished.rounds.push(Round::new(self.round, scene, notes, self.dice.drawn));
        Ok(())
    }

    /// Gives the step's record, unless it stops at a need.
    fn step(&mut self) -> Result<Option<Vec<Entry<G::Event>>>, PlayError> {
        let mut state = self.state.clone();
        let mut asker = Asker::<G>::new(
            (self.control, self.seating.own_dice),
            self.dice.clone(),
            &self.answers,
        );
        let flow = halt::catch(|| Ok(self.game.step(&mut state, &mut asker)));
        let Asker { dice, record, known, stop, .. } = asker;
        // Whatever went wrong after a stop went wrong on throwaway dice.
        if let Some(stop) = stop {
            (self.need, self.told, self.known) = (Some(stop?), record, known);
            return Ok(None);
        }
        self.next = match flow? {
            Flow::Continue => Next::Step,
            Flow::NextRound => Next::Round,
            Flow::NextScene => Next::Scene,
            Flow::Over => Next::End,
            Flow::Illegal(illegal) => return Err(illegal.into()),
        };
        (self.state, self.dice, self.answers, self.asked) = (state, dice, Vec::new(), Vec::new());
        Ok(Some(record))
    }
}

/// A side that has since lost its last member stands for nobody.
fn control<G: Playable>(game: &G, seating: &Seating) -> Group {
    let Some(names) = &seating.control else { return Group::first_few(Group::CAPACITY) };
    names.iter().filter_map(|name| game.group(name).ok()).flat_map(Group::iter).collect()
}
