use dice_core::Invalid;

/// What is legal but hardly meant, or was declared and cannot happen: the field, and a [`WarningKind`].
pub type Warning = Invalid<WarningKind>;

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum WarningKind {
    #[error("`{name}` cannot reach his target where that one stands as the turn begins")]
    CannotReach { name: String },
    #[error("this is further than `{name}` can go; he stops on the way")]
    StopsShort { name: String },
    #[error("`{name}` is down, and does nothing unless he is healed first")]
    IsDown { name: String },
    #[error("this burst has a single bullet; say how many he fires")]
    BurstOfOne,
}
