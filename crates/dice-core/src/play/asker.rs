//! The chance source that asks people.

use std::{
    any::{Any, type_name},
    sync::Arc,
};

use super::{Answer, Need, PlayError, dice::Dice};
use crate::{
    Chance, Decision, Game, GameError, Group, Playable, Roll, Who,
    decision::tactic_first,
    halt::Allowance,
    known::Known,
    limits::MAX_RECORD,
    playable::Choice,
    table::{Entry, Face, Hand, Marks, Throw},
};

type Stop<G> = Result<Need<<G as Game>::Event, <G as Playable>::Choice>, PlayError>;

/// Plays one step on the answers given so far.
///
/// Like a table whose faces run out, it notes the first stop, ceases to record, and lets the step
/// finish on throwaway dice and the tactics.
pub(super) struct Asker<'a, G: Playable> {
    control: Group,
    own_dice: bool,
    answers: std::slice::Iter<'a, Answer<G::Choice>>,
    allowance: Allowance,
    pub(super) dice: Dice,
    pub(super) record: Vec<Entry<G::Event>>,
    pub(super) known: Vec<Known>,
    pub(super) stop: Option<Stop<G>>,
}

impl<'a, G: Playable> Asker<'a, G> {
    pub(super) fn new(
        (control, own_dice): (Group, bool),
        dice: Dice,
        answers: &'a [Answer<G::Choice>],
    ) -> Self {
        let (answers, allowance) = (answers.iter(), Allowance::FOR_A_STEP);
        let (record, known) = Default::default();
        Self { control, own_dice, answers, allowance, dice, record, known, stop: None }
    }

    fn note(&mut self, entry: impl FnOnce() -> Entry<G::Event>) {
        self.allowance.take(0);
        match self.stop {
            None if self.record.len() < MAX_RECORD => self.record.push(entry()),
            None => self.stop = Some(Err(PlayError::TooLong)),
            Some(_) => {}
        }
    }

    fn throw<R: Roll>(&mut self, roll: R, purpose: Option<G::Event>) -> R::Outcome {
        let who = purpose.as_ref().and_then(G::roller);
        let is_his = self.own_dice && who.is_none_or(|who| self.control.contains(who));
        let mut hand = Throwing {
            source: if is_his { Source::Given { faces: &[], of: 0 } } else { Source::Machine },
            counts: roll.of_successes(0).is_some(),
            purpose: &purpose,
            dice: Vec::new(),
            asker: self,
        };
        let thrown = roll.throw(&mut hand);
        let Throwing { source, dice, .. } = hand;
        let outcome = match source {
            Source::Successes(successes) => match roll.of_successes(successes) {
                Some(outcome) => outcome,
                None => return self.refuse(PlayError::NoSuchSuccesses { successes }, thrown),
            },
            Source::Given { faces: left @ [_, ..], of: given } => {
                let count = (given - left.len()) as u32;
                return self.refuse(PlayError::FaceCount { given, count }, thrown);
            }
            _ => thrown,
        };
        if self.stop.is_none() {
            self.known.push(Known::Outcome(Arc::new(outcome)));
        } else if !dice.is_empty() {
            self.known.push(Known::Begun(dice.iter().map(|die| die.face).collect()));
        }
        self.note(|| Entry::Throw(Throw { purpose, summary: roll.summary(outcome), dice }));
        outcome
    }

    fn refuse<T>(&mut self, error: PlayError, throwaway: T) -> T {
        self.stop.get_or_insert(Err(error));
        throwaway
    }

    /// His move, or else the stop.
    fn ask<D: Decision<Game: Game<Event = G::Event>>>(
        &mut self,
        decision: &D,
    ) -> Result<D::Move, Stop<G>> {
        let mistyped = || {
            let (asked, declared) = (type_name::<Choice<D::Game>>(), type_name::<G::Choice>());
            Err(GameError::ChoiceType { asked, declared }.into())
        };
        let tactic = decision.by_tactic();
        let choice = match self.answers.next() {
            Some(Answer::Choice(choice)) => (choice as &dyn Any).downcast_ref::<Choice<D::Game>>(),
            Some(_) => return Err(Err(PlayError::NeedsChoice)),
            None => {
                let moves = tactic_first(tactic, decision.options());
                let options: Box<dyn Any> =
                    Box::new(Vec::from_iter(moves.iter().map(|each| decision.write(each))));
                let options = *options.downcast().map_err(|_| mistyped())?;
                let (who, question) = (decision.who(), decision.question());
                return Err(Ok(Need::Choice { who, question, options }));
            }
        };
        match choice.ok_or_else(mistyped)? {
            // A tactic may do what no written choice can say in full.
            choice if *choice == decision.write(&tactic) => Ok(tactic),
            choice => decision.read(choice).map_err(|illegal| Err(illegal.into())),
        }
    }
}

