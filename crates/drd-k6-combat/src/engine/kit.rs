use dice_core::{Pool, Within, in_range};

use crate::{
    DamageType, Error, Fighter, Grip, Problem, Traits, Weight,
    distance::in_quarters,
    error::require,
    spell::{Bolt, damage_dice},
};

/// What a checked fighter carries.
#[derive(Clone, Debug)]
pub(crate) struct Kit {
    pub(crate) weapon: Traits,
    pub(crate) off_hand: Option<Traits>,
    pub(crate) bolt: Option<Bolt>,
    pub(crate) added: Vec<(Pool, DamageType)>,
    pub(crate) position: i32,
    /// How many he attacks at once in a fight.
    pub(crate) targets: usize,
}

impl Kit {
    pub(crate) fn of(sheet: &Fighter) -> Result<Self, Error> {
        let length = |length: usize| length.min(1 << 20) as i32;
        for (field, value, range) in [
            ("physique", sheet.physique, -10..=100),
            ("finesse", sheet.finesse, -10..=100),
            ("soul", sheet.soul, -10..=100),
            ("max_hp", sheet.max_hp.unwrap_or(1), 1..=10_000),
            ("hp", sheet.hp, -1_000_000..=sheet.max_hp.unwrap_or(10_000)),
            ("armor", sheet.armor.rating(), 0..=100),
            ("targets", sheet.targets.unwrap_or(1), 1..=128),
            ("ammunition", sheet.ammunition.unwrap_or(0), 0..=10_000),
            ("added.length", length(sheet.added.len()), 0..=8),
            ("circumstances.length", length(sheet.circumstances.len()), 0..=100),
            ("poisoned.length", length(sheet.poisoned.len()), 0..=1000),
        ] {
            in_range(field, value, range)?;
        }
        sheet.armor_against.check().within("armor_against")?;
        sheet.poison.iter().try_for_each(|poison| poison.check().within("poison"))?;
        for (at, dose) in sheet.poisoned.iter().enumerate() {
            dose.check().within(format_args!("poisoned.{at}"))?;
        }
        for (at, circumstance) in sheet.circumstances.iter().enumerate() {
            circumstance.check().within(format_args!("circumstances.{at}"))?;
        }
        if let Some(&effect) = sheet.half_paid.iter().find(|effect| effect.cost() < 2) {
            return Err(Error::new("half_paid", Problem::CostsOne { effect }));
        }
        let added = sheet.added.iter().enumerate().map(|(at, added)| {
            Ok((damage_dice(added.dice).within(format_args!("added.{at}"))?, added.damage_type))
        });
        let off_hand = sheet.off_hand.as_ref().map(|weapon| weapon.traits()).transpose();
        let bolt =
            sheet.spell.as_ref().map(|spell| spell.check()).transpose().within("spell")?.flatten();
        let spell_targets =
            bolt.map_or(1, |bolt| if bolt.area { usize::MAX } else { bolt.targets });
        let kit = Self {
            weapon: sheet.weapon.traits().within("weapon")?,
            off_hand: off_hand.within("off_hand")?.filter(|weapon| weapon.weight != Weight::None),
            bolt,
            added: added.collect::<Result<_, Error>>()?,
            position: in_quarters("position", sheet.position, -1e6)?,
            targets: sheet.targets.map_or(spell_targets, |targets| targets as usize),
        };
        kit.check_hands(kit.weapon, sheet.shield).map(|()| kit)
    }

    /// Checks that he has hands enough to hold `weapon` with all else.
    pub(crate) fn check_hands(&self, weapon: Traits, shield: bool) -> Result<(), Error> {
        let two_handed = [weapon].iter().chain(&self.off_hand).any(|w| w.grip == Grip::TwoHanded);
        let has_two = self.off_hand.is_some();
        require(!(shield && (two_handed || has_two)), "shield", Problem::ShieldNeedsAHand)?;
        require(!(two_handed && has_two), "off_hand", Problem::NeedsBothHands)
    }
}
