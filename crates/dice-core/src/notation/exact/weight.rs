/// What the algorithms need of a weight. Floats are probabilities, whose total is always 1, and
/// whole numbers are numerators over a total.
pub(super) trait Weight: Clone + PartialEq {
    fn zero() -> Self;
    fn one() -> Self;
    fn of_count(count: u64) -> Self;

    /// One face's weight, and that of all `sides`.
    fn of_face(sides: u64) -> (Self, Self);

    /// `None` if only ratios can be held, and so nothing can be cut off.
    fn of_probability(probability: f64) -> Option<Self>;

    /// Its probability, if it could ever be cut off.
    fn probability(&self) -> Option<f64>;

    fn times(&self, other: &Self) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
    fn power(&self, exponent: u32) -> Self;

    /// Divides by something that goes into it exactly.
    fn over(&self, divisor: &Self) -> Self;

    /// The least total that both go into.
    fn common_total(&self, other: &Self) -> Self;

    /// What to divide weights by that add up to this: floats go back to 1, lest they underflow.
    fn scale(&self) -> Self;

    /// C(n, k)·a^k·b^(n - k) for each k from 0 to n. Floats have a + b = 1.
    fn binomial(n: u32, a: &Self, b: &Self) -> Vec<Self>;

    /// The work of one multiplication, where that of floats is 1.
    fn cost(&self) -> usize;
}

impl Weight for f64 {
    fn zero() -> Self {
        0.0
    }

    fn one() -> Self {
        1.0
    }

    fn of_count(count: u64) -> Self {
        count as f64
    }

    fn of_face(sides: u64) -> (Self, Self) {
        (1.0 / sides as f64, 1.0)
    }

    fn of_probability(probability: f64) -> Option<Self> {
        Some(probability)
    }

    fn probability(&self) -> Option<f64> {
        Some(*self)
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    fn power(&self, exponent: u32) -> Self {
        libm::pow(*self, exponent.into())
    }

    fn over(&self, divisor: &Self) -> Self {
        self / divisor
    }

    fn common_total(&self, _other: &Self) -> Self {
        1.0
    }

    fn scale(&self) -> Self {
        *self
    }

    /// Outwards from the likeliest k, so that nothing overflows.
    fn binomial(n: u32, a: &Self, b: &Self) -> Vec<Self> {
        let n = n as usize;
        let mode = (((n + 1) as f64 * a) as usize).min(n);
        let mut terms = vec![0.0; n + 1];
        terms[mode] = 1.0;
        let unless_tiny = |term: f64| if term < 1e-150 { 0.0 } else { term };
        for k in mode..n {
            terms[k + 1] = unless_tiny(terms[k] * (n - k) as f64 * a / ((k + 1) as f64 * b));
        }
        for k in (0..mode).rev() {
            terms[k] = unless_tiny(terms[k + 1] * (k + 1) as f64 * b / ((n - k) as f64 * a));
        }
        let sum: f64 = terms.iter().sum();
        terms.into_iter().map(|term| term / sum).collect()
    }

    fn cost(&self) -> usize {
        1
    }
}
