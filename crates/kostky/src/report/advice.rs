//! What `advise` returns. It serialises to what `--json` prints.

use serde::Serialize;

use super::{Line, Method, Offered, Sheet};
use crate::{data::reports, options::Against};

reports! {
    /// The result of `advise`.
    pub struct Advice {
        /// What needs no dice.
        #[serde(flatten)]
        pub sheet: Sheet,
        /// Those whom it advises.
        #[serde(rename = "for")]
        pub side: Vec<String>,
        /// How the others play. In a simulated answer, they follow their tactics.
        pub against: Against,
        /// How it was found.
        pub method: Method,
        /// What is made the most of, if it is not the chance to win.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub goal: Option<String>,
        /// The chance to win under the advice, or the mean of the `goal`. If that is simulated, this is
        /// what the `plan` is worth as far as the first die, and not the optimum.
        pub value: f64,
        /// The same under the scenario's own tactics.
        pub tactic: f64,
        /// If exact: the true chances are at most this much higher.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub unresolved: Option<f64>,
        /// If simulated: a 95 % interval for the value, from fresh trials.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub interval: Option<(f64, f64)>,
        /// If simulated: the seed used.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub seed: Option<String>,
        /// If simulated: the trials played.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub trials: Option<u64>,
        /// The trials were stopped short.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        pub partial: bool,
        /// The side's next decision, if it has any; where dice come before it, the likeliest.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub decision: Option<Upcoming>,
        /// That decision's options, best first.
        pub options: Vec<Rated>,
        /// What each of the side should do in that round. Where dice come between two, they fall in the likeliest way.
        pub plan: Vec<Planned>,
        /// If exact: where the best play departs from the tactic, most valuable first.
        pub departures: Vec<Departure>,
    }

    /// A decision that is still to come.
    pub struct Upcoming {
        /// Who decides.
        pub who: String,
        /// In which turn or round.
        pub round: u32,
        /// The chance that the side's next decision is this one.
        pub probability: f64,
        /// One way to get there.
        pub way: Vec<Line>,
        /// How many of its options are not listed, since the trials were too few for them.
        pub untried: usize,
    }

    /// One fighter's part in a plan.
    pub struct Planned {
        /// Whose it is.
        pub who: String,
        /// What he does.
        pub option: Offered,
        /// Whether his tactic does the same.
        pub is_tactic: bool,
    }

    /// An option, and what it is worth.
    pub struct Rated {
        /// The option.
        #[serde(flatten)]
        pub option: Offered,
        /// The chance to win after it, or the mean of the goal.
        pub value: f64,
        /// If simulated: a 95 % interval for that.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub interval: Option<(f64, f64)>,
        /// Whether it is what the tactic would do.
        pub is_tactic: bool,
        /// Whether no other option has been shown to be better.
        pub may_be_best: bool,
    }

    /// A kind of situation in which the tactic does not do the best thing.
    pub struct Departure {
        /// The situation and the best play, in words.
        pub text: String,
        /// What the tactic does there, in words.
        pub instead_of: String,
        /// How much of the chance to win the tactic loses in such situations, at least.
        pub worth: f64,
    }
}

impl Rated {
    /// The keys that it adds to its option, which a choice may bring along.
    pub(crate) const KEYS: [&str; 4] = ["value", "interval", "is_tactic", "may_be_best"];
}
