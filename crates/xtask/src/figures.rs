//! Draws `docs/figures/` afresh.

use anyhow::Result;
use xshell::{Shell, cmd};

const FOLDER: &str = "docs/figures";

/// Runs every example, so that a new one cannot be forgotten. Those that draw nothing are quick.
pub(crate) fn draw(shell: &Shell) -> Result<()> {
    let cargo = std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into());
    cmd!(shell, "{cargo} build --release --package kostky-workspace --examples").run()?;
    for file in shell.read_dir("examples")? {
        if let Some(name) = file.file_stem().filter(|_| file.extension() == Some("rs".as_ref())) {
            let example = ["--package", "kostky-workspace", "--example"];
            cmd!(shell, "{cargo} run --quiet --release {example...} {name} -- {FOLDER}").run()?;
        }
    }
    Ok(())
}
