//! All of a fight that never changes.

use dice_core::{Roster, Sides, Who, Within, in_range};

use super::{
    FightSetup, Fighter, Initiative, Order,
    moving::{ARMS_LENGTH_M, Spot},
};
use crate::{
    Error, Problem, Warning, cast::Cast, error::require, map::Position, ranges, spray::Split,
    weapon::Arm,
};

#[derive(Clone, Debug)]
pub(super) struct Scene {
    pub(super) cast: Cast,
    pub(super) fighters: Vec<Fighter>,
    /// Where each was written. Several can come from one sheet.
    pub(super) paths: Vec<String>,
    pub(super) arms: Vec<Arm>,
    pub(super) sides: Sides,
    /// Where everybody starts; empty without a map.
    pub(super) map: Vec<Spot>,
    /// Whether its setup gave a `distance_m`, which a state on a map has to set aside.
    pub(super) had_a_distance: bool,
    /// Without a map, how far each fighter is from whomever he attacks.
    pub(super) distances_m: Vec<f64>,
    /// The game master's split of each fighter's burst.
    pub(super) splits: Vec<Option<Split>>,
    pub(super) max_turns: u32,
    /// `None` if it is still to be rolled.
    pub(super) order: Option<Order>,
    /// Whether it ends when one side stands. A single turn is played out regardless.
    pub(super) to_the_last: bool,
    /// Whether the sheets can bring anybody back who is down by his wounds.
    pub(super) has_healing: bool,
    pub(super) warnings: Vec<Warning>,
}

impl Scene {
    /// The checks that a fight and a single turn share.
    ///
    /// If it `needs_a_map` and has none, its sides are put on one, `distance_m` apart.
    pub(super) fn new(
        setup: FightSetup,
        least_fighters: usize,
        needs_a_map: impl Fn(&[Fighter], &Sides) -> bool,
    ) -> Result<Self, Error> {
        let distance_m = setup.given_distance();
        in_range("distance_m", distance_m.unwrap_or(0.0), ranges::DISTANCE_M)?;
        in_range("max_turns", setup.max_turns, ranges::TURNS)?;
        let (paths, mut fighters) = count_out(setup.fighters, least_fighters)?;
        let lone_name = if fighters.len() == 1 { "character" } else { "" };
        let sheets = fighters.iter().map(|fighter| fighter.character.clone().or_named(lone_name));
        let cast = Cast::new(setup.options, paths.iter().cloned().zip(sheets))?;

        let sides = fighters.iter().zip(cast.names()).map(|(fighter, name)| fighter.side_or(name));
        let (sides, came_placed): (Sides, _) =
            (sides.collect(), fighters.iter().any(|it| it.position.is_some()));
        let apart_m = distance_m
            .filter(|it| *it > ARMS_LENGTH_M && !came_placed && needs_a_map(&fighters, &sides));
        apart_m.into_iter().for_each(|apart_m| place(&mut fighters, &sides, apart_m));
        let (placed, has_map) = (|| paths.iter().zip(&fighters), came_placed || apart_m.is_some());
        let arms =
            placed().map(|(path, fighter)| fighter.check(&cast.options, has_map).within(path));
        let arms = arms.collect::<Result<_, _>>()?;
        let map = placed().filter(|_| has_map).map(|(path, fighter)| spot_of(fighter).within(path));
        let map = map.collect::<Result<_, _>>()?;
        require(
            !came_placed || distance_m.is_none_or(|it| it == 0.0),
            "distance_m",
            Problem::DistanceOnAMap,
        )?;
        let order = match (setup.order, setup.initiative) {
            (Some(names), _) => Some(settled_order(&names, &cast.roster)?),
            (None, Initiative::Listed) => Some(Who::all(fighters.len()).collect()),
            (None, Initiative::Rolled) => None,
        };
        Ok(Self {
            sides,
            had_a_distance: distance_m.is_some(),
            distances_m: vec![distance_m.filter(|_| !has_map).unwrap_or(0.0); fighters.len()],
            splits: vec![None; fighters.len()],
            max_turns: setup.max_turns.unsigned_abs(),
            to_the_last: true,
            has_healing: fighters
                .iter()
                .any(|fighter| fighter.heals > 0 || fighter.regeneration > 0),
            warnings: Vec::new(),
            cast,
            fighters,
            paths,
            arms,
            map,
            order,
        })
    }

    pub(super) fn has_map(&self) -> bool {
        !self.map.is_empty()
    }

    pub(super) fn everybody(&self) -> impl Iterator<Item = Who> + Clone + use<> {
        Who::all(self.fighters.len())
    }

    /// Fails unless `target` is somebody else in this scene.
    pub(super) fn check_target(&self, who: Who, target: Who, path: &str) -> Result<(), Error> {
        require(target != who && target.index() < self.fighters.len(), path, Problem::NeedsTarget)
    }
}

/// One fighter for each that a sheet stands for, with the path to that sheet.
fn count_out(sheets: Vec<Fighter>, least: usize) -> Result<(Vec<String>, Vec<Fighter>), Error> {
    if sheets.iter().all(|sheet| sheet.count.is_none()) {
        Roster::check_size("fighters", sheets.len(), least)?;
    }
    let mut placed = Vec::new();
    for (at, sheet) in sheets.into_iter().enumerate() {
        let path = format!("fighters.{at}");
        let each = sheet.counted_out().within(&path)?;
        placed.extend(each.into_iter().map(|fighter| (path.clone(), fighter)));
        Roster::check_size("fighters", placed.len().max(least), least)?;
    }
    Roster::check_size("fighters", placed.len(), least)?;
    Ok(placed.into_iter().unzip())
}

/// Puts each side so far from the next: two on a line, and more at the corners of a polygon.
fn place(fighters: &mut [Fighter], sides: &Sides, apart_m: f64) {
    let (mut corner, count) = ([0.0; 2], sides.names().len() as u8);
    for side in 0..count {
        sides.members(side).iter().for_each(|who| fighters[who].position = Some(corner));
        let (north, east) = (std::f64::consts::TAU * f64::from(side) / f64::from(count)).sin_cos();
        corner = [corner[0] + east * apart_m, corner[1] + north * apart_m];
    }
}

fn spot_of(fighter: &Fighter) -> Result<Spot, Error> {
    let position = fighter.position.ok_or_else(|| Error::new("position", Problem::NotOnTheMap))?;
    Ok(Spot { position: Position::new(position).within("position")?, has_left_cover: false })
}

pub(super) fn settled_order(names: &[String], roster: &Roster) -> Result<Order, Error> {
    let (given, wanted) = (names.len(), roster.names().len());
    require(given == wanted, "order", Problem::WrongCount { given, wanted })?;
    let mut seen = Roster::default();
    let order = names.iter().map(|name| seen.add(name).and_then(|_| roster.find(name)));
    order.collect::<Result<_, _>>().map_err(|error| Error::new("order", error.into()))
}
