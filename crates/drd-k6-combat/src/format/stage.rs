//! A checked scene, beside the fighters and the items as they were written.

use std::cmp::Reverse;

use dice_core::{
    Group, NameError, Roster, Who, Within,
    ability::{Abilities, AnyAbility, Vocabulary},
    cast::{Cast, same_name},
    tactic::Targeting,
    tuning::Tuning,
};

use super::{ArmorAgainst, Fighter, Item, Poison, fighter::check_place, items::Inventory};
use crate::fight::{
    Aim, Entrance, Error, Exchanges, Problem, Scene, State, Status, at, moments::NUMBERS, require,
};
use crate::rules::{ArmsTable, Dose, Variant};
use crate::sheet::{DamageType, Distance, ItemId, Sheet, Spares};

const MEASURES: &[&str] = &[
    "wins",
    "all_out",
    "undecided",
    "out",
    "fallen",
    "hp_lost",
    "rounds",
    "dealt",
    "quits",
    "passed",
    "reached",
    "falls",
    "left",
    "heals",
    "damage",
    "restricted",
    "disarmed",
];
const VOCABULARY: Vocabulary = Vocabulary {
    numbers: NUMBERS,
    damage_types: DamageType::NAMES,
    taken: &[Fighter::FIELDS, MEASURES],
};

#[derive(Clone, Debug, derive_more::Deref)]
pub(super) struct Stage {
    #[deref]
    pub(super) scene: Scene,
    pub(super) fighters: Vec<Fighter>,
    /// Each of the scene's things.
    pub(super) items: Vec<Item>,
    /// The abilities that everybody has.
    pub(super) house_rules: Vec<AnyAbility>,
    /// That of those who have none.
    pub(super) tactic: Targeting,
}

impl Stage {
    /// The `fighters` of a list, which must come to `least` or more.
    pub(super) fn cast(
        fighters: Vec<Fighter>,
        least: usize,
    ) -> Result<(Cast, Vec<Fighter>), Error> {
        Self::check_names(Cast::of_list("fighters", fighters, least)?)
    }

    pub(super) fn check_names(
        (cast, fighters): (Cast, Vec<Fighter>),
    ) -> Result<(Cast, Vec<Fighter>), Error> {
        // Nobody could break a hold by somebody who is not there, and a misspelt name would go unseen.
        for (who, fighter) in Who::each(&fighters) {
            let known = |name: &Option<String>, field| {
                name.iter().try_for_each(|it| cast.find(it).map(drop)).map_err(at(field))
            };
            known(&fighter.aimed_at, "aimed_at").within(cast.path(who))?;
            for (place, it) in fighter.circumstances.iter().enumerate() {
                let path = format!("{}.circumstances.{place}", cast.path(who));
                known(&it.by, "by").and_then(|()| known(&it.against, "against")).within(path)?;
            }
        }
        Ok((cast, fighters))
    }

    pub(super) fn new(
        (mut cast, fighters): (Cast, Vec<Fighter>),
        lying: &[Item],
        (variant, house_rules): (Variant, Vec<AnyAbility>),
        serious_wounds: bool,
    ) -> Result<Self, Error> {
        let fighters =
            Vec::from_iter(fighters.into_iter().map(Fighter::with_natural_weapon_in_hand));
        let sheets =
            Who::each(&fighters).map(|(who, fighter)| fighter.sheet().within(cast.path(who)));
        let mut sheets = sheets.collect::<Result<Vec<_>, _>>()?;
        variant.check_ranges().within("variant")?;
        require(variant.ladder.is_sorted(), "variant.ladder", Problem::LadderFalls)?;
        let Inventory { things, items } = Inventory::of(&fighters, &mut sheets, lying)?;

        let mut start = first_state(&fighters, &sheets, &mut cast);
        let bearers = Vec::from_iter(fighters.iter().map(Fighter::bearer));
        let abilities =
            Abilities::check(VOCABULARY, &cast, &house_rules, &bearers).map_err(|it| it.widen())?;
        start.ledger = abilities.ledger(1);
        let leaves = Vec::from_iter(Who::each(&fighters).map(|(who, fighter)| {
            let spells = fighter.spell.iter().chain(&fighter.spells);
            spells.map(|spell| spell.leaves().map(|it| it.on(who, &mut cast))).collect()
        }));
        let mut names = Roster::default();
        for (place, item) in lying.iter().enumerate() {
            let mut lay_out = |id| {
                names.add(&item.name).map_err(at("name"))?;
                for holder in &item.held_by {
                    start.grips.push((id, cast.find(holder).map_err(at("held_by"))?));
                }
                item.position.iter().try_for_each(|it| {
                    check_place("position", *it).map(|place| start.ground.push((id, place)))
                })
            };
            lay_out(ItemId::at(items.len() - lying.len() + place))
                .within(format_args!("items.{place}"))?;
        }
        let entrance = |&Status { hp, position, .. }: &Status| Entrance { hp, position };
        let scene = Scene {
            arms: ArmsTable::of(&sheets, &things),
            exchanges: Exchanges::among(sheets.len()),
            order: cast.everybody().iter().collect(),
            has_order: false,
            gifted: abilities.bear_on_attacks(),
            orders: vec![Vec::new(); sheets.len()],
            has_resistances: abilities.tells_types_apart()
                || fighters.iter().any(|it| it.armor_against != ArmorAgainst::new()),
            declarers: cast.everybody().iter().collect(),
            entrances: start.statuses.iter().map(entrance).collect(),
            abilities,
            leaves,
            cast,
            sheets,
            things,
            serious_wounds,
            variant,
            start,
        };
        Ok(Self { scene, fighters, items, house_rules, tactic: Targeting::First })
    }

