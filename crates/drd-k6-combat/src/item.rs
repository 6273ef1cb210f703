use dice_core::{Group, Roster, Within, in_range, setup};

use crate::{
    Error, Poison, Problem, State, Weapon,
    engine::{Arena, Prop},
    error::{at, require},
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
            /// Who has hold of it.
            held_by: Vec<String> = Vec::new(),
        }
    }
}

impl Arena {
    /// Adds the items to the props, and returns the names of all props.
    pub(crate) fn lay_out(&mut self, items: Vec<Item>) -> Result<Roster, Error> {
        in_range("items.length", items.len() as f64, 0.0..=Group::CAPACITY as f64)?;
        let mut names = Roster::default();
        for prop in &mut self.props {
            // A weapon that he dropped in an earlier round may have taken the name.
            while items.iter().any(|item| item.name == prop.name) || names.add(&prop.name).is_err()
            {
                prop.name.push('+');
            }
        }
        for (place, item) in items.into_iter().enumerate() {
            self.add_item(item, &mut names).within(format_args!("items.{place}"))?;
        }
        Ok(names)
    }

    fn add_item(&mut self, item: Item, names: &mut Roster) -> Result<(), Error> {
        let Item { name, weapon, poison, held_by } = item;
        let prop = names.add(&name).map_err(at("name"))?.0;
        let traits = weapon.as_ref().map(Weapon::traits).transpose().within("weapon")?;
        if let Some(poison) = &poison {
            require(weapon.is_some(), "weapon", Problem::NeededWith { other: "poison" })?;
            poison.check().within("poison")?;
        }
        for holder in &held_by {
            self.start.grips.push((prop, self.roster.find(holder).map_err(at("held_by"))?));
        }
        self.props.push(Prop { name, weapon: weapon.zip(traits), poison });
        Ok(())
    }

    /// All that is nobody's weapon in `state`.
    pub(crate) fn items(&self, state: &State) -> Vec<Item> {
        let is_wielded = |prop| state.fighters.iter().any(|f| f.status.wields == Some(prop));
        let item = |(prop, at): (&Prop, u8)| Item {
            name: prop.name.clone(),
            weapon: prop.weapon.clone().map(|(weapon, _)| weapon),
            poison: prop.poison.clone(),
            held_by: state.holders(at).iter().map(|who| self.names()[who].clone()).collect(),
        };
        let props = self.props.iter().zip(0..=u8::MAX);
        props.filter(|(_, at)| self.is_loose(*at) && !is_wielded(*at)).map(item).collect()
    }
}
