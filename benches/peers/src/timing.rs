use std::{process::Command, time::Instant};

/// The seconds that each of `count` things took within `work`.
pub fn each(count: u64, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() / count as f64
}

/// The seconds that icepool takes for a question, whose answer must be `mean`.
pub fn icepool(question: &str, mean: f64) -> f64 {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/icepool_peer.py");
    let output = Command::new("python3").args([script, question]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout).unwrap();
    let numbers: Vec<f64> = text.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert!((numbers[1] / mean - 1.0).abs() < 1e-3, "icepool has {}, not {mean}", numbers[1]);
    numbers[0]
}

/// Times both by turns, and prints the best of three.
pub fn row(
    work: &str,
    against: &str,
    mut ours: impl FnMut() -> f64,
    mut theirs: impl FnMut() -> f64,
) {
    if is_wanted(work) {
        let times = [(); 3].map(|()| (ours(), theirs()));
        let (ours, theirs) =
            times.into_iter().fold((f64::MAX, f64::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        println!(
            "| {work} | {} | {against} | {} | {:.2}× |",
            shown(ours),
            shown(theirs),
            theirs / ours
        );
    }
}

/// The same for a peer so slow that it runs only once.
pub fn row_against(work: &str, against: &str, ours: impl FnMut() -> f64, theirs: impl Fn() -> f64) {
    let mut once = None;
    row(work, against, ours, || *once.get_or_insert_with(&theirs));
}

fn is_wanted(work: &str) -> bool {
    let words: Vec<_> = std::env::args().skip(1).collect();
    words.is_empty() || words.iter().any(|word| work.contains(word))
}

fn shown(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= *size).unwrap_or((1e-9, "ns"));
    format!("{:.*} {unit}", usize::from(seconds / size < 20.0), seconds / size)
}
