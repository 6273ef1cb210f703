//! The course of a day.

use std::rc::Rc;

use super::{CarryOver, Encounter, Error, Mark, Milestone, Problem, Rest};
use crate::ability::Counts;
use crate::{Chance, Enumerator, Flow, Game, GameError, Group, Roster, Rounds, Within, in_range};
use crate::{cast::same_name, declare::require, tuning::Tuning};

/// Fights in a row, until the first that the party does not win. [`CarryOver`] has an example.
///
/// Exact odds pass the party's distribution from each fight to the next, and each has the whole budget.
#[derive(Clone, Debug)]
pub struct Day<F> {
    pub(super) side: String,
    pub(super) party: Group,
    pub(super) encounters: Vec<Encounter<F>>,
    /// The encounter that it starts at, which only a play moves on.
    pub(super) first: usize,
    /// That one as it was set up, once a play has changed it.
    pub(super) as_set_up: Option<F>,
    /// The names of what the party has in the morning, and how much.
    pub(super) supplies: Vec<(String, i64)>,
    pub(super) keeps_a_log: bool,
}

/// A [`Day`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct DayState<S> {
    /// The state of the [fight in hand](Day::fight).
    pub fight: S,
    pub(super) at: u8,
    pub(super) stage: Stage,
    /// Each encounter has its own limit, so the day counts the rounds itself.
    pub(super) round: u32,
    /// For the log, those of the party who were out as this fight began.
    pub(super) were_out: Group,
    pub(super) log: Vec<Passage>,
}

impl<S> DayState<S> {
    /// A fight does not know of the rest before it, which may read what the fight would not.
    fn forget(&mut self, forget: &dyn Fn(&mut S)) {
        if !matches!(self.stage, Stage::Arriving | Stage::Resting(_)) {
            forget(&mut self.fight);
        }
    }
}

impl<S: Clone> Clone for DayState<S> {
    fn clone(&self) -> Self {
        Self { fight: self.fight.clone(), log: self.log.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.fight.clone_from(&source.fight);
        self.log.clone_from(&source.log);
        (self.at, self.stage, self.round, self.were_out) =
            (source.at, source.stage, source.round, source.were_out);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Arriving,
    Resting(u16),
    Fighting,
    /// It had run out of rounds, and has been amended since.
    BetweenRounds,
    Over {
        has_run_out: bool,
    },
}

/// How a day ended.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DayOutcome<O> {
    /// The last encounter that the party came to, by its place.
    pub reached: u8,
    /// Whether it won that, and so them all.
    pub is_won: bool,
    /// How that fight ended.
    pub last: O,
    /// How each went, if the day is [`with_a_log`](Day::with_a_log).
    pub log: Vec<Passage>,
}

impl<O> DayOutcome<O> {
    /// How many encounters the party won.
    pub fn passed(&self) -> usize {
        usize::from(self.reached) + usize::from(self.is_won)
    }
}

/// How the party came out of one encounter.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
pub struct Passage {
    /// Those who stood as it began, and are out at its end.
    pub fell: Group,
    /// What they have left of each of the day's [supplies](Day::supplies); nothing, unless they won.
    pub left: Vec<i64>,
}

impl<F: CarryOver> Day<F> {
    /// A day of from 1 to 128 encounters, for the first `party` of each one's fighters, who are called `side`.
    pub fn new(
        side: &str,
        party: usize,
        encounters: impl Into<Vec<Encounter<F>>>,
    ) -> Result<Self, Error> {
        let (mut encounters, mut names) = (encounters.into(), Roster::default());
        Roster::check_size("encounters", encounters.len(), 1)?;
        Roster::check_size("fighters", party, 1)?;
        let (heroes, party) =
            (encounters[0].fight.names().get(..party).map(Vec::from), Group::first_few(party));
        for (at, Encounter { name, rest, fight }) in encounters.iter_mut().enumerate() {
            let path = |field| format!("encounters.{at}.{field}");
            names.add(name).map_err(|error| Error::new(path("name"), error.into()))?;
            let has_them = heroes.as_ref().is_some_and(|it| fight.names().starts_with(it));
            require(has_them, &path("fighters"), Problem::OtherParty)?;
            *rest = respelt(rest, &fight.rests(party)).within(path("rest"))?;
        }
        let first = &encounters[0].fight;
        let supplies = first
            .supplies(&first.start(), party)
            .into_iter()
            .map(|(name, it)| (name.into(), it))
            .collect();
        Ok(Self {
            side: side.into(),
            party,
            encounters,
            first: 0,
            as_set_up: None,
            supplies,
            keeps_a_log: false,
        })
    }

    /// The same day, with or without each encounter's [`Passage`] in its outcome. Exact odds of them
    /// all together are far dearer; a [`forecast`](Self::forecast) has those of each.
    #[must_use]
    pub fn with_a_log(self, keeps_a_log: bool) -> Self {
        Self { keeps_a_log, ..self }
    }

