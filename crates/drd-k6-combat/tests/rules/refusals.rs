//! An impossible declaration says which rule forbids it.

use crate::common::*;
use drd_k6_combat::{Effect::*, dice_core::NameError, fight::*, format::*, rules::*, sheet::*};

/// Why he cannot do this with a goblin next to him.
fn refused(fighter: Fighter, intent: Declaration) -> Problem {
    refusal(round([fighter, goblin()], [intent]))
}

#[test]
fn nobody_has_three_hands() {
    let dagger = || Weapon::from(Preset::Dagger);
    let problem = |fighter: Fighter| fighter.check().unwrap_err().problem;
    assert_eq!(problem(orc().shield(true)), Problem::ShieldNeedsAHand);
    assert_eq!(problem(gorondar().off_hand(dagger())), Problem::ShieldNeedsAHand);
    assert_eq!(problem(naria().off_hand(dagger())), Problem::NeedsBothHands);
    assert_eq!(
        refused(orc().serious_wounds([BodyPart::Arm]), hit("orc", "goblin")),
        Problem::ArmUnusable
    );
}

#[test]
fn a_target_out_of_reach_is_refused_at_its_field() {
    let error =
        round([gorondar(), goblin().position(2)], [hit("Gorondar", "goblin")]).check().unwrap_err();
    assert_eq!(error.path, "intents.0.targets");
    assert_eq!(error.problem, Problem::OutOfReach { distance: 2.0, reach: 1.0 });
    let error = AttackSetup::new(kara(), goblin()).distance(4).check().unwrap_err();
    assert_eq!(error.path, "distance");
    assert_eq!(error.problem, Problem::OutOfReach { distance: 4.0, reach: 3.0 });
}

#[test]
fn a_round_has_room_for_one_spell_which_he_must_be_able_to_cast() {
    let cast = || hit("Kara", "goblin").means(Means::Spell);
    assert_eq!(refused(kara(), cast().task(Task::Ward)), Problem::TwoSpells);
    assert_eq!(refused(kara().spell(None), cast()), Problem::NoSpell);
    assert_eq!(
        refused(kara().spell(Spell::from(SpellPreset::MagicShield)), cast()),
        Problem::DefensiveSpell
    );
    let restriction = Restriction::Silenced;
    let gagged = kara().circumstances([held(restriction, "goblin")]);
    assert_eq!(refused(gagged, cast()), Problem::Restricted { restriction });
}

#[test]
fn a_crossbow_is_loaded_before_it_shoots_and_standing_still() {
    let empty = || naria().weapon(Preset::Crossbow).loaded(false);
    assert_eq!(refused(empty(), hit("Naria", "goblin")), Problem::Unloaded);
    assert_eq!(
        refused(empty(), hit("Naria", "goblin").task(Task::Load)),
        Problem::DoesNotFit { task: Task::Load }
    );
    assert_eq!(
        refused(empty(), moves("Naria", Move::Retreat, "goblin").task(Task::Load)),
        Problem::CannotMoveSo
    );
    assert_eq!(refused(naria(), does("Naria", Task::Load)), Problem::NothingToLoad);
}

#[test]
fn an_attack_keeps_to_what_its_weapon_can_do() {
    let axe = || hit("Gorondar", "goblin");
    let damage_type = DamageType::Piercing;
    assert_eq!(
        refused(gorondar(), axe().damage_type(damage_type)),
        Problem::WrongDamageType { damage_type }
    );
    assert_eq!(refused(gorondar(), axe().means(Means::Throw)), Problem::NotThrowable);
    assert_eq!(refused(gorondar(), axe().means(Means::Item)), Problem::NoWeaponToPickUp);
    assert_eq!(refused(gorondar(), axe().aims([BypassArmor])), Problem::ArmorIsComplete);
    assert_eq!(
        refused(naria(), hit("Naria", "goblin").aims([Grab])),
        Problem::NeedsContact { effect: Grab }
    );
}

#[test]
fn successes_go_only_to_the_intent_and_only_as_far_as_they_last() {
    let intent = || hit("Gorondar", "goblin").aims([Floor, Wound]);
    assert_eq!(
        refused(gorondar(), intent().spend(vec![Pin])),
        Problem::OutsideIntent { effect: Pin }
    );
    assert_eq!(
        refused(gorondar(), intent().aims([Wound, Wound])),
        Problem::BoughtTwice { effect: Wound }
    );
    assert_eq!(
        refused(gorondar(), intent().prevents(Wound)),
        Problem::OutsideIntent { effect: Prevent }
    );

    let checked = |intent| round([gorondar(), goblin()], [intent]).check().unwrap();
    let greedy = checked(intent().spend(vec![Floor, Wound]));
    assert_eq!(foul(&greedy, &[3, 3]), Problem::TooFewSuccesses { cost: 2, successes: 1 });
}

#[test]
fn what_was_prevented_cannot_be_chosen() {
    let intents = [
        hit("orc", "goblin").aims([Prevent]).prevents(Wound),
        hit("goblin", "orc").spend(vec![Wound]),
    ];
    let round = round([orc(), goblin()], intents).check().unwrap();
    assert_eq!(foul(&round, &[1, 3]), Problem::Prevented { effect: Wound });
}

#[test]
fn finishing_off_needs_a_helpless_victim_and_peace() {
    let finish = || Declaration::new("Gorondar").victim("goblin".to_owned());
    assert_eq!(refused(gorondar(), finish()), Problem::NotHelpless);
    let setup = round([gorondar(), goblin().hp(0), orc()], [finish(), hit("orc", "Gorondar")]);
    assert_eq!(refusal(setup), Problem::FinishingUnderAttack { attacker: "orc".into() });
}

#[test]
fn one_who_is_out_neither_attacks_nor_drinks() {
    for intent in [hit("orc", "goblin"), Declaration::new("orc").heals(3)] {
        assert_eq!(refused(orc().hp(0), intent), Problem::CannotAct { name: "orc".into() });
    }
}

#[test]
fn a_task_without_its_object_is_refused_rather_than_guessed() {
    for task in [Task::PickUp, Task::FinishOff] {
        let needed = Problem::NeededWith { other: task.name() };
        assert_eq!(refused(orc(), does("orc", task)), needed);
        let fight = FightSetup::new([goblin().hp(0), orc(), naria()]).check().unwrap();
        assert_eq!(
            foul(&fight.with_tactics(|_: &Situation<'_>| Intent::WAIT.task(task)), &[]),
            needed
        );
    }
    assert_eq!(
        refused(orc(), does("orc", Task::Aim).heals(3)),
        Problem::TwoTasks { task: Task::Aim }
    );
}

#[test]
fn a_hold_by_somebody_who_is_not_there_is_refused() {
    let error = round([goblin().circumstances([held(Restriction::Pinned, "nobody")])], [])
        .check()
        .unwrap_err();
    assert_eq!(error.path, "fighters.0.circumstances.0.by");
    assert!(matches!(error.problem, Problem::Name(NameError::NoSuchName { .. })));
}

#[test]
fn damage_dice_on_a_defensive_spell_are_refused_rather_than_dropped() {
    let spell = CustomSpell::new().defensive(true).dice(3);
    let error = kara().spell(Spell::from(spell)).check().unwrap_err();
    assert_eq!((error.path.as_str(), error.problem), ("spell.dice", Problem::DefensiveSpell));
}
