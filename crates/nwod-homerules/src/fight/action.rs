//! What a fighter can do with his action.

use dice_core::{Chance, Group, Who};

use super::{FightState, Phase, deciding::WhetherToSpray, moving::Pace, scene::Scene};
use crate::{
    DamageType, Error, Event, Gun, Problem, Swing, Trigger, Way,
    error::require,
    firing::{Firing, MAX_AIM},
    melee::Blow,
    spray::{FieldOfFire, SECTOR_DEG, Split, Spray},
    volley::{Stage, Volley},
    weapon::{Arm, FIST},
};

/// What a fighter does at his place in the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Nothing.
    Wait,
    /// Aims, for +1 die a turn and at most +3.
    Aim,
    /// Fills his gun.
    Reload,
    /// Shoots at somebody. On a map, he runs at one who is out of range.
    Shoot(Who, Trigger),
    /// Strikes at somebody. On a map he closes in first, and runs at one who is too far for that.
    Strike(Who, Swing),
    /// Heals somebody, or himself, of so many points of one type.
    Heal(Who, DamageType, u8),
    /// Moves up to his Speed, and then chooses again: anything but to move or to aim.
    Move(Way),
    /// Runs up to twice his Speed.
    Run(Way),
    /// Doubles his Defense until his next place in the order.
    Dodge,
    /// Sprays bullets over an arc, and over everybody in it.
    Burst {
        /// Who is in the middle of the arc.
        target: Who,
        /// How many bullets.
        bullets: i32,
        /// How wide the arc is, in degrees.
        arc_deg: i32,
    },
}

/// An action, with all that can be declared beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Conduct {
    /// Which way he moves first.
    pub(super) way: Option<Way>,
    pub(super) action: Action,
    /// The game master's split of a burst.
    pub(super) split: Option<Split>,
}

impl From<Action> for Conduct {
    fn from(action: Action) -> Self {
        Self { way: None, action, split: None }
    }
}

/// Where sprayed bullets go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Sweep {
    pub(super) shooter: Who,
    target: Who,
    bullets: u16,
    arc_deg: i32,
    split: Option<Split>,
}

impl Scene {
    /// He may move, and then acts. Returns what is left of it: his bullets, or his choice after a move.
    pub(super) fn carry_out(
        &self,
        who: Who,
        conduct: Conduct,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        if let Some(way) = conduct.way {
            self.act(who, Action::Move(way).into(), state, chance)?;
        }
        let rest = self.act(who, conduct, state, chance)?;
        if let Action::Move(_) = conduct.action {
            return Ok(Some(Phase::Act(who)));
        }
        (state.to_act, state.moved) = (state.to_act - Group::of(who), None);
        Ok(rest)
    }

    fn act(
        &self,
        who: Who,
        Conduct { action, split, .. }: Conduct,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        let has_moved = state.moved.is_some();
        let status = &mut state.statuses[who];
        match action {
            Action::Wait if has_moved => {}
            Action::Wait => chance.tell(|| Event::Waits { who }),
            Action::Move(_) | Action::Aim if has_moved => {
                return Err(Error::new("action", Problem::HasMoved));
            }
            Action::Move(way) => self.go(who, way, Pace::Walk, state, chance)?,
            Action::Run(way) => self.go(who, way, Pace::Run, state, chance)?,
            Action::Dodge => {
                (status.dodging, status.aimed) = (true, 0);
                chance.tell(|| Event::Dodges { who });
            }
            Action::Aim => {
                self.gun(who)?;
                status.aimed = (status.aimed + 1).min(MAX_AIM);
                chance.tell(|| Event::Aims { who, bonus: status.aimed.into() });
            }
            Action::Reload => {
                let rounds = self.gun(who)?.rounds().unsigned_abs();
                (status.rounds_left, status.aimed) = (None, 0);
                chance.tell(|| Event::Reloads { who, rounds });
            }
            Action::Heal(target, kind, points) => {
                require(target.index() < self.fighters.len(), "target", Problem::NeedsTarget)?;
                status.aimed = 0;
                chance.tell(|| Event::Heals { who, target });
                self.cast.body(target, &mut state.statuses[target]).heal(
                    kind,
                    points.into(),
                    chance,
                );
            }
            Action::Strike(target, swing) => self.strike(who, target, swing, state, chance)?,
            Action::Shoot(target, trigger) => {
                return self.shoot(who, target, trigger, state, chance);
            }
            Action::Burst { target, bullets, arc_deg } => {
                return self.burst(who, target, (bullets, arc_deg, split), state, chance);
            }
        }
        Ok(None)
    }

    pub(super) fn gun(&self, who: Who) -> Result<&Gun, Error> {
        self.arms[who].gun().ok_or_else(|| Error::new("weapon", Problem::NotAGun))
    }

    fn strike(
        &self,
        who: Who,
        target: Who,
        swing: Swing,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        let weapon = match &self.arms[who] {
            _ if swing.unarmed => FIST,
            Arm::Melee(weapon) => *weapon,
            Arm::Gun(_) => return Err(Error::new("weapon", Problem::NotForMelee)),
        };
        self.check_target(who, target, "target")?;
        swing.check()?;
        if !self.closes_in(state, who, target, Pace::Run) {
            return self.give_chase(who, target, false, state, chance);
        }
        self.close_in(who, target, state, chance)?;
        state.fired.insert(who);
        let blow = Blow::begin((who, target), weapon, swing, &self.cast, &mut state.statuses);
        blow.strike(&self.cast, &mut state.statuses, chance);
        Ok(())
    }

