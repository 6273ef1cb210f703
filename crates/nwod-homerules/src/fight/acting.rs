//! Carrying out an action that is [legal](super::legal).

use dice_core::ability::{Added, Moment};
use dice_core::{Chance, Who};

use super::moments::{Assault, Ring};
use super::{Action, Conduct, Error, FightState, Phase, Scene, Situation, Spot, state::Sweep};
use crate::rules::{
    Aimed, Blow, Bullet, Event, FieldOfFire, MAX_AIM, Pace, Position, SECTOR_DEG, Spray, Stage,
    Swing, Trigger, Volley, Way, give_up_defense, initiative,
};
use crate::sheet::{Arm, FIST, Gun};

/// Who answers where the rules have somebody decide, and when the playing stops.
pub(crate) trait Decider {
    /// A legal action for the one whose place it is.
    fn conduct(
        &self,
        now: Situation<'_>,
        chance: &mut impl Chance<Event>,
    ) -> Result<Conduct, Error>;

    /// Whether the `bullets` that a miss has left go at the target's sector.
    fn sprays(&self, volley: &Volley, _bullets: u16, _chance: &mut impl Chance<Event>) -> bool {
        volley.spray_rest
    }

    /// Whether it ends here, before its turns are up.
    fn is_over(&self, _state: &FightState) -> bool {
        false
    }
}

/// One step of an action.
pub(crate) struct Acting<'a, D, C> {
    pub(crate) scene: &'a Scene,
    pub(crate) state: &'a mut FightState,
    pub(crate) decider: &'a D,
    pub(crate) chance: &'a mut C,
    /// The points of the bullet or the blow that has hit in this step, if one has.
    pub(crate) hit: Option<u32>,
}

impl<'a, D: Decider, C: Chance<Event>> Acting<'a, D, C> {
    #[inline]
    pub(crate) fn new(
        scene: &'a Scene,
        state: &'a mut FightState,
        decider: &'a D,
        chance: &'a mut C,
    ) -> Self {
        Self { scene, state, decider, chance, hit: None }
    }

    /// He may move, and then acts. Returns what is left of it: his bullets, or his choice after a move.
    #[inline]
    pub(crate) fn carry_out(&mut self, who: Who, conduct: Conduct) -> Option<Phase> {
        let Conduct { way, action, split, is_provoked, .. } = conduct;
        if !self.scene.abilities.is_empty()
            && let Some(counter) = self.scene.cost(who, &conduct)
        {
            let ring = &mut Ring { scene: self.scene, state: &mut *self.state };
            self.scene.abilities.spend((who, ""), counter, ring, self.chance);
        }
        if let Some(way) = way {
            self.go(who, way, Pace::Walk);
        }
        let rest = match action {
            Action::Move(way) => {
                self.go(who, way, Pace::Walk);
                return Some(Phase::Act(who));
            }
            Action::Delay(target) => {
                initiative::delay(&mut self.state.order, &mut self.state.initiative, [who, target]);
                if self.state.status(who).track.is_full() {
                    self.state.awake.insert(who);
                }
                self.chance.tell(|| Event::Delays { who, target });
                return None;
            }
            Action::Shoot(target, trigger) => self.shoot(who, target, trigger, is_provoked),
            Action::Burst { target, bullets, arc_deg } => {
                self.state.statuses[who].note_attack(target, false);
                self.state.fired.insert(who);
                let (sweep, bullets) = (
                    Sweep { shooter: who, target, arc_deg: arc_deg as i16, split },
                    bullets as u16,
                );
                self.chance.tell(|| Event::Sprays {
                    who,
                    target,
                    bullets: bullets.into(),
                    arc_deg,
                });
                self.spray(sweep, bullets)
            }
            other => {
                self.do_at_once(who, other);
                None
            }
        };
        self.state.to_act.remove(who);
        self.state.moved = None;
        rest
    }

