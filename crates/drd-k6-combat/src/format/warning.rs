use dice_core::Invalid;

/// What is legal but hardly meant, or was declared and cannot happen: the field, and a [`WarningKind`].
pub type Warning = Invalid<WarningKind>;

/// What a [`Warning`] is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "code", rename_all = "kebab-case"))]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum WarningKind {
    #[error("this attack has too many targets; it goes to the first {most}, and to no others")]
    TooManyTargets { most: usize },
    #[error(
        "one blow or one area cannot reach targets who stand apart; `{name}` is not where he strikes"
    )]
    TargetsApart { name: String },
    #[error("`{name}` is immobile, and so neither moves, nor attacks, nor does a task")]
    Immobile { name: String },
    #[error("without a `latency` this poison never works; give it the rounds that it takes")]
    NoLatency,
    #[error("he aims at nobody, so it holds for whomever he attacks first; name one in `targets`")]
    AimsAtNobody,
    #[error("`{name}` has no `max_hp`, so it is not known how far he can be healed; give it")]
    NoMaxHp { name: String },
}