    fn shoot(
        &self,
        who: Who,
        target: Who,
        trigger: Trigger,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        let gun = self.gun(who)?;
        self.check_target(who, target, "target")?;
        let (distance_m, status) = (self.distance_m(state, who, target), &state.statuses[who]);
        if self.has_map() && gun.find_band(distance_m, status.aimed > 0).is_none() {
            trigger.check(gun, status)?;
            return self.give_chase(who, target, trigger.mounted, state, chance).map(|()| None);
        }
        let cover = self.cover(state, target);
        let firing = Firing {
            shooter: who,
            target,
            gun,
            distance_m,
            cover,
            trigger,
            shooter_attacked: false,
        };
        let volley = firing.begin(&self.cast, &mut state.statuses)?;
        state.fired.insert(who);
        self.go_on_firing(&volley, Stage::FIRST, state, chance)
    }

    /// One who cannot reach his target runs at him, unless he has moved or is at a mounted gun.
    fn give_chase(
        &self,
        who: Who,
        target: Who,
        mounted: bool,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<(), Error> {
        chance.tell(|| Event::CannotReach { who, target });
        if mounted || state.moved.is_some() {
            return Ok(());
        }
        self.go(who, Way::Toward(target), Pace::Run, state, chance)
    }

    pub(super) fn go_on_firing(
        &self,
        volley: &Volley,
        mut stage: Stage,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        volley.step(&mut stage, &self.cast, &mut state.statuses, chance);
        match stage {
            // What is sprayed is a burst of one sector.
            Stage::Over { unfired: bullets @ 1.. } => {
                let (shooter, target, by_tactic) =
                    (volley.shooter, volley.bullet.target, volley.sprays);
                if !chance.decide(WhetherToSpray {
                    scene: self,
                    shooter,
                    target,
                    bullets,
                    by_tactic,
                }) {
                    return Ok(None);
                }
                let arc_deg = SECTOR_DEG.into();
                self.spray(Sweep { shooter, target, bullets, arc_deg, split: None }, state, chance)
            }
            Stage::Over { .. } => Ok(None),
            _ => Ok(Some(Phase::Autofire(*volley, stage))),
        }
    }

    fn burst(
        &self,
        who: Who,
        target: Who,
        (bullets, arc_deg, split): (i32, i32, Option<Split>),
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        require(self.cast.options.is_house(), "action", Problem::NoBurstAsWritten)?;
        require(self.has_map(), "action", Problem::NeedsMap)?;
        self.check_target(who, target, "target")?;
        self.gun(who)?.check_bursts("action")?;
        let bullets = state.statuses[who].take_up(self.gun(who)?, bullets)?;
        state.statuses[who].note_attack(target, false);
        state.fired.insert(who);
        chance.tell(|| Event::Sprays { who, target, bullets: bullets.into(), arc_deg });
        self.spray(Sweep { shooter: who, target, bullets, arc_deg, split }, state, chance)
    }

    fn spray(
        &self,
        sweep: Sweep,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        state.statuses[sweep.shooter].spend_rounds(sweep.bullets);
        self.go_on_spraying(sweep, Spray::of(sweep.bullets), state, chance)
    }

    pub(super) fn go_on_spraying(
        &self,
        sweep: Sweep,
        mut spray: Spray,
        state: &mut FightState,
        chance: &mut impl Chance<Event>,
    ) -> Result<Option<Phase>, Error> {
        let field = self.field_of_fire(sweep, state)?;
        if let Some((bullet, points)) = field.step(&mut spray, &self.cast.options, chance) {
            bullet.wound(points, &self.cast, &mut state.statuses[bullet.target], chance);
        }
        Ok((!field.is_over(&spray)).then_some(Phase::Spraying(sweep, spray)))
    }

    /// The arc is centred on its target, and threatens everybody in it, friends too.
    pub(super) fn field_of_fire(
        &self,
        sweep: Sweep,
        state: &FightState,
    ) -> Result<FieldOfFire, Error> {
        let Sweep { shooter, target, arc_deg, split, .. } = sweep;
        let gun = self.gun(shooter)?;
        let mut field = FieldOfFire::new(arc_deg.into())?.split(split);
        let bearing_of = |who: Who| {
            if who == target || !self.has_map() {
                return (who == target).then_some(0.0);
            }
            let [here, ahead, there] = [shooter, target, who].map(|each| state.map[each].position);
            // Who shares the shooter's place is beside the gun, and such a target gives no bearing.
            (there != here && ahead != here).then(|| here.bearing_deg(ahead, there))
        };
        for who in self.everybody() {
            if let Some(sector) = bearing_of(who).and_then(|bearing| field.sector_at(bearing)) {
                let place = (sector, self.distance_m(state, shooter, who));
                field.add((Some(shooter), gun), who, place, &self.cast);
            }
        }
        Ok(field)
    }
}
