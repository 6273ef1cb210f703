//! β, ⊞ and Σ⊞. A look-up takes the same time whatever its size.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};
use dice_core::{Bonus, BonusSum};

fn bonus(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("bonus");
    group.warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(400));
    for (name, value, bonus) in [("beta-3.1", 3.1, 10), ("beta-1.3e15", 1.3e15, 303)] {
        assert_eq!(Bonus::of_value(value).unwrap().get(), bonus);
        group.bench_function(name, |bencher| bencher.iter(|| Bonus::of_value(black_box(value))));
    }

    let boxplus = || black_box(Bonus::from(30)).boxplus(black_box(Bonus::from(28))).round();
    assert_eq!(boxplus(), Ok(35.into()));
    group.bench_function("boxplus", |bencher| bencher.iter(boxplus));

    for (rowers, strength) in [(180, 48), (1800, 68)] {
        let crew = vec![Bonus::from(3); rowers];
        let sum = || black_box(&crew).iter().copied().collect::<BonusSum>().round();
        assert_eq!(sum(), Ok(strength.into()));
        group.bench_function(format!("sum-{rowers}"), |bencher| bencher.iter(sum));
    }
}

criterion_group!(benches, bonus);
criterion_main!(benches);
