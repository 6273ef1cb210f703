//! `play` at a prompt.

use std::{io, path::Path};

use kostky::{
    Play, Registry, Request, Standing,
    play::{Prompt, Reply},
    printable,
    report::Offered,
};

use super::{
    editor::{Editor, Typed},
    next::read_in,
    save_file::SaveFile,
};
use crate::{failure::Failure, language::say, progress, show::Page};

/// The commands that only a prompt has. A play understands the rest.
const COMMANDS: [&str; 6] = ["auto", "more", "board", "save", "help", "quit"];

pub(super) struct Table<'a> {
    play: &'a mut Play,
    registry: &'a Registry,
    file: Option<SaveFile>,
    page: Page<'a>,
    /// The play's requests before each of his. One line of his can make several.
    marks: Vec<usize>,
    /// The same after each line that he has taken back, with the next to redo last.
    undone: Vec<usize>,
    /// What he has been shown already.
    board: Vec<Standing>,
    declared: Vec<Offered>,
}

/// Whether the prompt needs its question shown again, or he leaves.
enum Then {
    Ask,
    Wait,
    Leave,
}

impl<'a> Table<'a> {
    pub(super) fn new(
        play: &'a mut Play,
        registry: &'a Registry,
        file: Option<SaveFile>,
        page: Page<'a>,
    ) -> Self {
        let (marks, undone, board, declared) = Default::default();
        Self { play, registry, file, page, marks, undone, board, declared }
    }

    pub(super) fn run(mut self, is_resumed: bool) -> Result<(), Failure> {
        let mut editor = Editor::new()?;
        self.page.welcome(self.play.reply())?;
        let first = match is_resumed {
            true => last_round(self.play.send(&Request::Log)?),
            false => self.play.reply().clone(),
        };
        let mut then = self.go_on(first, is_obvious)?;
        let mut is_warned = false;
        loop {
            let is_unsaved =
                self.file.is_none() && !self.marks.is_empty() && self.play.reply().needs.is_some();
            let warns = matches!(then, Then::Leave) && is_unsaved && editor.is_at_a_terminal();
            is_warned = warns && !is_warned;
            match then {
                Then::Ask => self.ask()?,
                Then::Wait => {}
                Then::Leave if is_warned => self.page.not_saved_yet()?,
                Then::Leave => break,
            }
            then = match self.read(&mut editor)? {
                Typed::End => Then::Leave,
                Typed::Nothing => self.page.how_to_leave().map(|()| Then::Wait)?,
                Typed::Line(line) => match self.obey(line.trim()) {
                    Err(Failure::Output(error)) => return Err(error.into()),
                    Err(refusal) => self.page.refusal(&refusal).map(|()| Then::Wait)?,
                    Ok(then) => then,
                },
            };
        }
        self.save_and_say_where()
    }

    fn read(&mut self, editor: &mut Editor) -> io::Result<Typed> {
        let prompt = match &self.play.reply().needs {
            Some(Prompt::Dice { label, .. }) => label,
            Some(choice) => choice.who().unwrap_or_default(),
            None => "",
        };
        let (prompt, words) = (printable(prompt) + "> ", self.play.words());
        let own = COMMANDS.iter().map(|command| words.term(command).into());
        self.page.flush()?;
        let typed =
            editor.read(&prompt, self.play.vocabulary().into_iter().chain(own).collect())?;
        if let (Typed::Line(line), false) = (&typed, editor.is_at_a_terminal()) {
            self.page.line(&(prompt + line))?;
        }
        Ok(typed)
    }

    fn obey(&mut self, line: &str) -> Result<Then, Failure> {
        let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
        let needs = self.play.reply().needs.clone();
        match (self.play.words().key(first, &COMMANDS).as_str(), rest.trim()) {
            ("quit", "") => return Ok(Then::Leave),
            ("", "") if needs.is_none() => return Ok(Then::Leave),
            ("help", _) => self.page.help()?,
            ("more", "") => {
                self.page.options(needs.as_ref().map_or(&[], Prompt::options), usize::MAX)?
            }
            ("board", "") => return Ok(self.show_all_again()),
            ("save", path) => self.save_as(path)?,
            ("auto", "") => {
                return self.send(&needs.as_ref().map_or(Request::Throw, usual), |_| true);
            }
            _ => match self.play.understand(line)? {
                Request::Undo(times) => return self.undo(times),
                Request::Redo(times) => return self.redo(times),
                Request::Log => self.page.story(&self.play.send(&Request::Log)?.story)?,
                request @ (Request::Odds(_) | Request::Advise(_)) => self.look_ahead(&request)?,
                request => return self.send(&read_in(request, self.registry)?, is_obvious),
            },
        }
        Ok(Then::Wait)
    }

    fn look_ahead(&mut self, request: &Request) -> Result<(), Failure> {
        let lang = self.play.words().lang();
        let reply = progress::show(None, lang, |watch| self.play.send_watched(request, watch))?;
        if let (Some(odds), Request::Odds(asked)) = (reply.odds, request) {
            self.page.odds_from_here(*odds, !asked.measures.is_empty())?;
        }
        if let Some(advice) = reply.advise {
            self.page.advice(&advice, reply.needs.as_ref().map_or(&[], Prompt::options))?;
        }
        Ok(())
    }

    fn send(&mut self, request: &Request, passes: fn(&Prompt) -> bool) -> Result<Then, Failure> {
        let mark = self.play.requests();
        let reply = self.play.send(request)?;
        self.marks.push(mark);
        self.undone.clear();
        self.go_on(reply, passes)
    }

