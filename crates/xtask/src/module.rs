//! Builds the WebAssembly module, as small as it can be sent. docs/performance.md gives its size.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{copies, npm::NPM, order, panics};

const TARGET: &str = "wasm32-unknown-unknown";

/// `KOSTKY_WASM_TOOLCHAIN` may name a folder whose `bin` has a Rust with the WebAssembly target.
pub(crate) fn compile(shell: &Shell) -> Result<PathBuf> {
    // Small functions that resemble each other compress better than one that has swallowed them all.
    let flags = "-Cllvm-args=-inline-max-stacksize=48 -Csymbol-mangling-version=v0";
    let mut build = cmd!(
        shell,
        "cargo build --locked -p kostky-wasm --profile wasm --target {TARGET} --target-dir target/wasm"
    )
    .env("RUSTFLAGS", flags);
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
    let mut output = bindings.omit_default_module_path(false).generate_output()?;
    panics::silence(output.wasm_mut());
    copies::speed_up(output.wasm_mut())?;
    output.emit(folder)
}

pub(crate) fn shrink(shell: &Shell, bound: &Path, out: &Path) -> Result<()> {
    let wasm_opt = |from: &Path, passes: &str| {
        let features = [
            "bulk-memory",
            "nontrapping-float-to-int",
            "sign-ext",
            "reference-types",
            "multivalue",
        ];
        let features = features.map(|feature| format!("--enable-{feature}"));
        let passes = passes.split_whitespace();
        cmd!(shell, "{NPM} exec -- wasm-opt {from} {features...} {passes...} -o {out}").run()
    };
    // What is left out makes the module smaller as it lies, and larger gzipped.
    wasm_opt(
        bound,
        "-Oz --one-caller-inline-max-function-size=20 --always-inline-max-function-size=10 \
        --skip-pass=merge-similar-functions \
        --skip-pass=local-cse --low-memory-unused --strip-debug --strip-producers --strip-target-features",
    )?;
    shell.write_file(out, order::named_by_likeness(&shell.read_binary_file(out)?)?)?;
    Ok(wasm_opt(out, "--reorder-functions-by-name --strip-debug")?)
}
