//! Spending successes, and what each effect does.

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use super::{Effect, Effects, Offer};
use crate::{
    Circumstance, Error, Event, Kind, Problem, Restriction, State,
    arms::Arms,
    deciding::WhatToBuy,
    error::require,
    intents::Decider,
    scene::{Scene, Somebody},
};

/// A clash that has earned `who` at least one success.
#[derive(Clone, Copy)]
pub(crate) struct Win {
    pub(crate) who: Who,
    pub(crate) target: Who,
    pub(crate) arms: Arms,
    pub(crate) margin: i32,
    successes: u8,
}

impl Scene {
    pub(crate) fn win(&self, who: Who, target: Who, arms: Arms, margin: i32) -> Option<Win> {
        let successes = self.variant.successes(margin);
        (successes > 0).then_some(Win { who, target, arms, margin, successes })
    }
}

/// What his successes have gone to.
pub(crate) struct Purchase {
    bought: Effects,
    /// The effect that he was one success short of.
    begun: Option<Effect>,
}

impl Purchase {
    const NOTHING: Self = Self { bought: Effects::NONE, begun: None };
}

impl Scene {
    /// Spends the successes of a clash, which in a tie both sides have.
    pub(crate) fn spend(
        &self,
        wins: [Option<Win>; 2],
        state: &mut State,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        // What is prevented does not happen even in a tie. So he who would sooner prevent chooses
        // first, prevention takes hold at once, and all else waits until both have chosen.
        let mut wins: SmallVec<[(usize, Win); 2]> =
            wins.into_iter().flatten().enumerate().collect();
        wins.sort_by_key(|(_, win)| state.urgency(win.who));
        let mut waiting = SmallVec::<[_; 2]>::new();
        for (place, win) in wins {
            let purchase = state.choose(&win, decider, chance).map_err(self.blame(win.who))?;
            if purchase.bought.iter().copied().any(forestalls) {
                self.carry_out(&win, &purchase, state, chance);
            } else {
                waiting.push((place, win, purchase));
            }
        }
        // A wound comes last, since a manoeuvre may keep its weapon from him.
        waiting
            .sort_by_key(|(place, _, purchase)| (purchase.bought.contains(&Effect::Wound), *place));
        for (_, win, purchase) in &waiting {
            self.carry_out(win, purchase, state, chance);
        }
        Ok(())
    }

    fn carry_out(
        &self,
        win: &Win,
        purchase: &Purchase,
        state: &mut State,
        chance: &mut impl Chance<Event>,
    ) {
        let Win { who, target, successes, .. } = *win;
        chance.tell(|| Event::Earns { who, successes });
        let prevented = state.plan(who).prevented;
        if state.has_lost_spell(win) || purchase.bought.iter().any(|it| prevented.contains(*it)) {
            return chance.tell(|| Event::IsPrevented { who });
        }
        for effect in purchase.bought.iter().copied().filter(|effect| *effect != Effect::Wound) {
            chance.tell(|| Event::Buys { who, target, effect });
            state.status_mut(target).half_paid.remove(effect);
            state.apply(effect, who, target);
        }
        if let Some(effect) = purchase.begun {
            chance.tell(|| Event::Begins { who, target, effect });
            state.status_mut(target).half_paid.insert(effect);
        }
        // After the rest, so that a bypass counts, and a push that won him a weapon.
        if purchase.bought.contains(&Effect::Wound) && !state.lacks_weapon(who, &win.arms) {
            self.wound(win, &purchase.bought, state, chance);
        }
    }
}

/// Whether it can undo what the other has bought in a tie.
fn forestalls(effect: Effect) -> bool {
    matches!(effect, Effect::Prevent | Effect::Silence)
}

impl State {
    /// Lowest for one who would first of all prevent something, and then for one who could stop it.
    fn urgency(&self, who: Who) -> (usize, bool) {
        let aims = &self.intent(who).aims;
        let forestalls = aims.iter().copied().position(forestalls);
        (forestalls.unwrap_or(usize::MAX), !aims.iter().any(|aim| aim.can_stop()))
    }

    /// In a tie, his spell may have been stopped since he rolled.
    fn has_lost_spell(&self, win: &Win) -> bool {
        win.arms.spell.is_some() && !self.can_cast(win.who)
    }

