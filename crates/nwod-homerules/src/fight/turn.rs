use dice_core::{
    Chance, Flow, Game, Group, NameError, Roster, Sampler, Who, Within, checked, choice, in_range,
    setup,
};

use super::{Action, Fight, FightSetup, FightState, Fighter, Initiative, Situation, Tactics};
use crate::{
    DamageType, Error, Event, Harms, Options, Problem, Swing, Trigger,
    error::{MAX_DISTANCE_M, require},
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
            /// The distance of every attack that gives none, in metres.
            distance_m: Option<f64> = None,
            /// Who acts first.
            initiative: Initiative = Initiative::Rolled,
            /// Everybody's name in order of initiative, if that is already settled.
            order: Option<Vec<String>> = None,
        }
    }
}

setup! {
    /// What one character means to do in a turn.
    pub struct Declaration {
        required {
            /// His name.
            who: String,
            /// What he does.
            action: Deed,
        }
        optional {
            /// Whom he attacks or heals. Without a name he heals himself.
            target: String = String::new(),
            /// How far the target is, in metres. A shot needs it, here or for the whole turn.
            distance_m: Option<f64> = None,
            /// How many bullets he fires, if not his usual number.
            bullets: Option<i32> = None,
            /// Whether his gun is mounted.
            mounted: bool = false,
            /// Whether the bullets left after a miss are sprayed at the target's sector.
            spray_rest: bool = false,
            /// Whether his blow is aimed at the head.
            head: bool = false,
            /// Whether he spends a point of Willpower on his attack.
            willpower: bool = false,
            /// The game master's modifier to his attack.
            modifier: i32 = 0,
            /// How many points he heals; 1 if left out.
            points: Option<i32> = None,
            /// Which type he heals; lethal if left out.
            damage_type: Option<DamageType> = None,
        }
    }
}

choice! {
    /// The kinds of action.
    pub enum Deed {
        /// Nothing.
        Wait = "wait",
        /// Aiming.
        Aim = "aim",
        /// Reloading.
        Reload = "reload",
        /// A shot, or a run of autofire.
        Shoot = "shoot",
        /// A blow.
        Strike = "strike",
        /// Healing, by whatever means the story gives.
        Heal = "heal",
    }
}

impl TurnSetup {
    /// Checks that everybody could do what he declares.
    pub fn check(self) -> Result<Turn, Error> {
        let Self { options, fighters, actions, distance_m, initiative, order } = self;
        let setup = FightSetup::new(options, distance_m.unwrap_or(0.0), fighters);
        let mut arena = setup.max_turns(1).initiative(initiative).order(order).into_arena(1)?;
        arena.to_the_last = false;
        let waiting = Declared(vec![Action::Wait; arena.fighters.len()]);
        let mut turn = Turn(Fight { arena, tactics: waiting });
        let mut declared = Group::EMPTY;
        for (at, declaration) in actions.iter().enumerate() {
            turn.declare(declaration, distance_m, &mut declared).within(format!("actions.{at}"))?;
        }
        Ok(turn)
    }
}

impl Declaration {
    fn to_action(&self, who: Who, usual_bullets: i32, roster: &Roster) -> Result<Action, Error> {
        use Deed::{Heal, Shoot, Strike};

        let Self { action, mounted, spray_rest, head, willpower, modifier, .. } = *self;
        for (field, given, deeds) in [
            ("target", !self.target.is_empty(), &[Shoot, Strike, Heal, Deed::Aim][..]),
            ("bullets", self.bullets.is_some(), &[Shoot]),
            ("mounted", mounted, &[Shoot]),
            ("spray_rest", spray_rest, &[Shoot]),
            ("head", head, &[Strike]),
            ("willpower", willpower, &[Shoot, Strike]),
            ("modifier", modifier != 0, &[Shoot, Strike]),
            ("points", self.points.is_some(), &[Heal]),
            ("damage_type", self.damage_type.is_some(), &[Heal]),
        ] {
            let unused = Problem::NotForAction { action: action.name() };
            require(!given || deeds.contains(&action), field, unused)?;
        }
        let target = match self.target.as_str() {
            "" => who,
            name => roster.find(name).map_err(|error| Error::new("target", error.into()))?,
        };
        let (bullets, points) = (self.bullets.unwrap_or(usual_bullets), self.points.unwrap_or(1));
        in_range("points", points, 1..=u8::MAX.into())?;
        Ok(match action {
            Deed::Wait => Action::Wait,
            Deed::Aim => Action::Aim,
            Deed::Reload => Action::Reload,
            Shoot => {
                Action::Shoot(target, Trigger { bullets, mounted, willpower, modifier, spray_rest })
            }
            Strike => Action::Strike(target, Swing { head, willpower, modifier }),
            Heal => {
                Action::Heal(target, self.damage_type.unwrap_or(DamageType::Lethal), points as u8)
            }
        })
    }
}

#[derive(Clone, Debug)]
struct Declared(Vec<Action>);

impl Tactics for Declared {
    fn choose(&self, now: &Situation<'_>) -> Action {
        self.0[now.who()]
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

    fn declare(
        &mut self,
        declaration: &Declaration,
        distance_m: Option<f64>,
        declared: &mut Group,
    ) -> Result<(), Error> {
        let arena = &mut self.0.arena;
        let name_error = |error: NameError| Error::new("who", error.into());
        let who = arena.cast.roster.find(&declaration.who).map_err(name_error)?;
        if declared.contains(who) {
            return Err(name_error(NameError::DuplicateName { name: declaration.who.clone() }));
        }
        declared.insert(who);
        let action = declaration.to_action(who, arena.fighters[who].bullets, &arena.cast.roster)?;
        let distance_m = declaration.distance_m.or(distance_m);
        let lacking = distance_m.is_none() && declaration.action == Deed::Shoot;
        require(!lacking, "distance_m", Problem::NeedsDistance)?;
        arena.distances_m[who] = distance_m.unwrap_or(0.0);
        in_range("distance_m", arena.distances_m[who], 0.0..=MAX_DISTANCE_M)?;
        self.0.tactics.0[who] = action;

        // Nothing that others do can make an action illegal, so a dry run finds every foul.
        let mut rehearsal = self.0.start();
        rehearsal.order[0] = who;
        self.0.arena.act(0, action, &mut rehearsal, &mut Sampler::seeded(0)).map(drop)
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
        let harms = Who::all(state.statuses.len()).map(|who| {
            let status = &state.statuses[who];
            let marked = self.0.arena.cast.sheet(who).health() - i32::from(status.track.free());
            status.harm(Score { hits: 0, damage: marked as u32 })
        });
        harms.collect()
    }

    fn bulk(&self) -> usize {
        self.0.bulk()
    }

    fn max_rounds(&self) -> u32 {
        1
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
