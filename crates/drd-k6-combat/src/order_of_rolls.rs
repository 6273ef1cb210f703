//! The order of rolls (Czech: pořadí házení): as the table chooses, but whatever could stop an
//! intent comes before that intent.

use dice_core::{Group, Roster, Who};

use crate::{Effect, Error, Means, State, Task, error::at, scene::Scene};

/// One attacker against one of his targets, who may be attacking him back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clash {
    pub(crate) who: Who,
    pub(crate) target: Who,
    /// Once nobody is left who could stop another, his place in the order. Nobody before it attacks any more.
    pub(crate) in_turn: Option<u8>,
}

impl Scene {
    /// Has clashes resolve one after another: those of the named first, and then the rest.
    pub(crate) fn resolve_in(&mut self, names: &[String]) -> Result<(), Error> {
        let (mut seen, roster) = (Roster::default(), &self.names.present);
        let named = names.iter().map(|name| seen.add(name).and_then(|_| roster.find(name)));
        let named: Vec<Who> = named.collect::<Result<_, _>>().map_err(at("order"))?;
        self.order.retain(|who| !named.contains(who));
        self.order.splice(..0, named);
        self.has_order = true;
        Ok(())
    }

    pub(crate) fn next_clash(&self, state: &State, in_turn: Option<u8>) -> Option<Clash> {
        let from = |place: u8| {
            (place..=u8::MAX).zip(&self.order[place.into()..]).find_map(|(place, who)| {
                Some(Clash {
                    who: *who,
                    target: state.plan(*who).pending.first()?,
                    in_turn: Some(place),
                })
            })
        };
        if let Some(place) = in_turn {
            return from(place);
        }
        let attackers =
            self.order.iter().copied().filter(|who| !state.plan(*who).pending.is_empty());
        let aims_at = |who: Who, kind: fn(Effect) -> bool| {
            state.intent(who).aims.iter().any(|aim| kind(*aim))
        };
        let mut stoppers: Group =
            attackers.clone().filter(|who| aims_at(*who, Effect::can_stop)).collect();
        if stoppers.is_empty() {
            return from(0);
        }
        // Where the table gives no order, those who hold others back go first.
        let holds_back =
            attackers.clone().find(|who| !self.has_order && aims_at(*who, Effect::holds_back));
        let who = holds_back.or_else(|| attackers.clone().next())?;
        let mut clash = Clash { who, target: state.plan(who).pending.first()?, in_turn: None };

        // Two may each be able to stop the other, so nobody is passed over twice.
        loop {
            stoppers = stoppers - Group::of(clash.who);
            match stoppers.iter().find_map(|stopper| self.comes_before(state, stopper, clash)) {
                Some(earlier) => clash = earlier,
                None => return Some(clash),
            }
        }
    }

    /// The clash in which `stopper` could stop what either side of `clash` means to do in it.
    fn comes_before(&self, state: &State, stopper: Who, clash: Clash) -> Option<Clash> {
        let sides = [(clash.who, clash.target), (clash.target, clash.who)];
        let (target, _) = sides.into_iter().find(|(victim, opponent)| {
            *opponent != stopper
                && state.plan(stopper).pending.contains(*victim)
                && self.could_stop(state, stopper, *victim, *opponent)
        })?;
        Some(Clash { who: stopper, target, in_turn: None })
    }

    /// Whether one of his aims would keep `victim` from what he means to do against `opponent`.
    fn could_stop(&self, state: &State, stopper: Who, victim: Who, opponent: Who) -> bool {
        let (own, his) = (state.intent(stopper), state.intent(victim));
        let arms =
            state.plan(victim).pending.contains(opponent).then(|| self.arms(state, victim, his));
        let casts = arms.map_or(his.does(Task::Ward), |arms| arms.spell.is_some());
        let runs =
            arms.is_some_and(|arms| arms.is_melee() && !self.in_contact(state, victim, opponent));
        let fetches = arms.is_some_and(|arms| arms.is_fetched);
        own.aims.iter().any(|aim| match (aim, own.prevents) {
            (Effect::Prevent, Some(effect)) => arms.is_some() && his.aims.contains(&effect),
            (Effect::Prevent, None) => runs || fetches || casts || his.does(Task::FullDefence),
            (Effect::Silence, _) => casts,
            (Effect::Block, _) => runs || arms.is_some_and(|arms| arms.means == Means::Item),
            (hold, _) => hold.halts() && (runs || fetches),
        })
    }
}
