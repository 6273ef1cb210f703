use std::ops::{ControlFlow, Range};

use dice_core::{Chance, Distribution, Enumerator, Game, Rule, Simulation, Table, Tally};
use serde::Serialize;
use serde_json::Value;

use crate::{
    Error, Rolled,
    engine::{Engine, Outline},
    histogram::{Histograms, Read},
    params::Data,
    story::Teller,
    wording::Words,
};

/// What a kind makes of its setup: a game, and what to report of it.
pub(crate) struct Plan<G: Game> {
    game: Box<G>,
    outline: Outline,
    names: Vec<String>,
    measures: Vec<Read<G::Outcome>>,
    event: fn(&G::Event) -> Value,
    state: Option<fn(&G, &G::State) -> Value>,
    /// Simpler games that give the exact odds of some measures each.
    passes: Vec<(G, Range<usize>)>,
}

/// The game of a kind that has only values.
pub(crate) struct NoDice;

impl Rule for NoDice {
    type Outcome = ();
    type Event = ();

    fn resolve(&self, _chance: &mut impl Chance<()>) {}
}

impl<G: Game> Plan<G> {
    /// A plan for a game whose events serialise as `{key, params}`.
    pub(crate) fn new(game: G) -> Self
    where
        G::Event: Serialize,
    {
        let (outline, names, measures, passes) = Default::default();
        Self {
            game: Box::new(game),
            outline,
            names,
            measures,
            event: Data::data,
            state: None,
            passes,
        }
    }

    /// Gives events their `{key, params}` form some other way.
    pub(crate) fn events(self, event: fn(&G::Event) -> Value) -> Self {
        Self { event, ..self }
    }

    /// The characters that events point to.
    pub(crate) fn names(self, names: fn(&G) -> &[String]) -> Self {
        Self { names: names(&self.game).to_vec(), ..self }
    }

    pub(crate) fn value(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.outline.add_value(name, value.into());
        self
    }

    /// Adds a line of working, from the template `key`.
    pub(crate) fn working(mut self, key: &'static str, params: Value) -> Self {
        self.outline.working.push((key, params));
        self
    }

    /// Adds a measure that is a number.
    pub(crate) fn number<N: Into<i64>>(
        mut self,
        name: impl Into<String>,
        read: impl Fn(&G::Outcome) -> N + Send + Sync + 'static,
    ) -> Self {
        self.outline.measures.push((name.into(), false));
        self.measures.push(Box::new(move |outcome| read(outcome).into()));
        self
    }

    /// Adds a measure that is a yes or a no.
    pub(crate) fn flag(
        mut self,
        name: impl Into<String>,
        read: impl Fn(&G::Outcome) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.outline.measures.push((name.into(), true));
        self.measures.push(Box::new(move |outcome| read(outcome).into()));
        self
    }

    /// The fields to lay over the scenario for the next call.
    pub(crate) fn state(self, state: fn(&G, &G::State) -> Value) -> Self {
        Self { state: Some(state), ..self }
    }

    /// Has `game` give the exact odds of the measures added since the last pass.
    pub(crate) fn pass(mut self, game: G) -> Self {
        let first = self.passes.last().map_or(0, |(_, measures)| measures.end);
        self.passes.push((game, first..self.measures.len()));
        self
    }

    fn solve(
        &self,
        enumerator: Enumerator,
        game: &G,
        measures: Range<usize>,
    ) -> Result<Vec<Distribution<i64>>, Error> {
        let odds = enumerator.solve(game)?;
        // Not `odds.map`, whose collecting would be compiled into the WebAssembly once for each game.
        let marginal = |read: &Read<G::Outcome>| {
            let mut each = odds.pmf().iter().map(|(outcome, p)| (read(outcome), *p));
            <&mut dyn Iterator<Item = _>>::collect::<Distribution<_>>(&mut each)
                .with_unresolved(odds.unresolved())
        };
        Ok(self.measures[measures].iter().map(marginal).collect())
    }
}

impl<G: Game<State: Sync> + Send + Sync> Engine for Plan<G> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let teller = Teller::new(words, &self.names);
        let played = match table.play(&*self.game) {
            Ok(played) => played,
            Err(stopped) => return teller.tell_stopped(stopped, partial, self.event),
        };
        let state = self.state.map(|state| state(&self.game, &played.state));
        let measure = |at: usize| self.measures[at](&played.outcome);
        Ok(teller.tell_ended(&played.record, self.event, &self.outline, &measure, state))
    }

    fn odds(&self, enumerator: Enumerator) -> Result<Vec<Distribution<i64>>, Error> {
        if self.passes.is_empty() {
            return self.solve(enumerator, &self.game, 0..self.measures.len());
        }
        // A report has one figure for the unresolved, so the passes' own must be all but equal.
        let fine = enumerator.tolerance(5e-12);
        let mut all = Vec::new();
        for (game, measures) in &self.passes {
            all.extend(self.solve(fine, game, measures.clone())?);
        }
        Ok(all)
    }

    fn simulate(
        &self,
        plan: &Simulation,
        watch: &(dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Result<Vec<Tally<i64>>, Error> {
        Ok(plan.run_with(&*self.game, &Histograms::new(&self.measures), watch)?.tallies())
    }
}
