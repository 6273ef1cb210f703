//! The rules of Pig, on `dice-core` alone.

use dice_core::{
    Chance, Die, Flow, Game, Group, Illegal, Invalid, NameError, OutOfRange, Playable, Roster,
    Rounds, Who, Within, in_range,
};
use serde::{Deserialize, Serialize};

/// What a scenario file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    goal: i32,
    players: [Player; 2],
    /// Whose turn it is, from 0.
    #[serde(default)]
    up: u8,
    #[serde(default)]
    in_hand: i32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Player {
    name: String,
    #[serde(default)]
    score: i32,
    /// His tactic: he holds once he has so many points in hand; 20 if left out.
    holds_at: Option<i32>,
}

#[derive(Clone)]
pub(crate) struct Pig {
    setup: Setup,
    roster: Roster,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) scores: [i32; 2],
    pub(crate) up: Who,
    pub(crate) in_hand: i32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Call {
    Roll,
    Hold,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Event {
    Throws { who: Who, points: i32 },
    Busts { who: Who, points: i32 },
    Holds { who: Who, score: i32 },
    Wins { who: Who, score: i32 },
}

impl Game for Pig {
    type State = Position;
    /// The winner.
    type Outcome = Who;
    type Event = Event;

    fn start(&self) -> Position {
        let Setup { players, up, in_hand, .. } = &self.setup;
        Position { scores: players.each_ref().map(|it| it.score), up: Who(*up), in_hand: *in_hand }
    }

    fn step(&self, now: &mut Position, chance: &mut impl Chance<Event>) -> Flow {
        let (who, points) = (now.up, now.in_hand);
        let score = now.scores[who.index()] + points;
        if score >= self.goal() {
            chance.tell(|| Event::Wins { who, score });
            return Flow::Over;
        }
        let holds_at = self.setup.players[who.index()].holds_at.unwrap_or(20);
        let tactic = if points < holds_at { Call::Roll } else { Call::Hold };
        // With nothing in hand there is nothing to hold.
        let options = || [Call::Roll].into_iter().chain((points > 0).then_some(Call::Hold));
        if chance.choose(self, who, tactic, options) == Call::Hold {
            chance.tell(|| Event::Holds { who, score });
            now.scores[who.index()] = score;
        } else if let face @ 2.. = chance.roll_for(Die::D6, || Event::Throws { who, points }) {
            now.in_hand += face;
            return Flow::Continue;
        } else {
            chance.tell(|| Event::Busts { who, points });
        }
        (now.up, now.in_hand) = (Who(1 - who.0), 0);
        Flow::NextRound
    }

    fn outcome(&self, end: &Position, _rounds: u32) -> Who {
        end.up
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

impl Playable for Pig {
    type Choice = Call;
    type Scene = Setup;
    type Notes = ();

    fn has_won(&self, side: Group, end: &Position) -> bool {
        side.contains(end.up)
    }

    fn scene(&self, now: &Position) -> Setup {
        let mut setup = Setup { up: now.up.0, in_hand: now.in_hand, ..self.setup.clone() };
        setup.players.iter_mut().zip(now.scores).for_each(|(player, score)| player.score = score);
        setup
    }

    fn resume(&self, scene: &Setup, (): &(), _round: u32) -> Result<(Self, Position), Illegal> {
        let pig = Self::new(scene)?;
        Ok((pig.clone(), pig.start()))
    }

    fn group(&self, name: &str) -> Result<Group, NameError> {
        self.roster.find(name).map(Group::of)
    }

    fn roller(purpose: &Event) -> Option<Who> {
        let Event::Throws { who, .. } = purpose else { return None };
        Some(*who)
    }
}

#[derive(Debug, Serialize, thiserror::Error)]
#[serde(untagged)]
pub(crate) enum Problem {
    #[error(transparent)]
    Range(#[from] OutOfRange),
    #[error(transparent)]
    Name(#[from] NameError),
}

impl Pig {
    pub(crate) fn new(setup: &Setup) -> Result<Self, Invalid<Problem>> {
        in_range("goal", setup.goal, 1..=1000)?;
        in_range("up", setup.up, 0..=1)?;
        in_range("in_hand", setup.in_hand, 0..=2000)?;
        let mut roster = Roster::default();
        for (place, player) in setup.players.iter().enumerate() {
            let path = format!("players.{place}");
            in_range("score", player.score, 0..=setup.goal).within(&path)?;
            in_range("holds_at", player.holds_at.unwrap_or(1), 1..=1000).within(&path)?;
            roster.add(&player.name).map_err(|it| Invalid::new("name", it.into())).within(&path)?;
        }
        Ok(Self { setup: setup.clone(), roster })
    }

    pub(crate) fn names(&self) -> &[String] {
        self.roster.names()
    }

    pub(crate) fn goal(&self) -> i32 {
        self.setup.goal
    }
}
