//! Whole scenes: moving, defending, bursts, healing, and whom to attack.

use nwod_homerules::{
    dice_core::{Game, Table, Who, tactic::Targeting},
    fight::*,
    format::*,
    rules::*,
    sheet::*,
};

fn at(name: &str, x: f64, y: f64) -> Fighter {
    Fighter::new(Character::named(name).firearms(2).brawl(3)).position([x, y])
}

fn turn(fighters: &[Fighter], actions: &[Declaration]) -> TurnSetup {
    TurnSetup::new(Options::house(), fighters).actions(actions).initiative(Initiative::Listed)
}

fn does(who: &str, deed: Deed, target: &str) -> Declaration {
    Declaration::new(who, deed).target(target)
}

/// Plays a turn in which every die shows 2, and so fails.
fn failing(setup: TurnSetup) -> (Vec<Fighter>, Vec<Event>) {
    let turn = setup.check().unwrap();
    let played =
        (0..99).find_map(|dice| turn.roll(&mut Table::scripted(vec![2; dice])).ok()).unwrap();
    let rolls = played.record.throws().filter_map(|throw| throw.purpose.clone());
    (turn.fighters(&played.state), played.record.events().cloned().chain(rolls).collect())
}

fn pools(events: &[Event]) -> Vec<i64> {
    let pool = |event: &Event| match event {
        Event::Roll { modifiers, .. } => Some(modifiers.total()),
        _ => None,
    };
    events.iter().filter_map(pool).collect()
}

fn threatened(events: &[Event]) -> Vec<(u8, u32)> {
    let bullets = |event: &Event| match event {
        Event::Threatened { who, bullets, .. } => Some((who.0, *bullets)),
        _ => None,
    };
    events.iter().filter_map(bullets).collect()
}

#[test]
fn he_walks_his_speed_and_runs_twice_that() {
    let goes = |declaration: Declaration| {
        let fighters = [at("a", 0.0, 0.0).cover(2), at("b", 9.0, 12.0)];
        let a = failing(turn(&fighters, &[declaration])).0.remove(0);
        (a.position.unwrap(), a.cover)
    };
    let (walk, run) = (Declaration::new("a", Deed::Wait), Declaration::new("a", Deed::Run));
    assert_eq!(goes(walk.clone().toward("b".to_owned())), ([5.4, 7.2], 0));
    assert_eq!(goes(run.clone().toward("b".to_owned())), ([8.4, 11.2], 0));
    assert_eq!(goes(run.clone().away_from("b".to_owned())), ([-10.8, -14.4], 0));
    assert_eq!(goes(run.to([100.0, 100.0])), ([12.73, 12.73], 0));
    assert_eq!(goes(walk.to([0.0, 0.0])), ([0.0, 0.0], 2));
}

#[test]
fn closing_in_past_his_speed_is_a_charge() {
    let strikes = [does("a", Deed::Strike, "b"), does("b", Deed::Strike, "a")];
    let from = |x| pools(&failing(turn(&[at("a", x, 0.0), at("b", 0.0, 0.0)], &strikes)).1);
    assert_eq!(from(10.0), [3, 3]);
    assert_eq!(from(10.5), [3, 5]);
    assert_eq!(from(19.0), [3, 5]);
    // He only runs, and so keeps his Defense.
    assert_eq!(from(19.5), [3]);
}

#[test]
fn a_dodge_lasts_until_his_next_place() {
    let fighters = [at("a", 0.0, 0.0), at("b", 1.0, 0.0), at("c", 2.0, 0.0)];
    let strikes = [does("a", Deed::Strike, "b"), does("c", Deed::Strike, "b")];
    let dodge = Declaration::new("b", Deed::Dodge);
    let (after, events) =
        failing(turn(&fighters, &[strikes[0].clone(), dodge, strikes[1].clone()]));
    assert_eq!(pools(&events), [5 - 2, 5 - 3]);
    assert_eq!(pools(&failing(turn(&after, &strikes)).1), [5 - 4, 5 - 1]);
}

#[test]
fn cover_comes_off_aimed_shots_and_a_move_spoils_aim() {
    let mut ann = at("a", 0.0, 0.0).weapon(Preset::Pistol);
    ann.character.aimed_turns = 1;
    let fighters = [ann, at("b", 13.0, 0.0).cover(3)];
    let shoot = does("a", Deed::Shoot, "b");
    assert_eq!(pools(&failing(turn(&fighters, std::slice::from_ref(&shoot))).1), [4 + 1 - 3]);
    assert_eq!(pools(&failing(turn(&fighters, &[shoot.toward("b".to_owned())])).1), [4 + 3 - 3]);
}

