//! The order of things within a turn.

use dice_core::{Chance, Flow, Foul, Game, Group, Who, Within};

use super::{
    Action, Arena, Fight, FightOutcome, FightState, Phase, Situation, Tactics, initiative,
};
use crate::{
    Error, Event, Problem,
    bleeding::MINUTE,
    error::require,
    firing::{Firing, MAX_AIM},
    melee::Blow,
    volley::{Stage, Volley},
    weapon::Arm,
};

impl<T: Tactics> Game for Fight<T> {
    type State = FightState;
    type Outcome = FightOutcome;
    type Event = Event;

    fn start(&self) -> FightState {
        let Arena { cast, order, max_turns, .. } = &self.arena;
        let turns_to_bleed = max_turns.saturating_sub(u32::from(MINUTE) - 1);
        FightState {
            statuses: cast.statuses().to_vec(),
            order: order.clone().unwrap_or_else(|| Who::all(cast.names().len()).collect()),
            phase: Phase::Initiative,
            fired: Group::EMPTY,
            bleeding_matters: if cast.options.is_house() { turns_to_bleed as u16 } else { 0 },
        }
    }

    #[inline]
    fn step(&self, state: &mut FightState, chance: &mut impl Chance<Event>) -> Flow {
        let arena = &self.arena;
        let next = match state.phase {
            Phase::Initiative if arena.order.is_some() => Phase::NewTurn,
            Phase::Initiative => {
                let tied = initiative::roll(&arena.cast, &mut state.order, chance);
                state.phase_after_initiative(tied, chance)
            }
            Phase::Lots(tied) => {
                let tied = initiative::draw_lots(&mut state.order, tied, chance);
                state.phase_after_initiative(tied, chance)
            }
            Phase::NewTurn => {
                arena.begin_turn(state, chance);
                state.phase_from(0)
            }
            Phase::Rally(place) => arena.rally(place, state, chance),
            Phase::Act(place) => {
                let who = state.order[usize::from(place)];
                let action = self.tactics.choose(&Situation { who, arena, state });
                match arena.act(place, action, state, chance) {
                    Ok(next) => next,
                    Err(error) => {
                        return Flow::Foul(Foul::new(error.within(format!("fighters.{}", who.0))));
                    }
                }
            }
            Phase::Autofire(place, volley, stage) => {
                arena.fire(place, &volley, stage, state, chance)
            }
            Phase::Over => Phase::Over,
        };
        // A run of autofire is played to its end, even once the target is down.
        let firing = matches!(next, Phase::Autofire(..));
        let decided = arena.to_the_last && !firing && arena.sides.is_decided(state.standing());
        state.phase = if decided { Phase::Over } else { next };
        match state.phase {
            Phase::Over => Flow::Over,
            Phase::NewTurn => Flow::NextRound,
            _ => Flow::Continue,
        }
    }

    fn outcome(&self, state: &FightState, turns: u32) -> FightOutcome {
        let standing = state.standing();
        let down = Group::first_few(state.statuses.len()) - standing;
        FightOutcome { turns, winner: self.arena.sides.winner(standing), fired: state.fired, down }
    }

    fn bulk(&self) -> usize {
        self.arena.fighters.len().div_ceil(4)
    }

    fn max_rounds(&self) -> u32 {
        self.arena.max_turns
    }

    #[inline]
    fn forget(&self, state: &mut FightState) {
        state.forget(self.tactics.is_simple());
    }

    fn is_trusted(&self) -> bool {
        self.tactics.is_trusted()
    }
}

impl FightState {
    fn phase_after_initiative(&self, tied: Group, chance: &mut impl Chance<Event>) -> Phase {
        if !tied.is_empty() {
            return Phase::Lots(tied);
        }
        initiative::announce(&self.order, chance);
        Phase::NewTurn
    }

    /// The phase of the first fighter from `place` on who is not down.
    #[inline]
    fn phase_from(&self, place: u8) -> Phase {
        let mut places = (place..).zip(&self.order[usize::from(place)..]);
        let Some((place, who)) = places.find(|(_, who)| !self.statuses[**who].is_down()) else {
            return Phase::NewTurn;
        };
        let status = &self.statuses[*who];
        let must_rally = status.track.free() == 0 || status.shock() > 0;
        if must_rally { Phase::Rally(place) } else { Phase::Act(place) }
    }
}

