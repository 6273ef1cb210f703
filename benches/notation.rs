//! Notation: parsed, rolled and solved.

#![allow(missing_docs, reason = "criterion's macros declare public functions")]

mod support;

use std::{hint::black_box, time::Duration};

use criterion::{Criterion, criterion_group, criterion_main};
use dice_core::{Table, notation::Expr};
use support::slow;

fn notation(criterion: &mut Criterion) {
    let (stat, mut table): (Expr, _) = ("4d6kh3".parse().unwrap(), Table::seeded(1));
    let mut group = criterion.benchmark_group("4d6kh3");
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group.bench_function("parsed", |bencher| {
        bencher.iter(|| black_box("4d6kh3").parse::<Expr>().unwrap())
    });
    group.bench_function("rolled", |bencher| {
        bencher
            .iter(|| assert!((3..=18).contains(&black_box(stat.roll(&mut table).unwrap()).total)));
    });
    group.finish();

    // Each beside ten times the dice.
    for (text, mean) in [
        ("300d6", 1050.0),
        ("1000d6", 3500.0),
        ("10000d6", 35_000.0),
        ("100d20kh50", 771.9),
        ("1000d20kh500", 7743.0),
    ] {
        let expr: Expr = text.parse().unwrap();
        slow(criterion, text, "exact", None, || {
            let found = expr.odds().unwrap().mean();
            assert!((found / mean - 1.0).abs() < 1e-3, "{found}");
        });
    }
    let kept: Expr = "100d20kh50".parse().unwrap();
    slow(criterion, "100d20kh50", "fractions", None, || {
        assert_eq!(kept.fractions().unwrap().pmf().count(), 951)
    });
}

criterion_group!(benches, notation);
criterion_main!(benches);
