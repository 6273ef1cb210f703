use dice_core::ability::{AnyAbility, Bearer, Counts};
use dice_core::{Within, in_range, setup};

use super::Armor;
use crate::fight::{Error, Problem, require};
use crate::sheet::ranges::{ATTRIBUTE, MAX_HEALTH, MAX_ROUNDS, SKILL};
use crate::sheet::{Damage, Nature};

setup! {
    /// A character sheet (Czech: postava), with all that lasts from one call to the next.
    ///
    /// Attributes run from 1 to 20, and skills from 0 to 20. A setup's `check` holds it to that.
    ///
    /// ```
    /// use nwod_homerules::{ArmorPreset, Character};
    ///
    /// let officer = Character::named("Novák").stamina(3).firearms(2).armor(ArmorPreset::Kevlar);
    /// assert_eq!((officer.health(), officer.defense()), (8, 2));
    /// ```
    pub struct Character {
        optional {
            /// His name. A lone character, a shooter or a target can do without.
            name: String = String::new(),
            /// Strength.
            strength: i32 {ATTRIBUTE} = 2,
            /// Dexterity.
            dexterity: i32 {ATTRIBUTE} = 2,
            /// Stamina.
            stamina: i32 {ATTRIBUTE} = 2,
            /// Wits.
            wits: i32 {ATTRIBUTE} = 2,
            /// Resolve.
            resolve: i32 {ATTRIBUTE} = 2,
            /// Composure.
            composure: i32 {ATTRIBUTE} = 2,
            /// Firearms.
            firearms: i32 {SKILL} = 0,
            /// Brawl.
            brawl: i32 {SKILL} = 0,
            /// Weaponry.
            weaponry: i32 {SKILL} = 0,
            /// Size, from 1 to 100.
            size: i32 {1..=100} = 5,
            /// A number for both ratings, a preset or a table.
            armor: Armor = Armor::Plain(0),
            /// What he is. Give the attributes as they are in that form.
            nature: Nature = Nature::Human,
            /// How many points less shock each wound leaves.
            stimulant: i32 {0..=100} = 0,
            /// The marked boxes of his health track.
            damage: Damage = Damage::new(),
            /// The shock that he is in.
            shock: Shock = Shock::new(),
            /// His bleeding, if any.
            bleeding: Option<Bleeding> = None,
            /// Whether he has passed out from his wounds.
            unconscious: bool = false,
            /// The turns that he will still spend knocked out, the current one included.
            knocked_out_turns: i32 {0..=65_535} = 0,
            /// The rounds in his gun, if it is not full.
            rounds_left: Option<i32> {0..=MAX_ROUNDS} = None,
            /// The turns that he has spent aiming.
            aimed_turns: i32 {0..=1000} = 0,
            /// The attacks that his Defense has counted against in the current turn.
            defense_spent: i32 {0..=255} = 0,
            /// Whether he is dodging, which doubles his Defense until his next place in the order.
            dodging: bool = false,
            /// His attack in the current turn.
            attacked_this_turn: Option<Attack> = None,
            /// His attack in the last turn.
            attacked_last_turn: Option<Attack> = None,
            /// His Defense, where a merit or a power makes it other than the lower of Wits and Dexterity.
            defense_override: Option<i32> {0..=100} = None,
            /// His Health, where it is other than Stamina + Size.
            health_override: Option<i32> {1..=MAX_HEALTH} = None,
            /// Whether he has given up.
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            surrendered: bool = false,
            /// Whether he has left the scene.
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            escaped: bool = false,
            /// Whole numbers that he carries, such as his `willpower`.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            counters: Counts = Counts::new(),
            /// Whole numbers that fall by 1 at the end of each turn.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            timers: Counts = Counts::new(),
            /// Rules of his own.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
            /// What a program knows him by. The rules only hand it back.
            id: Option<String> = None,
        }
    }
}

impl Character {
    /// An average human of this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self::new().name(name)
    }

    /// He also has this counter.
    pub fn counter(mut self, name: &str, count: i32) -> Self {
        self.counters.insert(name.into(), count);
        self
    }

    pub(super) fn bearer(&self) -> Bearer<'_> {
        Bearer { abilities: &self.abilities, counters: &self.counters, timers: &self.timers }
    }

    pub(super) fn or_named(self, name: &str) -> Self {
        if self.name.is_empty() { self.name(name) } else { self }
    }

    /// The boxes on his track: Stamina + Size, unless he has an override.
    pub const fn health(&self) -> i32 {
        match self.health_override {
            Some(health) => health,
            None => self.stamina.saturating_add(self.size),
        }
    }

    /// The lower of Wits and Dexterity, unless he has an override (Czech: obrana).
    pub fn defense(&self) -> i32 {
        self.defense_override.unwrap_or(self.wits.min(self.dexterity))
    }

    /// The metres that he can move and still act: Strength + Dexterity + 5 (Czech: rychlost).
    pub const fn speed(&self) -> i32 {
        self.strength.saturating_add(self.dexterity).saturating_add(5)
    }

    /// Checks that every field is in range.
    pub fn check(&self) -> Result<(), Error> {
        self.check_ranges()?;
        let Damage { bashing, lethal, aggravated } = self.damage;
        in_range("damage.bashing", bashing, 0..=self.health())?;
        in_range("damage.lethal", lethal, 0..=self.health())?;
        in_range("damage.aggravated", aggravated, 0..=self.health())?;
        self.shock.check_ranges().within("shock")?;
        self.bleeding.iter().try_for_each(Bleeding::check_ranges).within("bleeding")?;
        let (marked, health) = (bashing + lethal + aggravated, self.health());
        require(marked <= health, "damage", Problem::OverfullTrack { marked, health })?;
        self.armor.check()
    }
}

setup! {
    /// Points of shock (Czech: šok). While any are left, he cannot act.
    pub struct Shock {
        optional {
            /// Points that only successes take off.
            lasting: i32 {0..=65_535} = 0,
            /// Points that lapse once they have cost him an action.
            brief: i32 {0..=65_535} = 0,
            /// Whether the shock began in the current turn.
            began_this_turn: bool = false,
        }
    }
}

setup! {
    /// Bleeding (Czech: krvácení).
    pub struct Bleeding {
        required {
            /// The successes still needed to stop it.
            successes_needed: i32 {1..=65_535},
        }
        optional {
            /// Turns until it next costs a point, from 1 to 20.
            next_in_turns: i32 {1..=20} = 20,
        }
    }
}

setup! {
    /// An attack that a character has made, which lets him keep his Defense against its target.
    pub struct Attack {
        required {
            /// The name of the one attacked.
            target: String,
        }
        optional {
            /// Whether it was a blow rather than a shot.
            melee: bool = false,
        }
    }
}