impl<G: Playable> Chance<G::Event> for Asker<'_, G> {
    fn roll<R: Roll>(&mut self, roll: R) -> R::Outcome {
        self.throw(roll, None)
    }

    fn roll_for<R: Roll>(&mut self, roll: R, purpose: impl FnOnce() -> G::Event) -> R::Outcome {
        self.throw(roll, Some(purpose()))
    }

    fn tell(&mut self, event: impl FnOnce() -> G::Event) {
        self.note(|| Entry::Event(event()));
    }

    fn decide<D: Decision<Game: Game<Event = G::Event>>>(&mut self, decision: D) -> D::Move {
        self.allowance.take(0);
        if self.stop.is_some() {
            return decision.by_tactic();
        }
        let is_asked = self.control.contains(decision.who());
        match if is_asked { self.ask(&decision) } else { Ok(decision.by_tactic()) } {
            Ok(chosen) => {
                self.known.push(Known::Outcome(Arc::new(chosen.clone())));
                chosen
            }
            Err(stop) => {
                self.stop = Some(stop);
                decision.by_tactic()
            }
        }
    }

    fn next_to_decide(&mut self, among: Group) -> Option<Who> {
        let next = (among & self.control).first();
        self.known.extend(self.stop.is_none().then(|| Known::Outcome(Arc::new(next))));
        next
    }
}

/// Where the dice of the roll in hand come from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Machine,
    /// What is left of an answer `of` so many faces.
    Given {
        faces: &'a [u32],
        of: usize,
    },
    Successes(u32),
}

struct Throwing<'t, 'a, G: Playable> {
    asker: &'t mut Asker<'a, G>,
    source: Source<'a>,
    purpose: &'t Option<G::Event>,
    counts: bool,
    dice: Vec<Face>,
}

impl<'a, G: Playable> Throwing<'_, 'a, G> {
    /// Sees to it that the source has a whole handful.
    fn provide(&mut self, count: u32, sides: u32, wave: u32) -> Result<(), Stop<G>> {
        if let Source::Given { faces: [], .. } = self.source {
            let counts = self.counts && wave == 0;
            self.source = match self.asker.answers.next() {
                Some(Answer::Faces(faces)) => Source::Given { faces, of: faces.len() },
                Some(Answer::Throw) => Source::Machine,
                Some(&Answer::Successes(successes)) if counts => Source::Successes(successes),
                Some(&Answer::Successes(successes)) => {
                    return Err(Err(PlayError::NoSuchSuccesses { successes }));
                }
                Some(_) => return Err(Err(PlayError::NeedsDice)),
                None => {
                    let (who, purpose) = (self.purpose.as_ref().and_then(G::roller), self.purpose);
                    let purpose = purpose.clone();
                    return Err(Ok(Need::Dice { who, purpose, count, sides, wave, counts }));
                }
            };
        }
        let Source::Given { faces, of: given } = self.source else { return Ok(()) };
        let Some(handful) = faces.get(..count as usize) else {
            let count = count + (given - faces.len()) as u32;
            return Err(Err(PlayError::FaceCount { given, count }));
        };
        match handful.iter().find(|face| !(1..=sides).contains(face)) {
            Some(&face) => Err(Err(PlayError::NoSuchFace { face, sides })),
            None => Ok(()),
        }
    }
}

impl<G: Playable> Hand for Throwing<'_, '_, G> {
    fn wave(&mut self, count: u32, sides: u32, mut read: impl FnMut(u32) -> Marks) {
        self.asker.allowance.take(count);
        let wave = self.dice.last().map_or(0, |die| die.wave + 1);
        if self.asker.stop.is_none() && count > 0 {
            self.asker.stop = self.provide(count, sides, wave).err();
        }
        // Throwaway dice must not move the machine's on.
        let mut throwaway = Dice::new(self.asker.allowance.left(), 0);
        for _ in 0..count {
            let face = match &mut self.source {
                _ if self.asker.stop.is_some() => None,
                Source::Machine => Some(self.asker.dice.face(sides)),
                Source::Given { faces, .. } => faces.split_off_first().copied(),
                Source::Successes(_) => None,
            };
            let marks = read(face.unwrap_or_else(|| throwaway.face(sides)));
            self.dice.extend(face.map(|face| Face { sides, face, wave, marks }));
        }
    }
}
