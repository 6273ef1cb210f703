/// One column of an alias table: its own outcome below the threshold, and another above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    /// The share of the column that keeps its own outcome.
    pub(super) keep: f64,
    pub(super) alias: usize,
}

/// Vose's method: levels `weights`, which need not add up to 1, into columns of equal height.
pub(super) fn columns(weights: &[f64]) -> Vec<Column> {
    let scale = weights.len() as f64 / weights.iter().sum::<f64>();
    let mut heights: Vec<f64> = weights.iter().map(|weight| weight * scale).collect();
    let mut columns: Vec<_> = (0..weights.len()).map(|alias| Column { keep: 1.0, alias }).collect();
    let (mut short, mut tall): (Vec<usize>, Vec<usize>) =
        (0..weights.len()).partition(|at| heights[*at] < 1.0);
    // Whatever is left in either list at the end is a full column, but for rounding.
    while let (Some(low), Some(&high)) = (short.pop(), tall.last()) {
        columns[low] = Column { keep: heights[low], alias: high };
        heights[high] -= 1.0 - heights[low];
        if heights[high] < 1.0 {
            short.extend(tall.pop());
        }
    }
    columns
}

#[cfg(test)]
mod tests {
    #[test]
    fn columns_give_back_the_weights() {
        let weights = [0.5, 0.0, 0.2, 1e-12, 0.3 - 1e-12];
        let mut found = [0.0; 5];
        for (own, column) in super::columns(&weights).into_iter().enumerate() {
            found[own] += column.keep / 5.0;
            found[column.alias] += (1.0 - column.keep) / 5.0;
        }
        approx::assert_abs_diff_eq!(found[..], weights[..], epsilon = 1e-15);
    }
}
