use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Odds, Solver, Weight};
use crate::notation::{Error, Expr, Limits};

/// Odds as exact fractions, from [`Expr::fractions`].
///
/// ```
/// let odds = "2d6".parse::<dice_core::notation::Expr>()?.fractions()?;
/// let (_, numerator, denominator) = odds.pmf().find(|(sum, ..)| *sum == 7).unwrap();
/// assert_eq!(format!("{numerator}/{denominator}"), "1/6");
/// # Ok::<(), dice_core::notation::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fractions {
    ways: Vec<(i64, BigUint)>,
    total: BigUint,
}

impl Expr {
    /// Its odds as fractions. Open-ended rolls, which are `2k6+`, and `x` and `!!` without a cap, are refused.
    pub fn fractions(&self) -> Result<Fractions, Error> {
        self.check(Limits::new())?;
        let mut solver = Solver::new(Limits::new());
        let Odds { weights, total, .. } = solver.solve::<BigUint, i64>(self)?;
        // Lowest terms take a gcd each.
        solver.spend(weights.len().saturating_mul(total.cost() * 20))?;
        Ok(Fractions { ways: weights, total })
    }
}

impl Fractions {
    /// Each result in rising order, with its probability's numerator and denominator in lowest terms.
    pub fn pmf(&self) -> impl Iterator<Item = (i64, BigUint, BigUint)> {
        self.ways.iter().map(|(result, ways)| {
            let common = ways.gcd(&self.total);
            (*result, ways / &common, &self.total / common)
        })
    }

    /// The mean's numerator and denominator, in lowest terms.
    pub fn mean(&self) -> (BigInt, BigUint) {
        let sum: BigInt =
            self.ways.iter().map(|(result, ways)| BigInt::from(ways.clone()) * *result).sum();
        let common = sum.magnitude().gcd(&self.total);
        (sum / BigInt::from(common.clone()), &self.total / common)
    }
}

impl Weight for BigUint {
    fn zero() -> Self {
        Self::ZERO
    }

    fn one() -> Self {
        1_u8.into()
    }

    fn of_count(count: u64) -> Self {
        count.into()
    }

    fn of_face(sides: u64) -> (Self, Self) {
        (Weight::one(), sides.into())
    }

    fn of_probability(_probability: f64) -> Option<Self> {
        None
    }

    fn probability(&self) -> Option<f64> {
        None
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        match (a.bits(), b.bits()) {
            (1, _) => *self += b,
            (_, 1) => *self += a,
            _ => *self += a * b,
        }
    }

    fn power(&self, exponent: u32) -> Self {
        self.pow(exponent)
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn common_total(&self, other: &Self) -> Self {
        if self == other { self.clone() } else { self.lcm(other) }
    }

    fn scale(&self) -> Self {
        self.bits().min(1).into()
    }

    fn binomial(n: u32, a: &Self, b: &Self) -> Vec<Self> {
        let mut ways: Self = Weight::one();
        let terms = (0..=n).map(|k| {
            let term = &ways * b.pow(n - k);
            ways = &ways * a * (n - k) / (k + 1);
            term
        });
        terms.collect()
    }

    fn cost(&self) -> usize {
        let words = self.bits() as usize / 64 + 1;
        20 + words.saturating_mul(words) / 2
    }
}
