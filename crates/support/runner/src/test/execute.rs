//! Runs one process, and judges it by how it ends.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::report::{Run, Verdict};
use crate::interruption;
use crate::process::{Ended, run_with_timeout};

pub(super) enum Job {
    /// A program and its arguments. They never pass through a shell.
    Command(Run, Vec<OsString>),
    /// There is nothing to run.
    Decided(Run),
}

impl Job {
    pub(super) fn run(&self, timeout: Duration) -> Run {
        match self {
            Self::Decided(run) => run.clone(),
            Self::Command(run, words) => {
                let start = Instant::now();
                let unstarted = |error| {
                    (Verdict::Crashed, format!("cannot run {}: {error}", words[0].display()))
                };
                let (verdict, output) = execute(words, timeout).unwrap_or_else(unstarted);
                Run {
                    seconds: start.elapsed().as_secs_f64(),
                    ..run.clone().ended(verdict, &output)
                }
            }
        }
    }
}

fn execute(words: &[OsString], timeout: Duration) -> io::Result<(Verdict, String)> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    let Ended { status, output } = run_with_timeout(command, timeout)?;
    if let Some(signal) = interruption::received().filter(|_| !status.is_some_and(|s| s.success()))
    {
        return Ok((Verdict::Failed, format!("{output}interrupted by {signal}")));
    }
    let (verdict, epilogue) = match status {
        Some(status) => match status.code() {
            Some(0) => (Verdict::Passed, String::new()),
            Some(1) => (Verdict::Failed, String::new()),
            Some(2) => (Verdict::Waived, String::new()),
            _ => (Verdict::Crashed, format!("ended with {status}")),
        },
        None => (Verdict::TimedOut, format!("stopped after {} s", timeout.as_secs_f64())),
    };
    Ok((verdict, output + &epilogue))
}
