//! Whole scenes, worked from the chapter. `L22` is a line of the posted text.

use drd_k6_combat::{
    dice_core::{Game, Table, Who, tactic::Targeting, testing::check_hints},
    fight::*,
    format::*,
    rules::*,
    sheet::*,
};

use crate::common::*;

fn man(name: &str) -> Fighter {
    Fighter::named(name)
}

fn swordsman(name: &str) -> Fighter {
    man(name).weapon(Preset::Sword)
}

fn sack(name: &str) -> Fighter {
    man(name).hp(30)
}

fn mage(name: &str) -> Fighter {
    man(name).spell(Spell::from(SpellPreset::BlueLightning))
}

/// The mean damage to each fighter, in 36ths.
fn damage(setup: RoundSetup) -> Vec<f64> {
    let round = setup.check().unwrap();
    let odds = round.odds().unwrap();
    let mean = |who: Who| (odds.map(|end| end[who].damage).mean() * 36e6).round() / 1e6;
    Who::all(round.names().len()).map(mean).collect()
}

// Between equals, 21 rolls of 36 hit, and their margins add up to 35.
const FIST: f64 = 35.0;
const DAGGER: f64 = FIST + 21.0;
const SWORD: f64 = FIST + 2.0 * 21.0;

#[test]
fn l22_what_is_prevented_does_not_happen_in_a_tie() {
    for effect in [Effect::Floor, Effect::Grab, Effect::Pin] {
        let prevents = hit("a", "b").aims([Effect::Prevent]).prevents(effect);
        let intents = [hit("b", "a").aims([effect]), prevents];
        for fighters in [[man("a"), man("b")], [man("b"), man("a")]] {
            let after = play(round(fighters, intents.clone()), &[3, 3]);
            assert_eq!([after.restrictions(0), after.restrictions(1)], [[], []]);
        }
    }
}

#[test]
fn l172_a_block_stops_a_charge_whatever_its_aims() {
    let fighters = [swordsman("hero"), man("orc").position(1.0), sack("goblin").position(1.0)];
    let charge = hit("hero", "goblin").movement(Move::Approach);
    let with = |aims: &[Effect], modifier| {
        let block = hit("orc", "hero").aims([Effect::Block]).modifier(modifier);
        damage(round(fighters.clone(), [charge.clone().aims(aims), block]))[2]
    };
    assert_eq!(with(&[Effect::Wound, Effect::Floor], 0), with(&[Effect::Wound], 0));
    assert_eq!(with(&[Effect::Wound, Effect::Floor], 20), 0.0);
    assert_eq!(with(&[Effect::Wound], -20), SWORD);
}

#[test]
fn l151_silence_and_prevention_stop_that_rounds_spell() {
    for effect in [Effect::Silence, Effect::Prevent] {
        let intents = [hit("b", "sack"), hit("a", "b").aims([effect]).modifier(20)];
        let setup = round([mage("b"), man("a"), sack("sack")], intents);
        assert_eq!(damage(setup.clone())[2], 0.0);
        assert_eq!(damage(setup.order(order(["b", "a", "sack"])))[2], 0.0);
    }
}

#[test]
fn l200_a_bolt_or_a_spell_for_one_hits_one() {
    for (shooter, mean) in [(man("a").weapon(Preset::Crossbow), SWORD + 21.0), (mage("a"), SWORD)] {
        let setup = round([shooter, sack("b"), sack("c")], [hit_all("a", ["b", "c"])]);
        let warning = setup.clone().check().unwrap().warnings()[0].problem.clone();
        assert_eq!(warning, WarningKind::TooManyTargets { most: 1 });
        assert_eq!(damage(setup), [0.0, mean, 0.0]);
    }
}

#[test]
fn l214_one_blow_does_not_reach_two_who_stand_apart() {
    let fighters = [swordsman("a"), sack("b").position(1.0), sack("c").position(-1.0)];
    let blow = hit_all("a", ["b", "c"]).movement(Move::Approach);
    assert_eq!(damage(round(fighters, [blow])), [0.0, SWORD, 0.0]);
}

#[test]
fn l214_whoever_is_charged_strikes_back() {
    let fighters = [swordsman("a"), swordsman("b").speed(Speed::Slow).position(1.0)];
    let intents = [hit("a", "b").movement(Move::Approach), hit("b", "a")];
    assert_eq!(damage(round(fighters.clone(), intents)), [SWORD, SWORD]);
    assert!((wins(&fighters, 1) - 0.4914).abs() < 1e-4);
}

