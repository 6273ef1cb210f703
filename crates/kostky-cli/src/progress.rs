//! A progress bar on long work, and Ctrl-C.

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow,
    process,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError::Timeout},
    },
    thread,
    time::Duration,
};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use kostky::{Lang, engine::Watch};

use crate::language::say;

/// The exit code that shells give to a command ended by Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;
/// Work that is over by then shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

static STOP: AtomicBool = AtomicBool::new(false);

/// From now on, one Ctrl-C asks the work to stop, and a second ends the process.
pub(crate) fn catch_ctrl_c() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        if STOP.swap(true, Relaxed) {
            process::exit(INTERRUPTED.into());
        }
    })
}

pub(crate) fn interrupted() -> bool {
    STOP.load(Relaxed)
}

/// Does `work`, with a bar up to `total` if standard error is a terminal.
pub(crate) fn show<T>(total: Option<u64>, lang: Lang, work: impl FnOnce(Watch<'_>) -> T) -> T {
    let done = &AtomicU64::new(0);
    thread::scope(|scope| {
        // Dropping the sender tells the bar that the work is over.
        let (_working, over) = mpsc::channel();
        if io::stderr().is_terminal() {
            scope.spawn(move || draw(total, done, &over, lang));
        }
        work(&|more| {
            done.fetch_add(more, Relaxed);
            if interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })
}

fn draw(total: Option<u64>, done: &AtomicU64, over: &Receiver<()>, lang: Lang) {
    if over.recv_timeout(PATIENCE) != Err(Timeout) {
        return;
    }
    let bar = total.map_or_else(ProgressBar::new_spinner, ProgressBar::new);
    while over.recv_timeout(REDRAW) == Err(Timeout) {
        // Until anything is done, there is no telling how long it will take.
        let template = match (total, done.load(Relaxed)) {
            (Some(_), 1..) => "{bar:24} {percent:>3} %  {elapsed}  {msg}",
            _ => "{spinner} {elapsed}  {msg}",
        };
        ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
        bar.set_position(done.load(Relaxed));
        bar.set_message(match (interrupted(), total) {
            (true, _) => {
                say!(lang, "stopping-ctrl-c")
            }
            (false, Some(_)) if bar.position() > 0 => {
                format!("{} {:#}", say!(lang, "time-left"), HumanDuration(bar.eta()))
            }
            (false, _) => say!(lang, "working"),
        });
        bar.tick();
    }
    bar.finish_and_clear();
}
