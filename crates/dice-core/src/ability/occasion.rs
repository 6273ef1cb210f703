//! The trait of all abilities, and what one is given to act on.

use std::{cell::OnceCell, fmt::Debug, ops::RangeInclusive, sync::Arc};

use smallvec::SmallVec;

use super::ledger::{Act, Effect};
use super::sight::Sight;
use super::{Counter, Error, Meeting, Moment, Problem, Readable, names::Number};
use crate::{Group, Who, in_range, notation::Formula};

/// What all abilities together may add to one roll or one hit.
pub(super) const ADDED: RangeInclusive<i32> = -1000..=1000;
/// The range of a counter, and of what one ability heals or harms.
pub(super) const AMOUNT: RangeInclusive<i32> = -1_000_000..=1_000_000;

pub(super) type Acts = SmallVec<[Act; 4]>;

/// A rule of your own, which acts at some of a game's [`Moment`]s.
///
/// It is rolled, solved, simulated, played and advised with the game, so it must depend on nothing but
/// its [`Occasion`]. What lasts goes into a counter. An [`AbilitySetup`](super::AbilitySetup) is one
/// implementation, and [`AnyAbility::own`](super::AnyAbility::own) puts yours on a sheet.
///
/// ```
/// use dice_core::ability::{Ability, Moment, Occasion};
///
/// /// At each round's end, whoever of his side has the fewest hit points gets one back.
/// #[derive(Debug)]
/// struct Aura;
///
/// impl Ability for Aura {
///     fn name(&self) -> &str {
///         "aura"
///     }
///
///     fn moments(&self) -> &[Moment] {
///         &[Moment::RoundEnd]
///     }
///
///     fn names(&self) -> Vec<&str> {
///         vec!["hp"]
///     }
///
///     fn act(&self, now: &mut Occasion<'_>) {
///         if let Some(weakest) = now.allies().iter().min_by_key(|ally| now.get(*ally, "hp")) {
///             now.heal(weakest, 1);
///         }
///     }
/// }
/// ```
pub trait Ability: Debug + Send + Sync {
    /// What the story and an itemised roll call it.
    fn name(&self) -> &str;

    /// When it acts.
    fn moments(&self) -> &[Moment];

    /// The numbers, counters and timers that it reads or changes, each without its `@`. To use any other
    /// ends the play with an error.
    fn names(&self) -> Vec<&str>;

    /// The type of damage that an attack must do, for it to act.
    fn damage_type(&self) -> Option<&str> {
        None
    }

    /// Says what it does. Nothing takes hold before it returns.
    fn act(&self, now: &mut Occasion<'_>);
}

/// An ability of a scene, with the field that it came from and what its names stand for.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) ability: Arc<dyn Ability>,
    pub(super) path: String,
    pub(super) names: Vec<(String, Number)>,
    pub(super) damage_type: Option<usize>,
    pub(super) is_own: bool,
}

/// One moment of one fighter's: what an [`Ability`] sees, and all that it can do.
pub struct Occasion<'a> {
    pub(super) sight: &'a Sight,
    pub(super) entry: (u16, &'a Entry),
    pub(super) moment: Moment,
    pub(super) meeting: Meeting<'a>,
    pub(super) points: i32,
    pub(super) fight: &'a dyn Readable,
    pub(super) dice: &'a mut dyn FnMut(&Formula, &str) -> i64,
    /// What has been done at this moment, by any ability.
    pub(super) acts: &'a mut Acts,
    pub(super) fault: OnceCell<Error>,
}

