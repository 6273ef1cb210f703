//! An expression has its own evaluator, and so is an engine by itself rather than a plan.

use dice_core::{
    Distribution, Enumerator, Simulation, Table, Tally,
    notation::{self, Expr, Limits, Problem},
};
use serde::Deserialize;
use serde_json::json;

use crate::{Die, Engine, Error, Outline, Roll, Rolled, Teller, Watch, Words};

/// Dice notation.
#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    /// The expression, such as `4d6kh3`.
    expression: String,
}

pub(super) struct Notation {
    text: String,
    expr: Expr,
    outline: Outline,
}

pub(super) fn open(Setup { expression: text }: Setup) -> Result<Notation, Error> {
    let expr: Expr = text.parse().map_err(|error| Error::of_notation(&text, error))?;
    let mut outline = Outline::default();
    outline.measures.push(("total".into(), false));
    outline.values.insert("expression".into(), expr.to_string().into());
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
            (roll.purpose, roll.formula) = ("dice".into(), term.formula.to_string());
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

    fn odds(&self, _: Enumerator, _: Words) -> Result<Vec<Distribution<i64>>, Error> {
        Ok(vec![self.expr.odds().map_err(|error| self.error(error))?])
    }

    #[cfg(feature = "fractions")]
    fn fractions(&self) -> Result<crate::Fractions, Error> {
        let odds = self.expr.fractions().map_err(|error| self.error(error))?;
        let (sum, ways) = odds.mean();
        let pmf = odds.pmf().map(|(total, ways, all)| (total, format!("{ways}/{all}")));
        let mut fractions = crate::Fractions::default();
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
