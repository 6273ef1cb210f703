//! A fighter's sheet, and what becomes of it in play.

mod between_calls;
mod equipment;
mod status;

use dice_core::{Roster, Targeting, setup};

pub(crate) use equipment::Equipment;
pub use status::Status;
pub(crate) use status::{Aim, Fall};

use crate::{
    Added, Armor, ArmorAgainst, BodyPart, Circumstance, Effect, Error, Poison, Preset, Speed,
    Spell, Weapon, Worn, distance::Distance, ranges,
};

setup! {
    /// A fighter's sheet, with all that lasts from one call to the next.
    ///
    /// ```
    /// use drd_k6_combat::{Fighter, Preset, Problem};
    ///
    /// let orc = Fighter::named("orc").physique(4).hp(10).weapon(Preset::Greataxe);
    /// assert!(orc.check().is_ok());
    /// assert_eq!(orc.shield(true).check().unwrap_err().problem, Problem::ShieldNeedsAHand);
    /// ```
    pub struct Fighter {
        optional {
            /// His name. An attacker or a target can do without.
            name: String = String::new(),
            /// His side. Without one, he fights for himself.
            side: String = String::new(),
            /// Czech: Fyzička.
            physique: i32 {ranges::ATTRIBUTE} = 2,
            /// Czech: Finesa.
            finesse: i32 {ranges::ATTRIBUTE} = 2,
            /// Czech: Duše.
            soul: i32 {ranges::ATTRIBUTE} = 2,
            /// His hit points now (Czech: životy). At 0 he is out, and at -6 unconscious.
            hp: i32 {ranges::HIT_POINTS} = 8,
            /// His full hit points, if he has lost any.
            max_hp: Option<i32> {1..=ranges::MAX_HP} = None,
            /// What he wears, or a monster's number.
            armor: Armor = Armor::Worn(Worn::None),
            /// Ratings that replace it against some types of damage.
            armor_against: ArmorAgainst = ArmorAgainst::new(),
            /// Whether his armour has gaps, and so can be bypassed.
            incomplete_armor: bool = false,
            /// Whether he carries a shield.
            shield: bool = false,
            /// His weapon.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// His second weapon.
            off_hand: Option<Weapon> = None,
            /// His spell, which he attacks with unless it is defensive.
            spell: Option<Spell> = None,
            /// Damage that comes with each hit of his weapon; without one, of his hands or his spell.
            added: Vec<Added> = Vec::new(),
            /// The poison on his weapon.
            poison: Option<Poison> = None,
            /// How many he attacks at once in a fight: 1, or as many as his spell is made for.
            targets: Option<i32> {Roster::COUNT} = None,
            /// Whether he is bound or paralysed, and so defends with the bare die.
            immobile: bool = false,
            /// Where he stands along a line, in rounds of running.
            position: f64 {-Distance::FURTHEST..=Distance::FURTHEST} = 0.0,
            /// How fast he is.
            speed: Speed = Speed::Normal,
            /// Whether his crossbow is loaded.
            loaded: bool = true,
            /// The missiles that he has left, if they are few enough to count.
            ammunition: Option<i32> {0..=10_000} = None,
            /// Whether he has spent a round on aiming.
            aimed: bool = false,
            /// His advantages, disadvantages and restrictions.
            circumstances: Vec<Circumstance> = Vec::new(),
            /// His serious wounds.
            serious_wounds: Vec<BodyPart> = Vec::new(),
            /// The poisons in his blood, each with the latency that it has left.
            poisoned: Vec<Poison> = Vec::new(),
            /// Effects against him for which one of the two successes has been paid.
            half_paid: Vec<Effect> = Vec::new(),
            /// Whether he has been finished off, or has gone over an edge.
            dead: bool = false,
            /// Whether he has got away.
            escaped: bool = false,
            /// The spare weapons that he can draw.
            carries: Vec<Weapon> = Vec::new(),
            /// His further spells. He attacks with the first of all that can, unless he names another.
            spells: Vec<Spell> = Vec::new(),
            /// The spells that he can still cast, if they are counted. A purely defensive one is free.
            casts: Option<i32> {0..=10_000} = None,
            /// The name of the one whom he has aimed at.
            aimed_at: Option<String> = None,
            /// His claws, or what is in his bare touch, while he holds a `weapon`.
            natural_weapon: Option<NaturalWeapon> = None,
            /// Whom he attacks in a fight; the first listed, if left out.
            tactic: Option<Targeting> = None,
            /// How many of him there are. They are numbered, and share a side.
            count: Option<i32> {Roster::COUNT} = None,
            /// What a program knows him by. The rules only hand it back.
            id: Option<String> = None,
        }
    }
}

setup! {
    /// What a fighter has when he holds no weapon.
    pub struct NaturalWeapon {
        optional {
            /// His claws or jaws, of no `weight`.
            weapon: Weapon = Weapon::Preset(Preset::Unarmed),
            /// The damage that comes with each of its hits.
            added: Vec<Added> = Vec::new(),
            /// Its poison.
            poison: Option<Poison> = None,
        }
    }
}

impl Fighter {
    /// An average unarmed fighter of this name.
    pub fn named(name: impl Into<String>) -> Self {
        Self::new().name(name)
    }

    /// Checks that every field is in range, and that he has hands enough for what he holds.
    pub fn check(&self) -> Result<(), Error> {
        Equipment::of(&self.clone().with_natural_weapon_in_hand()).map(drop)
    }

    /// With nothing else in his hand, his natural weapon is his `weapon`.
    pub(crate) fn with_natural_weapon_in_hand(mut self) -> Self {
        let has_nothing =
            self.weapon == Preset::Unarmed.into() && self.added.is_empty() && self.poison.is_none();
        match self.natural_weapon.take_if(|_| has_nothing) {
            Some(NaturalWeapon { weapon, added, poison }) => Self { weapon, added, poison, ..self },
            None => self,
        }
    }

    pub(crate) fn side_or_name(&self) -> &str {
        if self.side.is_empty() { &self.name } else { &self.side }
    }

    /// One sheet for each that this one stands for.
    pub(crate) fn counted_out(self) -> Result<Vec<Self>, Error> {
        let Some(count) = self.count else { return Ok(vec![self]) };
        let each = self.clone().side(self.side_or_name()).count(None);
        let id = |number| self.id.as_ref().map(|id| format!("{id} {number}"));
        let numbered = |(name, number): (String, i32)| each.clone().name(name).id(id(number));
        Ok(Roster::numbered(&self.name, count)?.into_iter().zip(1..).map(numbered).collect())
    }

    pub(crate) fn targets_at_once(&self) -> Option<usize> {
        self.targets.and_then(|targets| targets.try_into().ok())
    }
}
