//! The article's claims, as exact odds.

use approx::assert_abs_diff_eq;
use nwod_homerules::{dice_core::*, format::*, rules::*};

fn odds(setup: ShotSetup) -> Distribution<Harm> {
    setup.check().unwrap().odds().unwrap()
}

fn shot(options: Options, dice: i32, weapon: Preset, distance_m: f64) -> ShotSetup {
    let shooter = Character::new().strength(3).firearms(dice - 2);
    ShotSetup::new(options, shooter, Character::new(), weapon, distance_m)
}

fn duel(options: Options) -> Distribution<FightOutcome> {
    let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
    let setup = FightSetup::new(options, 10, [gunman("fast"), gunman("slow")]);
    setup
        .tactic(dice_core::tactic::Targeting::First)
        .initiative(Initiative::Listed)
        .check()
        .unwrap()
        .odds()
        .unwrap()
}

#[test]
fn the_slower_gunman_seldom_fires_back_under_the_house_rules() {
    for (options, wins, fires) in
        [(Options::house(), 0.850, 0.302), (Options::as_written(), 0.625, 0.997)]
    {
        let odds = duel(options);
        assert_abs_diff_eq!(odds.probability(|end| end.winner == Some(0)), wins, epsilon = 5e-4);
        assert_abs_diff_eq!(
            odds.probability(|end| end.fired.contains(Who(1))),
            fires,
            epsilon = 5e-4
        );
    }
}

#[test]
fn a_magazine_at_30_cm_kills_only_under_the_house_rules() {
    let emptied =
        |options| odds(shot(options, 4, Preset::AssaultRifle, 0.3).bullets(21).spray_rest(true));
    assert!(emptied(Options::house()).probability(|harm| harm.dead) > 0.98);
    assert!(emptied(Options::as_written()).probability(|harm| harm.down) < 0.03);
}

#[test]
fn an_average_shooter_s_autofire_hits_a_bit_over_twice() {
    let odds = odds(shot(Options::house(), 5, Preset::AssaultRifle, 10.0).bullets(21));
    assert_abs_diff_eq!(odds.map(|harm| harm.hits).mean(), 2.055, epsilon = 5e-4);
}

#[test]
fn a_professional_with_eight_dice_has_trouble_at_long_range() {
    let odds = odds(shot(Options::house(), 8, Preset::Pistol, 50.0));
    assert_abs_diff_eq!(odds.probability(|harm| harm.hits == 1), 0.51, epsilon = 1e-9);
}

#[test]
fn even_a_fool_mostly_hits_at_point_blank() {
    let odds = odds(shot(Options::house(), 2, Preset::Pistol, 1.0));
    assert_abs_diff_eq!(
        odds.probability(|harm| harm.hits == 1),
        1.0 - 0.7_f64.powi(4),
        epsilon = 1e-9
    );
}

#[test]
fn a_shotgun_hits_more_easily_and_fades_with_range() {
    let pool = |weapon| shot(Options::house(), 4, weapon, 10.0).check().unwrap().hit_pool().total();
    assert_eq!(pool(Preset::Shotgun), pool(Preset::Pistol) + 2);
    let gun = Weapon::from(Preset::Shotgun).gun(&Options::house()).unwrap();
    assert_eq!(
        [5.0, 15.0, 30.0, 50.0, 100.0].map(|m| gun.band(m, false).unwrap().damage),
        [12, 9, 7, 4, 2]
    );
}

#[test]
fn a_mount_or_great_strength_tames_the_recoil() {
    let hits = |strength, mounted| {
        let mut setup =
            shot(Options::house(), 5, Preset::AssaultRifle, 10.0).bullets(6).mounted(mounted);
        setup.shooter.strength = strength;
        odds(setup).map(|harm| harm.hits).mean()
    };
    assert_eq!(hits(3, false), hits(4, false));
    assert!(hits(4, false) < hits(5, false) && hits(5, false) < hits(6, false));
    assert_eq!(hits(6, false), hits(3, true));
}

#[test]
fn a_knockout_takes_stamina_rather_than_size() {
    let knockout = |options| {
        let boxer = Character::new().strength(4).brawl(4);
        let punch = MeleeSetup::new(options, boxer, Character::new()).head(true).check().unwrap();
        punch.odds().unwrap().probability(|harm| harm.knocked_out)
    };
    assert_abs_diff_eq!(knockout(Options::house()), 0.2601 * 0.49, epsilon = 1e-9);
    assert!(knockout(Options::as_written()) < 0.002);
}
