//! Keeps the first bug found, with the line of the program that caused it.

use std::fmt::Display;
use std::sync::OnceLock;

/// Code between the program and this driver. A frame in none of these is the program's.
const LIBRARIES: [&str; 8] = [
    "/rustc/",
    "/rustlib/",
    "/backtrace-",
    "/cust-0.",
    "/cpu_device/src/",
    "/cuda_loader/src/",
    "/harness/src/",
    "/simt_host/src/",
];

/// The first bug. It is kept apart from the call's error code, which cust drops when it frees.
#[derive(Default)]
pub(crate) struct Blame(OnceLock<String>);

impl Blame {
    pub(crate) fn get(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }

    /// A bug that says where it is by itself.
    pub(crate) fn kernel(&self, fault: impl Display) {
        self.0.get_or_init(|| fault.to_string());
    }

    /// A bug in the driver call that this thread is making.
    pub(crate) fn caller(&self, problem: impl Display, fix: &str) {
        self.0.get_or_init(|| {
            let place = calling_line().unwrap_or_else(|| {
                "an unknown line, as the binary has no debug information".into()
            });
            format!("{problem}\n  the host made the call at {place}\n  fix: {fix}")
        });
    }
}

/// cust does not pass on its caller's location, so this walks the stack.
fn calling_line() -> Option<String> {
    let trace = backtrace::Backtrace::new();
    let mut symbols = trace.frames().iter().flat_map(|frame| frame.symbols());
    symbols.find_map(|symbol| {
        let file = symbol.filename()?;
        let line = symbol.lineno()?;
        let portable = file.to_string_lossy().replace('\\', "/");
        let shown = std::env::current_dir()
            .ok()
            .and_then(|here| file.strip_prefix(here).ok())
            .unwrap_or(file);
        LIBRARIES
            .iter()
            .all(|library| !portable.contains(library))
            .then(|| format!("{}:{line}", shown.display()))
    })
}
