//! Advantages and disadvantages: how they add up, where they count, and how long they last.

use crate::common::*;
use drd_k6_combat::{Effect::*, Restriction::*, fight::*, format::*, rules::*, sheet::*};

/// What circumstances add to the margin of an attack that misses anyway.
fn edge(attacker: Fighter, target: Fighter) -> i32 {
    let plain = |f: &Fighter| f.clone().circumstances([]).serious_wounds([]).aimed(false);
    let margin = |a, t| strike(AttackSetup::new(a, t).modifier(-20), &[3, 3]).margin;
    margin(attacker.clone(), target.clone()) - margin(plain(&attacker), plain(&target))
}

fn under(fighter: Fighter, kind: Kind) -> Fighter {
    fighter.circumstances([kind.into()])
}

/// How many circumstances the goblin has after each of three idle rounds.
fn left_after_each_round(circumstance: Circumstance) -> [usize; 3] {
    let mut fighters = vec![goblin().circumstances([circumstance])];
    [(); 3].map(|()| {
        fighters = play(round(fighters.clone(), []), &[]).fighters;
        fighters[0].circumstances.len()
    })
}

#[test]
fn naria_gains_from_gorondars_pin_only_if_she_rolls_after_him() {
    let intents = [hit("Gorondar", "goblin").aims([Pin]), hit("Naria", "goblin")];
    let setup = round([gorondar(), naria(), goblin()], intents);
    let margins = |setup| play(setup, &[3; 4]).margins();
    assert_eq!(margins(setup.clone().order(order(["Gorondar", "Naria"]))), [1, 2]);
    assert_eq!(margins(setup.clone().order(order(["Naria", "Gorondar"]))), [1, 1]);
    assert_eq!(margins(setup), [1, 1]);
}

#[test]
fn water_hinders_the_goblin_who_wades_but_nobody_if_both_do() {
    let wading = |fighter| under(fighter, Kind::HinderedMovement);
    assert_eq!(edge(gorondar(), wading(goblin())), 1);
    assert_eq!(edge(wading(gorondar()), wading(goblin())), 0);
}

#[test]
fn cornered_and_pressed_to_the_wall_is_only_minus_one() {
    let cornered =
        goblin().circumstances([Kind::HinderedMovement.into(), held(Pinned, "Gorondar")]);
    assert_eq!(edge(cornered, gorondar()), -1);
}

#[test]
fn a_pinned_goblin_with_a_trodden_arm_is_one_point_down_but_restricted_twice() {
    let lying = goblin().weapon(Preset::Spear).circumstances([floored(), held(Pinned, "Gorondar")]);
    let stab = || hit("goblin", "Gorondar");
    assert!(round([gorondar(), lying.clone()], [stab()]).check().is_ok());

    let tread = hit("Naria", "goblin").means(Means::Unarmed).aims([PinArm]);
    let after = play(round([gorondar(), naria(), lying], [tread]), &[3, 3]);
    assert_eq!(edge(gorondar(), after.fighters[2].clone()), 1);
    assert_eq!(refusal(after.next([stab()])), Problem::ArmUnusable);
    let rise = does("goblin", Task::StandUp);
    assert_eq!(refusal(after.next([rise])), Problem::Restricted { restriction: Pinned });
}

#[test]
fn a_wounded_leg_hinders_narias_dagger_but_not_her_bow() {
    let lame = naria().serious_wounds([BodyPart::Leg]);
    assert_eq!(edge(lame.clone().weapon(Preset::Dagger), goblin()), -1);
    assert_eq!(edge(lame, goblin()), 0);
    assert_eq!(edge(kara().serious_wounds([BodyPart::Leg]), goblin()), 0);
}

#[test]
fn cover_and_a_load_even_out_against_blue_lightning() {
    assert_eq!(edge(kara(), under(goblin(), Kind::Cover)), -1);
    assert_eq!(
        edge(kara(), goblin().circumstances([Kind::Cover.into(), Kind::Overload.into()])),
        0
    );
}

#[test]
fn aiming_at_a_badly_wounded_goblin_is_plus_two() {
    assert_eq!(edge(naria().aimed(true), goblin().serious_wounds([BodyPart::Leg])), 2);
}