    /// Gives the usual answer to each question that `passes`, saves, and tells what has happened.
    fn go_on(&mut self, mut reply: Reply, passes: fn(&Prompt) -> bool) -> Result<Then, Failure> {
        let (mut story, warnings) = (Vec::new(), reply.warnings.clone());
        let stopped = loop {
            story.append(&mut reply.story);
            let Some(prompt) = reply.needs.as_ref().filter(|prompt| passes(prompt)) else {
                break None;
            };
            match self.play.send(&usual(prompt)) {
                Ok(next) => reply = next,
                Err(error) => break Some(error.into()),
            }
        };
        let unsaved = self.file.as_mut().and_then(|file| file.keep(self.play).err());
        if story.iter().any(|line| line.depth == 0) {
            self.declared.clear();
        }
        self.page.story(&story)?;
        self.page.warnings(&warnings)?;
        stopped.map(|failure| self.page.refusal(&failure)).transpose()?;
        unsaved.map(|failure| self.page.unsaved(&failure)).transpose()?;
        Ok(Then::Ask)
    }

    /// Goes back by so many lines of his; in a resumed play, by so many questions.
    fn undo(&mut self, times: usize) -> Result<Then, Failure> {
        let most = self.marks.len() + self.marks.first().copied().unwrap_or(self.play.requests());
        kostky::Error::check_range("undo", times as f64, 1.0..=most.max(1) as f64)?;
        let mut reply = self.play.reply().clone();
        for time in 0..times {
            if time > 0 && self.play.requests() == 0 {
                break;
            }
            let requests = self.marks.last().map_or(1, |mark| self.play.requests() - mark);
            let before = self.play.requests();
            reply = self.play.send(&Request::Undo(requests))?;
            self.marks.pop();
            self.undone.push(before);
            while self.play.requests() > 0 && reply.needs.as_ref().is_some_and(is_obvious) {
                reply = self.play.send(&Request::Undo(1))?;
            }
        }
        self.page.taken_back(&reply, self.play.words())?;
        self.go_on(reply, is_obvious)?;
        Ok(self.show_all_again())
    }

    /// Makes so many of his lines again; in a resumed play, so many requests.
    fn redo(&mut self, times: usize) -> Result<Then, Failure> {
        let (lines, first) = (self.undone.len().min(times), self.play.requests());
        let mut ends = Vec::from_iter(self.undone.iter().rev().take(lines).copied());
        let last = ends.last().unwrap_or(&first).saturating_add(times - lines);
        let reply = self.play.send(&Request::Redo(last.saturating_sub(first)))?;
        self.undone.truncate(self.undone.len() - lines);
        ends.retain(|end| *end < last);
        self.marks.extend([first].into_iter().chain(ends));
        self.go_on(reply, is_obvious)
    }

    fn save_as(&mut self, path: &str) -> Result<(), Failure> {
        let lang = self.play.words().lang();
        if path.is_empty() && self.file.is_none() {
            return Err(Failure::Usage(say!(lang, "write-save-file")));
        }
        // A path that is dragged into a terminal comes in quotes.
        let unquoted =
            ['"', '\''].iter().find_map(|quote| path.strip_prefix(*quote)?.strip_suffix(*quote));
        let path = Path::new(unquoted.unwrap_or(path));
        if !path.as_os_str().is_empty() && !self.file.as_ref().is_some_and(|file| file.is(path)) {
            let mut file = SaveFile::take(path, None, lang)?;
            file.keep(self.play)?;
            self.file = Some(file);
        }
        self.save_and_say_where()
    }

    fn save_and_say_where(&mut self) -> Result<(), Failure> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.finish(self.play)?;
        Ok(self.page.saved_in(file.path())?)
    }

    fn show_all_again(&mut self) -> Then {
        (self.board, self.declared) = Default::default();
        Then::Ask
    }

    /// Shows what he needs for his answer, and has not seen.
    fn ask(&mut self) -> io::Result<()> {
        let reply = self.play.reply();
        let is_resting = matches!(reply.needs, None | Some(Prompt::Choice { .. }));
        if (is_resting && reply.board != self.board) || self.board.is_empty() {
            self.page.board(&reply.board, reply.needs.as_ref().and_then(Prompt::who))?;
            self.board.clone_from(&reply.board);
        }
        match &reply.needs {
            Some(Prompt::Choice { options, declared, .. }) => {
                let news = Vec::from_iter(declared.iter().filter(|it| !self.declared.contains(it)));
                self.page.declared(&news)?;
                self.declared.clone_from(declared);
                self.page.options(options, Page::FEW_OPTIONS)
            }
            Some(Prompt::Dice { .. }) => Ok(()),
            Some(other) => {
                self.page.line(other.label())?;
                self.page.options(other.options(), Page::FEW_OPTIONS)
            }
            None => self.page.ending(reply, self.play.words()),
        }
    }
}

/// A question with one answer, or the lot that only a tactic casts.
fn is_obvious(prompt: &Prompt) -> bool {
    match prompt {
        Prompt::Dice { purpose, .. } => purpose == "target",
        choice => choice.options().len() == 1,
    }
}

fn usual(prompt: &Prompt) -> Request {
    if let Prompt::Dice { .. } = prompt { Request::Throw } else { Request::Option(0) }
}

fn last_round(mut log: Reply) -> Reply {
    log.story.drain(..log.story.iter().rposition(|line| line.depth == 0).unwrap_or(0));
    log
}
