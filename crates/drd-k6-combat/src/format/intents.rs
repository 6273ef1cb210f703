//! From a declaration to an intent, and back.

use dice_core::{Roster, Who, Within};

use super::{Declaration, Fighter, Spell, SpendOn, Weapon, stage::Stage};
use crate::fight::{
    Error, Intent, Means, Move, Movement, Object, Problem, State, View, at, require,
};
use crate::rules::{Effect, Effects, Task};
use crate::sheet::{Known, Spare};

impl Declaration {
    /// Those whom he names as his targets, in that order.
    pub(super) fn named(&self, stage: &Stage) -> Result<Vec<Who>, Error> {
        stage.cast.find_each(&self.targets).map_err(at("targets"))
    }

    pub(super) fn to_intent(&self, who: Who, stage: &Stage) -> Result<Intent, Error> {
        let (named, aims) = (self.named(stage)?, effects(&self.aims, "aims")?);
        let is_attack = self.is_attack();
        let has_target = !named.is_empty() || self.meets_a_charge;
        require(!is_attack || has_target, "targets", Problem::NeedsTarget)?;
        self.check_ranges()?;
        let casts = self.means.is_none_or(|means| means == Means::Spell);
        require(casts || self.spell.is_none(), "spell", Problem::DoesNotCast)?;
        let hinders = self.inflicts.is_none() || aims.contains(&Effect::Hinder);
        require(hinders, "inflicts", Problem::OutsideIntent { effect: Effect::Hinder })?;

        let has_a_second = self.draws.is_some() || !self.off_hand;
        require(has_a_second, "draws", Problem::NeededWith { other: "off_hand" })?;
        let spell = self.spell.as_ref().map(|spell| find_spell(&stage.fighters[who], spell));
        let uses = (!self.uses.is_empty()).then(|| stage.abilities.counter(&self.uses));
        let mut intent = Intent {
            uses: uses.transpose().map_err(|error| error.widen())?,
            means: self.means,
            aims,
            prevents: self.prevents,
            damage_type: self.damage_type,
            body_part: self.body_part,
            modifier: self.modifier as i8,
            movement: self.read_movement(stage, named.first().copied())?,
            inflicts: self.inflicts.unwrap_or(Intent::WAIT.inflicts),
            spell: spell.transpose()?,
            meets_a_charge: self.meets_a_charge,
            off_hand: self.off_hand,
            ..Intent::WAIT
        };
        (intent.task, intent.object) = self.task_and_object(who, stage)?;
        match named[..] {
            [target] if intent.does(Task::Aim) && !is_attack => {
                intent.object = Object::Fighter(target)
            }
            _ => intent.name_targets(&named),
        }
        Ok(intent)
    }

