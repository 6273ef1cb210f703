//! The default tactic.

use drd_k6_combat::{
    dice_core::{Game, Table, Who, tactic::Targeting, testing::*},
    fight::*,
    format::*,
    sheet::*,
    tactic::*,
    *,
};

fn fighter(name: &str, side: &str, weapon: Preset) -> Fighter {
    Fighter::named(name).side(side).weapon(weapon)
}

fn he(weapon: Preset) -> Fighter {
    fighter("he", "us", weapon)
}

fn orc() -> Fighter {
    fighter("orc", "them", Preset::Sword)
}

/// What each declares in the first round.
fn declared(setup: FightSetup) -> Vec<String> {
    let play = Play::new(setup.check().unwrap(), dice_core::Seating::seeded(1)).unwrap();
    play.game().intents(play.state()).iter().map(|(_, intent)| intent.to_string()).collect()
}

fn first_does(fighters: impl Into<Vec<Fighter>>) -> String {
    declared(FightSetup::new(fighters)).remove(0)
}

fn wins(fighters: &[Fighter]) -> f64 {
    let fight = FightSetup::new(fighters).check().unwrap();
    let us = fight.sides().iter().position(|side| side == "us").map(|side| side as u8);
    fight.simulate(4000, 1).unwrap().share(|end| end.winner == us)
}

#[test]
fn he_takes_the_best_of_what_he_has() {
    let archer = he(Preset::ShortBow).physique(3).carries([Preset::Sword.into()]);
    assert_eq!(first_does([archer.clone(), orc()]), "draw sword + wound orc");
    assert_eq!(first_does([archer, orc().position(2)]), "retreat orc + wound orc");

    let statue = orc().armor(3).armor_against(ArmorAgainst::new().blunt(0));
    assert_eq!(
        first_does([he(Preset::Axe).shield(true).carries([Preset::Hammer.into()]), statue]),
        "draw hammer + wound orc"
    );

    let wizard = he(Preset::Staff)
        .spell(Spell::from(SpellPreset::FireBolt))
        .spells([SpellPreset::Fireball.into()]);
    let goblins =
        |count| fighter("g", "them", Preset::Knife).immobile(true).position(2).count(count);
    assert_eq!(first_does([wizard.clone(), goblins(1)]), "wound g 1");
    assert_eq!(first_does([wizard.clone(), goblins(3)]), "wound g 1, g 2, g 3 (fireball)");
    assert_eq!(first_does([wizard.casts(0), goblins(3)]), "approach g 1");
}

#[test]
fn he_stabs_what_cannot_be_cut_and_takes_up_a_better_weapon() {
    let hide = orc().armor_against(ArmorAgainst::new().slashing(9));
    let fight = FightSetup::new([he(Preset::Sword), hide]).max_rounds(1).check().unwrap();
    assert!(fight.odds().unwrap().probability(|end| end.hp_lost(Who(1)) > 0) > 0.5);

    let axe = Item::new("axe").weapon(Weapon::from(Preset::Axe)).position(0.0);
    let setup = FightSetup::new([he(Preset::Unarmed), orc()]).items([axe]);
    assert_eq!(declared(setup)[0], "pick-up axe + wound orc (item)");
}

#[test]
fn he_goes_for_the_frail_and_dangerous_and_leaves_the_doomed_to_an_ally() {
    let troll = fighter("troll", "them", Preset::Knife).hp(20).armor(2);
    let mage = fighter("mage", "them", Preset::Unarmed)
        .soul(4)
        .hp(3)
        .spell(Spell::from(SpellPreset::FireBolt));
    assert_eq!(first_does([he(Preset::Sword), troll, mage]), "wound mage");

    let (heroes, rats) =
        (he(Preset::Greataxe).physique(6).targets(1).count(2), orc().hp(1).count(2));
    assert_eq!(declared(FightSetup::new([heroes, rats]))[..2], ["wound orc 1", "wound orc 2"]);
}

#[test]
fn a_variant_changes_his_mind() {
    let fighters = [he(Preset::Sword).physique(5), orc().count(2)];
    assert_eq!(first_does(fighters.clone()), "wound orc 1, orc 2");
    assert_eq!(
        declared(FightSetup::new(fighters).variant(Variant::new().extra_target(-4)))[0],
        "wound orc 1"
    );
}