fn wins(fighters: &[Fighter], side: u8) -> f64 {
    let odds = FightSetup::new(fighters).check().unwrap().odds().unwrap();
    odds.probability(|end| end.winner == Some(side))
}

#[test]
fn l271_the_bound_do_not_fight_and_keep_no_advantage() {
    assert_eq!(wins(&[swordsman("a"), swordsman("b").immobile(true)], 1), 0.0);
    let helped = Circumstance::from(Kind::Cover).advantage(true);
    let bound = man("b").immobile(true).circumstances([helped]);
    assert_eq!(play(round([man("a"), bound], [hit("a", "b")]), &[3, 3]).margins(), [2]);
}

#[test]
fn the_fallen_and_the_blocked_do_not_move() {
    let flees = moves("b", Move::Flee, "a");
    let cut_down = round([swordsman("a"), man("b").hp(1)], [hit("a", "b"), flees.clone()]);
    assert_eq!(play(cut_down, &[6, 1]).positions(), [0.0, 0.0]);
    let blocked = round([man("a"), man("b")], [hit("a", "b").aims([Effect::Block]), flees]);
    assert_eq!(play(blocked.clone(), &[4, 3]).positions(), [0.0, 0.0]);
    assert_ne!(play(blocked, &[1, 6]).positions(), [0.0, 0.0]);
}

#[test]
fn l565_a_bow_is_unsuitable_against_the_man_who_strikes_him() {
    let fighters = [man("a").weapon(Preset::ShortBow).tactic(Targeting::First), swordsman("b")];
    let margins = |intents: &[_]| play(round(fighters.clone(), intents), &[4, 3]).margins();
    assert_eq!(margins(&[hit("a", "b")]), [1]);
    assert_eq!(margins(&[hit("a", "b"), hit("b", "a")]), [0]);
    assert!((wins(&fighters, 0) - 0.2194).abs() < 1e-4);
}

#[test]
fn l432_added_damage_goes_with_the_weapon() {
    let thor = man("a").weapon(Preset::Hammer).added([Added::new(2, DamageType::Lightning)]);
    let with = |means| damage(round([thor.clone(), sack("b")], [hit("a", "b").means(means)]))[1];
    assert_eq!((with(Means::Unarmed), with(Means::Weapon)), (FIST, SWORD + 21.0));
}

#[test]
fn l530_fear_hinders_only_his_attack() {
    let fighters = [man("a"), man("b").circumstances([Kind::Fear.into()])];
    let margins = |intent| play(round(fighters.clone(), [intent]), &[4, 3]).margins();
    assert_eq!((margins(hit("a", "b")), margins(hit("b", "a"))), (vec![1], vec![0]));
}

#[test]
fn l42_a_javelin_is_picked_up_and_thrown() {
    let throw = hit("a", "b").item("it".to_owned()).means(Means::Item);
    let setup = round([man("a"), sack("b").position(2.0)], [throw]);
    // At medium range the margins are 1 lower, and the javelin adds 1.
    assert_eq!(damage(setup.items([weapon_item("it", Preset::Javelin)]))[1], FIST);
}

#[test]
fn a_push_counts_in_the_next_round_with_an_order_too() {
    let ordered = |setup: RoundSetup| setup.order(order(["a", "b"]));
    let push = hit("a", "b").aims([Effect::Push]);
    let pushed = play(ordered(round([man("a"), sack("b")], [push])), &[4, 3]);
    let next = play(ordered(pushed.next([hit("a", "b")])), &[3, 3]);
    let last = play(ordered(next.next([hit("a", "b")])), &[3, 3]);
    assert_eq!((next.margins(), last.margins()), (vec![1], vec![0]));
}

#[test]
fn l594_aim_holds_against_the_one_aimed_at() {
    let fighters = [man("a").weapon(Preset::ShortBow), sack("b"), sack("c")];
    let aimed = play(round(fighters, [hit("a", "b").task(Task::Aim)]), &[]);
    let margins = |target| play(aimed.next([hit("a", target)]), &[3, 3]).margins();
    assert_eq!((margins("b"), margins("c")), (vec![1], vec![0]));
}

#[test]
fn l50_one_success_floors_him_and_guards_the_sabre() {
    let reaches = does("b", Task::PickUp).item("sabre".to_owned());
    let floors = hit("a", "b").aims([Effect::Floor, Effect::Block]);
    let setup = round([man("a"), man("b")], [floors, reaches]);
    let after = play(setup.items([weapon_item("sabre", Preset::Sword)]), &[4, 3]);
    assert_eq!(after.restrictions(1), [Restriction::Floored, Restriction::Blocked]);
    assert_eq!((after.fighters[1].weapon.clone(), after.items.len()), (Preset::Unarmed.into(), 1));
}

