//! A newcomer's mistakes. Each gives the right answer, or an error that says what to change.

use std::{
    fmt::Debug,
    hash::{BuildHasher, Hash, Hasher, RandomState},
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use approx::assert_abs_diff_eq;
use dice_core::{table::*, testing::*, tuning::Tuning, *};

/// Declares a rule whose outcome is a number.
macro_rules! rule {
    ($name:ident, |$chance:ident| $body:expr) => {
        struct $name;

        impl Rule for $name {
            type Outcome = i32;
            type Event = ();

            fn resolve(&self, $chance: &mut impl Chance<()>) -> i32 {
                $body
            }
        }
    };
}

/// Says that a game is trusted, whether or not it deserves it.
struct Trusted<G>(G);

impl<G: Game> Game for Trusted<G> {
    type State = G::State;
    type Outcome = G::Outcome;
    type Event = G::Event;

    fn start(&self) -> G::State {
        self.0.start()
    }

    fn step(&self, state: &mut G::State, chance: &mut impl Chance<G::Event>) -> Flow {
        self.0.step(state, chance)
    }

    fn outcome(&self, state: &G::State, rounds: u32) -> G::Outcome {
        self.0.outcome(state, rounds)
    }

    fn tuning(&self) -> Tuning<'_, G::State> {
        Tuning::trusted(true)
    }

    fn rounds(&self) -> Rounds {
        self.0.rounds()
    }
}

#[track_caller]
fn has_mean(game: &(impl Game<State: Sync, Outcome = i32> + Sync), mean: f64) {
    assert_abs_diff_eq!(game.odds().unwrap().mean(), mean, epsilon = 1e-9);
    let tally = game.simulate(200_000, 1).unwrap();
    assert_abs_diff_eq!(tally.mean(), mean, epsilon = 5.0 * tally.stderr());
}

/// The errors of exact odds and of a simulation.
#[track_caller]
fn errors<G>(game: impl Fn() -> G) -> [GameError; 2]
where
    G: Game<State: Sync, Outcome: Debug + Send + Sync> + Sync,
{
    [game().odds().unwrap_err(), game().simulate(50_000, 1).unwrap_err()]
}

#[test]
fn two_merges_may_have_the_same_key() {
    rule!(Both, |chance| {
        chance.merge(1, |chance| chance.roll(Die::D20)) + chance.merge(1, |c| c.roll(Die::D4))
    });
    has_mean(&Both, 13.0);
    has_mean(&Trusted(Both), 13.0);
}

#[test]
fn a_key_that_leaves_out_a_captured_value_is_not_relied_on() {
    // Wrong in one play of a thousand, which only an exact check can show.
    rule!(Rare, |chance| {
        let bonus = i32::from(chance.roll(Die::new(1000).unwrap()) == 1000);
        chance.merge((), |chance| chance.roll(Die::D6) + bonus)
    });
    has_mean(&Rare, 3.501);
    for checked in [check_hints(&Rare), check_game(&Rare, 100)] {
        assert!(checked.unwrap_err().to_string().contains("`merge` key"));
    }
}

/// The sum of so many d6. Its `forget` halves any sum from `limit` on.
struct Forgetful {
    dice: u32,
    limit: i32,
}

impl Game for Forgetful {
    type State = i32;
    type Outcome = i32;
    type Event = ();

    fn start(&self) -> i32 {
        0
    }

    fn step(&self, sum: &mut i32, chance: &mut impl Chance<()>) -> Flow {
        *sum += chance.roll(Die::D6);
        Flow::NextRound
    }

    fn outcome(&self, sum: &i32, _rounds: u32) -> i32 {
        *sum
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.dice)
    }

    fn tuning(&self) -> Tuning<'_, i32> {
        Tuning::trusted(false)
            .forget(|sum: &mut i32| *sum /= if *sum >= self.limit { 2 } else { 1 })
    }
}

#[test]
fn a_forget_that_wipes_too_much_is_not_relied_on() {
    let game = Forgetful { dice: 5, limit: 30 };
    has_mean(&game, 17.5);
    for checked in [check_hints(&game), check_game(&game, 100)] {
        assert!(checked.unwrap_err().to_string().contains("`forget`"));
    }
}

#[test]
fn hints_that_a_large_game_needs_are_held_against_plain_plays() {
    let scant = Enumerator::new().budget(100);
    // The sum reaches 26 in 1.6 % of plays.
    let refused = scant.solve(&Forgetful { dice: 5, limit: 26 }).unwrap_err();
    assert!(matches!(refused, GameError::Contradicted { .. }), "{refused}");
    let harmless = scant.solve(&Forgetful { dice: 5, limit: 31 }).unwrap();
    assert_abs_diff_eq!(harmless.mean(), 17.5, epsilon = 1e-9);
}

