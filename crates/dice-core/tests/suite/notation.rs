//! Notation, by the kinds of fault that other dice tools have had.

use approx::assert_abs_diff_eq;
use dice_core::{Table, notation::*};

fn parse(text: &str) -> Expr {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn roll(text: &str, faces: &[u32]) -> i64 {
    parse(text).roll(&mut Table::scripted(faces.to_vec())).unwrap().total
}

fn problem(text: &str) -> Problem {
    let rolled =
        text.parse::<Expr>().and_then(|expr| expr.roll(&mut Table::seeded(1)).map(|r| r.total));
    rolled.expect_err(text).problem
}

#[test]
fn dice_added_by_an_explosion_are_counted_once() {
    assert_eq!(roll("2d10x10cs>=8", &[8, 10, 5]), 2);
    assert_eq!(parse("5d10cs>=8x>=9").odds(), parse("5d10x>=9cs>=8").odds());
    assert_eq!(roll("1d6xx", &[6, 2, 3]), 11);
}

#[test]
fn modifiers_apply_left_to_right() {
    assert_eq!(roll("6d4xo4", &[4, 4, 4, 1, 1, 1, 4, 2, 3]), 24);
    assert_eq!(roll("8d4kh4x", &[4, 4, 3, 3, 1, 1, 1, 1, 4, 2, 1]), 21);
    assert_eq!(roll("2d6!!kh", &[6, 5, 6, 1]), 13);
    assert_eq!(roll("2d6rr<3", &[1, 2, 2, 5, 3]), 8);
    assert_eq!(roll("3d10cs>=8df", &[1, 1, 9]), -1);
    assert_eq!(roll("{1d8, 1d6 + 3}kl", &[7, 2]), 5);
}

#[test]
fn statistics_follow_the_modifiers() {
    for (text, mean) in [
        ("2d20k1", 13.825),
        ("3d6cs", 0.5),
        ("2d20khmin10", 14.5375),
        ("1d6x", 4.2),
        ("1000d6", 3500.0),
        ("5d6dhdl", 10.5),
    ] {
        assert_abs_diff_eq!(parse(text).odds().unwrap().mean(), mean, epsilon = 1e-9);
    }
}

#[test]
fn ordinary_typing_is_read() {
    for (typed, plain) in [
        ("1d20+-5", "1d20 + -5"),
        ("1W20", "1d20"),
        ("\u{a0}2K6 − 1 ", "2d6 - 1"),
        ("D%×2", "1d100 * 2"),
        ("4D6KH3", "4d6kh3"),
        ("1d20cs<=(10+5)", "1d20cs<=(10 + 5)"),
        ("2k6+3", "2d6 + 3"),
        ("2k6+ - 1", "2k6+ - 1"),
        ("(2k6+)", "2k6+"),
    ] {
        assert_eq!(parse(typed).to_string(), plain);
    }
}

#[test]
fn division_rounds_as_asked() {
    let results = ["-7/2", "ceil(-7/2)", "round(-7/2)", "round(7/2)", "floor(7/-2)", "ceil(3*3/2)"];
    assert_eq!(results.map(|text| roll(text, &[])), [-4, -3, -3, 4, -4, 5]);
}

#[test]
fn roll20_s_spellings_are_refused_with_ours() {
    for (text, ours) in [("3d10!>8", "x>=8"), ("2d6ro<3", "r<=3"), ("3d6cs6f1", "df1")] {
        assert_eq!(problem(text), Problem::OtherDialect { ours: ours.into() });
    }
}

#[test]
fn what_would_hang_or_overflow_is_refused() {
    for text in ["d6x>0", "1d1!", "d6rr<7", "4dF!!>=-1", "1d6x>(1d1-1)"] {
        assert_eq!(problem(text), Problem::Endless, "{text}");
    }
    let many_passes = format!("99999d6{}", "min1".repeat(2000));
    for text in ["999999999d6", "60000d6 + 60000d6", "9d4000000000x>1", "(99999d6)d6", &many_passes]
    {
        assert!(matches!(problem(text), Problem::TooManyDice { .. }));
    }
    for text in ["1d99999999999999999999", "9223372036854775807 + 1d6", "3d6min9223372036854775807"]
    {
        assert_eq!(problem(text), Problem::Overflow, "{text}");
    }
    for text in
        ["(".repeat(5000), "-".repeat(5000), format!("1{}", "[a]".repeat(3000)), "{".repeat(65)]
    {
        assert!(matches!(problem(&text), Problem::TooDeep { .. }));
    }
    assert!(matches!(problem(&"1+".repeat(5001)), Problem::TooLong { .. }));
    assert_eq!(roll(&format!("{}1", "1+".repeat(4999)), &[]), 5000);
}

#[test]
fn odds_are_exact_or_refused() {
    let problem = |text| parse(text).odds().unwrap_err().problem;
    assert_eq!(problem("4d6xkh3"), Problem::NoExactMethod);
    assert_eq!(problem("1d6/(1d2-1)"), Problem::DivisionByZero);
    assert_eq!(problem("9999d9999"), Problem::TooMuchWork);
    assert_eq!(parse("3d6").odds().unwrap().unresolved(), 0.0);
    assert!((1e-30..1e-20).contains(&parse("3d6x").odds().unwrap().unresolved()));
}

#[test]
fn the_record_says_what_became_of_each_die() {
    let expr = parse("3d6r1xkh2cs>=5");
    let rolled = expr.roll(&mut Table::scripted([1, 6, 3, 5, 2])).unwrap();
    let marks = rolled.dice().iter().map(|die| {
        let flags =
            [die.marks.rerolled, die.marks.exploded, die.marks.discarded, die.marks.success];
        (
            die.wave,
            "rxds".chars().zip(flags).filter_map(|(c, set)| set.then_some(c)).collect::<String>(),
        )
    });
    let expected = [(0, "r"), (0, "xs"), (0, "d"), (1, "s"), (2, "d")];
    assert!(marks.eq(expected.map(|(wave, flags)| (wave, flags.to_owned()))));
}

#[test]
fn every_example_on_the_notation_page_has_its_mean() {
    let page = include_str!("../../../../docs/notation.md");
    let rows = page.lines().filter_map(|line| {
        let [_, .., example, mean, _] = line.split('|').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((example.trim().trim_matches('`'), mean.trim().parse::<f64>().ok()?))
    });
    let checked = rows.inspect(|(text, mean)| {
        let found = parse(text).odds().unwrap().mean();
        assert!((found - mean).abs() < 5e-4, "{text} has a mean of {found}");
    });
    assert!(checked.count() > 20);
}
