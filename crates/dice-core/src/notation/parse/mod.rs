//! Text to an expression, in one pass that never goes back.

mod dice;

use std::str::FromStr;

use winnow::{
    Parser,
    ascii::{Caseless, digit1},
    combinator::{alt, opt},
    error::EmptyError,
    token::{one_of, take_till, take_while},
};

use super::{
    Error, Expr, Limits, Problem, Rounding,
    expr::{Node, Operator, Span},
};

const MINUS: [char; 3] = ['-', '−', '–'];
const TIMES: [char; 2] = ['*', '×'];

impl Expr {
    /// Parses and checks a text within other limits than the default.
    pub fn parse_within(text: &str, limits: Limits) -> Result<Self, Error> {
        let limit = limits.length.min(1 << 28);
        if let Some((past, _)) =
            (text.len() > limit).then(|| text.char_indices().nth(limit)).flatten()
        {
            return Err(Error { span: past..text.len(), problem: Problem::TooLong { limit } });
        }
        let mut reader = Reader { rest: text, length: text.len(), depth: 0, limits };
        let expr = reader.sum()?;
        if !reader.rest.is_empty() {
            return Err(reader.expected("an operator or the end"));
        }
        expr.check(limits).map(|()| expr)
    }
}

impl FromStr for Expr {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_within(text, Limits::new())
    }
}

struct Reader<'t> {
    rest: &'t str,
    length: usize,
    depth: u16,
    limits: Limits,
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
        (self.length - self.rest.len()) as u32
    }

    /// An error about the next character.
    fn expected(&self, expected: &'static str) -> Error {
        let width = self.rest.chars().next().map_or(0, char::len_utf8);
        Error::new(Span(self.at(), self.at() + width as u32), Problem::Expected { expected })
    }

    #[inline]
    fn since(&self, start: u32, node: Node) -> Expr {
        Expr { node, span: Span(start, self.at()) }
    }

    fn descend(&mut self) -> Result<(), Error> {
        if self.depth == self.limits.nesting {
            let here = Span(self.at().saturating_sub(1), self.at());
            return Err(Error::new(here, Problem::TooDeep { limit: self.limits.nesting }));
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
        let divide = Operator::Divide(Rounding::Down);
        let mut product = self.signed()?;
        while let Some(operator) =
            self.eat(alt((one_of(TIMES).value(Operator::Multiply), '/'.value(divide))))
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
            return Ok(Expr {
                span: Span(start, inner.span.1),
                node: Node::Negate(Box::new(inner)),
            });
        }
        let (mut term, depth) = (self.term()?, self.depth);
        self.skip_space();
        while self.eat('[').is_some() {
            self.descend()?;
            let label = self.eat(take_till(0.., ']')).unwrap_or_default();
            self.eat(']').ok_or_else(|| self.expected("`]`"))?;
            term = self.since(start, Node::Labelled(Box::new(term), label.into()));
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
        let names =
            alt(["min", "max", "abs", "ceil", "floor", "round"]
                .map(|name| Caseless(name).value(name)));
        match self.eat(names) {
            Some(name) => self.call(name, start),
            None => self.dice_after(None, start),
        }
    }

    /// A whole number, or anything in parentheses.
    #[inline]
    fn operand(&mut self) -> Result<Option<Expr>, Error> {
        let start = self.at();
        if let Some(digits) = self.eat(digit1) {
            let too_big = |_| Error::new(Span(start, self.at()), Problem::Overflow);
            return Ok(Some(self.since(start, Node::Number(digits.parse().map_err(too_big)?))));
        }
        if self.eat('(').is_none() {
            return Ok(None);
        }
        let inner = self.nested(Self::sum)?;
        self.eat(')').ok_or_else(|| self.expected("an operator or `)`"))?;
        Ok(Some(self.since(start, inner.node)))
    }

    /// Expressions with commas between them, up to the bracket that closes them.
    fn list(&mut self, close: char, expected: &'static str) -> Result<Vec<Expr>, Error> {
        let mut list = vec![self.nested(Self::sum)?];
        while self.eat(',').is_some() {
            list.push(self.nested(Self::sum)?);
        }
        self.eat(close).ok_or_else(|| self.expected(expected)).map(|_| list)
    }

    fn call(&mut self, name: &str, start: u32) -> Result<Expr, Error> {
        self.skip_space();
        self.eat('(').ok_or_else(|| self.expected("`(`"))?;
        let first = self.nested(Self::sum)?;
        let called = if let "min" | "max" = name {
            self.eat(',').ok_or_else(|| self.expected("an operator or `,`"))?;
            let operator = if name == "min" { Operator::Min } else { Operator::Max };
            self.list(')', "an operator or `)`")?
                .into_iter()
                .fold(first, |all, next| all.then(operator, next))
        } else {
            self.eat(')').ok_or_else(|| self.expected("an operator or `)`"))?;
            match name {
                "abs" => first.abs(),
                "ceil" => rounded(first, Rounding::Up)?,
                "round" => rounded(first, Rounding::Nearest)?,
                _ => rounded(first, Rounding::Down)?,
            }
        };
        Ok(self.since(start, called.node))
    }
}

/// Gives the last division of `quotient` this rounding. Anything else would be rounded too late.
fn rounded(quotient: Expr, rounding: Rounding) -> Result<Expr, Error> {
    let refuse = || Error::new(quotient.span, Problem::NotADivision);
    let Node::Chain(first, mut rest) = quotient.node else { return Err(refuse()) };
    let Some((Operator::Divide(Rounding::Down), divisor)) = rest.pop() else {
        return Err(refuse());
    };
    let dividend = rest.into_iter().fold(*first, |all, (operator, next)| all.then(operator, next));
    Ok(dividend.divide(divisor, rounding))
}
