//! An expression has its own evaluator, and so is an engine by itself rather than a plan.

use dice_core::{
    Distribution, Enumerator, Invalid, Simulation, Table, Tally,
    notation::{self, Data, Expr, Limits, Problem},
};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::{
    Engine, Error, Rolled, Words,
    engine::{Outline, Teller, Watch},
    report::{Die, Part, Roll},
};

/// Dice notation.
#[derive(serde::Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    /// The expression, such as `4d6kh3`.
    expression: String,
    /// What `@abilities.str.mod` and its like stand for: numbers and formulas, in tables of any depth.
    #[serde(default)]
    data: Map<String, Value>,
}

pub(super) struct Notation {
    text: String,
    expr: Expr,
    outline: Outline,
}

/// A longer key is passed over, since each below it would repeat it.
const LONGEST_KEY: usize = 200;

/// Adds all that is in `value` under dotted keys. What is null stays missing.
fn flatten(data: Data, key: String, value: &Value) -> Data {
    let below = |data, (step, value)| flatten(data, format!("{key}.{step}"), value);
    match value {
        _ if key.len() > LONGEST_KEY => data,
        Value::Null => data,
        Value::Bool(holds) => data.with(key, u8::from(*holds)),
        Value::Number(number) if number.is_f64() => {
            data.with(key, number.as_f64().unwrap_or_default())
        }
        Value::Number(number) => data.with(key, number),
        Value::String(formula) => data.with(key, formula),
        Value::Array(list) => (0..).map(|at: u32| at.to_string()).zip(list).fold(data, below),
        Value::Object(table) => table.keys().cloned().zip(table.values()).fold(data, below),
    }
}

pub(super) fn open(Setup { expression: text, data }: Setup) -> Result<Notation, Error> {
    let data = data.into_iter().fold(Data::new(), |all, (key, value)| flatten(all, key, &value));
    let (expr, warnings) = Expr::read(&text, &data, Limits::new()).map_err(|error| {
        Error::of_notation(&text, error).suggesting_keys(&Vec::from_iter(data.keys()))
    })?;
    let mut outline = Outline::default();
    outline
        .warnings
        .extend(warnings.into_iter().map(|it| Invalid::new("expression", it.kind).into()));
    outline.measures.push(("total".into(), expr.is_yes_no()));
    outline.values.insert("expression".into(), expr.to_string().into());
    outline.values.extend(expr.comment().map(|comment| ("flavour".into(), comment.into())));
    // Without dice it is plain arithmetic.
    if let Ok(rolled) = expr.roll(&mut Table::scripted([])) {
        outline.values.insert("total".into(), rolled.total.into());
    }
    outline.working.push(("expression", json!({ "expression": expr })));
    Ok(Notation { text, expr, outline })
}

impl Notation {
    fn error(&self, error: notation::Error) -> Error {
        Error::of_notation(&self.text, error)
    }
}

impl Engine for Notation {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn roll(&self, table: &mut Table, partial: bool, words: Words) -> Result<Rolled, Error> {
        let (rolled, error) = self.expr.roll_as_far_as_possible(table, Limits::new());
        let mut teller = Teller::new(words, &[]);
        for term in rolled.terms() {
            let mut roll = Roll::default();
            (roll.purpose, roll.formula) = ("dice".into(), format!("{:#}", term.formula));
            let label = term.label.map(|label| format!(" [{label}]"));
            roll.label = format!("{}{}", roll.formula, label.unwrap_or_default());
            (roll.counts, roll.total) = (term.counts, term.total);
            roll.dice = rolled.dice_of(term).iter().map(Die::from).collect();
            teller.tell_roll(roll);
        }
        match error {
            None => {
                let mut report = teller.finish();
                report.measures.insert("total".into(), rolled.total);
                report.breakdown = self.expr.break_down(&rolled).as_ref().map(Part::from);
                Ok(report)
            }
            Some(notation::Error { problem: Problem::TooFewFaces { count, sides }, .. })
                if partial =>
            {
                teller.ask(count, sides, None);
                Ok(teller.finish())
            }
            Some(error) => Err(self.error(error)),
        }
    }

    fn trial(&self, seed: u64, _: Words) -> Result<Option<Vec<i64>>, Error> {
        let rolled = self.expr.roll(&mut Table::seeded(seed)).map_err(|error| self.error(error))?;
        Ok(Some(vec![rolled.total]))
    }

    fn odds(&self, _: Enumerator, _: Words) -> Result<Vec<Distribution<i64>>, Error> {
        Ok(vec![self.expr.odds().map_err(|error| self.error(error))?])
    }

    #[cfg(feature = "fractions")]
    fn fractions(&self) -> Result<crate::report::Fractions, Error> {
        let odds = self.expr.fractions().map_err(|error| self.error(error))?;
        let (sum, ways) = odds.mean();
        let pmf = odds.pmf().map(|(total, ways, all)| (total, format!("{ways}/{all}")));
        let mut fractions = crate::report::Fractions::default();
        (fractions.mean, fractions.pmf) = (format!("{sum}/{ways}"), pmf.collect());
        Ok(fractions)
    }

    fn simulate(
        &self,
        simulation: &Simulation,
        watch: Watch<'_>,
        _: Words,
    ) -> Result<Vec<Tally<i64>>, Error> {
        Ok(vec![
            self.expr
                .simulate_with(simulation, Limits::new(), watch)
                .map_err(|error| self.error(error))?,
        ])
    }
}
