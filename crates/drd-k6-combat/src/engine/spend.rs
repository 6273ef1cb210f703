//! Spending successes.

use dice_core::{Chance, Who};

use super::{Arena, State, arms::Arms, state::Claim};
use crate::{
    Circumstance, Effect, Effects, Error, Event, Kind, Lasts, Means, Offer, Problem, Restriction,
    Spending, error::require, successes,
};

/// A clash that has earned `who` at least one success.
#[derive(Clone, Copy)]
pub(super) struct Win {
    pub(super) who: Who,
    pub(super) target: Who,
    pub(super) arms: Arms,
    pub(super) margin: i32,
}

impl Arena {
    #[inline]
    pub(super) fn spend(
        &self,
        wins: [Option<Win>; 2],
        state: &mut State,
        spending: &impl Spending,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        // What is prevented does not happen even in a tie, so prevention is settled first.
        if let [Some(first), Some(second)] = &wins {
            let prevents =
                |win| self.choose(win, state, spending).map(|list| list.contains(&Effect::Prevent));
            for (win, does) in [(first, prevents(first)?), (second, prevents(second)?)] {
                if does {
                    state.prevent(win);
                }
            }
        }
        for win in wins.iter().flatten() {
            let (who, target, mut left) = (win.who, win.target, successes(win.margin));
            chance.tell(|| Event::Earns { who, successes: left });
            let mut bought = 0;
            for effect in self.choose(win, state, spending)?.iter().copied() {
                let half_paid = &mut state.fighters[target].status.half_paid;
                let cost = effect.cost() - u8::from(*half_paid & effect.bit() != 0);
                if cost > left {
                    *half_paid |= effect.bit();
                    chance.tell(|| Event::Begins { who, target, effect });
                    break;
                }
                (left, bought, *half_paid) =
                    (left - cost, bought | effect.bit(), *half_paid & !effect.bit());
                if effect != Effect::Wound {
                    chance.tell(|| Event::Buys { who, target, effect });
                    self.apply(effect, win, state);
                }
            }
            // The wound comes last, so that what was bypassed counts for it.
            if bought & Effect::Wound.bit() != 0 {
                self.wound(win, bought, state, chance);
            }
        }
        Ok(())
    }

    /// Asks what he buys, and holds it to his intent and to his successes.
    #[inline]
    fn choose(&self, win: &Win, state: &State, spending: &impl Spending) -> Result<Effects, Error> {
        let plan = &state.fighters[win.who].plan;
        let lacks_weapon =
            plan.intent.means == Some(Means::Item) && (plan.prevented || plan.claim != Claim::Sole);
        let barred = plan.barred | if lacks_weapon { Effect::Wound.bit() } else { 0 };
        let is_open = |effect: &Effect| barred & effect.bit() == 0;
        let aims = plan.intent.aims;
        let offer = Offer {
            who: win.who,
            target: win.target,
            target_status: &state.fighters[win.target].status,
            successes: successes(win.margin),
            open: if barred == 0 { aims } else { aims.iter().copied().filter(is_open).collect() },
        };
        let (chosen, mut paid) = (spending.spend(&offer), 0);
        for effect in chosen.iter().copied() {
            require(aims.contains(&effect), "spend", Problem::OutsideIntent { effect })?;
            require(is_open(&effect), "spend", Problem::Prevented { effect })?;
            let (cost, successes) = (paid + offer.cost(effect), offer.successes);
            require(paid < successes, "spend", Problem::TooFewSuccesses { cost, successes })?;
            paid = cost;
        }
        Ok(chosen)
    }

    fn apply(&self, effect: Effect, win: &Win, state: &mut State) {
        let Win { who, target, .. } = *win;
        let hindered =
            |restriction| Circumstance::from(Kind::HinderedMovement).restricts(restriction);
        let (circumstance, is_held) = match effect {
            Effect::Grab => (hindered(Restriction::Grabbed), true),
            Effect::Pin => (hindered(Restriction::Pinned), true),
            Effect::PinArm => (hindered(Restriction::ArmPinned), true),
            Effect::Floor => (hindered(Restriction::Floored), false),
            Effect::Block => (Circumstance::new().restricts(Restriction::Blocked), true),
            Effect::Silence => (Circumstance::new().restricts(Restriction::Silenced), true),
            Effect::Push => {
                state.break_holds(who, target, |restriction| {
                    restriction == Some(Restriction::Blocked)
                });
                (Kind::OffBalance.into(), false)
            }
            Effect::BreakHold => return state.break_holds(who, target, |_| true),
            Effect::Prevent => return state.prevent(win),
            Effect::Disarm => return state.fighters[target].plan.disarmed = true,
            Effect::PushIntoChasm => return state.fighters[target].status.dead = true,
            Effect::Wound | Effect::HitItem | Effect::BypassShield | Effect::BypassArmor => return,
        };
        let mut condition = circumstance.on(target, is_held.then_some(who.0.into()));
        // One who is knocked down or held does not get where he was going.
        state.fighters[target].plan.prevented |= condition.kind == Some(Kind::HinderedMovement);
        let is_new = condition.lasts == Lasts::Round || !state.conditions.contains(&condition);
        condition.waiting = !self.in_sequence;
        if is_new && !state.conditions.contains(&condition) {
            state.conditions.push(condition);
        }
    }
}

impl State {
    fn prevent(&mut self, win: &Win) {
        match self.fighters[win.who].plan.intent.prevents {
            Some(effect) => self.fighters[win.target].plan.barred |= effect.bit(),
            None => self.fighters[win.target].plan.prevented = true,
        }
    }

    fn break_holds(&mut self, on: Who, by: Who, which: impl Fn(Option<Restriction>) -> bool) {
        self.conditions
            .retain(|c| !(c.on == on && c.by == Some(by.0.into()) && which(c.restricts)));
    }
}
