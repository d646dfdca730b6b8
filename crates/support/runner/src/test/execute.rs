//! Runs one process, and judges it by how it ends.

use std::ffi::OsString;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use super::report::{Run, Verdict};

/// A run's output is cut to this much of its end.
const KEPT_BYTES: u64 = 64 << 10;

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
    // A file and not a pipe, which a hung process's children could hold open for ever.
    let mut log = tempfile::tempfile()?;
    let mut child = Command::new(&words[0])
        .args(&words[1..])
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?)
        .spawn()?;
    let (verdict, epilogue) = match child.wait_timeout(timeout)? {
        Some(status) => match status.code() {
            Some(0) => (Verdict::Passed, String::new()),
            Some(1) => (Verdict::Failed, String::new()),
            Some(2) => (Verdict::Waived, String::new()),
            _ => (Verdict::Crashed, format!("ended with {status}")),
        },
        None => {
            kill_descendants(&child.id().to_string());
            child.kill()?;
            // A process stuck in a dead GPU's driver may never end, so this wait has a limit too.
            child.wait_timeout(Duration::from_secs(5))?;
            (Verdict::TimedOut, format!("stopped after {} s", timeout.as_secs_f64()))
        }
    };
    let mut output = Vec::new();
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(KEPT_BYTES)))?;
    log.take(KEPT_BYTES).read_to_end(&mut output)?;
    Ok((verdict, format!("{}{epilogue}", String::from_utf8_lossy(&output))))
}

/// A sanitizer runs the sample as its grandchild, which would go on holding the GPU. A process group
/// would reach it too, but would also keep Ctrl-C from it. Where there is no pgrep, it is left.
fn kill_descendants(parent: &str) {
    let children = Command::new("pgrep").args(["-P", parent]).output().map(|output| output.stdout);
    for child in String::from_utf8_lossy(&children.unwrap_or_default()).split_whitespace() {
        // Stopped first, so that it starts nothing new when its own children end.
        let signal = |name| Command::new("kill").args([name, child]).output();
        let _ = signal("-STOP");
        kill_descendants(child);
        let _ = signal("-KILL");
    }
}

pub(super) fn find_sanitizer() -> Result<PathBuf> {
    let toolkits = std::env::var_os("CUDA_PATH").into_iter().chain(["/usr/local/cuda".into()]);
    let installed = toolkits.map(|toolkit| Path::new(&toolkit).join("bin/compute-sanitizer"));
    let mut candidates = ["compute-sanitizer".into()].into_iter().chain(installed);
    let found = candidates
        .find(|program: &PathBuf| Command::new(program).arg("--version").output().is_ok());
    found.context("compute-sanitizer is not installed; it comes with the CUDA toolkit, which goes on the path or in CUDA_PATH")
}
