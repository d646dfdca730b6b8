//! What a sample does under its entry's name, where it stands in for NVIDIA's binary in a script.

use std::env;
use std::fmt::Display;
use std::path::PathBuf;

use crate::Report;
use crate::embedded::Embedded;
use crate::output::Status;

/// The last line that scripts look for in the output of NVIDIA's sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LastLine {
    /// `Result = PASS` or `Result = FAIL`.
    Result,
    /// `Test PASSED` or `Test FAILED`.
    Test,
}

impl LastLine {
    /// A waived run has not passed, and a script knows of nothing in between.
    pub(crate) fn for_status(self, status: Status) -> &'static str {
        match (self, status) {
            (Self::Result, Status::Passed) => "Result = PASS",
            (Self::Result, _) => "Result = FAIL",
            (Self::Test, Status::Passed) => "Test PASSED",
            (Self::Test, _) => "Test FAILED",
        }
    }
}

impl Report {
    /// Gives lines in the layout of NVIDIA's sample, for the scripts that parse that.
    ///
    /// Only under its entry's name does the sample print them, in the place of its tables and figures.
    pub fn for_scripts(&mut self, lines: impl Display) {
        let lines = lines.to_string();
        self.findings.lock().for_scripts.push(lines);
    }

    /// Like [`for_scripts`](Self::for_scripts), for what NVIDIA's sample prints with `--csv`.
    pub fn csv_for_scripts(&mut self, lines: impl Display) {
        let lines = lines.to_string();
        self.findings.lock().csv_for_scripts.push(lines);
    }
}

/// Whether the program was started as `vectorAdd` and not as `vector_add`, be it by way of a link.
pub(crate) fn has_entry_name(sample: &Embedded) -> bool {
    let called = env::args_os().next().map(PathBuf::from);
    let mut paths = called.into_iter().chain(env::current_exe());
    sample.entry_name != sample.name
        && paths.any(|path| path.file_stem().is_some_and(|name| name == sample.entry_name))
}
