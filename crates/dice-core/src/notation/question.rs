use super::{
    Data, Error, Expr, Limits, Problem, Warning,
    arithmetic::{Fraction, Number, Operator, Unary},
    expr::{Name, Node},
    parse,
    roller::Roller,
    tray::EmptyCup,
};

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
    pub(super) expr: Expr,
    /// The names that it uses, each with its place among all.
    pub(super) uses: Vec<(Name, usize)>,
}

impl Expr {
    /// Whether it is a comparison or a condition, and so comes to 1 for a yes and 0 for a no.
    pub fn is_yes_no(&self) -> bool {
        match &self.without_notes().node {
            Node::Chain(_, rest) => {
                matches!(rest[0].0, Operator::Compare(_) | Operator::And | Operator::Or)
            }
            Node::Let(_, parts) => parts[1].is_yes_no(),
            other => matches!(other, Node::Unary(Unary::Not, _)),
        }
    }
}

impl Question {
    /// Parses and checks a text in which `@name` is one of `names`.
    pub fn read(text: &str, names: &[&str]) -> Result<(Self, Vec<Warning>), Error> {
        let (question, warnings) = Self::with_dice(text, names)?;
        refuse_dice(&question.expr).map(|()| (question, warnings))
    }

    pub(super) fn with_dice(text: &str, names: &[&str]) -> Result<(Self, Vec<Warning>), Error> {
        let (expr, warnings) = parse::read(text, &Data::new(), names, Limits::new())?;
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
            Node::Named(_) => self.uses().all(is_yes_no),
            _ => self.expr.is_yes_no(),
        }
    }

    /// Its answer, where `number` gives what the name at a place stands for.
    pub fn answer(&self, number: impl Fn(usize) -> i64) -> Result<i64, Error> {
        let given = |name: &str| {
            self.uses.iter().find(|(it, _)| **it == *name).map_or(0, |(_, place)| number(*place))
        };
        Roller::of_names(&mut EmptyCup, &given).value(&self.expr, None)
    }

    /// The value of the name at `place` from which on the answer no longer depends on it, if the
    /// name is only ever compared with fixed numbers.
    pub(crate) fn horizon(&self, place: usize) -> Option<i64> {
        let name = self.uses.iter().find(|it| it.1 == place).map(|(name, _)| name);
        let is_it = |part: &Expr| matches!(&part.node, Node::Named(it) if Some(it) == name);
        let compared = Vec::from_iter(self.expr.all_parts().filter_map(|part| {
            let Node::Chain(left, rest) = &part.node else { return None };
            let [(Operator::Compare(_), right)] = &rest[..] else { return None };
            let fixed = if is_it(left) { right } else { is_it(right).then_some(&**left)? };
            fixed.value_without_dice::<i64>()
        }));
        let is_all = compared.len() == self.expr.all_parts().filter(|it| is_it(it)).count();
        is_all.then(|| compared.into_iter().max().map_or(0, |most| most.saturating_add(1)))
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
    Roller::new(&mut EmptyCup, Limits::new()).value(&expr, None).map(Fraction::is_true)
}

pub(super) fn refuse_dice(expr: &Expr) -> Result<(), Error> {
    let dice = expr.all_parts().find(|part| match &part.node {
        Node::Dice(dice) => dice.members().is_empty(),
        other => *other == Node::OpenEnded,
    });
    dice.map_or(Ok(()), |dice| Err(Error::new(dice.span, Problem::DiceInAQuestion)))
}
