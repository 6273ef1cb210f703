//! `cargo xtask TASK`: the builds that cargo alone cannot do.

mod copies;
mod figures;
mod module;
mod npm;
mod order;
mod panics;

use anyhow::{Result, bail};
use xshell::Shell;

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."));
    match std::env::args().nth(1).as_deref() {
        Some("figures") => figures::draw(&shell),
        Some("npm") => npm::build(&shell),
        _ => bail!("usage: cargo xtask figures|npm"),
    }
}
