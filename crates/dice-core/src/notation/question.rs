use super::{
    Data, Error, Expr, Limits, Problem, Warning,
    arithmetic::{Operator, Unary},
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
        let mut uses = Vec::new();
        for part in expr.all_parts() {
            match &part.node {
                Node::Dice(group) if !group.members().is_empty() => {}
                Node::Dice(_) | Node::OpenEnded => {
                    return Err(Error::new(part.span, Problem::DiceInAQuestion));
                }
                Node::Named(name) if uses.iter().all(|(known, _)| known != name) => {
                    uses.extend(
                        names.iter().position(|it| *it == &**name).map(|at| (name.clone(), at)),
                    );
                }
                _ => {}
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
