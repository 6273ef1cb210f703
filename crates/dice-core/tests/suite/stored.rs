//! Results go through serde, and what comes back is checked.

use std::fmt::Debug;

use dice_core::{notation::*, rolls::*, table::*, *};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{from_value, json, to_value};

#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(result: T) {
    assert_eq!(
        serde_json::from_str::<T>(&serde_json::to_string(&result).unwrap()).unwrap(),
        result
    );
}

#[test]
fn results_come_back_whole() {
    let climb = Extended::new(Pool::d10(2), 3).unwrap();
    comes_back(climb.odds().unwrap());
    comes_back(climb.simulate(1000, 1).unwrap());
    comes_back(climb.roll(&mut Table::seeded(1)).unwrap());
    comes_back(Pool::d10(0).weights());
    comes_back(Group::from_iter([Who(0), Who(127)]));
}

#[test]
fn what_could_not_be_a_result_is_refused() {
    assert!(from_value::<Group>(json!([128])).is_err());
    assert!(from_value::<Successes>(json!({ "count": -1, "dramatic_failure": false })).is_err());
    assert!(from_value::<Successes>(json!({ "count": 1, "dramatic_failure": true })).is_err());
    assert!(
        from_value::<Distribution<i32>>(json!({ "pmf": [[1, -0.5]], "unresolved": 0 })).is_err()
    );
    assert!(from_value::<Distribution<i32>>(json!({ "pmf": [], "unresolved": 2 })).is_err());
    assert!(from_value::<Tally<i32>>(json!({ "counts": [[1, u64::MAX], [1, 1]] })).is_err());
}

#[test]
fn a_stored_distribution_need_not_be_in_order() {
    let stored = json!({ "pmf": [[2, 0.25], [1, 0.5], [2, 0.25]], "unresolved": 0 });
    assert_eq!(from_value::<Distribution<i32>>(stored).unwrap().pmf(), [(1, 0.5), (2, 0.5)]);
}

#[test]
fn rolled_notation_is_stored_with_the_dice_that_replay_it() {
    let attack: Expr = "1d20 + 2d6kh[fire]".parse().unwrap();
    let rolled = attack.roll(&mut Table::scripted([11, 2, 3])).unwrap();
    let stored = to_value(&rolled).unwrap();
    assert_eq!((&stored["total"], &stored["terms"][1]["label"]), (&json!(14), &json!("fire")));
    let dice: Vec<RolledDie> = from_value(stored["dice"].clone()).unwrap();
    assert_eq!(attack.roll(&mut Table::scripted(dice.iter().map(|die| die.face))), Ok(rolled));
}
