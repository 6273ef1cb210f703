use super::Milestone;
use crate::{Chance, Game, Group, Playable, ability::Counts, tuning::Tuning};

/// A fight that can be one of a [`Day`](super::Day)'s. Each lists the same party first.
///
/// ```
/// use dice_core::day::{CarryOver, Day, Encounter, Milestone};
/// use dice_core::{Chance, Die, Flow, Game, Group, Rounds, Who};
///
/// /// A climber has 7 points of strength, and a wall takes a die of them.
/// struct Wall(Die, [String; 1]);
///
/// impl Game for Wall {
///     type State = i32;
///     type Outcome = i32;
///     type Event = Milestone;
///
///     fn start(&self) -> i32 { 7 }
///     fn outcome(&self, strength: &i32, _rounds: u32) -> i32 { *strength }
///     fn rounds(&self) -> Rounds { Rounds::NONE }
///
///     fn step(&self, strength: &mut i32, chance: &mut impl Chance<Milestone>) -> Flow {
///         *strength -= chance.roll(self.0);
///         Flow::Over
///     }
/// }
///
/// impl CarryOver for Wall {
///     fn names(&self) -> &[String] { &self.1 }
///     fn is_won(&self, strength: &i32, _party: Group) -> bool { *strength > 0 }
///
///     fn fallen(&self, strength: &i32) -> Group {
///         if *strength > 0 { Group::EMPTY } else { Group::of(Who(0)) }
///     }
///
///     fn carry_over(&self, strength: &mut i32, _party: Group, (_, left): (&Self, &i32)) {
///         *strength = *left;
///     }
/// }
///
/// let walls = ["north", "east"].map(|name| Encounter::new(name, Wall(Die::D6, ["Ann".into()])));
/// let odds = Day::new("Ann", 1, walls)?.odds()?;
/// assert!((odds.probability(|end| end.is_won) - 15.0 / 36.0).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CarryOver: Game<Event: From<Milestone>> + Sized {
    /// Everybody's name.
    fn names(&self) -> &[String];

    /// Whether the party has won, where the fight has ended or has run out of rounds.
    fn is_won(&self, end: &Self::State, party: Group) -> bool;

    /// Those who are out.
    fn fallen(&self, state: &Self::State) -> Group;

    /// Changes this fight's `start` by all that the party keeps `from` another.
    fn carry_over(&self, start: &mut Self::State, party: Group, from: (&Self, &Self::State));

    /// What the party has among them, such as `hp`.
    fn supplies(&self, _state: &Self::State, _party: Group) -> Vec<(&str, i64)> {
        Vec::new()
    }

    /// The names that a rest may have.
    fn rests(&self, _party: Group) -> Vec<&str> {
        Vec::new()
    }

    /// Plays one step of the rest before it, and says whether that was the last.
    fn rest(
        &self,
        _start: &mut Self::State,
        _rest: Rest<'_, Self>,
        _chance: &mut impl Chance<Self::Event>,
    ) -> bool {
        true
    }

    /// Its tuning where the party goes on to the encounters `ahead`. By default nothing is
    /// forgotten, since what cannot change this fight may well change those.
    fn tuning_in_a_day(
        &self,
        _party: Group,
        _ahead: &[Encounter<Self>],
    ) -> Tuning<'_, Self::State> {
        self.tuning().forget(|_| {}).forget_for_advice(|_| {})
    }
}

/// A fight whose days can be [played](crate::Play).
pub trait Lasting: CarryOver + Playable {
    /// Makes those changes of a game master's in a `later` scene too that outlast a fight, and that
    /// no state holds: a new sword, say.
    fn pass_on(party: Group, before_and_after: [&Self::Scene; 2], later: &mut Self::Scene);

    /// Adds to an `earlier` form of a scene those who have joined it since.
    fn enlist(scene: &Self::Scene, earlier: &mut Self::Scene);
}

/// One fight of a day, set up with the party as it is in the morning.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[non_exhaustive]
#[must_use]
pub struct Encounter<F> {
    /// Its name.
    pub name: String,
    /// What the rest before it gives, by the names that the game [knows](CarryOver::rests).
    pub rest: Counts,
    /// The fight.
    pub fight: F,
}

impl<F> Encounter<F> {
    /// One that the party comes to with no rest.
    pub fn new(name: impl Into<String>, fight: F) -> Self {
        Self { name: name.into(), rest: Counts::new(), fight }
    }

    /// The same after a rest.
    pub fn rest(self, rest: impl Into<Counts>) -> Self {
        Self { rest: rest.into(), ..self }
    }

    pub(super) fn with<T>(&self, fight: T) -> Encounter<T> {
        Encounter { name: self.name.clone(), rest: self.rest.clone(), fight }
    }
}

/// A rest in progress.
#[derive(Debug)]
#[non_exhaustive]
pub struct Rest<'a, F> {
    /// Who rests.
    pub party: Group,
    /// What it gives.
    pub gives: &'a Counts,
    /// The fight as it was set up, which shows what each began the day with.
    pub morning: &'a F,
    /// How many of its steps have been played.
    pub steps: u16,
}

impl<F> Rest<'_, F> {
    /// How much of this it gives.
    pub fn of(&self, name: &str) -> i32 {
        self.gives.get(name).copied().unwrap_or(0)
    }
}
