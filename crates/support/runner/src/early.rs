//! The reports of a command that fails before it has a result, even in its command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;

use serde_json::{Value, json};

use crate::junit::Suite;
use crate::{machine, test};

/// Known once the tests have started.
pub(crate) static COMMIT: OnceLock<String> = OnceLock::new();

/// Writes the JUnit file that `words` ask for, if any, and gives the report for `--json`.
pub(crate) fn report(words: &[OsString], failure: &str) -> serde_json::Result<Value> {
    let (report, suite) = match words.first().and_then(|command| command.to_str()) {
        Some("test") => {
            let mut report = test::Report::new(COMMIT.get().cloned().unwrap_or("unknown".into()));
            report.failure = Some(failure.into());
            (serde_json::to_value(&report)?, report.as_junit())
        }
        Some("diagnose") => {
            let report = json!({
                "version": machine::REPORT_VERSION,
                "host": machine::host(),
                "checks": [],
                "failure": failure,
            });
            (report, Suite { failure: Some(failure.into()), ..Suite::default() })
        }
        _ => return Ok(json!({ "failure": failure })),
    };
    if let Some(path) = junit_file(words) {
        // That may be the very failure, and another has been printed anyway.
        let _ = suite.write(&path);
    }
    Ok(report)
}

/// The command line may be one that clap refuses, so this reads it by itself.
fn junit_file(words: &[OsString]) -> Option<PathBuf> {
    let joined = words.iter().find_map(|word| word.to_str()?.strip_prefix("--junit="));
    let next = words.iter().skip_while(|word| *word != "--junit").nth(1);
    let next = next.filter(|word| !word.as_encoded_bytes().starts_with(b"-"));
    joined.map(PathBuf::from).or(next.map(PathBuf::from))
}
