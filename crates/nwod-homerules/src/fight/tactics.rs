use dice_core::{Group, Who};

use super::{Arena, FightState};
use crate::{DamageType, Fighter, Gun, Status, Swing, Trigger, weapon::Arm};

/// What a fighter does with his action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    Wait,
    /// Aims, for +1 die a turn and at most +3.
    Aim,
    /// Fills his gun.
    Reload,
    /// Shoots at somebody.
    Shoot(Who, Trigger),
    /// Strikes at somebody.
    Strike(Who, Swing),
    /// Heals somebody, or himself, of so many points of one type.
    Heal(Who, DamageType, u8),
}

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

    /// Whether the choice looks only at who stands and at the fighter's own gun and aim, and never
    /// heals. Far more states merge then.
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

/// Attacks the first listed enemy who is not down; reloads when empty; aims when only that reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstEnemy;

impl Tactics for FirstEnemy {
    #[inline]
    fn choose(&self, now: &Situation<'_>) -> Action {
        let Some(target) = now.enemies().first() else { return Action::Wait };
        let Some(gun) = now.gun() else { return Action::Strike(target, Swing::default()) };
        let has_aimed = now.status(now.who).aim() > 0;
        match now.rounds_left() {
            0 => Action::Reload,
            _ if gun.find_band(now.distance_m(), has_aimed).is_none() => Action::Aim,
            rounds => {
                Action::Shoot(target, Trigger::bullets(rounds.min(now.fighter(now.who).bullets)))
            }
        }
    }

    fn is_simple(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// A fight as one fighter sees it when he is to act.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(super) who: Who,
    pub(super) arena: &'a Arena,
    pub(super) state: &'a FightState,
}

impl Situation<'_> {
    /// Who is to act.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who are not down.
    #[inline]
    pub fn enemies(&self) -> Group {
        self.arena.sides.enemies_of(self.who) & self.state.standing()
    }

    /// His own side, himself and the down included.
    pub fn allies(&self) -> Group {
        Group::first_few(self.state.statuses.len()) - self.arena.sides.enemies_of(self.who)
    }

    /// A fighter as he entered the fight.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    #[inline]
    pub fn fighter(&self, who: Who) -> &Fighter {
        &self.arena.fighters[who]
    }

    /// How a fighter is now.
    ///
    /// # Panics
    /// If `who` is not in this fight.
    #[inline]
    pub fn status(&self, who: Who) -> &Status {
        &self.state.statuses[who]
    }

    /// His gun, if he has one.
    #[inline]
    pub fn gun(&self) -> Option<&Gun> {
        match &self.arena.arms[self.who] {
            Arm::Gun(gun) => Some(gun),
            Arm::Melee(_) => None,
        }
    }

    /// The rounds in his gun; 0 without one.
    #[inline]
    pub fn rounds_left(&self) -> i32 {
        let left = self.status(self.who).rounds_left;
        self.gun().map_or(0, |gun| left.map_or(gun.rounds(), i32::from))
    }

    /// How far his enemies are, in metres.
    #[inline]
    pub fn distance_m(&self) -> f64 {
        self.arena.distances_m[self.who]
    }
}
