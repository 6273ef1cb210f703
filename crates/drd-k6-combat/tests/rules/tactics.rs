//! Distance, movement, missiles, tasks, and tactics for whole fights.

use crate::common::*;
use drd_k6_combat::{
    dice_core::{Game, Table, Who, tactic::Targeting},
    fight::*,
    format::*,
    rules::*,
    sheet::*,
    tactic::*,
};

fn ground_covered(fighter: Fighter, intent: Declaration, dice: &[u32]) -> f64 {
    let intent = intent.movement(Move::Approach).relative_to("goblin".to_owned());
    play(round([fighter, goblin().position(3)], [intent]), dice).positions()[0]
}

#[test]
fn a_goblin_five_rounds_away_comes_into_reach_of_one_weapon_after_another() {
    let mut fighters = vec![naria(), goblin().position(5)];
    let mut in_reach = Vec::new();
    for _ in 0..5 {
        let reaches = |preset: &&Preset| {
            let armed = [fighters[0].clone().weapon(**preset), fighters[1].clone()];
            round(armed, [hit("Naria", "goblin")]).check().is_ok()
        };
        let weapons = [Preset::LongBow, Preset::ShortBow, Preset::Crossbow, Preset::ThrowingKnife];
        in_reach.push(weapons.iter().filter(reaches).count());
        fighters = play(round(fighters, [moves("Naria", Move::Approach, "goblin")]), &[]).fighters;
    }
    assert_eq!((in_reach, fighters[0].position), (vec![1, 1, 3, 3, 4], 5.0));
}

#[test]
fn medium_range_is_minus_one_and_long_minus_two() {
    let margin = |distance: i32| {
        strike(
            AttackSetup::new(naria().weapon(Preset::LongBow), goblin()).distance(distance),
            &[3, 3],
        )
        .margin
    };
    assert_eq!([0, 1, 2, 3, 4, 9].map(margin), [1, 1, 0, 0, -1, -1]);
    assert_eq!(strike(AttackSetup::new(kara(), goblin()).distance(2), &[2, 3]).margin, -1);
}

#[test]
fn hasted_naria_runs_like_a_horse_and_slowed_at_half() {
    let run = |speed| ground_covered(naria().speed(speed), Declaration::new("Naria"), &[]);
    assert_eq!([Speed::Fast, Speed::Normal, Speed::Slow].map(run), [2.0, 1.0, 0.5]);
}

#[test]
fn shooting_casting_unpacking_and_a_bad_leg_halve_speed_and_the_fallen_crawl() {
    assert_eq!(ground_covered(naria(), hit("Naria", "goblin"), &[1, 6]), 0.5);
    assert_eq!(ground_covered(kara(), hit("Kara", "goblin"), &[1, 6]), 0.5);
    assert_eq!(ground_covered(naria(), does("Naria", Task::Unpack), &[]), 0.5);
    let walk = |naria| ground_covered(naria, Declaration::new("Naria"), &[]);
    assert_eq!(walk(naria().serious_wounds([BodyPart::Leg])), 0.5);
    assert_eq!(walk(naria().hp(0)), 0.25);
}

#[test]
fn short_distance_is_closed_and_attacked_in_one_round_unless_he_retreats() {
    let (fighters, charge) = ([gorondar(), goblin().position(1)], hit("Gorondar", "goblin"));
    let stands = play(round(fighters.clone(), [charge.clone().task(Task::Draw)]), &[3, 3]);
    assert_eq!((stands.positions(), stands.hp()), (vec![1.0, 1.0], vec![9, 5]));

    let intents = [charge, moves("goblin", Move::Retreat, "Gorondar")];
    let first = play(round(fighters, intents.clone()), &[]);
    assert!(first.tells(Event::FallsShort { who: Who(0), target: Who(1) }));
    let second = play(first.next(intents), &[3, 3]);
    assert_eq!((second.positions(), second.hp()), (vec![2.0, 2.0], vec![9, 5]));
}

#[test]
fn a_target_who_gets_out_of_reach_costs_no_penalty() {
    let fighters = [gorondar(), orc(), goblin().position(1)];
    let intents = [hit_all("Gorondar", ["orc", "goblin"]), moves("goblin", Move::Flee, "Gorondar")];
    assert_eq!(play(round(fighters, intents), &[3, 3]).margins(), [1]);
}

