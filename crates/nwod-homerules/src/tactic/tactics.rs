use crate::fight::{Action, Situation};

/// Chooses each fighter's action. A closure will do.
///
/// The choice must follow from the situation alone. An action that the rules forbid ends the play
/// with a [`Illegal`](dice_core::Illegal) that holds this crate's [`Error`](crate::Error).
///
/// ```
/// use nwod_homerules::dice_core::{Game, Who};
/// use nwod_homerules::{fight::*, tactic::*, *};
///
/// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
/// let duel = FightSetup::new(Options::house(), 30, [gunman("patient"), gunman("hasty")]);
/// let duel = duel.check()?.with_tactics(|now: &Situation<'_>| {
///     let aims = now.who() == Who(0) && now.status(now.who()).aimed < 2;
///     if aims { Action::Aim } else { Sensible.choose(now) }
/// });
/// // Patience does not pay.
/// assert!(duel.simulate(20_000, 1)?.share(|end| end.winner == Some(0)) < 0.4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Tactics {
    /// The action of the fighter whose place it is.
    fn choose(&self, now: &Situation<'_>) -> Action;

    /// Whether the choice looks only at those who stand, at their wounds and places, and at the
    /// fighter's own gun and aim, and heals only as a sheet's `heals` does. Far more states merge then.
    fn is_simple(&self) -> bool {
        false
    }

    /// Whether tests show that these tactics keep their promises. Until then a fight with them is
    /// checked, as [`Tuning::trusted`](dice_core::tuning::Tuning::trusted) tells.
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<F: Fn(&Situation<'_>) -> Action> Tactics for F {
    fn choose(&self, now: &Situation<'_>) -> Action {
        self(now)
    }
}
