//! Any text: parsed, printed, rolled and solved.

#![no_main]

use dice_core::{
    Table,
    notation::{Expr, Limits},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Fewer dice than by default, so that more texts are tried in the time.
    let limits = Limits::new().dice(300);
    let expr = match Expr::parse_within(text, limits) {
        Ok(expr) => expr,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    let printed = expr.to_string();
    assert_eq!(Expr::parse_within(&printed, limits.nesting(200)).as_ref(), Ok(&expr));

    let Ok(rolled) = expr.roll_within(&mut Table::seeded(1), limits) else { return };
    let faces = rolled.dice().iter().map(|die| die.face);
    assert_eq!(expr.roll(&mut Table::scripted(faces)).as_ref(), Ok(&rolled));

    let is_small = rolled.dice().len() < 12 && rolled.dice().iter().all(|die| die.sides < 30);
    if is_small && let Ok(odds) = expr.odds_within(limits) {
        assert!(odds.exactly(&rolled.total) > 0.0 && odds.unresolved() < 1e-10);
    }
});
