//! A checked scene, beside the sheets as they were written.

use dice_core::ability::{Abilities, Ledger, Moment, Vocabulary};
use dice_core::{Who, Within, cast::Cast, in_range, tactic::Targeting, tuning::Tuning};

use super::{Character, Fighter, between_calls};
use crate::fight::{Error, FightState, Places, Problem, Scene, Spot, moments::NUMBERS, require};
use crate::rules::{ARMS_LENGTH_M, Options, Position, Sheets, initiative::is_to_roll};
use crate::sheet::{DamageType, Status, ranges};

const MEASURES: &[&str] = &[
    "wins",
    "undecided",
    "fired",
    "down",
    "dead",
    "dies",
    "fallen",
    "turns",
    "hp",
    "max_hp",
    "dealt",
    "quits",
    "passed",
    "reached",
    "falls",
    "left",
    "hits",
    "shocked",
    "ammunition",
    "minutes",
];
const VOCABULARY: Vocabulary = Vocabulary {
    numbers: NUMBERS,
    damage_types: DamageType::NAMES,
    taken: &[Character::FIELDS, Fighter::FIELDS, MEASURES],
};

#[derive(Clone, Debug, derive_more::Deref)]
pub(super) struct Stage {
    #[deref]
    pub(super) scene: Scene,
    pub(super) fighters: Vec<Fighter>,
    /// Whether its setup gave a `distance_m`, which a state on a map has to set aside.
    pub(super) had_a_distance: bool,
    /// That of those who have none.
    pub(super) tactic: Targeting,
}

impl Stage {
    /// Characters in fields of their own, `distance_m` apart. One without a name takes his field's.
    pub(super) fn of_roles<const N: usize>(
        options: Options,
        roles: [(&str, Fighter); N],
        distance_m: f64,
    ) -> Result<Self, Error> {
        let (cast, fighters) = Cast::of_roles(roles)?;
        Self::new(options, cast, fighters, Some(distance_m), false)
    }

    /// Those in a `list`, which must have `least` or more. One who is alone needs no name.
    pub(super) fn cast(
        list: &str,
        mut fighters: Vec<Fighter>,
        least: usize,
    ) -> Result<(Cast, Vec<Fighter>), Error> {
        if let [only] = &mut fighters[..] {
            only.character = only.character.clone().or_named(if only.count.is_none() {
                "character"
            } else {
                ""
            });
        }
        Cast::of_list(list, fighters, least)
    }

    /// If it `needs_a_map` and has none, its sides are put on one, `distance_m` apart.
    pub(super) fn new(
        options: Options,
        mut cast: Cast,
        mut fighters: Vec<Fighter>,
        distance_m: Option<f64>,
        needs_a_map: bool,
    ) -> Result<Self, Error> {
        in_range("distance_m", distance_m.unwrap_or(0.0), ranges::DISTANCE_M)?;
        options.variant.check_ranges().within("variant")?;
        let came_placed = fighters.iter().any(|it| it.position.is_some());
        let apart_m = distance_m.filter(|it| *it > ARMS_LENGTH_M && needs_a_map && !came_placed);
        apart_m.into_iter().for_each(|apart_m| place(&mut fighters, &cast, apart_m));
        let (has_map, mut each, mut map) =
            (came_placed || apart_m.is_some(), Vec::new(), Vec::new());
        for (who, fighter) in Who::each(&fighters) {
            each.push(fighter.check(&options, has_map).within(cast.path(who))?);
            map.extend(has_map.then(|| spot_of(fighter).within(cast.path(who))).transpose()?);
        }
        let is_set_aside = came_placed && distance_m.is_some_and(|it| it != 0.0);
        require(!is_set_aside, "distance_m", Problem::DistanceOnAMap)?;
        let bearers = Vec::from_iter(fighters.iter().map(|it| it.character.bearer()));
        let abilities = Abilities::check(VOCABULARY, &cast, &options.abilities, &bearers)
            .map_err(|it| it.widen())?;
        let at_a_hit = [Moment::Dealing, Moment::Taking, Moment::Dealt, Moment::Taken];
        let itemises_hits =
            cast.everybody().iter().any(|who| at_a_hit.iter().any(|it| abilities.has(who, *it)));
        let statuses = fighters.iter().map(|it| between_calls::read(&it.character, &mut cast));
        let scene = Scene {
            statuses: statuses.collect(),
            distances_m: vec![distance_m.filter(|_| !has_map).unwrap_or(0.0); fighters.len()],
            has_healing: each.iter().any(|it| it.habits.heals > 0 || it.regeneration > 0),
            orders: vec![Vec::new(); each.len()],
            sheets: Sheets { each, options, itemises_hits },
            gifted: abilities.bear_on_attacks(),
            abilities,
            max_turns: 1,
            order: None,
            rolls_each_turn: false,
            cast,
            map,
        };
        Ok(Self { scene, fighters, had_a_distance: distance_m.is_some(), tactic: Targeting::First })
    }

