pub(crate) use dice_core::declare::require;
use dice_core::{Invalid, NameError, OutOfRange, Within, ability, day, in_range};

use crate::rules::{Effect, Restriction, Task};
use crate::sheet::DamageType;

/// Bad input or an impossible declaration: the field, and its [`Problem`].
pub type Error = Invalid<Problem>;

/// What is wrong with a field, or which rule forbids it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("a shield cannot be held with a two-handed weapon or with a second weapon")]
    ShieldNeedsAHand,
    #[error("a two-handed weapon leaves no hand for a second one")]
    NeedsBothHands,
    #[error("this takes both arms, and one of his is pinned or badly hurt")]
    ArmUnusable,
    #[error("the target is {distance} rounds of running away, but this attack reaches {reach}")]
    OutOfReach { distance: f64, reach: f64 },
    #[error("{position} is no place; allowed: whole quarters of a round of running")]
    OffTheGrid { position: f64 },
    #[error("only one spell can be cast in a round")]
    TwoSpells,
    #[error("he has no spell to cast")]
    NoSpell,
    #[error("a purely defensive spell cannot attack")]
    DefensiveSpell,
    #[error("the crossbow is not loaded; loading takes a round of standing still")]
    Unloaded,
    #[error("only a crossbow needs a round to load")]
    NothingToLoad,
    #[error("each target takes a missile, and he has {left} left")]
    OutOfAmmunition { left: i32 },
    #[error("this weapon is not made to be thrown")]
    NotThrowable,
    #[error("this weapon cannot do {damage_type} damage")]
    WrongDamageType { damage_type: DamageType },
    #[error("a success can go only to something in the declared intent, and `{effect}` is not")]
    OutsideIntent { effect: Effect },
    #[error(
        "`{effect}` has been prevented; the success can go only to something else in the intent"
    )]
    Prevented { effect: Effect },
    #[error("that costs {cost} successes, but the roll has earned {successes}")]
    TooFewSuccesses { cost: u8, successes: u8 },
    #[error("`{effect}` can be bought only once for each target and round")]
    BoughtTwice { effect: Effect },
    #[error("`{effect}` costs one success, and so cannot be half paid")]
    CostsOne { effect: Effect },
    #[error("`{effect}` takes a hand on the target; it cannot be done by a shot or a spell")]
    NeedsContact { effect: Effect },
    #[error("only incomplete armour can be bypassed")]
    ArmorIsComplete,
    #[error("finishing somebody off takes an undisturbed round, and `{attacker}` attacks him")]
    FinishingUnderAttack { attacker: String },
    #[error("only somebody who is out, and in contact, can be finished off")]
    NotHelpless,
    #[error("`{task}` and this attack do not fit into one round")]
    DoesNotFit { task: Task },
    #[error("only one task fits into a round, and he already has `{task}`")]
    TwoTasks { task: Task },
    #[error("he cannot move so fast, or that way, while he does this")]
    CannotMoveSo,
    #[error("he cannot do this while he is {restriction}")]
    Restricted { restriction: Restriction },
    #[error("`{name}` is out of the fight, and can only crawl")]
    CannotAct { name: String },
    #[error("this needs somebody else who is in the fight")]
    NeedsTarget,
    #[error("it lies {distance} rounds of running away, and he does not get there in this round")]
    ItemOutOfReach { distance: f64 },
    #[error("somebody has that in his hands; disarm him first")]
    ItemIsHeld,
    #[error("this needs the task `pick-up`, and an item that is a weapon")]
    NoWeaponToPickUp,
    #[error("this is needed wherever `{other}` is given")]
    NeededWith { other: &'static str },
    #[error("without `based_on`, this is needed")]
    Lacking,
    #[error("a circumstance needs a `kind`, or something that it `restricts`")]
    EmptyCircumstance,
    #[error("he has no spells left")]
    OutOfCasts,
    #[error("this is not among his `spell` and his `spells`")]
    UnknownSpell,
    #[error("this is not among the weapons that he `carries`")]
    NotCarried,
    #[error("only somebody who is alive, and in contact, can be healed")]
    CannotHeal,
    #[error("`{name}` is not among his targets")]
    NotATarget { name: String },
    #[error("only a fighter in a list can stand for several")]
    CountOfOne,
    #[error("his `means` is not a spell; leave one of the two out")]
    DoesNotCast,
    #[error("in a play he is asked this once he has rolled; declare only his `aims`")]
    SpentAfterTheRoll,
    #[error("he has successes to spend now; list the effects that they go to")]
    SpendNow,
    #[error("this attack has too many targets; allowed: at most {most}")]
    MostTargets { most: usize },
    #[error("both his arms are pinned, so he can only try to break a hold")]
    NoArm,
    #[error("`{name}` is immobile, and so neither moves, nor attacks, nor does a task")]
    Immobile { name: String },
    #[error("without a `latency` this poison never works; give it the rounds that it takes")]
    NoLatency,
    #[error("a natural weapon has the `weight` none")]
    NotNatural,
    #[error("no rung of the ladder may be below the one before")]
    LadderFalls,
    #[error("he has no `{name}` left")]
    UsedUp { name: String },
    #[error("this field is required")]
    MissingField,
    #[error("an order has no use for this; leave it out")]
    NotInOrders,
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Ability(#[from] ability::Problem),
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Day(#[from] day::Problem),
    #[error(transparent)]
    #[cfg_attr(feature = "serde", serde(untagged))]
    Name(#[from] NameError),
}

/// Turns a name's error into that of the field at `path`.
pub(crate) fn at(path: &str) -> impl Fn(NameError) -> Error {
    move |error| Error::new(path, error.into())
}

/// Checks that the list at `path` has no more than `most` entries.
pub(crate) fn in_length(path: &str, length: usize, most: usize) -> Result<(), Error> {
    in_range("length", length as f64, 0.0..=most as f64).within(path)
}
