use crate::{Foul, Who};

/// Something that the rulebook has somebody decide. [`Chance::decide`](crate::Chance::decide) asks.
///
/// Where a list of options says all, [`Chance::choose`](crate::Chance::choose) is enough. Write one
/// of these where a player may also answer with something that is not listed, or where a move
/// should be stored in other terms than those in which the rule takes it.
///
/// ```
/// use dice_core::{Chance, Decision, Foul, Invalid, Table, Who, in_range};
///
/// /// A stake of any size, up to his purse.
/// struct Stake {
///     purse: u32,
/// }
///
/// impl Decision<()> for Stake {
///     type Move = u32;
///     type Choice = u32;
///
///     fn who(&self) -> Who {
///         Who(0)
///     }
///
///     fn by_tactic(&self) -> u32 {
///         self.purse / 10
///     }
///
///     fn options(&self) -> Vec<u32> {
///         vec![0, self.purse / 2, self.purse]
///     }
///
///     fn write(&self, stake: &u32) -> u32 {
///         *stake
///     }
///
///     fn read(&self, stake: &u32) -> Result<u32, Foul> {
///         let checked: Result<(), Invalid> = in_range("stake", *stake, 0..=self.purse);
///         checked.map(|()| *stake).map_err(Foul::new)
///     }
/// }
///
/// let played = Table::seeded(1).run(|chance| chance.decide(Stake { purse: 50 }))?;
/// assert_eq!(played.outcome, 5);
/// # Ok::<(), dice_core::RollError<()>>(())
/// ```
pub trait Decision<E> {
    /// What the rule is given.
    type Move: Clone + PartialEq + Send + Sync + 'static;
    /// A move as it is offered, answered and stored: the game's
    /// [`Playable::Choice`](crate::Playable::Choice).
    type Choice: Clone + PartialEq + Send + Sync + 'static;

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
    fn write(&self, chosen: &Self::Move) -> Self::Choice;

    /// A choice as a move, or why the rules forbid it.
    fn read(&self, choice: &Self::Choice) -> Result<Self::Move, Foul>;

    /// What he is asked, if the options do not say enough.
    fn question(&self) -> Option<E> {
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
pub(crate) struct Listed<C, F> {
    pub(crate) who: Who,
    pub(crate) tactic: C,
    pub(crate) options: F,
}

/// A choice that is none of those that [`Chance::choose`](crate::Chance::choose) lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not among the options")]
pub struct NotAnOption;

impl<E, C, F, I> Decision<E> for Listed<C, F>
where
    C: Clone + PartialEq + Send + Sync + 'static,
    F: Fn() -> I,
    I: IntoIterator<Item = C>,
{
    type Move = C;
    type Choice = C;

    fn who(&self) -> Who {
        self.who
    }

    fn by_tactic(&self) -> C {
        self.tactic.clone()
    }

    fn options(&self) -> Vec<C> {
        (self.options)().into_iter().collect()
    }

    fn write(&self, chosen: &C) -> C {
        chosen.clone()
    }

    fn read(&self, choice: &C) -> Result<C, Foul> {
        let listed = (self.options)().into_iter().find(|option| option == choice);
        listed.ok_or_else(|| Foul::new(NotAnOption))
    }
}
