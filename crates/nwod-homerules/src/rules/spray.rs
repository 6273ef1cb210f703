//! Bullets sprayed over an arc: a burst, or what is left of autofire after a miss.

use dice_core::{Chance, Who};
use smallvec::SmallVec;

use super::{BurstRounding, Event, Hit, Options, Sheets, bullet::Bullet};
use crate::sheet::Gun;

/// The width of a sector, in degrees.
pub(crate) const SECTOR_DEG: u16 = 30;

/// The bullets in a burst, unless he says otherwise.
pub(crate) const USUAL_BURST: i32 = 10;

/// Decimal numbers are not exact in binary, and must not tip a half or a whole.
const HAIR: f64 = 1e-9;

/// The game master's share of the bullets for each sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Split(pub(crate) [u16; 360 / SECTOR_DEG as usize]);

impl Split {
    /// Those of an arc so wide.
    pub(crate) fn shares(self, arc_deg: i32) -> Vec<i32> {
        let sectors = FieldOfFire::new(arc_deg.into(), None).sectors();
        self.0.iter().take(sectors.into()).map(|share| (*share).into()).collect()
    }
}

/// The arc of a burst: its sectors, and who stands in them.
#[derive(Clone, Debug)]
pub(crate) struct FieldOfFire {
    arc_deg: f64,
    split: Option<Split>,
    /// By sector, and then nearest first.
    line: SmallVec<[InLine; 4]>,
}

#[derive(Clone, Copy, Debug)]
struct InLine {
    who: Who,
    /// The damage dice of his hip band.
    damage: u8,
    sector: u16,
    distance_m: f64,
}

/// How far the sprayed bullets have come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Spray {
    /// All that were fired.
    bullets: u16,
    /// How many in the line they have reached.
    reached: u8,
    /// The last one reached, with the damage dice against him.
    threatened: (Who, u8),
    /// Whether nobody is behind him.
    is_last: bool,
    /// Those that fly on through the sector of the last one reached.
    flying: u16,
    /// Those that still threaten him.
    threatening: u16,
}

impl Spray {
    pub(crate) fn of(bullets: u16) -> Self {
        Self { bullets, ..Self::default() }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.threatening == 0 && self.is_last
    }

    /// Whether no bullet is left for the last one reached, so that they go on to the next in line.
    pub(crate) fn has_passed(&self) -> bool {
        self.threatening == 0
    }

    /// Rolls one threatening bullet. Gives it, if it hits.
    pub(crate) fn roll_one(
        &mut self,
        shooter: Option<Who>,
        gun: &Gun,
        sheets: &Sheets,
        chance: &mut impl Chance<Event>,
    ) -> Option<(Bullet, Hit)> {
        let (who, damage) = self.threatened;
        let bullet = Bullet::new(shooter, gun, damage, (who, sheets));
        self.threatening -= 1;
        let hit = bullet.spray(chance)?;
        self.flying = self.flying.saturating_sub(1);
        Some((bullet, hit))
    }
}

impl FieldOfFire {
    /// An empty arc, over which the bullets are split evenly unless the game master has a `split`.
    pub(crate) fn new(arc_deg: f64, split: Option<Split>) -> Self {
        Self { arc_deg, split, line: SmallVec::new() }
    }

    /// Each 30 degrees begun is a sector.
    pub(crate) fn sectors(&self) -> u16 {
        (self.arc_deg / f64::from(SECTOR_DEG)).ceil() as u16
    }

    /// The sector at this angle from the arc's middle. The edges belong to the arc.
    pub(crate) fn sector_at(&self, bearing_deg: f64) -> Option<u16> {
        let from_the_edge = bearing_deg + self.arc_deg / 2.0;
        let sector = ((from_the_edge + HAIR) / f64::from(SECTOR_DEG)) as u16;
        (bearing_deg.abs() <= self.arc_deg / 2.0 + HAIR).then(|| sector.min(self.sectors() - 1))
    }

    /// Puts somebody in a sector. Past the last hip band nobody is threatened.
    pub(crate) fn add(&mut self, gun: &Gun, who: Who, sector: u16, distance_m: f64) {
        let Some(band) = gun.band(distance_m, false) else { return };
        let is_before = |other: &InLine| (other.sector, other.distance_m) <= (sector, distance_m);
        let next = InLine { who, damage: band.damage as u8, sector, distance_m };
        self.line.insert(self.line.partition_point(is_before), next);
    }

    /// Those in the line, each with his sector.
    pub(crate) fn in_line(&self) -> impl Iterator<Item = (Who, u16)> {
        self.line.iter().map(|each| (each.who, each.sector))
    }

    /// The next in a sector faces the bullets that were flying, less those that hit.
    pub(crate) fn reach_the_next(
        &self,
        spray: &mut Spray,
        options: &Options,
        chance: &mut impl Chance<Event>,
    ) {
        let (passed, ahead) = self.line.split_at(spray.reached.into());
        let [next, behind @ ..] = ahead else { return spray.is_last = true };
        let flying = match passed.last() {
            Some(last) if last.sector == next.sector => spray.flying,
            _ => self.share_of(next.sector, spray.bullets),
        };
        let threatening = threatening(flying, next.distance_m, options);
        let who = next.who;
        let bullets = threatening.into();
        chance.tell(|| Event::Threatened { who, bullets, flying: flying.into() });
        // With nobody behind him, what flies on is not counted, and more states merge.
        let (bullets, flying) = if behind.is_empty() { (0, 0) } else { (spray.bullets, flying) };
        let (reached, threatened, is_last) =
            (spray.reached + 1, (who, next.damage), behind.is_empty());
        *spray = Spray { bullets, reached, threatened, is_last, flying, threatening };
    }

    /// Whether any of so many `bullets` would threaten one who stands alone in the arc's middle.
    pub(crate) fn threatens(&self, bullets: u16, distance_m: f64, options: &Options) -> bool {
        let flying = self.sector_at(0.0).map_or(0, |sector| self.share_of(sector, bullets));
        threatening(flying, distance_m, options) > 0
    }

    /// A bullet for each in the line, and how many of them would threaten him if none hit before.
    pub(crate) fn threatened<'a>(
        &'a self,
        bullets: u16,
        gun: &'a Gun,
        sheets: &'a Sheets,
    ) -> impl Iterator<Item = (Bullet, u16)> {
        self.line.iter().map(move |&InLine { who, damage, sector, distance_m }| {
            let count = threatening(self.share_of(sector, bullets), distance_m, &sheets.options);
            (Bullet::new(None, gun, damage, (who, sheets)), count)
        })
    }

    /// An even split gives its remainder to the first sectors.
    fn share_of(&self, sector: u16, bullets: u16) -> u16 {
        match &self.split {
            Some(Split(shares)) => shares[usize::from(sector)],
            None => bullets / self.sectors() + u16::from(sector < bullets % self.sectors()),
        }
    }
}

/// How many of the bullets `flying` through his sector threaten one who stands at `distance_m`.
fn threatening(flying: u16, distance_m: f64, options: &Options) -> u16 {
    if distance_m == 0.0 {
        return flying;
    }
    let exact = f64::from(flying) * options.variant.burst_density / distance_m;
    let rounded = match options.burst_rounding {
        BurstRounding::Nearest => (exact + 0.5 + HAIR).floor(),
        BurstRounding::Down => (exact + HAIR).floor(),
        BurstRounding::Up => (exact - HAIR).ceil(),
    };
    flying.min(rounded as u16)
}
