//! Pools and dice, thrown against their weights and against closed forms.

use approx::assert_abs_diff_eq;
use dice_core::{Chance, Die, Pool, Roll, Table, testing::check_roll};
use proptest::{prelude::*, test_runner::RngSeed};

fn throw(pool: Pool, faces: &[u32]) -> (i32, Vec<u32>) {
    let played = Table::scripted(faces.to_vec()).run::<_, ()>(|chance| chance.roll(pool)).unwrap();
    let waves = played.record.throws().flat_map(|throw| &throw.dice).map(|die| die.wave).collect();
    (played.outcome.count(), waves)
}

#[test]
fn means_per_die_match_the_closed_forms() {
    let pool = Pool::d10(7);
    for (pool, per_die) in [
        (pool, 1.0 / 3.0),
        (pool.again(9).unwrap(), 3.0 / 8.0),
        (pool.again(8).unwrap(), 3.0 / 7.0),
        (pool.no_again(), 0.3),
        (pool.rote(true), 17.0 / 30.0),
    ] {
        assert_abs_diff_eq!(pool.weights().mean(), 7.0 * per_die, epsilon = 1e-12);
    }
}

#[test]
fn a_chance_die_is_not_helped_by_8_again_and_does_not_repeat_without_again() {
    assert_abs_diff_eq!(
        Pool::d10(0).again(8).unwrap().weights().mean(),
        1.0 / 9.0,
        epsilon = 1e-12
    );
    assert_abs_diff_eq!(Pool::d10(-3).no_again().weights().mean(), 0.1, epsilon = 1e-12);
}

#[test]
fn a_one_on_a_chance_die_s_rote_reroll_is_a_plain_failure() {
    let odds = Pool::d10(0).rote(true).weights();
    assert_abs_diff_eq!(odds.probability(|s| s.is_dramatic_failure()), 0.1, epsilon = 1e-12);
    assert_abs_diff_eq!(odds.probability(|s| s.any()), 0.18, epsilon = 1e-12);
    assert_eq!(throw(Pool::d10(0).rote(true), &[5, 1]), (0, vec![0, 1]));
}

#[test]
fn starting_dice_come_first_then_rote_rerolls_then_each_wave() {
    let faces = [10, 3, 4, 10, 2, 10, 8, 1];
    assert_eq!(throw(Pool::d10(3).rote(true), &faces), (4, vec![0, 0, 0, 1, 1, 2, 2, 3]));
}

#[test]
fn thrown_dice_agree_with_weights() {
    check_roll(Die::D6).unwrap();
    check_roll(Die::new(1).unwrap()).unwrap();
    let adds_on_failures = Pool::new(4, Die::D8, 7).unwrap().again(5).unwrap();
    for pool in [Pool::d10(5), Pool::d10(0), Pool::d10(0).no_again(), adds_on_failures] {
        check_roll(pool).unwrap();
        check_roll(pool.rote(true)).unwrap();
    }
}

#[test]
fn a_roll_that_could_not_end_is_refused() {
    assert_eq!(Pool::d10(3).again(1).unwrap_err().path, "again");
    assert_eq!(Pool::new(3, Die::D6, 7).unwrap_err().path, "threshold");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn probabilities_and_remainder_add_up_to_one(
        dice in 0u16..60, sides in 2u16..21, threshold in 1u16..21, again in 3u16..25, rote: bool,
    ) {
        let pool = Pool::new(dice, Die::new(sides.into()).unwrap(), threshold.min(sides)).unwrap();
        let odds = pool.again(again).unwrap_or(pool).rote(rote).weights();
        prop_assert!((odds.probability(|_| true) + odds.unresolved() - 1.0).abs() < 1e-12);
        prop_assert!(odds.unresolved() < 1e-16);
    }
}
