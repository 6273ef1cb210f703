//! Dice, groups and their modifiers.

use winnow::{
    Parser,
    ascii::Caseless,
    combinator::{alt, peek},
    token::{any, one_of},
};

use super::{MINUS, Reader, TIMES};
use crate::notation::{
    Dice, Error, Expr, Problem, Target,
    build::Source,
    expr::{Node, Span},
    steps::{Compare, Modifier, Side},
};

impl Reader<'_> {
    /// The dice that follow a count, or the count alone if none do.
    #[inline]
    pub(super) fn dice_after(&mut self, count: Option<Expr>, start: u32) -> Result<Expr, Error> {
        let Some(letter) = self.eat(one_of(['d', 'D', 'k', 'K', 'w', 'W'])) else {
            return count.ok_or_else(|| self.expected("a number, dice or `(`"));
        };
        let (count, is_czech) =
            (count.unwrap_or_else(|| 1.into()), letter.eq_ignore_ascii_case(&'k'));
        let source = match self.operand()? {
            Some(sides) => {
                let is_2k6 =
                    is_czech && (&count.node, &sides.node) == (&Node::Number(2), &Node::Number(6));
                if is_2k6 && self.eat_open_end() {
                    return Ok(self.since(start, Node::OpenEnded));
                }
                Source::Plain { count, sides }
            }
            None if self.eat('%').is_some() => Source::Plain { count, sides: 100.into() },
            None if self.eat(one_of(['f', 'F'])).is_some() => Source::Fate { count },
            None if is_czech && self.eat(one_of(['z', 'Z'])).is_some() => {
                return Ok(self.since(start, Expr::damage_dice(count).node));
            }
            None => return Err(self.expected("the number of sides")),
        };
        self.modifiers(source, start)
    }

    /// The plus of `2k6+` is one that no operand follows.
    fn eat_open_end(&mut self) -> bool {
        let next = self.rest.strip_prefix('+').map(|after| after.trim_start().chars().next());
        let ends = |c| MINUS.contains(&c) || TIMES.contains(&c) || "+/),}[".contains(c);
        next.is_some_and(|next| next.is_none_or(ends)) && self.eat('+').is_some()
    }

    pub(super) fn group(&mut self, start: u32) -> Result<Expr, Error> {
        let members = self.list('}', "an operator, `,` or `}`")?;
        self.modifiers(Source::Group(members), start)
    }

    #[inline]
    fn modifiers(&mut self, source: Source, start: u32) -> Result<Expr, Error> {
        let mut dice = Box::new(Dice::from(source));
        loop {
            let from = self.at();
            let Some(modifier) = self.modifier(from)? else { break };
            dice.modifiers.push((modifier, Span(from, self.at())));
        }
        Ok(self.since(start, Node::Dice(dice)))
    }

    #[inline]
    fn modifier(&mut self, start: u32) -> Result<Option<Modifier<Expr>>, Error> {
        let begins_one = |c: &char| c.is_alphabetic() || "!<>=≤≥".contains(*c);
        let Some(first) = self.eat(peek(any).verify(begins_one)) else { return Ok(None) };
        if !first.is_alphabetic() && first != '!' {
            let target = self.target()?;
            return Err(self.other_dialect(start, "cs", target));
        }
        self.eat(any);
        let mut follows = |rest: &'static str| self.eat(Caseless(rest)).is_some();
        Ok(Some(match first.to_ascii_lowercase() {
            'k' if follows("l") => Modifier::Keep(Side::Low, self.how_many()?),
            'k' => {
                follows("h");
                Modifier::Keep(Side::High, self.how_many()?)
            }
            'd' if follows("f") => Modifier::Deduct(self.target()?),
            'd' if follows("h") => Modifier::Drop(Side::High, self.how_many()?),
            'd' => {
                follows("l");
                Modifier::Drop(Side::Low, self.how_many()?)
            }
            'x' if follows("o") => Modifier::ExplodeOnce(self.target()?),
            'x' => Modifier::Explode(self.target()?),
            '!' if follows("!") => Modifier::Compound(self.inclusive_target(start, "!!")?),
            '!' => Modifier::Explode(self.inclusive_target(start, "x")?),
            'r' if follows("r") => Modifier::RerollAll(self.target()?),
            'r' if follows("o") => {
                let target = self.target()?;
                return Err(self.other_dialect(start, "r", target));
            }
            // Spelt out, so that two of them cannot print as `rr`.
            'r' => Modifier::Reroll(self.target()?.or(Some(Target::exactly(1)))),
            'm' if follows("in") => Modifier::Min(self.number()?),
            'm' if follows("ax") => Modifier::Max(self.number()?),
            'c' if follows("s") => Modifier::Successes(self.target()?),
            'c' if follows("f") => Modifier::Failures(self.target()?),
            'f' => {
                let target = self.target()?;
                return Err(self.other_dialect(start, "df", target));
            }
            _ => return Err(Error::new(Span(start, self.at()), Problem::UnknownModifier)),
        }))
    }

    #[inline]
    fn how_many(&mut self) -> Result<Expr, Error> {
        Ok(self.operand()?.unwrap_or_else(|| 1.into()))
    }

    fn number(&mut self) -> Result<Expr, Error> {
        self.operand()?.ok_or_else(|| self.expected("a number or `(`"))
    }

    fn target(&mut self) -> Result<Option<Target>, Error> {
        let compare = self.eat(alt((
            alt(("<=", "≤")).value(Compare::AtMost),
            alt((">=", "≥")).value(Compare::AtLeast),
            '<'.value(Compare::Less),
            '>'.value(Compare::Greater),
            '='.value(Compare::Equal),
        )));
        let Some(compare) = compare else { return Ok(self.operand()?.map(Target::exactly)) };
        let number =
            if self.eat(one_of(MINUS)).is_some() { -self.number()? } else { self.number()? };
        Ok(Some(Target { compare, number }))
    }

    /// After `!`, Roll20 reads `>8` as 8 or more.
    fn inclusive_target(&mut self, start: u32, ours: &str) -> Result<Option<Target>, Error> {
        match self.target()? {
            strict @ Some(Target { compare: Compare::Less | Compare::Greater, .. }) => {
                Err(self.other_dialect(start, ours, strict))
            }
            other => Ok(other),
        }
    }

    /// Refuses a spelling of Roll20's, and gives ours for what it means there.
    fn other_dialect(&self, start: u32, name: &str, target: Option<Target>) -> Error {
        let meant = target.map(|Target { compare, number }| match compare {
            Compare::Less => Target::at_most(number),
            Compare::Greater => Target::at_least(number),
            compare => Target { compare, number },
        });
        let ours = meant.map_or_else(|| name.into(), |target| format!("{name}{target}"));
        Error::new(Span(start, self.at()), Problem::OtherDialect { ours })
    }
}