    /// Those who have no tactic get this one.
    pub(super) fn follow(&mut self, tactic: Targeting) {
        self.tactic = tactic;
        for (sheet, fighter) in self.scene.sheets.each.iter_mut().zip(&self.fighters) {
            sheet.habits.tactic = fighter.tactic.unwrap_or(tactic);
        }
    }

    pub(super) fn tuning(&self, is_trusted: bool) -> Tuning<'_, FightState> {
        Tuning::trusted(is_trusted && !self.abilities.has_own())
            .bulk(self.fighters.len().div_ceil(4))
            .size(FightState::size)
    }

    /// Everybody in the order of these names.
    pub(super) fn order_of(&self, names: &[String]) -> Result<Places, Error> {
        let (given, wanted) = (names.len(), self.cast.names().len());
        require(given == wanted, "order", Problem::WrongCount { given, wanted })?;
        let order = self.cast.find_each(names);
        order.map(Places::from_vec).map_err(|error| Error::new("order", error.into()))
    }

    pub(super) fn character(&self, who: Who, status: &Status, ledger: &Ledger) -> Character {
        let [counters, timers] = self.abilities.written(ledger, who);
        between_calls::write(&self.fighters[who].character, status, &self.cast)
            .counters(counters)
            .timers(timers)
    }

    pub(super) fn fighters(&self, state: &FightState) -> Vec<Fighter> {
        let updated = Who::each(state.statuses.iter()).map(|(who, status)| Fighter {
            character: self.character(who, status, &state.ledger),
            position: state.map.get(who.index()).map(|spot| spot.position.in_metres()),
            cover: self.scene.cover(state, who),
            initiative: self.fighters[who]
                .initiative
                .filter(|_| is_to_roll(&state.initiative, who)),
            ..self.fighters[who].clone()
        });
        updated.collect()
    }

    pub(super) fn order(&self, state: &FightState) -> Vec<String> {
        state.order.iter().map(|who| self.cast.names()[*who].clone()).collect()
    }

    pub(super) fn next_distance_m(&self) -> Option<f64> {
        (self.scene.has_map() && self.had_a_distance).then_some(0.0)
    }
}

/// Puts each side so far from the next: two on a line, and more at the corners of a polygon.
fn place(fighters: &mut [Fighter], cast: &Cast, apart_m: f64) {
    let (mut corner, count) = ([0.0; 2], cast.sides().names().len() as u8);
    for side in 0..count {
        cast.sides().members(side).iter().for_each(|who| fighters[who].position = Some(corner));
        let (north, east) = (std::f64::consts::TAU * f64::from(side) / f64::from(count)).sin_cos();
        corner = [corner[0] + east * apart_m, corner[1] + north * apart_m];
    }
}

fn spot_of(fighter: &Fighter) -> Result<Spot, Error> {
    let position = fighter.position.ok_or_else(|| Error::new("position", Problem::NotOnTheMap))?;
    Ok(Spot { position: Position::new(position).within("position")?, has_left_cover: false })
}
