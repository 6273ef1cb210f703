//! Shots, bursts and wounds, with scripted dice that must all be used.

use nwod_homerules::{dice_core::*, fight::*, format::*, rules::*, sheet::*};

/// Rolls of so many dice, of which so many succeed.
fn script(rolls: &[(usize, usize)]) -> Table {
    Table::scripted(
        rolls
            .iter()
            .flat_map(|(dice, hits)| (0..*dice).map(move |at| if at < *hits { 8 } else { 2 })),
    )
}

fn pistol_at(target: Character) -> ShotSetup {
    ShotSetup::new(Options::house(), Character::new().firearms(2), target, Preset::Pistol, 10)
}

fn rifle(distance_m: f64) -> ShotSetup {
    let shooter = Character::new().strength(3).firearms(3);
    ShotSetup::new(Options::house(), shooter, Character::new(), Preset::AssaultRifle, distance_m)
}

fn after(setup: ShotSetup, rolls: &[(usize, usize)]) -> [Character; 2] {
    let shot = setup.check().unwrap();
    shot.characters(&shot.roll(&mut script(rolls)).unwrap().state)
}

#[test]
fn a_shot_rolls_hit_then_damage_then_armour() {
    let [shooter, target] = after(pistol_at(Character::new().armor(2)), &[(4, 2), (6, 3), (2, 1)]);
    assert_eq!((target.damage.lethal, target.shock.lasting), (4, 4));
    assert_eq!(target.bleeding, Some(Bleeding::new(4)));
    assert_eq!(shooter.rounds_left, Some(5));
    assert_eq!(shooter.attacked_this_turn, Some(Attack::new("target")));
}

#[test]
fn kevlar_blunts_a_bullet_even_when_pierced_to_nothing() {
    let mut setup = rifle(10.0);
    setup.target = Character::new().armor(ArmorPreset::Kevlar);
    let [_, target] = after(setup, &[(5, 1), (8, 3)]);
    assert_eq!((target.damage.bashing, target.shock.brief, target.bleeding), (4, 4, None));
}

#[test]
fn shock_follows_nature_and_the_type_of_damage() {
    use {DamageType::*, Nature::*};
    for (natures, by_type) in [
        (&[Human, Hishu, Urhan][..], [(0, 2), (2, 0), (2, 0)]),
        (&[Vampire, Dalu, Urshul], [(0, 0), (0, 2), (2, 0)]),
        (&[Gauru], [(0, 0); 3]),
    ] {
        for (nature, (kind, shock)) in natures.iter().flat_map(|n| {
            [Bashing, Lethal, Aggravated].into_iter().zip(by_type).map(move |x| (*n, x))
        }) {
            let target = Character::new().nature(nature).stimulant(1);
            let weapon = CustomWeapon::new().damage(3).damage_type(kind);
            let blow = MeleeSetup::new(Options::house(), Character::new().weaponry(1), target);
            let blow = blow.weapon(weapon).check().unwrap();
            let [_, target] = blow.characters(&blow.roll(&mut script(&[(4, 3)])).unwrap().state);
            assert_eq!((target.shock.lasting, target.shock.brief), shock, "{nature} {kind}");
            assert_eq!(target.bleeding.is_some(), kind == Lethal && nature != Vampire);
        }
    }
}

#[test]
fn autofire_carries_successes_but_not_aim_and_stops_at_the_first_miss() {
    let run = rifle(10.0).bullets(10).aim_turns(1).willpower(true);
    let [shooter, target] = after(run, &[(9, 2), (8, 0), (5, 1), (8, 0), (2, 0)]);
    assert_eq!((target.damage.lethal, shooter.rounds_left), (3, Some(18)));
}

#[test]
fn the_bullets_after_a_miss_can_be_sprayed() {
    // Four are left, and 4 * 0.6 / 2 rounds to one.
    let [shooter, target] =
        after(rifle(2.0).bullets(5).spray_rest(true), &[(8, 0), (1, 1), (8, 2)]);
    assert_eq!((target.damage.lethal, shooter.rounds_left), (3, Some(16)));
}

#[test]
fn the_pool_is_itemised() {
    let mut setup = rifle(200.0).aim_turns(5).shooter_attacked(true);
    setup.shooter = Character::new().damage(Damage::new().lethal(6));
    let pool = setup.check().unwrap().hit_pool();
    let items: Vec<_> =
        pool.items().iter().map(|item| format!("{} {}", item.source, item.amount)).collect();
    assert_eq!(
        items.join(", "),
        "dexterity 2, unskilled -1, range -3, too-weak -1, wounds -2, defense -2, aiming 3"
    );
}

#[test]
fn defense_counts_only_against_a_shooter_whom_the_target_has_attacked() {
    let pool = |options, attack: Attack| {
        let mut setup = pistol_at(Character::new().attacked_last_turn(attack).defense_spent(1));
        setup.options = options;
        setup.check().unwrap().hit_pool().total()
    };
    let melee_only = || Options::house().defense(DefenseRule::MeleeOnly);
    assert_eq!(pool(Options::house(), Attack::new("shooter")), 3);
    assert_eq!(pool(Options::house(), Attack::new("somebody else")), 4);
    assert_eq!(pool(melee_only(), Attack::new("shooter")), 4);
    assert_eq!(pool(melee_only(), Attack::new("shooter").melee(true)), 3);
}

#[test]
fn a_burst_splits_over_sectors_and_thins_as_it_hits() {
    let at = |name, distance_m, sector| {
        BurstTarget::new(Character::named(name), distance_m).sector(sector)
    };
    let targets =
        [at("behind", 0.8, 0), at("front", 0.6, 0), at("aside", 1.2, 1), at("far", 51.0, 1)];
    let burst =
        BurstSetup::new(Options::house(), Preset::AssaultRifle, targets).bullets(5).arc_deg(60);
    let rolls = [(1, 1), (8, 0), (1, 0), (1, 0), (1, 0), (1, 0), (1, 0)];
    let played = burst.check().unwrap().roll(&mut script(&rolls)).unwrap();
    let threats = played.record.events().filter_map(|event| match event {
        Event::Threatened { who, bullets, flying } => Some((who.0, *bullets, *flying)),
        _ => None,
    });
    assert_eq!(threats.collect::<Vec<_>>(), [(1, 3, 3), (0, 2, 2), (2, 1, 2)]);
}

#[test]
fn bleeding_costs_a_point_a_minute_until_the_successes_match_the_wounds() {
    let bleeding = BleedingSetup::new(Character::new()).wounds([3, 1]).check().unwrap();
    let played = bleeding.roll(&mut script(&[(2, 2), (2, 0), (2, 1)])).unwrap();
    assert_eq!((played.outcome.bled, played.outcome.down), (3, true));
}

#[test]
fn bad_input_names_its_field() {
    let path = |setup: ShotSetup| setup.check().unwrap_err().path;
    assert_eq!(path(rifle(f64::NAN)), "distance_m");
    assert_eq!(path(rifle(-1.0)), "distance_m");
    assert_eq!(path(rifle(51.0)), "distance_m");
    assert_eq!(path(pistol_at(Character::new().size(i32::MAX))), "target.size");
    assert_eq!(
        path(pistol_at(Character::new().damage(Damage::new().lethal(4).bashing(4)))),
        "target.damage"
    );
    let error = rifle(10.0).bullets(22).check().unwrap_err();
    assert_eq!(error.problem, Problem::TooFewRounds { bullets: 22, rounds: 21 });
}
