//! The serde forms of the types that are closed, and so are checked as they are read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::{Distribution, Group, Invalid, Tally, Who, in_range, rolls::Successes};

fn checked<E: Error>(check: Result<(), Invalid>) -> Result<(), E> {
    check.map_err(E::custom)
}

/// A seed as a text, of which JavaScript keeps every digit.
pub(crate) mod as_text {
    use super::{Deserialize, Deserializer, Error, Serializer};

    pub(crate) fn serialize<S: Serializer>(seed: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(seed)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        String::deserialize(from)?.parse().map_err(D::Error::custom)
    }
}

/// A list of places, as in `[0, 2]`.
impl Serialize for Group {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Vec::from_iter(self.iter()).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Group {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let members = Vec::<Who>::deserialize(from)?;
        let last = Self::CAPACITY as u8 - 1;
        checked(members.iter().try_for_each(|who| in_range("member", who.0, 0..=last)))?;
        Ok(members.into_iter().collect())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Successes", deny_unknown_fields)]
struct StoredSuccesses {
    count: i32,
    dramatic_failure: bool,
}

/// `{count, dramatic_failure}`.
impl Serialize for Successes {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (count, dramatic_failure) = (self.count(), self.is_dramatic_failure());
        StoredSuccesses { count, dramatic_failure }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Successes {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredSuccesses { count, dramatic_failure } = Deserialize::deserialize(from)?;
        checked(in_range("count", count, 0..=if dramatic_failure { 0 } else { i32::MAX }))?;
        Ok(if dramatic_failure { Self::DRAMATIC_FAILURE } else { Self(count) })
    }
}

#[derive(Deserialize)]
#[serde(rename = "Distribution", deny_unknown_fields)]
struct StoredDistribution<T> {
    pmf: Vec<(T, f64)>,
    unresolved: f64,
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for Distribution<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredDistribution { pmf, unresolved } = Deserialize::deserialize(from)?;
        // A sum of probabilities may pass 1 in its last digits.
        let probability = 0.0..=1.000_001;
        checked(pmf.iter().try_for_each(|(_, p)| in_range("pmf", *p, probability.clone())))?;
        checked(in_range("unresolved", unresolved, probability))?;
        Ok(Self::gathered(pmf).with_unresolved(unresolved))
    }
}

/// A list of pairs, since an outcome need not be fit for the key of a map.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Tally", deny_unknown_fields)]
struct StoredTally<T> {
    counts: Vec<(T, u64)>,
}

/// `{counts}`, a list of each outcome with how often it came up.
impl<T: Serialize> Serialize for Tally<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        StoredTally { counts: self.counts().collect() }.serialize(to)
    }
}

impl<'de, T: Deserialize<'de> + Ord> Deserialize<'de> for Tally<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let StoredTally { counts } = Deserialize::deserialize(from)?;
        let trials: f64 = counts.iter().map(|(_, times)| *times as f64).sum();
        checked(in_range("counts", trials, 0.0..=1e18))?;
        Ok(counts.into_iter().collect())
    }
}
