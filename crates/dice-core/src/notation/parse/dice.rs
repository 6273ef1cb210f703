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
    Dice, Doubt, Error, Expr, Problem, Target, Warning,
    build::Source,
    expr::Node,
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
            let (from, is_unequal) = (self.at(), self.rest.starts_with("!="));
            let Some(modifier) = self.modifier(from)? else { break };
            lacks_target = modifier.place_for_target() == Some(None);
            let span = self.span(from, self.at());
            dice.push(modifier, span);
            if is_unequal {
                let doubt = Doubt::NotUnequal { read: dice.to_string() };
                self.warnings.push(Warning::new(self.span(start, self.at()), doubt));
            }
        }
        self.refuse_two_readings(&dice, lacks_target, start)?;
        // Foundry reads `r1<3` as one re-roll of what is below 3.
        if let Some((Modifier::Reroll(_) | Modifier::RerollAll(_) | Modifier::ExplodeOnce(_), _)) =
            dice.modifiers.last()
            && self.rest.starts_with(COMPARISONS)
        {
            let doubt = Doubt::NoCap { read: dice.to_string() };
            self.warnings.push(Warning::new(self.span(start, self.at()), doubt));
        }
        Ok(self.since(start, Node::Dice(dice)))
    }

    /// Refuses a comparison after these dice that could also be meant die by die.
    #[inline]
    fn refuse_two_readings(
        &mut self,
        dice: &Dice,
        lacks_target: bool,
        start: u32,
    ) -> Result<(), Error> {
        let rest = if lacks_target { self.rest.trim_start() } else { self.rest };
        if !rest.starts_with(COMPARISONS) || rest.starts_with(['≠']) || rest.starts_with("<>") {
            return Ok(());
        }
        let is_one = dice
            .source
            .count()
            .map_or(dice.members().len() == 1, |count| count.value_without_dice() == Some(1));
        let is_scored = |(it, _): &(Modifier, _)| {
            use Modifier::*;
            matches!(it, Successes(_) | Failures(_) | Subtract(_) | Parity(_) | Margin(_))
        };
        if !lacks_target && (is_one || dice.modifiers.iter().any(is_scored)) {
            return Ok(());
        }
        let term = &self.text[start as usize..self.at() as usize];
        self.rest = rest;
        let (Some(compare), number) = (self.comparing_sign()?, self.nested(Self::sum)?) else {
            return Ok(());
        };
        let (total, target) = (format!("{} {number}", compare.sign()), Target { compare, number });
        let (ours, total) = match lacks_target {
            true if term.ends_with('!') => {
                (format!("{term}{}", as_in_roll20(target)), format!("({term}) {total}"))
            }
            true => (format!("{term}{target}"), format!("({term}) {total}")),
            false => (format!("{term}cs{}", as_in_roll20(target)), format!("{term} {total}")),
        };
        self.rest = &self.text[self.text[..self.at() as usize].trim_end().len()..];
        Err(self.fail(start, Problem::TwoReadings { ours, total }))
    }

    #[inline]
    fn modifier(&mut self, start: u32) -> Result<Option<Modifier>, Error> {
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

fn as_in_roll20(Target { compare, number }: Target) -> Target {
    match compare {
        Compare::Less => Target::at_most(number),
        Compare::Greater => Target::at_least(number),
        compare => Target { compare, number },
    }
}
