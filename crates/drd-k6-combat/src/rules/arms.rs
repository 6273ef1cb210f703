//! What a fighter attacks with: its damage (Czech: zranění zbraní), its reach, and how many it strikes.

use dice_core::{Group, Who};

use super::{Activity, Attempt, Knack, Variant};
use crate::sheet::{
    Bolt, DamageType, Distance, Grip, Hands, ItemId, Preset, Range, Sheet, Things, Traits, Use,
    Weight,
};

const BARE_HANDS: Traits = Preset::Unarmed.traits();

/// All that a weapon's attack depends on, besides his sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hold {
    pub(crate) hands: Hands,
    pub(crate) has_both_arms: bool,
    /// Whether he throws what he could also strike with.
    pub(crate) throws: bool,
    /// Whether he has yet to draw it or pick it up.
    pub(crate) is_fetched: bool,
}

impl Hold {
    pub(crate) const fn of(hands: Hands, has_both_arms: bool) -> Self {
        Self { hands, has_both_arms, throws: false, is_fetched: false }
    }
}

/// One way of attacking, worked out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arms {
    pub(crate) knack: Knack,
    /// The weapon in his main hand.
    pub(crate) weapon: Traits,
    pub(crate) spell: Option<Bolt>,
    pub(crate) damage: i16,
    pub(crate) damage_type: DamageType,
    /// Of two weapons, the one that counts.
    pub(crate) better: Traits,
    /// `None` for an attack hand to hand.
    pub(crate) reach: Option<Range>,
    pub(crate) is_thrown: bool,
    pub(crate) is_fetched: bool,
    /// The item whose poison and added damage come with a hit.
    pub(crate) coated: Option<ItemId>,
    /// Whether that came with a poison. No spell carries one.
    pub(crate) has_poison: bool,
    /// Whether he has a shield on his other arm.
    pub(crate) has_shield: bool,
}

impl Arms {
    /// Casting takes both hands. If he holds no weapon, the added damage of his bare hands comes with the spell.
    pub(crate) fn of_spell(sheet: &Sheet, spell: Bolt, hands: Hands) -> Self {
        Self {
            knack: Knack::for_success(sheet, Attempt::Spell),
            weapon: BARE_HANDS,
            spell: Some(spell),
            damage: spell.damage.into(),
            damage_type: spell.damage_type,
            better: BARE_HANDS,
            reach: Some(spell.reach),
            is_thrown: false,
            is_fetched: false,
            coated: sheet.touch.filter(|_| hands.weapon.is_none()),
            has_poison: false,
            has_shield: false,
        }
    }

    fn of_weapon(sheet: &Sheet, things: &Things, hold: Hold) -> Self {
        let Hold { hands, has_both_arms, throws, is_fetched } = hold;
        let weapon = things.weapon(hands.weapon).unwrap_or(BARE_HANDS);
        let is_thrown = throws || (weapon.used == Use::Thrown && !is_fetched);
        let is_shot = matches!(weapon.used, Use::Bow | Use::Crossbow);
        let reach = (is_thrown || is_shot).then_some(weapon.reach);

        // For a two-handed weapon that he takes, he drops what was on his other arm.
        let keeps_the_rest = weapon.grip != Grip::TwoHanded || is_thrown;
        let off_hand = things.weapon(hands.second).filter(|_| keeps_the_rest);
        let has_shield = hands.shield.is_some() && keeps_the_rest;
        let second = off_hand.filter(|_| has_both_arms && reach.is_none());
        let hand_free = has_both_arms && !is_thrown && !has_shield && off_hand.is_none();
        let (better, damage) = better_of(weapon, second, hand_free);
        let coated = hands.weapon.or(sheet.touch);
        let heavy = [weapon].iter().chain(&second).any(|each| each.weight == Weight::Heavy);
        Self {
            knack: Knack::for_success(sheet, Attempt::Weapon { traits: better, heavy }),
            weapon,
            spell: None,
            damage: damage as i16,
            damage_type: better.damage_type,
            better,
            reach,
            is_thrown,
            is_fetched,
            coated,
            has_poison: coated
                .is_some_and(|item| things.get(item).is_some_and(|it| it.poison.is_some())),
            has_shield,
        }
    }

    #[inline]
    pub(crate) fn is_melee(&self) -> bool {
        self.reach.is_none()
    }

    #[inline]
    pub(crate) fn activity(&self) -> Activity {
        if self.is_melee() { Activity::Melee } else { Activity::Shooting }
    }

