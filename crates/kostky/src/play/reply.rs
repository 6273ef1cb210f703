//! What a play answers. It serialises to a line of `kostky play --json`.

use serde::Serialize;
use serde_json::Value;

use crate::{
    data::reports,
    report::{Advice, Event, Line, Named, Odds, Offered, Roll, Warning, changes::Change},
};

reports! {
    /// Where a play stands, and what has happened since the last reply.
    pub struct Reply {
        /// The scenario's kind.
        pub kind: &'static str,
        /// The seed of the machine's dice.
        pub seed: String,
        /// The turn or round, from 1.
        pub round: u32,
        /// The scene as `roll` gives it. A shot or a clash that still waits for something is not in it.
        #[cfg_attr(feature = "schema", schemars(with = "serde_json::Map<String, serde_json::Value>"))]
        pub state: Value,
        /// Just what differs from the last reply's state.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub changes: Vec<Change>,
        /// Everybody at a glance.
        pub board: Vec<Standing>,
        /// What has happened, as data.
        pub events: Vec<Event>,
        /// The same, as a game master would read it out.
        pub story: Vec<Line>,
        /// The dice thrown.
        pub rolls: Vec<Roll>,
        /// What it waits for; nothing, at the end.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub needs: Option<Prompt>,
        /// At the end, each measure as `roll` gives it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub measures: Option<Named<i64>>,
        /// At the end, who won and who fell, in a sentence.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ending: Option<String>,
        /// At the end of a day, a table of the party's `fighters`, which another scenario can take.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "schema", schemars(with = "Option<serde_json::Map<String, serde_json::Value>>"))]
        pub party: Option<Value>,
        /// Whether it has ended only because its rounds are up. The line `continue` gives it more.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub out_of_rounds: bool,
        /// Which measures are a yes or a no.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        pub yes_no: Vec<String>,
        /// What in a new or changed scene deserves a second look.
        pub warnings: Vec<Warning>,
        /// If they were asked for, the odds from here, with everybody following his tactic.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub odds: Option<Box<Odds>>,
        /// If it was asked for, the best play from here.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub advise: Option<Box<Advice>>,
    }

    /// What a game master can name in a play of one kind, each with its words.
    pub struct Improvisations {
        /// What somebody can be put under.
        pub circumstances: Named<String>,
        /// What a wound can be.
        pub damage_types: Named<String>,
    }

    /// One character at a glance.
    pub struct Standing {
        /// His name.
        pub name: String,
        /// His side.
        pub side: String,
        /// His hit points, or his free boxes.
        pub health: i64,
        /// As many as he has when unhurt.
        pub full_health: i64,
        /// Whether he is out of the fight.
        pub is_out: bool,
        /// His total of initiative, if he has rolled it.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub initiative: Option<i64>,
        /// His shock, ammunition, holds and the like, in words.
        pub notes: Vec<String>,
    }
}

/// What a play waits for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Prompt {
    /// An action or an intent.
    #[non_exhaustive]
    Choice {
        /// Who decides.
        who: String,
        /// The question, in words.
        label: String,
        /// The plain legal moves. The first is what his tactic would do.
        options: Vec<Offered>,
        /// What others have already declared for this round.
        declared: Vec<Offered>,
    },
    /// What successes go to.
    Spend {
        /// Who has earned them.
        who: String,
        /// The question, in words.
        label: String,
        /// Against whom.
        target: String,
        /// How many.
        successes: u64,
        /// The ways to spend them all. The first is what his tactic would do.
        options: Vec<Offered>,
    },
    /// Real dice.
    #[non_exhaustive]
    Dice {
        /// Who throws.
        who: Option<String>,
        /// The question, in words.
        label: String,
        /// What for, as a key.
        purpose: String,
        /// How many dice.
        count: u32,
        /// How many sides each has.
        sides: u32,
        /// Whether the successes alone will do.
        counts: bool,
    },
}

impl Prompt {
    /// Whom it waits for.
    pub fn who(&self) -> Option<&str> {
        match self {
            Self::Choice { who, .. } | Self::Spend { who, .. } => Some(who),
            Self::Dice { who, .. } => who.as_deref(),
        }
    }

    /// The question, in words.
    pub fn label(&self) -> &str {
        let (Self::Choice { label, .. } | Self::Spend { label, .. } | Self::Dice { label, .. }) =
            self;
        label
    }

    /// Its options; none, for dice.
    pub fn options(&self) -> &[Offered] {
        match self {
            Self::Choice { options, .. } | Self::Spend { options, .. } => options,
            Self::Dice { .. } => &[],
        }
    }
}

impl Standing {
    /// A character with `health` left of his `full_health`, who stands. Set the other fields.
    pub fn new(name: &str, side: &str, health: i32, full_health: i32) -> Self {
        let (name, side) = (name.into(), if side.is_empty() { name } else { side }.into());
        Self {
            name,
            side,
            health: health.into(),
            full_health: full_health.into(),
            ..Self::default()
        }
    }
}
