//! Prints the report so far when a signal or an abort ends the run.

use std::{io, thread};

use signal_hook::consts::{SIGABRT, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{self, emulate_default_handler, signal_name};

use crate::output::{Ending, Status};

/// Enough for a thread that only prints.
const STACK_BYTES: usize = 256 << 10;

/// From now on, `ending` is printed however the process is asked to stop.
pub(crate) fn watch(ending: &Ending) -> io::Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM])?;
    let interrupted = ending.clone();
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        for signal in &mut signals {
            let name = signal_name(signal).unwrap_or_default();
            interrupted.print(Status::Failed, Some(format!("interrupted by {name}")));
            // So that a shell sees the signal, and stops its script too.
            let _ = emulate_default_handler(signal);
        }
    })?;

    let aborted = ending.clone();
    let report_abort = move || {
        let advice = aborted.usage.try_lock().and_then(|usage| usage.advice_on_memory());
        let reason = "the host aborted, which usually means that its memory ran out";
        aborted.print(Status::Failed, Some(format!("{reason}{}", advice.unwrap_or_default())));
        low_level::exit(Status::Failed as i32)
    };
    // SAFETY: Rust raises this signal by a call to `abort` once an allocation has failed and returned,
    // so it interrupts nothing. The handler never returns to that code.
    unsafe { low_level::register(SIGABRT, report_abort) }.map(drop)
}
