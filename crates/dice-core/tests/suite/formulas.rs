//! Formulas as tabletops store them: data, comparisons, exact rounding and named rolls.

use dice_core::{Chance, Flow, Game, Rounds, Table, notation::*, testing::check_game};

fn data() -> Data {
    let each =
        [("str.mod", "-1"), ("a-b", "5"), ("a", "9"), ("any key", "2"), ("rage", "1d4 # grr")];
    let odd =
        [("half", "1/2"), ("rate", "1.5"), ("name", "Gandalf"), ("hen", "@egg"), ("egg", "@hen")];
    each.into_iter()
        .chain(odd)
        .chain([("die", "d8"), ("none", " ")])
        .fold(Data::new(), |data, (key, value)| data.with(key, value))
}

fn read(text: &str) -> Result<(Expr, Vec<Warning>), Error> {
    Expr::read(text, &data(), Limits::new())
}

#[track_caller]
fn mean(text: &str) -> f64 {
    read(text).unwrap_or_else(|error| panic!("{text}: {error}")).0.odds().unwrap().mean()
}

#[track_caller]
fn assert_means(cases: &[(&str, f64)]) {
    for (text, expected) in cases {
        assert!((mean(text) - expected).abs() < 1e-9, "{text} has the mean {}", mean(text));
    }
}

fn spliced(text: &str, span: std::ops::Range<usize>, spelling: &str) -> String {
    format!("{}{spelling}{}", &text[..span.start], &text[span.end..])
}

#[test]
fn each_addition_has_the_mean_that_one_works_out_by_hand() {
    assert_means(&[
        ("4dFr", 4.0 / 3.0),
        ("3dFcf", 1.0),
        ("1d8x2=8", 4.5 * (1.0 + 1.0 / 8.0 + 1.0 / 64.0)),
        ("1d6x3>0", 14.0),
        ("1d20+4>=12", 0.65),
        ("1 + 1 = 2 and not 0 or 0", 1.0),
        ("2k6+ >= 100", 0.0),
        ("floor(7/2 * 2) + floor(7/2) * 2", 13.0),
        ("round(-2.5) + round(0.1 * 5)", -1.0),
        ("floor((7/2)d1 * 1.5)", 4.0),
        ("pow(2, 1d3) + pow(-1, 999)", 14.0 / 3.0 - 1.0),
        ("3d6ms<=12", 1.5),
        ("let h = 5d6; straight(@h) = 5", 240.0 / 7776.0),
        ("let h = 300d10; count(@h >= 8) - count(@h = 1)", 60.0),
        ("let a = 1d6; @a - @a", 0.0),
        ("if(@a = 9, 1, 1/0) + if(1d6 > @a, 1/0, 1)", 2.0),
    ]);
}

