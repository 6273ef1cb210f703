//! Builds the WebAssembly module.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::NPM;

const TARGET: &str = "wasm32-unknown-unknown";

/// `KOSTKY_WASM_TOOLCHAIN` may name a folder whose `bin` has a Rust with the WebAssembly target.
pub(crate) fn compile(shell: &Shell) -> Result<PathBuf> {
    let mut build = cmd!(
        shell,
        "cargo build --locked -p kostky-wasm --profile wasm --target {TARGET} --target-dir target/wasm"
    );
    if let Some(toolchain) = std::env::var_os("KOSTKY_WASM_TOOLCHAIN") {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders =
            [Path::new(&toolchain).join("bin")].into_iter().chain(std::env::split_paths(&path));
        build = build.env("PATH", std::env::join_paths(folders)?);
    }
    build.run()?;
    Ok(shell.current_dir().join(format!("target/wasm/{TARGET}/wasm/kostky_wasm.wasm")))
}

/// Writes the module and its JavaScript bindings into a folder.
pub(crate) fn bind(compiled: &Path, folder: &Path) -> Result<()> {
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.input_path(compiled).out_name("kostky").web(true)?.typescript(true);
    bindings.omit_default_module_path(true).generate(folder)
}

pub(crate) fn shrink(shell: &Shell, bound: &Path, out: &Path) -> Result<()> {
    Ok(cmd!(shell, "{NPM} exec -- wasm-opt -O1 --strip-debug {bound} -o {out}").run()?)
}