#[test]
fn one_who_flees_from_contact_is_struck_from_behind_but_is_harder_to_shoot() {
    let intents = [
        hit("Gorondar", "goblin"),
        hit("Naria", "goblin"),
        moves("goblin", Move::Flee, "Gorondar"),
    ];
    let after = play(round([gorondar(), naria(), goblin()], intents), &[3; 4]);
    assert_eq!((after.margins(), after.positions()), (vec![2, 0], vec![0.0, 0.0, 1.0]));
}

#[test]
fn one_who_flees_past_a_long_bows_range_has_escaped() {
    let escapes = |position: i32| {
        let setup = round(
            [naria().weapon(Preset::LongBow), goblin().position(position)],
            [moves("goblin", Move::Flee, "Naria")],
        );
        play(setup, &[]).fighters[1].escaped
    };
    assert_eq!([8, 9].map(escapes), [false, true]);
}

#[test]
fn a_bow_shoots_every_round_and_twenty_arrows_are_not_counted() {
    let first = play(round([naria(), goblin()], [hit("Naria", "goblin")]), &[3, 3]);
    let second = play(first.next([hit("Naria", "goblin")]), &[3, 3]);
    assert_eq!((second.hp(), second.fighters[0].ammunition), (vec![7, 2], None));
}

#[test]
fn a_crossbow_needs_a_round_of_loading_which_a_wound_does_not_spoil() {
    let shot = play(
        round([naria().weapon(Preset::Crossbow), goblin()], [hit("Naria", "goblin")]),
        &[3, 3],
    );
    assert_eq!(refusal(shot.next([hit("Naria", "goblin")])), Problem::Unloaded);
    let loaded = play(shot.next([does("Naria", Task::Load), hit("goblin", "Naria")]), &[4, 3]);
    assert_eq!(play(loaded.next([hit("Naria", "goblin")]), &[3, 3]).hp(), [6, 0]);
}

#[test]
fn naria_throws_her_three_knives_and_no_more() {
    let mut fighters = vec![naria().weapon(Preset::ThrowingKnife).ammunition(3), goblin()];
    for left in [2, 1, 0] {
        fighters = play(round(fighters, [hit("Naria", "goblin")]), &[1, 6]).fighters;
        assert_eq!(fighters[0].ammunition, Some(left));
    }
    assert_eq!(
        refusal(round(fighters, [hit("Naria", "goblin")])),
        Problem::OutOfAmmunition { left: 0 }
    );
}

#[test]
fn an_arrow_is_spent_even_if_the_archer_falls_later_in_the_order() {
    let setup = round(
        [naria().ammunition(3), goblin(), orc()],
        [hit("Naria", "goblin"), hit("orc", "Naria")],
    );
    let after = play(setup.order(order(["Naria"])), &[1, 6, 6, 1]);
    assert_eq!((after.hp()[0], after.fighters[0].ammunition), (-2, Some(2)));
}

#[test]
fn a_thrown_spear_is_gone_and_serves_one_target() {
    let fighters = [naria().weapon(Preset::Spear), goblin(), orc()];
    let after =
        play(round(fighters.clone(), [hit("Naria", "goblin").means(Means::Throw)]), &[1, 6]);
    assert_eq!(after.items, [weapon_item("Naria's weapon", Preset::Spear).position(0.0)]);
    let at_two = hit_all("Naria", ["goblin", "orc"]).means(Means::Throw);
    let after = play(round(fighters, [at_two]), &[1, 6]);
    assert!(after.tells(Event::CannotAttack { who: Who(0), target: Who(2) }));
}

#[test]
fn aiming_takes_a_round_and_holds_for_one_attack() {
    let aimed = play(round([naria(), goblin()], [does("Naria", Task::Aim)]), &[]);
    let first = play(aimed.next([hit("Naria", "goblin")]), &[3, 3]);
    let second = play(first.next([hit("Naria", "goblin")]), &[3, 3]);
    assert_eq!((first.margins(), second.margins()), (vec![2], vec![1]));
}

