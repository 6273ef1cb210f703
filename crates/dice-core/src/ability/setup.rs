//! An ability as it is written.

use std::{collections::BTreeMap, sync::Arc};

use super::{Ability, Moment};

/// A sheet's counters, or its timers.
pub type Counts = BTreeMap<String, i32>;

crate::setup! {
    /// An ability: on a sheet it is his own, and on a scenario everybody has it.
    ///
    /// ```
    /// use dice_core::ability::{AbilitySetup, AnyAbility, Moment};
    ///
    /// let burnt = AbilitySetup::new(Moment::Taken).damage_type("fire").timer("burnt", 2);
    /// let regenerates = AbilitySetup::new(Moment::RoundEnd).when("not @burnt").heal("1d4");
    /// let troll = [burnt, regenerates].map(AnyAbility::from);
    /// ```
    pub struct AbilitySetup {
        required {
            /// When it acts.
            on: Moment,
        }
        optional {
            /// What the story and an itemised roll call it.
            #[serde(skip_serializing_if = "String::is_empty")]
            name: String = String::new(),
            /// What must hold, in dice notation without dice, as in `@hp <= 4`.
            #[serde(skip_serializing_if = "String::is_empty")]
            when: String = String::new(),
            /// A counter that must be above 0, and falls by 1.
            #[serde(skip_serializing_if = "String::is_empty")]
            uses: String = String::new(),
            /// The type of damage that the attack must do.
            #[serde(skip_serializing_if = "TypeName::is_any")]
            damage_type: TypeName = TypeName::default(),
            /// What it adds to the roll or to the damage.
            #[serde(skip_serializing_if = "Amount::is_blank")]
            add: Amount = Amount::default(),
            /// The hit points that it gives back, never past full.
            #[serde(skip_serializing_if = "Amount::is_blank")]
            heal: Amount = Amount::default(),
            /// The hit points that it takes, past armour.
            #[serde(skip_serializing_if = "Amount::is_blank")]
            harm: Amount = Amount::default(),
            /// What it adds to counters.
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            counters: BTreeMap<String, Amount> = BTreeMap::new(),
            /// What it sets timers to.
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            timers: BTreeMap<String, Amount> = BTreeMap::new(),
            /// On whom its effects fall; on himself, if left out.
            #[serde(skip_serializing_if = "Option::is_none")]
            to: Option<Party> = None,
        }
    }
}

impl AbilitySetup {
    /// It also adds to this counter.
    pub fn counter(mut self, name: &str, amount: impl Into<Amount>) -> Self {
        self.counters.insert(name.into(), amount.into());
        self
    }

    /// It also sets this timer.
    pub fn timer(mut self, name: &str, rounds: impl Into<Amount>) -> Self {
        self.timers.insert(name.into(), rounds.into());
        self
    }
}

crate::choice! {
    /// The two who have a part in an attack.
    pub enum Party {
        /// The one who has the ability.
        Own = "self",
        /// His target, or his attacker.
        Other = "other",
    }
}

/// A whole number, or dice notation such as `1d6 + @physique`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amount(pub(super) String);

impl Amount {
    pub(super) fn is_blank(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<i32> for Amount {
    fn from(number: i32) -> Self {
        Self(number.to_string())
    }
}

impl From<&str> for Amount {
    fn from(notation: &str) -> Self {
        Self(notation.trim().into())
    }
}

/// The name of one of a game's types of damage.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct TypeName(pub(super) String);

impl TypeName {
    pub(super) fn is_any(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<&str> for TypeName {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

/// An entry in a list of `abilities`: one that is written down, or one in Rust.
///
/// One in Rust is stored as its name, and a saved play finds it again in the game beside which it is
/// [opened](crate::Play::restore).
#[derive(Clone, Debug)]
pub struct AnyAbility(pub(super) Form);

#[derive(Clone, Debug)]
pub(super) enum Form {
    Written(Box<AbilitySetup>),
    Own(Arc<dyn Ability>),
    Name(String),
}

impl AnyAbility {
    /// One of your own.
    pub fn own(ability: impl Ability + 'static) -> Self {
        Self(Form::Own(Arc::new(ability)))
    }

    /// How it is written, unless it is in Rust.
    pub fn written(&self) -> Option<&AbilitySetup> {
        if let Form::Written(setup) = &self.0 { Some(setup) } else { None }
    }

    /// What the story calls it.
    pub fn name(&self) -> &str {
        match &self.0 {
            Form::Written(setup) => &setup.name,
            Form::Own(ability) => ability.name(),
            Form::Name(name) => name,
        }
    }
}

impl From<AbilitySetup> for AnyAbility {
    fn from(setup: AbilitySetup) -> Self {
        Self(Form::Written(Box::new(setup)))
    }
}

impl PartialEq for AnyAbility {
    fn eq(&self, other: &Self) -> bool {
        (self.written(), self.name()) == (other.written(), other.name())
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::IgnoredAny};

    use super::{AbilitySetup, Amount, AnyAbility, Form, TypeName};
    use crate::declare::Written;

    impl Serialize for Amount {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            match self.0.parse() {
                Ok(number) => to.serialize_i32(number),
                Err(_) => to.serialize_str(&self.0),
            }
        }
    }

    impl<'de> Deserialize<'de> for Amount {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            const ALLOWED: &str = "a whole number or dice notation";
            match Written::<String, IgnoredAny>::read_as_it_is(from, ALLOWED)? {
                Written::Name(text) => Ok(text.as_str().into()),
                Written::Number(number) => Ok(number.into()),
                other => Err(other.unwelcome(ALLOWED)),
            }
        }
    }

    impl<'de> Deserialize<'de> for TypeName {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            match Written::<String, IgnoredAny>::read(from, "a text")? {
                Written::Name(name) => Ok(Self(name)),
                other => Err(other.unwelcome("a text")),
            }
        }
    }

    impl Serialize for AnyAbility {
        fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
            match self.written() {
                Some(setup) => setup.serialize(to),
                None => to.serialize_str(self.name()),
            }
        }
    }

    impl<'de> Deserialize<'de> for AnyAbility {
        fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
            match Written::<String, AbilitySetup>::read_as_it_is(from, "a table")? {
                Written::Table(setup) => Ok(setup.into()),
                Written::Name(name) => Ok(Self(Form::Name(name))),
                other => Err(other.unwelcome("a table")),
            }
        }
    }
}

crate::schema!(
    Amount,
    |_generator| schemars::json_schema!({ "type": ["integer", "string"], "minimum": -1_000_000, "maximum": 1_000_000 })
);
crate::schema!(TypeName, |_generator| schemars::json_schema!({ "type": "string" }));
crate::schema!(AnyAbility, |generator| AbilitySetup::json_schema(generator));
