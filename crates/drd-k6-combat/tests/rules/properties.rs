//! What holds for any fighters.

use crate::common::*;
use drd_k6_combat::{
    dice_core::{
        Game, Table, Who,
        testing::{check_game, check_hints},
    },
    fight::*,
    format::*,
    rules::*,
    sheet::*,
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{select, subsequence},
    test_runner::RngSeed,
};

fn fighters() -> impl Strategy<Value = Fighter> {
    let attributes = (0..5, 0..5, 0..5, 1..7);
    let gear = (
        select(Preset::ALL),
        select(Worn::ALL),
        any::<bool>(),
        option::weighted(0.2, select(SpellPreset::ALL)),
    );
    (attributes, gear).prop_map(
        |((physique, finesse, soul, hp), (weapon, armor, shield, spell))| {
            let fighter = Fighter::new().physique(physique).finesse(finesse).soul(soul).hp(hp);
            let shield = shield && weapon.traits().grip != Grip::TwoHanded;
            fighter.weapon(weapon).armor(armor).shield(shield).spell(spell.map(Spell::from))
        },
    )
}

/// Fighters as a fight may have left them. Whoever is held, is held by `f0`.
fn veterans() -> impl Strategy<Value = Fighter> {
    let circumstance = prop_oneof![
        select(Kind::ALL).prop_map(Circumstance::from),
        select(Restriction::ALL).prop_map(|restriction| held(restriction, "f0")),
        select(Restriction::ALL).prop_map(|restriction| Circumstance::new().restricts(restriction)),
    ];
    let body =
        (-1..9, vec(circumstance, 0..3), vec(select(BodyPart::ALL), 0..2), select(Speed::ALL));
    let gear = (option::of(0..3), any::<bool>(), option::of(1..4), option::weighted(0.2, 0..3));
    let position = prop_oneof![Just(0), -12..12];
    (fighters(), body, gear, position).prop_map(|(fighter, body, gear, quarters)| {
        let ((hp, circumstances, wounds, speed), (ammunition, loaded, targets, latency)) =
            (body, gear);
        fighter
            .hp(hp)
            .circumstances(circumstances)
            .serious_wounds(wounds)
            .speed(speed)
            .ammunition(ammunition)
            .loaded(loaded)
            .targets(targets)
            .poison(latency.map(|rounds: i32| Poison::new(2, 1).latency(rounds)))
            .position(f64::from(quarters) / 4.0)
    })
}

/// Named `f0`, `f1` and so on, on two sides.
fn parties() -> impl Strategy<Value = Vec<Fighter>> {
    vec(veterans(), 2..6).prop_map(|all| {
        let enlist =
            |(at, f): (usize, Fighter)| f.name(format!("f{at}")).side(["us", "them"][at % 2]);
        all.into_iter().enumerate().map(enlist).collect()
    })
}

fn aims() -> impl Strategy<Value = Vec<Effect>> {
    subsequence(Effect::ALL, 1..4).prop_shuffle()
}

fn intents() -> impl Strategy<Value = Intent> {
    let who = || (0..6u8).prop_map(Who);
    let movement = prop_oneof![
        4 => Just(Movement::Stay),
        1 => who().prop_map(Movement::Approach),
        1 => who().prop_map(Movement::Retreat),
        1 => who().prop_map(Movement::Flee),
    ];
    let attack = (vec(who(), 0..3), aims(), option::of(select(Means::ALL)));
    (attack, movement, option::weighted(0.3, select(Task::ALL)), who()).prop_map(
        |((targets, aims, means), movement, task, object)| {
            let mut intent = Intent::attack(targets).aims(aims).movement(movement);
            intent.means = means;
            match task {
                Some(Task::PickUp | Task::Unsling) => intent.picking_up_weapon_of(object),
                Some(Task::FinishOff) => Intent::finish_off(object),
                Some(Task::Drink) => Intent::drink(3),
                Some(task) => intent.task(task),
                None => intent,
            }
        },
    )
}

