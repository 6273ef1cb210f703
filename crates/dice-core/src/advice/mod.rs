//! The best play: solved exactly where the states are few enough, and else tried out.

pub(crate) mod check;
mod choosers;
mod explore;
mod follower;
mod model;
mod outlook;
mod policy;
mod probe;
mod report;
mod rollouts;

use std::ops::ControlFlow;

pub(crate) use choosers::{Choosers, Met};
pub use policy::{Advised, Policy};
pub use report::{Advice, Departure, Method, Rated, Upcoming};

use crate::{Enumerator, Game, GameError, Group, Standpoint, halt, in_range, witness};

/// A [`Game`] that somebody wins, so that an [`Adviser`] can find his best play.
pub trait Contest: Game {
    /// Whether `side` has won, in a state in which the game has ended or has run out of rounds.
    fn has_won(&self, side: Group, end: &Self::State) -> bool;

    /// Those who would keep `side` from winning. By default, everybody else.
    fn opponents(&self, side: Group) -> Group {
        Group::first_few(Group::CAPACITY) - side
    }

    /// Wipes from a state what cannot change who wins, whichever options are taken.
    ///
    /// That is less than [`Game::forget`] may wipe, which need only think of the tactics. It is a
    /// hint, and is taken only from a game that [is trusted](Game::is_trusted).
    ///
    /// A [`Policy`] finds its move by forgetting the state of a game that has forgotten nothing.
    /// So forgetting only now must give the same as forgetting at every step.
    /// [`check_advice`](crate::testing::check_advice) tests both.
    fn forget_for_advice(&self, state: &mut Self::State) {
        let _ = state;
    }
}

/// Finds the play that gives one side the best chance to win. Everything is seen by all.
///
/// ```
/// use dice_core::{Advice, Adviser, Chance, Contest, Die, Flow, Game, Rounds, Group, Who};
///
/// /// Throw a d6 as often as you dare. You win by standing on 6 or 7.
/// struct Seven;
///
/// impl Game for Seven {
///     type State = i32;
///     type Outcome = bool;
///     type Event = ();
///
///     fn start(&self) -> i32 {
///         0
///     }
///
///     fn step(&self, total: &mut i32, chance: &mut impl Chance<()>) -> Flow {
///         let timid = if *total < 4 { "throw" } else { "stand" };
///         if *total > 7 || chance.choose(Who(0), timid, || ["throw", "stand"]) == "stand" {
///             return Flow::Over;
///         }
///         *total += chance.roll(Die::D6);
///         Flow::Continue
///     }
///
///     fn outcome(&self, total: &i32, _rounds: u32) -> bool {
///         (6..=7).contains(total)
///     }
///
///     fn rounds(&self) -> Rounds {
///         Rounds::NONE
///     }
/// }
///
/// impl Contest for Seven {
///     fn has_won(&self, _side: Group, total: &i32) -> bool {
///         self.outcome(total, 0)
///     }
/// }
///
/// let advice: Advice<Seven, &str> = Adviser::new(Group::of(Who(0))).advise(&Seven)?;
/// assert_eq!(format!("{:.3} {:.3}", advice.value, advice.tactic), "0.554 0.363");
/// assert_eq!((advice.departures[0].tactic, advice.departures[0].plan[0]), ("stand", "throw"));
///
/// // The policy is a tactic, and whatever plays a game can play that.
/// let policy = advice.policy.expect("so small a game is solved exactly");
/// assert!((policy.playing(&Seven).odds()?.exactly(&true) - advice.value).abs() < 1e-12);
/// # Ok::<(), dice_core::GameError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Adviser {
    side: Group,
    against_best: bool,
    only: Vec<String>,
    budget: usize,
    tolerance: f64,
    trials: u64,
    seed: u64,
}

/// Told how many more trials are done. Breaking ends the trials early.
type Watch<'a> = &'a (dyn Fn(u64) -> ControlFlow<()> + Sync);

impl Adviser {
    /// The default number of trials, where the advice has to be simulated.
    pub const TRIALS: u64 = 160_000;

    /// An adviser for those in `side`. Everybody else follows his tactic.
    pub const fn new(side: Group) -> Self {
        let (budget, tolerance) = (Enumerator::BUDGET, Enumerator::TOLERANCE);
        Self {
            side,
            against_best: false,
            only: Vec::new(),
            budget,
            tolerance,
            trials: Self::TRIALS,
            seed: 0,
        }
    }

    /// Sets whether the [opponents](Contest::opponents) do all they can to keep the side from
    /// winning. Where several decide at the same time, they decide first. Such advice is exact, or refused.
    pub fn against_best(self, against_best: bool) -> Self {
        Self { against_best, ..self }
    }

    /// Narrows everybody's options to [these kinds](crate::Decision::is_among). One who has no
    /// such option follows his tactic.
    pub fn only(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { only: kinds.into_iter().map(Into::into).collect(), ..self }
    }

    /// Gives up on an exact answer past this many states, or once it is plain that it will come to that.
    pub fn budget(self, states: usize) -> Self {
        Self { budget: states, ..self }
    }

    /// Leaves at most this probability unresolved, from 1e-13 to 0.01. A game without a limit of
    /// rounds is iterated until its value is known so closely.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Sets the most trials of a simulated answer, from 1,000 to 100,000,000, and their seed.
    pub fn simulating(self, trials: u64, seed: u64) -> Self {
        Self { trials, seed, ..self }
    }

    /// The best play from the start: exact if the budget allows, and else simulated.
    ///
    /// `C` is what the game's [decisions](crate::Decision::Choice) are answered with.
    pub fn advise<G, C>(&self, game: &G) -> Result<Advice<G, C>, GameError>
    where
        G: Contest<State: Send + Sync> + Sync,
        C: Clone + 'static,
    {
        self.advise_from(game, &Standpoint::start_of(game), &|_| ControlFlow::Continue(()))
    }

    /// The same from where a [`Play`](crate::Play) stands. `watch` is told of any trials as they are
    /// done, and may end them early.
    pub fn advise_from<G, C>(
        &self,
        game: &G,
        here: &Standpoint<G::State>,
        watch: Watch<'_>,
    ) -> Result<Advice<G, C>, GameError>
    where
        G: Contest<State: Send + Sync> + Sync,
        C: Clone + 'static,
    {
        in_range("trials", self.trials as f64, 1e3..=1e8)?;
        match self.solve(game, here) {
            // Trials under the tactics would answer another question than that of the best opponent.
            Err(GameError::OverBudget { .. } | GameError::Unresolved { .. })
                if !self.against_best =>
            {
                halt::catch(|| rollouts::try_out(self, game, here, watch))
            }
            solved => solved,
        }
    }

    /// The exact answer, or why there is none.
    pub fn solve<G: Contest, C: Clone + 'static>(
        &self,
        game: &G,
        here: &Standpoint<G::State>,
    ) -> Result<Advice<G, C>, GameError> {
        in_range("tolerance", self.tolerance, 1e-13..=0.01)?;
        game.rounds().at_start()?;
        if !game.is_trusted() {
            witness::check_repeatable(&here.onward(game))?;
        }
        let opponents = if self.against_best { game.opponents(self.side) } else { Group::EMPTY };
        halt::catch(|| outlook::solve(self, self.choosers(opponents), game, here))
    }

    fn choosers(&self, opponents: Group) -> Choosers {
        Choosers { side: self.side, opponents: opponents - self.side, only: self.only.clone() }
    }
}
