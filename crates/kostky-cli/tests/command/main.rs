//! The command, as a user runs it.

mod basics;
#[cfg(target_os = "linux")]
mod interrupt;
mod language;
mod output;
mod play;
mod sweeps;
#[cfg(unix)]
mod terminal;

use std::{
    io::Write,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

const POOL: &str = r#"{ "kind": "nwod.pool", "dice": 3 }"#;
/// A name that would steer a terminal, a spreadsheet and a browser.
const ODD_NAME: &str = r#"{ "kind": "k6.fight", "fighters": [
    { "name": "=A\u001b[2J\u009b<b>&", "weapon": "sword" }, { "name": "B", "weapon": "sword" }
] }"#;

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

fn example(name: &str) -> &'static str {
    kostky::EXAMPLES.iter().find(|example| example.name == name).unwrap().toml
}

/// Starts it with the words of `line` and then `more`. It waits for [`feed`] if it reads `-`.
fn start(line: &str, more: &[&str]) -> Child {
    start_in("en", line, more)
}

fn start_in(locale: &str, line: &str, more: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kostky"));
    command.env("LANGUAGE", locale).args(line.split(' ')).args(more);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn feed(mut child: Child, input: &str) -> Child {
    // A command that refuses its arguments is gone before it reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child
}

fn finish(child: Child) -> Ran {
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code(), out, err }
}

fn run(line: &str, input: &str) -> Ran {
    finish(feed(start(line, &[]), input))
}

impl Ran {
    #[track_caller]
    fn text(self) -> String {
        assert_eq!((self.code, self.err.as_str()), (Some(0), ""));
        self.out
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    fn refused_with(self, words: &str) {
        assert_eq!((self.code, self.out.as_str()), (Some(2), ""), "{}", self.err);
        assert!(self.err.contains(words), "{}", self.err);
    }
}
