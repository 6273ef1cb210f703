//! What `count`, `matches`, `straight`, `max` and `min` see in named dice. The roller and the solver share it.

use super::{
    Target,
    expr::{Look, Name},
    faces::Test,
};

/// A roll that has a name.
pub(super) struct Bound {
    pub(super) name: Name,
    pub(super) total: i64,
    /// Each value that its dice show, in rising order, and how many show it.
    pub(super) dice: Vec<(i64, u32)>,
}

impl Bound {
    /// The innermost of that name. Parsing has seen to it that there is one.
    pub(super) fn find<'a>(all: &'a [Self], name: &str) -> &'a Self {
        all.iter().rfind(|it| *it.name == *name).expect("only bound names are parsed")
    }
}

impl Look {
    pub(super) fn target(&self) -> Option<&Target> {
        if let Self::Count(target) = self { Some(target) } else { None }
    }

    /// What it sees in these dice, where `number` is what its target comes to.
    pub(super) fn at(&self, dice: &[(i64, u32)], number: i64) -> i64 {
        let seen = match self {
            Self::Highest => return dice.last().map_or(0, |(value, _)| *value),
            Self::Lowest => return dice.first().map_or(0, |(value, _)| *value),
            Self::Count(Target { compare, .. }) => {
                let test = Test { compare: *compare, number };
                dice.iter().filter(|(value, _)| test.matches(*value)).map(|(_, times)| times).sum()
            }
            Self::Matches => dice.iter().map(|(_, times)| *times).max().unwrap_or(0),
            Self::Straight => {
                let runs = dice.chunk_by(|low, high| low.0 + 1 == high.0);
                runs.map(|run| run.len() as u32).max().unwrap_or(0)
            }
        };
        seen.into()
    }
}
