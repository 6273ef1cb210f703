//! What earns these games their trust, and what becomes of tactics that do not earn it.

use nwod_homerules::{
    dice_core::{tactic::Targeting, testing::*, *},
    fight::*,
    format::*,
    rules::*,
    sheet::*,
    tactic::*,
};

#[track_caller]
fn check<G>(game: Result<G, Error>)
where
    G: Game<State: Sync, Outcome: std::fmt::Debug + Send + Sync> + Sync,
{
    let game = game.unwrap();
    assert!(game.tuning().is_trusted());
    check_hints(&game).unwrap();
    check_game(&game, 500).unwrap();
}

/// Few damage dice, and none that explode, keep the branches few without a `merge`.
fn carbine() -> Weapon {
    CustomWeapon::new().based_on(Preset::AssaultRifle).damage(3).again(Again::None).into()
}

fn frail(name: &str) -> Character {
    Character::named(name).stamina(1).size(2).firearms(1).weaponry(1)
}

#[test]
fn attacks_keep_their_promises() {
    for options in [Options::house(), Options::as_written()] {
        let shot = ShotSetup::new(options.clone(), frail("a"), frail("b").armor(1), carbine(), 3);
        check(shot.bullets(3).spray_rest(true).check());
        check(MeleeSetup::new(options, frail("a").strength(5), frail("b")).head(true).check());
    }
    let targets = [BurstTarget::new(frail("a"), 1), BurstTarget::new(frail("b").armor(1), 2)];
    let burst = BurstSetup::new(Options::house(), carbine(), targets).bullets(3).check();
    check(burst.clone().map(|burst| burst.watching(Who(1))));
    check(burst);
}

#[test]
fn pools_bleeding_and_turns_keep_their_promises() {
    check(PoolSetup::new(4).rote(true).check());
    check(BleedingSetup::new(Character::new()).wounds([3]).check());
    let fighters = [Fighter::new(frail("a")).weapon(carbine()), Fighter::new(frail("b"))];
    let actions = [
        Declaration::new("a", Deed::Shoot).target("b"),
        Declaration::new("b", Deed::Strike).target("a"),
    ];
    check(TurnSetup::new(Options::house(), fighters).actions(actions).distance_m(2.0).check());
}

#[test]
fn fights_keep_their_promises() {
    let gunman = |name| Fighter::new(frail(name)).weapon(carbine());
    let knifeman = |name| Fighter::new(frail(name)).weapon(Preset::Knife);
    let fight = |fighters: &[Fighter]| FightSetup::new(Options::house(), 5, fighters);
    check(fight(&[gunman("a").bullets(2), knifeman("b")]).max_turns(2).check());
    check(fight(&[gunman("a"), gunman("b")]).max_turns(3).check());
    let gang = [knifeman("a").side("x"), knifeman("b").side("x"), knifeman("c")];
    check(fight(&gang).max_turns(2).check());
}

#[test]
fn fights_on_a_map_keep_their_promises() {
    let at = |name, x| Fighter::new(frail(name)).weapon(Preset::Knife).position([x, 0.0]);
    let gunman = at("a", 0.0).weapon(carbine()).bullets(2).cover(1);
    for fighters in [
        vec![gunman.clone().arc_deg(30), at("b", 1.0).count(2)],
        vec![gunman.spray_rest(true), at("b", 12.0)],
        vec![at("a", 0.0).tactic(Targeting::Random), at("b", 12.0).count(2).head(true)],
        vec![at("a", 0.0).tactic(Targeting::Weakest), at("b", 1.0).count(2).heals(1)],
        vec![at("a", 0.0).regeneration(1), at("b", 1.0)],
    ] {
        let setup = FightSetup::on_a_map(Options::house(), fighters).initiative(Initiative::Listed);
        let fight = setup.max_turns(2).check();
        check(fight.clone().map(Fight::with_costs));
        check(fight);
    }
}

/// Raises a fallen friend if it can, and so is not as simple as it says.
struct Medic;

impl Tactics for Medic {
    fn choose(&self, now: &Situation<'_>) -> Action {
        match now.allies().iter().find(|ally| now.status(*ally).is_down()) {
            Some(ally) => Action::Heal(ally, DamageType::Lethal, 9),
            None => BySheet.choose(now),
        }
    }

    fn is_simple(&self) -> bool {
        true
    }
}

#[test]
fn a_false_is_simple_gives_the_right_odds_or_none() {
    let knifeman = |sheet| Fighter::new(sheet).weapon(Preset::Knife);
    let fallen = frail("b").strength(9).damage(Damage::new().lethal(3));
    let fighters =
        [knifeman(frail("a")).side("x"), knifeman(fallen).side("x"), knifeman(frail("c"))];
    let setup = FightSetup::new(Options::house(), 1, fighters).initiative(Initiative::Listed);
    let fight = setup.max_turns(2).check().unwrap().with_tactics(Medic);

    check_tally(
        "plain plays",
        &simulate_plainly(&fight, 20_000, 1).unwrap(),
        &fight.odds().unwrap(),
    )
    .unwrap();
    check_tally("the simulation", &fight.simulate(200_000, 1).unwrap(), &fight.odds().unwrap())
        .unwrap();
    assert!(check_hints(&fight).is_err());
    // Within this budget, it can be solved only by taking the hint.
    let refused = Enumerator::new().budget(100).solve(&fight).unwrap_err();
    assert!(refused.to_string().contains("`is_simple`"), "{refused}");
}

#[test]
fn advice_forgets_nothing_that_an_option_could_use() {
    let gunman = |name| Fighter::new(frail(name)).weapon(carbine());
    let knifeman = |name| Fighter::new(frail(name)).weapon(Preset::Knife);
    let on_a_map = |a: Fighter, b: Fighter| {
        FightSetup::on_a_map(Options::house(), [a.position([0.0, 0.0]), b.position([12.0, 0.0])])
    };
    for setup in [
        FightSetup::new(Options::house(), 30, [gunman("a"), gunman("b")]),
        FightSetup::new(Options::as_written(), 5, [gunman("a"), knifeman("b")]),
        FightSetup::new(Options::house(), 1, [knifeman("a").heals(1), knifeman("b").count(2)]),
        on_a_map(gunman("a").bullets(2).spray_rest(true), knifeman("b")),
    ] {
        let fight = setup.initiative(Initiative::Listed).max_turns(2).check().unwrap();
        for against_best in [false, true] {
            let adviser = Adviser::new(Group::of(Who(0))).against_best(against_best);
            check_advice(&fight, &adviser).unwrap();
        }
    }
}
