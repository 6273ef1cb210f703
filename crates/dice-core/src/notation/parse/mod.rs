//! Text to an expression, in one pass that never goes back.

mod ambiguous;
mod calls;
mod dice;
mod names;

use std::str::FromStr;

use winnow::{
    Parser,
    ascii::{Caseless, digit1},
    combinator::{alt, not, opt, preceded, terminated},
    error::EmptyError,
    token::{one_of, take_till, take_while},
};

use super::{
    Data, Error, Expr, Limits, Problem, Warning,
    arithmetic::{Compare, Operator, Unary},
    display::is_in_a_name,
    error::Span,
    expr::{Name, Node, Note},
};

const MINUS: [char; 3] = ['-', '−', '–'];
const TIMES: [char; 2] = ['*', '×'];
const COMPARISONS: [char; 6] = ['<', '>', '=', '≤', '≥', '≠'];

impl Expr {
    /// Parses and checks a text with its [`Data`], and says what in it is legal but hardly meant.
    pub fn read(text: &str, data: &Data, limits: Limits) -> Result<(Self, Vec<Warning>), Error> {
        read(text, data, &[], limits)
    }
}

/// The `given` names stand for numbers that come later.
pub(super) fn read(
    text: &str,
    data: &Data,
    given: &[&str],
    limits: Limits,
) -> Result<(Expr, Vec<Warning>), Error> {
    let expr = checked(text, data, given, limits)?;
    let warnings = expr.warnings();
    Ok((expr, warnings))
}

#[inline]
fn checked(text: &str, data: &Data, given: &[&str], limits: Limits) -> Result<Expr, Error> {
    let expr = unchecked(text, data, given, limits)?;
    expr.check(limits)?;
    if text.contains(['/', '@']) {
        expr.refuse_early_rounding(false)?;
    }
    Ok(expr)
}

#[inline]
pub(super) fn unchecked(
    text: &str,
    data: &Data,
    given: &[&str],
    limits: Limits,
) -> Result<Expr, Error> {
    let limit = limits.length.min(1 << 28);
    if let Some((past, _)) = (text.len() > limit).then(|| text.char_indices().nth(limit)).flatten()
    {
        return Err(Error { span: past..text.len(), problem: Problem::TooLong { limit } });
    }
    let mut reader = Reader {
        text,
        rest: text,
        depth: 0,
        limits: limits.length(limit),
        data,
        scope: given.iter().map(|name| ((*name).into(), false)).collect(),
        put_in: Vec::new(),
        characters: None,
    };
    reader.whole()
}

impl FromStr for Expr {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        checked(text, &Data::new(), &[], Limits::new())
    }
}

struct Reader<'t> {
    text: &'t str,
    rest: &'t str,
    depth: u16,
    limits: Limits,
    data: &'t Data,
    /// The names that are bound here, and whether each is of plain dice.
    scope: Vec<(Name, bool)>,
    /// The keys whose formulas are being read, outermost first, and where each stands.
    put_in: Vec<(Name, Span)>,
    /// Those of the text and of all that has been put in, once anything has.
    characters: Option<usize>,
}

impl<'t> Reader<'t> {
    /// Takes a token, if it comes next.
    #[inline]
    fn eat<T>(&mut self, token: impl Parser<&'t str, T, EmptyError>) -> Option<T> {
        opt(token).parse_next(&mut self.rest).ok().flatten()
    }

    #[inline]
    fn skip_space(&mut self) {
        self.eat(take_while(0.., |c: char| c.is_whitespace() || c == '\u{200b}'));
    }

    #[inline]
    fn at(&self) -> u32 {
        (self.text.len() - self.rest.len()) as u32
    }

    /// All of a formula from the data stands where its key does.
    #[inline]
    fn span(&self, start: u32, end: u32) -> Span {
        self.put_in.first().map_or(Span(start, end), |(_, span)| *span)
    }

    fn fail(&self, start: u32, problem: Problem) -> Error {
        Error::new(self.span(start, self.at()), problem)
    }

    /// Takes a whole word, in any case.
    #[inline]
    fn eat_word(&mut self, word: &'static str) -> bool {
        self.eat(terminated(Caseless(word), not(one_of(is_in_a_name)))).is_some()
    }

    /// An error about the next character.
    fn expected(&self, expected: &'static str) -> Error {
        let width = self.rest.chars().next().map_or(0, char::len_utf8);
        Error::new(self.span(self.at(), self.at() + width as u32), Problem::Expected { expected })
    }

    #[inline]
    fn since(&self, start: u32, node: Node) -> Expr {
        Expr { node, span: self.span(start, self.at()) }
    }

    fn descend(&mut self) -> Result<(), Error> {
        if self.depth == self.limits.nesting {
            let last = self.text[..self.at() as usize].char_indices().next_back();
            let limit = self.limits.nesting;
            return Err(self.fail(last.map_or(0, |(at, _)| at as u32), Problem::TooDeep { limit }));
        }
        self.depth += 1;
        Ok(())
    }

