use dice_core::{choice, in_range, setup};

use crate::{Armor, Attack, Bleeding, Damage, Error, Problem, Shock, error::require};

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
            strength: i32 = 2,
            /// Dexterity.
            dexterity: i32 = 2,
            /// Stamina.
            stamina: i32 = 2,
            /// Wits.
            wits: i32 = 2,
            /// Resolve.
            resolve: i32 = 2,
            /// Composure.
            composure: i32 = 2,
            /// Firearms.
            firearms: i32 = 0,
            /// Brawl.
            brawl: i32 = 0,
            /// Weaponry.
            weaponry: i32 = 0,
            /// Size, from 1 to 100.
            size: i32 = 5,
            /// A number for both ratings, a preset or a table.
            armor: Armor = Armor::Plain(0),
            /// What he is. Give the attributes as they are in that form.
            nature: Nature = Nature::Human,
            /// How many points less shock each wound leaves.
            stimulant: i32 = 0,
            /// The marked boxes of his health track.
            damage: Damage = Damage::new(),
            /// The shock that he is in.
            shock: Shock = Shock::new(),
            /// His bleeding, if any.
            bleeding: Option<Bleeding> = None,
            /// Whether he has passed out from his wounds.
            unconscious: bool = false,
            /// The turns that he will still spend knocked out, the current one included.
            knocked_out_turns: i32 = 0,
            /// The rounds in his gun, if it is not full.
            rounds_left: Option<i32> = None,
            /// The turns that he has spent aiming.
            aimed_turns: i32 = 0,
            /// The attacks that his Defense has counted against in the current turn.
            defense_spent: i32 = 0,
            /// Whether he is dodging, which doubles his Defense until his next place in the order.
            dodging: bool = false,
            /// His attack in the current turn.
            attacked_this_turn: Option<Attack> = None,
            /// His attack in the last turn.
            attacked_last_turn: Option<Attack> = None,
        }
    }
}

choice! {
    /// What a character is, which decides shock and bleeding.
    pub enum Nature {
        /// A mortal (Czech: člověk).
        Human = "human",
        /// A vampire (Czech: upír).
        Vampire = "vampire",
        /// A werewolf in human form.
        Hishu = "hishu",
        /// A werewolf as a near-human.
        Dalu = "dalu",
        /// A werewolf in the war form.
        Gauru = "gauru",
        /// A werewolf as a near-wolf.
        Urshul = "urshul",
        /// A werewolf in wolf form.
        Urhan = "urhan",
    }
}

impl Character {
    /// An average human of this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self::new().name(name)
    }

    /// The boxes on his track: Stamina + Size.
    pub const fn health(&self) -> i32 {
        self.stamina.saturating_add(self.size)
    }

    /// The lower of Wits and Dexterity (Czech: obrana).
    pub fn defense(&self) -> i32 {
        self.wits.min(self.dexterity)
    }

    /// The metres that he can move and still act: Strength + Dexterity + 5 (Czech: rychlost).
    pub const fn speed(&self) -> i32 {
        self.strength.saturating_add(self.dexterity).saturating_add(5)
    }

    /// Checks that every field is in range.
    pub fn check(&self) -> Result<(), Error> {
        let Damage { bashing, lethal, aggravated } = self.damage;
        let bleeding = self.bleeding.clone().unwrap_or(Bleeding::new(1));
        for (field, value, range) in [
            ("strength", self.strength, 1..=20),
            ("dexterity", self.dexterity, 1..=20),
            ("stamina", self.stamina, 1..=20),
            ("wits", self.wits, 1..=20),
            ("resolve", self.resolve, 1..=20),
            ("composure", self.composure, 1..=20),
            ("firearms", self.firearms, 0..=20),
            ("brawl", self.brawl, 0..=20),
            ("weaponry", self.weaponry, 0..=20),
            ("size", self.size, 1..=100),
            ("stimulant", self.stimulant, 0..=100),
            ("damage.bashing", bashing, 0..=self.health()),
            ("damage.lethal", lethal, 0..=self.health()),
            ("damage.aggravated", aggravated, 0..=self.health()),
            ("shock.lasting", self.shock.lasting, 0..=u16::MAX.into()),
            ("shock.brief", self.shock.brief, 0..=u16::MAX.into()),
            ("bleeding.successes_needed", bleeding.successes_needed, 1..=u16::MAX.into()),
            ("bleeding.next_in_turns", bleeding.next_in_turns, 1..=20),
            ("knocked_out_turns", self.knocked_out_turns, 0..=u16::MAX.into()),
            ("rounds_left", self.rounds_left.unwrap_or(0), 0..=1000),
            ("aimed_turns", self.aimed_turns, 0..=1000),
            ("defense_spent", self.defense_spent, 0..=u8::MAX.into()),
        ] {
            in_range(field, value, range)?;
        }
        let (marked, health) = (bashing + lethal + aggravated, self.health());
        require(marked <= health, "damage", Problem::OverfullTrack { marked, health })?;
        self.armor.check()
    }
}
