//! Turns and fights, with scripted dice that must all be used.

use nwod_homerules::{dice_core::*, fight::*, format::*, rules::*, sheet::*};

fn gunman(name: &str) -> Fighter {
    Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol)
}

fn shoots(who: &str, target: &str) -> Declaration {
    Declaration::new(who, Deed::Shoot).target(target).distance_m(10.0)
}

fn turn(
    options: Options,
    fighters: &[Fighter],
    actions: &[Declaration],
    faces: &[u32],
) -> Vec<Fighter> {
    let setup = TurnSetup::new(options, fighters).actions(actions).initiative(Initiative::Listed);
    let turn = setup.check().unwrap();
    turn.fighters(&turn.roll(&mut Table::scripted(faces.to_vec())).unwrap().state)
}

const HIT_FOR_2: [u32; 10] = [8, 1, 1, 1, 8, 1, 1, 1, 1, 1];

#[test]
fn fresh_shock_denies_the_roll_and_a_cleared_one_lets_him_act() {
    let first = turn(
        Options::house(),
        &[gunman("a"), gunman("b")],
        &[shoots("a", "b"), shoots("b", "a")],
        &HIT_FOR_2,
    );
    assert_eq!((first[1].character.shock.lasting, first[1].character.rounds_left), (2, None));

    // He clears it with four dice, and fires two: `a` attacked him last turn, so Defense counts.
    let second = turn(Options::house(), &first, &[shoots("b", "a")], &[8, 8, 1, 1, 2, 2]);
    assert_eq!((second[1].character.shock.lasting, second[1].character.rounds_left), (0, Some(5)));
}

#[test]
fn the_option_lets_him_roll_at_once() {
    let options = Options::house().shock_roll(ShockRoll::AtOnce);
    let faces = [&HIT_FOR_2[..], &[8, 1, 1, 1]].concat();
    let after = turn(options, &[gunman("a"), gunman("b")], &[shoots("a", "b")], &faces);
    assert_eq!(after[1].character.shock.lasting, 1);
}

#[test]
fn successes_go_to_lasting_shock_first_and_brief_shock_then_lapses() {
    let dazed = Fighter::new(Character::named("a").shock(Shock::new().lasting(1).brief(3)));
    let after = turn(Options::house(), &[dazed], &[], &[8, 1, 1, 1]);
    assert_eq!(after[0].character.shock, Shock::new());
}

#[test]
fn a_full_track_with_bashing_calls_for_stamina() {
    let battered = Fighter::new(Character::named("a").damage(Damage::new().bashing(7)));
    assert!(turn(Options::house(), &[battered], &[], &[1, 1])[0].character.unconscious);
}

#[test]
fn bleeding_comes_due_and_healing_stops_it() {
    let sheet = Character::named("a").damage(Damage::new().lethal(3));
    let bleeder = Fighter::new(sheet.bleeding(Bleeding::new(3).next_in_turns(1)));
    let bled = turn(Options::house(), &[bleeder], &[], &[8, 1]);
    assert_eq!(
        (bled[0].character.damage.lethal, &bled[0].character.bleeding),
        (4, &Some(Bleeding::new(2)))
    );

    let healed = turn(Options::house(), &bled, &[Declaration::new("a", Deed::Heal)], &[]);
    assert_eq!((healed[0].character.damage.lethal, &healed[0].character.bleeding), (3, &None));
}

#[test]
fn initiative_ties_go_to_the_higher_bonus_and_then_by_lot() {
    let quick = Fighter::new(Character::named("quick").dexterity(3));
    let turn = TurnSetup::new(Options::house(), [gunman("a"), gunman("b"), quick]).check().unwrap();
    let played = turn.roll(&mut Table::scripted([5, 5, 4, 3, 3, 2, 9])).unwrap();
    assert_eq!(turn.order(&played.state), ["quick", "b", "a"]);
}

#[test]
fn a_fighter_aims_when_only_that_reaches_and_reloads_when_empty() {
    let sniper = |name, rounds| {
        Fighter::new(Character::named(name).rounds_left(rounds)).weapon(Preset::AssaultRifle)
    };
    let setup = FightSetup::new(Options::house(), 100, [sniper("a", 0), sniper("b", 1)]);
    let fight = setup.initiative(Initiative::Listed).max_turns(1).check().unwrap();
    let events: Vec<_> =
        fight.roll(&mut Table::scripted([])).unwrap().record.events().cloned().collect();
    assert_eq!(
        events,
        [Event::Reloads { who: Who(0), rounds: 21 }, Event::Aims { who: Who(1), bonus: 1 }]
    );
}

#[test]
fn forbidden_tactics_end_in_a_typed_error() {
    let fight = FightSetup::new(Options::house(), 10, [gunman("a"), gunman("b")]).check().unwrap();
    let fight = fight.with_tactics(|_: &Situation<'_>| Action::Shoot(Who(9), Trigger::bullets(1)));
    let Err(GameError::Illegal(illegal)) = fight.odds() else { panic!("nobody is number 9") };
    assert_eq!(illegal.downcast_ref::<Error>().unwrap().problem, Problem::NeedsTarget);
}

#[test]
fn an_impossible_declaration_is_refused_before_any_die() {
    let setup = TurnSetup::new(Options::house(), [gunman("a"), gunman("b")]);
    let error = setup.actions([shoots("a", "b").bullets(2)]).check().unwrap_err();
    assert_eq!(error.path, "actions.0.bullets");
}
