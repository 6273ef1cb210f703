//! Things that can be held, dropped and picked up.

use std::ops::{Index, Range};

use dice_core::{Group, Roster, Who, Within, same_name, setup};

use crate::{
    Added, DamageType, Error, Fighter, Poison, Problem, State, Traits, Weapon, Weight,
    distance::Distance,
    error::{at, in_length, require},
    scene::Scene,
    spell::damage_dice,
};

setup! {
    /// Something that can be picked up.
    pub struct Item {
        required {
            /// Its name.
            name: String,
        }
        optional {
            /// What it is as a weapon.
            weapon: Option<Weapon> = None,
            /// The poison on that weapon.
            poison: Option<Poison> = None,
            /// The damage that comes with each hit of that weapon.
            added: Vec<Added> = Vec::new(),
            /// Who has hold of it.
            held_by: Vec<String> = Vec::new(),
            /// Where it lies, in rounds of running. Without a place, it is within everybody's reach.
            position: Option<f64> {-Distance::FURTHEST..=Distance::FURTHEST} = None,
            /// Whether it is a shield.
            shield: bool = false,
        }
    }
}

/// A checked item.
#[derive(Clone, Debug)]
pub(crate) struct Thing {
    pub(crate) item: Item,
    pub(crate) weapon: Option<Traits>,
    pub(crate) added: Vec<(u16, DamageType)>,
    /// Whether it can lie on the ground, as bare hands and claws cannot.
    pub(crate) is_loose: bool,
}

impl Thing {
    fn of(item: Item) -> Result<Self, Error> {
        let weapon = item.weapon.as_ref().map(Weapon::traits).transpose().within("weapon")?;
        for (other, is_given) in
            [("poison", item.poison.is_some()), ("added", !item.added.is_empty())]
        {
            require(weapon.is_some() || !is_given, "weapon", Problem::NeededWith { other })?;
        }
        let added = check_coating(&item.added, item.poison.as_ref())?;
        Ok(Self { item, weapon, added, is_loose: true })
    }
}

/// Checks what comes with a weapon's hits, and gives the dice of its added damage.
pub(crate) fn check_coating(
    added: &[Added],
    poison: Option<&Poison>,
) -> Result<Vec<(u16, DamageType)>, Error> {
    in_length("added", added.len(), 8)?;
    poison.map(Poison::check_ranges).transpose().within("poison")?;
    let each = added.iter().enumerate().map(|(at, added)| {
        Ok((damage_dice(added.dice).within(format_args!("added.{at}"))?, added.damage_type))
    });
    each.collect()
}

/// One of a scene's [`Things`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(u16);

impl ItemId {
    /// The weapon that he came with.
    pub(crate) const fn weapon_of(who: Who) -> Self {
        Self(who.0 as u16)
    }
}

/// Each fighter's own weapon, then their spare ones, and then the scene's items.
#[derive(Clone, Debug)]
pub(crate) struct Things {
    all: Vec<Thing>,
    spares: Vec<Range<u16>>,
    own: Vec<Own>,
}

/// What else a fighter came with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Own {
    pub(crate) off_hand: Option<ItemId>,
    pub(crate) shield: Option<ItemId>,
    /// His claws, or his bare touch.
    pub(crate) natural: Option<ItemId>,
}

impl Things {
    /// Every weapon and shield that the most fighters can carry, and an item for each besides.
    const MOST: usize = Group::CAPACITY * (Spares::MOST + 3);

    pub(crate) fn of_fighters(sheets: &[Fighter]) -> Result<Self, Error> {
        let mut things = Self { all: Vec::new(), spares: Vec::new(), own: Vec::new() };
        for sheet in sheets {
            let item = Item::new(format!("{}'s weapon", sheet.name)).weapon(sheet.weapon.clone());
            let own = Thing::of(item.poison(sheet.poison.clone()).added(sheet.added.clone()))?;
            let is_loose = own.weapon.is_some_and(|weapon| weapon.weight != Weight::None);
            things.all.push(Thing { is_loose, ..own });
        }
        for sheet in sheets {
            let first = things.next().0;
            for spare in &sheet.carries {
                let name =
                    format!("{}'s {}", sheet.name, spare.preset().map_or("weapon", |p| p.name()));
                things.add(Thing::of(Item::new(name).weapon(spare.clone()))?);
            }
            things.spares.push(first..things.next().0);
        }
        for (who, sheet) in Who::each(sheets) {
            let named = |what| Item::new(format!("{}'s {what}", sheet.name));
            let second = sheet
                .off_hand
                .as_ref()
                .map(|it| Thing::of(named("second weapon").weapon(it.clone())));
            let second = second
                .transpose()?
                .filter(|it| it.weapon.is_some_and(|it| it.weight != Weight::None));
            let shield =
                sheet.shield.then(|| Thing::of(named("shield").shield(true))).transpose()?;
            let natural = sheet.natural_weapon.clone().map(|it| {
                Thing::of(
                    named("natural weapon").weapon(it.weapon).added(it.added).poison(it.poison),
                )
            });
            let natural = natural.transpose()?.map(|it| Thing { is_loose: false, ..it });
            let in_hand = Some(ItemId::weapon_of(who)).filter(|it| !things[*it].is_loose);
            let [off_hand, shield, natural] =
                [second, shield, natural].map(|it| Some(things.add(it?)));
            things.own.push(Own { off_hand, shield, natural: in_hand.or(natural) });
        }
        Ok(things)
    }

