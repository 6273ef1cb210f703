//! What successes buy, and what prevention keeps from happening.

use crate::common::*;
use drd_k6_combat::{
    Effect::*, Restriction::*, dice_core::Who, fight::*, format::*, rules::*, sheet::*,
};

fn gorondar_tries(aims: impl Into<Vec<Effect>>, target: Fighter) -> RoundSetup {
    let intent = hit("Gorondar", &target.name).aims(aims);
    round([gorondar(), target], [intent])
}

fn kick_against(orcs_intent: Declaration) -> RoundSetup {
    let orc = orc().weapon(Preset::Dagger).circumstances([floored()]);
    round(
        [gorondar(), orc],
        [hit("Gorondar", "orc").aims([Prevent]), orcs_intent.task(Task::StandUp)],
    )
}

#[test]
fn in_a_tie_the_kicked_orc_stays_down_but_gets_his_stab_in() {
    let after = play(kick_against(hit("orc", "Gorondar")), &[3, 3]);
    assert_eq!((after.margins(), after.restrictions(1)), (vec![0], vec![Floored]));
    let stab = |e: &Event| matches!(e, Event::Wounded { who: Who(0), points: 0, .. });
    assert!(after.record.events().any(stab), "it glances off the armour");
    assert_eq!(play(kick_against(hit("orc", "Gorondar")), &[3, 4]).restrictions(1), []);
}

#[test]
fn the_kicked_orc_cannot_pull_gorondar_down_instead() {
    let setup = kick_against(hit("orc", "Gorondar").spend(vec![Floor]));
    assert_eq!(refusal(setup), Problem::OutsideIntent { effect: Floor });
}

#[test]
fn one_success_floors_the_goblin_and_only_three_also_shut_his_mouth() {
    let restrictions =
        |die| play(gorondar_tries([Floor, Silence], goblin()), &[die, 1]).restrictions(1);
    assert_eq!(
        [1, 3, 6].map(restrictions),
        [vec![Floored], vec![Floored], vec![Floored, Silenced]]
    );
}

#[test]
fn the_orc_blocks_gorondars_way_to_the_goblin_whoever_is_listed_first() {
    let run = |dice| {
        let intents = [hit("Gorondar", "goblin"), hit("orc", "Gorondar").aims([Block])];
        play(round([gorondar(), orc(), goblin().position(1)], intents), dice)
    };
    let blocked = run(&[3, 3]);
    assert!(blocked.tells(Event::FallsShort { who: Who(0), target: Who(2) }));
    assert_eq!(blocked.positions(), [0.0, 0.0, 1.0]);
    let past = run(&[1, 6, 3, 3]);
    assert_eq!((past.positions(), past.hp()), (vec![1.0, 0.0, 1.0], vec![9, 10, 5]));
}

#[test]
fn a_prevented_wound_gives_way_to_the_next_aim() {
    let guard = hit("Gorondar", "orc").aims([Prevent]).prevents(Wound);
    let intents = [hit("orc", "Naria").aims([Wound, Push]), guard];
    let after = play(round([orc(), naria(), gorondar()], intents), &[6, 1, 3, 3]);
    assert_eq!(after.hp(), [10, 7, 9]);
    assert!(after.tells(Event::Buys { who: Who(0), target: Who(1), effect: Push }));
}

#[test]
fn a_prevented_draw_leaves_nothing_to_stab_with() {
    let intents = [hit("goblin", "other").task(Task::Draw), hit("other", "goblin").aims([Prevent])];
    let after = play(round([goblin(), goblin().name("other")], intents), &[3, 3]);
    assert!(after.tells(Event::IsPrevented { who: Who(0) }));
    assert_eq!(after.hp(), [8, 8]);
}

#[test]
fn the_caller_picks_among_the_aims_once_the_roll_is_known() {
    let intent = hit("Gorondar", "goblin").aims([Wound, Floor]).spend(vec![Floor]);
    let after = play(round([gorondar(), goblin()], [intent]), &[3, 3]);
    assert_eq!((after.hp(), after.restrictions(1)), (vec![9, 8], vec![Floored]));
}