#[test]
fn a_burst_and_sprayed_autofire_threaten_all_in_the_arc() {
    let fighters = [
        at("gun", 0.0, 0.0).weapon(Preset::AssaultRifle),
        at("foe", 6.0, 0.0).cover(3),
        at("friend", 3.0, 0.5),
        at("left", 2.0, 2.0),
        at("behind", -1.0, 0.0),
        at("beside", 0.0, 0.0),
    ];
    let fire = |declaration: Declaration| {
        let (after, events) = failing(turn(&fighters, &[declaration.bullets(21)]));
        assert_eq!(after[0].character.rounds_left, Some(0));
        threatened(&events)
    };
    let burst = does("gun", Deed::Burst, "foe");
    assert_eq!(fire(burst.clone()), [(2, 4), (1, 2)]);
    assert_eq!(fire(burst.clone().arc_deg(90)), [(2, 1), (1, 1), (3, 1)]);
    assert_eq!(fire(burst.arc_deg(90).split(vec![0, 0, 21])), [(2, 0), (1, 0), (3, 4)]);
    assert_eq!(fire(does("gun", Deed::Shoot, "foe").spray_rest(true)), [(2, 4), (1, 2)]);
}

#[test]
fn gauru_sheds_shock_and_brief_shock_lapses_in_a_knockout() {
    let wolf = Character::named("wolf").nature(Nature::Gauru).shock(Shock::new().lasting(9));
    let out = Character::named("out").knocked_out_turns(3).shock(Shock::new().brief(5).lasting(1));
    let (after, _) = failing(turn(&[Fighter::new(wolf), Fighter::new(out)], &[]));
    assert_eq!(after[0].character.shock, Shock::new());
    assert_eq!(after[1].character.shock, Shock::new().lasting(1));
}

#[test]
fn regeneration_takes_bashing_first_and_stops_bleeding() {
    let wounds = Damage::new().bashing(1).lethal(3).aggravated(1);
    let wolf = Character::new().damage(wounds).bleeding(Bleeding::new(3));
    let after = |points| {
        failing(turn(&[Fighter::new(wolf.clone()).regeneration(points)], &[])).0.remove(0).character
    };
    assert!(after(1).bleeding.is_some() && after(2).bleeding.is_none());
    assert_eq!(after(2).damage, Damage::new().lethal(2).aggravated(1));
    assert_eq!(after(9).damage, Damage::new().aggravated(1));
}

fn first_turn(fighters: &[Fighter], faces: &[u32]) -> Vec<Event> {
    let setup = FightSetup::on_a_map(Options::house(), fighters).initiative(Initiative::Listed);
    let fight = setup.max_turns(1).check().unwrap();
    let played = fight.roll(&mut Table::seeded(1).starting_with(faces.to_vec())).unwrap();
    played.record.events().cloned().collect()
}

#[test]
fn a_tactic_picks_among_those_in_reach() {
    let hurt = |fighter: Fighter, points| {
        let character = fighter.character.clone().damage(Damage::new().lethal(points));
        Fighter::new(character).position(fighter.position).side("them")
    };
    let target = |tactic, faces: &[u32]| {
        let fighters = [
            at("a", 0.0, 0.0).weapon(Preset::Pistol).tactic(tactic),
            hurt(at("too far", 51.0, 0.0), 6),
            hurt(at("first", 40.0, 0.0), 0),
            hurt(at("weakest", 45.0, 0.0), 2),
            hurt(at("nearest", 30.0, 0.0), 0),
        ];
        match first_turn(&fighters, faces)[0] {
            Event::Shoots { target, .. } => fighters[target].character.name.clone(),
            ref other => panic!("{other:?}"),
        }
    };
    for tactic in [Targeting::First, Targeting::Weakest, Targeting::Nearest] {
        assert_eq!(target(tactic, &[]), tactic.name());
    }
    assert_eq!(target(Targeting::Random, &[2]), "weakest");
}

#[test]
fn in_a_fight_he_does_what_his_sheet_says() {
    let (who, target) = (Who(0), Who(1));
    let first = |fighter: Fighter, x| first_turn(&[fighter, at("b", x, 0.0)], &[]).remove(0);
    let rifle = || at("a", 0.0, 0.0).weapon(Preset::AssaultRifle);
    assert_eq!(first(rifle(), 100.0), Event::Aims { who, bonus: 1 });
    assert_eq!(first(rifle(), 501.0), Event::CannotReach { who, target });
    let burst = Event::Sprays { who, target, bullets: 9, arc_deg: 60 };
    assert_eq!(first(rifle().bullets(9).arc_deg(60), 3.0), burst);
    let punch = Event::Strikes { who, target, head: true };
    assert_eq!(first(rifle().unarmed(true).head(true), 1.0), punch);

    let fallen = Character::named("pal").damage(Damage::new().lethal(7));
    let pal = Fighter::new(fallen).side("a").position([1.0, 0.0]);
    let events = first_turn(&[rifle().heals(4), pal, at("b", 99.0, 0.0)], &[]);
    assert_eq!(events[0], Event::Heals { who, target });
    assert_eq!(
        events[1],
        Event::Healed { who: target, points: 4, damage_type: DamageType::Lethal }
    );
    assert_eq!(events[2], Event::CannotReach { who: target, target: Who(2) });
}

