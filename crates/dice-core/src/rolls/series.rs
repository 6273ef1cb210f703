use crate::limits::TAIL;

/// Probabilities of consecutive counts, with the far tails cut off and accounted for.
#[derive(Clone, Debug)]
pub(super) struct Series {
    pub(super) first: i32,
    pub(super) weights: Vec<f64>,
    pub(super) cut: f64,
}

impl Series {
    /// The sum of `count` independent copies, by squaring.
    pub(super) fn repeat(&self, count: u32) -> Self {
        match count {
            0 => Self { first: 0, weights: vec![1.0], cut: 0.0 },
            _ if count % 2 == 1 => self.repeat(count - 1).plus(self),
            _ => {
                let half = self.repeat(count / 2);
                half.plus(&half)
            }
        }
    }

    fn plus(&self, other: &Self) -> Self {
        let mut weights = vec![0.0; self.weights.len() + other.weights.len() - 1];
        for (shift, p) in self.weights.iter().enumerate() {
            for (sum, q) in weights[shift..].iter_mut().zip(&other.weights) {
                *sum += p * q;
            }
        }
        let mut cut = self.cut + other.cut * (1.0 - self.cut);
        let start = weights.iter().position(|p| *p >= TAIL).unwrap_or(0);
        let end = weights.iter().rposition(|p| *p >= TAIL).unwrap_or(0) + 1;
        cut += weights.drain(end..).sum::<f64>();
        cut += weights.drain(..start).sum::<f64>();
        Self { first: self.first + other.first + start as i32, weights, cut }
    }
}
