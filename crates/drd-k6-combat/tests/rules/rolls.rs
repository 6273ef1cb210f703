//! Who rolls against whom, and with which attribute.

use crate::common::*;
use drd_k6_combat::{
    format::*,
    rules::{
        Purpose::{Defence, Success},
        *,
    },
    sheet::*,
};

fn green_lightning() -> Spell {
    CustomSpell::new().based_on(SpellPreset::BlueLightning).targets(2).into()
}

/// His attributes differ, so that a roll's bonus shows which one it took.
fn hero() -> Fighter {
    Fighter::named("hero").physique(1).finesse(3).soul(7)
}

fn success_roll(hero: Fighter, aim: Effect) -> (Reason, i64) {
    let intent = hit("hero", "goblin").aims([aim]);
    let (.., reason, bonus) =
        play(round([hero, goblin().finesse(20).physique(20)], [intent]), &[1, 6]).rolls()[0];
    (reason, bonus)
}

fn defence_roll(attacker: Fighter, hero: Fighter, intent: Declaration) -> (Reason, i64) {
    let attack = hit(&attacker.name, "hero").modifier(-20);
    let (.., reason, bonus) = play(round([attacker, hero], [attack, intent]), &[1, 6]).rolls()[1];
    (reason, bonus)
}

#[test]
fn a_roll_for_success_takes_the_attribute_of_weapon_and_armour() {
    let with = |preset: Preset| hero().weapon(preset);
    let caster = || hero().spell(Spell::from(SpellPreset::BlueLightning));
    for (fighter, expected) in [
        (hero(), (Reason::Unarmed, 1)),
        (with(Preset::Sword), (Reason::HeavyWeapon, 1)),
        (with(Preset::ThrowingAxe), (Reason::HeavyWeapon, 1)),
        (with(Preset::Dagger).off_hand(Weapon::from(Preset::Axe)), (Reason::HeavyWeapon, 1)),
        (with(Preset::Dagger).armor(Worn::Heavy), (Reason::HeavyArmor, 1)),
        (with(Preset::Javelin).armor(Worn::Heavy), (Reason::HeavyArmor, 1)),
        (with(Preset::LongBow).armor(Worn::Heavy), (Reason::Shooting, 3)),
        (with(Preset::Crossbow).physique(5), (Reason::Shooting, 3)),
        (caster(), (Reason::Casting, 7)),
        (caster().armor(Worn::Light), (Reason::Casting, 6)),
        (caster().armor(Worn::Heavy), (Reason::Casting, 5)),
        (caster().armor(2), (Reason::Casting, 7)),
        (with(Preset::Dagger).armor(Worn::Light), (Reason::FreeChoice, 3)),
        (with(Preset::ThrowingKnife).physique(5), (Reason::FreeChoice, 5)),
    ] {
        assert_eq!(success_roll(fighter.clone(), Effect::Wound), expected, "{fighter:?}");
    }
}

#[test]
fn a_manoeuvre_takes_the_better_attribute_but_not_in_heavy_armour_or_in_pushing() {
    assert_eq!(success_roll(hero().weapon(Preset::Axe), Effect::Floor), (Reason::FreeChoice, 3));
    assert_eq!(success_roll(hero().armor(Worn::Heavy), Effect::Floor), (Reason::HeavyArmor, 1));
    assert_eq!(success_roll(hero(), Effect::Push), (Reason::Struggle, 1));
}

#[test]
fn a_defence_roll_takes_the_attribute_of_armour_or_of_the_spell() {
    let waits = || Declaration::new("hero");
    let mind_blow =
        CustomSpell::new().dice(2).damage_type(DamageType::Psychic).resisted_by(Attribute::Soul);
    let shaman = goblin().spell(Spell::from(mind_blow));
    let armoured = || hero().armor(Worn::Heavy);
    for (attacker, hero, expected) in [
        (goblin(), hero().armor(Worn::Light), (Reason::Dodging, 3)),
        (goblin(), hero().armor(3), (Reason::Dodging, 3)),
        (goblin(), armoured(), (Reason::HeavyArmor, 1)),
        (kara(), hero(), (Reason::NamedBySpell, 1)),
        (shaman, armoured(), (Reason::NamedBySpell, 7)),
        (goblin(), hero().immobile(true), (Reason::Helpless, 0)),
        (kara(), hero().hp(0), (Reason::Helpless, 0)),
    ] {
        assert_eq!(defence_roll(attacker, hero, waits()), expected);
    }
}

#[test]
fn one_who_loads_or_aims_is_not_helpless() {
    for task in [Task::Load, Task::Aim] {
        let roll = defence_roll(goblin(), hero().weapon(Preset::Crossbow), does("hero", task));
        assert_eq!(roll, (Reason::Dodging, 3));
    }
}

