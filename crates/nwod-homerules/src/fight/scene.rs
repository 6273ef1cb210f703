//! All of a fight that never changes.

use dice_core::ability::{Abilities, Counter};
use dice_core::{Group, Lineup, Who, cast::Cast};

use super::{Action, Conduct, FightState, Order, Places, Spot};
use crate::rules::{MINUTE, Sheets, initiative};
use crate::sheet::Status;

#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub(crate) cast: Cast,
    pub(crate) sheets: Sheets,
    /// How everybody is as it begins.
    pub(crate) statuses: Vec<Status>,
    /// Where everybody starts; empty without a map.
    pub(crate) map: Vec<Spot>,
    /// Without a map, how far each fighter is from whomever he attacks.
    pub(crate) distances_m: Vec<f64>,
    pub(crate) max_turns: u32,
    /// `None` if it is still to be rolled.
    pub(crate) order: Option<Places>,
    pub(crate) rolls_each_turn: bool,
    /// Whether the sheets can bring anybody back who is down by his wounds.
    pub(crate) has_healing: bool,
    pub(crate) abilities: Abilities,
    /// Those whose abilities could change an attack by them or on them.
    pub(crate) gifted: Group,
    /// Each fighter's.
    pub(crate) orders: Vec<Vec<Order>>,
}

impl Scene {
    pub(crate) fn start(&self) -> FightState {
        let options = &self.sheets.options;
        let can_bleed = (options.is_house() && options.variant.bleeding)
            || self.statuses.iter().any(Status::is_bleeding);
        let turns_to_bleed = (self.max_turns + 1).saturating_sub(MINUTE.into());
        FightState {
            statuses: Lineup::from_iter(self.statuses.iter().copied()),
            map: self.map.clone(),
            order: self.order.clone().unwrap_or_else(|| self.cast.everybody().iter().collect()),
            initiative: initiative::at_the_start(
                &self.sheets,
                self.order.is_some() && !self.rolls_each_turn,
            ),
            bleeding_matters: if can_bleed { turns_to_bleed } else { 0 },
            ledger: self.abilities.ledger(1),
            ..FightState::default()
        }
    }

    #[inline]
    pub(crate) fn has_map(&self) -> bool {
        !self.map.is_empty()
    }

    #[inline]
    pub(crate) fn distance_m(&self, state: &FightState, who: Who, to: Who) -> f64 {
        match self.has_map() {
            true => state.map[who].position.distance_m(state.map[to].position),
            false => self.distances_m[who],
        }
    }

    /// The counter that falls for what he does. Willpower comes off a counter of that name, if he has one.
    #[inline]
    pub(crate) fn cost(&self, who: Who, Conduct { action, uses, .. }: &Conduct) -> Option<Counter> {
        let spends = match action {
            Action::Shoot(_, trigger) => trigger.willpower,
            Action::Strike(_, swing) => swing.willpower,
            _ => false,
        };
        let mut counters = self.abilities.counters();
        let willpower =
            || counters.find(|it| it.1.eq_ignore_ascii_case("willpower") && it.2.contains(who));
        uses.or_else(|| spends.then(willpower)?.map(|it| it.0))
    }

    /// The dice that come off aimed shots at him.
    #[inline]
    pub(crate) fn cover(&self, state: &FightState, who: Who) -> i32 {
        let has_left = self.has_map() && state.map[who].has_left_cover;
        if has_left { 0 } else { self.sheets[who].cover }
    }
}
