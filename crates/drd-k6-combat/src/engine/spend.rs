//! Spending successes.

use dice_core::{Chance, Who};

use super::{Arena, State, arms::Arms};
use crate::{
    Circumstance, Effect, Effects, Error, Event, Kind, Offer, Problem, Restriction, Spending,
    error::require, successes,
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
        // What is prevented does not happen even in a tie, so all that stops comes first.
        if let [Some(first), Some(second)] = &wins {
            let chosen =
                [self.choose(first, state, spending)?, self.choose(second, state, spending)?];
            for (win, effects) in [first, second].into_iter().zip(&chosen) {
                for effect in effects.iter().filter(|effect| effect.can_stop()) {
                    state.apply(*effect, win);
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
                    state.apply(effect, win);
                }
            }
            // The wound comes last, so that a bypass, or a push that won him a weapon, counts.
            if bought & Effect::Wound.bit() != 0 && !state.lacks_weapon(who) {
                self.wound(win, bought, state, chance);
            }
        }
        Ok(())
    }

    /// Asks what he buys, and holds it to his intent and to his successes.
    #[inline]
    fn choose(&self, win: &Win, state: &State, spending: &impl Spending) -> Result<Effects, Error> {
        let plan = &state.fighters[win.who].plan;
        // Somebody in his way is no bar yet, if he means to push him aside.
        let may_get_past = || plan.intent.fights_free() && state.is_blocked(win.who);
        let lacks_weapon = state.lacks_weapon(win.who) && !may_get_past();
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
}

impl State {
    /// Doing it twice changes nothing, which a tie relies on.
    fn apply(&mut self, effect: Effect, win: &Win) {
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
                self.break_holds(who, target, Some(Restriction::Blocked));
                (Kind::OffBalance.into(), false)
            }
            Effect::BreakHold => return self.break_holds(who, target, None),
            Effect::Prevent => return self.prevent(win),
            Effect::Disarm => return self.fighters[target].plan.disarmed = true,
            Effect::PushIntoChasm => return self.fighters[target].status.dead = true,
            Effect::Wound | Effect::HitItem | Effect::BypassShield | Effect::BypassArmor => return,
        };
        self.fighters[target].plan.prevented |= effect.halts();
        self.impose(circumstance.on(target, is_held.then_some(who.0.into())));
    }

    fn prevent(&mut self, win: &Win) {
        match self.fighters[win.who].plan.intent.prevents {
            Some(effect) => self.fighters[win.target].plan.barred |= effect.bit(),
            None => self.fighters[win.target].plan.prevented = true,
        }
    }
}