    /// Asks what he buys.
    fn choose(
        &self,
        win: &Win,
        decider: &impl Decider,
        chance: &mut impl Chance<Event>,
    ) -> Result<Purchase, Error> {
        if self.has_lost_spell(win) {
            return Ok(Purchase::NOTHING);
        }
        let (offer, aims) = (&self.offer(win), &self.intent(win.who).aims);
        pay(offer, &chance.decide(WhatToBuy { offer, aims, by_tactic: decider.spend(offer) }), aims)
    }

    /// A success can go only to something in his intent that has not been prevented.
    fn offer(&self, &Win { who, target, ref arms, successes, .. }: &Win) -> Offer<'_> {
        let plan = self.plan(who);
        // Somebody in his way is no bar yet, if he means to push him aside.
        let may_get_past = plan.intent.fights_free() && self.is_blocked(who);
        let cannot_wound = self.lacks_weapon(who, arms) && !may_get_past;
        let is_lost =
            |aim: Effect| plan.prevented.contains(aim) || (aim == Effect::Wound && cannot_wound);
        Offer {
            who,
            target,
            target_status: self.status(target),
            successes,
            open: plan.intent.aims.iter().copied().filter(|aim| !is_lost(*aim)).collect(),
            target_fetches: self.intent(target).item().is_some(),
        }
    }

    fn apply(&mut self, effect: Effect, who: Who, target: Who) {
        let hindered =
            |restriction| Circumstance::from(Kind::HinderedMovement).restricts(restriction);
        let restricted = |restriction| Circumstance::new().restricts(restriction);
        let held =
            |circumstance: Circumstance| circumstance.on(target, Some(Somebody::Present(who)));
        let intent = *self.intent(who);
        self.plan_mut(target).is_halted |= effect.halts();
        match effect {
            Effect::Grab => self.impose(held(hindered(Restriction::Grabbed))),
            Effect::Pin => self.impose(held(hindered(Restriction::Pinned))),
            Effect::PinArm => self.impose(held(hindered(Restriction::ArmPinned))),
            Effect::Floor => self.impose(hindered(Restriction::Floored).on(target, None)),
            Effect::Hinder => {
                self.impose(Circumstance::inflicted(intent.inflicts).on(target, None))
            }
            Effect::Block => {
                self.plan_mut(target).is_cut_off = true;
                self.impose(held(restricted(Restriction::Blocked)));
            }
            Effect::Silence => {
                self.plan_mut(target).is_interrupted = true;
                self.impose(held(restricted(Restriction::Silenced)));
            }
            Effect::Push => {
                self.break_holds(who, target, Some(Restriction::Blocked));
                self.impose(Circumstance::from(Kind::OffBalance).on(target, None));
            }
            Effect::BreakHold => self.break_holds(who, target, None),
            Effect::Prevent => match (intent.prevents, self.plan_mut(target)) {
                (Some(effect), plan) => plan.prevented.insert(effect),
                (None, plan) => (plan.is_halted, plan.is_interrupted) = (true, true),
            },
            Effect::Disarm => self.plan_mut(target).is_disarmed = true,
            Effect::PushIntoChasm => self.status_mut(target).dead = true,
            Effect::Wound | Effect::HitItem | Effect::BypassShield | Effect::BypassArmor => {}
        }
    }

    /// Whether nothing has stopped his spell.
    pub(crate) fn can_cast(&self, who: Who) -> bool {
        !self.plan(who).is_interrupted && !self.is(who, Restriction::Silenced)
    }
}

/// Holds what he has `chosen` to his `aims` and to his successes.
pub(crate) fn pay(
    offer: &Offer<'_>,
    chosen: &[Effect],
    aims: &[Effect],
) -> Result<Purchase, Error> {
    let (mut purchase, mut paid) = (Purchase::NOTHING, 0);
    for effect in chosen.iter().copied() {
        require(aims.contains(&effect), "spend", Problem::OutsideIntent { effect })?;
        require(offer.open.contains(&effect), "spend", Problem::Prevented { effect })?;
        let (price, successes) = (offer.cost_after(effect, &purchase.bought), offer.successes);
        let too_few = Problem::TooFewSuccesses { cost: paid + price, successes };
        require(paid < successes || price == 0, "spend", too_few)?;
        paid += price;
        if paid <= successes || price == 0 {
            purchase.bought = purchase.bought.and(effect);
        } else {
            purchase.begun = Some(effect);
        }
    }
    Ok(purchase)
}
