use std::hash::Hash;

use rand_core::Rng;

use crate::{
    Chance, Distribution, Enumerator, GameError, Illegal, Rounds, Simulation, Table, Tally,
    limits::MAX_STEPS,
    table::{Played, RollError},
    tuning::Tuning,
};

/// What follows a step.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Flow {
    /// Another step.
    Continue,
    /// Another step, which begins a round, unless all its [`Rounds`] have been played.
    NextRound,
    /// Another step, which begins a further scene, as of a [`Day`](crate::day::Day). A record numbers
    /// its rounds from 1 again, and a [`Play`](crate::Play) writes it down. The game must count them itself.
    NextScene,
    /// The game is over.
    Over,
    /// The caller's tactics chose something that the rules forbid.
    Illegal(Illegal),
}

/// Anything that repeats: a step function over a small state.
///
/// The enumerator merges equal states between steps, and a simulation remembers where the common
/// ones lead. So keep steps short and states small. The engine counts rounds itself, so that round
/// 3 and round 30 can share a state.
///
/// ```
/// use dice_core::{Chance, Die, Flow, Game, Rounds};
///
/// /// How many rounds does it take to deal 20 damage with a d6?
/// struct Chopping;
///
/// impl Game for Chopping {
///     type State = i32;
///     type Outcome = u32;
///     type Event = ();
///
///     fn start(&self) -> i32 {
///         20
///     }
///
///     fn step(&self, left: &mut i32, chance: &mut impl Chance<()>) -> Flow {
///         *left -= chance.roll(Die::D6);
///         if *left > 0 { Flow::NextRound } else { Flow::Over }
///     }
///
///     fn outcome(&self, _left: &i32, rounds: u32) -> u32 {
///         rounds
///     }
///
///     fn rounds(&self) -> Rounds {
///         Rounds::UNLIMITED
///     }
/// }
///
/// assert_eq!(Chopping.odds()?.quantile(0.5), Some(&6));
/// # Ok::<(), dice_core::GameError>(())
/// ```
pub trait Game {
    /// All that lasts from one step to the next.
    type State: Clone + Eq + Hash;
    /// What the odds are taken over.
    type Outcome: Clone + Ord;
    /// What the game tells a table.
    type Event;

    /// The state before the first step.
    fn start(&self) -> Self::State;

    /// Plays one step.
    fn step(&self, state: &mut Self::State, chance: &mut impl Chance<Self::Event>) -> Flow;

    /// Reads the outcome off the last state, `rounds` being the number of rounds begun, the first included.
    ///
    /// Here and wherever a game takes a state, it must be one of that game's own, or it may panic.
    fn outcome(&self, state: &Self::State, rounds: u32) -> Self::Outcome;

    /// How many rounds it has at most.
    fn rounds(&self) -> Rounds;

    /// What makes it quicker to solve. A game is right without any.
    fn tuning(&self) -> Tuning<'_, Self::State> {
        Tuning::trusted(false)
    }

    /// Its endings and what stays unresolved, if it is solved scene by scene.
    #[doc(hidden)]
    fn solve_by_scenes(
        &self,
        _enumerator: &Enumerator,
        _count: &mut dyn FnMut(Self::Outcome, f64),
    ) -> Option<Result<f64, GameError>> {
        None
    }

    /// Plays once at a table, with a record of every die. See [`Table::play`].
    fn roll<R: Rng>(&self, table: &mut Table<R>) -> RollResult<Self> {
        table.play(self)
    }

    /// Works out the exact odds, within the default budget. See [`Enumerator`].
    fn odds(&self) -> Result<Distribution<Self::Outcome>, GameError> {
        Enumerator::new().solve(self)
    }

    /// Plays `trials` times. See [`Simulation`].
    fn simulate(&self, trials: u64, seed: u64) -> Result<Tally<Self::Outcome>, GameError>
    where
        Self: Sync,
        Self::State: Sync,
        Self::Outcome: Send + Sync,
    {
        Simulation::new(trials, seed).run(self)
    }
}

pub(crate) type RollResult<G> = Result<
    Played<<G as Game>::Outcome, <G as Game>::Event, <G as Game>::State>,
    RollError<<G as Game>::Event>,
>;

/// A rule of a few rolls. Every rule is a [`Game`] of one step; the crate's front page shows one.
pub trait Rule {
    /// What the odds are taken over. A tuple or a struct answers joint questions.
    type Outcome: Clone + Ord + Hash;
    /// What the rule tells a table.
    type Event;

    /// Resolves the rule once.
    fn resolve(&self, chance: &mut impl Chance<Self::Event>) -> Self::Outcome;

    /// See [`Tuning::trusted`].
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<R: Rule> Game for R {
    type State = Option<R::Outcome>;
    type Outcome = R::Outcome;
    type Event = R::Event;

    fn start(&self) -> Self::State {
        None
    }

    #[inline]
    fn step(&self, state: &mut Self::State, chance: &mut impl Chance<R::Event>) -> Flow {
        *state = Some(self.resolve(chance));
        Flow::Over
    }

    fn outcome(&self, state: &Self::State, _rounds: u32) -> R::Outcome {
        state.clone().expect("an outcome is read only after the rule's one step")
    }

    fn tuning(&self) -> Tuning<'_, Self::State> {
        Tuning::trusted(self.is_trusted())
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}

/// Steps a game to its end from `rounds` rounds begun, and returns how many were begun by then.
///
/// `after_step` is told the round that begins, if one does, and says whether to go on.
#[inline]
pub(crate) fn play_out<G: Game + ?Sized, C: Chance<G::Event>>(
    game: &G,
    state: &mut G::State,
    mut rounds: u32,
    chance: &mut C,
    mut after_step: impl FnMut(&mut C, Option<u32>) -> bool,
) -> Result<u32, GameError> {
    let mut before_the_scene = 0;
    for _ in 0..MAX_STEPS {
        let round = match game.step(state, chance) {
            Flow::Continue => None,
            Flow::NextScene => {
                before_the_scene = rounds;
                None
            }
            Flow::NextRound if rounds < game.rounds().most() => Some(rounds + 1),
            Flow::NextRound | Flow::Over => return Ok(rounds),
            Flow::Illegal(illegal) => return Err(GameError::Illegal(illegal)),
        };
        rounds = round.unwrap_or(rounds);
        if !after_step(chance, round.map(|it| it - before_the_scene)) {
            return Ok(rounds);
        }
    }
    Err(GameError::Endless)
}
