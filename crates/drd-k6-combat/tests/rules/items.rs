//! Picking up, contesting and dropping things.

use crate::common::*;
use drd_k6_combat::{Effect::*, dice_core::Who, fight::*, format::*, rules::*, sheet::*};

fn unarmed_goblin() -> Fighter {
    Fighter::named("goblin")
}

fn with_sabre(fighters: [Fighter; 2], intents: impl Into<Vec<Declaration>>) -> RoundSetup {
    round(fighters, intents).items([weapon_item("sabre", Preset::Sword)])
}

fn grabs_sabre_and_strikes() -> Declaration {
    hit("goblin", "Gorondar").item("sabre".to_owned()).means(Means::Item)
}

fn race_for_spear(gorondar: Fighter, his_aims: &[Effect], orcs_aims: &[Effect]) -> RoundSetup {
    let intents = [
        hit("Gorondar", "orc").item("spear".to_owned()).aims(his_aims),
        hit("orc", "Gorondar").item("spear".to_owned()).means(Means::Item).aims(orcs_aims),
    ];
    let fighters =
        [gorondar.weapon(Preset::Hammer).shield(false), Fighter::named("orc").physique(4)];
    round(fighters, intents).items([weapon_item("spear", Preset::Spear)])
}

#[test]
fn picking_up_takes_no_roll() {
    let intent = Declaration::new("goblin").item("sabre".to_owned());
    let after = play(with_sabre([gorondar(), unarmed_goblin()], [intent]), &[]);
    assert_eq!((&after.fighters[1].weapon, after.items.len()), (&Preset::Sword.into(), 0));
}

#[test]
fn a_weapon_that_is_picked_up_strikes_in_the_same_round() {
    let after =
        play(with_sabre([gorondar(), unarmed_goblin()], [grabs_sabre_and_strikes()]), &[6, 1]);
    assert_eq!(after.hp(), [9 - (4 + 2 - 3), 8]);
}

#[test]
fn a_goblin_floored_on_his_way_to_the_sabre_stays_unarmed() {
    let intents = [hit("Gorondar", "goblin").aims([Floor, Block]), grabs_sabre_and_strikes()];
    let after = play(with_sabre([gorondar(), unarmed_goblin()], intents), &[5, 3]);
    assert_eq!(after.restrictions(1), [Restriction::Floored, Restriction::Blocked]);
    assert_eq!((&after.fighters[1].weapon, after.items.len()), (&Preset::Unarmed.into(), 1));
    let again = Declaration::new("goblin").item("sabre".to_owned());
    assert_eq!(
        refusal(after.next([again])),
        Problem::Restricted { restriction: Restriction::Blocked }
    );
}

#[test]
fn a_tie_that_stops_him_keeps_the_sabre_from_him_in_either_listing() {
    for aim in [Floor, Block, Prevent] {
        let intents = [hit("Gorondar", "goblin").aims([aim]), grabs_sabre_and_strikes()];
        let (bare, goblin) = (Fighter::named("Gorondar"), unarmed_goblin());
        for fighters in [[bare.clone(), goblin.clone()], [goblin, bare]] {
            let after = play(with_sabre(fighters, intents.clone()), &[3, 3]);
            assert_eq!((after.hp(), after.items.len()), (vec![8, 8], 1), "{aim}");
        }
    }
}

#[test]
fn pushing_aside_the_one_who_blocks_the_sabre_costs_a_success() {
    let blocked = Circumstance::new().restricts(Restriction::Blocked).by("Gorondar".to_owned());
    let attempt = |aims: [Effect; 2], die| {
        let fighters =
            [Fighter::named("Gorondar"), unarmed_goblin().circumstances([blocked.clone()])];
        let after = play(with_sabre(fighters, [grabs_sabre_and_strikes().aims(aims)]), &[die, 3]);
        (after.items.is_empty(), after.hp()[0])
    };
    assert_eq!(attempt([Push, Wound], 1), (false, 8));
    assert_eq!(attempt([Push, Wound], 3), (true, 8));
    assert_eq!(attempt([Push, Wound], 6), (true, 3));
    assert_eq!(attempt([Wound, Push], 3), (false, 8), "he cannot cut with what he has not got");
}

