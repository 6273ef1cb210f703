use crate::Who;

/// What an ability or an order has done, for a game to have among its events.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct Told {
    /// Whose ability it is.
    pub who: Who,
    /// Its name; empty if it has none.
    pub name: String,
    /// What it does.
    pub does: Does,
    /// To whom.
    pub target: Who,
    /// By how much.
    pub amount: i32,
    /// The counter or the timer, if it changes one.
    pub counter: Option<String>,
    /// What that, or else the target's hit points, now come to.
    pub now: i32,
}

crate::choice! {
    /// The things that an ability can do.
    pub enum Does {
        /// It rolls dice for one of its numbers.
        Roll = "roll",
        /// It adds to a hit's damage, where the game does not itemise that.
        Add = "add",
        /// It takes one off a counter.
        Use = "use",
        /// It gives hit points back.
        Heal = "heal",
        /// It takes hit points.
        Harm = "harm",
        /// It adds to a counter.
        Count = "count",
        /// It sets a timer.
        Time = "time",
        /// It is a rest, and gives back some of what `counter` names.
        Regain = "regain",
        /// A timer has run out.
        Lapse = "lapse",
    }
}

impl Told {
    /// What the ability of this `name` does to its own bearer.
    pub fn new(who: Who, name: &str, does: Does, amount: i32) -> Self {
        Self { who, name: name.into(), does, target: who, amount, counter: None, now: 0 }
    }

    /// A rest gives him back `amount` of something, of which he `now` has so much.
    pub fn regained(who: Who, what: &str, amount: i32, now: i32) -> Self {
        Self { counter: Some(what.into()), now, ..Self::new(who, "", Does::Regain, amount) }
    }

    /// It in a few words of English, to follow its bearer's name.
    pub fn text(&self, names: &[String]) -> String {
        let Self { name, amount, now, .. } = self;
        let (target, counter) = (self.target.name_in(names), self.counter.as_deref().unwrap_or(""));
        let what = match self.does {
            Does::Roll => "rolls".into(),
            Does::Add => format!("adds {amount}"),
            Does::Use => format!("uses {counter}, and has {now} left"),
            Does::Heal => format!("heals {target} by {amount}"),
            Does::Harm => format!("harms {target} by {amount}"),
            Does::Count | Does::Time => format!("leaves {target} with {counter} {now}"),
            Does::Regain => format!("regains {amount} {counter}, and has {now}"),
            Does::Lapse => format!("is past {counter}"),
        };
        if name.is_empty() { what } else { format!("{what} ({name})") }
    }
}
