//! The best play.

use crate::common::*;
use drd_k6_combat::{
    dice_core::{Advice, Adviser, Group, Who, testing::*},
    format::*,
};

const FIRST: Adviser = Adviser::new(Group::of(Who(0)));

#[test]
fn advice_forgets_nothing_that_an_option_could_use() {
    let (dwarf, goblin) = (gorondar().hp(3), goblin().hp(2));
    for (fighters, adviser) in [
        (vec![dwarf.clone(), orc().hp(3)], FIRST),
        (vec![naria().hp(2), goblin.clone().position(2)], FIRST.against_best(true)),
        (vec![dwarf, goblin.count(2)], FIRST.only(["wound", "floor"])),
    ] {
        let fight = FightSetup::new(fighters).max_rounds(2).check().unwrap();
        check_advice(&fight, &adviser).unwrap();
    }
}

#[test]
fn a_policy_spends_its_successes_at_a_table_as_it_was_solved() {
    let fight = FightSetup::new([goblin().hp(4), orc().hp(4)]).max_rounds(3).check().unwrap();
    let advice: Advice<_> = FIRST.advise(&fight).unwrap();
    assert!(advice.value > advice.tactic + 0.001, "{advice:?}");
    check_game(&advice.policy.unwrap().playing(&fight), 500).unwrap();
}