    fn do_at_once(&mut self, who: Who, action: Action) {
        let status = &mut self.state.statuses[who];
        match action {
            Action::Wait if self.state.moved.is_none() => self.chance.tell(|| Event::Waits { who }),
            Action::Run(way) => self.go(who, way, Pace::Run),
            Action::Surrender => {
                (status.surrendered, status.aimed) = (true, 0);
                self.chance.tell(|| Event::Surrenders { who });
            }
            Action::Dodge => {
                (status.dodging, status.aimed) = (true, 0);
                self.chance.tell(|| Event::Dodges { who });
            }
            Action::Aim => {
                status.aimed = (status.aimed + 1).min(MAX_AIM);
                self.chance.tell(|| Event::Aims { who, bonus: status.aimed.into() });
            }
            Action::Reload => {
                (status.rounds_left, status.aimed) = (None, 0);
                let rounds = gun_of(self.scene, who).rounds().unsigned_abs();
                self.chance.tell(|| Event::Reloads { who, rounds });
            }
            Action::Heal(target, kind, points) => {
                status.aimed = 0;
                self.chance.tell(|| Event::Heals { who, target });
                let mut patient = self.scene.sheets.body(target, &mut self.state.statuses[target]);
                patient.heal(kind, points.into(), self.chance);
            }
            Action::Strike(target, swing) => self.strike(who, target, swing),
            Action::Wait
            | Action::Move(_)
            | Action::Delay(_)
            | Action::Shoot(..)
            | Action::Burst { .. } => {}
        }
    }

    /// Moving ends his cover and his aim.
    fn go(&mut self, who: Who, way: Way, pace: Pace) {
        let (legs, map) = (Situation::of(who, self.scene, self.state).legs(), &mut self.state.map);
        let from = map[who].position;
        let to = legs.go(from, way, pace, |other| map[other].position);
        let distance_m = from.distance_m(to).into();
        self.state.moved = Some(distance_m);
        if to != from {
            map[who] = Spot { position: to, has_left_cover: true };
            self.state.statuses[who].aimed = 0;
            let Position { x, y } = to;
            self.chance.tell(|| Event::Moves { who, runs: pace == Pace::Run, distance_m, x, y });
        }
    }

    /// One who cannot reach his target runs at him, unless he has moved or is at a mounted gun.
    fn give_chase(&mut self, who: Who, target: Who, mounted: bool) {
        self.chance.tell(|| Event::CannotReach { who, target });
        if !mounted && self.state.moved.is_none() {
            self.go(who, Way::Toward(target), Pace::Run);
        }
    }

    /// To strike, he closes the distance himself. Past his Speed that is a charge, which costs his
    /// Defense for the rest of the turn.
    fn strike(&mut self, who: Who, target: Who, swing: Swing) {
        let (now, sheets) = (Situation::of(who, self.scene, self.state), &self.scene.sheets);
        if !now.can_strike(target, Pace::Run) {
            return self.give_chase(who, target, false);
        }
        if !now.can_strike(target, Pace::Walk) {
            self.go(who, Way::Toward(target), Pace::Run);
            give_up_defense(&sheets[who], &mut self.state.statuses[who]);
            if self.scene.abilities.has(who, Moment::Defence) {
                self.state.statuses[who].defense_spent = u8::MAX;
            }
            self.chance.tell(|| Event::Charges { who });
        } else if self.scene.has_map() {
            self.go(who, Way::Toward(target), Pace::Walk);
        }
        self.state.fired.insert(who);
        self.chance.tell(|| Event::Strikes { who, target, head: swing.head });
        let mut blow = blow(self.scene, who, target, swing);
        let added = self.add_to_pool(Assault::from(&blow), true);
        blow.abilities = added.total;
        let Some(hit) = blow.strike(sheets, &mut self.state.statuses, &added.parts, self.chance)
        else {
            return;
        };
        let points = Assault::from(&blow).land(hit, self.scene, self.state, self.chance);
        blow.stun(points, sheets, &mut self.state.statuses[target], self.chance);
        self.hit = Some(points);
    }

