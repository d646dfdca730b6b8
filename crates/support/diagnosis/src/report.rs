//! The verdict, as text, JSON and JUnit.

use std::time::Duration;

use clap::ValueEnum;
use runner::console;
use runner::diagnose::{Args, COMMIT_VARIABLE, Fault};
use runner::junit::{Case, Mark, Suite};
use runner::machine::{self, Gpu};
use runner::test::Devices;
use serde::Serialize;

use crate::check::{Check, Status};

/// A verdict names no more failed checks than this.
const MOST_NAMED: usize = 4;

/// Its JSON field names are relied on by programs.
#[derive(Serialize)]
pub(crate) struct Report {
    version: u32,
    host: String,
    commit: String,
    /// `None` on the CPU device, and where there is no GPU.
    pub(crate) driver: Option<String>,
    pub(crate) gpus: Vec<Gpu>,
    burn_seconds: f64,
    injected: Option<Fault>,
    seconds: f64,
    checks: Vec<Check>,
    summary: Summary,
    /// Why the machine is not healthy. `None` if it is.
    failure: Option<String>,
    #[serde(skip)]
    is_on_cpu: bool,
}

#[derive(Default, Serialize)]
struct Summary {
    passed: usize,
    failed: usize,
    measured: usize,
    skipped: usize,
}

impl Report {
    /// A report that counts as failed until it is [concluded](Self::conclude).
    pub(crate) fn new(args: &Args) -> Self {
        Self {
            version: machine::REPORT_VERSION,
            host: machine::host(),
            commit: std::env::var(COMMIT_VARIABLE).unwrap_or("unknown".into()),
            driver: None,
            gpus: Vec::new(),
            burn_seconds: args.burn.as_secs_f64(),
            injected: args.inject,
            seconds: 0.0,
            checks: Vec::new(),
            summary: Summary::default(),
            failure: Some("the diagnosis did not reach its end".into()),
            is_on_cpu: args.device == Devices::Cpu,
        }
    }

    /// `signal` is the one that has interrupted the diagnosis, if any has.
    pub(crate) fn conclude(&mut self, checks: Vec<Check>, time: Duration, signal: Option<&str>) {
        let count = |status| checks.iter().filter(|check| check.status == status).count();
        self.summary = Summary {
            passed: count(Status::Passed),
            failed: count(Status::Failed),
            measured: count(Status::Measured),
            skipped: count(Status::Skipped),
        };
        let interrupted = signal.map(|signal| format!("interrupted by {signal}"));
        let no_gpu = self.is_on_cpu.then(|| "this ran on the CPU device, which is no GPU".into());
        self.failure = interrupted.or(name_failures(&checks)).or(no_gpu);
        self.checks = checks;
        self.seconds = time.as_secs_f64();
    }

    pub(crate) fn is_healthy(&self) -> bool {
        self.failure.is_none()
    }

    pub(crate) fn facts(&self) -> Vec<(String, String)> {
        let driver = self.driver.as_deref().or((!self.is_on_cpu).then_some("not known"));
        let mut facts = machine::facts(&self.host, &self.commit, driver, &self.gpus);
        let fault = self.injected.and_then(|fault| fault.to_possible_value());
        facts.extend(fault.map(|fault| ("injected fault".into(), fault.get_name().into())));
        facts
    }

    pub(crate) fn text(&self) -> String {
        let mut rows = Vec::new();
        let mut last: Option<&Check> = None;
        for check in &self.checks {
            if last.is_some_and(|last| last.subject.gpu != check.subject.gpu) {
                rows.push(Vec::new());
            }
            let is_repeat =
                check.value.is_none() && last.is_some_and(|last| last.detail == check.detail);
            let mark = match check.status {
                Status::Passed => "ok",
                Status::Failed => "FAILED",
                Status::Measured => "-",
                Status::Skipped => "skipped",
            };
            let detail = if is_repeat { "the same" } else { &check.detail };
            rows.push(vec![
                mark.into(),
                check.full_title(),
                check.value_in_words(),
                check.limits_in_words(),
                detail.into(),
            ]);
            last = Some(check);
        }
        let Summary { passed, failed, measured, skipped } = self.summary;
        let verdict = match &self.failure {
            None => "HEALTHY".into(),
            Some(failure) => format!("NOT HEALTHY: {failure}"),
        };
        format!(
            "{}\n\n{passed} passed, {failed} failed, {skipped} skipped, {measured} with no limit, in {:.1} s\n{verdict}",
            console::table(rows),
            self.seconds
        )
    }

    pub(crate) fn as_junit(&self) -> Suite {
        let shown_by_cases = name_failures(&self.checks);
        Suite {
            facts: self.facts(),
            cases: self.checks.iter().map(|check| self.case(check)).collect(),
            failure: self.failure.clone().filter(|_| self.failure != shown_by_cases),
        }
    }

    fn case(&self, check: &Check) -> Case {
        let metric = check.subject.metric;
        let mark = match check.status {
            Status::Passed => None,
            Status::Failed => Some(Mark::Failure),
            Status::Measured | Status::Skipped => Some(Mark::Skipped),
        };
        let message = match check.status {
            Status::Measured => format!("it has no limit: {}", check.summary),
            _ => check.summary.clone(),
        };
        let number = |value| (format!("{} ({})", metric.name(), metric.unit()), value);
        Case {
            class: self.host.clone(),
            name: check.full_title(),
            numbers: check.value.map(number).into_iter().collect(),
            mark,
            message,
            ..Case::default()
        }
    }
}

fn name_failures(checks: &[Check]) -> Option<String> {
    let failed: Vec<_> = checks.iter().filter(|check| check.status == Status::Failed).collect();
    match failed[..] {
        [] => None,
        [only] => Some(format!("{}: {}", only.full_title(), only.summary)),
        _ => {
            let mut names: Vec<_> =
                failed.iter().take(MOST_NAMED).map(|check| check.full_title()).collect();
            if failed.len() > MOST_NAMED {
                names.push(format!("and {} more", failed.len() - MOST_NAMED));
            }
            Some(format!("{} checks failed: {}", failed.len(), names.join(", ")))
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::Action;
    use crate::limits::Overrides;
    use crate::metric::Metric;
    use crate::protocol::{Figure, Reading, Subject};

    fn verdict(device: &str, errors: u64, signal: Option<&str>) -> String {
        let Action::Diagnose(args) =
            Action::parse_from(["samples", "diagnose", "--device", device])
        else {
            unreachable!("that is the command that was given")
        };
        let subject = Subject::of(0, Metric::MemoryErrors);
        let reading = Reading { subject, outcome: Ok(Figure::faults(errors)) };
        let mut report = Report::new(&args);
        assert!(!report.is_healthy());
        report.conclude(vec![Check::judge(reading, &Overrides::default())], Duration::ZERO, signal);
        let verdict = report.text().lines().last().unwrap().to_owned();
        assert_eq!(report.is_healthy(), verdict == "HEALTHY");
        verdict
    }

    #[test]
    fn only_a_whole_run_on_gpus_with_no_failure_is_healthy() {
        assert_eq!(verdict("all", 0, None), "HEALTHY");
        assert_eq!(verdict("all", 2, None), "NOT HEALTHY: GPU 0 memory_errors: 2, at most 0");
        assert_eq!(verdict("all", 0, Some("SIGINT")), "NOT HEALTHY: interrupted by SIGINT");
        assert!(verdict("cpu", 0, None).ends_with("which is no GPU"));
    }
}