#[test]
fn he_aims_where_that_does_more_than_two_shots() {
    let archer = |finesse| orc().weapon(Preset::LongBow).finesse(finesse).position(5);
    assert_eq!(first_does([he(Preset::LongBow), archer(2)]), "wound orc");
    assert_eq!(first_does([he(Preset::LongBow), archer(5)]), "aim orc");
}

#[test]
fn he_advances_on_a_worse_shooter_who_is_out_of_his_reach() {
    let post = fighter("post", "them", Preset::Unarmed).immobile(true).position(1);
    assert_eq!(
        first_does([he(Preset::ShortBow), post, orc().weapon(Preset::LongBow).position(4)]),
        "approach orc + wound post"
    );
}

#[test]
fn he_takes_up_no_bow_without_arrows_and_keeps_his_last_spear() {
    let (bow, far) = ([Preset::ShortBow.into()], orc().position(2));
    assert_eq!(
        first_does([he(Preset::LongBow).ammunition(0).carries(bow), far.clone()]),
        "approach orc"
    );
    let spearman = he(Preset::Spear).speed(Speed::Slow).carries([Preset::Knife.into()]);
    assert!(first_does([spearman.clone().ammunition(2), far.clone()]).contains("throw"));
    assert!(!first_does([spearman, far]).contains("throw"));
}

#[test]
fn he_drops_his_sword_for_a_bow_only_if_he_can_keep_the_enemy_off() {
    let ranger = || he(Preset::Sword).carries([Preset::ShortBow.into()]);
    assert_eq!(first_does([ranger(), orc().position(3)]), "approach orc");
    assert_eq!(first_does([ranger(), orc().position(3).speed(Speed::Slow)]), "draw short-bow");
}

#[test]
fn an_archer_keeps_a_slow_statue_at_a_distance() {
    let statue = fighter("statue", "them", Preset::Hammer)
        .physique(5)
        .finesse(1)
        .hp(20)
        .armor(3)
        .speed(Speed::Slow)
        .position(3);
    let archer = he(Preset::LongBow).finesse(3);
    assert!(wins(&[archer.clone(), statue.clone()]) > 0.95);
    assert!(wins(&[archer.tactic(Targeting::First), statue]) < 0.05);
}

fn skirmish() -> Vec<Fighter> {
    vec![
        he(Preset::LongBow).finesse(3).position(-1).carries([Preset::Dagger.into()]),
        fighter("knight", "us", Preset::Axe).physique(3).armor(Worn::Heavy),
        fighter("goblin", "them", Preset::Dagger).hp(4).position(1).count(2),
        fighter("bowman", "them", Preset::ShortBow).hp(4).position(2),
        orc().position(1),
    ]
}

#[test]
fn the_order_of_the_list_changes_nothing() {
    for tactic in [Targeting::Sensible, Targeting::Nearest, Targeting::Weakest] {
        let lost = |fighters: Vec<Fighter>| {
            let fighters = Vec::from_iter(fighters.into_iter().map(|it| {
                let hp = it.hp / 4;
                it.hp(hp)
            }));
            let fight = FightSetup::new(fighters).tactic(tactic).max_rounds(2).check().unwrap();
            let him = fight.cast().find("he").unwrap();
            let odds = fight.odds().unwrap();
            [
                odds.probability(|end| end.out.contains(him)),
                odds.map(|end| end.out.len() as u8).mean(),
            ]
        };
        let (listed, reversed) = (lost(skirmish()), lost(skirmish().into_iter().rev().collect()));
        assert!(
            (0..2).all(|at| (listed[at] - reversed[at]).abs() < 1e-9),
            "{tactic}: {listed:?}, {reversed:?}"
        );
    }
}

#[test]
fn falling_back_on_it_is_the_same_as_the_default() {
    let fight = FightSetup::new(skirmish()).check().unwrap();
    let own = fight.clone().with_tactics(|now: &Situation<'_>| Sensible.declare(now));
    for seed in 0..100 {
        let record = fight.roll(&mut Table::seeded(seed)).unwrap().record;
        assert_eq!(record, own.roll(&mut Table::seeded(seed)).unwrap().record);
    }
    let duel = [he(Preset::Crossbow).hp(3).carries([Preset::Axe.into()]), orc().hp(3).position(2)];
    check_hints(&FightSetup::new(duel).max_rounds(5).check().unwrap()).unwrap();
}