    /// The same day with each fight changed, as by other tactics. Nobody may come or go.
    #[must_use]
    pub fn map<T: CarryOver>(&self, mut change: impl FnMut(&F) -> T) -> Day<T> {
        Day {
            as_set_up: self.as_set_up.as_ref().map(&mut change),
            encounters: self.encounters.iter().map(|it| it.with(change(&it.fight))).collect(),
            side: self.side.clone(),
            supplies: self.supplies.clone(),
            party: self.party,
            first: self.first,
            keeps_a_log: self.keeps_a_log,
        }
    }

    /// Each fight, to be changed in what it counts.
    pub fn fights_mut(&mut self) -> impl Iterator<Item = &mut F> {
        self.encounters.iter_mut().map(|it| &mut it.fight)
    }

    /// What the party is called.
    pub fn side(&self) -> &str {
        &self.side
    }

    /// The party's names.
    pub fn party(&self) -> &[String] {
        &self.names()[..self.party.len()]
    }

    /// Everybody in the encounter that it starts at. Each [`Milestone`] has those of its own.
    pub fn names(&self) -> &[String] {
        self.encounters[self.first].fight.names()
    }

    /// Its encounters.
    pub fn encounters(&self) -> &[Encounter<F>] {
        &self.encounters
    }

    /// What the party has in the morning.
    pub fn supplies(&self) -> &[(String, i64)] {
        &self.supplies
    }

    /// The fight in hand.
    pub fn fight(&self, now: &DayState<F::State>) -> &F {
        &self.encounters[usize::from(now.at)].fight
    }

    /// The fight in hand, and its start with the party as it would come to a further one.
    pub fn carried_over(&self, now: &DayState<F::State>) -> (&F, F::State) {
        let fresh = self.as_set_up(now.at.into());
        (fresh, self.start_of(fresh, now))
    }

    fn start_of(&self, next: &F, now: &DayState<F::State>) -> F::State {
        let mut start = next.start();
        next.carry_over(&mut start, self.party, (self.fight(now), &now.fight));
        start
    }

    pub(super) fn as_set_up(&self, at: usize) -> &F {
        self.as_set_up.as_ref().filter(|_| at == self.first).unwrap_or(&self.encounters[at].fight)
    }

    pub(super) fn is_won(&self, now: &DayState<F::State>) -> bool {
        self.fight(now).is_won(&now.fight, self.party)
    }

    pub(super) fn is_last(&self, now: &DayState<F::State>) -> bool {
        usize::from(now.at) + 1 == self.encounters.len()
    }

    fn tell(&self, mark: Mark, now: &DayState<F::State>, chance: &mut impl Chance<F::Event>) {
        let Encounter { name, fight, .. } = &self.encounters[usize::from(now.at)];
        chance.tell(|| {
            Milestone { mark, encounter: name.clone(), names: fight.names().into() }.into()
        });
    }

    /// One step of what comes before a fight.
    pub(super) fn arrive(&self, now: &mut DayState<F::State>, chance: &mut impl Chance<F::Event>) {
        let Encounter { rest: gives, fight, .. } = &self.encounters[usize::from(now.at)];
        let Stage::Resting(steps) = now.stage else {
            self.tell(Mark::Begins, now, chance);
            if gives.is_empty() {
                return self.begin(now);
            }
            now.stage = Stage::Resting(0);
            return self.tell(Mark::Rests, now, chance);
        };
        let rest = Rest { party: self.party, gives, morning: self.as_set_up(now.at.into()), steps };
        match fight.rest(&mut now.fight, rest, chance) {
            true => self.begin(now),
            false => now.stage = Stage::Resting(steps.saturating_add(1)),
        }
    }

    fn begin(&self, now: &mut DayState<F::State>) {
        let fight = self.fight(now);
        (now.stage, now.round) = (Stage::Fighting, fight.rounds().begun());
        if self.keeps_a_log {
            now.were_out = fight.fallen(&now.fight) & self.party;
        }
    }

    pub(super) fn passage(&self, end: &DayState<F::State>) -> Passage {
        let fight = self.fight(end);
        let has =
            if self.is_won(end) { fight.supplies(&end.fight, self.party) } else { Vec::new() };
        let left = self
            .supplies
            .iter()
            .map(|(name, _)| has.iter().find(|it| it.0 == name).map_or(0, |it| it.1));
        Passage {
            fell: (fight.fallen(&end.fight) & self.party) - end.were_out,
            left: left.collect(),
        }
    }

    pub(super) fn note(&self, end: &mut DayState<F::State>) {
        if self.keeps_a_log {
            end.log.push(self.passage(end));
        }
    }

    pub(super) fn move_on(&self, end: &mut DayState<F::State>) {
        end.fight = self.start_of(&self.encounters[usize::from(end.at) + 1].fight, end);
        (end.at, end.stage, end.round, end.were_out) =
            (end.at + 1, Stage::Arriving, 0, Group::EMPTY);
    }