/// Every outcome that has any chance.
fn outcomes(setup: AttackSetup) -> Vec<AttackOutcome> {
    setup.check().unwrap().odds().unwrap().pmf().iter().map(|(outcome, _)| *outcome).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn damage_is_never_negative(a in fighters(), b in fighters(), armor in 0..9, mutual: bool) {
        let attacker = a.added([Added::new(1, DamageType::Fire)]);
        for end in outcomes(AttackSetup::new(attacker, b.armor(armor)).mutual(mutual)) {
            prop_assert!(end.damage >= 0 && end.damage_taken >= 0);
        }
    }

    /// Worn armour also changes which attribute is rolled, so this is a monster's.
    #[test]
    fn more_armour_never_hurts(a in fighters(), b in fighters(), armor in 0..5, seed: u64) {
        let damage = |armor: i32| {
            let attack = AttackSetup::new(a.clone(), b.clone().armor(armor)).check().unwrap();
            attack.roll(&mut Table::seeded(seed)).unwrap().outcome.damage
        };
        prop_assert!(damage(armor + 1) <= damage(armor));
    }

    #[test]
    fn a_defence_never_wounds(a in fighters(), b in fighters(), full_defence: bool) {
        for end in outcomes(AttackSetup::new(a, b).full_defence(full_defence)) {
            prop_assert_eq!(end.damage_taken, 0);
        }
    }

    #[test]
    fn swapping_the_sides_mirrors_a_duel(a in fighters(), b in fighters()) {
        let (a, b) = (a.name("a"), b.name("b"));
        let wins = |pair: [&Fighter; 2], side| {
            let duel = FightSetup::new(pair.map(Fighter::clone)).max_rounds(4).check().unwrap();
            duel.odds().unwrap().probability(|end| end.winner == Some(side))
        };
        prop_assert!((wins([&a, &b], 0) - wins([&b, &a], 1)).abs() < 1e-12);
    }

    #[test]
    fn swapping_the_sides_mirrors_a_round_of_manoeuvres(a in fighters(), b in fighters(), aims in [aims(), aims()]) {
        let [a, b] = [a.name("a"), b.name("b")].map(|f| f.incomplete_armor(true));
        let intents = [hit("a", "b").aims(&*aims[0]), hit("b", "a").aims(&*aims[1])].map(|i| i.means(Means::Unarmed));
        let odds = |pair: [&Fighter; 2], places: [usize; 2]| {
            let round = round(pair.map(Fighter::clone), intents.clone()).check().unwrap();
            round.odds().unwrap().map(|end| places.map(|place| end[place]))
        };
        let (one, other) = (odds([&a, &b], [0, 1]), odds([&b, &a], [1, 0]));
        for (end, p) in one.pmf() {
            prop_assert!((other.exactly(end) - p).abs() < 1e-12);
        }
    }

    #[test]
    fn one_kind_never_counts_twice(a in fighters(), b in fighters(), kind in select(Kind::ALL), causes in 2..5usize) {
        let cause = |helps: bool| Circumstance::from(kind).advantage(helps).bears_on(Activity::ALL.to_vec());
        let margin = |own: usize, his: usize| {
            let attacker = a.clone().circumstances(std::vec![cause(false); own]);
            let target = b.clone().circumstances(std::vec![cause(true); his]);
            strike(AttackSetup::new(attacker, target).modifier(-20), &[3, 3]).margin
        };
        prop_assert!(margin(0, 0) - margin(causes, causes) <= 1);
        prop_assert_eq!(margin(causes, causes), margin(1, 1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 512, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn default_tactics_never_foul(all in parties(), ordered: bool, serious: bool, seed: u64) {
        let setup = FightSetup::new(all).order(ordered.then(|| order(["f1"]))).serious_wounds(serious);
        let fight = setup.max_rounds(20).check().unwrap();
        let played = fight.roll(&mut Table::seeded(seed));
        prop_assert!(played.is_ok(), "{:?}", played.err());
        prop_assert!(FightSetup::new(fight.fighters(&played.unwrap().state)).check().is_ok());
    }

    #[test]
    fn any_allowed_intent_plays_and_no_weapon_comes_from_nowhere(
        all in parties(), wishes in vec(intents(), 24), ordered: bool, seed: u64,
    ) {
        let armed = |all: &[Fighter]| all.iter().filter(|f| f.weapon != Preset::Unarmed.into()).count();
        let setup = FightSetup::new(all.clone()).order(ordered.then(Vec::new)).serious_wounds(true);
        let fight = setup.max_rounds(8).check().unwrap().with_tactics(|now: &Situation<'_>| {
            let own = wishes.iter().skip(now.who().index() * 4);
            own.copied().find(|wish| now.check(wish).is_ok()).unwrap_or(Intent::WAIT)
        });
        let state = fight.roll(&mut Table::seeded(seed)).unwrap().state;
        let (after, items) = (fight.fighters(&state), fight.items(&state));
        prop_assert_eq!(armed(&after) + items.len(), armed(&all));
        prop_assert!(RoundSetup::new(after).items(items).check().is_ok());
    }
}

#[test]
fn an_attack_is_rolled_simulated_and_solved_alike() {
    let enchanted = gorondar().added([Added::new(2, DamageType::Fire)]).poison(Poison::new(2, 1));
    check_game(&AttackSetup::new(enchanted, kara()).mutual(true).check().unwrap(), 2_000).unwrap();
}

#[test]
fn a_round_is_rolled_simulated_and_solved_alike() {
    let intents = [
        hit("Gorondar", "goblin").aims([Effect::Floor, Effect::Disarm]).item("gem".to_owned()),
        hit("goblin", "Gorondar").item("gem".to_owned()),
        hit("Naria", "goblin"),
    ];
    let setup = round([gorondar(), goblin(), naria()], intents).items([Item::new("gem")]);
    for order in [None, Some(order(["Naria"]))] {
        check_game(&setup.clone().order(order).check().unwrap(), 2_000).unwrap();
    }
}

#[test]
fn a_small_fight_is_rolled_simulated_and_solved_alike() {
    let archer = naria().hp(3).side("us").position(1).ammunition(2);
    let poisoner = goblin().hp(5).poison(Poison::new(2, 1).latency(1));
    let setup = FightSetup::new([archer, gorondar().hp(3).side("us"), poisoner]).max_rounds(4);
    for order in [None, Some(order(["goblin"]))] {
        let fight = setup.clone().order(order).serious_wounds(true).check().unwrap();
        check_hints(&fight).unwrap();
        check_game(&fight, 1_000).unwrap();
    }
}

#[test]
fn odds_survive_serde() {
    let odds = FightSetup::new([goblin().hp(2), naria().hp(2)]).check().unwrap().odds().unwrap();
    assert_eq!(odds, serde_json::from_str(&serde_json::to_string(&odds).unwrap()).unwrap());
    let odds = round([goblin(), orc()], [hit("orc", "goblin")]).check().unwrap().odds().unwrap();
    assert_eq!(odds, serde_json::from_str(&serde_json::to_string(&odds).unwrap()).unwrap());
}
