//! Checking orders.

use dice_core::{Group, Who, Within, ability::MOST};

use super::{Order, stage::Stage};
use crate::fight::{
    self, Error, Movement, Party, Problem, View, in_length, legal::possible, require,
};
use crate::rules::Task;

impl Order {
    fn check(&self, who: Who, path: String, stage: &mut Stage) -> Result<fight::Order, Error> {
        let (written, own) = (&self.intent, stage.cast.name(who).to_owned());
        let given = [
            ("who", !written.who.is_empty()),
            ("spend", written.spend.is_some()),
            ("spend_on", !written.spend_on.is_empty()),
        ];
        given
            .iter()
            .try_for_each(|(field, is_given)| require(!is_given, field, Problem::NotInOrders))?;
        require(!written.named(stage)?.contains(&who), "targets", Problem::NeedsTarget)?;
        let names = [&written.patient, &written.victim, &written.relative_to];
        let party = match written.task {
            Some(Task::Heal) if written.patient.is_none() => Party::Patient,
            Some(Task::FinishOff) if written.victim.is_none() => Party::Victim,
            _ if written.targets.is_empty() && names.iter().all(|it| it.is_none()) => Party::Foe,
            _ => Party::Named,
        };
        // His own name stands for whomever he will pick.
        let (mut open, himself) = (written.clone(), || Some(own.clone()));
        open.patient = open.patient.or(himself().filter(|_| party == Party::Patient));
        open.victim = open.victim.or(himself().filter(|_| party == Party::Victim));
        let names_no_target = open.targets.is_empty();
        open.relative_to =
            open.relative_to.or(himself().filter(|_| open.movement.is_some() && names_no_target));
        let is_aimed = written.is_attack() || written.task == Some(Task::Aim);
        open.targets.extend(himself().filter(|_| names_no_target && is_aimed));
        let mut intent = open.to_intent(who, stage)?;
        let has_time = intent.task.is_none_or(Task::leaves_time_to_strike)
            && !matches!(intent.movement, Movement::Flee(_));
        let may_not_attack = names_no_target && !is_aimed;
        if may_not_attack && has_time {
            intent.targets = Group::of(who);
        }
        check_is_ever_legal(intent, who, stage)?;
        let when = stage.scene.abilities.condition(&self.when).map_err(|error| error.widen())?;
        Ok(fight::Order { when, intent, party, may_not_attack, path })
    }
}

/// Refuses what no turn of the fight could make legal, since it would be passed over in silence.
fn check_is_ever_legal(mut intent: fight::Intent, who: Who, stage: &Stage) -> Result<(), Error> {
    use Problem::{DefensiveSpell, DoesNotFit, NeededWith, NoSpell, OutsideIntent, TwoSpells};
    let view = View { scene: stage, state: &stage.start };
    if intent.targets.remove(who) {
        intent.targets.extend(view.others(who).first());
    }
    possible(view, who, &fight::Intent { movement: Movement::Stay, uses: None, ..intent }).or_else(
        |error| match error.problem {
            NeededWith { .. } | NoSpell | DefensiveSpell | TwoSpells | OutsideIntent { .. } => {
                Err(error)
            }
            DoesNotFit { task } if !task.leaves_time_to_strike() => Err(error),
            _ => Ok(()),
        },
    )
}

impl Stage {
    /// Checks everybody's orders. Only a fight follows them, so no other kind minds whom they name.
    pub(super) fn with_orders(mut self) -> Result<Self, Error> {
        for who in self.cast.everybody().iter() {
            let (orders, list) =
                (self.fighters[who].orders.clone(), format!("{}.orders", self.cast.path(who)));
            in_length(&list, orders.len(), MOST)?;
            for (place, order) in orders.iter().enumerate() {
                let path = format!("{list}.{place}");
                let checked = order.check(who, path.clone(), &mut self).within(path)?;
                self.scene.orders[who].push(checked);
            }
        }
        self.scene.start.ledger = self.abilities.ledger(1);
        Ok(self)
    }
}