#[test]
fn every_kind_is_worth_one_and_only_cover_and_running_help() {
    for &kind in Kind::ALL {
        let expected = match kind {
            Kind::Cover | Kind::RunningTarget => -1,
            Kind::UnsuitableWeapon | Kind::Fear => 0,
            _ => 1,
        };
        assert_eq!(edge(naria(), under(goblin(), kind)), expected, "{kind}");
    }
    assert_eq!(edge(under(naria(), Kind::UnsuitableWeapon), goblin()), -1);
    assert_eq!(edge(gorondar(), under(goblin(), Kind::RunningTarget)), 0);
}

#[test]
fn surprise_lasts_a_round_a_spell_its_rounds_and_a_situation_stays() {
    for kind in [Kind::Surprise, Kind::OffBalance, Kind::FromBehind] {
        assert_eq!(left_after_each_round(kind.into()), [0, 0, 0]);
    }
    assert_eq!(left_after_each_round(Circumstance::from(Kind::Fear).rounds(3)), [1, 1, 0]);
    assert_eq!(left_after_each_round(Kind::Cover.into()), [1, 1, 1]);
}

#[test]
fn a_push_unbalances_him_for_the_next_round() {
    let pushed =
        play(round([gorondar(), goblin()], [hit("Gorondar", "goblin").aims([Push])]), &[3, 3]);
    let next = play(pushed.next([hit("Gorondar", "goblin")]), &[3, 3]);
    assert_eq!((next.margins(), next.fighters[1].circumstances.len()), (vec![2], 0));
}

#[test]
fn sand_stays_in_his_eyes_until_he_spends_a_round_on_it() {
    let sand = Circumstance::from(Kind::PoorVisibility).lasts(Lasts::UntilCleared);
    assert_eq!(left_after_each_round(sand.clone()), [1, 1, 1]);
    let after = play(round([goblin().circumstances([sand])], [does("goblin", Task::Clear)]), &[]);
    assert_eq!(after.fighters[0].circumstances, []);
}

#[test]
fn serious_wounds_last_until_all_hit_points_are_back() {
    let weak = Circumstance::from(Kind::Exhaustion).lasts(Lasts::UntilHealed);
    let hurt = goblin().hp(4).max_hp(8).serious_wounds([BodyPart::Arm]).circumstances([weak]);
    let drink = |heals| {
        let after = play(round([hurt.clone()], [Declaration::new("goblin").heals(heals)]), &[]);
        let goblin = &after.fighters[0];
        (goblin.hp, goblin.serious_wounds.len(), goblin.circumstances.len())
    };
    assert_eq!([3, 9].map(drink), [(7, 1, 1), (8, 0, 0)]);
}

fn grabbed_goblin(intents: impl Into<Vec<Declaration>>) -> RoundSetup {
    round([gorondar(), goblin().circumstances([held(Grabbed, "Gorondar")]), orc()], intents)
}

#[test]
fn a_hold_lasts_until_it_is_broken() {
    let struggle = || grabbed_goblin([hit("goblin", "Gorondar").aims([BreakHold])]);
    assert_eq!(play(struggle(), &[4, 3]).restrictions(1), [Grabbed]);
    assert_eq!(play(struggle(), &[5, 3]).restrictions(1), []);
}

#[test]
fn a_hold_ends_when_the_holder_is_put_out() {
    assert_eq!(play(grabbed_goblin([hit("orc", "Gorondar")]), &[6, 1]).restrictions(1), [Grabbed]);
    let mut setup = grabbed_goblin([hit("orc", "Gorondar")]);
    setup.fighters[0].hp = 1;
    assert_eq!(play(setup, &[6, 1]).restrictions(1), []);
}

#[test]
fn a_holder_who_turns_to_another_lets_go_at_once() {
    let flight = || moves("goblin", Move::Flee, "Gorondar");
    assert_eq!(refusal(grabbed_goblin([flight()])), Problem::Restricted { restriction: Grabbed });
    let after = play(grabbed_goblin([flight(), hit("Gorondar", "orc")]), &[1, 6]);
    assert_eq!((after.restrictions(1), after.positions()[1].abs()), (vec![], 1.0));
}

#[test]
fn a_hold_that_is_bought_again_is_listed_once() {
    let after = play(grabbed_goblin([hit("Gorondar", "goblin").aims([Grab])]), &[3, 3]);
    assert_eq!(after.restrictions(1), [Grabbed]);
}
