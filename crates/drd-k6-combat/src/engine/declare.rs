//! Which intents the rules allow.

use dice_core::{Group, Who};

use super::{
    Arena, State, in_fighter,
    movement::ROOTED,
    state::{Fall, Plan},
};
use crate::{
    Effect, Error, Grip, Intent, Lasts, Means, Movement, Pace, Problem, Range, Restriction, Task,
    Use, distance::in_rounds, error::require,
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
        // A hold ends when the holder turns to somebody else, or leaves.
        let fighters = &state.fighters;
        state.conditions.retain(|condition| {
            let holder = condition.by.and_then(|by| fighters.get(usize::from(by)));
            holder.filter(|_| condition.lasts == Lasts::Held).is_none_or(|holder| {
                let Intent { targets, movement, .. } = holder.plan.intent;
                let stays_with_him = targets.is_empty() || targets.contains(condition.on);
                stays_with_him && movement == Movement::Stay && !holder.status.is_out()
            })
        });
        Ok(())
    }

    #[inline]
    pub(crate) fn check_intent(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
    ) -> Result<(), Error> {
        let status = &state.fighters[who].status;
        let is_idle = intent.targets.is_empty() && intent.task.is_none();
        let can_crawl = !status.is_unconscious() && !status.escaped;
        if (status.is_out() || status.escaped)
            && !(is_idle && (can_crawl || intent.movement == Movement::Stay))
        {
            return Err(Error::new(
                "who",
                Problem::CannotAct { name: self.sheets[who].name.clone() },
            ));
        }
        if let Some(task) = intent.task {
            self.check_task(state, who, intent, task)?;
        }
        if let Movement::Approach(other) | Movement::Retreat(other) | Movement::Flee(other) =
            intent.movement
        {
            require(
                other != who && other.index() < self.sheets.len(),
                "movement",
                Problem::NeedsTarget,
            )?;
            let least =
                if matches!(intent.movement, Movement::Flee(_)) { Pace::Run } else { Pace::Half };
            require(self.pace(state, who, intent) >= least, "movement", Problem::CannotMoveSo)?;
            if status.fall() == Fall::Standing && !intent.aims.contains(&Effect::BreakHold) {
                forbid(state, who, ROOTED, "movement")?;
            }
        }
        if intent.targets.is_empty() { Ok(()) } else { self.check_attack(state, who, intent) }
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
        if let Some(left) = status.ammunition.filter(|_| arms.is_missile()) {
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

    fn check_task(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        task: Task,
    ) -> Result<(), Error> {
        let frees_himself = !intent.targets.is_empty()
            && intent.aims.iter().any(|aim| matches!(aim, Effect::BreakHold | Effect::Push));
        match task {
            Task::Load => {
                let weapon = self.arms(state, who, &Intent::WAIT.means(Means::Weapon)).weapon;
                require(weapon.used == Use::Crossbow, "task", Problem::NothingToLoad)
            }
            Task::Ward => {
                require(self.sheets[who].spell.is_some(), "task", Problem::NoSpell)?;
                forbid(state, who, &[Restriction::Silenced], "task")
            }
            Task::StandUp if !frees_himself => {
                forbid(state, who, &[Restriction::Pinned, Restriction::ArmPinned], "task")
            }
            Task::FinishOff => {
                let victim = Who(intent.object);
                let is_out = state.fighters.get(victim.index()).is_some_and(|v| v.status.is_out());
                require(is_out && self.gap(state, who, victim) == 0, "victim", Problem::NotHelpless)
            }
            Task::PickUp => {
                let prop = intent.object;
                let exists = usize::from(prop) < self.props.len() && self.is_loose(prop);
                require(exists, "item", Problem::NoWeaponToPickUp)?;
                // What two have hold of can be tugged for.
                let holders = state.holders(prop);
                let is_wielded = state
                    .fighters
                    .iter()
                    .any(|f| f.status.wields == Some(prop) && !f.status.is_out());
                let is_free = holders.contains(who) || (holders & state.standing()).is_empty();
                require(is_free && !is_wielded, "item", Problem::ItemIsHeld)?;
                if frees_himself {
                    Ok(())
                } else {
                    forbid(state, who, &[Restriction::Blocked, Restriction::Pinned], "item")
                }
            }
            _ => Ok(()),
        }
    }
}

fn forbid(state: &State, who: Who, restrictions: &[Restriction], path: &str) -> Result<(), Error> {
    match state.first_of(who, restrictions) {
        Some(restriction) => Err(Error::new(path, Problem::Restricted { restriction })),
        None => Ok(()),
    }
}
