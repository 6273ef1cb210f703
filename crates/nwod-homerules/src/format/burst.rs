use dice_core::{
    Chance, Flow, Game, Rounds, Who, Within, checked, in_range, setup, tuning::Tuning,
};

use super::{
    Character, Fighter, Harm, Harms, Weapon, harm::Score, split::check_split, stage::Stage,
};
use crate::fight::{
    Error, FightState, Problem, forget::keep_only_harm, legal, moments::Assault, require,
};

use crate::rules::{Event, FieldOfFire, Options, SECTOR_DEG, Spray, USUAL_BURST};
use crate::sheet::{Gun, ranges};

setup! {
    /// Bullets sprayed over an arc (Czech: burst, kropení prostoru).
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::{BurstSetup, BurstTarget, Character, Options, Preset};
    ///
    /// let corridor = [BurstTarget::new(Character::named("near"), 3)];
    /// let burst = BurstSetup::new(Options::house(), Preset::AssaultRifle, corridor).bullets(20).check()?;
    /// // Four bullets threaten him, and each hits three times in ten.
    /// assert!((burst.odds()?.map(|harms| harms[0].hits).mean() - 1.2).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub struct BurstSetup {
        extends {
            /// Which rules are played. Only the house rules have a burst.
            options: Options,
        }
        required {
            /// An automatic gun.
            weapon: Weapon,

            /// Who stands in the arc.
            targets: Vec<BurstTarget>,
        }
        optional {
            /// How many bullets are sprayed.
            bullets: i32 {1..=ranges::MAX_ROUNDS} = USUAL_BURST,
            /// The width of the arc. Each 30 degrees begun is a sector.
            arc_deg: f64 {1.0..=f64::from(ranges::MAX_ARC_DEG)} = 30.0,
            /// The bullets in each sector, if the game master does not split them evenly.
            split: Option<Vec<i32>> {0..=ranges::MAX_ROUNDS} = None,
        }
    }
}

setup! {
    /// A character in the arc of a burst.
    pub struct BurstTarget {
        extends {
            /// Who he is.
            character: Character,
        }
        required {
            /// How far he is from the gun, in metres.
            distance_m: f64 {ranges::DISTANCE_M},
        }
        optional {
            /// His sector (Czech: výseč), from 0.
            sector: i32 {0..=ranges::MAX_ARC_DEG / i32::from(SECTOR_DEG) - 1} = 0,
        }
    }
}

impl BurstSetup {
    /// Checks that the burst can be fired.
    pub fn check(self) -> Result<Burst, Error> {
        require(self.options.is_house(), "rules", Problem::NoBurstAsWritten)?;
        let gun = self.weapon.gun(&self.options)?;
        legal::can_fire(&gun, self.bullets, gun.rounds())?;
        legal::can_spray(&gun, "weapon")?;
        in_range("arc_deg", self.arc_deg, 1.0..=ranges::MAX_ARC_DEG.into())?;
        let split =
            self.split.as_deref().map(|split| check_split(split, self.bullets, self.arc_deg));
        let mut field = FieldOfFire::new(self.arc_deg, split.transpose()?);
        let targets = self.targets.iter().map(|target| Fighter::new(target.character.clone()));
        let (cast, targets) = Stage::cast("targets", targets.collect(), 1)?;
        let stage = Stage::new(self.options, cast, targets, None, false)?;

        for (who, target) in Who::each(&self.targets) {
            let BurstTarget { distance_m, sector, .. } = *target;
            in_range("distance_m", distance_m, ranges::DISTANCE_M)
                .and_then(|()| in_range("sector", sector, 0..=i32::from(field.sectors()) - 1))
                .within(format_args!("targets.{}", who.0))?;
            field.add(&gun, who, sector as u16, distance_m);
        }
        let (targets, bullets) = (self.targets, self.bullets as u16);
        Ok(Burst { stage, gun, targets, field, bullets, watched: None })
    }
}

/// A burst that can be fired, from a [`BurstSetup`].
#[derive(Clone, Debug)]
pub struct Burst {
    stage: Stage,
    gun: Gun,
    targets: Vec<BurstTarget>,
    field: FieldOfFire,
    bullets: u16,
    watched: Option<Who>,
}

checked!(Burst, BurstSetup);

dice_core::clone_in_place! {
    /// A [`Burst`] in progress.
    #[derive(Debug, PartialEq, Eq, Hash)]
    pub struct BurstState {
        fight: FightState, scores: Vec<Score>,
        spray: Spray,
    }
}

impl Burst {
    /// The same burst, with an outcome that shows harm to `who` alone.
    ///
    /// The joint odds of many targets outgrow any budget, but each one's own are quick.
    #[must_use]
    pub fn watching(&self, who: Who) -> Self {
        Self { watched: Some(who), ..self.clone() }
    }

    /// The targets in `state`, ready for the next call.
    pub fn targets(&self, state: &BurstState) -> Vec<BurstTarget> {
        let updated = Who::all(self.targets.len()).map(|who| BurstTarget {
            character: self.stage.character(who, state.fight.status(who), &state.fight.ledger),
            ..self.targets[who]
        });
        updated.collect()
    }

    /// The targets' names, which events point to.
    pub fn names(&self) -> &[String] {
        self.stage.cast.names()
    }

    fn is_watched(&self, who: Who) -> bool {
        self.watched.is_none_or(|watched| watched == who)
    }
}

impl Game for Burst {
    type State = BurstState;
    type Outcome = Harms;
    type Event = Event;

    fn start(&self) -> BurstState {
        let scores = vec![Score::default(); self.targets.len()];
        BurstState { fight: self.stage.start(), scores, spray: Spray::of(self.bullets) }
    }

    fn step(&self, state: &mut BurstState, chance: &mut impl Chance<Event>) -> Flow {
        let sheets = &self.stage.sheets;
        if state.spray.has_passed() {
            self.field.reach_the_next(&mut state.spray, &sheets.options, chance);
        } else if let Some((bullet, hit)) = state.spray.roll_one(None, &self.gun, sheets, chance) {
            let points = Assault::from(&bullet).land(hit, &self.stage, &mut state.fight, chance);
            state.scores[bullet.target].add(Some(points));
        }
        match state.fight.check_abilities() {
            Err(error) => Flow::Illegal(error.into()),
            Ok(()) if state.spray.is_over() => Flow::Over,
            Ok(()) => Flow::Continue,
        }
    }

    fn outcome(&self, state: &BurstState, _rounds: u32) -> Harms {
        let harms = Who::each(&state.scores).map(|(who, score)| {
            if self.is_watched(who) {
                score.harm_to(state.fight.status(who))
            } else {
                Harm::default()
            }
        });
        Harms(harms.collect())
    }

    fn tuning(&self) -> Tuning<'_, BurstState> {
        let abilities = &self.stage.abilities;
        let is_read = abilities.has_own()
            || ["allies", "enemies", "shock"].iter().any(|it| abilities.reads(it));
        let forget = move |BurstState { fight, scores, .. }: &mut BurstState| {
            for (who, (status, score)) in
                Who::each(fight.statuses.iter_mut().zip(scores)).filter(|_| !is_read)
            {
                match self.is_watched(who) {
                    true => keep_only_harm(status),
                    false => (*status, *score) = Default::default(),
                }
            }
        };
        Tuning::trusted(!abilities.has_own()).bulk(self.targets.len().div_ceil(4)).forget(forget)
    }

    fn rounds(&self) -> Rounds {
        Rounds::NONE
    }
}
