//! From fighters' sheets to a state, and back.

use dice_core::{Roster, Who, in_range};

use super::{
    Arena, Kit,
    state::{Actor, Condition, Dose, Phase, Plan, State, Status},
};
use crate::{
    Activity, BodyPart, Circumstance, Effect, Error, Fighter, Intent, Kind, Lasts, Poison, Preset,
    Problem, Weight, error::require,
};

impl Circumstance {
    pub(super) fn check(&self) -> Result<(), Error> {
        require(
            self.kind.is_some() || self.restricts.is_some(),
            "kind",
            Problem::EmptyCircumstance,
        )?;
        let has_holder = self.lasts != Some(Lasts::Held) || self.by.is_some();
        require(has_holder, "by", Problem::NeededWith { other: "held" })?;
        in_range("rounds", self.rounds.unwrap_or(1), 1..=10_000)
    }

    pub(super) fn on(&self, who: Who, by: Option<u16>) -> Condition {
        let usual = self.kind.map_or(Activity::ALL, Kind::bears_on);
        let bears_on = self.bears_on.as_deref().unwrap_or(usual);
        let lasts = match (by, self.rounds) {
            (Some(_), _) => Lasts::Held,
            (None, Some(_)) => Lasts::Situation,
            (None, None) => self.kind.map_or(Lasts::Situation, Kind::lasts),
        };
        Condition {
            on: who,
            kind: self.kind,
            advantage: self.advantage.unwrap_or(self.kind.is_some_and(Kind::is_advantage)),
            bears_on: bears_on.iter().fold(0, |bits, activity| bits | 1 << *activity as u8),
            lasts: self.lasts.unwrap_or(lasts),
            rounds: self.rounds.map(|rounds| rounds as u16),
            by,
            restricts: self.restricts,
            waiting: false,
        }
    }
}

impl Poison {
    pub(super) fn in_blood_of(&self, victim: Who) -> Dose {
        let due_in = self.latency.map(|rounds| rounds as u16 + 1);
        Dose { victim, strength: self.strength as i8, damage: self.damage as i8, due_in }
    }
}

impl State {
    /// Reads checked sheets, whose numbers all fit.
    pub(super) fn read(
        sheets: &[Fighter],
        kits: &[Kit],
        roster: &Roster,
        absent: &mut Vec<String>,
    ) -> Self {
        let (fighters, conditions, doses, grips) = Default::default();
        let mut state =
            Self { fighters, conditions, doses, grips, phase: Phase::Start, margin: None };
        for (who, sheet) in Who::each(sheets) {
            let is_bare = kits[who].weapon == Preset::Unarmed.traits();
            let status = Status {
                hp: sheet.hp,
                position: kits[who].position,
                ammunition: sheet.ammunition.map(|missiles| missiles as u16),
                half_paid: sheet.half_paid.iter().fold(0, |bits, effect| bits | effect.bit()),
                wields: (!is_bare).then_some(who.0),
                serious: sheet.serious_wounds.iter().fold(0, |bits, part| bits | 1 << *part as u8),
                loaded: sheet.loaded,
                aimed: sheet.aimed,
                dead: sheet.dead,
                escaped: sheet.escaped,
            };
            state.fighters.push(Actor { status, plan: Plan::new(Intent::WAIT, status.fall()) });
            state.doses.extend(sheet.poisoned.iter().map(|poison| poison.in_blood_of(who)));
            state.conditions.extend(sheet.circumstances.iter().map(|circumstance| {
                let by = circumstance.by.as_ref().map(|name| {
                    roster.find(name).map(Who::index).unwrap_or_else(|_| {
                        absent.push(name.clone());
                        sheets.len() + absent.len() - 1
                    })
                });
                circumstance.on(who, by.map(|place| place as u16))
            }));
            if sheet.max_hp == Some(sheet.hp) {
                state.recover(who);
            }
        }
        state
    }

    /// With all his hit points back, serious wounds are gone.
    pub(super) fn recover(&mut self, who: Who) {
        let Actor { status, plan } = &mut self.fighters[who];
        (status.serious, plan.new_serious) = (0, 0);
        self.conditions.retain(|c| c.on != who || c.lasts != Lasts::UntilHealed);
    }
}

impl Arena {
    /// Every sheet with `state` written on it.
    pub(crate) fn fighters(&self, state: &State) -> Vec<Fighter> {
        state.everybody().map(|who| self.fighter(state, who)).collect()
    }

    pub(crate) fn fighter(&self, state: &State, who: Who) -> Fighter {
        let (sheet, status) = (&self.sheets[who], &state.fighters[who].status);
        let wielded = status.wields.and_then(|prop| self.props[usize::from(prop)].weapon.clone());
        // Poison goes where the weapon goes.
        let bites = self.kits[who].weapon == Preset::Unarmed.traits();
        let poisoned_prop = status.wields.or(bites.then_some(who.0));
        let doses = state.doses.iter().filter(|dose| dose.victim == who).map(|dose| {
            let latency = dose.due_in.map(|ends| i32::from(ends) - 1);
            Poison::new(dose.strength, dose.damage).latency(latency)
        });
        let conditions = state.conditions.iter().filter(|condition| condition.on == who);
        Fighter {
            hp: status.hp.max(-1_000_000),
            max_hp: sheet.max_hp.or((status.hp < sheet.hp && sheet.hp > 0).then_some(sheet.hp)),
            weapon: wielded.map_or(Preset::Unarmed.into(), |(weapon, _)| weapon),
            poison: poisoned_prop.and_then(|prop| self.props[usize::from(prop)].poison.clone()),
            position: status.position(),
            loaded: status.loaded,
            ammunition: status.ammunition.map(i32::from),
            aimed: status.aimed,
            circumstances: conditions.map(|condition| self.circumstance(condition)).collect(),
            serious_wounds: BodyPart::ALL
                .iter()
                .copied()
                .filter(|p| status.is_hurt_in(*p))
                .collect(),
            poisoned: doses.collect(),
            half_paid: Effect::ALL.iter().copied().filter(|e| status.is_half_paid(*e)).collect(),
            dead: status.dead,
            escaped: status.escaped,
            ..sheet.clone()
        }
    }

    fn circumstance(&self, condition: &Condition) -> Circumstance {
        let bears_on = Activity::ALL.iter().filter(|a| condition.bears_on >> **a as u8 & 1 == 1);
        let name = |place: u16| self.names().iter().chain(&self.absent).nth(place.into()).cloned();
        Circumstance {
            kind: condition.kind,
            advantage: Some(condition.advantage),
            bears_on: Some(bears_on.copied().collect()),
            lasts: Some(condition.lasts),
            rounds: condition.rounds.map(i32::from),
            by: condition.by.and_then(name),
            restricts: condition.restricts,
        }
    }

    /// Whether a prop is a thing at all: bare hands and claws are not.
    pub(crate) fn is_loose(&self, prop: u8) -> bool {
        let weapon = &self.props[usize::from(prop)].weapon;
        usize::from(prop) >= self.sheets.len()
            || weapon.as_ref().is_some_and(|(_, t)| t.weight != Weight::None)
    }
}