#[test]
fn l181_he_draws_a_spare_and_drops_what_he_held() {
    let archer = man("a").weapon(Preset::LongBow).carries([Preset::Dagger.into()]);
    let stab = hit("a", "b").task(Task::Draw).draws(Weapon::from(Preset::Dagger));
    let setup = round([archer, sack("b")], [stab]);
    assert_eq!(damage(setup.clone())[1], DAGGER);
    let after = play(setup, &[1, 6]);
    assert_eq!(after.fighters[0].weapon, Preset::Dagger.into());
    assert_eq!(after.items[0].weapon, Some(Preset::LongBow.into()));
}

#[test]
fn l327_spells_run_out_and_he_picks_among_his_own() {
    let flat = Spell::from(CustomSpell::new().based_on(SpellPreset::FireBolt).dice(0).damage(3));
    let kara = mage("a").spells([flat.clone()]).casts(1);
    let after = play(round([kara, sack("b")], [hit("a", "b").spell(flat)]), &[4, 3]);
    assert_eq!((after.hp()[1], after.fighters[0].casts), (30 - 1 - 3, Some(0)));
    assert_eq!(refusal(after.next([hit("a", "b").means(Means::Spell)])), Problem::OutOfCasts);
    let unknown = hit("a", "b").spell(Spell::from(SpellPreset::Fireball));
    assert_eq!(refusal(round([mage("a"), sack("b")], [unknown])), Problem::UnknownSpell);
}

#[test]
fn the_named_spells_have_their_dice_and_their_targets() {
    let two = |preset| {
        let fighters = [man("a").spell(Spell::from(preset)), sack("b"), sack("c")];
        damage(round(fighters, [hit_all("a", ["b", "c"])]))[1..].to_vec()
    };
    let with = |dice: f64| FIST + 21.0 * dice / 2.0;
    assert_eq!(two(SpellPreset::GreenLightning), [with(5.0); 2]);
    assert_eq!(two(SpellPreset::Fireball), [with(4.0); 2]);
    assert_eq!(two(SpellPreset::FireBolt), [with(6.0), 0.0]);
    assert_eq!(two(SpellPreset::PsychicBlow), [with(4.0), 0.0]);
}

#[test]
fn one_who_is_out_can_be_healed() {
    let heal = does("a", Task::Heal).patient("b".to_owned()).heals(20);
    let fallen = man("b").hp(-2).max_hp(8);
    assert_eq!(play(round([man("a"), fallen.clone()], [heal.clone()]), &[]).hp(), [8, 8]);
    assert_eq!(refusal(round([man("a"), fallen.position(2.0)], [heal])), Problem::CannotHeal);
}

#[test]
fn a_circumstance_can_be_bought_or_hold_against_one() {
    let sand = hit("a", "b").aims([Effect::Hinder]).inflicts(Kind::PoorVisibility);
    let blinded = play(round([man("a"), sack("b")], [sand]), &[4, 3]);
    assert_eq!(play(blinded.next([hit("b", "a")]), &[4, 3]).margins(), [0]);

    let afraid = Circumstance::from(Kind::Fear).against("b".to_owned());
    let fighters = [man("a").circumstances([afraid]), sack("b"), sack("c")];
    let margins = |target| play(round(fighters.clone(), [hit("a", target)]), &[4, 3]).margins();
    assert_eq!((margins("b"), margins("c")), (vec![0], vec![1]));
}

#[test]
fn successes_are_spent_target_by_target() {
    let both = hit_all("a", ["b", "c"]).aims([Effect::Wound, Effect::Floor]);
    let both = both.spend_on([SpendOn::new("c", [Effect::Floor])]);
    let after = play(round([swordsman("a"), man("b"), man("c")], [both]), &[4, 3, 3]);
    assert_eq!(after.hp(), [8, 6, 8]);
    assert_eq!(
        (after.restrictions(1), after.restrictions(2)),
        (vec![], vec![Restriction::Floored])
    );
}