#[test]
fn two_successes_are_gathered_over_rounds() {
    let first = play(gorondar_tries([Disarm], goblin()), &[3, 3]);
    assert_eq!(first.fighters[1], goblin().half_paid([Disarm]));
    let second = play(first.next([hit("Gorondar", "goblin").aims([Disarm])]), &[3, 3]);
    assert_eq!(second.fighters[1], goblin().weapon(Preset::Unarmed));
    assert_eq!(second.items, [weapon_item("goblin's weapon", Preset::Dagger).position(0.0)]);
}

#[test]
fn two_successes_are_gathered_by_allies() {
    let shove = |who| hit(who, "goblin").aims([PushIntoChasm]);
    let setup = round([gorondar(), orc(), goblin()], [shove("Gorondar"), shove("orc")]);
    assert!(play(setup.clone(), &[3, 3, 3, 3]).fighters[2].dead);
    assert!(!play(setup, &[3, 3, 1, 6]).fighters[2].dead);
}

#[test]
fn a_bypassed_shield_or_armour_does_not_count_against_the_wound() {
    let knight = goblin().hp(20).armor(Worn::Light).incomplete_armor(true).shield(true);
    let lost = |aim| 20 - play(gorondar_tries([Wound, aim], knight.clone()), &[6, 1]).hp()[1];
    assert_eq!([HitItem, BypassShield, BypassArmor].map(lost), [6, 7, 7]);
}

#[test]
fn a_tie_of_pinning_and_breaking_free_ends_the_same_in_either_listing() {
    let pinned = goblin().physique(4).circumstances([held(Pinned, "Gorondar")]);
    let intents =
        [hit("Gorondar", "goblin").aims([Pin]), hit("goblin", "Gorondar").aims([BreakHold])];
    let one = play(round([gorondar(), pinned.clone()], intents.clone()), &[3, 3]);
    let other = play(round([pinned, gorondar()], intents), &[3, 3]);
    assert_eq!((one.margins(), other.margins()), (vec![0], vec![0]));
    assert_eq!((one.restrictions(1), other.restrictions(0)), (vec![Pinned], vec![Pinned]));
}

#[test]
fn in_a_given_order_one_who_is_put_out_does_not_get_to_attack() {
    let setup = round(
        [gorondar(), goblin().hp(1), naria()],
        [hit("Gorondar", "goblin"), hit("goblin", "Naria")],
    );
    assert_eq!(play(setup.clone(), &[3, 3, 6, 1]).hp(), [9, -2, 2]);
    assert_eq!(play(setup.order(order(["Gorondar"])), &[3, 3]).hp(), [9, -2, 7]);
}

#[test]
fn in_a_given_order_a_silenced_caster_and_a_held_or_disarmed_archer_lose_their_attack() {
    let archer = naria().ammunition(3);
    for (victim, aim) in [(kara(), Silence), (archer.clone(), PinArm), (archer, Disarm)] {
        let intents = [hit("Gorondar", &victim.name).aims([aim]), hit(&victim.name, "goblin")];
        let setup = round([gorondar(), victim.clone(), goblin().position(1)], intents);
        let after = play(setup.order(order(["Gorondar"])), &[6, 1]);
        assert_eq!((after.hp()[2], after.positions()[1]), (8, 0.0), "{aim}");
        assert_eq!(after.fighters[1].ammunition, victim.ammunition);
    }
}

#[test]
fn a_prevented_ward_is_no_help_against_the_next_attacker() {
    let intents =
        [hit("goblin", "Kara"), hit("orc", "Kara").aims([Prevent]), does("Kara", Task::Ward)];
    let after = play(round([goblin(), orc(), kara()], intents), &[3, 3, 1, 6]);
    let hers: Vec<_> = after.rolls().iter().filter(|roll| roll.0 == 2).map(|roll| roll.2).collect();
    assert_eq!(hers, [Reason::Casting, Reason::Dodging]);
}
