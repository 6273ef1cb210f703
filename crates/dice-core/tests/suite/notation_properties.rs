//! Generated expressions: the solver against the roller, and the printer against the parser.

use dice_core::{Distribution, Table, notation::*, testing::check_tally};
use proptest::{
    prelude::*,
    sample::select,
    strategy::ValueTree,
    test_runner::{RngSeed, TestRunner},
};

const FINITE: &[&str] = &[
    "xo",
    "xo<2",
    "r",
    "r>2",
    "kh",
    "kl2",
    "dh",
    "dl",
    "kh(1d2)",
    "min2",
    "max2",
    "cs>1",
    "cf",
    "cs>=2df",
    "x2>=3",
    "x0=1",
    "!!(1d2)=1",
    "even",
    "odd",
    "sf",
    "sf>2",
    "ms2",
    "ms<=(1d2)",
];
const OPEN: &[&str] = &["x", "x1", "!!", "!!>=3", "rr", "rr>2", "kh2", "dl", "min2", "cs>2", "r"];
const OF_GROUPS: &[&str] =
    &["", "kh", "kl", "kh2", "dh", "dldh", "min2kh2", "kh2cs>2", "cs>1df1", "odd", "sf<3ms>1"];

fn expressions(
    modifiers: &'static [&'static str],
    others: &'static [&'static str],
) -> impl Strategy<Value = Expr> {
    let dice = (
        select(&["", "0", "2", "3", "(1d2)"]),
        select(&["d3", "k4", "dF", "d(1d2+2)", "dc", "d{-1,3,0,3}"]),
        prop::collection::vec(select(modifiers), 0..3),
    );
    let dice =
        dice.prop_map(|(count, die, modifiers)| format!("{count}{die}{}", modifiers.concat()));
    let leaf = prop_oneof![4 => dice, 1 => select(others).prop_map(String::from)];
    let text = leaf.prop_recursive(2, 4, 3, |inner| {
        let forms = [
            "A + B",
            "A - (B)",
            "(A) * B",
            "-(A)",
            "abs(A)",
            "min(A, B)",
            "max(A, B, 1)",
            "(A)/2",
            "ceil((A)/2)",
            "round((A)/-3)",
            "(A)[x]",
            "floor((A)/3 * 1.5 + abs(B) * .25)",
            "ceil(max((A)/4, if((B)/2 > 0.5, 1/3, 2/3)) * 3)",
            "floor(abs(A)/2)d2",
            "(A) >= (B)",
            "not (A) <> 2 and (B) or (A) < 0",
            "if(A, B, -1)",
            "pow(A, 2)",
            "(let n = A; @n * @n - (let n = B; @n))",
            "(let h = (1d3)d4; count(@h >= 3) * 10 + count(@h = 1) + A)",
            "(let h = 3d{1,2,2,4}; matches(@h) * straight(@h) - count(@h < (A)) + @h)",
        ];
        let form = (select(forms.to_vec()), inner.clone(), inner.clone())
            .prop_map(|(form, a, b)| form.replace('A', &a).replace('B', &b));
        let group = (prop::collection::vec(inner, 1..4), select(OF_GROUPS));
        prop_oneof![
            form,
            group.prop_map(|(members, modifiers)| format!("{{{}}}{modifiers}", members.join(", ")))
        ]
    });
    text.prop_filter_map("counted twice", |text| text.parse().ok())
}

/// Tries every sequence of faces; `None` if there are too many.
fn brute_force(expr: &Expr) -> Option<Distribution<i64>> {
    let (mut open, mut results) = (vec![(Vec::new(), 1.0)], Vec::new());
    while let Some((faces, p)) = open.pop() {
        match expr.roll(&mut Table::scripted(faces.clone())).map_err(|error| error.problem) {
            Ok(rolled) => results.push((rolled.total, p)),
            Err(Problem::TooFewFaces { sides, .. }) => {
                open.extend(
                    (1..=sides).map(|face| ([&faces[..], &[face]].concat(), p / f64::from(sides))),
                );
            }
            Err(other) => panic!("{expr}: {other}"),
        }
        // Two re-rolls in a row read as `rr`, which has no end.
        if results.len() > 8000 || open.len() > 200 {
            return None;
        }
    }
    Some(results.into_iter().collect())
}

fn exact(expr: &Expr) -> Option<Distribution<i64>> {
    match expr.odds() {
        Err(Error { problem: Problem::NoExactMethod | Problem::TooMuchWork, .. }) => None,
        odds => Some(odds.unwrap()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 800, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn printing_and_parsing_round_trip(expr in prop_oneof![expressions(FINITE, &["7"]), expressions(OPEN, &["2k6+", "3kz"])]) {
        prop_assert_eq!(expr.to_string().parse(), Ok(expr.clone()));
        prop_assert_eq!(serde_json::from_value::<Expr>(serde_json::to_value(&expr).unwrap()).unwrap(), expr);
    }

    #[test]
    fn arbitrary_text_never_panics(text in "([0-9dkFx!rchlsmina(){},+*/<>=% −\\[\\]@#.;-]|let a=|@a|floor\\(|if\\(|count\\(| and |not |odd){0,12}|\\PC{0,8}") {
        match text.parse::<Expr>() {
            Ok(expr) => prop_assert_eq!(expr.to_string().parse(), Ok(expr)),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}

/// So many expressions, the same ones every time.
fn some(count: usize, strategy: impl Strategy<Value = Expr>) -> Vec<Expr> {
    let config = ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() };
    let mut runner = TestRunner::new(config);
    (0..count).map(|_| strategy.new_tree(&mut runner).unwrap().current()).collect()
}

#[test]
fn exact_odds_equal_brute_force() {
    let (mut compared, mut refused) = (0, 0);
    for expr in some(800, expressions(FINITE, &["2", "2kz"])) {
        let Some(slow) = brute_force(&expr) else { continue };
        let Some(odds) = exact(&expr) else {
            refused += 1;
            continue;
        };
        compared += 1;
        assert_eq!(odds.pmf().len(), slow.pmf().len(), "{expr}");
        assert!(slow.pmf().iter().all(|(x, p)| (odds.exactly(x) - p).abs() < 1e-12), "{expr}");
        for (x, ways, all) in expr.fractions().unwrap().pmf() {
            let [ways, all] = [ways, all].map(|number| number.to_string().parse::<f64>().unwrap());
            assert!((ways / all - slow.exactly(&x)).abs() < 1e-12, "{expr}");
        }
    }
    assert!(compared >= 650 && refused <= 30, "{compared} were compared, and {refused} refused");
}

#[test]
fn samples_agree_with_exact_odds() {
    let mut compared = 0;
    for expr in some(100, expressions(OPEN, &["2k6+"])) {
        let Some(odds) = exact(&expr) else { continue };
        compared += 1;
        assert!(odds.unresolved() < 1e-15, "{expr}");
        check_tally(&expr.to_string(), &expr.simulate(8000, 1).unwrap(), &odds).unwrap();
    }
    assert!(compared >= 95, "only {compared} have exact odds");
}
