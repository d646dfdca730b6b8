//! Runs one process, and judges it by how it ends.

use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use super::report::{Measurement, Run, Verdict};
use crate::interruption;
use crate::process::{Ended, run_for_records};

/// With this set, a sample also prints its measurements as records.
const RECORDS_VARIABLE: &str = "CUDA_SAMPLES_RECORDS";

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
                let (verdict, output, measurements) = match execute(words, timeout) {
                    Ok((ended, measurements)) => {
                        let (verdict, output) = judge(ended, timeout);
                        (verdict, output, measurements)
                    }
                    Err(error) => {
                        let output = format!("cannot run {}: {error}", words[0].display());
                        (Verdict::Crashed, output, Vec::new())
                    }
                };
                let seconds = start.elapsed().as_secs_f64();
                Run { seconds, measurements, ..run.clone().ended(verdict, &output) }
            }
        }
    }
}

fn execute(words: &[OsString], timeout: Duration) -> io::Result<(Ended, Vec<Measurement>)> {
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).env(RECORDS_VARIABLE, "1");
    run_for_records(command, timeout)
}

fn judge(Ended { status, output }: Ended, timeout: Duration) -> (Verdict, String) {
    if let Some(signal) = interruption::received().filter(|_| !status.is_some_and(|s| s.success()))
    {
        return (Verdict::Failed, format!("{output}interrupted by {signal}"));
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
    (verdict, output + &epilogue)
}
