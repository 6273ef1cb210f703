//! What another roller reads otherwise, or a person hardly means. Each is refused, with a spelling
//! for each meaning.

use super::{COMPARISONS, MINUS, Reader, TIMES, dice::as_in_roll20};
use crate::notation::{
    Dice, Error, Expr, Problem, Target,
    arithmetic::{Compare, Operator},
    expr::{Modifier, Node, Source},
};

impl<'t> Reader<'t> {
    /// Refuses a comparison after these dice that could also be meant die by die.
    #[inline]
    pub(super) fn refuse_two_readings(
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

    /// `1d6!=5`, `1d6x10` and `10d10x10>=8`. The modifier has just been read, `from` that place on.
    #[inline]
    pub(super) fn refuse_a_slip_in(
        &self,
        before: &Dice,
        modifier: &Modifier,
        (start, from): (u32, u32),
    ) -> Result<(), Error> {
        let (Modifier::Explode(Some(target), cap) | Modifier::Compound(Some(target), cap)) =
            modifier
        else {
            return Ok(());
        };
        let (written, number) = (self.read_since(from), &target.number);
        let problem = match cap {
            None if written.starts_with("!=") => {
                let term = self.text[start as usize..from as usize].trim_end_matches(['r', 'R']);
                Problem::NotUnequal {
                    likely: format!("{term} <> {number}"),
                    literal: format!("{before}{modifier}"),
                }
            }
            None if target.compare == Compare::Equal
                && matches!(modifier, Modifier::Explode(..))
                && before.is_never_met(modifier) =>
            {
                let likely = (Expr::from(before.clone()) * number.clone()).to_string();
                Problem::ExplodesForTimes {
                    likely,
                    literal: before.clone().explode(None).to_string(),
                }
            }
            Some(cap) if modifier.has_a_high_cap() && !written.contains('(') => {
                let top = before.source.faces().map(|faces| faces.ends().1);
                // The top face, or as in a pool with 9-again, one near it with a high target.
                let is_a_face = match [top, cap.value_without_dice(), number.value_without_dice()] {
                    [Some(top), Some(cap), Some(least)]
                        if matches!(target.compare, Compare::Greater | Compare::AtLeast) =>
                    {
                        cap == top || ((top - 2..top).contains(&cap) && least > top / 2)
                    }
                    [top, cap, _] => cap == top,
                };
                if !is_a_face {
                    return Ok(());
                }
                let sign = if matches!(modifier, Modifier::Explode(..)) { "x" } else { "!!" };
                let or_more = if cap.value_without_dice() == top { "" } else { ">=" };
                let likely = format!("{before}{sign}{or_more}{cap}cs{target}");
                Problem::CapOrFace { likely, literal: format!("{before}{modifier}") }
            }
            _ => return Ok(()),
        };
        Err(self.fail(start, problem))
    }

    /// `1d20r1<3`, which Foundry reads as one re-roll of what is below 3, and `1d20cs>19+5`.
    #[inline]
    pub(super) fn refuse_what_touches_the_target(
        &mut self,
        dice: &Dice,
        lacks_target: bool,
        start: u32,
    ) -> Result<(), Error> {
        use Modifier::*;
        let Some((last, _)) = dice.modifiers.last().filter(|_| !lacks_target) else {
            return Ok(());
        };
        let (term, from) = (self.read_since(start), self.at());
        let is_arithmetic = |c| MINUS.contains(&c) || TIMES.contains(&c) || "+/".contains(c);
        let problem = match (last, last.target()) {
            (Reroll(_) | RerollAll(_) | ExplodeOnce(_), _)
                if self.rest.starts_with(COMPARISONS) =>
            {
                let Some(compare) = self.target_sign() else { return Ok(()) };
                let (number, name) = (self.nested(Self::signed)?, without_target(term));
                let literal = format!("{term} {} {number}", compare.sign());
                Problem::NoCap { likely: format!("{name}{}", Target { compare, number }), literal }
            }
            // After any other, as in `2d6r<3+4`, nobody means the target.
            (Successes(_) | Failures(_) | Deduct(_) | Subtract(_) | Margin(_), Some(target))
                if self.rest.starts_with(is_arithmetic) && !term.ends_with(')') =>
            {
                let operator = self.rest.chars().next().unwrap_or('+');
                self.rest = &self.rest[operator.len_utf8()..];
                let (operand, sign) = (self.nested(Self::product)?, target.compare.sign());
                let likely = format!(
                    "{}{sign}({} {operator} {operand})",
                    without_target(term),
                    target.number
                );
                Problem::SumAfterTarget { likely, literal: format!("{term} {operator} {operand}") }
            }
            _ => return Ok(()),
        };
        self.rest = &self.text[from as usize + self.read_since(from).trim_end().len()..];
        Err(self.fail(start, problem))
    }

    /// `(4d6)k3`, whose `k` is also the Czech letter for a die. `(1k4)k6` could keep nothing, and is dice.
    #[inline]
    pub(super) fn refuse_keeping_after_parentheses(
        &mut self,
        count: &Expr,
        start: u32,
    ) -> Result<(), Error> {
        let (rest, from) = (self.rest, self.at());
        if !rest.starts_with(['k', 'K', 'd', 'D']) || !self.read_since(start).ends_with(')') {
            return Ok(());
        }
        let counts = count.all_parts().filter_map(|part| match &part.node {
            Node::Dice(dice) => Some(dice.source.count()?.value_without_dice().unwrap_or(i64::MAX)),
            Node::Named(name) if self.is_plain_dice(name) == Some(true) => Some(2),
            _ => None,
        });
        let Some(dice) = counts.reduce(i64::saturating_add) else { return Ok(()) };
        // What is no modifier is read again, as the size of the dice.
        let reads_a_size = rest[1..].starts_with(|c: char| "%({@fFcCzZ".contains(c));
        let modifier = if reads_a_size { None } else { self.modifier(from).ok().flatten() };
        if let Some(modifier @ (Modifier::Keep(_, number) | Modifier::Drop(_, number))) = &modifier
        {
            let is_size = rest[1..].starts_with(|c: char| c.is_ascii_digit());
            let most = if matches!(modifier, Modifier::Keep(..)) { dice } else { 1 };
            if !is_size || number.value_without_dice::<i64>().is_some_and(|it| it <= most) {
                let literal = Expr::dice(count.clone(), number.clone()).to_string();
                let literal =
                    if number.node == Node::Number(1) { count.to_string() } else { literal };
                let likely = among_its_dice(count, modifier);
                return Err(self.fail(start, Problem::KeepsAfterParentheses { likely, literal }));
            }
        }
        self.rest = rest;
        Ok(())
    }

    /// `{4d6+3d8}k4`, which Roll20 reads die by die.
    #[inline]
    pub(super) fn refuse_a_lone_member(&self, group: &Dice, start: u32) -> Result<(), Error> {
        let [member] = group.members() else { return Ok(()) };
        let mut modifiers = group.modifiers.iter().map(|(modifier, _)| modifier);
        let Some(first) =
            modifiers.find(|it| matches!(it, Modifier::Keep(..) | Modifier::Drop(..)))
        else {
            return Ok(());
        };
        let likely = modifiers.fold(among_its_dice(member, first), |all, it| format!("{all}{it}"));
        Err(self.fail(start, Problem::LoneMember { likely, literal: member.to_string() }))
    }

    fn read_since(&self, from: u32) -> &'t str {
        &self.text[from as usize..self.at() as usize]
    }
}

