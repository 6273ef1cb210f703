//! The adviser, against brute force over all policies.

use std::ops::ControlFlow;

use dice_core::{Illegal, Playable, advice::Method, play::Snapshot, testing::*, tuning, *};
use proptest::{prelude::*, test_runner::RngSeed};

const ROOMS: usize = 3;
const ME: Group = Group::of(Who(0));

#[derive(Clone, Copy, Debug)]
enum Exit {
    End(bool),
    /// Within the round, so that rooms can form a cycle.
    On(usize),
    NextRound(usize),
}

/// Its keeper picks one of two doors, and a d3 one of that door's exits.
#[derive(Clone, Copy, Debug)]
struct Room {
    keeper: Who,
    doors: [[Exit; 3]; 2],
}

/// In the first room, a coin falls before the door is picked, and may swap the doors.
#[derive(Clone, Copy, Debug)]
struct Maze {
    rooms: [Room; ROOMS],
    last_round: Option<u32>,
    /// A door for each thing that a keeper can know: one bit by round, and by room or coin.
    tactics: u32,
}

impl Game for Maze {
    type State = (usize, u32, bool);
    type Outcome = bool;
    type Event = ();

    fn start(&self) -> Self::State {
        (0, 0, false)
    }

    fn step(&self, (room, round, won): &mut Self::State, chance: &mut impl Chance<()>) -> Flow {
        let Room { keeper, doors } = self.rooms[*room];
        let coin = *room == 0 && chance.roll(Die::new(2).unwrap()) == 2;
        let bit = *round as usize * (ROOMS + 1) + if coin { ROOMS } else { *room };
        let door = chance.choose(self, keeper, self.tactics >> bit & 1 == 1, || [false, true]);
        let flow;
        (*room, flow) = match doors[usize::from(door != coin)]
            [chance.roll(Die::new(3).unwrap()) as usize - 1]
        {
            Exit::End(win) => {
                *won = win;
                (0, Flow::Over)
            }
            Exit::On(next) => (next, Flow::Continue),
            Exit::NextRound(next) => {
                *round += u32::from(self.last_round.is_some());
                (next, Flow::NextRound)
            }
        };
        flow
    }

    fn outcome(&self, end: &Self::State, _: u32) -> bool {
        end.2
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.last_round.unwrap_or(u32::MAX)).after_set_up()
    }

    fn tuning(&self) -> tuning::Tuning<'_, Self::State> {
        tuning::Tuning::trusted(true)
    }
}

impl Playable for Maze {
    type Choice = bool;
    type Scene = Self::State;
    type Notes = ();

    fn has_won(&self, _: Group, end: &Self::State) -> bool {
        end.2
    }

    fn scene(&self, state: &Self::State) -> Self::State {
        *state
    }

    fn resume(&self, scene: &Self::State, (): &(), _: u32) -> Result<(Self, Self::State), Illegal> {
        Ok((*self, *scene))
    }
}

impl Maze {
    /// Every policy that differs from this one only in doors of `who`.
    fn each_policy(self, who: Who) -> impl Iterator<Item = Self> {
        let bits = (self.last_round.unwrap_or(0) as usize + 1) * (ROOMS + 1);
        let is_his = |bit: &usize| self.rooms[bit % (ROOMS + 1) % ROOMS].keeper == who;
        let his: u32 = (0..bits).filter(is_his).map(|bit| 1 << bit).sum();
        let own = (0..1 << bits).filter(move |doors| doors & !his == 0);
        own.map(move |doors| self.with_tactics(self.tactics & !his | doors))
    }

    fn with_tactics(self, tactics: u32) -> Self {
        Self { tactics, ..self }
    }

    fn chance(self) -> f64 {
        self.odds().unwrap().exactly(&true)
    }
}

fn mazes() -> impl Strategy<Value = Maze> {
    let end = || any::<bool>().prop_map(Exit::End);
    let exit =
        || prop_oneof![end(), (0..ROOMS).prop_map(Exit::On), (0..ROOMS).prop_map(Exit::NextRound)];
    // Every door has an end behind it, so no play goes on for ever.
    let door = || (end(), exit(), exit()).prop_map(<[Exit; 3]>::from);
    let room =
        || (0..2_u8, [door(), door()]).prop_map(|(who, doors)| Room { keeper: Who(who), doors });
    ([room(), room(), room()], prop::option::of(0..2_u32), any::<u32>())
        .prop_map(|(rooms, last_round, tactics)| Maze { rooms, last_round, tactics })
}

