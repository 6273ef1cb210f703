use dice_core::{Chance, Flow, Game, Who, Within, checked, in_range, setup};

use crate::{
    Character, Error, Event, Harm, Harms, Options, Problem, Status, Track, Weapon,
    bullet::{Bullet, threatening},
    cast::Cast,
    error::{MAX_DISTANCE_M, require},
    status::Score,
};

setup! {
    /// Bullets sprayed over an arc (Czech: burst, kropení prostoru).
    ///
    /// ```
    /// use nwod_homerules::dice_core::Game;
    /// use nwod_homerules::{BurstSetup, BurstTarget, Character, Options, Preset};
    ///
    /// let corridor = [BurstTarget::new(Character::named("near"), 3)];
    /// let burst = BurstSetup::new(Options::house(), Preset::AssaultRifle, 20, corridor).check()?;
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
            /// How many bullets are sprayed.
            bullets: i32,
            /// Who stands in the arc.
            targets: Vec<BurstTarget>,
        }
        optional {
            /// The width of the arc. Each 30 degrees begun is a sector.
            arc_deg: f64 = 30.0,
            /// The bullets in each sector, if the game master does not split them evenly.
            split: Option<Vec<i32>> = None,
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
            distance_m: f64,
        }
        optional {
            /// His sector (Czech: výseč), from 0.
            sector: i32 = 0,
        }
    }
}

impl BurstSetup {
    /// Checks that the burst can be fired.
    pub fn check(self) -> Result<Burst, Error> {
        require(self.options.is_house(), "rules", Problem::NoBurstAsWritten)?;
        let gun = self.weapon.gun(self.options.rules)?;
        gun.check_bullets(self.bullets, gun.rounds())?;
        let sectors = self.bullets_by_sector()?;
        let sheets = self.targets.iter().map(|target| &target.character);
        let cast = Cast::of_list(self.options, "targets", 1, sheets)?;

        let mut line = Vec::new();
        for (who, target) in Who::all(self.targets.len()).zip(&self.targets) {
            let BurstTarget { distance_m, sector, .. } = *target;
            in_range("distance_m", distance_m, 0.0..=MAX_DISTANCE_M)
                .and_then(|()| in_range("sector", sector, 0..=sectors.len() as i32 - 1))
                .within(format_args!("targets.{}", who.0))?;
            // Past the last hip band nobody is threatened.
            if let Some(band) = gun.find_band(distance_m, false) {
                let bullet = Bullet::new(None, &gun, band, (who, cast.sheet(who)));
                let sector = sector as usize;
                let place = line.partition_point(|other: &InLine| {
                    (other.sector, other.distance_m) <= (sector, distance_m)
                });
                line.insert(place, InLine { bullet, distance_m, sector });
            }
        }
        Ok(Burst { cast, targets: self.targets, sectors, line, watched: None })
    }

    fn bullets_by_sector(&self) -> Result<Vec<u16>, Error> {
        in_range("arc_deg", self.arc_deg, 1.0..=360.0)?;
        let (bullets, sectors) = (self.bullets, (self.arc_deg / 30.0).ceil() as i32);
        let Some(split) = &self.split else {
            let even = |sector| (bullets / sectors + i32::from(sector < bullets % sectors)) as u16;
            return Ok((0..sectors).map(even).collect());
        };
        let (given, wanted) = (split.len(), sectors as usize);
        require(given == wanted, "split", Problem::WrongCount { given, wanted })?;
        split.iter().try_for_each(|share| in_range("split", *share, 0..=bullets))?;
        let given = split.iter().map(|share| i64::from(*share)).sum();
        require(given == i64::from(bullets), "split", Problem::SplitMismatch { given, bullets })?;
        Ok(split.iter().map(|share| *share as u16).collect())
    }
}

/// A burst that can be fired, from a [`BurstSetup`].
#[derive(Clone, Debug)]
pub struct Burst {
    cast: Cast,
    targets: Vec<BurstTarget>,
    sectors: Vec<u16>,
    /// Those within reach, by sector and then nearest first.
    line: Vec<InLine>,
    watched: Option<Who>,
}

checked!(Burst, BurstSetup);

#[derive(Clone, Copy, Debug)]
struct InLine {
    bullet: Bullet,
    distance_m: f64,
    sector: usize,
}

/// A [`Burst`] in progress.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct BurstState {
    targets: Vec<(Status, Score)>,
    progress: Progress,
}

dice_core::clone_in_place!(BurstState { targets, progress });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Progress {
    /// How many in the line have been reached.
    reached: u8,
    flying: u16,
    /// The bullets that still threaten the last one reached.
    threatening: u16,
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
            character: self.cast.character(who, &state.targets[who].0),
            ..self.targets[who]
        });
        updated.collect()
    }

    /// The targets' names, which events point to.
    pub fn names(&self) -> &[String] {
        self.cast.names()
    }

    fn is_watched(&self, who: Who) -> bool {
        self.watched.is_none_or(|watched| watched == who)
    }

    /// The next target faces the bullets that were flying, less those that hit.
    fn reach_next(&self, progress: &mut Progress, chance: &mut impl Chance<Event>) -> Flow {
        let at = usize::from(progress.reached);
        let Some(next) = self.line.get(at) else {
            *progress = Progress::default();
            return Flow::Over;
        };
        let same_sector = at > 0 && self.line[at - 1].sector == next.sector;
        let flying = if same_sector { progress.flying } else { self.sectors[next.sector] };
        let bullets = threatening(flying, next.distance_m, self.cast.options.burst_rounding);
        let who = next.bullet.target;
        chance.tell(|| Event::Threatened { who, bullets: bullets.into(), flying: flying.into() });
        *progress = Progress { reached: progress.reached + 1, flying, threatening: bullets };
        Flow::Continue
    }
}

impl Game for Burst {
    type State = BurstState;
    type Outcome = Harms;
    type Event = Event;

    fn start(&self) -> BurstState {
        let targets = self.cast.statuses().iter().map(|status| (*status, Score::default()));
        BurstState { targets: targets.collect(), progress: Progress::default() }
    }

    #[inline]
    fn step(&self, state: &mut BurstState, chance: &mut impl Chance<Event>) -> Flow {
        let progress = &mut state.progress;
        if progress.threatening == 0 {
            return self.reach_next(progress, chance);
        }
        progress.threatening -= 1;
        let bullet = &self.line[usize::from(progress.reached) - 1].bullet;
        if let Some(points) = bullet.spray(chance) {
            let (status, score) = &mut state.targets[bullet.target];
            progress.flying -= 1;
            score.add(Some(points));
            self.cast.body(bullet.target, status).wound(bullet.damage_type, points, chance);
        }
        Flow::Continue
    }

    fn outcome(&self, state: &BurstState, _rounds: u32) -> Harms {
        let harms =
            Who::all(state.targets.len()).zip(&state.targets).map(|(who, (status, score))| {
                if self.is_watched(who) { status.harm(*score) } else { Harm::default() }
            });
        harms.collect()
    }

    fn bulk(&self) -> usize {
        self.targets.len().div_ceil(4)
    }

    fn forget(&self, state: &mut BurstState) {
        for (who, target) in Who::all(state.targets.len()).zip(&mut state.targets) {
            if self.is_watched(who) {
                target.0.keep_only_harm();
            } else {
                *target = (Status::fresh(Track::new(0)), Score::default());
            }
        }
    }

    fn is_trusted(&self) -> bool {
        true
    }
}