#[test]
fn check_hints_fails_rather_than_skip_a_game_that_is_too_large() {
    rule!(Vast, |chance| (0..12).fold(0, |digits, _| digits * 6 + chance.roll(Die::D6) - 3));
    assert!(check_hints(&Vast).unwrap_err().to_string().contains("smaller game"));
}

/// A d6, with +1 whenever `applies` holds for the number of calls so far.
struct Counting {
    calls: AtomicU32,
    applies: fn(u32) -> bool,
}

impl Rule for Counting {
    type Outcome = i32;
    type Event = ();

    fn resolve(&self, chance: &mut impl Chance<()>) -> i32 {
        chance.roll(Die::D6) + i32::from((self.applies)(self.calls.fetch_add(1, Relaxed)))
    }
}

#[test]
fn a_rule_that_reads_anything_outside_its_state_is_refused() {
    let ways: [fn(u32) -> bool; 5] = [
        |calls| calls == 0,
        |calls| calls >= 4,
        |calls| calls % 2 == 0,
        |calls| calls % 3 == 0,
        |_| RandomState::new().hash_one(0).is_multiple_of(2),
    ];
    for applies in ways {
        let game = || Counting { calls: AtomicU32::new(0), applies };
        assert!(matches!(errors(game), [GameError::Unrepeatable, GameError::Unrepeatable]));
        assert!(check_game(&game(), 100).unwrap_err().to_string().contains("`State`"));
    }
}

#[test]
fn the_enumerator_itself_sees_a_rule_change_its_rolls() {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    rule!(Fickle, |chance| match CALLS.fetch_add(1, Relaxed) {
        0 | 2 => chance.roll(Die::D6),
        1 => chance.roll(Pool::d10(1)).count(),
        _ => 0,
    });
    for _another_roll_and_then_none in 0..2 {
        assert!(matches!(Trusted(Fickle).odds(), Err(GameError::Unrepeatable)));
    }
}

/// A d6 that gives each face this many 600ths as its weight, cuts the rest off, and picks badly.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Weighted([i16; 6], i16);

impl Roll for Weighted {
    type Outcome = i32;

    fn throw(&self, hand: &mut impl Hand) -> i32 {
        Die::D6.throw(hand)
    }

    fn weights(&self) -> Distribution<i32> {
        let weights = (1..).zip(self.0.map(|weight| f64::from(weight) / 600.0));
        Distribution::from_iter(weights).with_unresolved(f64::from(self.1) / 600.0)
    }

    fn pick(&self, word: u64) -> Option<i32> {
        Some((word % 6) as i32)
    }
}

impl Rule for Weighted {
    type Outcome = i32;
    type Event = ();

    fn resolve(&self, chance: &mut impl Chance<()>) -> i32 {
        (0..3).map(|_| chance.roll(*self)).sum()
    }
}

#[test]
fn weights_that_are_no_probabilities_are_refused_with_the_roll_s_name() {
    for (weights, sum) in [([600; 6], 6.0), ([0; 6], 0.0), ([300, 300, 300, -300, 0, 0], 1.5)] {
        for error in errors(|| Weighted(weights, 0)) {
            assert!(matches!(error, GameError::Weights { total, .. } if total == sum), "{error}");
            assert!(error.to_string().contains("Weighted"));
        }
    }
}

#[test]
#[should_panic = "add up to 0"]
fn a_bare_sampler_names_the_cause_too() {
    Weighted([0; 6], 0).resolve(&mut Sampler::seeded(1));
}

#[test]
fn weights_that_differ_from_the_dice_are_refused() {
    for weights in [[200, 100, 100, 100, 100, 0], [106, 100, 100, 100, 100, 94]] {
        for error in errors(|| Weighted(weights, 0)) {
            assert!(matches!(error, GameError::Misweighed { .. }), "{error}");
        }
        assert!(check_game(&Weighted(weights, 0), 100).is_err());
    }
}

#[test]
fn a_simulation_does_not_share_out_what_a_roll_cuts_off() {
    let cut = Weighted([100, 100, 100, 100, 100, 0], 100);
    assert!(matches!(cut.odds(), Err(GameError::Unresolved { .. })));
    assert_abs_diff_eq!(cut.simulate(100_000, 1).unwrap().mean(), 10.5, epsilon = 0.05);
}

