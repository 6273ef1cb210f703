//! An action as it is written down.

use dice_core::{Who, Within, in_range, setup};

use super::split::check_split;
use crate::fight::{Action, Conduct, Deed, Error, Problem, Scene, require};
use crate::rules::{Position, Swing, Trigger, Way};
use crate::sheet::{DamageType, Status, ranges};

setup! {
    /// What one character means to do in a turn.
    pub struct Declaration: unnamed { required {
            /// What he does.
            action: Deed,
        }
        optional {
            /// His name. An order has no use for it.
            #[serde(skip_serializing_if = "String::is_empty")]
            who: String = String::new(),
            /// Whom he attacks or heals. Without a name he heals himself.
            target: String = String::new(),
            /// How far the target is, in metres. Without a map, a shot needs it here or for the turn.
            distance_m: Option<f64> {ranges::DISTANCE_M} = None,
            /// How many bullets he fires, if not his usual number.
            bullets: Option<i32> {1..=ranges::MAX_ROUNDS} = None,
            /// Whether his gun is mounted.
            mounted: bool = false,
            /// Whether the bullets left after a miss are sprayed at the target's sector.
            spray_rest: bool = false,
            /// Whether his blow is aimed at the head.
            head: bool = false,
            /// Whether he spends a point of Willpower on his attack.
            willpower: bool = false,
            /// The game master's modifier to his attack.
            modifier: i32 {ranges::MODIFIER} = 0,
            /// How many points he heals; 1 if left out.
            points: Option<i32> {POINTS} = None,
            /// Which type he heals; lethal if left out.
            damage_type: Option<DamageType> = None,
            /// Whether he strikes with the fist, whatever he holds.
            unarmed: bool = false,
            /// The width of his burst, in degrees; 30 if left out.
            arc_deg: Option<i32> {1..=ranges::MAX_ARC_DEG} = None,
            /// The bullets in each sector of his burst, from his right, if they are not split evenly.
            split: Option<Vec<i32>> {0..=ranges::MAX_ROUNDS} = None,
            /// On a map, he first moves toward this one, and stops 1 m short.
            toward: Option<String> = None,
            /// On a map, he first moves straight away from this one.
            away_from: Option<String> = None,
            /// On a map, he first moves to this place.
            to: Option<[f64; 2]> {ranges::COORDINATE_M} = None,
            /// In a play, the one after whom he acts, if he delays.
 #[serde(skip_serializing_if = "Option::is_none")]
 after: Option<String> = None,
 /// A counter of his that must be above 0, and falls by 1.
            #[serde(skip_serializing_if = "String::is_empty")]
            uses: String = String::new(),
        }
    }
}

/// What one action heals.
const POINTS: std::ops::RangeInclusive<i32> = 1..=255;

impl Declaration {
    /// An action of his.
    pub fn new(who: impl Into<String>, action: impl Into<Deed>) -> Self {
        Self::unnamed(action).who(who)
    }

    /// What he means by it. His sheet fills in what is left out.
    pub(super) fn read(&self, who: Who, scene: &Scene, status: &Status) -> Result<Conduct, Error> {
        let uses = (!self.uses.is_empty()).then(|| scene.abilities.counter(&self.uses));
        let uses = uses.transpose().map_err(|error| error.widen())?;
        self.conduct(who, scene, status).map(|conduct| Conduct { uses, ..conduct })
    }

    fn conduct(&self, who: Who, scene: &Scene, status: &Status) -> Result<Conduct, Error> {
        let sheet = &scene.sheets[who];
        self.check_fields()?;
        let find =
            |field, name| scene.cast.find(name).map_err(|error| Error::new(field, error.into()));
        let target = if self.target.is_empty() { who } else { find("target", &self.target)? };
        let way = match (&self.toward, &self.away_from, self.to) {
            (None, None, None) => None,
            (Some(name), None, None) => Some(Way::Toward(find("toward", name)?)),
            (None, Some(name), None) => Some(Way::AwayFrom(find("away_from", name)?)),
            (None, None, Some(place)) => Some(Way::To(Position::new(place).within("to")?)),
            _ => return Err(Error::new("action", Problem::NeedsOneWay)),
        };
        let (bullets, points) =
            (self.bullets.unwrap_or(sheet.habits.bullets), self.points.unwrap_or(1));
        in_range("points", points, POINTS)?;
        in_range("modifier", self.modifier, ranges::MODIFIER)?;
        let modifier = self.modifier + sheet.habits.modifier;
        let one_way = || way.ok_or_else(|| Error::new("action", Problem::NeedsOneWay));
        let action = match self.action {
            Deed::Wait => Action::Wait,
            Deed::Aim => Action::Aim,
            Deed::Reload => Action::Reload,
            Deed::Dodge => Action::Dodge,
            Deed::Surrender => Action::Surrender,
            Deed::Delay => {
                let after =
                    self.after.as_ref().ok_or_else(|| Error::new("after", Problem::MissingField));
                Action::Delay(find("after", after?)?)
            }
            Deed::Run => return Ok(Action::Run(one_way()?).into()),
            Deed::Move => return Ok(Action::Move(one_way()?).into()),
            Deed::Shoot => {
                let mut trigger =
                    Trigger::usual(sheet).willpower(self.willpower).modifier(modifier);
                trigger.bullets = bullets;
                trigger.mounted |= self.mounted;
                trigger.spray_rest |= self.spray_rest;
                Action::Shoot(target, trigger)
            }
            Deed::Burst => {
                let gun = sheet.gun().ok_or_else(|| Error::new("weapon", Problem::NotAGun))?;
                let usual = Action::burst_of(sheet, status.rounds_in(gun));
                let (bullets, arc_deg) =
                    (self.bullets.unwrap_or(usual.0), self.arc_deg.unwrap_or(usual.1));
                let split = self.split.as_ref().map(|it| check_split(it, bullets, arc_deg.into()));
                let action = Action::Burst { target, bullets, arc_deg };
                return Ok(Conduct { way, split: split.transpose()?, ..action.into() });
            }
            Deed::Strike => {
                let mut swing = Swing::usual(sheet).willpower(self.willpower).modifier(modifier);
                swing.head |= self.head;
                swing.unarmed |= self.unarmed;
                // He closes in on his target anyway, and at a run if need be.
                let way = way.filter(|way| *way != Way::Toward(target) || !scene.has_map());
                return Ok(Conduct { way, ..Action::Strike(target, swing).into() });
            }
            Deed::Heal => {
                Action::Heal(target, self.damage_type.unwrap_or(DamageType::Lethal), points as u8)
            }
        };
        Ok(Conduct { way, ..action.into() })
    }

