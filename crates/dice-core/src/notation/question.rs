use super::{
    Data, Error, Expr, Limits, Problem, Warning,
    arithmetic::{Fraction, Number, Operator, Unary},
    expr::{Name, Node},
    look::Bound,
    parse,
    roller::Roller,
};
use crate::Table;

/// An expression without dice, over numbers that are given later, such as the measures of a play.
///
/// ```
/// use dice_core::notation::Question;
///
/// let (clean, _warnings) = Question::read("@hits > 0 and not @jammed", &["hits", "damage", "jammed"])?;
/// let measures = [2, 7, 0];
/// assert_eq!(clean.answer(|place| measures[place])?, 1);
/// # Ok::<(), dice_core::notation::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    expr: Expr,
    /// The names that it uses, each with its place among all.
    uses: Vec<(Name, usize)>,
}

impl Question {
    /// Parses and checks a text in which `@name` is one of `names`.
    pub fn read(text: &str, names: &[&str]) -> Result<(Self, Vec<Warning>), Error> {
        let (expr, warnings) = parse::read(text, &Data::new(), names, Limits::new())?;
        refuse_dice(&expr)?;
        let mut uses = Vec::new();
        for part in expr.all_parts() {
            if let Node::Named(name) = &part.node
                && uses.iter().all(|(known, _)| known != name)
            {
                uses.extend(
                    names.iter().position(|it| *it == &**name).map(|at| (name.clone(), at)),
                );
            }
        }
        Ok((Self { expr, uses }, warnings))
    }

    /// The places of the names that it uses.
    pub fn uses(&self) -> impl Iterator<Item = usize> {
        self.uses.iter().map(|(_, place)| *place)
    }

    /// Whether its answer is a yes or a no, given which of the names are.
    pub fn is_yes_no(&self, is_yes_no: impl Fn(usize) -> bool) -> bool {
        match &self.expr.without_notes().node {
            Node::Chain(_, rest) => {
                matches!(rest[0].0, Operator::Compare(_) | Operator::And | Operator::Or)
            }
            Node::Named(_) => self.uses().all(is_yes_no),
            other => matches!(other, Node::Unary(Unary::Not, _)),
        }
    }

    /// Its answer, where `number` gives what the name at a place stands for.
    pub fn answer(&self, number: impl Fn(usize) -> i64) -> Result<i64, Error> {
        let mut no_dice = Table::scripted([]);
        let mut roller = Roller::new(&mut no_dice, Limits::new());
        let each = self.uses.iter().map(|(name, place)| (name.clone(), number(*place)));
        roller.bound.extend(each.map(|(name, total)| Bound { name, total, dice: Vec::new() }));
        roller.value(&self.expr, None)
    }
}

/// Whether a condition without dice holds. All its arithmetic is exact, so it may have decimals.
///
/// ```
/// use dice_core::notation::{Data, holds};
///
/// assert!(holds("@wins < 1/2 and @wins > 0.45", &Data::new().with("wins", 0.47))?);
/// # Ok::<(), dice_core::notation::Error>(())
/// ```
pub fn holds(condition: &str, data: &Data) -> Result<bool, Error> {
    let expr = parse::unchecked(condition, data, &[], Limits::new())?;
    refuse_dice(&expr)?;
    Roller::new(&mut Table::scripted([]), Limits::new()).value(&expr, None).map(Fraction::is_true)
}

fn refuse_dice(expr: &Expr) -> Result<(), Error> {
    let dice = expr.all_parts().find(|part| match &part.node {
        Node::Dice(dice) => dice.members().is_empty(),
        other => *other == Node::OpenEnded,
    });
    dice.map_or(Ok(()), |dice| Err(Error::new(dice.span, Problem::DiceInAQuestion)))
}