#[test]
fn data_counts_as_if_in_parentheses() {
    assert_means(&[
        ("2 - @str.mod", 3.0),
        ("@a-b-1 + @a-1", 12.0),
        (r#"@"any key"d6 + 1d@a"#, 12.0),
        ("@rage = @rage", 0.25),
        ("floor(@half * 4 * @rate) + @half", 3.0),
        ("let a = 1; @a", 1.0),
    ]);
}

#[test]
fn it_prints_back_as_it_was_read() {
    for text in [
        "1d20 + @str.mod + @rage[rage] # a blow",
        r#"floor(@"any key" / 2)d6x2=6 + 2d{0,-1,4}r0 + 3dc"#,
        "let h = 6d10; if(count(@h >= 8) > 0 or not @h <> 6, matches(@h), floor(@h * 0.05))",
        "(10d10cs) >= 8",
    ] {
        let (expr, _) = read(text).unwrap();
        assert_eq!(expr.to_string(), text);
        assert_eq!(format!("{expr:#}").parse::<Expr>().unwrap().odds(), expr.odds());
    }
    assert_eq!(read("1 #  why ").unwrap().0.comment(), Some("why"));
}

#[test]
fn only_the_branch_that_is_taken_is_rolled() {
    let expr: Expr = "let a = 1d20; if(@a = 20, 4d6, 1d4) + @a".parse().unwrap();
    assert_eq!(expr.roll(&mut Table::scripted([7, 3])).unwrap().total, 10);
}

#[test]
fn a_division_built_in_code_keeps_its_inner_rounding() {
    let built = (Expr::from(7) / 2 * 2).divide(1, Rounding::Up);
    assert_eq!((built.odds().unwrap().mean(), mean(&built.to_string())), (6.0, 6.0));
}

#[test]
fn both_readings_of_a_comparison_parse_and_mean_what_is_said() {
    for (text, each, total) in [
        ("4d6kh3>=15", 0.0, 300.0 / 1296.0),
        ("1 + 10d10>8 # pool", 4.0, 1.0),
        ("10d10cs >= 8", 3.0, 3.736e-7),
        ("2d6=1d1+1", 1.0 / 3.0, 1.0 / 36.0),
        ("1d6! > 5", 5.25, 1.0 / 6.0),
        ("{1d4, 1d4}<=2", 1.0, 1.0 / 16.0),
    ] {
        let Error { span, problem: Problem::TwoReadings { ours, total: whole }, .. } =
            read(text).unwrap_err()
        else {
            panic!("{text}")
        };
        assert_means(&[
            (&spliced(text, span.clone(), &ours), each),
            (&spliced(text, span, &whole), total),
        ]);
    }
}

#[test]
fn other_suggestions_parse_and_mean_what_is_said() {
    for (text, meant) in [
        ("3d10!>8", 16.5 / 0.7),
        ("1d4!1>3", 3.75),
        ("1d6ro<3", 4.25),
        ("3d6cs6f1", 0.0),
        ("1d6 == 6", 1.0 / 6.0),
        ("1d6 != 6", 5.0 / 6.0),
    ] {
        let Error { span, problem, .. } = read(text).unwrap_err();
        let ours = match problem {
            Problem::OtherDialect { ours } => ours,
            Problem::Comparison { ours } => ours.into(),
            other => panic!("{text}: {other}"),
        };
        assert_means(&[(&spliced(text, span, &ours), meant)]);
    }
    for problem in [Problem::Decimal, Problem::NotPlainDice] {
        assert!(read(problem.to_string().split('`').nth(1).unwrap()).is_ok(), "{problem}");
    }
}

#[test]
fn what_has_two_meanings_is_refused_with_a_spelling_for_each() {
    for (text, means) in [
        ("(30/40)*4d1", [3.0, 0.0]),
        ("1 + 4d1 * @half", [3.0, 1.0]),
        ("(1/2 + 1/2) * 4d1", [4.0, 0.0]),
        ("1d6x10 + 1", [36.0, 5.2]),
        ("{4d1[a]}dl1", [3.0, 4.0]),
        ("{2d1 + 3d1}k4", [4.0, 5.0]),
        ("let h = 2d2; {@h}kh", [1.75, 3.0]),
        ("let h = 2d2; {@h}dh", [1.25, 3.0]),
        ("(4d1)k3", [3.0, 8.0]),
        ("(4k1 + 2)kl3 + 1", [6.0, 13.0]),
        ("(4d1)d1", [3.0, 4.0]),
        ("1d20cs>10+5", [0.25, 5.5]),
        ("1d20cs<=@a*2 + 1", [1.9, 1.9]),
        ("2d2x2>=2", [2.0, 5.25]),
        ("1d2r1<2", [1.75, 0.25]),
        ("1d6r!=5", [5.0 / 6.0, 47.0 / 12.0 + 7.0 / 36.0 * 4.2]),
    ] {
        let Error { span, problem, .. } = read(text).expect_err(text);
        let params = serde_json::to_value(&problem).unwrap();
        for (key, mean) in ["likely", "literal"].into_iter().zip(means) {
            assert_means(&[(&spliced(text, span.clone(), params[key].as_str().unwrap()), mean)]);
        }
        assert!(text.contains('@') || text.parse::<Expr>().is_err(), "{text}");
    }
    assert_means(&[("(1k4)k6", 8.75), ("(2+3)k6", 17.5), ("(4d1)d3", 8.0), ("2d2r<2+4", 7.5)]);
    assert_eq!((Expr::from(7) / 2 * 3).to_string(), "floor(7 / 2) * 3");
}

#[test]
fn data_is_read_as_sheets_store_it() {
    assert_means(&[("2@die", 9.0), ("(1+2)@die + 1", 14.5), ("1d6 + @none", 3.5)]);
    assert!(matches!(read("2@rage").unwrap_err().problem, Problem::NotADie { .. }));
}

#[test]
fn max_and_min_look_at_named_dice() {
    assert_means(&[("let h = 3d6; max(@h)", 119.0 / 24.0), ("let h = 3d6; min(@h)", 49.0 / 24.0)]);
    assert_eq!(read("max(3d6)").unwrap_err().problem, Problem::NotPlainDice);
}

#[test]
fn a_count_that_no_face_can_meet_gets_a_warning() {
    assert_eq!(read("5d6cs>=8").unwrap().1[0].to_string(), "no face can meet `cs>=8`");
    for text in [
        "(10/2) * 1d6",
        "floor(1d6/2) * 2",
        "1d6 * 3/2",
        "1d6!!cs>=8",
        "4dFcs<0",
        "3d6ms>20",
        "(1d6/2 = 1) * 10",
    ] {
        assert_eq!(read(text).unwrap().1, [], "{text}");
    }
}

#[test]
fn mistakes_are_named_where_they_stand() {
    for (text, place, problem) in [
        ("1 + @missing-1", "@missing", Problem::NoSuchKey { key: "missing".into() }),
        ("1 + @name", "@name", Problem::BadData { key: "name".into(), value: "Gandalf".into() }),
        ("2 * @hen", "@hen", Problem::Circular { key: "hen".into() }),
        ("1d6 * @rate", "@rate", Problem::Decimal),
        ("floor((1.5 * 2)d6)", "1.5", Problem::Decimal),
        ("floor(pow(2, 0.5))", "0.5", Problem::Power),
        ("1 < 1d6 < 5", "<", Problem::ChainedComparison),
        ("let h = 4d6kh3; matches(@h)", "matches(@h", Problem::NotPlainDice),
        ("(let b = 1; @b) + @b", "@b", Problem::NoSuchKey { key: "b".into() }),
        ("3d6evencs", "cs", Problem::Counting),
        ("2d{4,4}x", "x", Problem::Endless),
    ] {
        let error = read(text).unwrap_err();
        assert_eq!((&text[error.span], error.problem), (place, problem));
    }
}

#[test]
fn data_that_doubles_and_hands_past_counting_are_refused() {
    let doubling = (0..60).fold(Data::new().with("k60", 1), |data, at| {
        data.with(format!("k{at}"), format!("@k{0} + @k{0}", at + 1))
    });
    let refused = Expr::read("@k0", &doubling, Limits::new()).unwrap_err();
    assert_eq!(refused.problem, Problem::TooLong { limit: 10_000 });
    assert_eq!(
        read("let h = 50d20; matches(@h)").unwrap().0.odds().unwrap_err().problem,
        Problem::TooMuchWork
    );
}

#[test]
fn a_question_has_no_dice() {
    assert_eq!(Question::read("@x + 1d6", &["x"]).unwrap_err().problem, Problem::DiceInAQuestion);
    let (ratio, _) =
        Question::read(r#"round(@"x y" / @z.a-1)"#, &["z.a-1", "unused", "x y"]).unwrap();
    assert_eq!(ratio.answer(|place| [2, 0, 7][place]), Ok(4));
    assert_eq!(ratio.answer(|_| 0).unwrap_err().problem, Problem::DivisionByZero);
}

/// Its dice could come from a file.
#[derive(serde::Deserialize)]
struct Race {
    strides: [Formula; 2],
}

impl Game for Race {
    type State = i64;
    type Outcome = u32;
    type Event = ();

    fn start(&self) -> i64 {
        0
    }

    fn step(&self, run: &mut i64, chance: &mut impl Chance<()>) -> Flow {
        *run += self.strides.iter().map(|stride| stride.roll(chance)).max().unwrap();
        if *run >= 20 { Flow::Over } else { Flow::NextRound }
    }

    fn outcome(&self, _: &i64, rounds: u32) -> u32 {
        rounds
    }

    fn rounds(&self) -> Rounds {
        Rounds::UNLIMITED
    }
}

#[test]
fn a_game_rolls_formulas_under_every_source() {
    let race: Race = serde_json::from_str(r#"{ "strides": ["3d4kh2", "1d6x + 1"] }"#).unwrap();
    check_game(&race, 2000).unwrap();
    let played = race.roll(&mut Table::scripted([1, 2, 3, 6, 6, 6, 1])).unwrap();
    assert_eq!((played.outcome, played.record.throws().count()), (1, 2));
    assert_eq!("6 / (1d4 - 1)".parse::<Formula>().unwrap_err().problem, Problem::DivisionByZero);
}
