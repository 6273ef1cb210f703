use crate::{Game, Illegal, Playable, Who, playable::Choice};

/// Something that the rulebook has somebody decide. [`Chance::decide`](crate::Chance::decide) asks.
///
/// Where a list of options says all, [`Chance::choose`](crate::Chance::choose) is enough. Write one
/// of these where a player may also answer with something that is not listed, or where a move
/// should be stored in other terms than those in which the rule takes it.
///
/// The two fight crates have examples, in `format/deciding.rs`.
pub trait Decision {
    /// What the rule is given.
    type Move: Clone + PartialEq + Send + Sync + 'static;
    /// The game that asks it. A move is offered, answered and stored as a [choice](Playable::Choice) of that game.
    type Game: Playable;

    /// Who decides.
    fn who(&self) -> Who;

    /// What his tactic does. Rolling, simulating and exact odds ask for nothing else.
    fn by_tactic(&self) -> Self::Move;

    /// The legal moves to offer. The tactic's is put first, whether it is among them or not.
    fn options(&self) -> Vec<Self::Move>;

    /// The legal moves that an [`Adviser`](crate::Adviser) tries. They may be more than a player
    /// could take in at a glance.
    fn candidates(&self) -> Vec<Self::Move> {
        self.options()
    }

    /// Whether a move is of one of these `kinds`, to which [`Adviser::only`](crate::Adviser::only)
    /// narrows the options. By default, every move is.
    fn is_among(&self, chosen: &Self::Move, kinds: &[String]) -> bool {
        let _ = (chosen, kinds);
        true
    }

    /// A move as a choice.
    fn write(&self, chosen: &Self::Move) -> Choice<Self::Game>;

    /// A choice as a move, or why the rules forbid it.
    fn read(&self, choice: &Choice<Self::Game>) -> Result<Self::Move, Illegal>;

    /// What he is asked, if the options do not say enough.
    fn question(&self) -> Option<<Self::Game as Game>::Event> {
        None
    }
}

/// The tactic's move, and then the others, each once.
pub(crate) fn tactic_first<M: PartialEq>(tactic: M, others: Vec<M>) -> Vec<M> {
    let mut moves = vec![tactic];
    for other in others {
        if !moves.contains(&other) {
            moves.push(other);
        }
    }
    moves
}

/// A decision that takes nothing but its listed options.
pub(crate) struct Listed<G: Playable, F> {
    pub(crate) who: Who,
    pub(crate) tactic: G::Choice,
    pub(crate) options: F,
}

/// A choice that is none of those that [`Chance::choose`](crate::Chance::choose) lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not among the options")]
pub struct NotAnOption;

impl<G: Playable, F, I> Decision for Listed<G, F>
where
    F: Fn() -> I,
    I: IntoIterator<Item = G::Choice>,
{
    type Move = G::Choice;
    type Game = G;

    fn who(&self) -> Who {
        self.who
    }

    fn by_tactic(&self) -> G::Choice {
        self.tactic.clone()
    }

    fn options(&self) -> Vec<G::Choice> {
        (self.options)().into_iter().collect()
    }

    fn write(&self, chosen: &G::Choice) -> G::Choice {
        chosen.clone()
    }

    fn read(&self, choice: &G::Choice) -> Result<G::Choice, Illegal> {
        let listed = (self.options)().into_iter().find(|option| option == choice);
        listed.ok_or_else(|| Illegal::new(NotAnOption))
    }
}
