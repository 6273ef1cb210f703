//! What follows a fight: bleeding that nobody treats, and in a day the rest and the next fight.

use dice_core::ability::Counts;
use dice_core::{Chance, Flow, Game, Group, Rounds, Who, tuning::Tuning};

use super::{FightState, Scene};
use crate::rules::{Event, Sheets};
use crate::sheet::Status;

/// Plays out who would bleed to death. Everybody stays as the fight has left him.
pub(crate) fn leave_untreated(
    scene: &Scene,
    state: &mut FightState,
    chance: &mut impl Chance<Event>,
) {
    for (who, status) in Who::each(state.statuses.iter_mut()).filter(|(_, it)| it.is_bleeding()) {
        chance.tell(|| Event::Untreated { who });
        status.doomed = chance
            .subgame(&Untreated { sheets: &scene.sheets, who, status: status.lasting() }, |it| it);
    }
}

/// Whether he dies. Each step is a minute.
struct Untreated<'a> {
    sheets: &'a Sheets,
    who: Who,
    status: Status,
}

impl Game for Untreated<'_> {
    type State = Status;
    type Outcome = bool;
    type Event = Event;

    fn start(&self) -> Status {
        self.status
    }

    fn step(&self, status: &mut Status, chance: &mut impl Chance<Event>) -> Flow {
        self.sheets.body(self.who, status).pass_a_minute(chance);
        if status.is_bleeding() { Flow::Continue } else { Flow::Over }
    }

    fn outcome(&self, status: &Status, _rounds: u32) -> bool {
        status.track.is_dead()
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }

    fn tuning(&self) -> Tuning<'_, Status> {
        Tuning::trusted(true)
    }
}

/// Wounds, bleeding, ammunition and counters stay as they are. Shock and a knockout have passed.
pub(crate) fn carry_over(
    scene: &Scene,
    state: &mut FightState,
    party: Group,
    (old, end): (&Scene, &FightState),
) {
    party.iter().for_each(|who| state.statuses[who] = end.status(who).lasting());
    state.statuses.count_heads();
    state.fired = end.fired & party;
    scene.abilities.bring(&mut state.ledger, party, (&old.abilities, &end.ledger));
}

/// A minute passes. Says whether another could change anything.
pub(crate) fn wait_a_minute(
    scene: &Scene,
    state: &mut FightState,
    party: Group,
    chance: &mut impl Chance<Event>,
) -> bool {
    let changed = party.iter().filter(|who| {
        let before = state.statuses[*who];
        scene.sheets.body(*who, &mut state.statuses[*who]).pass_a_minute(chance);
        state.statuses[*who] != before
    });
    changed.count() > 0
}

/// Heals bashing and then lethal, and gives back counters, but never past what he has in the `morning`.
pub(crate) fn rest(
    scene: &Scene,
    state: &mut FightState,
    who: Who,
    (gives, morning): (&Counts, &Scene),
    chance: &mut impl Chance<Event>,
) {
    let status = &mut state.statuses[who];
    if status.track.is_dead() {
        return;
    }
    let lacking = status.track.marked().saturating_sub(morning.statuses[who].track.marked());
    let points = gives.get("heals").map_or(0, |it| it.unsigned_abs().min(lacking.into()));
    scene.sheets.body(who, status).mend(points, chance);
    scene.abilities.refill(&mut state.ledger, who, (gives, &morning.abilities), chance);
    state.statuses.count_heads();
}
