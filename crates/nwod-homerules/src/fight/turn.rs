use dice_core::{
    Chance, Flow, Game, NameError, Rounds, Sampler, Who, Within, checked, in_range, setup,
};

use super::{
    Action, Declaration, Deed, Fight, FightSetup, FightState, Fighter, Initiative, Situation,
    Tactics, action::Conduct, moving::Pace, scene::Scene,
};
use crate::{
    Caution, Error, Event, Harms, Options, Problem, Status, Warning, Way, error::require, ranges,
    status::Score,
};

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
        let is_blow = |it: &Declaration| it.action == Deed::Strike;
        // One distance holds between two sides, so all attacks must agree on it.
        let mut distances = actions.iter().filter_map(|it| it.distance_m).chain(given_m);
        let agreed_m = distances.next().filter(|first| distances.all(|other| other == *first));
        let has_positions = fighters.iter().any(|it| it.position.is_some());
        let distance_m =
            given_m.or(agreed_m.filter(|_| !has_positions && actions.iter().any(is_blow)));
        let setup = FightSetup::at(options, distance_m, fighters);
        let mut scene =
            Scene::new(setup.max_turns(1).initiative(initiative).order(order), 1, |_, sides| {
                sides.names().len() == 2 && agreed_m.is_some() && actions.iter().any(is_blow)
            })?;
        scene.to_the_last = false;
        let nothing_yet = Declared(vec![None; scene.fighters.len()]);
        let mut turn = Turn(Fight { scene, tactics: nothing_yet, has_own_tactics: false });
        for (at, declaration) in actions.iter().enumerate() {
            let path = format!("actions.{at}");
            let is_placed = turn.0.scene.has_map() && !has_positions;
            let declaration =
                declaration.clone().distance_m(declaration.distance_m.filter(|_| !is_placed));
            let warning = turn
                .declare(&declaration, given_m.filter(|_| !turn.0.scene.has_map()))
                .within(&path)?;
            turn.0.scene.warnings.extend(warning.map(|warning| warning.within(&path)));
        }
        Ok(turn)
    }
}

/// What each fighter has declared.
#[derive(Clone, Debug)]
struct Declared(Vec<Option<Conduct>>);

impl Tactics for Declared {
    fn choose(&self, now: &Situation<'_>) -> Action {
        match self.0[now.who()] {
            Some(Conduct { way: Some(way), .. }) if !now.has_moved() => Action::Move(way),
            Some(conduct) => conduct.action,
            None => Action::Wait,
        }
    }
}

/// A turn that can be played, from a [`TurnSetup`].
///
/// Its outcome is how each character is afterwards: [`Harms`] whose `damage` is the boxes marked.
#[derive(Clone, Debug)]
pub struct Turn(Fight<Declared>);

checked!(Turn, TurnSetup);

impl Turn {
    /// The names that events point to.
    pub fn names(&self) -> &[String] {
        self.0.names()
    }

    /// The fighters in `state`, ready for the next call.
    pub fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        self.0.fighters(state)
    }

    /// The names in order of initiative, for the next call's `order`.
    pub fn order(&self, state: &FightState) -> Vec<String> {
        self.0.order(state)
    }

    /// See [`Fight::next_distance_m`].
    pub fn next_distance_m(&self) -> Option<f64> {
        self.0.next_distance_m()
    }

    /// What in it is legal but hardly meant, or cannot happen.
    pub fn warnings(&self) -> &[Warning] {
        self.0.warnings()
    }

    fn declare(
        &mut self,
        declaration: &Declaration,
        distance_m: Option<f64>,
    ) -> Result<Option<Warning>, Error> {
        let Fight { scene, tactics: Declared(declared), .. } = &mut self.0;
        let name_error = |error: NameError| Error::new("who", error.into());
        let who = scene.cast.roster.find(&declaration.who).map_err(name_error)?;
        if declared[who].is_some() {
            return Err(name_error(NameError::DuplicateName { name: declaration.who.clone() }));
        }
        let conduct = match declaration.read(who, scene, &scene.cast.status(who))? {
            // Nobody is there to say what he does next.
            Conduct { action: Action::Move(way), .. } => {
                Conduct { way: Some(way), ..Action::Wait.into() }
            }
            conduct => conduct,
        };
        (declared[who], scene.splits[who]) = (Some(conduct), conduct.split);

        let distance_m = declaration.distance_m.or(distance_m);
        if scene.has_map() {
            require(distance_m.is_none(), "distance_m", Problem::DistanceOnAMap)?;
        } else if let Action::Shoot(..) = conduct.action {
            require(distance_m.is_some(), "distance_m", Problem::NeedsDistance)?;
        }
        scene.distances_m[who] = distance_m.unwrap_or(0.0);
        in_range("distance_m", scene.distances_m[who], ranges::DISTANCE_M)?;
        self.rehearse(who, conduct)
    }

    /// Nothing that others do can make an action illegal, so a dry run finds every foul.
    fn rehearse(&self, who: Who, conduct: Conduct) -> Result<Option<Warning>, Error> {
        let mut after = self.0.start();
        self.0.scene.carry_out(who, conduct, &mut after, &mut Sampler::seeded(0))?;
        let (scene, name) = (&self.0.scene, self.names()[who].clone());
        let warn = |field, caution| Some(Warning::new(field, caution));
        let sprays_up_to = |target| {
            let distance_m = scene.distance_m(&after, who, target);
            scene.arms[who].gun().and_then(|gun| gun.find_band(distance_m, false)).is_some()
        };
        let gets_to = |goal, pace| scene.gets_to(&self.0.start(), who, goal, pace);
        Ok(match (conduct.way, conduct.action) {
            (None, Action::Wait) => None,
            _ if scene.cast.status(who).track.is_down() => warn("who", Caution::IsDown { name }),
            (Some(Way::To(goal)), _) if !gets_to(goal, Pace::Walk) => {
                warn("to", Caution::StopsShort { name })
            }
            (_, Action::Run(Way::To(goal))) if !gets_to(goal, Pace::Run) => {
                warn("to", Caution::StopsShort { name })
            }
            (_, Action::Shoot(..) | Action::Strike(..)) if !after.fired.contains(who) => {
                warn("target", Caution::CannotReach { name })
            }
            (_, Action::Burst { target, .. }) if !sprays_up_to(target) => {
                warn("target", Caution::CannotReach { name })
            }
            (_, Action::Burst { bullets: 1, .. }) => warn("bullets", Caution::BurstOfOne),

            _ => None,
        })
    }
}

impl Game for Turn {
    type State = FightState;
    type Outcome = Harms;
    type Event = Event;

    fn start(&self) -> FightState {
        self.0.start()
    }

    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        self.0.step(state, chance)
    }

    fn outcome(&self, state: &FightState, _turns: u32) -> Self::Outcome {
        let marked = |status: &Status| Score { hits: 0, damage: status.track.marked().into() };
        state.statuses.iter().map(|status| status.harm(marked(status))).collect()
    }

    fn bulk(&self) -> usize {
        self.0.bulk()
    }

    fn size_of(&self, state: &FightState) -> usize {
        self.0.size_of(state)
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(1).after_set_up()
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
