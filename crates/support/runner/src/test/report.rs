//! The results of a test run. Their JSON field names are relied on by programs.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::console::printable;
use crate::machine::{self, Gpu};

/// The one failure of a whole test run that its single runs show.
pub(super) const SOME_RUNS_FAILED: &str = "some runs did not pass";

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    Passed,
    Failed,
    Waived,
    TimedOut,
    Crashed,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "FAILED",
            Self::Waived => "waived",
            Self::TimedOut => "TIMED OUT",
            Self::Crashed => "CRASHED",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Run {
    pub(super) sample: String,
    pub(super) arguments: String,
    /// `cpu`, a GPU's number, or `gpu` for a run on all of them.
    pub(super) device: String,
    pub(super) status: Verdict,
    pub(super) seconds: f64,
    pub(super) output: String,
    pub(super) measurements: Vec<Measurement>,
}

/// A figure of a sample's, as its own `--json` gives it.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Measurement {
    pub(crate) name: String,
    /// JSON has no number for an infinity or a NaN.
    pub(crate) value: Option<f64>,
    pub(crate) unit: String,
}

impl Run {
    /// A run that counts as failed until it has [`ended`](Self::ended) otherwise.
    pub(super) fn new(sample: &str, arguments: &str, device: &str) -> Self {
        let sample = sample.into();
        let arguments = printable(arguments);
        let device = device.into();
        Self {
            sample,
            arguments,
            device,
            status: Verdict::Failed,
            seconds: 0.0,
            output: String::new(),
            measurements: Vec::new(),
        }
    }

    pub(super) fn ended(self, status: Verdict, output: &str) -> Self {
        Self { status, output: printable(output.trim_end()), ..self }
    }

    /// The command line that repeats it.
    pub(super) fn title(&self) -> String {
        format!("{} --device {} {}", self.sample, self.device, self.arguments).trim_end().to_owned()
    }

    /// For a waived run, why.
    pub(super) fn last_words(&self) -> &str {
        let last = self.output.rsplit_once("WAIVED: ").map_or(&*self.output, |(_, reason)| reason);
        last.lines().next().unwrap_or_default()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<9} {:6.1} s  {}", self.status, self.seconds, self.title())?;
        if self.status == Verdict::Waived { write!(f, ": {}", self.last_words()) } else { Ok(()) }
    }
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Summary {
    pub(super) passed: usize,
    pub(super) failed: usize,
    pub(super) waived: usize,
    pub(super) timed_out: usize,
    pub(super) crashed: usize,
}

#[derive(Debug, Serialize)]
pub(crate) struct Report {
    version: u32,
    host: String,
    pub(super) commit: String,
    /// `None` on the CPU device.
    pub(super) driver: Option<String>,
    pub(super) gpus: Vec<Gpu>,
    pub(super) runs: Vec<Run>,
    summary: Summary,
    /// Why the run as a whole failed, if it did.
    pub(crate) failure: Option<String>,
}

impl Report {
    /// A report that counts as failed until it is [concluded](Self::conclude).
    pub(crate) fn new(commit: String) -> Self {
        Self {
            version: machine::REPORT_VERSION,
            host: machine::host(),
            commit,
            driver: None,
            gpus: Vec::new(),
            runs: Vec::new(),
            summary: Summary::default(),
            failure: Some("the test run did not reach its end".into()),
        }
    }

    pub(super) fn summary(&self) -> Summary {
        let count = |verdict| self.runs.iter().filter(|run| run.status == verdict).count();
        let [passed, failed, waived, timed_out, crashed] = [
            Verdict::Passed,
            Verdict::Failed,
            Verdict::Waived,
            Verdict::TimedOut,
            Verdict::Crashed,
        ]
        .map(count);
        Summary { passed, failed, waived, timed_out, crashed }
    }

    /// Fills in the summary, and says whether the run as a whole succeeded.
    pub(super) fn conclude(&mut self, interrupted: Option<String>, deny_waived: bool) -> bool {
        self.summary = self.summary();
        let failure = match self.summary {
            Summary { failed: 1.., .. }
            | Summary { timed_out: 1.., .. }
            | Summary { crashed: 1.., .. } => Some(SOME_RUNS_FAILED),
            Summary { passed: 0, .. } => Some("nothing passed"),
            Summary { waived: 1.., .. } if deny_waived => {
                Some("some runs were waived, and --deny-waived is set")
            }
            _ => None,
        };
        self.failure = interrupted.or(failure.map(String::from));
        self.failure.is_none()
    }

    /// What was tested, and on what.
    pub(super) fn facts(&self) -> Vec<(String, String)> {
        machine::facts(&self.host, &self.commit, self.driver.as_deref(), &self.gpus)
    }

    pub(super) fn ending(&self) -> String {
        let mut text = String::new();
        for run in
            self.runs.iter().filter(|run| !matches!(run.status, Verdict::Passed | Verdict::Waived))
        {
            text += &format!("\n--- {}: {}\n{}\n", run.status, run.title(), run.output);
        }
        let Summary { passed, failed, waived, timed_out, crashed } = self.summary;
        text += &format!(
            "\npassed: {passed}, failed: {failed}, waived: {waived}, timed out: {timed_out}, crashed: {crashed}\n"
        );
        text.extend(self.failure.iter().map(|failure| format!("error: {failure}\n")));
        text + &format!(
            "{passed} passed, {} failed, {waived} skipped",
            failed + timed_out + crashed
        )
    }
}
