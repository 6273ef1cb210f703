mod day;
mod goal;
mod measuring;
mod resumed;

use std::{fmt, ops::Range};

use dice_core::{
    Chance, Distribution, Enumerator, Game, GameError, Invalid, Rule, Simulation, Table, Tally,
    table::{Played, RollError},
};
use serde::Serialize;
use serde_json::Value;

pub(crate) use goal::Goal;
use measuring::{count_plays, sample, solve, trial, weigh_plays};

use crate::{
    data::{drop_nulls, to_json},
    engine::{Engine, Evidence, Outline, Watch},
    error::Error,
    histogram::Read,
    questions::Answers,
    report::{Finding, Named, Rolled, changes},
    story::Teller,
    wording::Words,
};

/// What a [`Kind`](crate::Kind) makes of its setup: a game, and what to report of it.
///
/// [`Registry`](crate::Registry) has an example.
#[must_use]
pub struct Plan<G: Game> {
    game: G,
    outline: Outline,
    pub(crate) names: fn(&G) -> &[String],
    measures: Vec<Read<G::Outcome>>,
    event: fn(&G::Event) -> Value,
    pub(crate) state: Option<fn(&G, &G::State) -> Value>,
    given: Option<Box<dyn Fn() -> Value + Send + Sync>>,
    /// Simpler games that give the exact odds of some measures each.
    passes: Vec<(G, Range<usize>)>,
    /// A way of its own to the exact odds of all its measures.
    solver: Option<Box<Solver<G>>>,
    has_aftermath: bool,
    verdict: Option<Judge<G>>,
    ending: Option<Ending>,
    in_detail: Option<Box<Self>>,
}

