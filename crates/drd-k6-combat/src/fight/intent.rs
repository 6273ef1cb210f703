//! Intents (Czech: záměry).

use dice_core::{Group, Who, ability::Counter, choice, setters};

use crate::rules::{BodyPart, Effect, Effects, Kind, Task};
use crate::sheet::{DamageType, ItemId, Known, Spare};

choice! {
    /// The ways to move.
    pub enum Move {
        /// Towards somebody.
        Approach = "approach",
        /// Away at half speed, still fighting.
        Retreat = "retreat",
        /// Away at a run.
        Flee = "flee",
    }
}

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

impl Movement {
    /// Its kind, and whom it is toward or away from.
    pub(crate) fn way(self) -> Option<(Move, Who)> {
        match self {
            Self::Stay => None,
            Self::Approach(other) => Some((Move::Approach, other)),
            Self::Retreat(other) => Some((Move::Retreat, other)),
            Self::Flee(other) => Some((Move::Flee, other)),
        }
    }

    pub(crate) fn draws_back(self) -> bool {
        matches!(self, Self::Retreat(_) | Self::Flee(_))
    }
}

/// What a task is done to, or with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    Nothing,
    Item(ItemId),
    Spare(Spare),
    /// The one whom he aims at, or finishes off.
    Fighter(Who),
    /// The hit points in it.
    Potion(u8),
    Remedy {
        patient: Who,
        points: u8,
    },
}

/// What a fighter means to do in a round (Czech: záměr).
///
/// ```
/// use drd_k6_combat::{Effect, fight::Intent, Task, dice_core::Who};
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
    /// The effect that [`Effect::Prevent`] stops, if not the target's task, movement and spell.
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
    /// The disadvantage that [`Effect::Hinder`] gives.
    pub inflicts: Kind,
    pub(crate) object: Object,
    pub(crate) spell: Option<Known>,
    /// The target whom he named first, if that is not the first listed.
    pub(crate) first_named: Option<Who>,
    pub(crate) meets_a_charge: bool,
    /// Whether what he draws goes into his off hand.
    pub(crate) off_hand: bool,
    /// The counter of his that falls by 1 for it.
    pub(crate) uses: Option<Counter>,
}