#[test]
fn a_wrong_pick_is_not_relied_on() {
    has_mean(&Weighted([100; 6], 0), 10.5);
    assert!(check_roll(Weighted([100; 6], 0)).unwrap_err().to_string().starts_with("the sampler"));
}

#[test]
fn a_state_whose_equality_skips_a_field_is_refused() {
    #[derive(Clone, Eq)]
    struct Sloppy {
        thrown: u8,
        sum: i32,
    }

    impl PartialEq for Sloppy {
        fn eq(&self, other: &Self) -> bool {
            self.thrown == other.thrown
        }
    }

    impl Hash for Sloppy {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            self.thrown.hash(hasher);
        }
    }

    struct ThreeDice;

    impl Game for ThreeDice {
        type State = Sloppy;
        type Outcome = i32;
        type Event = ();

        fn start(&self) -> Sloppy {
            Sloppy { thrown: 0, sum: 0 }
        }

        fn step(&self, state: &mut Sloppy, chance: &mut impl Chance<()>) -> Flow {
            *state = Sloppy { thrown: state.thrown + 1, sum: state.sum + chance.roll(Die::D6) };
            if state.thrown < 3 { Flow::Continue } else { Flow::Over }
        }

        fn outcome(&self, state: &Sloppy, _rounds: u32) -> i32 {
            state.sum
        }

        fn rounds(&self) -> Rounds {
            Rounds::NONE
        }
    }

    assert!(errors(|| ThreeDice).iter().all(|e| matches!(e, GameError::Contradicted { .. })));
}

#[test]
fn a_loop_that_no_roll_ends_is_an_error_under_every_source() {
    rule!(UntilSeven, |chance| {
        while chance.roll(Die::D6) != 7 {}
        0
    });
    for error in errors(|| UntilSeven).into_iter().chain(errors(|| Trusted(UntilSeven))) {
        assert!(matches!(error, GameError::EndlessStep), "{error}");
    }
    let rolled = UntilSeven.roll(&mut Table::seeded(1));
    assert!(matches!(rolled, Err(RollError::Game(GameError::EndlessStep))));
    let run = Table::seeded(1).run(|chance| UntilSeven.resolve(chance));
    assert!(matches!(run, Err(RollError::Game(GameError::EndlessStep))));
    assert!(matches!(UntilSeven.roll(&mut Table::scripted([1])), Err(RollError::Needs(_))));
}

#[test]
#[should_panic = "the rule's own"]
fn a_rule_s_own_panic_goes_on_its_way() {
    rule!(Broken, |_chance| panic!("the rule's own"));
    let _ = Broken.odds();
}

/// Ten d20 in two sums, after a flag that one play in ten has and that `forget` loses.
struct Wide {
    start: fn() -> i32,
}

impl Game for Wide {
    type State = (Option<bool>, [i32; 2], usize);
    type Outcome = ([i32; 2], Option<bool>);
    type Event = ();

    fn start(&self) -> Self::State {
        (None, [(self.start)(), 0], 0)
    }

    fn step(&self, (flag, sums, dice): &mut Self::State, chance: &mut impl Chance<()>) -> Flow {
        flag.get_or_insert_with(|| chance.roll(Die::D10) == 1);
        sums[*dice % 2] += chance.roll(Die::D20);
        *dice += 1;
        if *dice < 10 { Flow::Continue } else { Flow::Over }
    }

    fn outcome(&self, (flag, sums, _): &Self::State, _rounds: u32) -> Self::Outcome {
        (*sums, *flag)
    }

    fn tuning(&self) -> Tuning<'_, Self::State> {
        Tuning::trusted(false).forget(|(flag, ..): &mut Self::State| *flag = flag.map(|_| false))
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

#[test]
fn outcomes_with_no_probability_count_together() {
    let refused = Enumerator::new().budget(100_000).solve(&Wide { start: || 0 }).unwrap_err();
    assert!(matches!(refused, GameError::Contradicted { probability: 0.0, share } if share > 0.09));
}

#[test]
fn a_random_start_is_refused() {
    let game = || Wide { start: || (RandomState::new().hash_one(0) % 6) as i32 };
    assert!(matches!(errors(game), [GameError::Unrepeatable, GameError::Unrepeatable]));
}

#[test]
fn a_loop_that_only_tells_is_an_error_too() {
    rule!(Chatter, |chance| loop {
        chance.tell(|| ());
    });
    assert!(matches!(errors(|| Chatter), [GameError::EndlessStep, GameError::EndlessStep]));
    assert!(matches!(
        Chatter.roll(&mut Table::seeded(1)),
        Err(RollError::Game(GameError::EndlessStep))
    ));
}