type Judge<G> = fn(&G, &Evidence<'_>) -> Result<Vec<Finding>, Error>;
type Ending = fn(&Named<i64>, Words) -> String;
type Solver<G> =
    dyn Fn(&Plan<G>, Enumerator) -> Result<Vec<Distribution<i64>>, GameError> + Send + Sync;

type Attempt<O, E, S> = Result<Played<O, E, S>, RollError<E>>;

/// The game of a kind that has only values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoDice;

impl Rule for NoDice {
    type Outcome = ();
    type Event = ();

    fn resolve(&self, _chance: &mut impl Chance<()>) {}

    fn is_trusted(&self) -> bool {
        true
    }
}

impl<G: Game> Plan<G> {
    /// A plan for a game whose events serialise in a way that [`Words::event`] knows.
    pub fn new(game: G) -> Self
    where
        G::Event: Serialize,
    {
        Self::with_events(game, to_json)
    }

    /// A plan for a game whose events get their `{key, params}` from `event`.
    pub fn with_events(game: G, event: fn(&G::Event) -> Value) -> Self {
        let (outline, measures, passes) = Default::default();
        Self {
            game,
            outline,
            names: |_| &[],
            measures,
            event,
            state: None,
            given: None,
            passes,
            solver: None,
            has_aftermath: false,
            verdict: None,
            ending: None,
            in_detail: None,
        }
    }

    /// Its game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The characters that events point to, by their place.
    pub fn names(self, names: fn(&G) -> &[String]) -> Self {
        Self { names, ..self }
    }

    /// Adds a number or a text that needs no dice. One that is absent is left out.
    pub fn value(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = Some(value.into()).filter(|value| !value.is_null());
        self.outline.values.extend(value.map(|value| (name.into(), value)));
        self
    }

    /// Adds a line that says how the values come about, from the game's `working` words.
    pub fn working(mut self, key: &'static str, params: Value) -> Self {
        self.outline.working.push((key, params));
        self
    }

    /// Adds a line that says what was assumed, from the game's `working` words.
    pub fn assumed(mut self, key: &'static str, params: Value) -> Self {
        self.outline.assumed.push((key, params));
        self
    }

    /// Adds the game's warnings. Each serialises with its `code`, and has an `error` line of words.
    pub fn warnings<P: Clone + Serialize + fmt::Display>(
        mut self,
        of: fn(&G) -> &[Invalid<P>],
    ) -> Self {
        self.outline.warnings.extend(of(&self.game).iter().cloned().map(Error::from));
        self
    }

    /// Adds one warning.
    pub fn warning(mut self, warning: Error) -> Self {
        self.outline.warnings.push(warning);
        self
    }

    /// Gives it a dearer plan with all its measures and more: see [`Engine::in_detail`].
    pub fn in_detail(self, plan: Self) -> Self {
        Self { in_detail: Some(Box::new(plan)), ..self }
    }

    /// Says that its game takes one more step after its end, which a play that is over then has yet to take.
    pub fn with_aftermath(self) -> Self {
        Self { has_aftermath: true, ..self }
    }

    /// Gives it a verdict: the few lines that its odds open with for a person. Of plans in detail, the first one's counts.
    pub fn verdict(self, judge: Judge<G>) -> Self {
        Self { verdict: Some(judge), ..self }
    }

    /// Gives it a sentence for how a play has ended, from that play's measures. The first plan's counts.
    pub fn ending(self, ending: Ending) -> Self {
        Self { ending: Some(ending), ..self }
    }

    /// Adds a measure that is a number. One for each character is named as in `damage.Ann`.
    pub fn number<N: Into<i64>>(
        self,
        name: impl Into<String>,
        read: impl Fn(&G::Outcome) -> N + Send + Sync + 'static,
    ) -> Self {
        self.measure(name.into(), false, Box::new(move |outcome| read(outcome).into()))
    }

    /// Adds a measure that is a yes or a no.
    pub fn flag(
        self,
        name: impl Into<String>,
        read: impl Fn(&G::Outcome) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.measure(name.into(), true, Box::new(move |outcome| read(outcome).into()))
    }

    fn measure(mut self, name: String, yes_no: bool, read: Read<G::Outcome>) -> Self {
        self.outline.measures.push((name, yes_no));
        self.measures.push(read);
        self
    }

    /// The fields to lay over the scenario for the next call.
    pub fn state(self, state: fn(&G, &G::State) -> Value) -> Self {
        Self { state: Some(state), ..self }
    }

    /// The same fields as the scenario gave them, for a game whose start has already changed some.
    pub fn given(self, fields: impl Fn() -> Value + Send + Sync + 'static) -> Self {
        Self { given: Some(Box::new(fields)), ..self }
    }

    /// Has `game` give the exact odds of the measures added since the last pass.
    ///
    /// This is for a game whose joint odds outgrow any budget, while those of each part do not.
    /// That `game` gives them the same odds as the whole is your promise, and is not checked.
    pub fn pass(mut self, game: G) -> Self {
        self.passes.push((game, self.after_the_passes()));
        self
    }

    fn after_the_passes(&self) -> Range<usize> {
        self.passes.last().map_or(0, |(_, measures)| measures.end)..self.measures.len()
    }
}

impl<G: Game<State: Sync> + Send + Sync> Engine for Plan<G> {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn in_detail(&self) -> Option<&dyn Engine> {
        self.in_detail.as_deref().map(|plan| plan as _)
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let teller = Teller::new(words, (self.names)(&self.game));
        self.tell(table.play(&self.game), &self.game.start(), |state| state, partial, teller)
    }

    fn odds(&self, enumerator: Enumerator, words: Words) -> Result<Vec<Distribution<i64>>, Error> {
        if let Some(solver) = &self.solver {
            return solver(self, enumerator).map_err(|error| words.error(error));
        }
        let rest = Some(self.after_the_passes()).filter(|rest| rest.start == 0 || !rest.is_empty());
        let passes = self.passes.iter().map(|(game, measures)| (game, measures.clone()));
        // A report has one figure for the unresolved, so the passes' own must be all but equal.
        let enumerator = if self.passes.is_empty() {
            enumerator
        } else {
            enumerator.tolerance(enumerator.tolerated() / 20.0)
        };
        let mut all = Vec::new();
        for (game, measures) in passes.chain(rest.map(|rest| (&self.game, rest))) {
            all.extend(solve(game, &self.measures[measures], enumerator, words)?);
        }
        Ok(all)
    }

    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        words: Words,
    ) -> Result<Vec<Tally<i64>>, Error> {
        sample(&self.game, &self.measures, (simulation, watch), words)
    }

    fn trial(&self, seed: u64, words: Words) -> Result<Option<Vec<i64>>, Error> {
        trial(&self.game, &self.measures, seed, words)
    }

    fn verdict(&self, evidence: &Evidence<'_>) -> Result<Vec<Finding>, Error> {
        self.verdict.map_or(Ok(Vec::new()), |judge| judge(&self.game, evidence))
    }

    fn ending(&self, measures: &Named<i64>, words: Words) -> Option<String> {
        self.ending.map(|ending| ending(measures, words))
    }

    fn weigh_plays(
        &self,
        enumerator: Enumerator,
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<f64, Error> {
        weigh_plays((&self.game, &self.measures), enumerator, answers, words)
    }

    fn count_plays(
        &self,
        how: (&Simulation, Watch<'_>),
        answers: &mut Answers<'_>,
        words: Words,
    ) -> Result<(), Error> {
        count_plays((&self.game, &self.measures), how, answers, words)
    }
}

impl<G: Game> Plan<G> {
    /// Reports a play of its game, or of one whose state holds its game's.
    fn tell<S>(
        &self,
        played: Attempt<G::Outcome, G::Event, S>,
        start: &G::State,
        own_state: fn(&S) -> &G::State,
        partial: bool,
        mut teller: Teller<'_>,
    ) -> Result<Rolled, Error> {
        let played = match played {
            Ok(played) => played,
            Err(RollError::Needs(needs)) if partial => {
                teller.tell(&needs.record, self.event);
                teller.ask(needs.count, needs.sides, needs.purpose.as_ref().map(self.event));
                return Ok(teller.finish());
            }
            Err(error) => return Err(teller.words.error(error)),
        };
        teller.tell(&played.record, self.event);
        let names = self.outline.measures.iter().map(|(name, _)| name.clone());
        let measures = names.zip(self.measures.iter().map(|read| read(&played.outcome))).collect();
        let Some(state) = self.state else { return Ok(Rolled { measures, ..teller.finish() }) };
        let mut before = self.given.as_ref().map_or_else(|| state(&self.game, start), |it| it());
        let mut after = state(&self.game, own_state(&played.state));
        drop_nulls(&mut before);
        drop_nulls(&mut after);
        let changes = changes::between(&before, &after);
        Ok(Rolled { measures, changes, state: Some(after), ..teller.finish() })
    }
}

impl<G: Game> fmt::Debug for Plan<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("outline", &self.outline).finish_non_exhaustive()
    }
}
