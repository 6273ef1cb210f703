//! What a person sees of a play.

use std::{io, path::Path};

use anstyle::{AnsiColor, Style};
use kostky::{
    Lang, Odds, Standing, Words,
    play::Reply,
    printable,
    report::{Line, Offered, Warning},
};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::{Page, say};
use crate::failure::Failure;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();

const WIDTH: usize = 80;

impl Page<'_> {
    /// As many as fit in about three lines.
    pub(crate) const FEW_OPTIONS: usize = 12;

    pub(crate) fn welcome(&mut self, Reply { seed, .. }: &Reply) -> io::Result<()> {
        self.styled(&[(DIM, say!(self.lang, "enter-takes-option", seed))])
    }

    pub(crate) fn help(&mut self) -> io::Result<()> {
        let text = match self.lang {
            Lang::Cs => include_str!("help.cs.txt"),
            _ => include_str!("help.en.txt"),
        };
        text.lines().try_for_each(|line| self.line(line))
    }

    pub(crate) fn story(&mut self, story: &[Line]) -> io::Result<()> {
        story.iter().try_for_each(|Line { depth, text, .. }| {
            if *depth == 0 {
                self.gap()?;
            }
            let style = if *depth == 0 { BOLD } else { PLAIN };
            self.styled(&[(style, "  ".repeat((*depth).into()) + text)])
        })
    }

    /// A line for each, with a mark at the one who is `up`.
    pub(crate) fn board(&mut self, board: &[Standing], up: Option<&str>) -> io::Result<()> {
        // A side of one says nothing that his name does not.
        let has_sides = board.iter().any(|row| row.side != row.name);
        let cells = |row: &Standing| {
            let initiative = row.initiative.map(|total| total.to_string()).unwrap_or_default();
            let side = if has_sides { printable(&row.side) } else { String::new() };
            [initiative, printable(&row.name), side, format!("{}/{}", row.health, row.full_health)]
        };
        let widest = |at: usize| board.iter().map(|row| cells(row)[at].width()).max().unwrap_or(0);
        let widths = [0, 1, 2, 3].map(widest);
        self.gap()?;
        for row in board {
            let cells = cells(row);
            let [initiative, name, side, health] = [0, 1, 2, 3].map(|at| {
                let padding = if widths[at] == 0 { 0 } else { widths[at] + 2 - cells[at].width() };
                cells[at].clone() + &" ".repeat(padding)
            });
            let is_up = up == Some(&row.name);
            let (own, colour) = match row.health * 3 / row.full_health.max(1) {
                _ if row.is_out => (DIM, DIM),
                ..=0 => (PLAIN, RED),
                1 => (PLAIN, YELLOW),
                2.. => (PLAIN, GREEN),
            };
            self.styled(&[
                (CYAN, if is_up { "> " } else { "  " }.into()),
                (DIM, initiative),
                (if is_up { BOLD } else { own }, name),
                (DIM, side),
                (colour, format!("{} {health}", bar(row))),
                (own, row.notes.join(", ")),
            ])?;
        }
        self.gap()
    }

    /// Neighbours who mean to do the same share an entry.
    pub(crate) fn declared(&mut self, intents: &[&Offered]) -> io::Result<()> {
        self.wrapped(intents.chunk_by(|a, b| a.label == b.label).map(|alike| {
            let names =
                Vec::from_iter(alike.iter().filter_map(|it| it.fields.get("who")?.as_str()));
            [(BOLD, names.join(", ")), (PLAIN, format!(" → {}", alike[0].label))]
        }))
    }

    pub(crate) fn options(&mut self, options: &[Offered], most: usize) -> io::Result<()> {
        let numbered = (1..).zip(options).take(most).map(|(number, option): (u32, _)| {
            [
                (CYAN, format!("{number} ")),
                (if number == 1 { BOLD } else { PLAIN }, option.label.clone()),
            ]
        });
        let more = (options.len() > most)
            .then(|| [(DIM, format!("… {}: ", options.len())), (DIM, say!(self.lang, "more"))]);
        self.wrapped(numbered.chain(more))
    }

    /// Sets items side by side, for as long as they fit.
    fn wrapped(&mut self, items: impl Iterator<Item = [(Style, String); 2]>) -> io::Result<()> {
        let width =
            |parts: &[(Style, String)]| parts.iter().map(|(_, it)| it.width()).sum::<usize>();
        let mut line = Vec::new();
        for item in items {
            if !line.is_empty() && width(&line) + 3 + width(&item) > WIDTH {
                self.styled(&std::mem::take(&mut line))?;
            }
            line.push((PLAIN, if line.is_empty() { "  " } else { "   " }.into()));
            line.extend(item);
        }
        if line.is_empty() { Ok(()) } else { self.styled(&line) }
    }

    /// Who wins, unless he asked for other measures.
    pub(crate) fn odds_from_here(&mut self, mut odds: Odds, is_narrowed: bool) -> io::Result<()> {
        let is_verdict =
            |name: &str| name.starts_with("wins.") || ["undecided", "all_out"].contains(&name);
        if !is_narrowed && odds.measures.keys().any(|name| is_verdict(name)) {
            odds.measures.retain(|name, _| is_verdict(name));
        }
        self.summary(&odds)?;
        self.line(&say!(self.lang, "that-is-if"))?;
        self.footer(&odds)
    }

    /// Where the game has no sentence for it, the first measure that is a yes says how it ended.
    pub(crate) fn ending(&mut self, reply: &Reply, words: Words) -> io::Result<()> {
        let mut measures = reply.measures.iter().flatten();
        let verdict = measures.find(|(name, value)| **value == 1 && reply.yes_no.contains(name));
        let verdict =
            verdict.map(|(name, _)| format!(": {}", words.measure(name))).unwrap_or_default();
        let verdict = reply.ending.as_ref().map_or(verdict + ".", |it| format!(". {it}"));
        self.styled(&[(BOLD, say!(self.lang, "the-end") + &verdict)])?;
        let hint = if reply.out_of_rounds { "rounds-are-up" } else { "enter-leaves-undo" };
        self.styled(&[(DIM, say!(self.lang, hint))])
    }

    pub(crate) fn taken_back(&mut self, reply: &Reply, words: Words) -> io::Result<()> {
        let round = words.say("story", "round", &json!({ "number": reply.round }));
        self.styled(&[(YELLOW, format!("{} {round}.", say!(self.lang, "taken-back")))])
    }

    pub(crate) fn warnings(&mut self, warnings: &[Warning]) -> io::Result<()> {
        let head = say!(self.lang, "warning");
        warnings
            .iter()
            .try_for_each(|it| self.styled(&[(YELLOW, format!("{head}: {}", it.message))]))
    }

    pub(crate) fn refusal(&mut self, failure: &Failure) -> io::Result<()> {
        self.styled(&[(RED, failure.message(self.lang))])
    }

    pub(crate) fn unsaved(&mut self, failure: &Failure) -> io::Result<()> {
        self.refusal(failure)?;
        self.styled(&[(RED, say!(self.lang, "the-play-goes"))])
    }

    pub(crate) fn not_saved_yet(&mut self) -> io::Result<()> {
        self.styled(&[(YELLOW, say!(self.lang, "this-fight-is"))])
    }

    pub(crate) fn how_to_leave(&mut self) -> io::Result<()> {
        self.styled(&[(DIM, say!(self.lang, "quit-or-ctrl"))])
    }

    pub(crate) fn saved_in(&mut self, file: &Path) -> io::Result<()> {
        let saved = say!(self.lang, "saved-in");
        self.styled(&[(DIM, format!("{saved} {}", file.display()))])
    }
}

/// Eight boxes, of which one who stands has at least one, and one who is hurt at most seven.
fn bar(row: &Standing) -> String {
    let (health, full) = (row.health.max(0).unsigned_abs(), row.full_health.max(1).unsigned_abs());
    let boxes = (health * 8 / full).clamp(health.min(1), 8) as usize;
    "█".repeat(boxes) + &"·".repeat(8 - boxes)
}
