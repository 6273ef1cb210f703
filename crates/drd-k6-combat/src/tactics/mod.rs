//! Who decides in a whole fight.

mod first_enemies;

use dice_core::{Group, Who};

pub use first_enemies::FirstEnemies;

use crate::{
    Effects, Error, Fighter, InOrder, Intent, Offer, Restriction, Spending, State, Status,
    scene::Scene,
};

/// Declares each standing fighter's intent. A closure will do.
///
/// The choice must follow from the situation alone. An intent that the rules forbid ends the play
/// with a [`Foul`](dice_core::Foul) that holds this crate's [`Error`]; [`Situation::check`] tells
/// beforehand.
///
/// ```
/// use drd_k6_combat::dice_core::Game;
/// use drd_k6_combat::*;
///
/// /// Everybody goes for the weakest enemy.
/// fn gang_up(now: &Situation<'_>) -> Intent {
///     Intent::attack(now.enemies().iter().min_by_key(|enemy| now.status(*enemy).hp()))
/// }
///
/// let fighter = |name, side| Fighter::named(name).side(side).weapon(Preset::Sword);
/// let fighters = [fighter("a", "us"), fighter("b", "us"), fighter("c", "them")];
/// let fight = FightSetup::new(fighters).check()?.with_tactics(gang_up);
/// assert!(fight.simulate(10_000, 1)?.share(|end| end.winner == Some(0)) > 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Tactics {
    /// The intent of one fighter.
    fn declare(&self, now: &Situation<'_>) -> Intent;

    /// What his successes go to, once they are rolled.
    fn spend(&self, offer: &Offer<'_>) -> Effects {
        InOrder.spend(offer)
    }

    /// Whether those who are out play no further part. Far more states merge then.
    fn ignores_the_fallen(&self) -> bool {
        false
    }

    /// Whether tests show that these tactics keep their promises. Until then a fight with them is
    /// checked, as [`Game::is_trusted`](dice_core::Game::is_trusted) tells.
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<F: Fn(&Situation<'_>) -> Intent> Tactics for F {
    fn declare(&self, now: &Situation<'_>) -> Intent {
        self(now)
    }
}

/// A fight as one fighter sees it when intents are declared.
///
/// Its methods panic if given a [`Who`] who is not in this fight.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(crate) who: Who,
    pub(crate) scene: &'a Scene,
    pub(crate) state: &'a State,
    pub(crate) standing: Group,
    /// What his sheet has him do, if that took a die.
    pub(crate) by_lot: Option<Intent>,
}

impl Situation<'_> {
    /// Who declares.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who still stand.
    pub fn enemies(&self) -> Group {
        self.scene.sides.enemies_of(self.who) & self.standing
    }

    /// Those on his side who still stand, himself included.
    pub fn allies(&self) -> Group {
        self.standing - self.scene.sides.enemies_of(self.who)
    }

    /// Everybody who is out or gone, on any side.
    pub fn fallen(&self) -> Group {
        Group::first_few(self.state.fighters.len()) - self.standing
    }

    /// A fighter as he entered the fight; in a [`Play`](crate::Play), as he entered this round.
    pub fn fighter(&self, who: Who) -> &Fighter {
        &self.scene.sheets[who]
    }

    /// How a fighter is now.
    pub fn status(&self, who: Who) -> &Status {
        self.state.status(who)
    }

    /// Whether a fighter is under a restriction.
    pub fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.state.is(who, restriction)
    }

    /// How far away somebody is, in rounds of running.
    pub fn distance(&self, to: Who) -> f64 {
        self.scene.gap(self.state, self.who, to).in_rounds()
    }

    /// Whether the rules allow him this intent, and if not, which of them forbids it.
    ///
    /// He cannot know here that he will be charged: see [`Intent::meeting_a_charge`].
    pub fn check(&self, intent: &Intent) -> Result<(), Error> {
        self.scene.check_intent(self.state, self.who, intent)?;
        self.scene.check_own_reach(self.state, self.who, intent, intent.targets.iter())
    }
}
