use dice_core::{Who, cast::Cast, setup};
use enumset::EnumSet;

use crate::fight::{Error, Problem, require};
use crate::rules::{Activity, Condition, Kind, Lasts, Restriction};

setup! {
    /// Something about a fighter that gives an advantage or a disadvantage, or restricts him.
    ///
    /// ```
    /// use drd_k6_combat::{Circumstance, Fighter, Kind, rules::Lasts};
    ///
    /// let sand = Circumstance::from(Kind::PoorVisibility).lasts(Lasts::UntilCleared);
    /// assert!(Fighter::new().circumstances([sand, Kind::Cover.into()]).check().is_ok());
    /// ```
    pub struct Circumstance {
        optional {
            /// Its kind, if it is worth a point.
            kind: Option<Kind> = None,
            /// Whether it helps him. By default only cover and running do.
            advantage: Option<bool> = None,
            /// What it bears on. By default everything, but fear and an unsuitable weapon not on defence.
            bears_on: Option<Vec<Activity>> = None,
            /// How long it lasts. By default as its kind does, or while he is held.
            lasts: Option<Lasts> = None,
            /// The rounds left of the spell or poison that causes it.
            rounds: Option<i32> {1..=10_000} = None,
            /// The name of the one who holds him in it.
            by: Option<String> = None,
            /// What it keeps him from doing.
            restricts: Option<Restriction> = None,
            /// The name of the only opponent against whom it is worth its point.
            against: Option<String> = None,
        }
    }
}

impl From<Kind> for Circumstance {
    fn from(kind: Kind) -> Self {
        Self::new().kind(kind)
    }
}

impl Circumstance {
    pub(super) fn check(&self) -> Result<(), Error> {
        let says_something = self.kind.is_some() || self.restricts.is_some();
        require(says_something, "kind", Problem::EmptyCircumstance)?;
        let has_holder = self.lasts != Some(Lasts::Held) || self.by.is_some();
        require(has_holder, "by", Problem::NeededWith { other: "held" })?;
        let has_worth = self.against.is_none() || self.kind.is_some();
        require(has_worth, "kind", Problem::NeededWith { other: "against" })?;
        self.check_ranges()
    }

    /// It in play, with the defaults of its kind.
    pub(super) fn on(&self, who: Who, cast: &mut Cast) -> Condition {
        let usual = Condition::new(who, self.kind);
        let [by, against] =
            [&self.by, &self.against].map(|name| Some(cast.somebody(name.as_ref()?)));
        let lasts = match (by, self.rounds) {
            (Some(_), _) => Lasts::Held,
            (None, Some(_)) => Lasts::Situation,
            (None, None) => usual.lasts,
        };
        Condition {
            advantage: self.advantage.unwrap_or(usual.advantage),
            bears_on: self.bears_on.as_ref().map_or(usual.bears_on, EnumSet::from_iter),
            lasts: self.lasts.unwrap_or(lasts),
            rounds: self.rounds.map(|rounds| rounds as u16),
            restricts: self.restricts,
            by,
            against,
            ..usual
        }
    }

    pub(super) fn of(condition: &Condition, cast: &Cast) -> Self {
        let name = |somebody| cast.name_of(somebody).into();
        Self {
            kind: condition.kind,
            advantage: Some(condition.advantage),
            bears_on: Some(condition.bears_on.iter().collect()),
            lasts: Some(condition.lasts),
            rounds: condition.rounds.map(i32::from),
            by: condition.by.map(name),
            restricts: condition.restricts,
            against: condition.against.map(name),
        }
    }
}