/// Dice as they were written, up to the name of their last modifier.
fn without_target(term: &str) -> &str {
    let term = term.rfind('@').map_or(term, |key| &term[..key]);
    term.trim_end_matches(|c: char| !c.is_alphabetic())
}

/// The spelling that keeps or drops among the dice of `whole`.
fn among_its_dice(whole: &Expr, modifier: &Modifier) -> String {
    /// More dice than these make no message.
    const FEW: i64 = 20;
    let one_by_one = |term: &Expr| match &term.without_notes().node {
        Node::Dice(dice) => {
            match (&dice.source, dice.source.count().and_then(Expr::value_without_dice)) {
                (Source::Plain { sides, .. }, Some(count @ 1..=FEW)) if dice.are_plain() => {
                    vec![Expr::dice(1, sides.clone()).to_string(); count as usize]
                }
                _ => vec![term.to_string()],
            }
        }
        _ => vec![term.to_string()],
    };
    match &whole.without_notes().node {
        Node::Dice(dice) => format!("{dice}{modifier}"),
        Node::Named(name)
            if modifier.to_string().contains('l') == matches!(modifier, Modifier::Keep(..)) =>
        {
            format!("min(@{name})")
        }
        Node::Named(name) => format!("max(@{name})"),
        Node::Chain(first, rest) if rest.iter().all(|(it, _)| *it == Operator::Add) => {
            let terms = [&**first].into_iter().chain(rest.iter().map(|(_, it)| it));
            let (dice, bonuses): (Vec<_>, Vec<_>) =
                terms.partition(|it| it.value_without_dice::<i64>().is_none());
            let kept = match dice[..] {
                [only] => among_its_dice(only, modifier),
                _ => format!(
                    "{{{}}}{modifier}",
                    Vec::from_iter(dice.into_iter().flat_map(one_by_one)).join(", ")
                ),
            };
            bonuses.iter().fold(kept, |all, bonus| format!("{all} + {bonus}"))
        }
        _ => format!("4d6{modifier}"),
    }
}