#[test]
fn full_defence_adds_one_to_each_defence_roll() {
    let intents =
        [hit("Gorondar", "goblin"), hit("Naria", "goblin"), does("goblin", Task::FullDefence)];
    assert_eq!(play(round([gorondar(), naria(), goblin()], intents), &[3; 4]).margins(), [0, 0]);
    assert_eq!(strike(AttackSetup::new(naria(), goblin()).full_defence(true), &[3, 3]).margin, 0);
}

#[test]
fn rounds_handed_on_come_to_the_same_as_a_fight() {
    let fighters = vec![gorondar(), orc().poison(Poison::new(3, 1).latency(1))];
    let fight = FightSetup::new(fighters.clone()).serious_wounds(true).check().unwrap();
    for seed in 0..20 {
        let whole = fight.roll(&mut Table::seeded(seed)).unwrap();
        let (mut table, mut fighters) = (Table::seeded(seed), fighters.clone());
        for _ in 0..whole.outcome.rounds {
            let setup = round(fighters, [hit("Gorondar", "orc"), hit("orc", "Gorondar")]);
            let round = setup.serious_wounds(true).check().unwrap();
            fighters = round.fighters(&round.roll(&mut table).unwrap().state);
        }
        assert_eq!(fighters, fight.fighters(&whole.state));
    }
}

#[test]
fn tactics_of_ones_own_declare_and_spend() {
    struct Disarmer;

    impl Tactics for Disarmer {
        fn declare(&self, now: &Situation<'_>) -> Intent {
            match now.who() {
                Who(0) => Intent::attack(now.enemies().first())
                    .aims([Effect::Wound, Effect::Disarm])
                    .modifier(2),
                _ => Intent::WAIT.task(Task::FullDefence),
            }
        }

        fn spend(&self, offer: &Offer<'_>) -> Effects {
            let aim = if offer.target_status.is_armed() { Effect::Disarm } else { Effect::Wound };
            [aim].into_iter().collect()
        }
    }

    let fight =
        FightSetup::new([gorondar(), goblin().hp(5)]).check().unwrap().with_tactics(Disarmer);
    let played = fight.roll(&mut Table::scripted([4, 3, 4, 3])).unwrap();
    assert_eq!((played.outcome.rounds, played.outcome.winner), (2, Some(0)));
    assert_eq!(
        fight.items(&played.state),
        [weapon_item("goblin's weapon", Preset::Dagger).position(0.0)]
    );
}

#[test]
fn a_silenced_caster_falls_back_on_her_weapon_against_one() {
    let area = CustomSpell::new().based_on(SpellPreset::BlueLightning).area(true);
    let gagged = kara()
        .spell(Spell::from(area))
        .circumstances([Circumstance::new().restricts(Restriction::Silenced)]);
    let fighters = [gagged, goblin().side("them"), orc().side("them")];
    let played =
        FightSetup::new(fighters).max_rounds(1).check().unwrap().roll(&mut Table::seeded(1));
    let alone = Event::Attacks { who: Who(2), target: Who(0), mutual: false };
    assert!(played.unwrap().record.events().any(|event| *event == alone));
}

/// A circumstance that bears on nothing has everybody's round worked out in full.
#[test]
fn the_short_cuts_change_no_fight() {
    let party = [
        Fighter::named("dwarf").side("us").weapon(Preset::Axe).shield(true).armor(Worn::Heavy),
        Fighter::named("thief").side("us").weapon(Preset::Dagger).aimed(true),
        Fighter::named("orc").side("them").weapon(Preset::Greataxe).physique(3),
        Fighter::named("archer").side("them").weapon(Preset::ShortBow).ammunition(2),
        Fighter::named("wolf").side("them").weapon(Preset::Sword).hp(3).position(1.0),
    ];
    let inert = Circumstance::from(Kind::Fear).bears_on(vec![]);
    for order in [None, Some(vec!["orc".into()])] {
        let [quick, in_full] = [vec![], vec![inert.clone()]].map(|circumstances| {
            let each = party.clone().map(|it| it.circumstances(circumstances.clone()));
            let setup = FightSetup::new(each.map(|it| it.tactic(Targeting::Random)));
            setup.order(order.clone()).serious_wounds(true).check().unwrap()
        });
        for seed in 0..200 {
            let [a, b] = [&quick, &in_full].map(|it| it.roll(&mut Table::seeded(seed)).unwrap());
            assert!(a.record.events().eq(b.record.events()), "seed {seed}");
        }
    }
}
