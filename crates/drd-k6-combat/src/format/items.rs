//! Items as they are written: those that lie about, and those that fighters come with.

use dice_core::{Group, Who, Within, cast::same_name, setup};

use super::{Added, Fighter, Poison, Weapon, coating::check_coating};
use crate::fight::{Error, Problem, in_length, require};
use crate::sheet::{Distance, Hands, ItemId, Preset, Sheet, Spares, Thing, Things, Weight};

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

impl Item {
    fn thing(&self) -> Result<Thing, Error> {
        let weapon = self.weapon.as_ref().map(Weapon::traits).transpose().within("weapon")?;
        for (other, is_given) in
            [("poison", self.poison.is_some()), ("added", !self.added.is_empty())]
        {
            require(weapon.is_some() || !is_given, "weapon", Problem::NeededWith { other })?;
        }
        check_coating(&self.added, self.poison.as_ref())?;
        Ok(Thing {
            name: self.name.clone(),
            weapon,
            added: self.added.iter().map(|it| (it.dice as u8, it.damage_type)).collect(),
            poison: self.poison.as_ref().map(Poison::venom),
            doses: Some(self.poison.as_ref().map_or(0, |it| it.doses.unwrap_or(1))),
            is_loose: true,
            is_shield: self.shield,
        })
    }
}

/// A scene's things, each beside the item that it was written as.
#[derive(Default)]
pub(super) struct Inventory {
    pub(super) things: Things,
    pub(super) items: Vec<Item>,
}

impl Inventory {
    /// Every weapon and shield that the most fighters can carry, and an item for each besides.
    const MOST: usize = Group::CAPACITY * (Spares::MOST + 3);

    /// What the `fighters` came with, which it writes on their `sheets`, and then what is `lying` about.
    pub(super) fn of(
        fighters: &[Fighter],
        sheets: &mut [Sheet],
        lying: &[Item],
    ) -> Result<Self, Error> {
        let mut all = Self::default();
        let his = |fighter: &Fighter, what: &str| Item::new(format!("{}'s {what}", fighter.name));
        let has_weight =
            |weapon: &Weapon| weapon.traits().is_ok_and(|it| it.weight != Weight::None);
        for fighter in fighters {
            let weapon =
                his(fighter, "weapon").weapon(fighter.weapon.clone()).added(fighter.added.clone());
            all.add(weapon.poison(fighter.poison.clone()), has_weight(&fighter.weapon))?;
        }
        for (fighter, sheet) in fighters.iter().zip(&mut *sheets) {
            for spare in &fighter.carries {
                let item = his(fighter, spare.preset().map_or("weapon", |it| it.name()));
                sheet.spares.push(all.add(item.weapon(spare.clone()), true)?);
            }
        }
        for (who, (fighter, sheet)) in Who::each(fighters.iter().zip(sheets)) {
            let second = fighter.off_hand.clone().filter(has_weight);
            let second = second.map(|it| his(fighter, "second weapon").weapon(it));
            let shield = fighter.shield.then(|| his(fighter, "shield").shield(true));
            let natural = fighter.natural_weapon.clone();
            let natural = natural.map(|it| {
                his(fighter, "natural weapon").weapon(it.weapon).added(it.added).poison(it.poison)
            });
            let mut add =
                |item: Option<Item>, is_loose| item.map(|it| all.add(it, is_loose)).transpose();
            let (second, shield, natural) =
                (add(second, true)?, add(shield, true)?, add(natural, false)?);

            let (own, is_armed) = (Some(ItemId::weapon_of(who)), has_weight(&fighter.weapon));
            let natural = if is_armed { natural } else { own };
            let is_bare = all.things.weapon(natural) == Some(Preset::Unarmed.traits());
            (sheet.touch, sheet.claws) = if is_bare { (natural, None) } else { (None, natural) };
            sheet.hands =
                Hands { weapon: if is_armed { own } else { sheet.claws }, second, shield };
        }
        // Weapons count wherever they are, so that dropping one never passes the limit.
        let carried = all.things.0.iter().filter(|it| it.is_loose).count();
        in_length("items", lying.len(), Self::MOST - carried)?;
        all.tell_apart(lying);
        for (place, item) in lying.iter().enumerate() {
            all.add(item.clone(), true).within(format_args!("items.{place}"))?;
        }
        Ok(all)
    }

    fn add(&mut self, item: Item, is_loose: bool) -> Result<ItemId, Error> {
        let thing = item.thing()?;
        // A monster's own poison has no end.
        let is_endless = !is_loose && item.poison.as_ref().is_some_and(|it| it.doses.is_none());
        self.things.0.push(Thing { is_loose, doses: thing.doses.filter(|_| !is_endless), ..thing });
        self.items.push(item);
        Ok(ItemId::at(self.items.len() - 1))
    }

    /// A name that is taken gets a `+`, as by a weapon that was dropped in an earlier round.
    fn tell_apart(&mut self, lying: &[Item]) {
        for at in 0..self.items.len() {
            let (earlier, name) = (&self.items[..at], &mut self.things.0[at].name);
            while lying.iter().chain(earlier).any(|other| same_name(&other.name, name)) {
                name.push('+');
            }
            self.items[at].name.clone_from(name);
        }
    }
}