    #[inline(always)]
    fn add_to_pool(&mut self, assault: Assault, defense_counts: bool) -> Added<'a> {
        match self.scene.gifted.is_empty() {
            true => Added::NONE,
            false => assault.add_to_pool(self.scene, self.state, defense_counts, self.chance),
        }
    }

    #[inline]
    fn shoot(
        &mut self,
        who: Who,
        target: Who,
        trigger: Trigger,
        is_provoked: bool,
    ) -> Option<Phase> {
        let Some(aimed) =
            take_aim(&Situation::of(who, self.scene, self.state), target, is_provoked)
        else {
            self.give_chase(who, target, trigger.mounted);
            return None;
        };
        self.state.fired.insert(who);
        let gun = gun_of(self.scene, who);
        self.chance.tell(|| Event::Shoots { who, target, bullets: trigger.bullets.unsigned_abs() });
        let sheets = &self.scene.sheets;
        if self.scene.gifted.is_empty() {
            let volley = aimed.fire(gun, trigger, sheets, &mut self.state.statuses);
            return self.go_on_firing(volley, Stage::FIRST, &[]);
        }
        let counts = aimed.defense_counts(&sheets.options, self.state.status(target));
        let added = self
            .add_to_pool(Assault::from(&Bullet::new(Some(who), gun, 0, (target, sheets))), counts);
        let mut volley = aimed.fire(gun, trigger, sheets, &mut self.state.statuses);
        volley.abilities = added.total as i16;
        self.go_on_firing(volley, Stage::FIRST, &added.parts)
    }

    /// Only the first roll has abilities `named` in it.
    #[inline]
    pub(crate) fn go_on_firing(
        &mut self,
        volley: Volley,
        stage: Stage,
        named: &[(&str, i32)],
    ) -> Option<Phase> {
        let (shooter, target) = (volley.shooter, volley.bullet.target);
        let gun = gun_of(self.scene, shooter);
        let (next, hit) = volley.step(
            (stage, named),
            gun,
            &self.scene.sheets,
            &mut self.state.statuses,
            self.chance,
        );
        self.hit = hit.map(|hit| {
            Assault::from(&volley.bullet).land(hit, self.scene, self.state, self.chance)
        });
        match next {
            // What is sprayed is a burst of one sector.
            Stage::Over { unfired: bullets @ 1.. }
                if self.decider.sprays(&volley, bullets, self.chance) =>
            {
                let arc_deg = SECTOR_DEG.cast_signed();
                self.spray(Sweep { shooter, target, arc_deg, split: None }, bullets)
            }
            Stage::Over { .. } => None,
            _ => Some(Phase::Autofire(volley, next)),
        }
    }

    fn spray(&mut self, sweep: Sweep, bullets: u16) -> Option<Phase> {
        self.state.statuses[sweep.shooter].spend_rounds(gun_of(self.scene, sweep.shooter), bullets);
        self.go_on_spraying(sweep, Spray::of(bullets))
    }

    pub(crate) fn go_on_spraying(&mut self, sweep: Sweep, mut spray: Spray) -> Option<Phase> {
        let (sheets, gun) = (&self.scene.sheets, gun_of(self.scene, sweep.shooter));
        if spray.has_passed() {
            let field = field_of_fire(self.scene, self.state, sweep);
            field.reach_the_next(&mut spray, &sheets.options, self.chance);
        } else if let Some((bullet, hit)) =
            spray.roll_one(Some(sweep.shooter), gun, sheets, self.chance)
        {
            self.hit = Some(Assault::from(&bullet).land(hit, self.scene, self.state, self.chance));
        }
        (!spray.is_over()).then_some(Phase::Spraying(sweep, spray))
    }
}

#[inline]
pub(crate) fn gun_of(scene: &Scene, who: Who) -> &Gun {
    scene.sheets[who].gun().expect("what takes a gun is legal only with one")
}

/// His blow with what he holds, or with his fist.
pub(crate) fn blow(scene: &Scene, attacker: Who, target: Who, swing: Swing) -> Blow {
    let weapon = match scene.sheets[attacker].arm {
        Arm::Melee(weapon) if !swing.unarmed => weapon,
        _ => FIST,
    };
    Blow { attacker, target, weapon, swing, abilities: 0 }
}

/// How his shot at `target` stands, if his gun reaches that far.
#[inline(always)]
pub(crate) fn take_aim(now: &Situation<'_>, target: Who, is_provoked: bool) -> Option<Aimed> {
    let (distance_m, cover) = (now.distance_to(target), now.scene.cover(now.state, target));
    let band = now.gun()?.band(distance_m, now.status(now.who).aimed > 0)?;
    Some(Aimed { shooter: now.who, target, distance_m, band, cover, is_provoked })
}

/// The arc is centred on its target, and threatens everybody in it, friends too.
pub(crate) fn field_of_fire(scene: &Scene, state: &FightState, sweep: Sweep) -> FieldOfFire {
    let Sweep { shooter, target, arc_deg, split } = sweep;
    let mut field = FieldOfFire::new(arc_deg.into(), split);
    let bearing_of = |who: Who| {
        if who == target || !scene.has_map() {
            return (who == target).then_some(0.0);
        }
        let [here, ahead, there] = [shooter, target, who].map(|each| state.map[each].position);
        // Who shares the shooter's place is beside the gun, and such a target gives no bearing.
        (there != here && ahead != here).then(|| here.bearing_deg(ahead, there))
    };
    for who in scene.cast.everybody().iter().filter(|it| !state.status(*it).surrendered) {
        if let Some(sector) = bearing_of(who).and_then(|bearing| field.sector_at(bearing)) {
            field.add(gun_of(scene, shooter), who, sector, scene.distance_m(state, shooter, who));
        }
    }
    field
}