    /// Whether it is awkward at arm's length, as a thrown weapon is not.
    #[inline]
    pub(crate) fn needs_room(&self) -> bool {
        self.spell.is_some() || matches!(self.weapon.used, Use::Bow | Use::Crossbow)
    }

    /// Whether the attack uses up one of his missiles.
    #[inline]
    pub(crate) fn takes_ammunition(&self) -> bool {
        !self.is_melee() && self.spell.is_none() && !self.is_fetched
    }

    #[inline]
    pub(crate) fn range_penalty(&self, gap: Distance, variant: &Variant) -> i32 {
        self.reach.and_then(|_| Range::covering(gap)).map_or(0, |range| variant.at_range(range))
    }

    /// A spell has no more targets than it is made for, and a crossbow or a thrown weapon one.
    #[inline]
    pub(crate) fn most_targets(&self) -> usize {
        match self.spell {
            _ if self.strikes_an_area() => Group::CAPACITY,
            Some(spell) => spell.targets.into(),
            None if self.is_thrown || self.weapon.used == Use::Crossbow => 1,
            None => Group::CAPACITY,
        }
    }

    /// A penalty for each target after the first, but not for an area or a spell made for that many.
    pub(crate) fn spread_penalty(&self, targets: usize, variant: &Variant) -> i32 {
        let is_free = self.strikes_an_area() || self.spell.is_some();
        if is_free { 0 } else { targets.saturating_sub(1) as i32 * variant.extra_target }
    }

    /// Whether its targets must stand together.
    pub(crate) fn strikes_one_place(&self) -> bool {
        self.is_melee() || self.strikes_an_area()
    }

    #[inline]
    pub(crate) fn strikes_an_area(&self) -> bool {
        self.spell.map_or(self.weapon.area, |spell| spell.area)
    }
}

/// The weapon that counts, and its damage. Two weapons give the better one +1.
fn better_of(main: Traits, second: Option<Traits>, hand_free: bool) -> (Traits, i32) {
    match second {
        None => (main, main.damage(hand_free)),
        Some(second) if main.weight == Weight::None => (second, second.damage(false)),
        Some(second) if second.damage(false) > main.damage(false) => {
            (second, second.damage(false) + 1)
        }
        Some(_) => (main, main.damage(false) + 1),
    }
}

/// Each fighter's attacks, worked out once: a row for what he came with, for each weapon that he
/// can draw, and for none.
#[derive(Clone, Debug)]
pub(crate) struct ArmsTable(Vec<Rows>);

#[derive(Clone, Debug)]
struct Rows {
    usual: Arms,
    main: Arms,
    weapons: Vec<(Hold, Arms)>,
}

impl ArmsTable {
    pub(crate) fn of(sheets: &[Sheet], things: &Things) -> Self {
        let rows = |sheet: &Sheet| {
            let spares = sheet.spares.iter().copied().map(Some);
            let weapons = [sheet.hands.weapon].into_iter().chain(spares).chain([sheet.claws]);
            let holds = weapons.map(|weapon| Hold::of(Hands { weapon, ..sheet.hands }, true));
            let weapons =
                Vec::from_iter(holds.map(|hold| (hold, Arms::of_weapon(sheet, things, hold))));
            let bolt = sheet.spells.iter().flatten().next();
            let main = bolt.map_or(weapons[0].1, |bolt| Arms::of_spell(sheet, *bolt, sheet.hands));
            Rows { usual: weapons[0].1, main, weapons }
        };
        Self(sheets.iter().map(rows).collect())
    }

    /// The row of the weapon that he came with.
    #[inline(always)]
    pub(crate) fn usual(&self, who: Who) -> &Arms {
        &self.0[who].usual
    }

    /// The row of the first of his spells that can attack, or else that one.
    #[inline(always)]
    pub(crate) fn main(&self, who: Who) -> &Arms {
        &self.0[who].main
    }

    pub(crate) fn each_usual(&self) -> impl Iterator<Item = &Arms> {
        self.0.iter().map(|rows| &rows.usual)
    }

    /// A hold that has no row, such as of another's sword, is worked out on the spot.
    #[inline]
    pub(crate) fn read(&self, who: Who, hold: Hold, sheet: &Sheet, things: &Things) -> Arms {
        let row = self.0[who].weapons.iter().find(|(its_hold, _)| *its_hold == hold);
        row.map_or_else(|| Arms::of_weapon(sheet, things, hold), |(_, arms)| *arms)
    }
}
