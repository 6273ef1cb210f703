//! Weapons, spells, armour, poison and what wounds lead to.

use crate::common::*;
use drd_k6_combat::{
    DamageType::{Blunt, Fire, Incorporeal, Lightning, Piercing, Psychic, Slashing},
    dice_core::{Game, Table, Who},
    format::*,
    rules::*,
    sheet::*,
};

/// What he does to an unarmoured target at a margin of 0.
fn weapon_damage(fighter: Fighter, distance: f64) -> i32 {
    let range_penalty = Variant::new().at_range(Range::of(distance).unwrap());
    let setup = AttackSetup::new(fighter, goblin()).distance(distance).modifier(-range_penalty);
    strike(setup, &[3, 3]).damage
}

fn with(weapon: impl Into<Weapon>) -> Fighter {
    Fighter::new().weapon(weapon)
}

fn statue() -> Fighter {
    Fighter::named("statue").hp(20).armor(3).armor_against(ArmorAgainst::new().blunt(1))
}

#[test]
fn the_presets_come_to_the_table() {
    use {
        Preset::*,
        Weight::{Heavy, Light},
    };
    let table = [
        (Unarmed, Weight::None, 0, Blunt, 0),
        (Knife, Light, 0, Piercing, 0),
        (Dagger, Light, 1, Piercing, 0),
        (Sword, Heavy, 2, Slashing, 0),
        (Axe, Heavy, 2, Slashing, 0),
        (Hammer, Heavy, 2, Blunt, 0),
        (BastardSword, Heavy, 3, Slashing, 0),
        (Greataxe, Heavy, 3, Slashing, 0),
        (Staff, Light, 1, Blunt, 0),
        (Greatclub, Heavy, 2, Blunt, 0),
        (Spear, Light, 2, Piercing, 3),
        (ShortBow, Light, 2, Piercing, 3),
        (LongBow, Light, 2, Piercing, 9),
        (Crossbow, Heavy, 3, Piercing, 3),
        (ThrowingKnife, Light, 1, Piercing, 1),
        (Javelin, Light, 1, Piercing, 3),
        (ThrowingAxe, Heavy, 2, Slashing, 1),
    ];
    assert_eq!(table.map(|row| row.0), Preset::ALL);
    for row @ (preset, ..) in table {
        let (traits, damage) = (preset.traits(), weapon_damage(with(preset), 0.0));
        assert_eq!((preset, traits.weight, damage, traits.damage_type, traits.reach.rounds()), row);
    }
}

#[test]
fn a_sword_gains_one_from_a_dagger_and_nothing_from_a_shield() {
    assert_eq!(weapon_damage(with(Preset::Sword).shield(true), 0.0), 2);
    assert_eq!(weapon_damage(with(Preset::Sword).off_hand(Weapon::from(Preset::Dagger)), 0.0), 3);
}

#[test]
fn a_bastard_sword_in_one_hand_and_a_thrown_spear_lose_a_point() {
    assert_eq!(weapon_damage(with(Preset::BastardSword).shield(true), 0.0), 2);
    assert_eq!(weapon_damage(with(Preset::Spear), 2.0), 1);
}

#[test]
fn a_table_leg_is_heavy_but_improvised_and_nothing_goes_below_zero() {
    let crude = |weight| CustomWeapon::new().weight(weight).crude(true).damage_type(Blunt);
    assert_eq!(weapon_damage(with(crude(Weight::Heavy)), 0.0), 1);
    assert_eq!(Weapon::from(crude(Weight::None)).traits().unwrap().damage(true), 0);
}

#[test]
fn naria_calls_five_plus_one_with_her_dagger() {
    let after =
        play(round([naria().weapon(Preset::Dagger), goblin()], [hit("Naria", "goblin")]), &[2, 1]);
    let modifiers = Default::default();
    assert!(after.tells(Event::Compares { who: Who(0), own: 5, other: 3, modifiers, margin: 2 }));
    assert_eq!(after.hp(), [7, 5]);
}

#[test]
fn heavy_armour_and_a_shield_take_three_off_the_orcs_greataxe() {
    let clash = strike(AttackSetup::new(gorondar(), orc()).mutual(true), &[3, 6]);
    assert_eq!((clash.margin, clash.damage, clash.damage_taken), (-4, 0, 4));
}

#[test]
fn blue_lightning_counts_its_dice_of_four_or_more_against_light_armour() {
    let bolt = strike(AttackSetup::new(kara(), orc()), &[4, 2, 1, 3, 4, 6]);
    assert_eq!((bolt.margin, bolt.damage), (1, 2));
}

#[test]
fn psychic_and_incorporeal_blows_pass_armour_and_shield() {
    for kind in [Psychic, Incorporeal] {
        let blow = CustomSpell::new().dice(2).damage_type(kind).resisted_by(Attribute::Soul);
        let shaman = goblin().spell(Spell::from(blow));
        let blow = strike(AttackSetup::new(shaman, gorondar()), &[5, 3, 4, 6]);
        assert_eq!((blow.margin, blow.damage), (3, 5));
    }
}

#[test]
fn a_shield_does_not_count_in_a_round_of_casting() {
    let taken = |intent| {
        let fighters = [goblin(), kara().shield(true)];
        7 - play(round(fighters, [hit("goblin", "Kara"), intent]), &[6, 1]).hp()[1]
    };
    assert_eq!(taken(Declaration::new("Kara")), 5 + 1 - 1);
    // Casting at the one who strikes her is also a disadvantage.
    assert_eq!(taken(hit("Kara", "goblin")), 4 + 1 + 1);
    assert_eq!(taken(does("Kara", Task::Ward)), 4 + 1);
}