impl Default for Intent {
    #[inline]
    fn default() -> Self {
        Self::WAIT
    }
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
        inflicts: Kind::PoorVisibility,
        object: Object::Nothing,
        spell: None,
        first_named: None,
        meets_a_charge: false,
        off_hand: false,
        uses: None,
    };

    /// He attacks these, to wound.
    pub fn attack(targets: impl IntoIterator<Item = Who>) -> Self {
        Self { targets: targets.into_iter().collect(), ..Self::WAIT }
    }

    /// He finishes somebody off.
    pub const fn finish_off(victim: Who) -> Self {
        Self { task: Some(Task::FinishOff), object: Object::Fighter(victim), ..Self::WAIT }
    }

    /// He drinks a potion that gives back so many hit points.
    pub const fn drink(heals: u8) -> Self {
        Self { task: Some(Task::Drink), object: Object::Potion(heals), ..Self::WAIT }
    }

    /// He gives up, and leaves the fight at once.
    pub const fn surrender() -> Self {
        Self::WAIT.task(Task::Surrender)
    }

    /// He aims at somebody.
    pub const fn aim_at(target: Who) -> Self {
        Self { task: Some(Task::Aim), object: Object::Fighter(target), ..Self::WAIT }
    }

    /// He gives so many hit points back to somebody in contact.
    pub const fn heal(patient: Who, points: u8) -> Self {
        Self { task: Some(Task::Heal), object: Object::Remedy { patient, points }, ..Self::WAIT }
    }

    /// He also draws the weapon at this place among those that he `carries`, and attacks with that.
    pub const fn drawing(self, spare: u8) -> Self {
        Self { task: Some(Task::Draw), object: Object::Spare(Spare(spare)), ..self }
    }

    /// He also draws that weapon into his off hand, and attacks with both.
    pub const fn drawing_into_off_hand(self, spare: u8) -> Self {
        Self { off_hand: true, ..self.drawing(spare) }
    }

    /// He attacks with the spell at this place among his `spell` and his `spells`.
    pub const fn casting(self, spell: u8) -> Self {
        Self { spell: Some(Known(spell)), ..self }
    }

    /// If he attacks nobody and is charged, he stops and strikes back.
    pub const fn meeting_a_charge(self) -> Self {
        Self { meets_a_charge: true, ..self }
    }

    /// He also picks up the weapon that `owner` has dropped.
    pub const fn picking_up_weapon_of(self, owner: Who) -> Self {
        Self { task: Some(Task::PickUp), object: Object::Item(ItemId::weapon_of(owner)), ..self }
    }

    /// Sets what he wants to do to his targets, best first.
    pub fn aims(self, aims: impl IntoIterator<Item = Effect>) -> Self {
        Self { aims: aims.into_iter().collect(), ..self }
    }

    setters!(means: Means, prevents: Effect, damage_type: DamageType, body_part: BodyPart);
    setters!(modifier: i8, movement: Movement, inflicts: Kind);

    /// Sets what else he does. A task that is done to or with something has a method of its own.
    pub const fn task(self, task: Task) -> Self {
        Self { task: Some(task), object: Object::Nothing, ..self }
    }

    #[inline]
    pub(crate) fn does(&self, task: Task) -> bool {
        self.task == Some(task)
    }

    #[inline]
    pub(crate) fn item(&self) -> Option<ItemId> {
        let Object::Item(item) = self.object else { return None };
        self.does(Task::PickUp).then_some(item)
    }

    #[inline]
    pub(crate) fn spare(&self) -> Option<Spare> {
        let Object::Spare(spare) = self.object else { return None };
        (self.does(Task::Draw) || self.does(Task::Unsling)).then_some(spare)
    }

    pub(crate) fn victim(&self) -> Option<Who> {
        let Object::Fighter(victim) = self.object else { return None };
        self.does(Task::FinishOff).then_some(victim)
    }

    pub(crate) fn aims_at(&self) -> Option<Who> {
        let Object::Fighter(target) = self.object else { return None };
        self.does(Task::Aim).then_some(target)
    }

    pub(crate) fn patient(&self) -> Option<Who> {
        let Object::Remedy { patient, .. } = self.object else { return None };
        self.does(Task::Heal).then_some(patient)
    }

    /// He attacks one more, after those whom he has named.
    #[inline]
    pub(crate) fn name_target(&mut self, target: Who) {
        if let Some(first) = self.first_named.or(self.targets.first())
            && target < first
        {
            self.first_named = Some(first);
        }
        self.targets.insert(target);
    }

    pub(crate) fn name_targets(&mut self, named: &[Who]) {
        (self.targets, self.first_named) = (Group::EMPTY, None);
        named.iter().for_each(|target| self.name_target(*target));
    }

    /// The one whom he named first, and then the others as they are listed.
    pub(crate) fn targets_as_named(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        let first = self.targets & self.first_named.into_iter().collect();
        first.iter().chain((self.targets - first).iter())
    }

    /// Whether it is to wound with the weapon in his hand, as it is.
    #[inline]
    pub(crate) fn is_usual(&self) -> bool {
        self.means == Some(Means::Weapon)
            && self.task.is_none()
            && self.damage_type.is_none()
            && self.aims.set == Effects::WOUND.set
    }

    /// Whether a hold of his on `held` outlasts it.
    pub(crate) fn stays_with(&self, held: Who) -> bool {
        let attacks_no_other = self.targets.is_empty() || self.targets.contains(held);
        let tends_no_other =
            self.victim().or(self.patient()).or(self.aims_at()).is_none_or(|other| other == held);
        let stays = self.movement == Movement::Stay || self.movement == Movement::Approach(held);
        attacks_no_other && tends_no_other && stays
    }

    /// Whether he attacks somebody to get free of him, or past him.
    pub(crate) fn fights_free(&self) -> bool {
        !self.targets.is_empty()
            && (self.aims.has(Effect::BreakHold) || self.aims.has(Effect::Push))
    }
}
