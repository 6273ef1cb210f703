//! A sheet's check, and what it carries once that has passed.

use dice_core::{Within, in_range};

use crate::{
    Error, Fighter, Problem, Weight,
    distance::Distance,
    error::{in_length, require},
    hands::check_hands,
    items::{Spares, check_coating},
    ranges,
    spell::Bolt,
};

/// What a checked fighter knows.
#[derive(Clone, Debug)]
pub(crate) struct Equipment {
    /// His `spell` and then his `spells`; `None` for one that only defends.
    pub(crate) spells: Vec<Option<Bolt>>,
}

impl Equipment {
    pub(crate) fn of(sheet: &Fighter) -> Result<Self, Error> {
        sheet.check_numbers()?;
        sheet.check_lists()?;
        let off_hand = sheet.off_hand.as_ref().map(|weapon| weapon.traits()).transpose();
        let first = sheet.spell.iter().map(|spell| spell.check().within("spell"));
        let more = (0..).zip(&sheet.spells);
        let more = more.map(|(at, spell)| spell.check().within(format_args!("spells.{at}")));
        let spells = first.chain(more).collect::<Result<_, _>>()?;
        let weapon = sheet.weapon.traits().within("weapon")?;
        let off_hand = off_hand.within("off_hand")?.filter(|weapon| weapon.weight != Weight::None);
        Distance::check("position", sheet.position, -Distance::FURTHEST)?;
        if let Some(natural) = &sheet.natural_weapon {
            let holds_one = weapon.weight != Weight::None;
            require(holds_one, "weapon", Problem::NeededWith { other: "natural_weapon" })?;
            let own = natural.weapon.traits().within("natural_weapon.weapon")?;
            require(own.weight == Weight::None, "natural_weapon.weapon", Problem::NotNatural)?;
            check_coating(&natural.added, natural.poison.as_ref()).within("natural_weapon")?;
        }
        check_hands(weapon, off_hand, sheet.shield).map(|()| Self { spells })
    }

    /// Whether he knows a spell that only defends.
    pub(crate) fn has_defensive_spell(&self) -> bool {
        self.spells.iter().any(Option::is_none)
    }
}

impl Fighter {
    fn check_numbers(&self) -> Result<(), Error> {
        self.check_ranges()?;
        in_range("hp", self.hp, *ranges::HIT_POINTS.start()..=self.max_hp.unwrap_or(self.hp))?;
        in_range("armor", self.armor.rating(), ranges::ARMOR)?;
        self.armor_against.check_ranges().within("armor_against")
    }

    fn check_lists(&self) -> Result<(), Error> {
        // Circumstances and poisons have no limit, since play can add to any number of them.
        in_length("carries", self.carries.len(), Spares::MOST)?;
        in_length("spells", self.spells.len(), 32)?;
        check_coating(&self.added, self.poison.as_ref())?;
        for (at, dose) in self.poisoned.iter().enumerate() {
            dose.check_ranges().within(format_args!("poisoned.{at}"))?;
        }
        for (at, circumstance) in self.circumstances.iter().enumerate() {
            circumstance.check().within(format_args!("circumstances.{at}"))?;
        }
        for (at, spare) in self.carries.iter().enumerate() {
            spare.traits().within(format_args!("carries.{at}"))?;
        }
        match self.half_paid.iter().find(|effect| effect.cost() < 2) {
            Some(&effect) => Err(Error::new("half_paid", Problem::CostsOne { effect })),
            None => Ok(()),
        }
    }
}