#[test]
fn a_skeleton_shrugs_off_arrows_and_stabs_but_not_cuts() {
    let skeleton = || Fighter::named("skeleton").armor_against(ArmorAgainst::new().piercing(2));
    assert_eq!(strike(AttackSetup::new(naria(), skeleton()), &[3, 3]).damage, 1);
    let sword = || AttackSetup::new(with(Preset::Sword), skeleton());
    assert_eq!(strike(sword(), &[3, 3]).damage, 2);
    assert_eq!(strike(sword().damage_type(Piercing), &[3, 3]).damage, 0);
}

#[test]
fn a_stone_statue_has_armour_three_against_an_axe_and_one_against_a_hammer() {
    let damage =
        |preset| strike(AttackSetup::new(gorondar().weapon(preset), statue()), &[4, 3]).damage;
    assert_eq!([Preset::Axe, Preset::Hammer].map(damage), [1, 3]);
}

#[test]
fn the_statues_armour_counts_again_against_the_hammers_lightning() {
    let enchanted = gorondar().weapon(Preset::Hammer).added([Added::new(3, Lightning)]);
    let blow = strike(AttackSetup::new(enchanted, statue()), &[5, 3, 4, 6, 1]);
    assert_eq!((blow.margin, blow.damage), (3, 4));
}

#[test]
fn added_damage_comes_with_a_hit_that_did_nothing_and_the_shield_counts_against_it() {
    let burning = Fighter::new().added([Added::new(3, Fire)]);
    assert_eq!(
        strike(AttackSetup::new(burning, goblin().shield(true)), &[3, 3, 4, 5, 6]).damage,
        2
    );
}

#[test]
fn a_poisoned_arrow_must_get_through_the_armour() {
    let archer = goblin().weapon(Preset::ShortBow).poison(Poison::new(2, 3));
    let shot = |die| strike(AttackSetup::new(archer.clone(), gorondar()), &[die, 2]);
    assert_eq!((shot(4).damage, shot(4).poisoned), (0, false));
    assert_eq!((shot(5).damage, shot(5).poisoned), (1, true));
}

#[test]
fn a_scratch_of_no_damage_poisons_bare_skin() {
    let scratch =
        strike(AttackSetup::new(with(Preset::Knife).poison(Poison::new(2, 3)), goblin()), &[3, 3]);
    assert_eq!((scratch.damage, scratch.poisoned), (0, true));
}

#[test]
fn poison_waits_out_its_latency_and_then_rolls_against_physique() {
    let poisoner = goblin().poison(Poison::new(4, 2).latency(2));
    let stabbed = play(round([poisoner, gorondar()], [hit("goblin", "Gorondar")]), &[6, 2]);
    let waiting = play(stabbed.next([]), &[]);
    assert_eq!((waiting.hp(), waiting.fighters[1].poisoned.len()), (vec![8, 8], 1));

    let worked = play(waiting.next([]), &[3, 3]);
    assert_eq!(worked.rolls(), [(1, Purpose::Resist, Reason::Poison, 3)]);
    assert_eq!(worked.hp(), [8, 5], "a margin of 1 and its damage of 2, with no armour");
    assert_eq!(play(waiting.next([]), &[3, 4]).hp(), [8, 6], "a tie goes to the poison");

    let resisted = play(waiting.next([]), &[3, 5]);
    assert!(resisted.tells(Event::Resists { who: Who(1) }));
    assert_eq!((resisted.hp(), resisted.fighters[1].poisoned.len()), (vec![8, 8], 0));
}

#[test]
fn he_is_out_at_zero_and_unconscious_at_minus_six_but_never_dead() {
    let blow = |hp| play(round([orc(), goblin().hp(hp)], [hit("orc", "goblin")]), &[5, 3]);
    let (out, faints) = (Event::IsOut { who: Who(1) }, Event::Faints { who: Who(1) });
    let told = |hp| (blow(hp).tells(out.clone()), blow(hp).tells(faints.clone()));
    assert_eq!(
        [8, 7, 2, 1].map(told),
        [(false, false), (true, false), (true, false), (false, true)]
    );
    assert!(!blow(1).fighters[1].dead);
}

#[test]
fn finishing_off_takes_a_round_and_no_roll() {
    let intent = Declaration::new("orc").victim("goblin".to_owned());
    assert!(play(round([orc(), goblin().hp(0)], [intent]), &[]).fighters[1].dead);
}

#[test]
fn a_wound_greater_than_physique_is_serious_only_with_the_option() {
    let wounds = |on: bool, die| {
        let blow = hit("goblin", "orc").body_part(BodyPart::Head);
        let after = play(round([goblin(), orc()], [blow]).serious_wounds(on), &[die, 1]);
        after.fighters[1].serious_wounds.clone()
    };
    assert_eq!(wounds(true, 6), [BodyPart::Head]);
    assert!(wounds(true, 5).is_empty());
    assert!(wounds(false, 6).is_empty());
}

#[test]
fn a_psychic_wound_is_never_serious() {
    let blow = CustomSpell::new().dice(0).damage_type(Psychic).resisted_by(Attribute::Soul);
    let setup = AttackSetup::new(kara().spell(Spell::from(blow)), goblin()).serious_wounds(true);
    let attack = setup.check().unwrap();
    let [_, target] = attack.fighters(&attack.roll(&mut Table::scripted([6, 1])).unwrap().state);
    assert_eq!((target.hp, target.serious_wounds), (2, vec![]));
}

#[test]
fn a_potion_comes_too_late_for_one_who_is_put_out_in_the_round() {
    let drinking = |hp| {
        let intents = [hit("orc", "goblin"), Declaration::new("goblin").heals(5)];
        play(round([orc(), goblin().hp(hp).max_hp(12)], intents), &[1, 3]).hp()[1]
    };
    assert_eq!([4, 3].map(drinking), [6, 0]);
}
