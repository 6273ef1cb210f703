//! How abilities would bear on an attack, for a tactic to rate it by. Nothing is rolled or spent.

use super::{Abilities, Blow, Meeting, Moment, Readable, ledger::Effect, occasion::Acts};
use crate::{Group, Who, notation::Formula};

/// What the abilities of two fighters do to an attack of one on the other, with dice at their mean.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bearing {
    /// What is added to the attacker's roll.
    pub attack: i32,
    /// What is added to the target's defence.
    pub defence: i32,
    /// What is added to the damage of any hit.
    pub damage: i32,
    /// What that damage is then multiplied by, as a good hit shows. It is 0 for one who is immune.
    pub factor: f32,
}

impl Bearing {
    /// They do nothing.
    pub const NONE: Self = Self { attack: 0, defence: 0, damage: 0, factor: 1.0 };
}

impl Abilities {
    /// Those who have any that could change an attack by them or on them.
    pub fn bear_on_attacks(&self) -> Group {
        let moments = Moment::ALL.iter().filter(|it| it.takes_additions());
        moments.fold(Group::EMPTY, |all, it| all | self.bearers[*it as usize])
    }

    /// How they bear on a `blow` of this type of damage. An error in one is left for the play itself to meet.
    pub fn bearing(
        &self,
        [who, target]: [Who; 2],
        damage_type: usize,
        blow: Blow<'_>,
        fight: &dyn Readable,
    ) -> Bearing {
        /// The points and the margin of a good hit.
        const GOOD: (i32, i32) = (6, 3);
        let added = |moment, [who, other]: [Who; 2], (points, margin)| {
            if !self.has(who, moment) {
                return 0;
            }
            let (blow, mut acts) =
                (Blow { wounds: &[(damage_type, points)], margin, ..blow }, Acts::new());
            let mut mean = |formula: &Formula, _: &str| libm::round(formula.mean()) as i64;
            let asked = self.ask(
                (moment, Meeting { who, other: Some(other), blow }),
                fight,
                &mut mean,
                &mut acts,
            );
            let additions = acts.iter().filter(|it| it.effect == Effect::Add && asked.is_ok());
            additions.map(|it| it.amount).sum::<i32>()
        };
        let to_damage = |(points, margin)| {
            let dealing = added(Moment::Dealing, [who, target], (points, margin));
            dealing + added(Moment::Taking, [target, who], (points + dealing, margin))
        };
        let damage = to_damage((0, 0));
        Bearing {
            attack: added(Moment::Attack, [who, target], (0, 0)),
            defence: added(Moment::Defence, [target, who], (0, 0)),
            damage,
            factor: (1.0 + (to_damage(GOOD) - damage) as f32 / GOOD.0 as f32).max(0.0),
        }
    }
}
