//! What holds for every shot.

use nwod_homerules::{
    dice_core::{table::Record, *},
    format::*,
    rules::*,
    sheet::*,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

prop_compose! {
    fn shots()(
        firearms in 0..6, strength in 1..7, stamina in 1..5, armor in 0..5, lethal in 0..4,
        nature in select(Nature::ALL), rules in select(RuleSet::ALL),
        distance_m in 0.0..50.0, bullets in 1..4, spray_rest: bool,
    ) -> ShotSetup {
        let shooter = Character::new().firearms(firearms).strength(strength);
        let target = Character::new().stamina(stamina).armor(armor).nature(nature);
        let target = target.damage(Damage::new().lethal(lethal));
        ShotSetup::new(Options::new().rules(rules), shooter, target, Preset::AssaultRifle, distance_m)
            .bullets(bullets)
            .spray_rest(spray_rest)
    }
}

/// The rulebook's words, one point at a time, on boxes graded 0 to 2.
fn mark_one(boxes: &mut Vec<usize>, health: usize, point: usize) {
    if boxes.len() < health {
        boxes.push(point);
    } else if let Some(lightest) = boxes.iter_mut().min() {
        *lightest = if point > *lightest { point } else { (*lightest + 1).min(2) };
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn probabilities_and_remainder_add_up_to_one(setup in shots()) {
        let odds = setup.check().unwrap().odds().unwrap();
        prop_assert!((odds.probability(|_| true) + odds.unresolved() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn more_armour_never_hurts(mut setup in shots()) {
        let damage = |setup: &ShotSetup| setup.clone().check().unwrap().odds().unwrap().map(|harm| harm.damage);
        let before = damage(&setup);
        setup.target.armor = (setup.target.armor.ratings().ballistic + 1).into();
        let after = damage(&setup);
        prop_assert!((1..30).all(|points| after.at_least(&points) <= before.at_least(&points) + 1e-9));
    }

    #[test]
    fn recorded_faces_replay(setup in shots(), seed: u64) {
        let shot = setup.check().unwrap();
        let played = shot.roll(&mut Table::seeded(seed)).unwrap();
        prop_assert_eq!(shot.roll(&mut Table::scripted(played.record.faces())).unwrap(), played);
    }

    #[test]
    fn the_track_marks_as_if_one_point_at_a_time(
        health in 1u8..10, wounds in prop::collection::vec((0usize..3, 0u32..9), 0..8),
    ) {
        let (mut track, mut boxes) = (Track::new(health), Vec::new());
        for (kind, points) in wounds {
            track.mark(DamageType::ALL[kind], points);
            (0..points).for_each(|_| mark_one(&mut boxes, health.into(), kind));
        }
        let count = |grade| boxes.iter().filter(|found| **found == grade).count() as i32;
        prop_assert_eq!(track.damage(), Damage::new().bashing(count(0)).lethal(count(1)).aggravated(count(2)));
    }

    #[test]
    fn setups_records_and_outcomes_survive_serde(mut setup in shots(), seed: u64) {
        let shot = setup.clone().check().unwrap();
        let played = shot.roll(&mut Table::seeded(seed)).unwrap();
        [setup.shooter, setup.target] = shot.characters(&played.state);
        let text = serde_json::to_string(&(&setup, &played.record, played.outcome)).unwrap();
        prop_assert_eq!(serde_json::from_str::<(ShotSetup, Record<Event>, Harm)>(&text).unwrap(), (setup, played.record, played.outcome));
    }
}

#[test]
fn deserialising_cannot_bypass_a_check() {
    let text =
        r#"{ "shooter": { "dexterity": 99 }, "target": {}, "weapon": "pistol", "distance_m": 1 }"#;
    assert!(
        serde_json::from_str::<Shot>(text)
            .unwrap_err()
            .to_string()
            .starts_with("shooter.dexterity: 99")
    );
}
