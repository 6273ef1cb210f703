//! Any text: parsed, printed, rolled and solved.

#![no_main]

use dice_core::{
    Table,
    notation::{Data, Expr, Limits},
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Fewer dice than by default, so that more texts are tried in the time.
    let limits = Limits::new().dice(300);
    // Any further lines are the data `a`, `b` and `c`.
    let mut lines = text.split('\n');
    let text = lines.next().unwrap_or_default();
    let data = ["a", "b", "c"]
        .into_iter()
        .zip(lines)
        .fold(Data::new(), |data, (key, value)| data.with(key, value));
    let (expr, warnings) = match Expr::read(text, &data, limits) {
        Ok(read) => read,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    assert!(warnings.into_iter().all(|warning| text.get(warning.span).is_some()));
    let printed = expr.to_string();
    let roomy = limits.nesting(300).length(usize::MAX);
    assert_eq!(Expr::read(&printed, &data, roomy).map(|(again, _)| again).as_ref(), Ok(&expr));
    assert!(Expr::read(&format!("{expr:#}"), &dice_core::notation::Data::new(), roomy).is_ok());

    let Ok(rolled) = expr.roll_within(&mut Table::seeded(1), limits) else { return };
    let faces = rolled.dice().iter().map(|die| die.face);
    assert_eq!(expr.roll(&mut Table::scripted(faces)).as_ref(), Ok(&rolled));

    let is_small = rolled.dice().len() < 12 && rolled.dice().iter().all(|die| die.sides < 30);
    if is_small && let Ok(odds) = expr.odds_within(limits) {
        assert!(odds.exactly(&rolled.total) > 0.0 && odds.unresolved() < 1e-10);
    }
});
