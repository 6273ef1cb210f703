//! Every source counts the same rounds, and a play is read back whole.

use dice_core::{testing::check_game, *};

/// A coin is tossed in each round, until it shows 1.
#[derive(Clone)]
struct Tosses(Rounds);

impl Game for Tosses {
    type State = bool;
    type Outcome = u32;
    type Event = ();

    fn start(&self) -> bool {
        false
    }

    fn step(&self, is_over: &mut bool, chance: &mut impl Chance<()>) -> Flow {
        *is_over = chance.choose(self, Who(0), true, || [true, false]) && chance.roll(Die::D4) <= 2;
        if *is_over { Flow::Over } else { Flow::NextRound }
    }

    fn outcome(&self, _: &bool, rounds: u32) -> u32 {
        rounds
    }

    fn rounds(&self) -> Rounds {
        self.0
    }
}

impl Playable for Tosses {
    type Choice = bool;
    type Scene = bool;
    type Notes = ();

    fn has_won(&self, _: Group, is_over: &bool) -> bool {
        *is_over
    }

    fn scene(&self, is_over: &bool) -> bool {
        *is_over
    }

    fn resume(&self, is_over: &bool, (): &(), _: u32) -> Result<(Self, bool), Illegal> {
        Ok((self.clone(), *is_over))
    }
}

#[test]
fn three_rounds_are_three_under_every_source() {
    let game = Tosses(Rounds::at_most(3));
    assert_eq!(game.odds().unwrap().pmf(), [(1, 0.5), (2, 0.25), (3, 0.25)]);
    assert_eq!(game.roll(&mut Table::scripted([3, 3, 3])).unwrap().outcome, 3);
    check_game(&game, 20_000).unwrap();
    let advice = Adviser::new(Group::of(Who(0))).advise(&game).unwrap();
    assert_eq!(advice.value, 0.875);

    let mut play = Play::new(game, Seating::seeded(1)).unwrap();
    (0..3).for_each(|_| play.answer(Answer::Choice(false)).unwrap());
    assert_eq!(play.outcome(), Some(3));
}

#[test]
fn a_set_up_is_no_round() {
    let odds = Tosses(Rounds::at_most(2).after_set_up()).odds().unwrap();
    assert_eq!(odds.pmf(), [(0, 0.5), (1, 0.25), (2, 0.25)]);
    assert!(matches!(Tosses(Rounds::at_most(0)).odds(), Err(GameError::Setting(_))));
}

#[test]
fn a_play_of_a_bare_state_is_read_back() {
    let game = Tosses(Rounds::at_most(3));
    let mut play = Play::new(game.clone(), Seating::seeded(1)).unwrap();
    play.answer(Answer::Choice(false)).unwrap();
    let again = Play::read_back(&game, serde_json::to_value(&play).unwrap()).unwrap();
    assert_eq!((again.round(), again.need(), again.record()), (2, play.need(), play.record()));
}
