//! Collects what the process prints.
//!
//! The driver prints a kernel's lines through the C library, which Rust's `stdout` knows nothing of.
//! So this points the file descriptor itself at a pipe.

use std::io::{self, PipeWriter, Write};
use std::thread;

use anyhow::{Context, anyhow, ensure};
use harness::Result;
use libc::c_int;

const STDOUT: c_int = 1;

/// A kernel's line cannot hold one, since it is a C string.
const MARK: char = '\0';

/// What is printed while `work` runs.
pub(crate) fn stdout_of(work: impl FnOnce() -> Result<()>) -> Result<String> {
    let (reader, writer) = io::pipe()?;
    // A pipe holds only so much, so it is read meanwhile.
    let reading = thread::spawn(move || io::read_to_string(reader));

    // SAFETY: it only makes a second descriptor for standard output.
    let original = unsafe { libc::dup(STDOUT) };
    ensure!(original >= 0, "standard output cannot be captured: {}", io::Error::last_os_error());
    make_stdout(into_descriptor(writer));
    // Rust keeps text that it could not write, as to a closed pipe. A mark sets that apart.
    let result = writeln!(io::stdout(), "{MARK}").map_err(Into::into).and_then(|()| work());
    make_stdout(original);

    let text = reading.join().map_err(|_| anyhow!("the reader panicked"))?;
    result?;
    let text = text.context("reading what the kernel printed")?;
    Ok(text.rsplit(MARK).next().unwrap_or_default().trim_start().to_owned())
}

/// Flushes standard output, and moves `descriptor` into its place.
fn make_stdout(descriptor: c_int) {
    let _ = io::stdout().flush();
    // SAFETY: a null stream means all of them, descriptor 1 stays open, and nothing else owns the other.
    unsafe {
        libc::fflush(std::ptr::null_mut());
        libc::dup2(descriptor, STDOUT);
        libc::close(descriptor);
    }
}

#[cfg(unix)]
fn into_descriptor(writer: PipeWriter) -> c_int {
    std::os::fd::IntoRawFd::into_raw_fd(writer)
}

#[cfg(windows)]
fn into_descriptor(writer: PipeWriter) -> c_int {
    let handle = std::os::windows::io::IntoRawHandle::into_raw_handle(writer);
    // SAFETY: the handle is open, and the descriptor becomes its only owner.
    unsafe { libc::open_osfhandle(handle as isize, libc::O_WRONLY) }
}
