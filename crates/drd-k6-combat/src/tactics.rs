use dice_core::{Group, Who};

use crate::{
    Effects, Error, Fighter, InOrder, Intent, Means, Movement, Offer, Restriction, Spending, State,
    Status, Task, Use, distance::in_rounds, engine::Arena,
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

/// Attacks the first listed standing enemies within reach, to wound.
///
/// With none in reach he runs at the nearest. He loads an empty crossbow, stands up when floored,
/// and falls back on his weapon and then on his hands when he cannot cast or shoot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FirstEnemies;

impl Tactics for FirstEnemies {
    #[inline]
    fn declare(&self, now: &Situation<'_>) -> Intent {
        let Situation { who, arena, state, .. } = *now;
        let (status, enemies) = (now.status(who), now.enemies());
        let usual = arena.means(who, &Intent::WAIT);
        for means in [usual, Means::Weapon, Means::Unarmed] {
            let mut intent = Intent::attack(enemies.first()).means(means);
            let arms = arena.arms(state, who, &intent);
            let missiles =
                status.ammunition().filter(|_| arms.is_missile()).map_or(usize::MAX, usize::from);
            if missiles == 0 {
                continue;
            }
            if arms.weapon.used == Use::Crossbow && !status.is_loaded() {
                return Intent::WAIT.task(Task::Load);
            }
            if arms.reach.is_none()
                && now.is(who, Restriction::Floored)
                && now.check(&Intent::WAIT.task(Task::StandUp)).is_ok()
            {
                intent.task = Some(Task::StandUp);
            }
            let reach = || arena.reach(state, who, &intent, &arms);
            let within = enemies.iter().filter(
                |enemy| matches!(arena.gap(state, who, *enemy), gap if gap == 0 || gap <= reach()),
            );
            // How many a spell is made for says nothing about the weapon that he falls back on.
            let is_fallback = means != usual && now.fighter(who).targets.is_none();
            let most = if is_fallback { 1 } else { arena.kits[who].targets };
            intent.targets = within.take(most.min(missiles)).collect();
            if intent.targets.is_empty() {
                break;
            }
            // Only a wound or a restriction can make this attack impossible.
            if (status.serious == 0 && state.conditions.is_empty()) || now.check(&intent).is_ok() {
                return intent;
            }
        }
        close_in(now)
    }

    fn ignores_the_fallen(&self) -> bool {
        true
    }

    fn is_trusted(&self) -> bool {
        true
    }
}

/// With nobody to attack, he runs at the nearest enemy, or gets up first.
fn close_in(now: &Situation<'_>) -> Intent {
    let Situation { who, arena, state, .. } = *now;
    let nearest = now.enemies().iter().min_by_key(|enemy| arena.gap(state, who, *enemy));
    let run = nearest.map(|enemy| Intent::WAIT.movement(Movement::Approach(enemy)));
    let rise = now.is(who, Restriction::Floored).then_some(Intent::WAIT.task(Task::StandUp));
    run.into_iter().chain(rise).find(|intent| now.check(intent).is_ok()).unwrap_or(Intent::WAIT)
}

/// A fight as one fighter sees it when intents are declared.
///
/// Its methods panic if given a [`Who`] who is not in this fight.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub(crate) who: Who,
    pub(crate) arena: &'a Arena,
    pub(crate) state: &'a State,
    pub(crate) standing: Group,
}

impl Situation<'_> {
    /// Who declares.
    pub const fn who(&self) -> Who {
        self.who
    }

    /// His enemies who still stand.
    #[inline]
    pub fn enemies(&self) -> Group {
        self.arena.sides.enemies_of(self.who) & self.standing
    }

    /// Those on his side who still stand, himself included.
    pub fn allies(&self) -> Group {
        self.standing - self.arena.sides.enemies_of(self.who)
    }

    /// Everybody who is out or gone, on any side.
    pub fn fallen(&self) -> Group {
        Group::first_few(self.state.fighters.len()) - self.standing
    }

    /// A fighter as he entered the fight.
    pub fn fighter(&self, who: Who) -> &Fighter {
        &self.arena.sheets[who]
    }

    /// How a fighter is now.
    #[inline]
    pub fn status(&self, who: Who) -> &Status {
        &self.state.fighters[who].status
    }

    /// Whether a fighter is under a restriction.
    #[inline]
    pub fn is(&self, who: Who, restriction: Restriction) -> bool {
        self.state.is(who, restriction)
    }

    /// How far away somebody is, in rounds of running.
    pub fn distance(&self, to: Who) -> f64 {
        in_rounds(self.arena.gap(self.state, self.who, to))
    }

    /// Whether the rules allow him this intent, and if not, which of them forbids it.
    pub fn check(&self, intent: &Intent) -> Result<(), Error> {
        self.arena.check_intent(self.state, self.who, intent)
    }
}
