use std::cmp::Ordering;

/// The places `0..count` in sorted order, equal ones as they came.
///
/// A generic sort is compiled afresh for each type of outcome, which made up a tenth of the
/// WebAssembly module. This one is compiled once.
#[inline(never)]
pub(crate) fn sorted_places(
    count: usize,
    compare: &dyn Fn(usize, usize) -> Ordering,
) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_unstable_by(|a, b| compare(*a, *b).then(a.cmp(b)));
    places
}

/// Sorts weighted items, adds up the weights of equal ones, and leaves out those of no weight.
pub(crate) fn gather<T: Ord>(items: &mut Vec<(T, f64)>) {
    let mut places = sorted_places(items.len(), &|a, b| items[a].0.cmp(&items[b].0));
    let mut kept: usize = 0;
    // Each cycle of the permutation is walked once.
    for start in 0..places.len() {
        let mut at = start;
        while places[at] != start {
            let from = std::mem::replace(&mut places[at], at);
            items.swap(at, from);
            at = from;
        }
        places[at] = at;
    }
    for at in 0..items.len() {
        if kept > 0 && items[kept - 1].0 == items[at].0 {
            items[kept - 1].1 += items[at].1;
        } else if items[at].1 > 0.0 {
            items.swap(kept, at);
            kept += 1;
        }
    }
    items.truncate(kept);
}

/// Adds an item to a list that is [`gather`]ed whenever it is full, so that millions of paths to a
/// few results take little memory.
#[inline]
pub(crate) fn push_gathering<T: Ord>(items: &mut Vec<(T, f64)>, item: T, weight: f64) {
    if items.len() == items.capacity() && items.len() >= 1 << 12 {
        gather(items);
        items.reserve(items.len());
    }
    items.push((item, weight));
}

#[cfg(test)]
mod tests {
    #[test]
    fn gathering_sorts_and_adds_up() {
        let mut items: Vec<_> = (0..100).map(|n| (n * 37 % 10, 1.0)).chain([(-1, 0.0)]).collect();
        super::gather(&mut items);
        assert_eq!(items, (0..10).map(|n| (n, 10.0)).collect::<Vec<_>>());
    }
}
