//! A test run in JUnit's terms.

use super::report::{Measurement, Report, Run, SOME_RUNS_FAILED, Verdict};
use crate::junit::{Case, Mark, Suite};

impl Report {
    pub(crate) fn as_junit(&self) -> Suite {
        Suite {
            facts: self.facts(),
            cases: self.runs.iter().map(case).collect(),
            failure: self.failure.clone().filter(|failure| failure != SOME_RUNS_FAILED),
        }
    }
}

fn case(run: &Run) -> Case {
    let mark = match run.status {
        Verdict::Passed => None,
        Verdict::Waived => Some(Mark::Skipped),
        Verdict::Failed => Some(Mark::Failure),
        Verdict::TimedOut | Verdict::Crashed => Some(Mark::Error),
    };
    let message = match run.status {
        Verdict::Waived => run.last_words().into(),
        other => other.to_string(),
    };
    let number = |Measurement { name, value, unit }: &Measurement| {
        Some((format!("{name} ({unit})"), (*value)?))
    };
    Case {
        class: run.sample.clone(),
        name: run.title(),
        seconds: run.seconds,
        numbers: run.measurements.iter().filter_map(number).collect(),
        mark,
        message,
        output: run.output.clone(),
    }
}