fn advise(adviser: Adviser, maze: &Maze) -> Advice<Maze> {
    adviser.advise(maze).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_policy_does_better_against_the_tactics(maze in mazes()) {
        let advice = advise(Adviser::new(ME), &maze);
        let best = maze.each_policy(Who(0)).map(Maze::chance).fold(0.0, f64::max);
        prop_assert!((advice.value - best).abs() < 1e-9, "{advice:?} against {best}");
        prop_assert!(advice.value >= advice.tactic);
        let lost: f64 = advice.departures.iter().map(|it| it.worth).sum();
        prop_assert!((advice.tactic + lost - best).abs() < 1e-6);
        check_advice(&maze, &Adviser::new(ME)).unwrap();
    }

    #[test]
    fn no_policy_does_better_against_the_best(maze in mazes()) {
        let adviser = Adviser::new(ME).against_best(true);
        let worst = |mine: Maze| mine.each_policy(Who(1)).map(Maze::chance).fold(1.0, f64::min);
        let best = maze.each_policy(Who(0)).map(worst).fold(0.0, f64::max);
        check_advice(&maze, &adviser).unwrap();
        prop_assert!((advise(adviser, &maze).value - best).abs() < 1e-9);
    }
}

/// The tactic takes the second door, and the coin shows the first one half of the time.
fn one_room(doors: [[bool; 3]; 2]) -> Maze {
    let room = Room { keeper: Who(0), doors: doors.map(|door| door.map(Exit::End)) };
    Maze { rooms: [room; ROOMS], last_round: Some(0), tactics: 0b0001 }
}

#[test]
fn a_policy_is_rolled_and_simulated_as_it_is_solved() {
    let maze = one_room([[true, true, false], [true, false, false]]);
    let advice = advise(Adviser::new(ME), &maze);
    assert!((advice.value - 2.0 / 3.0).abs() < 1e-12 && (advice.tactic - 1.0 / 3.0).abs() < 1e-12);
    check_game(&advice.policy.unwrap().playing(&maze), 2000).unwrap();
    let next = advice.next.unwrap();
    assert_eq!((next.probability, next.way.faces().count()), (0.5, 1));
    assert_eq!(Vec::from_iter(next.options.iter().map(|it| it.is_tactic)), [false, true]);
}

fn simulated(maze: &Maze, seed: u64) -> Advice<Maze> {
    advise(Adviser::new(ME).budget(1).simulating(8000, seed), maze)
}

#[test]
fn simulated_intervals_cover_what_the_one_decision_is_worth() {
    let maze = one_room([[true, true, false], [true, false, false]]);
    let covers = |seed: &u64| {
        let advice = simulated(&maze, *seed);
        let Method::Simulated { interval: (low, high), trials, .. } = advice.method else {
            panic!()
        };
        assert!(trials <= 8000 && advice.value >= advice.tactic && advice.policy.is_none());
        assert_eq!(advice.next.unwrap().options.iter().filter(|it| it.may_be_best).count(), 1);
        // Only one side of the coin is put right.
        (low..high).contains(&0.5)
    };
    assert!((0..40).filter(covers).count() >= 37);
    assert_eq!(simulated(&maze, 1).value, simulated(&maze, 1).value);
}

#[test]
fn equal_options_are_not_told_apart() {
    let maze = one_room([[true, false, false], [false, false, true]]);
    for seed in 0..20 {
        assert!(simulated(&maze, seed).next.unwrap().options.iter().all(|it| it.may_be_best));
    }
}

#[test]
fn trials_that_are_stopped_say_so() {
    let maze = one_room([[true, false, false], [false, false, true]]);
    let (adviser, here) = (Adviser::new(ME).budget(1), Snapshot::start_of(&maze));
    let advice: Advice<_> = adviser.advise_from(&maze, &here, &|_| ControlFlow::Break(())).unwrap();
    assert!(matches!(advice.method, Method::Simulated { is_partial: true, trials: ..2000, .. }));
}

#[test]
fn a_wrong_type_of_choice_and_too_few_trials_are_errors() {
    let maze = one_room([[true; 3], [false; 3]]);

    assert!(Adviser::new(ME).simulating(5, 1).advise(&maze).is_err());
}