    fn read_movement(&self, stage: &Stage, first_target: Option<Who>) -> Result<Movement, Error> {
        let relative_to = find(stage, "relative_to", self.relative_to.as_ref())?.or(first_target);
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
    fn task_and_object(&self, who: Who, stage: &Stage) -> Result<(Option<Task>, Object), Error> {
        let points = Some(self.heals as u8).filter(|points| *points > 0);
        let item = self.item.as_ref().map(|name| stage.find_item(name)).transpose();
        let victim = find(stage, "victim", self.victim.as_ref())?;
        let spare =
            self.draws.as_ref().map(|it| find_spare(&stage.fighters[who], it)).transpose()?;
        let draws = self.task.filter(|task| *task == Task::Unsling).unwrap_or(Task::Draw);
        let heals = match (find(stage, "patient", self.patient.as_ref())?, points) {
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
    pub(super) fn choices(&self, stage: &Stage) -> Result<Vec<(Who, Effects)>, Error> {
        let declared = |spend: &[Effect]| match spend.iter().find(|e| !self.aims.contains(e)) {
            Some(&effect) => Err(Error::new("spend", Problem::OutsideIntent { effect })),
            None => effects(spend, "spend"),
        };
        let (mut choices, mut seen) = (Vec::new(), Roster::default());
        for (place, SpendOn { target: name, spend, .. }) in self.spend_on.iter().enumerate() {
            let mut read = || {
                let target = seen.add(name).and_then(|_| stage.cast.find(name));
                let target = target.map_err(at("target"))?;
                let stranger = Problem::NotATarget { name: name.clone() };
                require(self.named(stage)?.contains(&target), "target", stranger)?;
                Ok::<_, Error>((target, declared(spend)?))
            };
            choices.push(read().within(format_args!("spend_on.{place}"))?);
        }
        // The first that fits is taken.
        if let Some(spend) = self.spend.as_deref().map(declared).transpose()? {
            choices.extend(self.named(stage)?.into_iter().map(|target| (target, spend)));
        }
        Ok(choices)
    }
}

fn find(stage: &Stage, field: &str, name: Option<&String>) -> Result<Option<Who>, Error> {
    name.map(|name| stage.cast.find(name)).transpose().map_err(at(field))
}

/// The effects of the list at `path`, in which none may stand twice.
pub(super) fn effects(list: &[Effect], path: &str) -> Result<Effects, Error> {
    match list.iter().enumerate().find(|(at, effect)| list[..*at].contains(effect)) {
        Some((_, &effect)) => Err(Error::new(path, Problem::BoughtTwice { effect })),
        None => Ok(list.iter().copied().collect()),
    }
}

/// The spell of his that is this one, or else is based on this preset.
pub(super) fn find_spell(fighter: &Fighter, spell: &Spell) -> Result<Known, Error> {
    let place = place_of(spell, fighter.spell.iter().chain(&fighter.spells), |own| {
        own.preset().map(Spell::from)
    });
    place.map(Known).ok_or_else(|| Error::new("spell", Problem::UnknownSpell))
}

pub(super) fn find_spare(fighter: &Fighter, weapon: &Weapon) -> Result<Spare, Error> {
    let place = place_of(weapon, fighter.carries.iter(), |own| own.preset().map(Weapon::from));
    place.map(Spare).ok_or_else(|| Error::new("draws", Problem::NotCarried))
}

fn place_of<'a, T: PartialEq + 'a>(
    wanted: &T,
    mut own: impl Iterator<Item = &'a T> + Clone,
    base: fn(&T) -> Option<T>,
) -> Option<u8> {
    let place = own.clone().position(|it| it == wanted);
    place.or_else(|| own.position(|it| base(it).as_ref() == Some(wanted))).map(|at| at as u8)
}

impl Declaration {
    /// A checked intent, written down. What goes without saying is left out.
    pub(super) fn of(intent: &Intent, who: Who, stage: &Stage, state: &State) -> Self {
        let (sheet, name) = (&stage.fighters[who], |who: Who| stage.cast.names()[who].clone());
        let usual = View { scene: &stage.scene, state }.usual_means(who, intent);
        let attacks = !intent.targets.is_empty() || intent.meets_a_charge;
        let spells = Vec::from_iter(sheet.spell.iter().chain(&sheet.spells));
        let means = intent.means.filter(|it| attacks && (*it != usual || usual == Means::Throw));
        let written = Self::new(name(who))
            .targets(Vec::from_iter(intent.targets_as_named().map(name)))
            .means(means)
            .spell(intent.spell.and_then(|known| known.among(&spells)).copied().cloned())
            .aims(intent.aims.to_vec())
            .prevents(intent.prevents)
            .inflicts(Some(intent.inflicts).filter(|kind| *kind != Intent::WAIT.inflicts))
            .damage_type(intent.damage_type)
            .body_part(intent.body_part)
            .modifier(intent.modifier)
            .task(intent.task)
            .movement(intent.movement.way().map(|(way, _)| way))
            .relative_to(intent.movement.way().map(|(_, other)| name(other)))
            .meets_a_charge(intent.meets_a_charge)
            .uses(intent.uses.map_or("", |it| stage.abilities.name_of(it)))
            .off_hand(intent.off_hand);
        match intent.object {
            Object::Nothing => written,
            Object::Item(item) => written.item(stage.items[item.place()].name.clone()),
            Object::Spare(spare) => written.draws(sheet.carries.get(spare.place()).cloned()),
            Object::Fighter(target) if intent.does(Task::Aim) => written.targets([name(target)]),
            Object::Fighter(victim) => written.victim(name(victim)),
            Object::Potion(points) => written.heals(points),
            Object::Remedy { patient, points } => written.patient(name(patient)).heals(points),
        }
    }
}