impl Arena {
    /// What lasts a turn lapses, and the clocks of knockouts and bleeding go on.
    #[inline]
    fn begin_turn(&self, state: &mut FightState, chance: &mut impl Chance<Event>) {
        state.bleeding_matters = state.bleeding_matters.saturating_sub(1);
        for (who, status) in Who::all(state.statuses.len()).zip(&mut state.statuses) {
            status.attacked_before = status.attacked_now.take();
            (status.defense_spent, status.shock_is_new) = (0, false);
            if status.knocked_out > 0 {
                status.knocked_out -= 1;
                if !status.is_down() {
                    chance.tell(|| Event::ComesRound { who });
                }
            }
            if status.is_bleeding() {
                status.bleeds_in -= 1;
                if status.bleeds_in == 0 {
                    self.cast.body(who, status).bleed_a_minute(chance);
                }
            }
        }
    }

    #[inline]
    fn rally(&self, place: u8, state: &mut FightState, chance: &mut impl Chance<Event>) -> Phase {
        let who = state.order[usize::from(place)];
        let mut body = self.cast.body(who, &mut state.statuses[who]);
        body.stay_conscious(chance);
        let acts =
            !body.status.is_down() && (body.status.shock() == 0 || body.shake_off_shock(chance));
        if acts { Phase::Act(place) } else { state.phase_from(place + 1) }
    }

    #[inline]
    pub(super) fn act(
        &self,
        place: u8,
        action: Action,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Phase, Error> {
        let who = state.order[usize::from(place)];
        let statuses = &mut state.statuses;
        let is_here = |target: Who| target.index() < self.fighters.len();
        match (action, &self.arms[who]) {
            (Action::Wait, _) => chance.tell(|| Event::Waits { who }),
            (Action::Aim, Arm::Gun(_)) => {
                let bonus = (statuses[who].aimed + 1).min(MAX_AIM as u8);
                statuses[who].aimed = bonus;
                chance.tell(|| Event::Aims { who, bonus: bonus.into() });
            }
            (Action::Reload, Arm::Gun(gun)) => {
                (statuses[who].rounds_left, statuses[who].aimed) = (None, 0);
                chance.tell(|| Event::Reloads { who, rounds: gun.rounds() as u32 });
            }
            (Action::Shoot(target, trigger), Arm::Gun(gun)) => {
                require(is_here(target) && target != who, "target", Problem::NeedsTarget)?;
                let (shooter, distance_m) = (who, self.distances_m[who]);
                let firing =
                    Firing { shooter, target, gun, distance_m, trigger, shooter_attacked: false };
                let volley = firing.begin(&self.cast, statuses)?;
                state.fired.insert(who);
                return Ok(self.fire(place, &volley, Stage::FIRST, state, chance));
            }
            (Action::Strike(target, swing), Arm::Melee(weapon)) => {
                require(is_here(target) && target != who, "target", Problem::NeedsTarget)?;
                self.check_charge(who)?;
                let blow = Blow::begin((who, target), *weapon, swing, &self.cast, statuses)?;
                state.fired.insert(who);
                blow.strike(&self.cast, statuses, chance);
            }
            (Action::Heal(target, kind, points), _) => {
                require(is_here(target), "target", Problem::NeedsTarget)?;
                statuses[who].aimed = 0;
                self.cast.body(target, &mut statuses[target]).heal(kind, points.into(), chance);
            }
            (Action::Strike(..), Arm::Gun(_)) => {
                return Err(Error::new("weapon", Problem::NotForMelee));
            }
            (Action::Aim | Action::Reload | Action::Shoot(..), Arm::Melee(_)) => {
                return Err(Error::new("weapon", Problem::NotAGun));
            }
        }
        Ok(state.phase_from(place + 1))
    }

    #[inline]
    fn fire(
        &self,
        place: u8,
        volley: &Volley,
        mut stage: Stage,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Phase {
        volley.step(&mut stage, &self.cast, &mut state.statuses, chance);
        match stage {
            Stage::Done => state.phase_from(place + 1),
            _ => Phase::Autofire(place, *volley, stage),
        }
    }
}
