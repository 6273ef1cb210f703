use crate::{Chance, Game, Group, Illegal, Invalid, NameError, OutOfRange, Who, in_range};

/// The choice of the game `G`.
pub(crate) type Choice<G> = <G as Playable>::Choice;

/// A wound from outside the fight, which no armour stops, or the healing of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Wound {
    /// Whose it is.
    pub who: Who,
    /// From 1 to 1,000.
    pub points: i32,
    /// The game's name for its type, if it has one.
    pub damage_type: Option<String>,
    /// Whether it is healed.
    pub heals: bool,
}

impl Wound {
    /// He takes so many points.
    pub const fn taken(who: Who, points: i32) -> Self {
        Self { who, points, damage_type: None, heals: false }
    }

    /// He is healed of so many points, but never past full.
    pub const fn healed(who: Who, points: i32) -> Self {
        Self { who, points, damage_type: None, heals: true }
    }

    /// The same, of this type.
    pub fn of_type(self, damage_type: impl Into<String>) -> Self {
        Self { damage_type: Some(damage_type.into()), ..self }
    }

    /// Checks it against a game's `everybody` and its `types`, and gives the place of its own among those.
    pub fn check<P: From<OutOfRange> + From<NameError>>(
        &self,
        everybody: Group,
        types: &[&str],
    ) -> Result<Option<usize>, Invalid<P>> {
        in_range("who", i32::from(self.who.0), 0..=everybody.len() as i32 - 1)?;
        in_range("points", self.points, 1..=1000)?;
        let find = |name: &String| {
            types.iter().position(|it| it == name).ok_or_else(|| {
                let allowed = types.iter().map(|it| (*it).into()).collect();
                Invalid::new(
                    "damage_type",
                    NameError::NoSuchName { name: name.clone(), allowed }.into(),
                )
            })
        };
        self.damage_type.as_ref().map(find).transpose()
    }
}

