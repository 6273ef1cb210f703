//! From an [`Intent`] back to a [`Declaration`].

use dice_core::Who;

use super::Object;
use crate::{Declaration, Intent, Means, State, Task, scene::Scene};

impl Declaration {
    /// A checked intent, written down. What goes without saying is left out.
    pub(crate) fn of(intent: &Intent, who: Who, scene: &Scene, state: &State) -> Self {
        let (sheet, name) = (&scene.sheets[who], |who: Who| scene.names()[who].clone());
        let usual = scene.arms(state, who, &Intent { means: None, ..*intent }).means;
        let attacks = !intent.targets.is_empty() || intent.meets_a_charge;
        let spells = Vec::from_iter(sheet.spell.iter().chain(&sheet.spells));
        let written = Self::new(name(who))
            .targets(Vec::from_iter(intent.targets_as_named().map(name)))
            .means(
                intent.means.filter(|means| attacks && (*means != usual || usual == Means::Throw)),
            )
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
            .off_hand(intent.off_hand);
        match intent.object {
            Object::Nothing => written,
            Object::Item(item) => written.item(scene.things[item].item.name.clone()),
            Object::Spare(spare) => written.draws(sheet.carries.get(spare.place()).cloned()),
            Object::Fighter(target) if intent.does(Task::Aim) => written.targets([name(target)]),
            Object::Fighter(victim) => written.victim(name(victim)),
            Object::Potion(points) => written.heals(points),
            Object::Remedy { patient, points } => written.patient(name(patient)).heals(points),
        }
    }
}
