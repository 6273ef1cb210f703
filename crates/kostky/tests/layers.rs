//! The crate's own shape: arrows point down, and our games have no private way in.

use std::{fs, path::Path};

// Our games, compiled as part of another crate, where `crate::` reaches only public names.
use kostky::*;
#[path = "../src/games/mod.rs"]
#[allow(dead_code, unreachable_pub, unused_imports)]
mod games;

fn sources(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| sources(&file.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

/// The first step of each path in each `use crate::…`.
fn imports(source: &str) -> Vec<String> {
    let mut found = Vec::new();
    for rest in source.split("use crate::").skip(1) {
        let mut depth = 0;
        let outermost = rest.split(';').next().unwrap().trim_start_matches('{').split(|c| {
            depth += i32::from(c == '{') - i32::from(c == '}');
            c == ',' && depth == 0
        });
        let steps = outermost.filter_map(|path| path.trim().split([':', '}']).next());
        found.extend(steps.filter(|step| !step.is_empty()).map(String::from));
    }
    found
}

#[test]
fn each_module_uses_only_those_before_it() {
    let lines = include_str!("../src/lib.rs").lines().map(|line| line.trim_start_matches("pub "));
    let modules: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut checked = 0;
    for (at, module) in modules.iter().enumerate().filter(|(_, module)| **module != "games") {
        for import in imports(&sources(&Path::new("src").join(module))) {
            assert!(modules[..at].contains(&import.as_str()), "`{module}` uses `{import}`");
            checked += 1;
        }
    }
    assert!(checked > 60, "only {checked} imports were found");
}