    /// Reads something one level further in.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.descend()?;
        let inner = read(self)?;
        self.depth -= 1;
        Ok(inner)
    }

    /// All of the text, with any comment.
    #[inline]
    fn whole(&mut self) -> Result<Expr, Error> {
        let expr = self.expression()?;
        match self.rest.strip_prefix('#').map(str::trim) {
            None if !self.rest.is_empty() => Err(self.expected("an operator or the end")),
            None | Some("") => Ok(expr),
            Some(comment) => {
                Ok(self.since(0, Node::Noted(Box::new(expr), Note::Comment, comment.into())))
            }
        }
    }

    #[inline]
    fn expression(&mut self) -> Result<Expr, Error> {
        self.skip_space();
        let start = self.at();
        if self.eat_word("let") { self.binding(start) } else { self.either() }
    }

    #[inline]
    fn either(&mut self) -> Result<Expr, Error> {
        let mut either = self.both()?;
        while self.eat_word("or") {
            either = either.then(Operator::Or, self.both()?);
        }
        Ok(either)
    }

    #[inline]
    fn both(&mut self) -> Result<Expr, Error> {
        let mut both = self.comparison()?;
        while self.eat_word("and") {
            both = both.then(Operator::And, self.comparison()?);
        }
        Ok(both)
    }

    /// A sum or a comparison of two, after any `not`.
    fn comparison(&mut self) -> Result<Expr, Error> {
        self.skip_space();
        let start = self.at();
        if self.eat_word("not") {
            let inner = self.nested(Self::comparison)?;
            return Ok(self.since(start, Node::Unary(Unary::Not, Box::new(inner))));
        }
        let left = self.sum()?;
        let Some(compare) = self.comparing_sign()? else { return Ok(left) };
        let (right, next) = (self.sum()?, self.at());
        match self.comparing_sign()? {
            None => Ok(left.then(Operator::Compare(compare), right)),
            Some(_) => Err(self.fail(next, Problem::ChainedComparison)),
        }
    }

    #[inline]
    fn comparing_sign(&mut self) -> Result<Option<Compare>, Error> {
        let start = self.at();
        if !self.rest.starts_with(COMPARISONS) && !self.rest.starts_with('!') {
            return Ok(None);
        }
        let foreign = alt(("==".value("="), "!=".value("<>"), "=>".value(">="), "=<".value("<=")));
        if let Some(ours) = self.eat(foreign) {
            return Err(self.fail(start, Problem::Comparison { ours }));
        }
        Ok(self.eat(alt(("<>", "≠")).value(Compare::Unequal)).or_else(|| self.target_sign()))
    }

    fn target_sign(&mut self) -> Option<Compare> {
        let sign = alt((
            alt(("<=", "≤")).value(Compare::AtMost),
            alt((">=", "≥")).value(Compare::AtLeast),
            '<'.value(Compare::Less),
            '>'.value(Compare::Greater),
            '='.value(Compare::Equal),
        ));
        self.eat(preceded(not("<>"), sign))
    }

    fn sum(&mut self) -> Result<Expr, Error> {
        let mut sum = self.product()?;
        while let Some(operator) =
            self.eat(alt(('+'.value(Operator::Add), one_of(MINUS).value(Operator::Subtract))))
        {
            sum = sum.then(operator, self.product()?);
        }
        Ok(sum)
    }

    #[inline]
    fn product(&mut self) -> Result<Expr, Error> {
        let mut product = self.signed()?;
        while let Some(operator) =
            self.eat(alt((one_of(TIMES).value(Operator::Multiply), '/'.value(Operator::Divide))))
        {
            product = product.then(operator, self.signed()?);
        }
        Ok(product)
    }

    /// A term with its signs before it, and its labels and the space after it.
    fn signed(&mut self) -> Result<Expr, Error> {
        self.skip_space();
        let start = self.at();
        if self.eat('+').is_some() {
            return self.nested(Self::signed);
        }
        if self.eat(one_of(MINUS)).is_some() {
            let inner = self.nested(Self::signed)?;
            let span = self.span(start, inner.span.1);
            return Ok(Expr { span, node: Node::Unary(Unary::Negate, Box::new(inner)) });
        }
        let (mut term, depth) = (self.term()?, self.depth);
        self.skip_space();
        while self.eat('[').is_some() {
            self.descend()?;
            let label = self.eat(take_till(0.., ']')).unwrap_or_default();
            self.eat(']').ok_or_else(|| self.expected("`]`"))?;
            term = self.since(start, Node::Noted(Box::new(term), Note::Label, label.into()));
            self.skip_space();
        }
        self.depth = depth;
        Ok(term)
    }

    #[inline]
    fn term(&mut self) -> Result<Expr, Error> {
        let start = self.at();
        if let Some(count) = self.operand()? {
            return self.dice_after(Some(count), start);
        }
        if self.eat('{').is_some() {
            return self.group(start);
        }
        let count = self.call(start)?;
        self.dice_after(count, start)
    }

    /// A number, a key, or anything in parentheses.
    #[inline]
    fn operand(&mut self) -> Result<Option<Expr>, Error> {
        let start = self.at();
        let (whole, part) = (self.eat(digit1), self.eat(preceded('.', digit1)));
        let number = match (whole, part) {
            (None, None) if self.eat('@').is_some() => return self.named(start).map(Some),
            (None, None) if self.eat('(').is_some() => {
                let inner = self.nested(Self::expression)?;
                self.eat(')').ok_or_else(|| self.expected("an operator or `)`"))?;
                Ok(inner.node)
            }
            (None, None) => return Ok(None),
            (Some(whole), None) => whole.parse().map(Node::Number),
            (whole, Some(part)) => [whole.unwrap_or(""), part]
                .concat()
                .parse()
                .map(|digits| Node::Decimal(digits, part.len() as u32)),
        };
        Ok(Some(self.since(start, number.map_err(|_| self.fail(start, Problem::Overflow))?)))
    }

    /// Expressions with commas between them, up to the bracket that closes them.
    fn list(&mut self, close: char, expected: &'static str) -> Result<Vec<Expr>, Error> {
        let mut list = vec![self.nested(Self::expression)?];
        while self.eat(',').is_some() {
            list.push(self.nested(Self::expression)?);
        }
        self.eat(close).ok_or_else(|| self.expected(expected)).map(|_| list)
    }
}
