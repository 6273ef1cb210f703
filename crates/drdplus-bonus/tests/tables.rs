//! The tables at their ends and ties, and what holds for all of them.

use approx::assert_abs_diff_eq;
use drdplus_bonus::{dice_core::*, *};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn columns() -> Vec<Column> {
    let units = |quantity: &Quantity| quantity.units().iter().copied().map(Some).chain([None]);
    Quantity::ALL.iter().flat_map(|q| units(q).filter_map(|unit| q.column(unit).ok())).collect()
}

#[test]
fn a_value_between_two_columns_has_a_bonus() {
    assert_eq!([949.0, 950.0].map(|m| Distance::metres(m).unwrap().bonus().get()), [59, 60]);
    assert_eq!(Distance::kilometres(0.105), Distance::metres(105.0));
}

#[test]
fn tables_go_on_past_their_printed_ends() {
    assert_eq!(Weight::tonnes(100.0).unwrap().bonus().get(), 80);
    assert_eq!(Distance::kilometres(1300.0).unwrap().bonus().get(), 123);
    assert_eq!(Weight::kilograms(0.001).unwrap().in_kilograms(), 0.001);
}

#[test]
fn speed_goes_from_one_column_to_the_other() {
    assert_eq!(Speed::kilometres_per_hour(18.0).unwrap().in_metres_per_round(), 50.0);
}

#[test]
fn a_value_of_several_rows_takes_the_lowest() {
    assert_eq!([1.0, 1.5, 2.0, 6.0].map(|n| Amount::of(n).unwrap().bonus().get()), [0, 4, 4, 15]);
    assert_eq!(
        [0.001, 0.15, 0.3, 0.95].map(|m| Distance::metres(m).unwrap().bonus().get()),
        [-40, -16, -12, 0]
    );
    assert_eq!(Wounds::of(3.0).unwrap().bonus().get(), -2);
}

#[test]
fn small_amounts_are_a_chance_in_six() {
    let wounds = |bonus: i8| Wounds::from_bonus(bonus.into()).unwrap().cell();
    assert_eq!(
        [-21, -20, -11, -10].map(wounds),
        [Cell::Value(0.0), Cell::Sixths(2), Cell::Sixths(5), Cell::Value(1.0)]
    );
    let rolled =
        |face| Table::scripted([face]).run(|chance| wounds(-20).roll(chance)).unwrap().outcome;
    assert_eq!([2, 3].map(rolled), [1.0, 0.0]);
}

#[test]
fn bad_input_gets_a_typed_error() {
    let problem = |setup: ConversionSetup| setup.check().unwrap_err().problem;
    let metres = || ConversionSetup::new(Quantity::Distance).unit(Unit::Metre);
    assert_eq!(problem(metres().value(-1.0)), Problem::NoBonus { value: -1.0 });
    assert!(matches!(problem(metres().value(f64::NAN)), Problem::NoBonus { .. }));
    assert!(matches!(problem(metres().unit(Unit::Tonne).bonus(1)), Problem::WrongUnit { .. }));
    assert!(matches!(problem(metres().bonus(-41)), Problem::OutOfRange(_)));
    assert!(matches!(problem(metres().bonus(i32::MAX)), Problem::OutOfRange(_)));
    assert!(matches!(problem(metres()), Problem::ExactlyOne { .. }));
}

#[test]
fn a_sound_is_rolled_simulated_and_solved_alike() {
    let sound = SoundSetup::new().power(230).distance_m(3).check().unwrap();
    assert!(sound.odds().unwrap().pmf().len() > 3);
    testing::check_hints(&sound).unwrap();
    testing::check_game(&sound, 3000).unwrap();
}

#[test]
fn a_trap_takes_any_number_of_thresholds() {
    let trap = TrapSetup::new([13, 4, 9]).property(1).check().unwrap();
    testing::check_game(&trap, 3000).unwrap();
    assert_abs_diff_eq!(trap.odds().unwrap().exactly(&3), 1.0 / 36.0, epsilon = 1e-12);
    assert!(TrapSetup::new([4, 4]).check().is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..Default::default() })]

    #[test]
    fn beta_undoes_tau_up_to_equal_rows(column in select(columns()), bonus in -20i8..=127) {
        let cell = column.cell(bonus.into()).unwrap();
        let back = column.bonus_of(cell.mean()).unwrap();
        prop_assert_eq!(column.cell(back), Ok(cell));
        prop_assert!(back <= bonus.into());
        prop_assert_ne!(column.cell(back.over(1.into()).unwrap()), Ok(cell));
    }

    #[test]
    fn beta_is_monotone(column in select(columns()), exponent in -5.0..3.0_f64, factor in 1.0..1.3) {
        let value = 10.0_f64.powf(exponent);
        prop_assert!(column.bonus_of(value).unwrap() <= column.bonus_of(value * factor).unwrap());
    }

    #[test]
    fn earshot_inverts_the_unrounded_formula(power in 60..420, threshold in -10..50, absorption in 0.0..300.0) {
        let [power, threshold] = [power, threshold].map(|n| Loudness::new(n).unwrap());
        let metres = Medium::new(absorption).unwrap().earshot_m(power, threshold);
        let lost = 40.0 * metres.log10() + absorption * metres / 1000.0;
        assert_abs_diff_eq!(lost, f64::from(power.get() - threshold.get()), epsilon = 1e-9);
    }

    #[test]
    fn the_cheapest_thunder_just_reaches(distance_m in 1.0..9000.0, threshold in 95..200) {
        let setup = SoundSetup::new().distance_m(distance_m).threshold(threshold);
        let points = setup.clone().power(0).check().unwrap().thunder_needed.unwrap().points;
        let with = |points| setup.clone().thunder(Thunder::new(points)).check().unwrap().loudness.get();
        prop_assert!(with(points) >= threshold && with(points - 1) < threshold);
    }

    /// Drag is ½·C·S·ρ·v² with S = M / (L·ρ), so speed goes with the root of force · length / mass.
    #[test]
    fn rowing_scales_as_the_drag_equation(count in 1..200, weight in 50.0..1e5, length in 1.0..40.0) {
        let kmh = |count: i32, weight: f64, length: f64| {
            let boat = BoatSetup::new().rowers([Rowers::new(3).count(count)]).pace(Pace::Walk);
            boat.weight_kg(weight).length_m(length).check().unwrap().speed_kmh
        };
        let base = kmh(count, weight, length);
        approx::assert_relative_eq!(kmh(count * 100, weight, length), base * 10.0, max_relative = 1e-9);
        approx::assert_relative_eq!(kmh(count, weight * 100.0, length), base / 10.0, max_relative = 1e-9);
        approx::assert_relative_eq!(kmh(count, weight, length * 100.0), base * 10.0, max_relative = 1e-9);
    }
}
