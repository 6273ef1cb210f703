//! A fighter as he is written, and his check.

use dice_core::{
    Roster, Within,
    ability::{AnyAbility, Bearer, Counts},
    cast::{Identity, Member},
    in_range, setup,
    tactic::Targeting,
};

use super::{
    Added, ArmorAgainst, Circumstance, Order, Poison, Spell, Weapon, coating::check_coating,
};
use crate::fight::{Error, Problem, in_length, legal::hands_enough, require};
use crate::rules::{BodyPart, Effect};
use crate::sheet::{
    Armor, Distance, Hands, Known, Preset, Sheet, Spares, Speed, Weight, Worn, ranges,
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
            /// Whether he has given up.
            #[serde(skip_serializing_if = "std::ops::Not::not")]
            surrendered: bool = false,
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
            /// How he chooses in a fight; as the scenario says, if left out.
            tactic: Option<Targeting> = None,
            /// What he does in a fight in place of that. He follows the first that holds and is legal.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            orders: Vec<Order> = Vec::new(),
            /// Whole numbers that he carries, such as his potions.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            counters: Counts = Counts::new(),
            /// Whole numbers that fall by 1 at the end of each round.
            #[serde(skip_serializing_if = "Counts::is_empty")]
            timers: Counts = Counts::new(),
            /// Rules of his own.
            #[serde(skip_serializing_if = "Vec::is_empty")]
            abilities: Vec<AnyAbility> = Vec::new(),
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

    /// He also has this counter.
    pub fn counter(mut self, name: &str, count: i32) -> Self {
        self.counters.insert(name.into(), count);
        self
    }

    pub(super) fn bearer(&self) -> Bearer<'_> {
        Bearer { abilities: &self.abilities, counters: &self.counters, timers: &self.timers }
    }

    /// Checks that every field is in range, and that he has hands enough for what he holds.
    pub fn check(&self) -> Result<(), Error> {
        self.clone().with_natural_weapon_in_hand().sheet().map(drop)
    }

    /// With nothing else in his hand, his natural weapon is his `weapon`.
    pub(super) fn with_natural_weapon_in_hand(mut self) -> Self {
        let has_nothing =
            self.weapon == Preset::Unarmed.into() && self.added.is_empty() && self.poison.is_none();
        match self.natural_weapon.take_if(|_| has_nothing) {
            Some(NaturalWeapon { weapon, added, poison }) => Self { weapon, added, poison, ..self },
            None => self,
        }
    }

    /// His checked sheet, as yet without the things that he holds.
    pub(super) fn sheet(&self) -> Result<Sheet, Error> {
        self.check_numbers()?;
        self.check_lists()?;
        let first = self.spell.iter().map(|spell| spell.check(Known(0)).within("spell"));
        let (more, after) = ((0..).zip(&self.spells), u8::from(self.spell.is_some()));
        let more = more
            .map(|(at, spell)| spell.check(Known(after + at)).within(format_args!("spells.{at}")));
        let spells = first.chain(more).collect::<Result<_, _>>()?;
        self.check_hands()?;
        Ok(Sheet {
            armor: self.armor,
            incomplete_armor: self.incomplete_armor,
            immobile: self.immobile,
            speed: self.speed,
            tactic: self.tactic.unwrap_or(Targeting::First),
            attributes: [self.physique, self.finesse, self.soul].map(|it| it as i8),
            soaks: self.armor_against.soaks(self.armor),
            // One who came into the scene out has shown nothing of his full number.
            full_hp: self.max_hp.or((self.hp > 0).then_some(self.hp)).unwrap_or(i32::MAX),
            targets: self.targets.map(|targets| targets as u8),
            spells,
            hands: Hands::default(),
            spares: Vec::new(),
            claws: None,
            touch: None,
        })
    }

    fn check_hands(&self) -> Result<(), Error> {
        let weapon = self.weapon.traits().within("weapon")?;
        let second = self.off_hand.as_ref().map(Weapon::traits).transpose().within("off_hand")?;
        if let Some(natural) = &self.natural_weapon {
            let needed = Problem::NeededWith { other: "natural_weapon" };
            require(weapon.weight != Weight::None, "weapon", needed)?;
            let own = natural.weapon.traits().within("natural_weapon.weapon")?;
            require(own.weight == Weight::None, "natural_weapon.weapon", Problem::NotNatural)?;
            check_coating(&natural.added, natural.poison.as_ref()).within("natural_weapon")?;
        }
        hands_enough(weapon, second.filter(|it| it.weight != Weight::None), self.shield)
    }

    /// Each of his poisons, with its field.
    pub(super) fn poisons(&self) -> impl Iterator<Item = (String, &Poison)> {
        let natural = self.natural_weapon.iter().flat_map(|it| &it.poison);
        (self.poison.iter().map(|it| ("poison".into(), it)))
            .chain(natural.map(|it| ("natural_weapon.poison".into(), it)))
            .chain((0..).zip(&self.poisoned).map(|(at, it)| (format!("poisoned.{at}"), it)))
    }

    fn check_numbers(&self) -> Result<(), Error> {
        self.check_ranges()?;
        in_range("hp", self.hp, *ranges::HIT_POINTS.start()..=self.max_hp.unwrap_or(self.hp))?;
        check_place("position", self.position)?;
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

impl Member for Fighter {
    fn identity(&self) -> Identity {
        let Self { name, side, count, id, .. } = self;
        Identity { name: name.clone(), side: side.clone(), count: *count, id: id.clone() }
    }

    fn with_identity(self, Identity { name, side, count, id }: Identity) -> Self {
        Self { name, side, count, id, ..self }
    }
}

/// Checks a position or a distance that is given in rounds of running.
pub(super) fn check_place(path: &str, position: f64) -> Result<Distance, Error> {
    in_range(path, position, -Distance::FURTHEST..=Distance::FURTHEST)?;
    let place = Distance::of_rounds(position);
    require(place.in_rounds() == position, path, Problem::OffTheGrid { position }).map(|()| place)
}
