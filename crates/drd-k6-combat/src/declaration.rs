use dice_core::{Roster, Within, choice, in_range, setup};

use crate::{
    BodyPart, DamageType, Effect, Effects, Error, Intent, Means, Movement, Problem, Task,
    error::{at, require},
};

setup! {
    /// An [`Intent`] with names in it, as a scenario gives it.
    pub struct Declaration {
        required {
            /// Whose intent it is.
            who: String,
        }
        optional {
            /// Whom he attacks.
            targets: Vec<String> = Vec::new(),
            /// With what; by default his spell if it can attack, and otherwise his weapon.
            means: Option<Means> = None,
            /// What he wants to do to them, best first.
            aims: Vec<Effect> = vec![Effect::Wound],
            /// What his successes do go to, chosen once the roll is known. Without it, his aims in order.
            spend: Option<Vec<Effect>> = None,
            /// The effect that `prevent` stops, if not the target's task and movement.
            prevents: Option<Effect> = None,
            /// The type of damage, where his weapon has several.
            damage_type: Option<DamageType> = None,
            /// Where a serious wound would land.
            body_part: BodyPart = BodyPart::Leg,
            /// The game master's modifier to his roll for success.
            modifier: i32 = 0,
            /// What else he does.
            task: Option<Task> = None,
            /// The item that he picks up.
            item: Option<String> = None,
            /// The one whom he finishes off.
            victim: Option<String> = None,
            /// The hit points in the potion that he drinks.
            heals: i32 = 0,
            /// How he moves.
            movement: Option<Move> = None,
            /// Whom he moves towards or away from, if not his first target.
            relative_to: Option<String> = None,
        }
    }
}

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

impl Declaration {
    /// Declares an attack on one target, to wound.
    pub fn attack(who: &str, target: &str) -> Self {
        Self::new(who).targets([target.into()])
    }

    pub(crate) fn to_intent(&self, fighters: &Roster, items: &Roster) -> Result<Intent, Error> {
        let mut seen = Roster::default();
        let targets =
            self.targets.iter().map(|name| seen.add(name).and_then(|_| fighters.find(name)));
        let targets = targets.collect::<Result<Vec<_>, _>>().map_err(at("targets"))?;
        let aims = Effects::new(&self.aims).within("aims")?;
        let says_how = self.means.is_some() || self.damage_type.is_some() || self.spend.is_some();
        let is_attack = aims != Effects::WOUND || says_how;
        require(!is_attack || !targets.is_empty(), "targets", Problem::NeedsTarget)?;
        in_range("modifier", self.modifier, -100..=100)?;

        let relative_to = self.relative_to.as_ref().map(|name| fighters.find(name)).transpose();
        let relative_to = relative_to.map_err(at("relative_to"))?.or(targets.first().copied());
        let other = || {
            relative_to.ok_or(Error::new("relative_to", Problem::NeededWith { other: "movement" }))
        };
        let movement = match self.movement {
            Some(Move::Approach) => Movement::Approach(other()?),
            Some(Move::Retreat) => Movement::Retreat(other()?),
            Some(Move::Flee) => Movement::Flee(other()?),
            None => {
                let needed = Problem::NeededWith { other: "relative_to" };
                require(self.relative_to.is_none(), "movement", needed).map(|()| Movement::Stay)?
            }
        };
        let (task, object) = self.task_and_object(fighters, items)?;
        Ok(Intent {
            targets: targets.into_iter().collect(),
            means: self.means,
            aims,
            prevents: self.prevents,
            damage_type: self.damage_type,
            body_part: self.body_part,
            modifier: self.modifier as i8,
            task,
            movement,
            object,
        })
    }

    /// What he has said that his successes go to, all of which he must have declared.
    pub(crate) fn choice(&self) -> Result<Option<Effects>, Error> {
        let Some(spend) = &self.spend else { return Ok(None) };
        match spend.iter().find(|effect| !self.aims.contains(effect)) {
            Some(&effect) => Err(Error::new("spend", Problem::OutsideIntent { effect })),
            None => Effects::new(spend).map(Some).within("spend"),
        }
    }

    /// An item, a victim or a potion says by itself which task is meant.
    fn task_and_object(
        &self,
        fighters: &Roster,
        items: &Roster,
    ) -> Result<(Option<Task>, Option<u8>), Error> {
        in_range("heals", self.heals, 0..=100)?;
        let (mut task, mut object) = (self.task, None);
        let item =
            self.item.as_ref().map(|name| items.find(name)).transpose().map_err(at("item"))?;
        let victim = self
            .victim
            .as_ref()
            .map(|name| fighters.find(name))
            .transpose()
            .map_err(at("victim"))?;
        for (field, its_task, given) in [
            ("item", Task::PickUp, item.map(|item| item.0)),
            ("victim", Task::FinishOff, victim.map(|victim| victim.0)),
            ("heals", Task::Drink, (self.heals > 0).then_some(self.heals as u8)),
        ] {
            match (given, task) {
                (Some(_), Some(task)) if task != its_task => {
                    return Err(Error::new(field, Problem::TwoTasks { task }));
                }
                (Some(_), _) => (task, object) = (Some(its_task), given),
                (None, _) => {}
            }
        }
        Ok((task, object))
    }
}
