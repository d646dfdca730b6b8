//! Runs a process with a time limit.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use wait_timeout::ChildExt;

use crate::interruption;

/// A process's output is cut to this much of its end.
const KEPT_BYTES: usize = 64 << 10;

/// While it runs this much is kept, so that its records do not crowd out its text.
const GATHERED_BYTES: usize = 4 << 20;

/// A line of JSON that is meant for this program starts with it, as in RFC 7464.
#[doc(hidden)]
pub const RECORD_SEPARATOR: char = '\x1e';

/// How often a wait looks for an interruption.
const POLL: Duration = Duration::from_millis(50);

/// How long a killed process gets to end, and its last output to arrive.
const GRACE: Duration = Duration::from_millis(300);

/// How a process ended.
#[derive(Debug)]
pub struct Ended {
    /// `None` if it ran out of time or a test run was interrupted, and it was killed.
    pub status: Option<ExitStatus>,
    /// The end of its standard output and standard error, in the order in which it wrote them.
    pub output: String,
}

/// Runs `command` with no input. After `timeout`, it is killed with all that it has started.
pub fn run_with_timeout(command: Command, timeout: Duration) -> io::Result<Ended> {
    let Ended { status, output } = gather(command, timeout)?;
    Ok(Ended { status, output: end_of(&output) })
}

/// The same, and takes out of the output each line that is a [`RECORD_SEPARATOR`] and an `R` in JSON.
#[doc(hidden)]
pub fn run_for_records<R: DeserializeOwned>(
    command: Command,
    timeout: Duration,
) -> io::Result<(Ended, Vec<R>)> {
    let Ended { status, output } = gather(command, timeout)?;
    let mut text = String::new();
    let mut records = Vec::new();
    for line in output.split_inclusive('\n') {
        let parts = line.split_once(RECORD_SEPARATOR);
        match parts.and_then(|(before, json)| Some((before, serde_json::from_str(json).ok()?))) {
            Some((before, record)) => {
                text += before;
                records.push(record);
            }
            None => text += line,
        }
    }
    Ok((Ended { status, output: end_of(&text) }, records))
}

fn end_of(output: &str) -> String {
    output[output.ceil_char_boundary(output.len().saturating_sub(KEPT_BYTES))..].into()
}

fn gather(mut command: Command, timeout: Duration) -> io::Result<Ended> {
    let (mut reader, writer) = io::pipe()?;
    let mut child =
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
    // It holds the pipe's other end.
    drop(command);

    // The process's own children may keep the pipe open for ever, so nothing waits long for its end.
    let kept = Arc::new(Mutex::new(VecDeque::<u8>::new()));
    let (reading, read_all) = mpsc::channel::<()>();
    let tail = Arc::clone(&kept);
    thread::spawn(move || {
        let _until_the_end = reading;
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = reader.read(&mut chunk) {
            let mut tail = tail.lock().expect("no holder panics");
            tail.extend(&chunk[..length]);
            let surplus = tail.len().saturating_sub(GATHERED_BYTES);
            tail.drain(..surplus);
        }
    });

    let status = wait(&mut child, timeout)?;
    if status.is_none() {
        kill_descendants(&child.id().to_string());
        child.kill()?;
        // A process stuck in a dead GPU's driver may never end, so this wait has a limit too.
        let patience =
            if interruption::received().is_some() { GRACE } else { Duration::from_secs(5) };
        child.wait_timeout(patience)?;
    }
    let _ = read_all.recv_timeout(GRACE);
    let output =
        String::from_utf8_lossy(kept.lock().expect("no holder panics").make_contiguous()).into();
    Ok(Ended { status, output })
}

fn wait(child: &mut Child, timeout: Duration) -> io::Result<Option<ExitStatus>> {
    let deadline = Instant::now() + timeout;
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        let status = child.wait_timeout(left.min(POLL))?;
        if status.is_some() || left <= POLL || interruption::received().is_some() {
            return Ok(status);
        }
    }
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
