//! Every number in the two articles, and their slips.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use drdplus_bonus::{dice_core::*, *};

fn loud(loudness: i32) -> Loudness {
    Loudness::new(loudness).unwrap()
}

fn kayak() -> BoatSetup {
    BoatSetup::new()
        .rowers([Rowers::new(6)])
        .weight_kg(100.0)
        .length_m(3.1)
        .pace(Pace::Sprint)
        .shape(15)
        .skill(3)
}

fn trireme() -> BoatSetup {
    let crew = [Rowers::new(3).count(180)];
    BoatSetup::new().rowers(crew).weight_kg(1e5).length_m(31.0).pace(Pace::Rush).shape(15).skill(3)
}

fn terms(boat: &Boat) -> [i32; 5] {
    let (terms, speed) = boat.rowing.unwrap();
    [
        terms.strength.get(),
        terms.weight.bonus().get(),
        terms.pace_bonus(),
        terms.length.bonus().get(),
        speed.bonus().get(),
    ]
}

fn odds(power: i32) -> Distribution<Heard> {
    SoundSetup::new().power(power).check().unwrap().odds().unwrap()
}

#[test]
fn every_row_of_the_decibel_table() {
    let decibels = [10.0, 40.0, 60.0, 110.0, 130.0, 170.0, 185.0, 195.0];
    for (landmark, decibels) in Landmark::ALL.iter().zip(decibels) {
        assert_eq!(Loudness::of_decibels(decibels), Ok(landmark.loudness()));
        assert_eq!(landmark.loudness().decibels(), decibels);
    }
    assert_eq!(
        Landmark::ALL.iter().map(|l| l.loudness().get()).collect::<Vec<_>>(),
        [-5, 55, 95, 195, 235, 315, 345, 365]
    );
    assert_eq!(Loudness::of_decibels(220.0), Ok(loud(415)));
}

#[test]
fn minus_seven_is_the_edge_of_hearing_and_most_hear_minus_five() {
    assert_abs_diff_eq!(odds(-7).probability(|end| end.heard), 21.0 / 36.0, epsilon = 1e-9);
    assert_abs_diff_eq!(odds(-5).probability(|end| end.heard), 30.0 / 36.0, epsilon = 1e-9);
}

#[test]
fn the_two_casters_thunders() {
    let power =
        |points, rules| Thunder::new(points).rules(rules).power(&Variant::new()).unwrap().get();
    assert_eq!([0, 21, 42].map(|points| power(points, RuleSet::House)), [90, 195, 300]);
    assert_eq!([0, 21, 42].map(|points| power(points, RuleSet::AsWritten)), [10, 115, 220]);
}

#[test]
fn how_far_the_thunders_carry() {
    let vacuum = Medium::new(0.0).unwrap();
    for (medium, power, threshold, metres) in [
        (vacuum, 195, 95, 316.0),
        (vacuum, 195, 55, 3162.0),
        (vacuum, 300, 55, 1_334_000.0),
        (Medium::OPEN, 195, 95, 305.0),
        (Medium::OPEN, 300, 55, 32_300.0),
        // The article says two and a half kilometres.
        (Medium::OPEN, 195, 55, 2400.0),
    ] {
        assert_relative_eq!(
            medium.earshot_m(loud(power), loud(threshold)),
            metres,
            max_relative = 2e-3
        );
    }
}

#[test]
fn three_hundred_breaks_no_windows_whatever_the_article_says() {
    assert_eq!(loud(300).landmark(), Some(Landmark::Pain));
}

#[test]
fn absorption_by_terrain_and_pitch() {
    use {Pitch::*, Terrain::*};
    let cases = [
        (Open, Low),
        (SparseForest, Low),
        (DenseForest, Low),
        (Open, Flute),
        (Open, Bat),
        (Forest, Speech),
    ];
    assert_eq!(
        cases.map(|(t, p)| Medium::of(t, p).absorption()),
        [2.0, 6.0, 30.0, 20.0, 200.0, 100.0]
    );
    let thrice_as_high = SoundSetup::new().power(0).frequency_ratio(3.0).distance_m(1000);
    assert_eq!(thrice_as_high.check().unwrap().losses.absorbed, 18);
}

#[test]
fn at_345_a_listener_is_all_but_surely_deafened() {
    assert_eq!(Deafness::thresholds(loud(345)), [34, 4]);
    assert!(odds(345).probability(|end| end.deafness.is_none()) < 1e-7);
    assert_abs_diff_eq!(
        odds(345).probability(|end| end.hearing_loss == 15),
        1.0 / 12.0,
        epsilon = 1e-9
    );
}

#[test]
fn both_afflictions() {
    let [temporary, permanent] =
        [Deafness::Temporary, Deafness::Permanent].map(Deafness::affliction);
    assert_eq!((temporary.virulence, temporary.source, temporary.danger), ("hour", "passive", 10));
    assert_eq!(
        (permanent.virulence, permanent.source, permanent.danger),
        ("day", "deformation", 15)
    );
    let sound = SoundSetup::new().power(345).check().unwrap();
    assert_eq!(sound.roll(&mut Table::scripted([3, 4, 2, 2, 5])).unwrap().outcome.hearing_loss, 5);
}

#[test]
fn two_rowers_of_three_are_nine() {
    assert_eq!(Rowers::together(&[Rowers::new(3), Rowers::new(3)]), Ok(Some(9.into())));
}

#[test]
fn the_four_paces() {
    let all: Vec<_> = Pace::ALL
        .iter()
        .map(|pace| (Variant::new().pace[*pace as usize], pace.seconds_per_fatigue()))
        .collect();
    assert_eq!(all, [(23, 3600), (26, 1800), (32, 300), (36, 20)]);
}

#[test]
fn the_kayak_makes_18_and_13_upstream() {
    let boat = kayak().check().unwrap();
    assert_eq!((terms(&boat), boat.speed_kmh), ([6, 20, 36, 10, 34], 18.0));
    assert_eq!(kayak().current_kmh(-5.0).check().unwrap().speed_kmh, 13.0);
}

#[test]
fn the_trireme_makes_11_and_20_in_a_mild_wind() {
    let boat = trireme().check().unwrap();
    assert_eq!((terms(&boat), boat.speed_kmh), ([3 + 45, 80, 26, 30, 30], 11.0));
    let sailing = trireme().wind_bonus(30).wind_direction(-2).check().unwrap();
    assert_eq!((sailing.wind.unwrap().in_kilometres_per_hour(), sailing.speed_kmh), (9.0, 20.0));
}

#[test]
fn rapids_and_a_hurricane_launch_nobody_into_orbit() {
    let boat = kayak().current_bonus(30).wind_bonus(49).check().unwrap();
    assert_eq!((boat.speed_kmh, boat.speed.unwrap().bonus().get()), (129.0, 51));
}

#[test]
fn a_journey_takes_time_and_fatigue_or_never_ends() {
    let journey = |setup: BoatSetup| setup.journey_km(1.0).check().unwrap().journey.unwrap();
    assert_eq!(journey(kayak()), Journey::Arrives { hours: 1.0 / 18.0, fatigue: 10.0 });
    assert_eq!(
        journey(BoatSetup::new().current_kmh(4.0)),
        Journey::Arrives { hours: 0.25, fatigue: 0.0 }
    );
    assert_eq!(journey(kayak().current_bonus(35).upstream(true)), Journey::NeverArrives);
    assert_eq!(kayak().wind_bonus(10).current_kmh(-19.1).check().unwrap().speed, None);
}