impl Occasion<'_> {
    /// Which moment it is.
    pub const fn moment(&self) -> Moment {
        self.moment
    }

    /// Who has the ability.
    pub const fn who(&self) -> Who {
        self.meeting.who
    }

    /// His target, or his attacker. There is none at a round's end.
    pub const fn other(&self) -> Option<Who> {
        self.meeting.other
    }

    /// Those of his side who stand, himself too.
    pub fn allies(&self) -> Group {
        self.sight.standing(self.fight) - self.enemies()
    }

    /// His enemies who stand.
    pub fn enemies(&self) -> Group {
        self.sight.standing(self.fight) & self.sight.enemies[self.who()]
    }

    /// What `@name` is for somebody. `distance` is how far he is from the bearer.
    pub fn get(&self, who: Who, name: &str) -> i32 {
        match self.find(name).filter(|_| self.is_there(who)) {
            Some(Number::Points) => self.points,
            Some(number) => self.sight.read(number, who, &self.meeting, self.fight),
            None => 0,
        }
    }

    /// Rolls dice. Where a tactic only weighs an attack, it gets their mean.
    pub fn roll(&mut self, formula: &Formula) -> i64 {
        (self.dice)(formula, self.entry.1.ability.name())
    }

    /// Takes 1 off a counter of his at once, if it is above 0, and says whether it was.
    pub fn spend(&mut self, counter: &str) -> bool {
        let Some(counter) = self.counter(counter, false) else { return false };
        let spent = self.acts.iter().filter(|it| it.effect == Effect::Use(counter)).count();
        let has_one = self.sight.count(self.fight.ledger(), self.who(), counter) > spent as i32;
        if has_one {
            self.note("uses", self.who(), Some(Effect::Use(counter)), 1);
        }
        has_one
    }

    /// Adds to the roll or the damage that is being made up.
    pub fn add(&mut self, amount: i64) {
        self.note("add", self.who(), Some(Effect::Add), amount);
    }

    /// Gives hit points back to one who stands, never past full.
    pub fn heal(&mut self, who: Who, points: i64) {
        self.note("heal", who, Some(Effect::Heal), points.max(0));
    }

    /// Takes hit points, past any armour. That sets off no ability.
    pub fn harm(&mut self, who: Who, points: i64) {
        self.note("harm", who, Some(Effect::Harm), points.max(0));
    }

    /// Adds to somebody's counter.
    pub fn count(&mut self, who: Who, counter: &str, amount: i64) {
        self.note("counters", who, self.counter(counter, false).map(Effect::Count), amount);
    }

    /// Sets somebody's timer.
    pub fn set_timer(&mut self, who: Who, timer: &str, rounds: i64) {
        self.note("timers", who, self.counter(timer, true).map(Effect::Time), rounds.max(0));
    }

    /// Ends the play with an error at one of the ability's fields.
    pub(super) fn fail(&self, field: &str, problem: Problem) {
        let (path, dot) = (&self.entry.1.path, if field.is_empty() { "" } else { "." });
        self.fault.get_or_init(|| Error::new(format!("{path}{dot}{field}"), problem));
    }

    fn is_there(&self, who: Who) -> bool {
        who.index() < self.sight.enemies.len()
    }

    fn find(&self, name: &str) -> Option<Number> {
        let found = self.entry.1.names.iter().find(|(it, _)| it == name);
        if found.is_none() {
            self.fail("", Problem::Undeclared { name: name.into() });
        }
        found.map(|(_, number)| *number)
    }

    fn counter(&self, name: &str, is_timer: bool) -> Option<Counter> {
        match self.find(name)? {
            Number::Counter(it) if self.sight.column(it).is_timer == is_timer => Some(it),
            _ => {
                self.fail("", Problem::NameIsTaken { name: name.into() });
                None
            }
        }
    }

    fn note(&mut self, field: &str, on: Who, effect: Option<Effect>, amount: i64) {
        let Some(effect) = effect.filter(|_| self.is_there(on)) else { return };
        let is_addition = effect == Effect::Add;
        if is_addition != self.moment.takes_additions() && !matches!(effect, Effect::Use(_)) {
            let (what, moment) = (field.into(), self.moment.name());
            return self.fail("", Problem::NotAtThisMoment { what, moment });
        }
        let added = self.acts.iter().filter(|it| it.effect == Effect::Add).map(|it| it.amount);
        let (so_far, range) = if is_addition { (added.sum(), ADDED) } else { (0, AMOUNT) };
        let range = f64::from(*range.start())..=f64::from(*range.end());
        match in_range("", f64::from(so_far) + amount as f64, range) {
            Err(Error { problem, .. }) => self.fail(field, problem),
            Ok(()) if amount == 0 && !matches!(effect, Effect::Time(_)) => {}
            Ok(()) => {
                let (ability, by, amount) = (self.entry.0, self.who(), amount as i32);
                self.acts.push(Act { ability, by, on, effect, amount });
            }
        }
    }
}

impl Debug for Occasion<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Occasion").field("meeting", &self.meeting).finish_non_exhaustive()
    }
}