    #[inline(never)]
    fn end_the_fight(
        &self,
        now: &mut DayState<F::State>,
        has_run_out: bool,
        chance: &mut impl Chance<F::Event>,
    ) -> Flow {
        let is_won = self.is_won(now);
        self.tell(if is_won { Mark::Passed } else { Mark::Failed }, now, chance);
        self.note(now);
        if is_won && !self.is_last(now) {
            self.move_on(now);
            return Flow::NextScene;
        }
        now.stage = Stage::Over { has_run_out };
        Flow::Over
    }

    pub(super) fn tuning_of(&self, at: usize) -> Tuning<'_, F::State> {
        self.encounters[at].fight.tuning_in_a_day(self.party, &self.encounters[at + 1..])
    }
}

/// A rest with its names as the game spells them.
fn respelt(rest: &Counts, known: &[&str]) -> Result<Counts, Error> {
    let mut names = Roster::default();
    let each = rest.iter().map(|(name, amount)| {
        let unknown = || Problem::UnknownName {
            value: name.clone(),
            allowed: known.iter().map(|it| (*it).into()).collect(),
        };
        let own = known.iter().find(|it| same_name(&it.to_lowercase(), &name.to_lowercase()));
        let own = own.ok_or_else(|| Error::new(name, unknown()))?;
        names.add(own).map_err(|error| Error::new(name, error.into()))?;
        in_range(name, *amount, 0..=10_000).map(|()| ((*own).into(), *amount))
    });
    each.collect()
}

impl<F: CarryOver> Game for Day<F> {
    type State = DayState<F::State>;
    type Outcome = DayOutcome<F::Outcome>;
    type Event = F::Event;

    fn start(&self) -> Self::State {
        let fight = self.encounters[self.first].fight.start();
        DayState {
            fight,
            at: self.first as u8,
            stage: Stage::Arriving,
            round: 0,
            were_out: Group::EMPTY,
            log: Vec::new(),
        }
    }

    #[inline]
    fn step(&self, now: &mut Self::State, chance: &mut impl Chance<F::Event>) -> Flow {
        let fight = self.fight(now);
        let flow = match now.stage {
            Stage::Arriving | Stage::Resting(_) => {
                self.arrive(now, chance);
                return if now.round > 0 { Flow::NextRound } else { Flow::Continue };
            }
            Stage::BetweenRounds => Flow::NextRound,
            Stage::Fighting | Stage::Over { .. } => fight.step(&mut now.fight, chance),
        };
        match flow {
            Flow::Continue | Flow::Illegal(_) => flow,
            // Only a snapshot with its aftermath steps past the end.
            _ if matches!(now.stage, Stage::Over { .. }) => Flow::Over,
            Flow::NextRound if now.round < fight.rounds().most() => {
                (now.stage, now.round) = (Stage::Fighting, now.round + 1);
                Flow::NextRound
            }
            Flow::NextScene => Flow::Continue,
            Flow::NextRound | Flow::Over => {
                self.end_the_fight(now, matches!(flow, Flow::NextRound), chance)
            }
        }
    }

    fn outcome(&self, end: &Self::State, _rounds: u32) -> Self::Outcome {
        let (last, log) = (
            self.fight(end).outcome(&end.fight, end.round),
            if self.keeps_a_log { end.log.clone() } else { Vec::new() },
        );
        DayOutcome { reached: end.at, is_won: self.is_won(end), last, log }
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED.after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, Self::State> {
        let each = Rc::<[_]>::from_iter((0..self.encounters.len()).map(|at| self.tuning_of(at)));
        let most = |of: fn(&Tuning<'_, F::State>) -> usize| each.iter().map(of).max().unwrap_or(1);
        let tuning = Tuning::trusted(each.iter().all(Tuning::is_trusted))
            .bulk(most(|it| it.bulk))
            .effort(most(|it| it.effort));
        let [exact, advised, sized] = [(); 3].map(|()| Rc::clone(&each));
        let passage = size_of::<Passage>() + self.supplies.len() * size_of::<i64>();
        tuning
            .forget(move |now: &mut Self::State| now.forget(&exact[usize::from(now.at)].forget))
            .forget_for_advice(move |now: &mut Self::State| {
                now.forget(&advised[usize::from(now.at)].forget_for_advice)
            })
            .size(move |now: &Self::State| {
                sized[usize::from(now.at)].size_of(&now.fight)
                    + size_of::<DayState<()>>()
                    + now.log.len() * passage
            })
    }

    fn solve_by_scenes(
        &self,
        enumerator: &Enumerator,
        count: &mut dyn FnMut(Self::Outcome, f64),
    ) -> Option<Result<f64, GameError>> {
        Some(self.pass_on_the_odds(enumerator, count, None))
    }
}
