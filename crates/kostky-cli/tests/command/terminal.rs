//! `play` at a real pseudo-terminal.

use std::process::Command;

use rexpect::{process::WaitStatus, session::PtySession};

use crate::{example, play::folder};

fn press(terminal: &mut PtySession, keys: &str) {
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
}

/// What is shown up to `text`, and on to where the editor is ready for the next line.
fn shown(terminal: &mut PtySession, text: &str) -> String {
    const READY: &str = "\x1b[?2004h";
    terminal.exp_string(text).unwrap() + text + &terminal.exp_string(READY).unwrap()
}

#[test]
fn the_prompt_has_colour_completion_and_history() {
    let folder = folder(example("party-encounter"));
    let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
    command.env("LANGUAGE", "en");
    command.args(["play", "--seed=1", "--control=Naria"]).arg(folder.path().join("fight"));
    command.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    assert!(shown(&mut terminal, "wound orc").contains("\x1b[32m"));

    press(&mut terminal, "wound arc\t");
    terminal.exp_string("her ").unwrap();
    press(&mut terminal, "\r");
    assert!(shown(&mut terminal, "Round 2").contains("Naria attacks archer"));

    // Ctrl-C drops the line, not the play.
    press(&mut terminal, "nonsense\x03");
    shown(&mut terminal, "Ctrl-D leaves");
    press(&mut terminal, "undo\r");
    shown(&mut terminal, "Taken back. Round 1.");
    press(&mut terminal, "\x1b[A\x1b[A\r");
    assert!(shown(&mut terminal, "Round 2").contains("Naria attacks archer"));

    press(&mut terminal, "auto\r");
    shown(&mut terminal, "The end. ");
    press(&mut terminal, "\x04");
    terminal.exp_eof().unwrap();
    assert!(matches!(terminal.process().wait(), Ok(WaitStatus::Exited(_, 0))));
}
