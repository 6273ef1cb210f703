use dice_core::{Chance, Group, Who};

use super::{Error, Intent, Offer, Scene, Situation, View};
use crate::rules::{Effects, Event};

/// Answers the two questions that the chapter leaves to the fighters: with declarations, with
/// tactics, or by asking a player.
pub(crate) trait Decider {
    /// What it carries from one intent to the next, within a step.
    type Memory: Default;

    /// Those who declare anything.
    fn declarers(&self, view: View<'_>) -> Group {
        view.scene.cast.everybody()
    }

    /// What he means to do in this round, having heard nobody. `intent` comes as a wait and is
    /// changed in place, since returning one by value is measurably slower.
    fn intend(
        &self,
        now: Situation<'_>,
        intent: &mut Intent,
        memory: &mut Self::Memory,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error>;

    /// Checks what could not be checked until all had declared.
    fn have_declared(&self, _: View<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// What a player declares in place of that, having heard the others.
    fn ask(&self, now: Situation<'_>, _: &mut impl Chance<Event>) -> Intent {
        *now.view.intent(now.who)
    }

    /// Gives targets to the `intent` of one who meets a charge, from among the `chargers`.
    fn strike_back(
        &self,
        _: Situation<'_>,
        _intent: &mut Intent,
        _chargers: Group,
        _: &mut impl Chance<Event>,
    ) {
    }

    /// What his successes against one target go to, once the roll is known.
    fn spend(&self, offer: &Offer<'_>, chance: &mut impl Chance<Event>) -> Effects;

    /// The field that his answers came from.
    fn path<'a>(&'a self, scene: &'a Scene, who: Who) -> &'a str {
        scene.cast.path(who)
    }
}
