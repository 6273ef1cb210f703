//! Builds the WebAssembly module, as small as it can be sent. docs/performance.md gives its size.

use std::path::{Path, PathBuf};

use anyhow::Result;
use walrus::{FunctionKind, ir::Unreachable};
use xshell::{Shell, cmd};

use crate::{npm::NPM, order};

const TARGET: &str = "wasm32-unknown-unknown";

/// Functions that only word a panic. Here nobody hears one, and it ends in a trap either way.
const PANICS: &[&str] = &[
    "alloc::alloc::handle_alloc_error",
    "alloc::raw_vec::capacity_overflow",
    "alloc::raw_vec::handle_error",
    "core::cell::panic_",
    "core::option::expect_failed",
    "core::option::unwrap_failed",
    "core::panicking::",
    "core::result::unwrap_failed",
    "core::slice::index::slice_index_fail",
    "core::str::slice_error_fail",
];

/// `KOSTKY_WASM_TOOLCHAIN` may name a folder whose `bin` has a Rust with the WebAssembly target.
pub(crate) fn compile(shell: &Shell) -> Result<PathBuf> {
    let flags = [
        // Small functions that resemble each other compress better than one that has swallowed all.
        "-Cllvm-args=-inline-max-stacksize=48".into(),
        "-Csymbol-mangling-version=v0".into(),
        // Keeps the builder's own folders out of the module.
        format!("--remap-path-prefix={}=", home::cargo_home()?.display()),
    ];
    let mut build = cmd!(
        shell,
        "cargo build --locked -p kostky-wasm --profile wasm --target {TARGET} --target-dir target/wasm"
    )
    .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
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
    for function in output.wasm_mut().funcs.iter_mut() {
        // A crate's name is followed by its hash in brackets.
        let name: String =
            function.name.iter().flat_map(|n| n.split(['[', ']']).step_by(2)).collect();
        if let FunctionKind::Local(function) = &mut function.kind
            && PANICS.iter().any(|panic| name.starts_with(panic))
        {
            function.builder_mut().func_body().instr_at(0, Unreachable {});
        }
    }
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
        "-Oz --one-caller-inline-max-function-size=20 --skip-pass=merge-similar-functions \
        --skip-pass=local-cse --strip-debug --strip-producers --strip-target-features",
    )?;
    shell.write_file(out, order::named_by_likeness(&shell.read_binary_file(out)?)?)?;
    Ok(wasm_opt(out, "--reorder-functions-by-name --strip-debug")?)
}
