//! Foresees that a game will outgrow its budget, so that it is refused in a second or two.
//!
//! This is a forecast, and is made only for a game that [keeps growing](crate::tuning::Tuning::keeps_growing).

use std::ops::Range;

/// The states among which the growth is judged. Before, it says little; after, little time is saved.
const JUDGED: Range<f64> = 250_000.0..500_000.0;

/// Follows the states that each round adds.
pub(super) struct Growth {
    budget: f64,
    max_rounds: u32,
    round: u32,
    /// Those before the first round, as for initiative, which are no growth.
    set_up: f64,
    /// The states as this round began, and those that the round before added.
    before: f64,
    added_before: f64,
}

impl Growth {
    /// The share of the budget that a forecast must pass. The rest goes to following the least likely paths.
    const MOST: f64 = 0.9;
    /// The rounds for which growth is taken to go on, and more if it has already gone on for long.
    const HORIZON: u32 = 16;

    pub(super) fn within(budget: usize, max_rounds: u32) -> Self {
        Self {
            budget: budget as f64,
            max_rounds,
            round: 0,
            set_up: 0.0,
            before: 0.0,
            added_before: 0.0,
        }
    }

    /// Whether rounds add ever more states, and would spend the budget even at this rate.
    pub(super) fn is_hopeless(&mut self, round: u32, states: f64) -> bool {
        if round == 0 {
            (self.set_up, self.before) = (states, states);
        } else if round != self.round {
            (self.round, self.added_before, self.before) = (round, states - self.before, states);
        }
        let horizon = Self::HORIZON.max(round.saturating_pow(2) / 6);
        let (added, rounds) = (states - self.before, (self.max_rounds - round).min(horizon));
        let forecast = states + added * f64::from(rounds);
        JUDGED.contains(&(states - self.set_up))
            && added > self.added_before
            && forecast > Self::MOST * self.budget
    }

    /// Whether two tries, each with its states and what it left unresolved, put the tolerance far
    /// beyond the budget. The states are taken to grow as a power of how little is left.
    pub(super) fn is_out_of_reach(&self, [coarse, fine]: [(f64, f64); 2], tolerance: f64) -> bool {
        let power = libm::log(fine.0 / coarse.0) / libm::log(coarse.1 / fine.1);
        fine.0 > JUDGED.start && fine.0 * libm::pow(fine.1 / tolerance, power) > 3.0 * self.budget
    }
}