#[test]
fn a_magic_shield_meets_blue_lightning_with_soul_less_the_armour() {
    let warded = hero().spell(Spell::from(SpellPreset::MagicShield));
    assert_eq!(
        defence_roll(kara(), warded.clone(), does("hero", Task::Ward)),
        (Reason::Casting, 7)
    );
    let roll = defence_roll(kara(), warded.armor(Worn::Heavy), does("hero", Task::Ward));
    assert_eq!(roll, (Reason::Casting, 5));
}

#[test]
fn the_goblin_rolls_success_against_gorondar_and_defence_against_naria() {
    let intents = [hit("Gorondar", "goblin"), hit("Naria", "goblin"), hit("goblin", "Gorondar")];
    let after = play(round([gorondar(), naria(), goblin()], intents), &[3, 3, 1, 6]);
    let rolls: Vec<_> = after.rolls().iter().map(|roll| (roll.0, roll.1)).collect();
    assert_eq!(rolls, [(0, Success), (2, Success), (1, Success), (2, Defence)]);
    assert_eq!(after.hp(), [9, 7, 5], "a defence that wins by 4 does Naria no harm");
}

#[test]
fn lightning_against_a_club_wounds_whoever_rolls_lower() {
    let clash = || AttackSetup::new(kara(), goblin().weapon(Preset::Greatclub)).mutual(true);
    // She casts at one who strikes her, which is 1 off her margin.
    let won = strike(clash(), &[4, 3, 6, 1, 1, 1]);
    assert_eq!((won.damage, won.damage_taken), (2, 0));
    let lost = strike(clash(), &[1, 4]);
    assert_eq!((lost.damage, lost.damage_taken), (0, 5));
}

#[test]
fn a_tie_of_two_attacks_wounds_both_and_a_tie_with_a_defence_is_a_hit() {
    let both = strike(AttackSetup::new(goblin().name("a"), goblin()).mutual(true), &[4, 4]);
    assert_eq!((both.successes, both.damage, both.damage_taken), (1, 1, 1));
    let one = strike(AttackSetup::new(goblin().name("a"), goblin()), &[4, 4]);
    assert_eq!((one.successes, one.damage, one.damage_taken), (1, 1, 0));
}

#[test]
fn green_lightning_strikes_two_with_one_roll_and_no_penalty() {
    let fighters = [kara().spell(green_lightning()), goblin().name("a"), goblin().name("b")];
    let after = play(round(fighters, [hit_all("Kara", ["a", "b"])]), &[4, 3, 4, 5, 1, 1, 5]);
    assert_eq!(after.margins(), [2, 0]);
    assert_eq!(after.hp(), [7, 4, 6], "its dice count for both");
}

#[test]
fn a_fireball_has_no_penalty_for_any_number() {
    let fireball =
        CustomSpell::new().dice(3).damage_type(DamageType::Fire).resisted_by(Attribute::Finesse);
    let caster = kara().spell(Spell::from(fireball.area(true)));
    let fighters = [caster, goblin().name("a"), goblin().name("b"), goblin().name("c")];
    let after = play(round(fighters, [hit_all("Kara", ["a", "b", "c"])]), &[1, 3, 4, 5]);
    assert_eq!(after.margins(), [-1, -2, -3]);
}

#[test]
fn an_axe_takes_on_two_at_minus_one_or_one_and_defends_against_the_other() {
    let against = |his: Declaration| {
        let fighters = [gorondar(), goblin().name("a"), goblin().name("b")];
        round(fighters, [his, hit("a", "Gorondar"), hit("b", "Gorondar")])
    };
    let both = play(against(hit_all("Gorondar", ["a", "b"])), &[4, 3, 2]);
    assert_eq!((both.margins(), both.hp()), (vec![1, 2], vec![9, 5, 4]));
    let one = play(against(hit("Gorondar", "a")), &[4, 3, 2, 4]);
    assert_eq!((one.margins(), one.hp()), (vec![2, -3], vec![9, 4, 8]));
}

fn kara_and_three(intent: Declaration) -> RoundSetup {
    let [a, b, c] = ["a", "b", "c"].map(|name| goblin().name(name));
    let intents = [intent, hit("a", "Kara"), hit("b", "Kara"), hit("c", "Kara")];
    round([kara().spell(green_lightning()), a, b, c], intents)
}

#[test]
fn kara_casts_at_two_and_dodges_the_third_with_finesse() {
    let after = play(kara_and_three(hit_all("Kara", ["a", "b"])), &[1, 3, 3, 1, 6]);
    let hers: Vec<_> = after.rolls().into_iter().filter(|roll| roll.0 == 0).collect();
    assert_eq!(hers, [(0, Success, Reason::Casting, 3), (0, Defence, Reason::Dodging, 2)]);
}

#[test]
fn kara_vanishing_by_a_spell_defends_against_each_with_soul() {
    let after = play(kara_and_three(does("Kara", Task::Ward)), &[3; 6]);
    let hers: Vec<_> = after.rolls().into_iter().filter(|roll| roll.0 == 0).collect();
    assert_eq!(hers, [(0, Defence, Reason::Casting, 3); 3]);
    assert_eq!(after.hp(), [7, 8, 8, 8]);
}
