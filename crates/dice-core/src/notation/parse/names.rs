//! `let`, and `@` with a name or a key of the data.

use std::mem::{replace, take};

use winnow::{
    Parser,
    combinator::{delimited, opt, repeat},
    token::{take_till, take_while},
};

use super::Reader;
use crate::notation::{
    Error, Expr, Problem,
    display::is_in_a_name,
    expr::{Name, Node, Note},
};

impl Reader<'_> {
    /// What follows a `let`.
    pub(super) fn binding(&mut self, start: u32) -> Result<Expr, Error> {
        self.skip_space();
        let name =
            self.eat(take_while(1.., is_in_a_name)).ok_or_else(|| self.expected("a name"))?;
        self.skip_space();
        self.eat('=').ok_or_else(|| self.expected("`=`"))?;
        let roll = self.nested(Self::either)?;
        self.eat(';').ok_or_else(|| self.expected("an operator or `;`"))?;
        let is_plain = matches!(&roll.without_notes().node, Node::Dice(dice) if dice.are_plain());
        self.scope.push((name.into(), is_plain));
        let rest = self.nested(Self::expression)?;
        self.scope.pop();
        Ok(self.since(start, Node::Let(name.into(), Box::new([roll, rest]))))
    }

    /// `None` if nothing has that name here.
    pub(super) fn is_plain_dice(&self, name: &str) -> Option<bool> {
        self.bound(name).map(|(_, is_plain)| *is_plain)
    }

    fn bound(&self, name: &str) -> Option<&(Name, bool)> {
        self.scope.iter().rfind(|(known, _)| crate::cast::same_name(known, name))
    }

    /// What follows an `@`.
    pub(super) fn named(&mut self, start: u32) -> Result<Expr, Error> {
        let key = self.key()?;
        if let Some((name, _)) = self.bound(&key) {
            return Ok(self.since(start, Node::Named(name.clone())));
        }
        let formula = self.put_in(&key, start)?;
        Ok(self.since(start, Node::Noted(Box::new(formula), Note::Key, key)))
    }

    /// `2@die`, where the data has a die with no count, such as `d8`.
    pub(super) fn counted_die(&mut self, count: Expr, start: u32) -> Result<Expr, Error> {
        let key = self.key()?;
        let mut die = self.put_in(&key, start)?;
        let value = self.data.get(&key).unwrap_or_default().trim();
        let has_no_count = value.starts_with(['d', 'D', 'k', 'K', 'w', 'W']);
        if let Node::Dice(dice) = &mut die.node
            && let Some(own) = dice.source.count_mut().filter(|_| has_no_count)
        {
            *own = count;
            return Ok(self.since(start, die.node));
        }
        let (key, value) = (key.to_string(), value.chars().take(60).collect());
        Err(self.fail(start, Problem::NotADie { key, value }))
    }

    /// A hyphen is a minus, unless something has a key with it.
    fn key(&mut self) -> Result<Name, Error> {
        let bare = || take_while(0.., |c| is_in_a_name(c) || c == '.' || c == '-');
        let quoted = || delimited('"', take_till(0.., '"'), '"');
        let rest = self.rest;
        let further = repeat::<_, _, (), _, _>(0.., ('.', bare(), opt(quoted())));
        let longest = self.eat((bare(), opt(quoted()), further).take()).filter(|it| !it.is_empty());
        let longest = longest.ok_or_else(|| self.expected("a name"))?;
        let is_outside_quotes = |at: &usize| longest[..*at].matches('"').count().is_multiple_of(2);
        let ends = longest.match_indices('-').map(|(at, _)| at).filter(is_outside_quotes);
        let ends = Vec::from_iter(ends.chain([longest.len()]));
        let key = |end: usize| longest[..end].replace('"', "");
        let is_known =
            |key: &str| self.data.get(key).is_some() || self.is_plain_dice(key).is_some();
        let end = ends.iter().copied().rfind(|end| is_known(&key(*end))).unwrap_or(ends[0]);
        self.rest = &rest[end..];
        Ok(key(end).into())
    }

    /// Reads a key's formula, which sees none of the names around it.
    fn put_in(&mut self, key: &Name, start: u32) -> Result<Expr, Error> {
        let fail = |problem| Err(self.fail(start, problem));
        let Some(value) = self.data.get(key) else {
            return fail(Problem::NoSuchKey { key: key.to_string() });
        };
        // Sheets store a bonus that nobody has as an empty text.
        let value = if value.trim().is_empty() { "0" } else { value };
        let before = self.characters.unwrap_or_else(|| self.text.chars().count());
        let (characters, limit) = (before + value.chars().count(), self.limits.length);
        if self.put_in.iter().any(|(outer, _)| outer == key) {
            return fail(Problem::Circular { key: key.to_string() });
        } else if characters > limit {
            return fail(Problem::TooLong { limit });
        }
        self.descend()?;
        self.characters = Some(characters);
        self.put_in.push((key.clone(), self.span(start, self.at())));
        let outer =
            (replace(&mut self.text, value), replace(&mut self.rest, value), take(&mut self.scope));
        let formula = self.whole();
        (self.text, self.rest, self.scope) = outer;
        self.put_in.pop();
        self.depth -= 1;
        formula.map_err(|error| match error.problem {
            Problem::Expected { .. } | Problem::UnknownModifier => {
                let value = value.chars().take(60).collect();
                self.fail(start, Problem::BadData { key: key.to_string(), value })
            }
            _ => error,
        })
    }
}