    pub(crate) fn own(&self, who: Who) -> Own {
        self.own[who]
    }

    fn next(&self) -> ItemId {
        ItemId(self.all.len() as u16)
    }

    /// Two things never have the same name, so the later one gets a `+`.
    fn add(&mut self, mut thing: Thing) -> ItemId {
        while self.all.iter().any(|other| other.item.name == thing.item.name) {
            thing.item.name.push('+');
        }
        self.all.push(thing);
        ItemId(self.all.len() as u16 - 1)
    }

    pub(crate) fn get(&self, item: ItemId) -> Option<&Thing> {
        self.all.get(usize::from(item.0))
    }

    pub(crate) fn spare(&self, who: Who, spare: Spare) -> Option<ItemId> {
        self.spares[who].clone().nth(spare.place()).map(ItemId)
    }

    pub(crate) fn find(&self, name: &str) -> Result<ItemId, dice_core::NameError> {
        self.each()
            .find(|(_, thing)| same_name(&thing.item.name, name))
            .map(|(id, _)| id)
            .ok_or_else(|| {
                let allowed = self.all.iter().map(|thing| thing.item.name.clone()).collect();
                dice_core::NameError::NoSuchName { name: name.into(), allowed }
            })
    }

    fn each(&self) -> impl Iterator<Item = (ItemId, &Thing)> {
        (0..).map(ItemId).zip(&self.all)
    }
}

impl Index<ItemId> for Things {
    type Output = Thing;

    fn index(&self, item: ItemId) -> &Thing {
        &self.all[usize::from(item.0)]
    }
}

/// One of the weapons that a fighter `carries`, by its place in that list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spare(pub(crate) u8);

impl Spare {
    pub(crate) fn place(self) -> usize {
        self.0.into()
    }
}

/// Those of his spare weapons that he has not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spares(u16);

impl Spares {
    pub(crate) const MOST: usize = 16;

    pub(crate) fn all(count: usize) -> Self {
        Self((0..count).map(|place| 1 << place).sum())
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, spare: Spare) -> bool {
        self.0.unbounded_shr(spare.0.into()) & 1 == 1
    }

    pub(crate) fn remove(&mut self, spare: Spare) {
        self.0 &= !1_u16.unbounded_shl(spare.0.into());
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Spare> {
        let end = (u16::BITS - self.0.leading_zeros()) as u8;
        (0..end).map(Spare).filter(move |spare| self.contains(*spare))
    }
}

impl Scene {
    /// Adds what lies about.
    pub(crate) fn lay_out(&mut self, items: Vec<Item>) -> Result<(), Error> {
        // Weapons count wherever they are, so that dropping one never passes the limit.
        let weapons = self.things.all.iter().filter(|thing| thing.is_loose).count();
        in_length("items", items.len(), Things::MOST - weapons)?;
        // A weapon that was dropped in an earlier round may have taken the name of one still held.
        for mut held in std::mem::take(&mut self.things.all) {
            while items.iter().any(|item| item.name == held.item.name)
                || self.things.find(&held.item.name).is_ok()
            {
                held.item.name.push('+');
            }
            self.things.all.push(held);
        }
        let mut names = Roster::default();
        for (place, item) in items.into_iter().enumerate() {
            self.add_item(item, &mut names).within(format_args!("items.{place}"))?;
        }
        Ok(())
    }

    fn add_item(&mut self, item: Item, names: &mut Roster) -> Result<(), Error> {
        names.add(&item.name).map_err(at("name"))?;
        let thing = Thing::of(item)?;
        for holder in &thing.item.held_by {
            let holder = self.names.present.find(holder).map_err(at("held_by"))?;
            self.start.grips.push((self.things.next(), holder));
        }
        if let Some(position) = thing.item.position {
            let place = Distance::check("position", position, -Distance::FURTHEST)?;
            self.start.ground.push((self.things.next(), place));
        }
        self.things.add(thing);
        Ok(())
    }

    /// Whether it is still somebody's spare weapon, or on his other arm.
    pub(crate) fn is_carried(&self, state: &State, item: ItemId) -> bool {
        state.everybody().any(|who| {
            let status = state.status(who);
            [status.off_hand, status.shield].contains(&Some(item))
                || status.spares.iter().any(|spare| self.things.spare(who, spare) == Some(item))
        })
    }

    /// All that is nobody's weapon in `state`.
    pub(crate) fn lying_about(&self, state: &State) -> impl Iterator<Item = ItemId> {
        let is_wielded = |item| state.fighters.iter().any(|f| f.status.wields == Some(item));
        let loose = self.things.each().filter(|(_, thing)| thing.is_loose).map(|(item, _)| item);
        loose.filter(move |item| !is_wielded(*item) && !self.is_carried(state, *item))
    }

    /// The same, written down.
    pub(crate) fn items(&self, state: &State) -> Vec<Item> {
        let with_holders = self.lying_about(state).map(|item| {
            let holders = state.holders(item).iter().map(|who| self.names()[who].clone());
            let written = self.things[item].item.clone().held_by(Vec::from_iter(holders));
            written
                .poison(self.poison_on(state, item))
                .position(state.lies_at(item).map(Distance::in_rounds))
        });
        with_holders.collect()
    }
}
