//! The table, the sampler and the enumerator, on small games with known answers.

use std::{
    collections::HashSet,
    ops::ControlFlow,
    sync::{Condvar, Mutex},
    thread,
    time::Duration,
};

use approx::assert_abs_diff_eq;
use dice_core::{
    Chance, Die, Distribution, Extended, Flow, Game, GameError, Illegal, Pool, Roll, Rounds, Rule,
    Simulation, Table, Tally,
    table::{FaceError, Hand, Marks, RollError},
    testing::{check_game, check_roll},
};

/// Rolls until a six, all within one step.
struct UntilSix;

impl Rule for UntilSix {
    type Outcome = u32;
    type Event = ();

    fn resolve(&self, chance: &mut impl Chance<()>) -> u32 {
        let mut rolls = 1;
        while !chance.merge((), |chance| chance.roll(Die::D6) == 6) {
            rolls += 1;
        }
        rolls
    }
}

/// Rolls a d6 and always goes on in the same way.
struct Always(Flow);

impl Game for Always {
    type State = i32;
    type Outcome = i32;
    type Event = ();

    fn start(&self) -> i32 {
        0
    }

    fn step(&self, face: &mut i32, chance: &mut impl Chance<()>) -> Flow {
        *face = chance.roll(Die::D6);
        self.0.clone()
    }