    /// With an `order`, clashes resolve one after another: those of the named first, and then the rest.
    pub(super) fn in_order(mut self, order: Option<&[String]>) -> Result<Self, Error> {
        let named = self.cast.find_each(order.unwrap_or_default()).map_err(at("order"))?;
        self.scene.order.retain(|who| !named.contains(who));
        self.scene.order.splice(..0, named);
        self.scene.has_order = order.is_some();
        Ok(self)
    }

    /// Those who have no tactic get this one.
    pub(super) fn following(mut self, tactic: Targeting) -> Self {
        let Scene { sheets, declarers, cast, .. } = &mut self.scene;
        for (sheet, fighter) in sheets.iter_mut().zip(&self.fighters) {
            sheet.tactic = fighter.tactic.unwrap_or(tactic);
        }
        // A play writes the scene down in each round, so only what outlasts that can count here.
        declarers.sort_by_key(|who| {
            let Sheet { tactic, attributes, full_hp, soaks, .. } = &sheets[*who];
            tactic.weighs().then_some((
                *tactic == Targeting::Sensible,
                Reverse((attributes, full_hp, soaks)),
                cast.name(*who),
            ))
        });
        Self { tactic, ..self }
    }

    pub(super) fn tuning(&self, is_trusted: bool) -> Tuning<'_, State> {
        Tuning::trusted(is_trusted && !self.abilities.has_own())
            .bulk(self.fighters.len().div_ceil(3))
            .size(State::size)
    }

    pub(super) fn find_item(&self, name: &str) -> Result<ItemId, NameError> {
        let place = self.items.iter().position(|item| same_name(&item.name, name));
        let allowed = || self.items.iter().map(|item| item.name.clone()).collect();
        place
            .map(ItemId::at)
            .ok_or_else(|| NameError::NoSuchName { name: name.into(), allowed: allowed() })
    }

    /// The fields of the poisons that would never work, `among` these fighters and on these items.
    pub(super) fn timeless_poisons(&self, among: Group, lying: &[Item]) -> Vec<String> {
        let on_sheets = among.iter().flat_map(|who| {
            self.fighters[who]
                .poisons()
                .map(move |(field, it)| (format!("{}.{field}", self.cast.path(who)), it))
        });
        let on_items = (0..)
            .zip(lying)
            .filter_map(|(at, it)| Some((format!("items.{at}.poison"), it.poison.as_ref()?)));
        let timeless = on_sheets.chain(on_items).filter(|(_, poison)| Poison::is_timeless(poison));
        timeless.map(|(path, _)| path + ".latency").collect()
    }
}

/// The sheets are checked, so their numbers all fit.
fn first_state(fighters: &[Fighter], sheets: &[Sheet], cast: &mut Cast) -> State {
    let statuses = fighters.iter().zip(sheets).map(|(fighter, sheet)| Status {
        hp: fighter.hp,
        position: Distance::of_rounds(fighter.position),
        ammunition: fighter.ammunition.map(|missiles| missiles as u16),
        casts: fighter.casts.map(|spells| spells as u16),
        half_paid: fighter.half_paid.iter().collect(),
        hands: sheet.hands,
        spares: Spares::all(sheet.spares.len()),
        serious_wounds: fighter.serious_wounds.iter().collect(),
        loaded: fighter.loaded,
        aim: fighter
            .aimed_at
            .as_ref()
            .map(|name| Aim::At(cast.somebody(name)))
            .or(fighter.aimed.then_some(Aim::Unnamed)),
        dead: fighter.dead,
        escaped: fighter.escaped || fighter.surrendered,
        surrendered: fighter.surrendered,
    });
    let mut state = State::of(statuses.collect());
    for (who, fighter) in Who::each(fighters) {
        let doses = fighter.poisoned.iter().map(|it| Dose { victim: who, venom: it.venom() });
        state.doses.extend(doses);
        state.conditions.all.extend(fighter.circumstances.iter().map(|it| it.on(who, cast)));
        if fighter.max_hp == Some(fighter.hp) {
            state.recover(who);
        }
    }
    state.let_go();
    state
}
