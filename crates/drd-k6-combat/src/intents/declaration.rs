use dice_core::{Roster, Who, Within, choice, setup};

use super::Object;
use crate::{
    BodyPart, DamageType, Effect, Effects, Error, Intent, Kind, Means, Movement, Problem, Spell,
    Task, Weapon,
    error::{at, require},
    items::Spare,
    ranges,
    scene::Scene,
    spell::Known,
};

setup! {
    /// An [`Intent`] with names in it, as a scenario gives it.
    pub struct Declaration {
        required {
            /// Whose intent it is.
            who: String,
        }
        optional {
            /// Whom he attacks, or aims at.
            targets: Vec<String> = Vec::new(),
            /// With what; by default his spell if it can attack, and otherwise his weapon.
            means: Option<Means> = None,
            /// What he wants to do to them, best first.
            aims: Vec<Effect> = vec![Effect::Wound],
            /// What his successes do go to, chosen once the roll is known. Without it, his aims in order.
            spend: Option<Vec<Effect>> = None,
            /// The effect that `prevent` stops, if not the target's task, movement and spell.
            prevents: Option<Effect> = None,
            /// The type of damage, where his weapon has several.
            damage_type: Option<DamageType> = None,
            /// Where a serious wound would land.
            body_part: BodyPart = BodyPart::Leg,
            /// The game master's modifier to his roll for success.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// What else he does.
            task: Option<Task> = None,
            /// The item that he picks up.
            item: Option<String> = None,
            /// The one whom he finishes off.
            victim: Option<String> = None,
            /// The hit points that he gives his patient, or else that are in the potion that he drinks.
            heals: i32 {0..=100} = 0,
            /// How he moves.
            movement: Option<Move> = None,
            /// Whom he moves towards or away from, if not his first target.
            relative_to: Option<String> = None,
            /// The one whom he heals.
            patient: Option<String> = None,
            /// The weapon that he draws, of those that he carries.
            draws: Option<Weapon> = None,
            /// Whether he draws it into his off hand.
            off_hand: bool = false,
            /// The spell that he attacks with, of those that he has.
            spell: Option<Spell> = None,
            /// The disadvantage that `hinder` gives; poor visibility, if left out.
            inflicts: Option<Kind> = None,
            /// What his successes go to against some of his targets, in place of `spend`.
            spend_on: Vec<SpendOn> = Vec::new(),
            /// Whether, if he attacks nobody and is charged, he stops and strikes back.
            meets_a_charge: bool = false,
        }
    }
}

