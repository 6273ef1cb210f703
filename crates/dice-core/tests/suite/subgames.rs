//! One game within another's step.

use approx::assert_abs_diff_eq;
use dice_core::{table::*, testing::*, *};

/// A thief opens locks until he has them all, or has used more than `tries` tries.
struct Heist {
    lock: Extended,
    locks: u32,
    tries: u32,
}

impl Game for Heist {
    /// The locks opened, and the tries used.
    type State = (u32, u32);
    type Outcome = bool;
    /// The lock, and the successes gathered on it.
    type Event = (u32, i32);

    fn start(&self) -> (u32, u32) {
        (0, 0)
    }

    fn step(&self, (lock, used): &mut (u32, u32), chance: &mut impl Chance<(u32, i32)>) -> Flow {
        *used += chance.subgame(&self.lock, |gathered| (*lock, gathered)).rolls;
        *lock += 1;
        if *lock < self.locks && *used <= self.tries { Flow::NextRound } else { Flow::Over }
    }

    fn outcome(&self, (_, used): &(u32, u32), _rounds: u32) -> bool {
        *used <= self.tries
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

fn heist(dice: i16, target: i32, locks: u32, tries: u32) -> Heist {
    Heist { lock: Extended::new(Pool::d10(dice), target).unwrap(), locks, tries }
}

#[test]
fn a_table_records_the_inner_game_s_dice_and_events() {
    let game = heist(1, 2, 2, 9);
    let played = game.roll(&mut Table::scripted([8, 1, 9, 8, 8])).unwrap();
    let purposes: Vec<_> = played.record.throws().map(|throw| throw.purpose.unwrap()).collect();
    assert_eq!(purposes, [(0, 0), (0, 1), (0, 1), (1, 0), (1, 1)]);
    assert_eq!(played.state, (2, 5));

    let Err(RollError::Needs(needs)) = game.roll(&mut Table::scripted([8, 9, 8])) else {
        panic!("the second lock needs another die");
    };
    assert_eq!(needs.purpose, Some((1, 1)));
}

#[test]
fn its_odds_match_a_closed_form() {
    // Each try opens a lock three times in ten, so three locks take a Pascal number of tries.
    let within_six: f64 =
        (3..=6).map(|n| f64::from((n - 1) * (n - 2) / 2) * 0.7_f64.powi(n - 3)).sum();
    let odds = heist(1, 1, 3, 6).odds().unwrap();
    assert_abs_diff_eq!(odds.exactly(&true), within_six * 0.027, epsilon = 1e-9);
}

#[test]
fn its_states_merge_and_every_source_agrees() {
    // Path by path, twenty successes would come about in billions of ways.
    let game = heist(4, 20, 3, 45);
    check_hints(&game).unwrap();
    check_game(&game, 500).unwrap();
}

#[test]
fn its_work_counts_against_the_budget() {
    let refused = Enumerator::new().budget(500).solve(&heist(4, 200, 50, 9000));
    assert!(matches!(refused, Err(GameError::OverBudget { budget: 500 })));
}

#[test]
fn its_foul_ends_the_whole_play() {
    struct Cheat;

    impl Game for Cheat {
        type State = ();
        type Outcome = ();
        type Event = ();

        fn start(&self) {}

        fn step(&self, (): &mut (), _chance: &mut impl Chance<()>) -> Flow {
            Flow::Illegal(Illegal::new(std::fmt::Error))
        }

        fn outcome(&self, (): &(), _rounds: u32) {}

        fn rounds(&self) -> Rounds {
            Rounds::NONE
        }
    }

    struct Evening;

    impl Rule for Evening {
        type Outcome = ();
        type Event = ();

        fn resolve(&self, chance: &mut impl Chance<()>) {
            chance.subgame(&Cheat, drop);
        }
    }

    let Err(RollError::Game(rolled)) = Evening.roll(&mut Table::seeded(1)) else { panic!() };
    for error in [rolled, Evening.odds().unwrap_err(), Evening.simulate(9, 1).unwrap_err()] {
        assert!(
            matches!(error, GameError::Illegal(f) if f.downcast_ref::<std::fmt::Error>().is_some())
        );
    }
}