/// A [`Game`] with decisions, which a [`Play`](crate::Play) asks for and an [`Adviser`](crate::Adviser)
/// takes at their best.
///
/// A play writes the game down as a scene when a round begins, and goes on from what it wrote. A
/// small game's state will do for that. A scene of its own leaves the state free to change from one
/// release to the next, since a saved play then holds none.
///
/// ```
/// use dice_core::*;
///
/// /// Throw a d6 as often as you dare. You win by standing on 6 or 7.
/// #[derive(Clone)]
/// struct Seven;
///
/// impl Game for Seven {
///     type State = i32;
///     type Outcome = i32;
///     type Event = ();
///
///     fn start(&self) -> i32 {
///         0
///     }
///
///     fn step(&self, total: &mut i32, chance: &mut impl Chance<()>) -> Flow {
///         let timid = if *total < 4 { "throw" } else { "stand" };
///         if *total > 7 || chance.choose(self, Who(0), timid, || ["throw", "stand"]) == "stand" {
///             return Flow::Over;
///         }
///         *total += chance.roll(Die::D6);
///         Flow::Continue
///     }
///
///     fn outcome(&self, total: &i32, _rounds: u32) -> i32 {
///         *total
///     }
///
///     fn rounds(&self) -> Rounds {
///         Rounds::NONE
///     }
/// }
///
/// impl Playable for Seven {
///     type Choice = &'static str;
///     type Scene = i32;
///     type Notes = ();
///
///     fn has_won(&self, _side: Group, total: &i32) -> bool {
///         (6..=7).contains(total)
///     }
///
///     fn scene(&self, total: &i32) -> i32 {
///         *total
///     }
///
///     fn resume(&self, total: &i32, _notes: &(), _round: u32) -> Result<(Self, i32), Illegal> {
///         Ok((Self, *total))
///     }
/// }
///
/// // At a table, he throws a 5 and dares again. Before the die falls he would know his odds.
/// let mut play = Play::new(Seven, Seating::seeded(1).own_dice(true))?;
/// for answer in [Answer::Choice("throw"), Answer::Faces(vec![5]), Answer::Choice("throw")] {
///     play.answer(answer)?;
/// }
/// assert!((play.snapshot().resume(play.game()).odds()?.at_least(&8) - 4.0 / 6.0).abs() < 1e-12);
/// play.undo(1)?;
/// play.answer(Answer::Choice("stand"))?;
/// assert_eq!(play.outcome(), Some(5));
///
/// let advice = Adviser::new(Group::of(Who(0))).advise(&Seven)?;
/// assert_eq!(format!("{:.3} {:.3}", advice.value, advice.tactic), "0.554 0.363");
/// assert_eq!((advice.departures[0].tactic, advice.departures[0].plan[0]), ("stand", "throw"));
///
/// // The best play is a tactic, and whatever plays a game can play that.
/// let policy = advice.policy.expect("so small a game is solved exactly");
/// let wins = policy.playing(&Seven).odds()?.probability(|total| (6..=7).contains(total));
/// assert!((wins - advice.value).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Playable: Game<Event: Clone + PartialEq> + Clone {
    /// What all its [decisions](crate::Decision) are answered with.
    type Choice: Clone + PartialEq + Send + Sync + 'static;
    /// The game as it stands, in the terms in which a game master would change it.
    type Scene: Clone + PartialEq;
    /// Whatever else lasts from one round to the next.
    type Notes: Clone + Default;

    /// Whether `side` has won, in a state in which the game has ended or has run out of rounds.
    fn has_won(&self, side: Group, end: &Self::State) -> bool;

    /// Writes down the scene, at the start of any step.
    fn scene(&self, state: &Self::State) -> Self::Scene;

    /// The game as the round of this number has just begun; for 0, as it starts, or a [further scene](crate::Flow::NextScene) does. It has the
    /// tactics of this one. What it is given may come from a damaged file.
    fn resume(
        &self,
        scene: &Self::Scene,
        notes: &Self::Notes,
        round: u32,
    ) -> Result<(Self, Self::State), Illegal>;

    /// Brings a scene up to date that was saved in an older [format](crate::play::PLAY_FORMAT). It may
    /// be given one that is up to date already.
    fn migrate(_scene: &mut Self::Scene, _format: u32) {}

    /// Writes down the rest, if there is any.
    fn notes(&self, _state: &Self::State) -> Self::Notes {
        Self::Notes::default()
    }

    /// Those who would keep `side` from winning. By default, everybody else.
    fn opponents(&self, side: Group) -> Group {
        Group::first_few(Group::CAPACITY) - side
    }

    /// The game with its scene changed, at the start of a step in this round or after the last.
    ///
    /// Write this if your scene and notes leave out how far a round has come.
    fn amend(
        &self,
        state: &Self::State,
        scene: &Self::Scene,
        round: u32,
    ) -> Result<(Self, Self::State), Illegal> {
        self.resume(scene, &self.notes(state), round)
    }

    /// Carries out a choice that nobody has been asked for, where the rules leave somebody free to
    /// make one: at the start of the step in hand, or once the play `is_over`. For any other choice,
    /// gives `None`.
    fn volunteer(
        &self,
        state: &mut Self::State,
        choice: &Self::Choice,
        is_over: bool,
    ) -> Option<Result<Vec<Self::Event>, Illegal>> {
        let _ = (state, choice, is_over);
        None
    }

    /// Carries out the game master's word with all that follows by the rules, in a state that has
    /// just been [resumed](Self::resume). A game that has no wounds gives `None`.
    fn improvise(
        &self,
        state: &mut Self::State,
        wound: &Wound,
        chance: &mut impl Chance<Self::Event>,
    ) -> Option<Result<(), Illegal>> {
        let _ = (state, wound, chance);
        None
    }

    /// Whether it has tactics that its scene does not tell. A saved play then opens only
    /// [beside a game](crate::Play::restore) that has some too.
    fn has_own_tactics(&self) -> bool {
        false
    }

    /// Those who go by this name, such as a side. By default, a name is a place from 0.
    fn group(&self, name: &str) -> Result<Group, NameError> {
        let unknown = |_| NameError::NoSuchName { name: name.into(), allowed: vec!["0…".into()] };
        name.parse().map(|place| Group::of(Who(place))).map_err(unknown)
    }

    /// Whose roll has this purpose. One that is nobody's is thrown by whoever has real dice.
    fn roller(purpose: &Self::Event) -> Option<Who> {
        let _ = purpose;
        None
    }
}