setup! {
    /// What a fighter's successes against one of his targets go to.
    pub struct SpendOn {
        required {
            /// That target.
            target: String,
            /// The effects, in order.
            spend: Vec<Effect>,
        }
        optional {}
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

    /// Those whom he names as his targets, in that order.
    pub(crate) fn named(&self, scene: &Scene) -> Result<Vec<Who>, Error> {
        let (mut seen, roster) = (Roster::default(), &scene.names.present);
        let targets =
            self.targets.iter().map(|name| seen.add(name).and_then(|_| roster.find(name)));
        targets.collect::<Result<_, _>>().map_err(at("targets"))
    }

    pub(crate) fn to_intent(&self, who: Who, scene: &Scene) -> Result<Intent, Error> {
        let (named, aims) = (self.named(scene)?, Effects::new(&self.aims).within("aims")?);
        let says_how = self.means.is_some() || self.damage_type.is_some() || self.spell.is_some();
        let is_attack = aims != Effects::WOUND || says_how || self.spend.is_some();
        let has_target = !named.is_empty() || self.meets_a_charge;
        require(!is_attack || has_target, "targets", Problem::NeedsTarget)?;
        self.check_ranges()?;
        let casts = self.means.is_none_or(|means| means == Means::Spell);
        require(casts || self.spell.is_none(), "spell", Problem::DoesNotCast)?;
        let hinders = self.inflicts.is_none() || aims.contains(&Effect::Hinder);
        require(hinders, "inflicts", Problem::OutsideIntent { effect: Effect::Hinder })?;

        require(
            self.draws.is_some() || !self.off_hand,
            "draws",
            Problem::NeededWith { other: "off_hand" },
        )?;
        let mut intent = Intent {
            means: self.means,
            aims,
            prevents: self.prevents,
            damage_type: self.damage_type,
            body_part: self.body_part,
            modifier: self.modifier as i8,
            movement: self.read_movement(scene, named.first().copied())?,
            inflicts: self.inflicts.unwrap_or(Intent::WAIT.inflicts),
            spell: self.spell.as_ref().map(|spell| scene.find_spell(who, spell)).transpose()?,
            meets_a_charge: self.meets_a_charge,
            off_hand: self.off_hand,
            ..Intent::WAIT
        };
        (intent.task, intent.object) = self.task_and_object(who, scene)?;
        match named[..] {
            [target] if intent.does(Task::Aim) && !is_attack => {
                intent.object = Object::Fighter(target)
            }
            _ => intent.name_targets(&named),
        }
        Ok(intent)
    }

    fn read_movement(&self, scene: &Scene, first_target: Option<Who>) -> Result<Movement, Error> {
        let relative_to = find(scene, "relative_to", self.relative_to.as_ref())?.or(first_target);
        let needed = |field, other| Error::new(field, Problem::NeededWith { other });
        let other = || relative_to.ok_or_else(|| needed("relative_to", "movement"));
        Ok(match self.movement {
            Some(Move::Approach) => Movement::Approach(other()?),
            Some(Move::Retreat) => Movement::Retreat(other()?),
            Some(Move::Flee) => Movement::Flee(other()?),
            None if self.relative_to.is_some() => return Err(needed("movement", "relative_to")),
            None => Movement::Stay,
        })
    }

    /// An item, a victim, a patient, a potion or a spare weapon says by itself which task is meant.
    fn task_and_object(&self, who: Who, scene: &Scene) -> Result<(Option<Task>, Object), Error> {
        let points = Some(self.heals as u8).filter(|points| *points > 0);
        let item = self.item.as_ref().map(|name| scene.things.find(name)).transpose();
        let victim = find(scene, "victim", self.victim.as_ref())?;
        let spare = self.draws.as_ref().map(|weapon| scene.find_spare(who, weapon)).transpose()?;
        let draws = self.task.filter(|task| *task == Task::Unsling).unwrap_or(Task::Draw);
        let heals = match (find(scene, "patient", self.patient.as_ref())?, points) {
            (Some(patient), Some(points)) => (Task::Heal, Some(Object::Remedy { patient, points })),
            (Some(_), None) => {
                return Err(Error::new("heals", Problem::NeededWith { other: "patient" }));
            }
            (None, _) if self.task == Some(Task::Heal) => (Task::Heal, None),
            (None, points) => (Task::Drink, points.map(Object::Potion)),
        };
        let (mut task, mut object) = (self.task, Object::Nothing);
        for (field, (its_task, given)) in [
            ("item", (Task::PickUp, item.map_err(at("item"))?.map(Object::Item))),
            ("victim", (Task::FinishOff, victim.map(Object::Fighter))),
            ("heals", heals),
            ("draws", (draws, spare.map(Object::Spare))),
        ] {
            match (given, task) {
                (Some(_), Some(task)) if task != its_task => {
                    return Err(Error::new(field, Problem::TwoTasks { task }));
                }
                (Some(given), _) => (task, object) = (Some(its_task), given),
                (None, _) => {}
            }
        }
        Ok((task, object))
    }

    /// What he has said that his successes go to, for each target of whom he has said it.
    pub(crate) fn choices(&self, scene: &Scene) -> Result<Vec<(Who, Effects)>, Error> {
        let declared = |spend: &[Effect]| match spend.iter().find(|e| !self.aims.contains(e)) {
            Some(&effect) => Err(Error::new("spend", Problem::OutsideIntent { effect })),
            None => Effects::new(spend).within("spend"),
        };
        let (mut choices, mut seen) = (Vec::new(), Roster::default());
        for (place, SpendOn { target: name, spend, .. }) in self.spend_on.iter().enumerate() {
            let mut read = || {
                let target = seen.add(name).and_then(|_| scene.names.present.find(name));
                let target = target.map_err(at("target"))?;
                let stranger = Problem::NotATarget { name: name.clone() };
                require(self.named(scene)?.contains(&target), "target", stranger)?;
                Ok::<_, Error>((target, declared(spend)?))
            };
            choices.push(read().within(format_args!("spend_on.{place}"))?);
        }
        // The first that fits is taken.
        if let Some(spend) = self.spend.as_deref().map(declared).transpose()? {
            choices.extend(self.named(scene)?.into_iter().map(|target| (target, spend)));
        }
        Ok(choices)
    }
}

fn find(scene: &Scene, field: &str, name: Option<&String>) -> Result<Option<Who>, Error> {
    name.map(|name| scene.names.present.find(name)).transpose().map_err(at(field))
}

impl Scene {
    /// The spell of his that is this one, or else is based on this preset.
    pub(crate) fn find_spell(&self, who: Who, spell: &Spell) -> Result<Known, Error> {
        let known = || (0..).zip(self.sheets[who].spell.iter().chain(&self.sheets[who].spells));
        let is_based = |own: &Spell| own.preset().map(Spell::from).as_ref() == Some(spell);
        let found = known()
            .find(|(_, own)| *own == spell)
            .or_else(|| known().find(|(_, own)| is_based(own)));
        found
            .map(|(place, _)| Known(place))
            .ok_or_else(|| Error::new("spell", Problem::UnknownSpell))
    }

    /// The spare weapon of his that is this one, or else is based on this preset.
    fn find_spare(&self, who: Who, weapon: &Weapon) -> Result<Spare, Error> {
        let spares = || (0..).zip(&self.sheets[who].carries);
        let is_based = |own: &Weapon| own.preset().map(Weapon::from).as_ref() == Some(weapon);
        let found = spares()
            .find(|(_, own)| *own == weapon)
            .or_else(|| spares().find(|(_, own)| is_based(own)));
        found.map(|(place, _)| Spare(place)).ok_or_else(|| Error::new("draws", Problem::NotCarried))
    }
}
