use std::fmt;

/// How far a day has come, for a game to have among its events. For `kostky`, its key is `day`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct Milestone {
    /// What happens.
    pub mark: Mark,
    /// The encounter's name.
    pub encounter: String,
    /// Everybody in it, to whom its events point.
    pub names: Vec<String>,
}

crate::choice! {
    /// What happens at a [`Milestone`].
    pub enum Mark {
        /// The party comes to an encounter.
        Begins = "begins",
        /// It rests before that.
        Rests = "rests",
        /// It has won.
        Passed = "passed",
        /// It has not, and the day ends.
        Failed = "failed",
    }
}

impl fmt::Display for Milestone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = match self.mark {
            Mark::Begins => "comes to",
            Mark::Rests => "rests before",
            Mark::Passed => "gets past",
            Mark::Failed => "does not get past",
        };
        write!(f, "the party {what} {}", self.encounter)
    }
}
