use std::ops::{ControlFlow, Range};

use dice_core::{
    Chance, Distribution, Enumerator, Game, GameError, Rule, Simulation, Table, Tally,
};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Error, Rolled,
    data::Tape,
    engine::{Engine, Outline},
    histogram::{Histograms, Read},
    story::Teller,
    wording::Words,
};

/// What a kind makes of its setup: a game, and what to report of it.
pub(crate) struct Plan<G: Game> {
    game: G,
    outline: Outline,
    names: fn(&G) -> &[String],
    measures: Vec<Read<G::Outcome>>,
    event: fn(&G::Event) -> Tape,
    state: Option<fn(&G, &G::State) -> Tape>,
    /// Simpler games that give the exact odds of some measures each.
    passes: Vec<(G, Range<usize>)>,
}

pub(crate) type Opened<G> = Result<Box<Plan<G>>, Error>;

/// A measure's name: `"turns"`, or `("wins", side)` for `wins.SIDE`.
pub(crate) trait Name {
    fn parts(&self) -> [&str; 2];
}

impl Name for &str {
    fn parts(&self) -> [&str; 2] {
        [self, ""]
    }
}

impl Name for (&str, &String) {
    fn parts(&self) -> [&str; 2] {
        [self.0, self.1]
    }
}

/// The game of a kind that has only values.
pub(crate) struct NoDice;

impl Rule for NoDice {
    type Outcome = ();
    type Event = ();

    fn resolve(&self, _chance: &mut impl Chance<()>) {}
}

// Boxed, so that each call of the chain moves a pointer and not the whole plan.
impl<G: Game> Plan<G> {
    /// A plan for a game whose events serialise as `{key, params}`.
    pub(crate) fn new(game: G) -> Box<Self>
    where
        G::Event: Serialize,
    {
        let (mut outline, measures, passes) =
            (Outline::default(), Vec::with_capacity(8), Vec::new());
        outline.measures.reserve_exact(measures.capacity());
        Box::new(Self {
            game,
            outline,
            names: |_| &[],
            measures,
            event: Tape::of,
            state: None,
            passes,
        })
    }

    pub(crate) fn game(&self) -> &G {
        &self.game
    }

    /// Gives events their `{key, params}` form some other way.
    pub(crate) fn events(mut self: Box<Self>, event: fn(&G::Event) -> Tape) -> Box<Self> {
        self.event = event;
        self
    }

    /// The characters that events point to.
    pub(crate) fn names(mut self: Box<Self>, names: fn(&G) -> &[String]) -> Box<Self> {
        self.names = names;
        self
    }

    pub(crate) fn value(mut self: Box<Self>, name: &str, value: impl Into<Value>) -> Box<Self> {
        self.outline.add_value(name, value.into());
        self
    }

    /// Adds a line of working, from the template `key`.
    pub(crate) fn working(mut self: Box<Self>, key: &'static str, params: Tape) -> Box<Self> {
        self.outline.working.push((key, params));
        self
    }

    /// Adds a measure that is a number.
    pub(crate) fn number<N: Into<i64>>(
        self: Box<Self>,
        name: impl Name,
        read: impl Fn(&G::Outcome) -> N + Send + Sync + 'static,
    ) -> Box<Self> {
        self.measure(name.parts(), false, Box::new(move |outcome| read(outcome).into()))
    }

    /// Adds a measure that is a yes or a no.
    pub(crate) fn flag(
        self: Box<Self>,
        name: impl Name,
        read: impl Fn(&G::Outcome) -> bool + Send + Sync + 'static,
    ) -> Box<Self> {
        self.measure(name.parts(), true, Box::new(move |outcome| read(outcome).into()))
    }

    fn measure(
        mut self: Box<Self>,
        name: [&str; 2],
        yes_no: bool,
        read: Read<G::Outcome>,
    ) -> Box<Self> {
        self.outline.add_measure(name, yes_no);
        self.measures.push(read);
        self
    }

    /// The fields to lay over the scenario for the next call.
    pub(crate) fn state(mut self: Box<Self>, state: fn(&G, &G::State) -> Tape) -> Box<Self> {
        self.state = Some(state);
        self
    }

    /// Has `game` give the exact odds of the measures added since the last pass.
    pub(crate) fn pass(mut self: Box<Self>, game: G) -> Box<Self> {
        let first = self.passes.last().map_or(0, |(_, measures)| measures.end);
        self.passes.push((game, first..self.measures.len()));
        self
    }
}

impl<G: Game<State: Sync> + Send + Sync> Engine for Plan<G> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let teller = Teller::new(words, (self.names)(&self.game));
        let played = match table.play(&self.game) {
            Ok(played) => played,
            Err(stopped) => return teller.tell_stopped(stopped, partial, self.event),
        };
        let state = self.state.map(|state| state(&self.game, &played.state));
        let measure = |at: usize| self.measures[at](&played.outcome);
        Ok(teller.tell_ended(&played.record, self.event, &self.outline, &measure, state))
    }

    fn odds(&self, enumerator: Enumerator) -> Result<Vec<Distribution<i64>>, Error> {
        let mut all = Vec::new();
        let mut solve = |enumerator: Enumerator, game, measures| {
            let mut histograms = Histograms::new(measures);
            let unresolved =
                enumerator.solve_with(game, &mut |outcome, p| histograms.add(&outcome, p))?;
            histograms.weights.into_odds(unresolved, &mut all);
            Ok::<_, GameError>(())
        };
        if self.passes.is_empty() {
            solve(enumerator, &self.game, &self.measures[..])?;
        }
        for (game, measures) in &self.passes {
            // A report has one figure for the unresolved, so the passes' own must be all but equal.
            solve(enumerator.tolerance(5e-12), game, &self.measures[measures.clone()])?;
        }
        Ok(all)
    }

    fn simulate(
        &self,
        plan: &Simulation,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Tally<i64>>, Error> {
        Ok(plan
            .run_with(&self.game, &Histograms::new(&self.measures), watch)?
            .weights
            .into_tallies())
    }
}