    fn outcome(&self, face: &i32, _rounds: u32) -> i32 {
        *face
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

fn climb() -> Extended {
    Extended::new(Pool::d10(2), 6).unwrap()
}

#[test]
fn the_sources_agree() {
    check_game(&UntilSix, 5000).unwrap();
    check_game(&climb(), 5000).unwrap();
    check_game(&climb().at_most(5).unwrap(), 5000).unwrap();
    check_game(&Extended::new(Pool::d10(60), 50).unwrap(), 2000).unwrap();
}

#[test]
fn a_loop_inside_one_step_is_solved_and_its_tail_reported() {
    let odds = UntilSix.odds().unwrap();
    assert_abs_diff_eq!(odds.mean(), 6.0, epsilon = 1e-9);
    assert!(odds.unresolved() > 0.0 && odds.unresolved() < 1e-10);
}

#[test]
fn an_endless_game_is_an_error_everywhere() {
    let game = Always(Flow::Continue);
    assert!(matches!(game.odds(), Err(GameError::Endless)));
    assert!(matches!(game.simulate(10_000, 1), Err(GameError::Endless)));
    assert!(matches!(game.roll(&mut Table::seeded(1)), Err(RollError::TooLong)));
}

#[test]
fn a_foul_reaches_the_caller_with_its_type() {
    let game = Always(Flow::Illegal(Illegal::new(std::fmt::Error)));
    for error in [game.odds().unwrap_err(), game.simulate(10_000, 1).unwrap_err()] {
        assert!(
            matches!(error, GameError::Illegal(f) if f.downcast_ref::<std::fmt::Error>().is_some())
        );
    }
}

#[test]
fn a_seed_gives_one_tally_on_any_number_of_threads() {
    let plan = Simulation::new(50_001, 9);
    let alone = plan.clone().threads(1).run(&climb()).unwrap();
    assert_eq!(alone.trials(), 50_001);
    assert_ne!(alone, Simulation::new(50_001, 10).run(&climb()).unwrap());

    for threads in [2, 7] {
        let (seen, another_came) = (Mutex::new(HashSet::new()), Condvar::new());
        // Each thread waits after its first batch, so that no one thread can take them all.
        let watch = |_| {
            let mut seen = seen.lock().unwrap();
            seen.insert(thread::current().id());
            another_came.notify_all();
            let patience = Duration::from_secs(5);
            drop(another_came.wait_timeout_while(seen, patience, |seen| seen.len() < threads));
            ControlFlow::Continue(())
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let shared = pool.install(|| plan.run_with(&climb(), &Tally::new(), &watch)).unwrap();
        assert_eq!((shared, seen.into_inner().unwrap().len()), (alone.clone(), threads));
    }
}

#[test]
fn no_trials_is_an_error() {
    assert!(matches!(climb().simulate(0, 1), Err(GameError::Setting(e)) if e.path == "trials"));
}

#[test]
fn a_seed_s_faces_are_pinned() {
    let roll = |die| {
        let played = Table::seeded(42).run::<_, ()>(|chance| [(); 8].map(|()| chance.roll(die)));
        played.unwrap().outcome
    };
    assert_eq!(roll(Die::D10), [9, 4, 10, 8, 8, 6, 2, 7]);
    assert_eq!(roll(Die::D6), [5, 2, 6, 5, 5, 4, 1, 4]);
}

#[test]
fn faces_that_do_not_fit_are_errors() {
    let roll = |faces: &[u32]| Always(Flow::Over).roll(&mut Table::scripted(faces.to_vec()));
    let impossible = FaceError::Impossible { place: 1, face: 7, sides: 6 };
    assert!(matches!(roll(&[7]), Err(RollError::Faces(error)) if error == impossible));
    assert!(matches!(roll(&[1, 2]), Err(RollError::Faces(FaceError::LeftOver { given: 2, .. }))));
}

#[test]
fn a_short_script_says_what_is_needed_and_keeps_the_record_so_far() {
    let Err(RollError::Needs(needs)) = climb().roll(&mut Table::scripted([8, 9, 3])) else {
        panic!("the second roll lacks a die");
    };
    assert_eq!((needs.count, needs.sides, needs.purpose), (1, 10, Some(2)));
    assert!(needs.record.faces().eq([8, 9]));
}

#[test]
fn given_faces_come_before_the_generator() {
    let played = climb().roll(&mut Table::seeded(42).starting_with([1])).unwrap();
    assert!(played.record.faces().take(3).eq([1, 9, 4]));
}

#[test]
fn check_roll_catches_wrong_weights() {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    struct Coin;

    impl Roll for Coin {
        type Outcome = bool;

        fn throw(&self, hand: &mut impl Hand) -> bool {
            let mut heads = false;
            hand.wave(1, 2, |face| {
                heads = face == 2;
                Marks::NONE
            });
            heads
        }

        fn weights(&self) -> Distribution<bool> {
            [(false, 0.45), (true, 0.55)].into_iter().collect()
        }
    }

    assert!(check_roll(Coin).unwrap_err().to_string().starts_with("the table"));
}

#[test]
fn a_distribution_answers_the_usual_questions() {
    let d6 = Die::D6.weights();
    assert_eq!([0.0, 0.5, 0.51, 1.0].map(|q| d6.quantile(q).copied()), [1, 3, 4, 6].map(Some));
    assert_eq!(d6.quantile(1.5), None);
    assert_abs_diff_eq!((&d6 - &d6).at_most(&0), 21.0 / 36.0, epsilon = 1e-12);
    let far = d6.map(|face| i64::from(*face) + 10_i64.pow(18));
    assert_abs_diff_eq!(far.sd(), (35.0_f64 / 12.0).sqrt(), epsilon = 1e-12);
}

#[test]
fn intervals_cover_rare_events_at_least_as_often_as_they_claim() {
    let trials = 1000;
    for p in [0.0002, 0.001, 0.003, 0.01, 0.05, 0.5] {
        let (mut weight, mut by_share, mut by_mean) = ((1.0_f64 - p).powi(trials), 0.0, 0.0);
        for seen in 0..trials {
            let tally = Tally::from_iter([(1, seen as u64), (0, (trials - seen) as u64)]);
            let covers = |(low, high): (f64, f64)| f64::from((low..=high).contains(&p));
            by_share += weight * covers(tally.share_interval(|x| *x == 1));
            by_mean += weight * covers(tally.mean_interval());
            weight *= f64::from(trials - seen) / f64::from(seen + 1) * p / (1.0 - p);
        }
        assert!(by_share > 0.945 && by_mean > 0.945, "{p}: {by_share}, {by_mean}");
    }
}
