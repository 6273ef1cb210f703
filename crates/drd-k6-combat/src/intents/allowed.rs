//! Which intents the rules allow (Czech: půjde to udělat?). How far he reaches is in `reach`.

use dice_core::{Group, Who};

use crate::{
    Effect, Error, Grip, Intent, Means, Movement, Pace, Problem, Restriction, State, Task,
    arms::Arms, error::require, movement::ROOTED, scene::Scene,
};

impl Scene {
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
    fn check_able(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        let status = state.status(who);
        let acts = !intent.targets.is_empty() || intent.task.is_some();
        let stirs = acts || intent.movement != Movement::Stay;
        if (acts && status.is_out()) || (stirs && (status.is_unconscious() || status.escaped)) {
            let name = self.sheets[who].name.clone();
            return Err(Error::new("who", Problem::CannotAct { name }));
        }
        if self.sheets[who].immobile && intent.task.is_some() {
            return Err(Error::new(
                "task",
                Problem::Immobile { name: self.sheets[who].name.clone() },
            ));
        }
        let only_struggles = intent.task.is_none() && *intent.aims == [Effect::BreakHold];
        let only_defends = intent.targets.is_empty() && intent.does(Task::FullDefence);
        require(
            !acts || only_struggles || only_defends || !state.has_no_arm(who),
            "who",
            Problem::NoArm,
        )?;
        Ok(())
    }

    fn check_movement(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        let (other, least) = match intent.movement {
            Movement::Stay => return Ok(()),
            Movement::Approach(other) | Movement::Retreat(other) => (other, Pace::Half),
            Movement::Flee(other) => (other, Pace::Run),
        };
        require(self.others(who).contains(other), "movement", Problem::NeedsTarget)?;
        require(self.pace(state, who, intent) >= least, "movement", Problem::CannotMoveSo)?;
        let crawls = state.status(who).is_out();
        if crawls || intent.fights_free() { Ok(()) } else { state.forbid(who, ROOTED, "movement") }
    }

    fn check_attack(&self, state: &State, who: Who, intent: &Intent) -> Result<(), Error> {
        require((intent.targets - self.others(who)).is_empty(), "targets", Problem::NeedsTarget)?;
        let arms = self.arms(state, who, intent);
        self.check_means(state, who, intent, &arms)?;
        if let Some(task) = intent.task {
            require(task.leaves_time_for(&arms), "task", Problem::DoesNotFit { task })?;
        }
        let flees = matches!(intent.movement, Movement::Flee(_));
        require(!flees || !arms.is_melee(), "movement", Problem::CannotMoveSo)?;
        let has_the_arms = arms.weapon.grip != Grip::TwoHanded || state.has_both_arms(who);
        require(has_the_arms, "weapon", Problem::ArmUnusable)?;
        state.status(who).check_ammunition(&arms, intent.targets)?;
        if let Some(damage_type) = intent.damage_type.filter(|picked| *picked != arms.damage_type) {
            return Err(Error::new("damage_type", Problem::WrongDamageType { damage_type }));
        }
        if let Some(&effect) = intent.aims.iter().find(|e| !arms.is_melee() && e.needs_contact()) {
            return Err(Error::new("aims", Problem::NeedsContact { effect }));
        }
        let bypasses_armor = intent.aims.contains(&Effect::BypassArmor);
        intent.targets.iter().try_for_each(|target| {
            let has_gaps = self.sheets[target].incomplete_armor;
            require(!bypasses_armor || has_gaps, "aims", Problem::ArmorIsComplete)?;
            require(!state.status(target).escaped, "targets", Problem::NeedsTarget)
        })
    }

    /// Whether he has what he means to attack with.
    fn check_means(
        &self,
        state: &State,
        who: Who,
        intent: &Intent,
        arms: &Arms,
    ) -> Result<(), Error> {
        match arms.means {
            Means::Spell => {
                require(!self.equipment[who].spells.is_empty(), "means", Problem::NoSpell)?;
                require(arms.spell.is_some(), "means", Problem::DefensiveSpell)?;
                require(!intent.does(Task::Ward), "task", Problem::TwoSpells)?;
                require(state.status(who).casts != Some(0), "casts", Problem::OutOfCasts)?;
                state.forbid(who, &[Restriction::Silenced], "means")
            }
            Means::Throw => require(arms.weapon.can_be_thrown(), "means", Problem::NotThrowable),
            Means::Item => {
                let weapon = intent.item().and_then(|item| self.things[item].weapon);
                require(weapon.is_some(), "means", Problem::NoWeaponToPickUp)
            }
            Means::Weapon | Means::Unarmed => Ok(()),
        }
    }

    /// Everybody in the scene but him.
    pub(crate) fn others(&self, who: Who) -> Group {
        Group::first_few(self.sheets.len()) - Group::of(who)
    }
}

impl State {
    /// Fails if he is under any of the `restrictions`.
    pub(crate) fn forbid(
        &self,
        who: Who,
        restrictions: &[Restriction],
        path: &str,
    ) -> Result<(), Error> {
        match self.first_of(who, restrictions) {
            Some(restriction) => Err(Error::new(path, Problem::Restricted { restriction })),
            None => Ok(()),
        }
    }
}
