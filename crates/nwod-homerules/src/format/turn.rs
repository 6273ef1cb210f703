//! One turn: the engine, with its answers given beforehand.

use dice_core::{
    Chance, Flow, Game, NameError, Rounds, Who, Within, checked, in_range, setup, tuning::Tuning,
};

use super::{
    Declaration, Fighter, Harms, Initiative, Warning, WarningKind, harm::Score, stage::Stage,
};
use crate::fight::{
    Action, Conduct, Decider, Deed, Error, FightState, Problem, Situation, course_of_a_turn,
    legal::legal, require,
};
use crate::rules::{Event, Legs, Options, Pace, Way};
use crate::sheet::{Status, ranges};

setup! {
    /// One turn (Czech: kolo) of declared actions, with shock, bleeding and healing.
    ///
    /// ```
    /// use nwod_homerules::dice_core::{Game, Table};
    /// use nwod_homerules::*;
    ///
    /// let ann = Fighter::new(Character::named("Ann").firearms(2)).weapon(Preset::Pistol);
    /// let fighters = vec![ann, Fighter::new(Character::named("Bob"))];
    /// let shoot = Declaration::new("Ann", Deed::Shoot).target("Bob").distance_m(10.0);
    /// let turn = TurnSetup::new(Options::house(), fighters).actions([shoot]).check()?;
    ///
    /// let state = turn.roll(&mut Table::seeded(1))?.state;
    /// let next = TurnSetup::new(Options::house(), turn.fighters(&state)).order(turn.order(&state));
    /// assert_eq!(next.fighters[0].character.rounds_left, Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct TurnSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// Who is there.
            fighters: Vec<Fighter>,
        }
        optional {
            /// What they do. Whoever declares nothing waits.
            actions: Vec<Declaration> = Vec::new(),
            /// The distance of every attack that gives none, in metres. A turn on a map has none.
            distance_m: Option<f64> {ranges::DISTANCE_M} = None,
            /// Who acts first.
            initiative: Initiative = Initiative::Rolled,
            /// Everybody's name in order of initiative, if that is already settled.
            order: Option<Vec<String>> = None,
        }
    }
}

impl TurnSetup {
    /// Checks that everybody could do what he declares.
    pub fn check(self) -> Result<Turn, Error> {
        let Self { options, fighters, actions, distance_m: given_m, initiative, order } = self;
        let (cast, fighters) = Stage::cast("fighters", fighters, 1)?;
        // A blow needs a map. One distance holds between two sides, so all attacks must agree on it.
        let mut distances = actions.iter().filter_map(|it| it.distance_m).chain(given_m);
        let agreed_m = distances.next().filter(|first| distances.all(|other| other == *first));
        let came_placed = fighters.iter().any(|it| it.position.is_some());
        let apart_m =
            agreed_m.filter(|_| !came_placed && actions.iter().any(|it| it.action == Deed::Strike));
        let needs_a_map = apart_m.is_some() && cast.sides().names().len() == 2;
        let mut stage = Stage::new(options, cast, fighters, given_m.or(apart_m), needs_a_map)?;
        stage.scene.order = initiative
            .order(order.as_deref(), &stage)?
            .filter(|_| initiative != Initiative::EachTurn);
        let mut turn =
            Turn { declared: vec![None; stage.cast.names().len()], stage, warnings: Vec::new() };
        for (at, declaration) in actions.iter().enumerate() {
            let distance_m = match turn.stage.has_map() {
                true => declaration.distance_m.filter(|_| came_placed),
                false => declaration.distance_m.or(given_m),
            };
            let path = format!("actions.{at}");
            let warning = turn.declare(declaration, distance_m).within(&path)?;
            turn.warnings.extend(warning.map(|warning| warning.within(&path)));
        }
        Ok(turn)
    }
}

/// A turn that can be played, from a [`TurnSetup`].
///
/// Its outcome is how each character is afterwards: [`Harms`] whose `damage` is the boxes marked.
#[derive(Clone, Debug)]
pub struct Turn {
    stage: Stage,
    declared: Vec<Option<Conduct>>,
    warnings: Vec<Warning>,
}

checked!(Turn, TurnSetup);