#[test]
fn in_a_tie_both_hold_the_spear_and_only_the_hammer_wounds() {
    let after = play(race_for_spear(gorondar().armor(Worn::None), &[Wound], &[Wound]), &[4, 3]);
    assert_eq!(after.items[0].held_by, ["Gorondar", "orc"]);
    assert_eq!(after.hp(), [9, 6]);
}

#[test]
fn the_higher_roll_takes_the_spear_and_keeps_its_success() {
    let after = play(race_for_spear(gorondar(), &[Wound], &[Wound]), &[3, 4]);
    assert_eq!((&after.fighters[1].weapon, after.hp()), (&Preset::Spear.into(), vec![7, 8]));
}

#[test]
fn the_spear_stays_on_the_ground_if_both_tie_and_prevent() {
    let after = play(race_for_spear(gorondar(), &[Prevent], &[Prevent]), &[4, 3]);
    assert_eq!(after.items, [weapon_item("spear", Preset::Spear)]);
}

#[test]
fn in_a_tie_the_only_one_who_prevents_has_the_spear_to_himself() {
    let after = play(race_for_spear(gorondar(), &[Wound], &[Prevent]), &[4, 3]);
    assert!(after.tells(Event::Takes { who: Who(1), item: "spear".into(), shared: false }));
}

#[test]
fn a_disadvantage_counts_in_the_race() {
    let laden = gorondar().circumstances([Kind::Overload.into()]);
    assert_eq!(
        play(race_for_spear(laden, &[Wound], &[Wound]), &[4, 3]).fighters[1].weapon,
        Preset::Spear.into()
    );
}

#[test]
fn what_two_hold_is_tugged_for_with_physique() {
    let tug = |who| Declaration::new(who).item("chest".to_owned());
    let chest = Item::new("chest").held_by(order(["Naria", "orc"]));
    let after = play(round([naria(), orc()], [tug("Naria"), tug("orc")]).items([chest]), &[4, 2]);
    let rolls =
        [(0, Purpose::Success, Reason::Struggle, 1), (1, Purpose::Success, Reason::Struggle, 4)];
    assert_eq!(after.rolls(), rolls);
    assert_eq!(after.items[0].held_by, ["orc"]);
    assert!(play(after.next([does("orc", Task::PutDown)]), &[]).items[0].held_by.is_empty());
}

#[test]
fn poison_goes_with_the_weapon_that_is_knocked_away() {
    let poison = Poison::new(2, 3);
    let fighters = [Fighter::named("thief"), goblin().poison(poison.clone())];
    let disarmed = play(round(fighters, [hit("thief", "goblin").aims([Disarm])]), &[6, 3]);
    assert_eq!(disarmed.fighters[1].poison, None);
    let taken = Declaration::new("thief").item("goblin's weapon".to_owned());
    assert_eq!(play(disarmed.next([taken]), &[]).fighters[0].poison, Some(poison));
}

#[test]
fn a_weapon_can_be_taken_only_from_one_who_is_out() {
    let loot = |goblin| {
        round(
            [Fighter::named("thief"), goblin],
            [Declaration::new("thief").item("goblin's weapon".to_owned())],
        )
    };
    assert_eq!(refusal(loot(goblin())), Problem::ItemIsHeld);
    let weapons: Vec<_> =
        play(loot(goblin().hp(0)), &[]).fighters.into_iter().map(|f| f.weapon).collect();
    assert_eq!(weapons, [Preset::Dagger.into(), Preset::Unarmed.into()]);
}

#[test]
fn one_who_has_got_away_has_taken_his_loot_along() {
    let setup = round(
        [naria(), goblin().escaped(true)],
        [Declaration::new("Naria").item("gem".to_owned())],
    );
    assert_eq!(
        refusal(setup.items([Item::new("gem").held_by(order(["goblin"]))])),
        Problem::ItemIsHeld
    );
}
