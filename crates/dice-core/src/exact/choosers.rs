//! Whose decisions are tried, and with which moves.

use std::any::{Any, type_name};

use crate::{Decision, GameError, Group, Who, decision::tactic_first, playable::Choice};

#[derive(Clone, Debug)]
pub(crate) struct Choosers {
    pub(crate) side: Group,
    pub(crate) opponents: Group,
    pub(crate) only: Vec<String>,
}

/// A decision that has more than one move. The first is the tactic's.
pub(crate) struct Met {
    pub(crate) who: Who,
    pub(crate) moves: usize,
    /// If not, it is there only so that the tactic's own value can be worked out.
    pub(crate) is_tactic_allowed: bool,
    /// A `Vec` of the moves as choices and that choice's type, if they were asked for.
    written: Option<(Box<dyn Any + Send + Sync>, &'static str)>,
}

impl Choosers {
    pub(crate) fn include(&self, who: Who) -> bool {
        (self.side | self.opponents).contains(who)
    }

    /// The side decides last, and so sees what its opponents have chosen.
    pub(crate) fn next(&self, among: Group) -> Option<Who> {
        (among & self.opponents).first().or((among & self.side).first())
    }

    /// The moves to try, the tactic's first; and the decision, if there is anything to decide.
    pub(crate) fn moves<D: Decision>(
        &self,
        decision: &D,
        writes: bool,
    ) -> (Vec<D::Move>, Option<Met>) {
        let is_allowed =
            |each: &D::Move| self.only.is_empty() || decision.is_among(each, &self.only);
        let mut candidates = decision.candidates();
        candidates.retain(is_allowed);
        let moves = tactic_first(decision.by_tactic(), candidates);
        let written = writes.then(|| {
            let choices = Vec::from_iter(moves.iter().map(|each| decision.write(each)));
            (Box::new(choices) as _, type_name::<Choice<D::Game>>())
        });
        let (who, is_tactic_allowed) = (decision.who(), is_allowed(&moves[0]));
        let met = (moves.len() > 1).then_some(Met {
            who,
            moves: moves.len(),
            is_tactic_allowed,
            written,
        });
        (moves, met)
    }
}

impl Met {
    pub(crate) fn choices<C: 'static>(self) -> Result<Vec<C>, GameError> {
        let (choices, asked) = self.written.ok_or(GameError::Unrepeatable)?;
        let mistyped = |_| GameError::ChoiceType { asked, declared: type_name::<C>() };
        choices.downcast().map(|choices| *choices).map_err(mistyped)
    }
}