impl Turn {
    /// The names that events point to.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        self.stage.fighters(state)
    }

    /// The names in order of initiative, for the next call's `order`.
    pub fn order(&self, state: &FightState) -> Vec<String> {
        self.stage.order(state)
    }

    /// See [`Fight::next_distance_m`](crate::Fight::next_distance_m).
    pub fn next_distance_m(&self) -> Option<f64> {
        self.stage.next_distance_m()
    }

    /// What in it is legal but hardly meant, or cannot happen.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn declare(
        &mut self,
        declaration: &Declaration,
        distance_m: Option<f64>,
    ) -> Result<Option<Warning>, Error> {
        let (scene, name_error) =
            (&mut self.stage.scene, |error: NameError| Error::new("who", error.into()));
        require(!declaration.who.is_empty(), "who", Problem::MissingField)?;
        require(declaration.action != Deed::Delay, "action", Problem::DelayIsPlayed)?;
        let who = scene.cast.find(&declaration.who).map_err(name_error)?;
        if self.declared[who].is_some() {
            return Err(name_error(NameError::DuplicateName { name: declaration.who.clone() }));
        }
        let conduct = match declaration.read(who, scene, &scene.statuses[who])? {
            // Nobody is there to say what he does next.
            Conduct { action: Action::Move(way), uses, .. } => {
                Conduct { way: Some(way), uses, ..Action::Wait.into() }
            }
            conduct => conduct,
        };
        if scene.has_map() {
            require(distance_m.is_none(), "distance_m", Problem::DistanceOnAMap)?;
        } else if let Action::Shoot(..) = conduct.action {
            require(distance_m.is_some(), "distance_m", Problem::NeedsDistance)?;
        }
        scene.distances_m[who] = distance_m.unwrap_or(0.0);
        in_range("distance_m", scene.distances_m[who], ranges::DISTANCE_M)?;
        self.declared[who] = Some(conduct);
        let start = scene.start();
        let now = Situation::of(who, scene, &start);
        legal(&now, conduct).map(|()| warn_of(&now, conduct))
    }
}

/// What he has declared and cannot do, with everybody where he stands as the turn begins.
fn warn_of(now: &Situation<'_>, Conduct { way, action, .. }: Conduct) -> Option<Warning> {
    let (name, sheet) = (now.scene.cast.name(now.who).to_owned(), now.sheet(now.who));
    let warn = |field, kind| Some(Warning::new(field, kind));
    if now.status(now.who).track.is_down() && (way, action) != (None, Action::Wait) {
        return warn("who", WarningKind::IsDown { name });
    }
    let (from, place_of) = (now.position(now.who)?, |other: Who| now.state.map[other].position);
    let here = way.map_or(from, |way| now.legs().go(from, way, Pace::Walk, place_of));
    let legs = Legs::of(sheet, Some(from.distance_m(here).into()));
    let distance_m = |target| here.distance_m(place_of(target));
    let is_aimed = here == from && now.status(now.who).aimed > 0;
    let reaches = |target, aimed| {
        sheet.gun().is_some_and(|gun| gun.band(distance_m(target), aimed).is_some())
    };
    match (way, action) {
        (Some(Way::To(goal)), _) if !now.legs().cover(from.distance_m(goal), Pace::Walk) => {
            warn("to", WarningKind::StopsShort { name })
        }
        (_, Action::Run(Way::To(goal))) if !now.legs().cover(from.distance_m(goal), Pace::Run) => {
            warn("to", WarningKind::StopsShort { name })
        }
        (_, Action::Shoot(target, _)) if !reaches(target, is_aimed) => {
            warn("target", WarningKind::CannotReach { name })
        }
        (_, Action::Burst { target, .. }) if !reaches(target, false) => {
            warn("target", WarningKind::CannotReach { name })
        }
        (_, Action::Strike(target, _)) if !legs.close_in(distance_m(target), Pace::Run) => {
            warn("target", WarningKind::CannotReach { name })
        }
        (_, Action::Burst { bullets: 1, .. }) => warn("bullets", WarningKind::BurstOfOne),
        _ => None,
    }
}

impl Decider for Turn {
    fn conduct(&self, now: Situation<'_>, _: &mut impl Chance<Event>) -> Result<Conduct, Error> {
        // An attack on one who has given up lapses.
        let holds =
            |it: &Conduct| it.action.target().is_none_or(|target| !now.status(target).surrendered);
        Ok(self.declared[now.who].filter(holds).unwrap_or(Action::Wait.into()))
    }
}

impl Game for Turn {
    type State = FightState;
    type Outcome = Harms;
    type Event = Event;

    fn start(&self) -> FightState {
        self.stage.start()
    }

    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        course_of_a_turn::step(&self.stage, state, self, chance)
    }

    fn outcome(&self, state: &FightState, _turns: u32) -> Self::Outcome {
        let marked = |status: &Status| Score { hits: 0, damage: status.track.marked().into() };
        Harms(state.statuses.iter().map(|status| marked(status).harm_to(status)).collect())
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(1).after_set_up()
    }

    fn tuning(&self) -> Tuning<'_, FightState> {
        self.stage.tuning(true)
    }
}
