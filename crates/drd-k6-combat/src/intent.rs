use dice_core::{Group, Who, choice};

use crate::{BodyPart, DamageType, Effect, Effects, Task};

choice! {
    /// What an attack is made with.
    pub enum Means {
        /// His weapon or weapons.
        Weapon = "weapon",
        /// His melee weapon, thrown.
        Throw = "throw",
        /// His spell.
        Spell = "spell",
        /// His bare hands.
        Unarmed = "unarmed",
        /// The weapon that he picks up in this round.
        Item = "item",
    }
}

/// How a fighter moves. One who attacks hand to hand closes in by himself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Movement {
    /// He keeps his place, give or take a few steps.
    #[default]
    Stay,
    /// Towards somebody, as fast as all else that he does allows.
    Approach(Who),
    /// Away from somebody at half speed, still facing him.
    Retreat(Who),
    /// Away from somebody at a run, with his back turned.
    Flee(Who),
}

/// What a fighter means to do in a round (Czech: záměr).
///
/// ```
/// use drd_k6_combat::{Effect, Intent, Task, dice_core::Who};
///
/// let trip = Intent::attack([Who(1)]).aims([Effect::Floor, Effect::Wound]).task(Task::Draw);
/// assert_eq!(trip.aims[0], Effect::Floor);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[must_use]
pub struct Intent {
    /// Whom he attacks.
    pub targets: Group,
    /// With what; by default his spell if it can attack, and otherwise his weapon.
    pub means: Option<Means>,
    /// What he wants to do to them, best first. Successes can go to nothing else.
    pub aims: Effects,
    /// The effect that [`Effect::Prevent`] stops, if not the target's task and movement.
    pub prevents: Option<Effect>,
    /// The type of damage, where his weapon has several.
    pub damage_type: Option<DamageType>,
    /// Where a serious wound would land.
    pub body_part: BodyPart,
    /// The game master's modifier to his roll for success.
    pub modifier: i8,
    /// What else he does.
    pub task: Option<Task>,
    /// How he moves.
    pub movement: Movement,
    /// The item picked up, the fighter finished off, or the hit points in a potion.
    pub(crate) object: Option<u8>,
}

impl Intent {
    /// He does nothing but defend himself.
    pub const WAIT: Self = Self {
        targets: Group::EMPTY,
        means: None,
        aims: Effects::WOUND,
        prevents: None,
        damage_type: None,
        body_part: BodyPart::Leg,
        modifier: 0,
        task: None,
        movement: Movement::Stay,
        object: None,
    };

    /// He attacks these, to wound.
    #[inline]
    pub fn attack(targets: impl IntoIterator<Item = Who>) -> Self {
        Self { targets: targets.into_iter().collect(), ..Self::WAIT }
    }

    /// He finishes somebody off.
    pub const fn finish_off(victim: Who) -> Self {
        Self { task: Some(Task::FinishOff), object: Some(victim.0), ..Self::WAIT }
    }

    /// He drinks a potion that gives back so many hit points.
    pub const fn drink(heals: u8) -> Self {
        Self { task: Some(Task::Drink), object: Some(heals), ..Self::WAIT }
    }

    /// He also picks up the weapon that `owner` has dropped.
    pub const fn picking_up_weapon_of(self, owner: Who) -> Self {
        Self { task: Some(Task::PickUp), object: Some(owner.0), ..self }
    }

    /// Sets what he attacks with.
    pub const fn means(self, means: Means) -> Self {
        Self { means: Some(means), ..self }
    }

    /// Sets what he wants to do to his targets, best first.
    pub fn aims(self, aims: impl IntoIterator<Item = Effect>) -> Self {
        Self { aims: aims.into_iter().collect(), ..self }
    }

    /// Sets the effect that [`Effect::Prevent`] stops.
    pub const fn prevents(self, effect: Effect) -> Self {
        Self { prevents: Some(effect), ..self }
    }

    /// Sets the type of damage.
    pub const fn damage_type(self, damage_type: DamageType) -> Self {
        Self { damage_type: Some(damage_type), ..self }
    }

    /// Sets where a serious wound would land.
    pub const fn body_part(self, body_part: BodyPart) -> Self {
        Self { body_part, ..self }
    }

    /// Sets the game master's modifier.
    pub const fn modifier(self, modifier: i8) -> Self {
        Self { modifier, ..self }
    }

    /// Sets what else he does. Picking up, finishing off and healing have methods of their own.
    pub const fn task(self, task: Task) -> Self {
        Self { task: Some(task), object: None, ..self }
    }

    /// Sets how he moves.
    pub const fn movement(self, movement: Movement) -> Self {
        Self { movement, ..self }
    }

    #[inline]
    pub(crate) fn does(&self, task: Task) -> bool {
        self.task == Some(task)
    }

    #[inline]
    pub(crate) fn item(&self) -> Option<u8> {
        self.object.filter(|_| self.does(Task::PickUp))
    }

    #[inline]
    pub(crate) fn victim(&self) -> Option<Who> {
        self.object.filter(|_| self.does(Task::FinishOff)).map(Who)
    }

    /// Whether he attacks somebody to get free of him, or past him.
    pub(crate) fn fights_free(&self) -> bool {
        let frees = |aim: &Effect| matches!(aim, Effect::BreakHold | Effect::Push);
        !self.targets.is_empty() && self.aims.iter().any(frees)
    }
}
