pub(crate) use dice_core::declare::require;
use dice_core::{Invalid, NameError, OutOfRange, ability, day};

/// Bad input: the field, and its [`Problem`].
pub type Error = Invalid<Problem>;

/// What is wrong with a field, and what is allowed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum Problem {
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
    #[error("{distance_m} m is out of reach; the weapon reaches {reach_m} m")]
    OutOfReach { distance_m: f64, reach_m: f64 },
    #[error(
        "{distance_m} m is out of reach from the hip, which is {reach_m} m; aim for a turn first"
    )]
    NeedsAim { distance_m: f64, reach_m: f64 },
    #[error(
        "`{name}` cannot strike from {distance_m} m; he can close in only if everybody has a \
         `position`"
    )]
    TooFarToStrike { name: String, distance_m: f64 },
    #[error("only an automatic gun fires a burst")]
    BurstNeedsAutomatic,
    #[error("the weapon is empty; reload it")]
    Empty,
    #[error("{bullets} bullets at once need an automatic weapon; this one fires 1")]
    NotAutomatic { bullets: i32 },
    #[error("{bullets} bullets are more than the {rounds} in the weapon")]
    TooFewRounds { bullets: i32, rounds: i32 },
    #[error("this needs a gun: pistol, assault-rifle, shotgun, or a table with `bands_m`")]
    NotAGun,
    #[error("this needs unarmed, club, knife, sword, greataxe, or a table without `bands_m`")]
    NotForMelee,
    #[error("only a gun has this; give the weapon `bands_m`, or leave it out")]
    OnlyForGuns,
    #[error("a weapon that is `based_on` no preset needs this")]
    WeaponLacks,
    #[error("each band must reach further than the one before it")]
    BandsNotRising,
    #[error("{given} numbers were given, but {wanted} are needed")]
    WrongCount { given: usize, wanted: usize },
    #[error("the sectors get {given} bullets in all, but {bullets} are fired")]
    SplitMismatch { given: i64, bullets: i32 },
    #[error("{marked} boxes are marked, but his track has only {health}")]
    OverfullTrack { marked: i32, health: i32 },
    #[error("`{name}` is down or in shock, and cannot act")]
    CannotAct { name: String },
    #[error("the rules as written have no burst over sectors; allowed: house")]
    NoBurstAsWritten,
    #[error("this action needs a target other than the one who acts")]
    NeedsTarget,
    #[error("a shot needs a distance, here or for the whole turn")]
    NeedsDistance,
    #[error("the action `{action}` has no use for this; leave it out")]
    NotForAction { action: &'static str },
    #[error("this needs a map; give every fighter a `position`")]
    NeedsMap,
    #[error("others have a `position`, so he needs one too")]
    NotOnTheMap,
    #[error("on a map, distances follow from each `position`; leave this out")]
    DistanceOnAMap,
    #[error("missing; give it, or give every fighter a `position`")]
    NeedsDistanceOrMap,
    #[error("he goes one way: give one of `toward`, `away_from` and `to`")]
    NeedsOneWay,
    #[error("he can only wait for somebody else who has yet to act in this turn")]
    NotStillToAct,
    #[error("only a player delays, when he is asked; here, give the `order`")]
    DelayIsPlayed,
    #[error("one who has moved cannot move again, aim or delay")]
    HasMoved,
    #[error(
        "in a fight everybody is as far as its `distance_m` says; set that, and leave this out"
    )]
    DistanceIsSet,
    #[error("after a miss he can only `wait`, or `shoot` on with `spray_rest`")]
    SprayOrWait,
    #[error(
        "bullets are in the air; change the gun, or who stands in its arc, once they have landed"
    )]
    BulletsInTheAir,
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
