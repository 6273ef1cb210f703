use crate::fight::{Intent, Offer, Situation};
use crate::rules::Effects;

/// Declares each standing fighter's intent. A closure will do.
///
/// The choice must follow from the situation alone. An intent that the rules forbid ends the play
/// with a [`Illegal`](dice_core::Illegal) that holds this crate's [`Error`](crate::Error); [`Situation::check`] tells
/// beforehand.
///
/// ```
/// use drd_k6_combat::dice_core::Game;
/// use drd_k6_combat::{fight::*, tactic::*, *};
///
/// /// Whoever is down to 2 hit points parries. All else is left to the default.
/// fn careful(now: &Situation<'_>) -> Intent {
///     match now.status(now.who()).hp {
///         ..=2 => Intent::WAIT.task(Task::FullDefence),
///         _ => Sensible.declare(now),
///     }
/// }
///
/// let fighter = |name, side| Fighter::named(name).side(side).weapon(Preset::Sword);
/// let fighters = [fighter("a", "us"), fighter("b", "us"), fighter("c", "them")];
/// let fight = FightSetup::new(fighters).check()?.with_tactics(careful);
/// assert!(fight.simulate(10_000, 1)?.share(|end| end.winner == Some(0)) > 0.8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Tactics {
    /// The intent of one fighter.
    fn declare(&self, now: &Situation<'_>) -> Intent;

    /// What his successes go to, in order, once they are rolled. The last may be one success short: it
    /// is then begun, for somebody to finish.
    #[inline]
    fn spend(&self, offer: &Offer<'_>) -> Effects {
        offer.in_order()
    }

    /// Whether those who are out play no further part. Far more states merge then.
    fn ignores_the_fallen(&self) -> bool {
        false
    }

    /// Whether tests show that these tactics keep their promises. Until then a fight with them is
    /// checked, as [`Tuning::trusted`](dice_core::tuning::Tuning::trusted) tells.
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<F: Fn(&Situation<'_>) -> Intent> Tactics for F {
    fn declare(&self, now: &Situation<'_>) -> Intent {
        self(now)
    }
}