    /// An action written down. What his sheet says anyway is left out, but for his bullets.
    pub(super) fn of(
        Conduct { action, way, split, uses, .. }: Conduct,
        who: Who,
        scene: &Scene,
    ) -> Self {
        let name = |who: Who| scene.cast.names().get(who.index()).cloned().unwrap_or_default();
        let (usual, does) = (scene.sheets[who].habits, Self::new(name(who), action.deed()));
        let does = does.uses(uses.map_or("", |it| scene.abilities.name_of(it)));
        let does =
            match if let Action::Move(way) | Action::Run(way) = action { Some(way) } else { way } {
                Some(Way::Toward(other)) => does.toward(name(other)),
                Some(Way::AwayFrom(other)) => does.away_from(name(other)),
                Some(Way::To(place)) => does.to(place.in_metres()),
                None => does,
            };
        match action {
            Action::Wait
            | Action::Aim
            | Action::Reload
            | Action::Dodge
            | Action::Surrender
            | Action::Move(_)
            | Action::Run(_) => does,
            Action::Delay(other) => does.after(name(other)),
            Action::Shoot(target, trigger) => does
                .target(name(target))
                .bullets((trigger.bullets > 1 || usual.bullets > 1).then_some(trigger.bullets))
                .mounted(trigger.mounted && !usual.mounted)
                .spray_rest(trigger.spray_rest && !usual.spray_rest)
                .willpower(trigger.willpower)
                .modifier(trigger.modifier.saturating_sub(usual.modifier)),
            Action::Burst { target, bullets, arc_deg } => does
                .target(name(target))
                .split(split.map(|it| it.shares(arc_deg)))
                .bullets(bullets)
                .arc_deg((arc_deg != Action::burst_of(&scene.sheets[who], 1).1).then_some(arc_deg)),
            Action::Strike(target, swing) => does
                .target(name(target))
                .head(swing.head && !usual.head)
                .unarmed(swing.unarmed && !usual.unarmed)
                .willpower(swing.willpower)
                .modifier(swing.modifier.saturating_sub(usual.modifier)),
            Action::Heal(target, kind, points) => does
                .target(name(target))
                .points(i32::from(points))
                .damage_type((kind != DamageType::Lethal).then_some(kind)),
        }
    }

    /// Refuses a field that the action has no use for.
    fn check_fields(&self) -> Result<(), Error> {
        use Deed::{Aim, Burst, Delay, Dodge, Heal, Move, Reload, Run, Shoot, Strike, Wait};

        let all_but_aiming = &[Wait, Reload, Shoot, Strike, Heal, Run, Dodge, Burst, Move][..];
        for (field, given, deeds) in [
            ("target", !self.target.is_empty(), &[Shoot, Strike, Heal, Aim, Burst][..]),
            ("bullets", self.bullets.is_some(), &[Shoot, Burst]),
            ("mounted", self.mounted, &[Shoot]),
            ("spray_rest", self.spray_rest, &[Shoot]),
            ("arc_deg", self.arc_deg.is_some(), &[Burst]),
            ("split", self.split.is_some(), &[Burst]),
            ("head", self.head, &[Strike]),
            ("unarmed", self.unarmed, &[Strike]),
            ("willpower", self.willpower, &[Shoot, Strike]),
            ("modifier", self.modifier != 0, &[Shoot, Strike]),
            ("points", self.points.is_some(), &[Heal]),
            ("damage_type", self.damage_type.is_some(), &[Heal]),
            ("after", self.after.is_some(), &[Delay]),
            ("toward", self.toward.is_some(), all_but_aiming),
            ("away_from", self.away_from.is_some(), all_but_aiming),
            ("to", self.to.is_some(), all_but_aiming),
        ] {
            let unused = Problem::NotForAction { action: self.action.name() };
            require(!given || deeds.contains(&self.action), field, unused)?;
        }
        Ok(())
    }
}