#[test]
fn count_numbers_them_and_gives_them_a_side() {
    let fighters = [at("a", 0.0, 0.0), at("thug", 5.0, 0.0).count(2)];
    let fight = FightSetup::on_a_map(Options::house(), fighters).check().unwrap();
    assert_eq!(fight.names(), ["a", "thug 1", "thug 2"]);
    assert_eq!(fight.sides(), ["a", "thug"]);
}

#[test]
fn what_is_hardly_meant_is_warned_of() {
    let paths = |warnings: &[Warning]| Vec::from_iter(warnings.iter().map(|w| w.path.clone()));

    let actions = [does("a", Deed::Strike, "b"), Declaration::new("b", Deed::Run).to([0.0, 0.0])];
    let far = turn(&[at("a", 0.0, 0.0), at("b", 40.0, 0.0)], &actions).check().unwrap();
    assert_eq!(paths(far.warnings()), ["actions.0.target", "actions.1.to"]);
}

#[test]
fn a_map_is_for_all_or_for_none() {
    let (a, b) = (at("a", 0.0, 0.0), at("b", 1.0, 0.0));
    let refusal = |setup: TurnSetup| setup.check().map(drop).map_err(|e| (e.path, e.problem));
    let some = turn(&[a.clone(), b.clone().position(None)], &[]);
    assert_eq!(refusal(some), Err(("fighters.1.position".into(), Problem::NotOnTheMap)));
    let both = turn(&[a.clone(), b.clone()], &[]).distance_m(3.0);
    assert_eq!(refusal(both), Err(("distance_m".into(), Problem::DistanceOnAMap)));
    let run = Declaration::new("a", Deed::Run).toward("b".to_owned());
    let none = turn(&[a.position(None), b.position(None)], &[run]);
    assert_eq!(refusal(none), Err(("actions.0.toward".into(), Problem::NeedsMap)));
}

#[test]
fn he_gives_chase_unless_he_has_moved_or_his_gun_is_mounted() {
    let fighters = [at("a", 0.0, 0.0).weapon(Preset::Pistol), at("b", 99.0, 0.0)];
    let ends_at = |shot| failing(turn(&fighters, &[shot])).0[0].position.unwrap()[0];
    let shot = does("a", Deed::Shoot, "b");
    assert_eq!(ends_at(shot.clone()), 18.0);
    assert_eq!(ends_at(shot.clone().mounted(true)), 0.0);
    assert_eq!(ends_at(shot.away_from("b".to_owned())), -9.0);
    assert_eq!(ends_at(does("a", Deed::Strike, "b").unarmed(true).toward("b".to_owned())), 18.0);
}

#[test]
fn bleeding_that_he_brings_counts_as_written_too() {
    let stunned = |name| Character::named(name).shock(Shock::new().lasting(9999));
    let bleeds = stunned("a").damage(Damage::new().lethal(6)).bleeding(Bleeding::new(3));
    let setup = FightSetup::new(Options::as_written(), 1, [bleeds, stunned("b")].map(Fighter::new));
    let tally = setup.check().unwrap().simulate(100, 1).unwrap();
    assert_eq!(tally.share(|end| end.winner == Some(1)), 1.0);
}

#[test]
fn a_knockout_wears_off_and_aim_and_modifiers_add_up() {
    let out = Fighter::new(Character::named("b").knocked_out_turns(2)).position([9.0, 0.0]);
    let fighters = [at("a", 0.0, 0.0).weapon(Preset::Pistol).modifier(2), out];
    let (after, events) = failing(turn(&fighters, &[Declaration::new("a", Deed::Aim)]));
    assert!(!events.contains(&Event::ComesRound { who: Who(1) }));
    let (_, events) = failing(turn(&after, &[does("a", Deed::Shoot, "b").modifier(3)]));
    assert!(events.contains(&Event::ComesRound { who: Who(1) }));
    assert_eq!(pools(&events), [4 + 1 + 2 + 3]);
}
