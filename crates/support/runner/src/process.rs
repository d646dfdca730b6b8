//! Runs a process with a time limit.

use std::io::{self, Read, Seek, SeekFrom};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use wait_timeout::ChildExt;

/// A process's output is cut to this much of its end.
const KEPT_BYTES: u64 = 64 << 10;

/// How a process ended.
#[derive(Debug)]
pub struct Ended {
    /// `None` if it ran out of time, and was killed.
    pub status: Option<ExitStatus>,
    /// The end of its standard output and standard error, in the order in which it wrote them.
    pub output: String,
}

/// Runs `command` with no input. After `timeout`, it is killed with all that it has started.
///
/// The error is of the kind `NotFound` only if the program is.
pub fn run_with_timeout(command: &mut Command, timeout: Duration) -> io::Result<Ended> {
    // A file and not a pipe, which a hung process's children could hold open for ever.
    let mut log = tempfile::tempfile().map_err(io::Error::other)?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut child = command.spawn()?;
    let status = child.wait_timeout(timeout)?;
    if status.is_none() {
        kill_descendants(&child.id().to_string());
        child.kill()?;
        // A process stuck in a dead GPU's driver may never end, so this wait has a limit too.
        child.wait_timeout(Duration::from_secs(5))?;
    }
    let mut output = Vec::new();
    log.seek(SeekFrom::Start(log.metadata()?.len().saturating_sub(KEPT_BYTES)))?;
    log.take(KEPT_BYTES).read_to_end(&mut output)?;
    Ok(Ended { status, output: String::from_utf8_lossy(&output).into_owned() })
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
