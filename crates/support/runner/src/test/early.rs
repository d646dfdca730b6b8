//! The reports of a `test` that fails before it has run anything, even in its command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::junit;
use super::report::Report;

/// Known once the tests have started.
pub(super) static COMMIT: OnceLock<String> = OnceLock::new();

/// Writes the JUnit file that `words` ask for, if any, and gives the report for `--json`.
pub(crate) fn report_early_end(words: &[OsString], failure: &str) -> impl serde::Serialize + use<> {
    let mut report = Report::new(COMMIT.get().cloned().unwrap_or("unknown".into()));
    report.failure = Some(failure.into());
    if let Some(path) = junit_file(words) {
        // That may be the very failure, and another has been printed anyway.
        let _ = junit::write(&path, &report);
    }
    report
}

/// The command line may be one that clap refuses, so this reads it by itself.
fn junit_file(words: &[OsString]) -> Option<PathBuf> {
    let joined = words.iter().find_map(|word| word.to_str()?.strip_prefix("--junit="));
    let next = words.iter().skip_while(|word| *word != "--junit").nth(1);
    let next = next.filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    joined.map(PathBuf::from).or(next.map(PathBuf::from))
}
