//! The default tactic.

use nwod_homerules::{
    dice_core::{Game, Need, Seating, Table, tactic::Targeting, testing::*},
    fight::*,
    format::*,
    tactic::*,
    *,
};

fn at(name: &str, side: &str, weapon: Preset, [x, y]: [i8; 2]) -> Fighter {
    Fighter::new(Character::named(name).firearms(2))
        .side(side)
        .weapon(weapon)
        .position([x.into(), y.into()])
}

fn he() -> Fighter {
    at("he", "us", Preset::Pistol, [0, 0])
}

fn with(mut fighter: Fighter, change: impl FnOnce(Character) -> Character) -> Fighter {
    fighter.character = change(fighter.character);
    fighter
}

fn first_does(fighters: impl Into<Vec<Fighter>>) -> String {
    let fight = FightSetup::on_a_map(Options::house(), fighters).initiative(Initiative::Listed);
    let play = Play::new(fight.check().unwrap(), Seating::seeded(1)).unwrap();
    let Some(Need::Choice { options, .. }) = play.need() else { panic!("he is up") };
    options[0].to_string()
}

#[test]
fn he_shoots_the_most_dangerous_who_is_not_in_shock() {
    let (boxer, gunman) = (
        at("boxer", "them", Preset::Unarmed, [3, 0]),
        at("gunman", "them", Preset::Pistol, [0, 3]),
    );
    assert_eq!(first_does([he(), boxer, gunman.clone()]), "shoot gunman");
    let shocked =
        with(at("a", "them", Preset::Pistol, [3, 0]), |it| it.shock(Shock::new().lasting(2)));
    assert_eq!(first_does([he(), shocked, gunman]), "shoot gunman");
}

#[test]
fn he_walks_closer_for_a_better_band_and_else_aims_where_that_pays() {
    let foe = |metres| at("foe", "them", Preset::Pistol, [metres, 0]);
    assert_eq!(first_does([he(), foe(12)]), "move toward foe");
    assert_eq!(first_does([he(), foe(15)]), "shoot foe");
    assert_eq!(first_does([he(), foe(50)]), "move toward foe");
    assert_eq!(first_does([he().cover(1), foe(12)]), "shoot foe");
    assert_eq!(
        first_does([he().cover(1), at("foe", "them", Preset::Pistol, [20, 0]).cover(1)]),
        "aim"
    );
}

#[test]
fn a_boxer_with_a_gun_uses_his_fists() {
    let boxer = with(he(), |it| it.firearms(0).dexterity(1).strength(6).brawl(6));
    assert_eq!(
        first_does([boxer, at("foe", "them", Preset::Knife, [1, 0]).cover(3)]),
        "strike foe unarmed"
    );
}

#[test]
fn he_holds_his_burst_while_it_would_hit_only_a_friend() {
    let (rifle, foe) = (
        he().weapon(Preset::AssaultRifle).arc_deg(30).cover(1),
        at("foe", "them", Preset::Pistol, [5, 0]),
    );
    assert_eq!(first_does([rifle.clone(), foe.clone()]), "burst foe ×10");
    assert_eq!(first_does([rifle, foe, at("friend", "us", Preset::Pistol, [1, 0])]), "shoot foe");
}

#[test]
fn the_western_duel_is_won_as_often_as_the_article_says() {
    for (options, wins) in [(Options::house(), 0.850), (Options::as_written(), 0.625)] {
        let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
        let duel = FightSetup::new(options, 10, [gunman("fast"), gunman("slow")])
            .initiative(Initiative::Listed);
        let found = duel.check().unwrap().odds().unwrap().probability(|end| end.winner == Some(0));
        assert!((found - wins).abs() < 5e-4, "{found}");
    }
}

fn brawl() -> Vec<Fighter> {
    let all = [
        he(),
        at("knife", "them", Preset::Knife, [9, 0]),
        at("gun", "them", Preset::Pistol, [0, 12]),
    ];
    all.map(|fighter| with(fighter, |it| it.health_override(2))).into()
}

#[test]
fn the_order_of_the_list_changes_nothing() {
    for tactic in [Targeting::Sensible, Targeting::Weakest] {
        let falls = |fighters| {
            let order = ["he", "gun", "knife"].map(String::from).to_vec();
            let fight = FightSetup::on_a_map(Options::house(), fighters)
                .order(order)
                .tactic(tactic)
                .max_turns(2)
                .check()
                .unwrap();
            check_hints(&fight).unwrap();
            fight
                .odds()
                .unwrap()
                .probability(|end| end.down.contains(fight.cast().find("he").unwrap()))
        };
        assert!((falls(brawl()) - falls(brawl().into_iter().rev().collect())).abs() < 1e-9);
    }
}

#[test]
fn falling_back_on_it_is_the_same_as_the_default() {
    let fight = FightSetup::on_a_map(Options::house(), brawl()).check().unwrap();
    let own = fight.clone().with_tactics(|now: &Situation<'_>| Sensible.choose(now));
    for seed in 0..100 {
        let record = fight.roll(&mut Table::seeded(seed)).unwrap().record;
        assert_eq!(record, own.roll(&mut Table::seeded(seed)).unwrap().record);
    }
}
