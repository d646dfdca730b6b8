//! Keeps the first bug found, with the line of the program that caused it.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Code between the program and this driver. A frame in none of these is the program's.
const LIBRARIES: [&str; 10] = [
    "/rustc/",
    "/rustlib/",
    "/backtrace-",
    "/corosensei-",
    "/cust-0.",
    "/cpu_device/src/",
    "/cuda_loader/src/",
    "/harness/src/",
    "/simt_executor/src/",
    "/simt_host/src/",
];

/// The first bug. It is kept apart from the call's error code, which cust drops when it frees.
#[derive(Default)]
pub(crate) struct Blame {
    first: OnceLock<String>,
    /// A bug that is the first, unless a race turns out to be its cause.
    suspected: OnceLock<String>,
}

impl Blame {
    pub(crate) fn get(&self) -> Option<&str> {
        self.first.get().map(String::as_str)
    }

    /// A bug that says where it is by itself.
    pub(crate) fn kernel(&self, fault: impl Display) {
        self.confirm();
        self.first.get_or_init(|| fault.to_string());
    }

    /// A bug in the driver call that this thread is making.
    pub(crate) fn caller(&self, problem: impl Display, fix: &str) {
        let place = HostLine::here();
        self.kernel(format_args!("{problem}\n  the host made the call at {place}\n  fix: {fix}"));
    }

    pub(crate) fn race(&self, report: String) {
        self.first.get_or_init(|| report);
    }

    pub(crate) fn suspect(&self, fault: impl Display) {
        self.suspected.get_or_init(|| fault.to_string());
    }

    pub(crate) fn confirm(&self) {
        self.suspected.get().map(|suspected| self.first.get_or_init(|| suspected.clone()));
    }
}

/// The line of the program that is calling the driver.
///
/// cust does not pass on its caller's location, so this walks the stack. Looking the frames up is slow,
/// and waits until it is shown.
#[derive(Clone)]
pub(crate) struct HostLine {
    /// Each frame's return address.
    frames: Arc<[usize]>,
}

impl HostLine {
    pub(crate) fn here() -> Self {
        Self::stopped_at(None)
    }

    /// The same from a signal's handler, where a frame has stopped at an `instruction` and not after one.
    pub(crate) fn stopped_at(instruction: Option<usize>) -> Self {
        let mut frames = Vec::new();
        backtrace::trace(|frame| {
            let address = frame.ip().addr();
            frames.push(address + usize::from(Some(address) == instruction));
            true
        });
        Self { frames: frames.into() }
    }
}

/// The innermost line at a return address that is the program's own.
fn programs_line(address: usize) -> Option<String> {
    let mut places = Vec::new();
    backtrace::resolve(std::ptr::without_provenance_mut(address), |symbol| {
        places.extend(symbol.filename().map(Path::to_owned).zip(symbol.lineno()));
    });
    let (file, line) = places.into_iter().find(|(file, _)| {
        let portable = file.to_string_lossy().replace('\\', "/");
        portable.ends_with(".rs") && LIBRARIES.iter().all(|library| !portable.contains(library))
    })?;
    let here = std::env::current_dir().unwrap_or_default();
    Some(format!("{}:{line}", file.strip_prefix(here).unwrap_or(&file).display()))
}

impl Display for HostLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.frames.iter().copied().find_map(programs_line);
        f.write_str(
            line.as_deref().unwrap_or("an unknown line, as the binary has no debug information"),
        )
    }
}
