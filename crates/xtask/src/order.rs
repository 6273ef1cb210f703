//! Puts like functions side by side, since gzip sees only 32 kB back.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use wasm_encoder::{NameMap, NameSection, Section};
use wasmparser::{Parser, Payload};

/// Functions are alike if they share runs of this many bytes.
const RUN: usize = 6;
/// A run that more functions than this have says nothing about any of them.
const COMMON: usize = 100;
/// After this many bytes, a function's pull has halved.
const HALF_LIFE: f64 = 6000.0;

/// The module, which must have no names, with names that sort its functions into that order.
pub(crate) fn named_by_likeness(module: &[u8]) -> Result<Vec<u8>> {
    let (mut imports, mut bodies) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            // The module imports only functions.
            Payload::ImportSection(section) => imports = section.count(),
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }
    let mut names = NameMap::new();
    for (function, place) in (imports..).zip(places(&bodies)) {
        names.append(function, &format!("f{place:06}"));
    }
    let (mut section, mut named) = (NameSection::new(), module.to_vec());
    section.functions(&names);
    section.append_to(&mut named);
    Ok(named)
}

/// Each function's place. The next is always the one most like the last few.
fn places(bodies: &[&[u8]]) -> Vec<usize> {
    let mut owners: HashMap<&[u8], Vec<usize>> = HashMap::new();
    let mut runs = vec![Vec::new(); bodies.len()];
    for (function, body) in bodies.iter().enumerate() {
        let mut seen = HashSet::new();
        runs[function].extend(body.windows(RUN).filter(|run| seen.insert(*run)));
        runs[function].iter().for_each(|run| owners.entry(run).or_default().push(function));
    }

    let (mut places, mut pull) = (vec![0; bodies.len()], vec![0.0; bodies.len()]);
    let mut left: Vec<usize> = (0..bodies.len()).collect();
    for place in 0..bodies.len() {
        let likeness = |at: &usize| pull[left[*at]] / (runs[left[*at]].len() + 20) as f64;
        let best = (0..left.len()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let next = left.swap_remove(best.unwrap_or(0));
        places[next] = place;
        let fade = 0.5_f64.powf(bodies[next].len() as f64 / HALF_LIFE);
        pull.iter_mut().for_each(|pull| *pull *= fade);
        for sharers in runs[next].iter().map(|run| &owners[run]).filter(|all| all.len() < COMMON) {
            sharers.iter().for_each(|other| pull[*other] += 1.0 / sharers.len() as f64);
        }
    }
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn like_functions_become_neighbours() {
        let bodies = ["roll to hit 1", "take damage 1", "roll to hit 2", "take damage 2"];
        let places = super::places(&bodies.map(str::as_bytes));
        assert_eq!([places[0].abs_diff(places[2]), places[1].abs_diff(places[3])], [1, 1]);
    }
}
