//! Which intents the rules allow.

use dice_core::{Group, Who};

use super::{Arena, State, in_fighter, movement::ROOTED, state::Plan};
use crate::{
    Effect, Error, Grip, Intent, Means, Movement, Pace, Problem, Range, Restriction, Task, Use,
    distance::in_rounds, error::require,
};

impl Arena {
    /// Everybody declares, seeing nobody else's intent.
    #[inline]
    pub(super) fn declare(
        &self,
        state: &mut State,
        intent_of: impl Fn(Who, &State) -> Intent,
    ) -> Result<(), Error> {
        for who in state.everybody() {
            let intent = intent_of(who, state);
            self.check_intent(state, who, &intent).map_err(|error| in_fighter(error, who))?;
            state.fighters[who].plan = Plan::new(intent, state.fighters[who].status.fall());
        }
        state.let_go();
        Ok(())
    }

    #[inline]
    pub(crate) fn check_intent(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
    ) -> Result<(), Error> {
        self.check_able(state, who, intent)?;
        if let Some(task) = intent.task {
            self.check_task(state, who, intent, task)?;
        }
        self.check_movement(state, who, intent)?;
        if intent.prevents.is_some() && !intent.aims.contains(&Effect::Prevent) {
            return Err(Error::new("prevents", Problem::OutsideIntent { effect: Effect::Prevent }));
        }
        if intent.targets.is_empty() { Ok(()) } else { self.check_attack(state, who, intent) }
    }

    /// One who is out can still crawl. The unconscious and the gone do nothing.
    #[inline]
    fn check_able(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        let (status, sheet) = (&state.fighters[who].status, &self.sheets[who]);
        let acts = !intent.targets.is_empty() || intent.task.is_some();
        let stirs = acts || intent.movement != Movement::Stay;
        if (acts && status.is_out()) || (stirs && (status.is_unconscious() || status.escaped)) {
            return Err(Error::new("who", Problem::CannotAct { name: sheet.name.clone() }));
        }
        Ok(())
    }

    #[inline]
    fn check_movement(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        let (other, least) = match intent.movement {
            Movement::Stay => return Ok(()),
            Movement::Approach(other) | Movement::Retreat(other) => (other, Pace::Half),
            Movement::Flee(other) => (other, Pace::Run),
        };
        let is_another = other != who && other.index() < self.sheets.len();
        require(is_another, "movement", Problem::NeedsTarget)?;
        require(self.pace(state, who, intent) >= least, "movement", Problem::CannotMoveSo)?;
        let crawls = state.fighters[who].status.is_out();
        if crawls || intent.fights_free() { Ok(()) } else { forbid(state, who, ROOTED, "movement") }
    }

    #[inline]
    fn check_attack(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        let (status, arms) = (&state.fighters[who].status, self.arms(state, who, intent));
        let others = Group::first_few(self.sheets.len()) - Group::of(who);
        require((intent.targets - others).is_empty(), "targets", Problem::NeedsTarget)?;
        match self.means(who, intent) {
            Means::Spell => {
                require(self.sheets[who].spell.is_some(), "means", Problem::NoSpell)?;
                require(arms.bolt.is_some(), "means", Problem::DefensiveSpell)?;
                require(!intent.does(Task::Ward), "task", Problem::TwoSpells)?;
                forbid(state, who, &[Restriction::Silenced], "means")?;
            }
            Means::Throw => {
                let flies = matches!(arms.weapon.used, Use::Melee | Use::Thrown);
                require(
                    flies && arms.weapon.reach != Range::Contact,
                    "means",
                    Problem::NotThrowable,
                )?;
            }
            Means::Item => {
                let weapon =
                    intent.item().and_then(|prop| self.props[usize::from(prop)].weapon.as_ref());
                let (_, traits) =
                    weapon.ok_or_else(|| Error::new("means", Problem::NoWeaponToPickUp))?;
                self.kits[who]
                    .check_hands(*traits, self.sheets[who].shield)
                    .map_err(|e| Error::new("item", e.problem))?;
            }
            Means::Weapon | Means::Unarmed => {}
        }
        if let Some(task) = intent.task {
            require(
                task.leaves_time_to_strike() && arms.reach.is_none(),
                "task",
                Problem::DoesNotFit { task },
            )?;
        }
        let flees = matches!(intent.movement, Movement::Flee(_));
        require(!flees || arms.reach.is_some(), "movement", Problem::CannotMoveSo)?;
        require(
            arms.weapon.grip != Grip::TwoHanded || state.has_both_arms(who),
            "weapon",
            Problem::ArmUnusable,
        )?;
        require(arms.weapon.used != Use::Crossbow || status.loaded, "loaded", Problem::Unloaded)?;
        // A spear that nobody has counted is the only one that he has.
        let missiles = status.ammunition.or(arms.leaves_his_hand().then_some(1));
        if let Some(left) = missiles.filter(|_| arms.is_missile()) {
            let needed = if arms.weapon.area { 1 } else { intent.targets.len() };
            require(
                usize::from(left) >= needed,
                "ammunition",
                Problem::OutOfAmmunition { left: left.into() },
            )?;
        }
        if let Some(damage_type) = intent.damage_type {
            require(
                arms.damage_type == damage_type,
                "damage_type",
                Problem::WrongDamageType { damage_type },
            )?;
        }
        if let Some(&effect) =
            intent.aims.iter().find(|e| arms.reach.is_some() && e.needs_contact())
        {
            return Err(Error::new("aims", Problem::NeedsContact { effect }));
        }
        for target in intent.targets.iter() {
            let has_gaps =
                !intent.aims.contains(&Effect::BypassArmor) || self.sheets[target].incomplete_armor;
            require(has_gaps, "aims", Problem::ArmorIsComplete)?;
            require(!state.fighters[target].status.escaped, "targets", Problem::NeedsTarget)?;
            let gap = self.gap(state, who, target);
            if gap > 0 {
                let reach = self.reach(state, who, intent, &arms);
                let problem =
                    Problem::OutOfReach { distance: in_rounds(gap), reach: in_rounds(reach) };
                require(gap <= reach, "targets", problem)?;
            }
        }
        Ok(())
    }
}

/// Fails if he is under any of the `restrictions`.
pub(super) fn forbid(
    state: &State,
    who: Who,
    restrictions: &[Restriction],
    path: &str,
) -> Result<(), Error> {
    match state.first_of(who, restrictions) {
        Some(restriction) => Err(Error::new(path, Problem::Restricted { restriction })),
        None => Ok(()),
    }
}
