//! A pool or a bonus, term by term.

/// One term of a roll: "Dexterity 3".
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
#[non_exhaustive]
pub struct Item<S> {
    /// Where it comes from.
    pub source: S,
    /// The dice or points that it adds.
    pub amount: i32,
    /// What the table calls it, where the source has no name of its own, as an ability.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub name: Option<String>,
}

/// A pool or a bonus term by term: "Dexterity 3, Firearms 2, range -3". Zeros are left out.
///
/// ```
/// let pool: dice_core::Itemised<_> =
///     [("Dexterity", 3), ("aiming", 0), ("range", -3)].into_iter().collect();
/// assert_eq!((pool.items().len(), pool.total()), (2, 0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub struct Itemised<S>(Vec<Item<S>>);

impl<S> Itemised<S> {
    /// The terms, in the rule's order.
    pub fn items(&self) -> &[Item<S>] {
        &self.0
    }

    /// Their sum.
    pub fn total(&self) -> i64 {
        self.0.iter().map(|item| i64::from(item.amount)).sum()
    }
}

impl<S: Clone + PartialEq> Itemised<S> {
    /// The same, with the term of this `source` broken down into named `parts`, if there are any.
    #[must_use]
    pub fn naming(mut self, source: S, parts: &[(&str, i32)]) -> Self {
        self.0.retain(|item| item.source != source || parts.is_empty());
        self.0.extend(parts.iter().map(|&(name, amount)| {
            let name = (!name.is_empty()).then(|| name.into());
            Item { source: source.clone(), amount, name }
        }));
        self
    }
}

impl<S> Default for Itemised<S> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<S> FromIterator<(S, i32)> for Itemised<S> {
    fn from_iter<I: IntoIterator<Item = (S, i32)>>(terms: I) -> Self {
        let counting = terms.into_iter().filter(|(_, amount)| *amount != 0);
        Self(counting.map(|(source, amount)| Item { source, amount, name: None }).collect())
    }
}
