//! The order of things within a turn.

use dice_core::{Chance, Contest, Flow, Foul, Game, Group, Rounds, Targeting, Who, Within};

use super::{
    Fight, FightOutcome, FightState, Phase, Situation, Tactics, deciding::WhatToDo, initiative,
    scene::Scene,
};
use crate::{Error, Event, Purpose, bleeding};

impl<T: Tactics> Game for Fight<T> {
    type State = FightState;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> FightState {
        let Scene { cast, order, max_turns, map, .. } = &self.scene;
        FightState {
            statuses: cast.statuses().iter().copied().collect(),
            map: map.clone(),
            order: order.clone().unwrap_or_else(|| self.scene.everybody().collect()),
            initiative: Vec::new(),
            phase: Phase::Initiative,
            to_act: Group::EMPTY,
            place: 0,
            moved: None,
            fired: Group::EMPTY,
            bleeding_matters: bleeding::matters_for(*max_turns, cast),
            bleed_too_late: Group::EMPTY,
        }
    }

    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        let scene = &self.scene;
        let next = match self.play_phase(state, chance) {
            Ok(next) => next,
            Err(error) => return Flow::Foul(Foul::new(error)),
        };
        state.phase = match next {
            // Bullets fly on, even once the target is down.
            Some(firing @ (Phase::Autofire(..) | Phase::Spraying(..))) => firing,
            _ if scene.to_the_last && scene.sides.is_decided(state.standing()) => Phase::Over,
            Some(phase) => phase,
            None => state.next_in_order(),
        };
        match state.phase {
            Phase::Over => Flow::Over,
            Phase::NewTurn => Flow::NextRound,
            _ => Flow::Continue,
        }
    }

    fn outcome(&self, state: &FightState, turns: u32) -> FightOutcome {
        let standing = state.standing();
        let down = Group::first_few(state.statuses.len()) - standing;
        FightOutcome { turns, winner: self.scene.sides.winner(standing), fired: state.fired, down }
    }

    fn bulk(&self) -> usize {
        self.scene.fighters.len().div_ceil(4)
    }

    fn keeps_growing(&self) -> bool {
        self.scene.cast.options.is_house()
            && self.scene.everybody().any(|who| self.gun(who).is_some())
    }

    fn size_of(&self, state: &FightState) -> usize {
        size_of_val(state) + size_of_val(&*state.statuses) + size_of_val(&state.map[..])
    }

    fn rounds(&self) -> Rounds {
        Rounds::at_most(self.scene.max_turns).after_set_up()
    }

    fn forget(&self, state: &mut FightState) {
        self.forget_keeping(super::forget::Keep::WhoIsDown, state);
    }

    fn is_trusted(&self) -> bool {
        self.tactics.is_trusted()
    }
}

impl<T: Tactics> Contest for Fight<T> {
    fn has_won(&self, side: Group, end: &FightState) -> bool {
        self.scene.sides.have_won(side, end.standing())
    }

    fn opponents(&self, side: Group) -> Group {
        self.scene.sides.opponents(side)
    }

    /// No option heals but as a sheet does, so all that simple tactics may forget is safe.
    fn forget_for_advice(&self, state: &mut FightState) {
        self.forget(state);
        state.fired = Group::EMPTY;
    }
}

impl<T: Tactics> Fight<T> {
    /// Returns the phase that follows, or `None` for the next fighter in the order.
    fn play_phase(
        &self,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        let scene = &self.scene;
        Ok(match state.phase {
            Phase::Initiative if scene.order.is_some() => Some(Phase::NewTurn),
            Phase::Initiative => {
                let tied = initiative::roll(&scene.cast, state, chance);
                Some(state.after_initiative(tied, chance))
            }
            Phase::Lots(tied) => {
                let tied = initiative::draw_lots(&mut state.order, tied, chance);
                Some(state.after_initiative(tied, chance))
            }
            Phase::NewTurn => {
                initiative::admit_latecomers(&scene.cast, state, chance);
                scene.begin_turn(state, chance);
                None
            }
            Phase::StayConscious(who) => {
                let stays = scene.cast.body(who, &mut state.statuses[who]).stay_conscious(chance);
                stays.then(|| state.once_conscious(who))
            }
            Phase::ShakeOffShock(who) => {
                let acts = scene.cast.body(who, &mut state.statuses[who]).shake_off_shock(chance);
                if !acts {
                    state.to_act = state.to_act - Group::of(who);
                }
                acts.then_some(Phase::Act(who))
            }
            Phase::Act(who) => self.take_action(who, state, chance).within(&scene.paths[who])?,
            Phase::Autofire(volley, stage) => scene.go_on_firing(&volley, stage, state, chance)?,
            Phase::Spraying(sweep, spray) => scene.go_on_spraying(sweep, spray, state, chance)?,
            Phase::Over => Some(Phase::Over),
        })
    }

    /// He decides what to do, and does it.
    fn take_action(
        &self,
        who: Who,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        let scene = &self.scene;
        let mut now = Situation { who, scene, state, by_lot: None };
        // Tactics have no dice, so his lot is cast before they are asked.
        if scene.to_the_last && scene.fighters[who].tactic == Some(Targeting::Random) {
            let lot = |die| chance.roll_for(die, || Event::roll(Some(who), Purpose::Target, &[]));
            now.by_lot = Some(now.by_the_sheet(lot));
        }
        let conduct = chance.decide(WhatToDo { by_tactic: self.tactics.choose(&now), now });
        scene.carry_out(who, conduct, state, chance)
    }
}

impl Scene {
    /// What lasts a turn lapses, wounds regenerate, and the clocks of knockouts and bleeding go on.
    fn begin_turn(&self, state: &mut FightState, chance: &mut impl Chance<Event>) {
        (state.to_act, state.place) = (Group::first_few(self.fighters.len()), 0);
        let is_late = state.bleeding_matters == 0;
        state.bleeding_matters = state.bleeding_matters.saturating_sub(1);
        for (who, status) in Who::each(state.statuses.iter_mut()) {
            if is_late && status.bleeds_anew() {
                state.bleed_too_late = state.bleed_too_late | Group::of(who);
            }
            *status = status.in_the_next_turn();
            let mut body = self.cast.body(who, status);
            body.regenerate(self.fighters[who].regeneration.unsigned_abs(), chance);
            body.sleep_off_a_turn(chance);
            body.bleed_for_a_turn(chance);
        }
    }
}

impl FightState {
    fn after_initiative(&self, tied: Group, chance: &mut impl Chance<Event>) -> Phase {
        if !tied.is_empty() {
            return Phase::Lots(tied);
        }
        initiative::announce(&self.order, chance);
        Phase::NewTurn
    }

    /// Passes over the down. A dodge lasts until his place comes, whether he can act or not.
    pub(super) fn next_in_order(&mut self) -> Phase {
        while let Some(&who) = self.order.get(usize::from(self.place)) {
            if !self.to_act.contains(who) {
                self.place += 1;
                continue;
            }
            let status = &mut self.statuses[who];
            status.dodging = false;
            if status.is_down() {
                if status.knocked_out > 0 {
                    status.lapse_brief_shock();
                }
                self.to_act = self.to_act - Group::of(who);
            } else if status.track.is_full() {
                return Phase::StayConscious(who);
            } else {
                return self.once_conscious(who);
            }
        }
        Phase::NewTurn
    }

    pub(super) fn once_conscious(&self, who: Who) -> Phase {
        if self.statuses[who].shock() > 0 { Phase::ShakeOffShock(who) } else { Phase::Act(who) }
    }
}
