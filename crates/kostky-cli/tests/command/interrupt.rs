//! Ctrl-C. Linux shows when a process is ready to catch it, so nothing here guesses at timing.

use std::{
    fs,
    process::{Child, Command},
    thread,
    time::Duration,
};

use crate::{POOL, feed, finish, start};

fn interrupt(child: &Child) {
    const SIGINT: u64 = 1 << 1;
    let is_ready = || {
        thread::sleep(Duration::from_millis(20));
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT != 0
    };
    let ready = (0..3000).any(|_| is_ready());
    let signal = if ready { "INT" } else { "KILL" };
    let kill = format!("kill -{signal} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success() && ready);
}

#[test]
fn ctrl_c_prints_what_there_is_as_partial() {
    for (flags, mark) in [
        ("", "PARTIAL"),
        (" --json", r#""partial":true"#),
        (" --sweep dice=1..9", "PARTIAL"),
        (" --sweep dice=1..9 --csv", "high,partial\n"),
    ] {
        let child = feed(start(&format!("simulate - --trials 1e12{flags}"), &[]), POOL);
        interrupt(&child);
        let ran = finish(child);
        assert_eq!(ran.code, Some(130), "{flags}");
        assert!(ran.out.contains(mark), "{}", ran.out);
    }
}
