use dice_core::{Chance, Flow, Game, Itemised, Rounds, Who, checked, in_range, setup};

use crate::{
    Character, Error, Event, Harm, Options, Source, Status, Track, Trigger, Weapon,
    cast::Cast,
    firing::{Firing, MAX_AIM},
    ranges,
    spray::{FieldOfFire, Spray},
    status::Score,
    volley::{Stage, Volley},
};

const SHOOTER: Who = Who(0);
const TARGET: Who = Who(1);

setup! {
    /// A shot (Czech: výstřel), or a run of autofire. The crate's front page shows one.
    pub struct ShotSetup {
        extends {
            /// Which rules are played.
            options: Options,
        }
        required {
            /// Who shoots.
            shooter: Character,
            /// Who is shot at.
            target: Character,
            /// The gun.
            weapon: Weapon,
            /// How far apart they are, in metres.
            distance_m: f64 {ranges::DISTANCE_M},
        }
        optional {
            /// How many bullets; more than one is autofire.
            bullets: i32 {1..=ranges::MAX_ROUNDS} = 1,
            /// Whether the gun is mounted, which takes away the recoil.
            mounted: bool = false,
            /// The turns spent aiming. If the shooter's sheet has more, those count.
            aim_turns: i32 {0..=1000} = 0,
            /// Whether a point of Willpower is spent.
            willpower: bool = false,
            /// The game master's modifier.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// Whether the target made an attack that counts for his Defense, this turn or the last.
            shooter_attacked: bool = false,
            /// Whether the bullets left after a miss are sprayed at the target's sector.
            spray_rest: bool = false,
        }
    }
}

impl ShotSetup {
    /// Checks that the shot can be fired.
    pub fn check(self) -> Result<Shot, Error> {
        self.check_ranges()?;
        let Self { bullets, mounted, willpower, modifier, spray_rest, distance_m, .. } = self;
        let gun = self.weapon.gun_with(&self.options)?;
        let cast =
            Cast::of_roles(self.options, [("shooter", self.shooter), ("target", self.target)])?;
        cast.check_can_act(SHOOTER, "shooter")?;
        let rounds_left = cast.sheet(SHOOTER).rounds_left.unwrap_or(0);
        in_range("shooter.rounds_left", rounds_left, 0..=gun.rounds())?;

        let mut statuses = [cast.status(SHOOTER), cast.status(TARGET)];
        statuses[0].aimed = statuses[0].aimed.max(self.aim_turns.min(MAX_AIM.into()) as u8);
        let firing = Firing {
            shooter: SHOOTER,
            target: TARGET,
            gun: &gun,
            distance_m,
            cover: 0,
            trigger: Trigger { bullets, mounted, willpower, modifier, spray_rest },
            shooter_attacked: self.shooter_attacked,
        };
        let volley = firing.begin(&cast, &mut statuses)?;
        let mut sector = FieldOfFire::one_sector();
        sector.add((Some(SHOOTER), &gun), TARGET, (0, distance_m), &cast);
        let start =
            ShotState { statuses, fire: Fire::Aimed(Stage::FIRST), score: Score::default() };
        Ok(Shot { cast, volley, sector, start })
    }
}

/// A shot that can be fired, from a [`ShotSetup`]. Its outcome is the [`Harm`] to the target.
#[derive(Clone, Debug)]
pub struct Shot {
    cast: Cast,
    volley: Volley,
    /// Where the rest is sprayed after a miss.
    sector: FieldOfFire,
    start: ShotState,
}

checked!(Shot, ShotSetup);

/// A [`Shot`] in progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShotState {
    statuses: [Status; 2],
    fire: Fire,
    score: Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fire {
    Aimed(Stage),
    Sprayed(Spray),
    Over,
}

impl Shot {
    /// The first bullet's pool to hit.
    pub fn hit_pool(&self) -> Itemised<Source> {
        self.volley.pool_after(0, 0).into_iter().collect()
    }

    /// The shooter and the target in `state`, ready for the next call.
    pub fn characters(&self, state: &ShotState) -> [Character; 2] {
        [SHOOTER, TARGET].map(|who| self.cast.character(who, &state.statuses[who.index()]))
    }

    /// The names that events point to: the shooter's, then the target's.
    pub fn names(&self) -> &[String] {
        self.cast.names()
    }
}

impl Game for Shot {
    type State = ShotState;
    type Outcome = Harm;
    type Event = Event;

    fn start(&self) -> ShotState {
        self.start
    }

    fn step(&self, state: &mut ShotState, chance: &mut impl Chance<Event>) -> Flow {
        let Self { cast, volley, sector, .. } = self;
        let ShotState { statuses, fire, score } = state;
        if let Fire::Aimed(stage) = fire {
            score.add(volley.step(stage, cast, statuses, chance));
        } else if let Fire::Sprayed(spray) = fire
            && let Some((bullet, points)) = sector.step(spray, &cast.options, chance)
        {
            bullet.wound(points, cast, &mut statuses[TARGET.index()], chance);
            score.add(Some(points));
        }
        *fire = match *fire {
            Fire::Aimed(Stage::Over { unfired: unfired @ 1.. }) if volley.sprays => {
                statuses[SHOOTER.index()].spend_rounds(unfired);
                Fire::Sprayed(Spray::of(unfired))
            }
            Fire::Aimed(Stage::Over { .. }) => Fire::Over,
            Fire::Sprayed(spray) if sector.is_over(&spray) => Fire::Over,
            going_on => going_on,
        };
        if *fire == Fire::Over { Flow::Over } else { Flow::Continue }
    }

    fn outcome(&self, state: &ShotState, _rounds: u32) -> Harm {
        state.statuses[TARGET.index()].harm(state.score)
    }

    fn forget(&self, state: &mut ShotState) {
        state.statuses[SHOOTER.index()] = Status::fresh(Track::new(0));
        state.statuses[TARGET.index()].keep_only_harm();
    }

    fn is_trusted(&self) -> bool {
        true
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}
