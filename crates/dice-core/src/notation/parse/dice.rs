//! Dice, groups and their modifiers.

use winnow::{
    Parser,
    ascii::Caseless,
    ascii::digit1,
    combinator::{opt, peek},
    token::{any, one_of},
};

use super::{COMPARISONS, MINUS, Reader, TIMES};
use crate::notation::{
    Dice, Error, Expr, Problem, Target,
    arithmetic::Compare,
    expr::{Modifier, Node, Side, Source},
};

impl Reader<'_> {
    /// The dice that follow a count, or the count alone if none do.
    #[inline]
    pub(super) fn dice_after(&mut self, count: Option<Expr>, start: u32) -> Result<Expr, Error> {
        let count = match count {
            Some(count) if self.eat('@').is_some() => return self.counted_die(count, start),
            Some(count) => {
                self.refuse_keeping_after_parentheses(&count, start).map(|()| Some(count))?
            }
            None => None,
        };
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
            None if self.eat(one_of(['c', 'C'])).is_some() => Source::Coins { count },
            None if self.eat('{').is_some() => Source::Own { count, faces: self.faces()?.into() },
            None if is_czech && self.eat(one_of(['z', 'Z'])).is_some() => {
                return Ok(self.since(start, Expr::damage_dice(count).node));
            }
            None => return Err(self.expected("the number of sides")),
        };
        self.modifiers(source, start)
    }

    /// Whole numbers, up to the `}`.
    fn faces(&mut self) -> Result<Vec<i64>, Error> {
        let mut faces = Vec::new();
        while faces.is_empty() || self.eat(',').is_some() {
            self.skip_space();
            let (start, face) = (self.at(), self.eat((opt(one_of(MINUS)), digit1)));
            let (minus, digits) = face.ok_or_else(|| self.expected("a whole number"))?;
            let face: i64 = digits.parse().map_err(|_| self.fail(start, Problem::Overflow))?;
            faces.push(if minus.is_some() { -face } else { face });
            self.skip_space();
        }
        self.eat('}').map(|_| faces).ok_or_else(|| self.expected("`,` or `}`"))
    }

    /// The plus of `2k6+` is one that no operand follows.
    fn eat_open_end(&mut self) -> bool {
        let Some(after) = self.rest.strip_prefix('+').map(str::trim_start) else { return false };
        let is_sign = |c| MINUS.contains(&c) || TIMES.contains(&c) || COMPARISONS.contains(&c);
        let ends = after.chars().next().is_none_or(|c| is_sign(c) || "+/),}[;#aAoO".contains(c));
        let is_abs = after.get(..3).is_some_and(|word| word.eq_ignore_ascii_case("abs"));
        ends && !is_abs && self.eat('+').is_some()
    }

    pub(super) fn group(&mut self, start: u32) -> Result<Expr, Error> {
        let members = self.list('}', "an operator, `,` or `}`")?;
        self.modifiers(Source::Group(members), start)
    }

    #[inline]
    fn modifiers(&mut self, source: Source, start: u32) -> Result<Expr, Error> {
        let mut dice = Box::new(Dice::from(source));
        let mut lacks_target = false;
        loop {
            let from = self.at();
            let Some(modifier) = self.modifier(from)? else { break };
            lacks_target = modifier.place_for_target() == Some(None);
            self.refuse_a_slip_in(&dice, &modifier, (start, from))?;
            dice.push(modifier, self.span(from, self.at()));
        }
        self.refuse_two_readings(&dice, lacks_target, start)?;
        self.refuse_what_touches_the_target(&dice, lacks_target, start)?;
        self.refuse_a_lone_member(&dice, start)?;
        Ok(self.since(start, Node::Dice(dice)))
    }

    #[inline]
    pub(super) fn modifier(&mut self, start: u32) -> Result<Option<Modifier>, Error> {
        let begins_one = |c: &char| c.is_alphabetic() || *c == '!';
        let Some(first) = self.eat(peek(any).verify(begins_one)) else { return Ok(None) };
        self.eat(any);
        let odd_follows = self.eat(peek(Caseless("odd"))).is_some();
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
            'x' => self.capped(Modifier::Explode, None)?,
            '!' if follows("!") => self.capped(Modifier::Compound, Some((start, "!!")))?,
            '!' => self.capped(Modifier::Explode, Some((start, "x")))?,
            'r' if follows("r") => Modifier::RerollAll(self.target()?),
            'r' if !odd_follows && follows("o") => {
                let target = self.target()?;
                return Err(self.other_dialect(start, "r", target));
            }
            'r' => Modifier::Reroll(self.target()?),
            'e' if follows("ven") => Modifier::Parity(0),
            'o' if follows("dd") => Modifier::Parity(1),
            's' if follows("f") => Modifier::Subtract(self.target()?),
            'm' if follows("s") => {
                Modifier::Margin(self.target()?.ok_or_else(|| self.expected("a comparison"))?)
            }
            'm' if follows("in") => Modifier::Min(self.number()?),
            'm' if follows("ax") => Modifier::Max(self.number()?),
            'c' if follows("s") => Modifier::Successes(self.target()?),
            'c' if follows("f") => Modifier::Failures(self.target()?),
            'f' => {
                let target = self.target()?;
                return Err(self.other_dialect(start, "df", target));
            }
            _ => return Err(self.fail(start, Problem::UnknownModifier)),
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
        let Some(compare) = self.target_sign() else {
            return Ok(self.operand()?.map(Target::exactly));
        };
        let number =
            if self.eat(one_of(MINUS)).is_some() { -self.number()? } else { self.number()? };
        Ok(Some(Target { compare, number }))
    }

    /// An explosion's target, after any cap. After `!`, Roll20 reads `>8` as 8 or more: `bang` is
    /// then where that stands, and how we spell it.
    fn capped(
        &mut self,
        explosion: fn(Option<Target>, Option<Box<Expr>>) -> Modifier,
        bang: Option<(u32, &str)>,
    ) -> Result<Modifier, Error> {
        let number = self.operand()?;
        let is_cap = self.rest.starts_with(COMPARISONS);
        let (cap, target) = match (number, if is_cap { self.target()? } else { None }) {
            (number, None) => (None, number.map(Target::exactly)),
            (cap, target) => (cap.map(Box::new), target),
        };
        match (bang, &target) {
            (
                Some((start, ours)),
                Some(Target { compare: Compare::Less | Compare::Greater, .. }),
            ) => {
                let cap = cap.map(|cap| format!("({cap})")).unwrap_or_default();
                Err(self.other_dialect(start, &format!("{ours}{cap}"), target))
            }
            _ => Ok(explosion(target, cap)),
        }
    }

    /// Refuses a spelling of Roll20's, and gives ours for what it means there.
    fn other_dialect(&self, start: u32, name: &str, target: Option<Target>) -> Error {
        let ours = target.map_or_else(|| name.into(), |it| format!("{name}{}", as_in_roll20(it)));
        self.fail(start, Problem::OtherDialect { ours })
    }
}

pub(super) fn as_in_roll20(Target { compare, number }: Target) -> Target {
    match compare {
        Compare::Less => Target::at_most(number),
        Compare::Greater => Target::at_least(number),
        compare => Target { compare, number },
    }
}
