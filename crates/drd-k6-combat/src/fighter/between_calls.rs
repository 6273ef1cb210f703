//! From checked sheets to a state, and back. No rule lives here.

use dice_core::Who;

use super::{Aim, Status};
use crate::{
    Circumstance, Fighter, Intent, Item, NaturalWeapon, Poison, Preset, State,
    advantages::Condition,
    course_of_a_round::Actor,
    distance::Distance,
    intents::Plan,
    items::{ItemId, Spares},
    scene::{Entrance, Scene, Somebody},
};

impl Scene {
    /// Puts a fighter into the first state. His sheet is checked, so its numbers all fit.
    pub(crate) fn read_sheet(&mut self, who: Who) {
        let (own, in_hand) = (self.things.own(who), ItemId::weapon_of(who));
        let wields = if own.natural == Some(in_hand) { self.claws(who) } else { Some(in_hand) };
        let Self { sheets, names, entrances, start, .. } = self;
        let sheet = &sheets[who];
        let aimed_at = sheet.aimed_at.as_ref().map(|name| Aim::At(names.somebody(name)));
        let status = Status {
            hp: sheet.hp,
            position: Distance::of_rounds(sheet.position),
            ammunition: sheet.ammunition.map(|missiles| missiles as u16),
            casts: sheet.casts.map(|spells| spells as u16),
            half_paid: sheet.half_paid.iter().collect(),
            wields,
            off_hand: own.off_hand,
            shield: own.shield,
            spares: Spares::all(sheet.carries.len()),
            serious_wounds: sheet.serious_wounds.iter().collect(),
            loaded: sheet.loaded,
            aim: aimed_at.or(sheet.aimed.then_some(Aim::Unnamed)),
            dead: sheet.dead,
            escaped: sheet.escaped,
        };
        entrances.push(Entrance { hp: status.hp, position: status.position });
        start.fighters.push(Actor { status, plan: Plan::new(Intent::WAIT, status.fall()) });
        start.doses.extend(sheet.poisoned.iter().map(|poison| poison.in_blood_of(who)));
        for circumstance in &sheet.circumstances {
            let mut somebody = |name: &Option<String>| Some(names.somebody(name.as_ref()?));
            let (by, against) = (somebody(&circumstance.by), somebody(&circumstance.against));
            start.conditions.push(Condition { against, ..circumstance.on(who, by) });
        }
        if sheet.max_hp == Some(sheet.hp) {
            start.recover(who);
        }
    }

    /// Every sheet with `state` written on it.
    pub(crate) fn fighters(&self, state: &State) -> Vec<Fighter> {
        state.everybody().map(|who| self.fighter(state, who)).collect()
    }

    pub(crate) fn fighter(&self, state: &State, who: Who) -> Fighter {
        let (sheet, status) = (&self.sheets[who], state.status(who));
        let wielded = status.wields.and_then(|item| self.things[item].item.weapon.clone());
        let coated = self.coated(who, status.wields);
        let natural = self.things.own(who).natural.filter(|it| Some(*it) != coated).map(|item| {
            let Item { weapon, added, .. } = self.things[item].item.clone();
            NaturalWeapon::new()
                .weapon(weapon.unwrap_or(Preset::Unarmed.into()))
                .added(added)
                .poison(self.poison_on(state, item))
        });
        let second = status.off_hand.and_then(|item| self.things[item].item.weapon.clone());
        // An aim at one who has fallen would keep his sheet out of any fight without that one.
        let is_gone =
            |target| matches!(target, Somebody::Present(it) if !state.status(it).stands());
        let aim = status
            .aim
            .filter(|aim| !matches!(*aim, Aim::At(target) if is_gone(target) || !status.stands()));
        let doses = state.doses.iter().filter(|dose| dose.victim == who);
        let conditions = state.conditions.iter().filter(|condition| condition.on == who);
        let aimed_at = match aim {
            Some(Aim::At(target)) => Some(self.names.of(target).into()),
            _ => None,
        };
        Fighter {
            hp: status.hp.max(*crate::ranges::HIT_POINTS.start()),
            max_hp: sheet.max_hp.or((status.hp < sheet.hp && sheet.hp > 0).then_some(sheet.hp)),
            weapon: wielded.unwrap_or(Preset::Unarmed.into()),
            poison: coated.and_then(|item| self.poison_on(state, item)),
            added: coated.map(|item| self.things[item].item.added.clone()).unwrap_or_default(),
            natural_weapon: natural.filter(|it| *it != NaturalWeapon::new()),
            off_hand: if status.off_hand == self.things.own(who).off_hand {
                sheet.off_hand.clone()
            } else {
                second
            },
            shield: status.shield.is_some(),
            carries: status
                .spares
                .iter()
                .map(|spare| sheet.carries[spare.place()].clone())
                .collect(),
            position: status.position(),
            loaded: status.loaded,
            ammunition: status.ammunition.map(i32::from),
            casts: status.casts.map(i32::from),
            aimed: aim.is_some(),
            aimed_at,
            circumstances: conditions.map(|condition| self.circumstance(condition)).collect(),
            serious_wounds: status.serious_wounds.iter().collect(),
            poisoned: doses.map(Poison::from).collect(),
            half_paid: status.half_paid.iter().collect(),
            dead: status.dead,
            escaped: status.escaped,
            ..sheet.clone()
        }
    }

    fn circumstance(&self, condition: &Condition) -> Circumstance {
        let name = |somebody| self.names.of(somebody).into();
        Circumstance {
            kind: condition.kind,
            advantage: Some(condition.advantage),
            bears_on: Some(condition.bears_on.iter().collect()),
            lasts: Some(condition.lasts),
            rounds: condition.rounds.map(i32::from),
            by: condition.by.map(name),
            restricts: condition.restricts,
            against: condition.against.map(name),
        }
    }
}
