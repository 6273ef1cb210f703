//! τ, β and ⊞, against slow and obvious twins.

use approx::assert_abs_diff_eq;
use dice_core::{Bonus, BonusSum, OpenEnded, Roll, testing::check_roll};
use proptest::{prelude::*, test_runner::RngSeed};

fn bonus(number: i32) -> Bonus {
    Bonus::new(number).unwrap()
}

fn beta(value: f64) -> i32 {
    Bonus::of_value(value).unwrap().get()
}

#[test]
fn beta_takes_the_linearly_nearest_row_and_is_not_a_rounded_logarithm() {
    let nearest = |value: f64| {
        let distance = |b: &i32| (bonus(*b).value() - value).abs();
        (0..=60).rev().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap()
    };
    let values = (1..=1000).map(f64::from);
    assert!(values.clone().all(|value| beta(value) == nearest(value)));
    assert_eq!(values.filter(|v| beta(*v) != (20.0 * v.log10()).round() as i32).count(), 55);
}

#[test]
fn every_decimal_tie_goes_up() {
    for row in -600..600 {
        let ((low, exponent), (high, next)) = (bonus(row).digits(), bonus(row + 1).digits());
        let halfway = (u32::from(low) + u32::from(high) * 10_u32.pow((next - exponent) as u32)) * 5;
        let tie: f64 = format!("{halfway}e{}", exponent - 1).parse().unwrap();
        assert_eq!((beta(tie), beta(tie * (1.0 - 1e-11))), (row + 1, row), "{tie}");
    }
    assert_eq!([1.15, 1.7, 3.4].map(beta), [2, 5, 11]);
}

#[test]
fn boxplus_adds_to_the_larger_by_the_gap() {
    for (gaps, added) in
        [(0..2, 6), (2..4, 5), (4..7, 4), (7..10, 3), (10..15, 2), (15..25, 1), (25..99, 0)]
    {
        for gap in gaps {
            assert_eq!(bonus(10).boxplus(bonus(10 - gap)).round(), Ok(bonus(10 + added)));
            assert_eq!(bonus(10).oplus(bonus(10 - gap)), Ok(bonus(5 + added)));
        }
    }
}

#[test]
fn a_long_sum_stalls_only_if_it_is_rounded_on_the_way() {
    let crew = std::iter::repeat_n(bonus(3), 180);
    assert_eq!(crew.clone().collect::<BonusSum>().round(), Ok(bonus(48)));
    assert_eq!(crew.reduce(|a, b| a.boxplus(b).round().unwrap()), Some(bonus(28)));
}

#[test]
fn halves_round_towards_plus_infinity() {
    assert_eq!([3, -3, -4].map(|b| bonus(b).half().get()), [2, -1, -2]);
    assert_eq!([12, 13, -7, -8].map(|b| bonus(b).divided_by(5).unwrap().get()), [2, 3, -1, -2]);
}

#[test]
fn what_has_no_bonus_is_an_error() {
    for value in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(Bonus::of_value(value).unwrap_err().path, "value");
    }
    assert!(Bonus::new(i32::MAX).is_err() && bonus(5000).times(bonus(1)).is_err());
    assert!(
        bonus(5000).boxplus(bonus(5000)).round().is_err() && BonusSum::default().round().is_err()
    );
}

#[test]
fn the_open_ended_roll_has_its_tails() {
    check_roll(OpenEnded).unwrap();
    let odds = OpenEnded.weights();
    assert_abs_diff_eq!(odds.mean(), 7.0, epsilon = 1e-12);
    assert_eq!((odds.exactly(&15), odds.exactly(&-1)), (1.0 / 576.0, 1.0 / 576.0));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn beta_undoes_tau(b in -4999..5000) {
        prop_assert_eq!(beta(bonus(b).value()), b);
    }

    #[test]
    fn beta_is_monotone(exponent in -200.0..200.0_f64, factor in 1.0..1.3) {
        let value = 10.0_f64.powf(exponent);
        prop_assert!(beta(value) <= beta(value * factor));
    }

    #[test]
    fn boxplus_commutes_and_shifts_with_its_operands(a in -60..60, b in -60..60, shift in -4000..4000) {
        let sum = |a, b| bonus(a).boxplus(bonus(b)).round().unwrap().get();
        prop_assert_eq!(sum(a, b), sum(b, a));
        prop_assert_eq!(sum(a + shift, b + shift), sum(a, b) + shift);
    }
}
