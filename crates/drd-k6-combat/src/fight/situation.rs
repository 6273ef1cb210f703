use dice_core::{Group, Who};

use super::{Error, Intent, Status, View, legal::legal};
use crate::rules::{Restriction, Task};
use crate::sheet::Sheet;

/// A fight as one fighter sees it when intents are declared.
///
/// Its methods panic if given a [`Who`] who is not in this fight.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(crate) view: View<'a>,
    pub(crate) who: Who,
    /// Whether he has heard the others' intents, as a player has and a tactic has not.
    pub(crate) has_heard: bool,
    /// What his sheet has him do, if that took a die.
    pub(crate) by_lot: Option<&'a Intent>,
}

impl<'a> Situation<'a> {
    pub(crate) fn of(view: View<'a>, who: Who) -> Self {
        Self { view, who, has_heard: false, by_lot: None }
    }

    /// Who declares.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who still stand.
    #[inline(always)]
    pub fn enemies(&self) -> Group {
        self.view.enemies(self.who)
    }

    /// Those on his side who still stand, himself included.
    pub fn allies(&self) -> Group {
        self.view.standing() - self.enemies()
    }

    /// Everybody who is out or gone, on any side.
    pub fn fallen(&self) -> Group {
        self.view.scene.cast.everybody() - self.view.standing()
    }

    /// What never changes of a fighter.
    #[inline]
    pub fn sheet(&self, who: Who) -> &'a Sheet {
        self.view.sheet(who)
    }

    /// How a fighter is now.
    #[inline]
    pub fn status(&self, who: Who) -> &'a Status {
        self.view.state.status(who)
    }

    /// Whether a fighter is under a restriction.
    #[inline]
    pub fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.view.conditions.is(who, restriction)
    }

    /// How far away somebody is, in rounds of running.
    pub fn distance(&self, to: Who) -> f64 {
        self.view.gap(self.who, to).in_rounds()
    }

    /// Whether the rules allow him this intent, and if not, which of them forbids it.
    ///
    /// A tactic cannot know here that he will be charged: see [`Intent::meeting_a_charge`].
    pub fn check(&self, intent: &Intent) -> Result<(), Error> {
        let heard = if self.has_heard { self.view.scene.cast.everybody() } else { Group::EMPTY };
        legal(self.view, self.who, intent, heard)
    }

    pub(crate) fn can(&self, intent: &Intent) -> bool {
        self.check(intent).is_ok()
    }

    #[inline]
    pub(crate) fn can_stand_up(&self) -> bool {
        self.is(self.who, Restriction::Floored) && self.can(&Intent::WAIT.task(Task::StandUp))
    }
}
