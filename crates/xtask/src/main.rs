//! `cargo xtask TASK`: the builds that cargo alone cannot do.

mod figures;
mod module;
mod npm;

use anyhow::{Result, bail};
use xshell::Shell;

/// On Windows, npm is a script.
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    match std::env::args().nth(1).as_deref() {
        Some("figures") => figures::draw(&shell),
        Some("npm") => npm::build(&shell),
        _ => bail!("usage: cargo xtask figures|npm"),
    }
}
