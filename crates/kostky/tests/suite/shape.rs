//! The shape that docs/design.md gives `dice-core` and the two fight crates, and the indexes that point into them.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// From the top down.
const LAYERS: [&str; 5] = ["format", "tactic", "fight", "rules", "sheet"];
const CRATES: [&str; 2] = ["drd-k6-combat", "nwod-homerules"];

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// Each file's code without its comments, by the name of its module.
fn modules(game: &str, layer: &str) -> BTreeMap<String, String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../{game}/src/{layer}"));
    let module = |path: PathBuf| {
        let text = read(&path);
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        (path.file_stem().unwrap().to_str().unwrap().into(), Vec::from_iter(code).join("\n"))
    };
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.is_file()).map(module).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What follows each `start`, to the end of its statement.
fn after<'a>(code: &'a str, start: &'a str) -> impl Iterator<Item = &'a str> {
    code.split(start).skip(1).map(|rest| rest.split(';').next().unwrap())
}

#[test]
fn no_import_runs_upward() {
    for game in CRATES {
        for (depth, layer) in LAYERS.iter().enumerate() {
            for (module, code) in modules(game, layer) {
                for path in after(&code, "crate::") {
                    let used = words(path).next().unwrap();
                    assert!(
                        LAYERS[depth + 1..].contains(&used),
                        "{game}/{layer}/{module} uses {used}"
                    );
                }
            }
        }
    }
}

/// From the bottom up.
fn core_folders() -> Vec<&'static str> {
    let index =
        include_str!("../../../dice-core/src/lib.rs").split_once("// The folders").unwrap().1;
    after(index, "mod ").collect()
}

#[test]
fn each_folder_of_dice_core_uses_only_those_before_it() {
    let (folders, index) = (core_folders(), read("../dice-core/src/lib.rs"));
    assert!(folders.len() > 8);
    for (at, folder) in folders.iter().enumerate() {
        let above = &folders[at + 1..];
        let exports =
            after(&index, "pub use ").filter(|it| above.contains(&words(it).next().unwrap()));
        let forbidden = BTreeSet::from_iter(exports.flat_map(words).chain(above.iter().copied()));
        for (module, code) in modules("dice-core", folder) {
            let upward =
                after(&code, "use crate::").flat_map(words).find(|it| forbidden.contains(it));
            assert_eq!(upward, None, "{folder}/{module}");
        }
    }
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let fights = CRATES.into_iter().flat_map(|game| LAYERS.map(|layer| (game, layer)));
    // Not `exact`, where a subgame is solved within a path of the game around it.
    let core = core_folders().into_iter().filter(|it| *it != "exact").map(|it| ("dice-core", it));
    for (game, layer) in fights.chain(core) {
        let mut files = modules(game, layer);
        let index = files.remove("mod").unwrap();
        let mut home = BTreeMap::from_iter(files.keys().map(|name| (&**name, &**name)));
        for export in after(&index, "use ") {
            let module = words(export).next().unwrap();
            home.extend(
                words(export).filter(|it| !files.contains_key(*it)).map(|item| (item, module)),
            );
        }
        let uses = |code| -> BTreeSet<&str> {
            after(code, "use super::")
                .flat_map(words)
                .filter_map(|it| home.get(it).copied())
                .collect()
        };
        let mut left = BTreeMap::from_iter(files.iter().map(|(name, code)| (&**name, uses(code))));
        while let Some(lowest) = left
            .keys()
            .copied()
            .find(|it| left[it].iter().all(|used| used == it || !left.contains_key(used)))
        {
            left.remove(lowest);
        }
        assert!(left.is_empty(), "{game}/{layer}: {left:#?}");
    }
}

#[test]
fn the_indexes_name_functions_that_are_there() {
    for page in ["../../docs/drd-k6.md", "../../docs/nwod.md"] {
        let text = read(page);
        let entries =
            Vec::from_iter(text.split(['|', ';']).filter(|it| it.contains("](../crates/")));
        assert!(entries.len() > 10);
        for entry in entries {
            let (names, link) = entry.split_once(" in [").unwrap();
            let code = read(link.split(['(', ')']).nth(1).unwrap().replace("../crates", ".."));
            for name in words(names) {
                assert!(
                    ["fn", "struct"].iter().any(|it| code.contains(&format!("{it} {name}"))),
                    "{entry}"
                );
            }
        }
    }
}