#[test]
fn a_plain_tactic_picks_his_target() {
    let foe = |name, hp, position| man(name).side("them").hp(hp).position(position).immobile(true);
    let fight = |tactic: Option<Targeting>| {
        let archer = man("a").weapon(Preset::LongBow).tactic(tactic);
        let fighters =
            [archer, foe("first", 3, 3.0), foe("weakest", 1, 3.0), foe("nearest", 3, 2.0)];
        FightSetup::new(fighters).max_rounds(2).check().unwrap()
    };
    let target = |tactic, faces: &[u32]| {
        let fight = fight(Some(tactic));
        assert_eq!(fight.warnings(), []);
        check_hints(&fight).unwrap();
        let played = fight.roll(&mut Table::seeded(1).starting_with(faces.to_vec())).unwrap();
        let attacked = played.record.events().find_map(|event| match event {
            Event::Attacks { target, .. } => Some(fight.names()[*target].clone()),
            _ => None,
        });
        attacked.unwrap()
    };
    for tactic in [Targeting::First, Targeting::Weakest, Targeting::Nearest] {
        assert_eq!(target(tactic, &[]), tactic.name());
    }
    assert_eq!(target(Targeting::Random, &[3]), "nearest");
}

#[test]
fn count_numbers_them_and_gives_them_a_side() {
    let fight = FightSetup::new([gorondar(), goblin().count(2)]).check().unwrap();
    assert_eq!(fight.names(), ["Gorondar", "goblin 1", "goblin 2"]);
    assert_eq!(fight.sides(), ["Gorondar", "goblin"]);
}

#[test]
fn l22_a_tie_does_not_depend_on_who_is_listed_first() {
    let casts = hit("w", "b").aims([Effect::Prevent, Effect::Wound]).spend(vec![Effect::Wound]);
    let intents = [casts, hit("b", "w").aims([Effect::Prevent])];
    for fighters in [[mage("w"), man("b")], [man("b"), mage("w")]] {
        assert_eq!(play(round(fighters, intents.clone()), &[3, 3]).hp(), [8, 8]);
    }
}

#[test]
fn what_he_never_got_he_cannot_throw() {
    let throw = hit("a", "c").item("it".to_owned()).means(Means::Item).aims([Effect::Floor]);
    let fighters = [man("a"), man("b"), man("c").position(2.0)];
    let setup = round(fighters, [throw, does("b", Task::PickUp).item("it".to_owned())]);
    let after = play(setup.items([weapon_item("it", Preset::Javelin)]), &[4, 6]);
    assert_eq!(after.restrictions(2), []);
}

#[test]
fn a_charger_whom_his_target_grabs_has_arrived() {
    let fighters = [swordsman("a").position(1.0), man("b").circumstances([floored()])];
    let after = play(round(fighters, [hit("a", "b"), hit("b", "a").aims([Effect::Grab])]), &[6, 1]);
    assert_eq!(
        (after.positions(), after.restrictions(0)),
        (vec![0.0; 2], vec![Restriction::Grabbed])
    );
}

#[test]
fn he_strikes_where_his_first_target_stands_and_at_those_on_his_way() {
    let fighters = |c| [swordsman("a"), sack("b").position(1.0), sack("c").position(c)];
    assert_eq!(damage(round(fighters(-1.0), [hit_all("a", ["b", "c"])])), [0.0, SWORD, 0.0]);
    let past = hit("a", "c").movement(Move::Approach).relative_to("b".to_owned());
    assert_eq!(damage(round(fighters(0.5), [past.clone()]))[2], SWORD);
    assert_eq!(damage(round(fighters(-0.5), [past]))[2], 0.0);
}

#[test]
fn he_cannot_strike_as_he_flees_and_a_blow_or_a_spell_takes_no_missile() {
    let flees = hit("a", "b").movement(Move::Flee);
    assert_eq!(refusal(round([man("a"), man("b")], [flees])), Problem::CannotMoveSo);
    for attacker in [swordsman("a"), mage("a")] {
        let after = play(round([attacker.ammunition(2), man("b")], [hit("a", "b")]), &[1, 6]);
        assert_eq!(after.fighters[0].ammunition, Some(2));
    }
}

#[test]
fn the_immobile_are_told_that_they_neither_attack_nor_move() {
    let intent = hit("a", "b").movement(Move::Retreat);
    let setup = round([man("a").immobile(true), man("b")], [intent]);
    let checked = setup.clone().check().unwrap();
    let warnings = checked.warnings().iter().map(|it| (it.path.as_str(), it.problem.clone()));
    let immobile = || WarningKind::Immobile { name: "a".into() };
    let wanted = [("intents.0.targets", immobile()), ("intents.0.movement", immobile())];
    assert_eq!(Vec::from_iter(warnings), wanted);
    assert_eq!(play(setup, &[]).positions(), [0.0, 0.0]);
}
