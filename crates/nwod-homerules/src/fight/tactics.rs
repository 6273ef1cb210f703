use dice_core::{Group, Who};

use super::{Action, FightState, scene::Scene};
use crate::{Fighter, Gun, Position, Status};

/// Chooses each fighter's action. A closure will do.
///
/// The choice must follow from the situation alone. An action that the rules forbid ends the play
/// with a [`Foul`](dice_core::Foul) that holds this crate's [`Error`](crate::Error).
///
/// ```
/// use nwod_homerules::dice_core::{Game, Who};
/// use nwod_homerules::*;
///
/// let gunman = |name| Fighter::new(Character::named(name).firearms(2)).weapon(Preset::Pistol);
/// let duel = FightSetup::new(Options::house(), 30, [gunman("patient"), gunman("hasty")]);
/// let duel = duel.check()?.with_tactics(|now: &Situation<'_>| {
///     let aims = now.who() == Who(0) && now.status(now.who()).aim() < 2;
///     if aims { Action::Aim } else { FirstEnemy.choose(now) }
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
    /// checked, as [`Game::is_trusted`](dice_core::Game::is_trusted) tells.
    fn is_trusted(&self) -> bool {
        false
    }
}

impl<F: Fn(&Situation<'_>) -> Action> Tactics for F {
    fn choose(&self, now: &Situation<'_>) -> Action {
        self(now)
    }
}

/// A fight as one fighter sees it when he is to act.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(super) who: Who,
    pub(super) scene: &'a Scene,
    pub(super) state: &'a FightState,
    /// What his sheet has him do, if that took a die.
    pub(super) by_lot: Option<Action>,
}

impl Situation<'_> {
    /// Who is to act.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who are not down.
    pub fn enemies(&self) -> Group {
        self.scene.sides.enemies_of(self.who) & self.state.standing()
    }

    /// His own side, himself and the down included.
    pub fn allies(&self) -> Group {
        Group::first_few(self.state.statuses.len()) - self.scene.sides.enemies_of(self.who)
    }

    /// A fighter as he entered the fight; in a [`Play`](crate::Play), as he entered this turn.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    pub fn fighter(&self, who: Who) -> &Fighter {
        &self.scene.fighters[who]
    }

    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    pub fn status(&self, who: Who) -> &Status {
        &self.state.statuses[who]
    }

    /// His gun, if he has one.
    pub fn gun(&self) -> Option<&Gun> {
        self.scene.arms[self.who].gun()
    }

    /// The rounds in his gun; 0 without one.
    pub fn rounds_left(&self) -> i32 {
        self.gun().map_or(0, |gun| self.status(self.who).rounds_in(gun))
    }

    /// How far his enemies are, in metres; on a map, the nearest who stands.
    pub fn distance_m(&self) -> f64 {
        let each = self.enemies().iter().map(|enemy| self.distance_to(enemy));
        each.reduce(f64::min).unwrap_or(self.scene.distances_m[self.who])
    }

    /// How far somebody is, in metres.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    pub fn distance_to(&self, who: Who) -> f64 {
        self.scene.distance_m(self.state, self.who, who)
    }

    /// Where somebody stands, if there is a map.
    pub fn position(&self, who: Who) -> Option<Position> {
        self.state.map.get(who.index()).map(|spot| spot.position)
    }

    /// Whether he has just chosen [`Action::Move`], and now chooses what he does there.
    pub const fn has_moved(&self) -> bool {
        self.state.moved.is_some()
    }
}
