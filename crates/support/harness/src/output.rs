//! Prints the end of a run, as text or as JSON.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use cpu_device::LineCounts;
use parking_lot::Mutex;
use serde::Serialize;

use crate::cli::Format;
use crate::diversion::Diversion;
use crate::report::{Check, Fact, Findings, Measurement, columns};
use crate::usage::Usage;
use crate::{LastLine, profile};

/// The runner sets it, to have the measurements as numbers beside the text.
const RECORDS_VARIABLE: &str = "CUDA_SAMPLES_RECORDS";

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Passed = 0,
    Failed = 1,
    Waived = 2,
}

/// The sample runs under its entry's name.
#[derive(Clone, Copy)]
pub(crate) struct StandIn {
    pub(crate) last_line: Option<LastLine>,
}

/// What it takes to print the end of a run, from any thread.
#[derive(Clone)]
pub(crate) struct Ending {
    sample: &'static str,
    format: Format,
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) usage: Arc<Mutex<Usage>>,
    pub(crate) findings: Arc<Mutex<Findings>>,
    /// It is taken by whoever prints, so that there is one report.
    unprinted: Arc<Mutex<Option<Unprinted>>>,
}

/// Until the report is printed, a program that reads it sees nothing else.
struct Unprinted {
    _diversion: Option<Diversion>,
}

impl Ending {
    pub(crate) fn new(sample: &'static str, format: Format, stand_in: Option<StandIn>) -> Self {
        let diversion = if format == Format::Text { None } else { Diversion::start() };
        let unprinted = Arc::new(Mutex::new(Some(Unprinted { _diversion: diversion })));
        Self {
            sample,
            format,
            stand_in,
            usage: Arc::default(),
            findings: Arc::default(),
            unprinted,
        }
    }

    /// Prints the report, unless that has been done, and gives the exit status.
    pub(crate) fn print(&self, status: Status, reason: Option<String>) -> ExitCode {
        // A thread that has aborted may hold any of these locks for ever.
        const PATIENCE: Duration = Duration::from_millis(200);
        let Some(mut unprinted) = self.unprinted.try_lock_for(PATIENCE) else {
            return ExitCode::FAILURE;
        };
        if unprinted.take().is_none() {
            return ExitCode::FAILURE;
        }
        let usage = self.usage.try_lock_for(PATIENCE);
        let findings = self.findings.try_lock_for(PATIENCE);
        let unknown_usage = Usage::default();
        let unknown_findings = Findings::default();
        let summary = Summary {
            sample: self.sample,
            stand_in: self.stand_in,
            on_cpu: cpu_device::installed().is_some(),
            profile: cpu_device::installed().and_then(|driver| driver.line_counts()),
            status,
            reason,
            usage: usage.as_deref().unwrap_or(&unknown_usage),
            report: findings.as_deref().unwrap_or(&unknown_findings),
        };
        summary.finish(self.format)
    }
}

/// Everything about one run.
struct Summary<'a> {
    sample: &'a str,
    stand_in: Option<StandIn>,
    on_cpu: bool,
    profile: Option<Vec<LineCounts>>,
    status: Status,
    reason: Option<String>,
    usage: &'a Usage,
    report: &'a Findings,
}

/// The JSON form. Programs rely on these names.
#[derive(Serialize)]
struct Json<'a> {
    sample: &'a str,
    device: Option<&'a str>,
    device_kind: Option<&'a str>,
    image: Option<&'a str>,
    status: Status,
    reason: Option<&'a str>,
    kernels: Vec<KernelUse<'a>>,
    checks: &'a [Check],
    measurements: &'a [Measurement],
    facts: &'a [Fact],
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Vec<profile::Line>>,
}

#[derive(Serialize)]
struct KernelUse<'a> {
    name: &'a str,
    ran: bool,
    reason: Option<&'a str>,
}

impl Summary<'_> {
    /// Prints the summary and gives the exit status.
    fn finish(&self, format: Format) -> ExitCode {
        if std::env::var_os(RECORDS_VARIABLE).is_some() {
            self.print_records();
        }
        let last_line = self.stand_in.and_then(|stand_in| stand_in.last_line);
        let last_line = last_line.filter(|_| format != Format::Json);
        let printed = match format {
            Format::Text => print(&self.text(&self.report.for_scripts)),
            Format::Json => print(&self.json()),
            Format::Csv if last_line.is_some() => print(&self.csv_for_scripts()),
            // A table has no place for a verdict, so figures are given only with a pass.
            Format::Csv if self.status == Status::Passed => {
                print(&self.report.csv(self.usage.device.as_deref().unwrap_or_default()))
            }
            Format::Csv => Ok(()),
        };
        let problem =
            self.reason.clone().filter(|_| self.status == Status::Failed || format == Format::Csv);
        let unwritable =
            printed.as_ref().err().map(|error| format!("cannot write the report: {error}"));
        for message in problem.iter().chain(&unwritable) {
            // There is nowhere left to report a failure of this.
            let _ = writeln!(io::stderr(), "error: {message}");
        }
        // After the error, so that it is the last line also where both outputs go to one place.
        let printed = printed.and_then(|()| {
            last_line.map_or(Ok(()), |line| print(&format!("\n{}", line.for_status(self.status))))
        });
        ExitCode::from(if printed.is_ok() { self.status } else { Status::Failed } as u8)
    }

    /// Each measurement is a line of JSON after a record separator, as in RFC 7464.
    fn print_records(&self) {
        for measurement in &self.report.measurements {
            let json = serde_json::to_string(measurement).expect("plain structs serialise");
            let _ = io::stderr().write_all(format!("\x1e{json}\n").as_bytes());
        }
    }

    fn json(&self) -> String {
        let kernels = self.usage.kernels.iter();
        let json = Json {
            sample: self.sample,
            device: self.usage.device.as_deref(),
            device_kind: self
                .usage
                .device
                .as_deref()
                .map(|_| if self.on_cpu { "cpu" } else { "gpu" }),
            image: self.usage.image.as_deref(),
            status: self.status,
            reason: self.reason.as_deref(),
            kernels: kernels
                .map(|(name, skipped)| KernelUse {
                    name,
                    ran: skipped.is_none(),
                    reason: skipped.as_deref(),
                })
                .collect(),
            checks: &self.report.checks,
            measurements: &self.report.measurements,
            facts: &self.report.facts,
            profile: self.profile.as_ref().map(|lines| lines.iter().map(Into::into).collect()),
        };
        serde_json::to_string_pretty(&json).expect("plain structs serialise")
    }

    /// NVIDIA's rows stand among other lines, so the device and the checks have a place too.
    fn csv_for_scripts(&self) -> String {
        let heading =
            self.usage.device.iter().map(|device| format!("{} on {device}\n", self.sample));
        heading.collect::<String>() + &self.text(&self.report.csv_for_scripts)
    }

    fn text(&self, for_scripts: &[String]) -> String {
        let Findings { checks, measurements, exhibits, .. } = self.report;
        let is_for_scripts = self.stand_in.is_some() && !for_scripts.is_empty();
        let exhibits = if is_for_scripts { for_scripts } else { exhibits };
        let figures = measurements
            .iter()
            .filter(|figure| !figure.tabulated && !is_for_scripts)
            .map(|Measurement { name, value, unit, .. }| match *unit {
                "count" => [name.clone(), format!("{value:.0}")],
                "bytes" | "cycles" => [name.clone(), format!("{value:.0} {unit}")],
                "ratio" => [name.clone(), format!("{value:.2}")],
                "ms" => [name.clone(), format!("{value:.3} ms")],
                _ => [name.clone(), format!("{value:.1} {unit}")],
            });
        let timed = measurements
            .iter()
            .any(|measurement| !["count", "bytes", "ratio"].contains(&measurement.unit));
        let caveat = if self.on_cpu && timed {
            "\nThese are the CPU's times. They say nothing about a GPU."
        } else {
            ""
        };
        let verdicts = checks.iter().map(|Check { name, passed, detail }| {
            [if *passed { "ok" } else { "WRONG" }.to_owned(), name.clone(), detail.clone()]
        });
        let skipped =
            self.usage.kernels.iter().filter_map(|(name, reason)| {
                Some(["skip".into(), (*name).into(), reason.clone()?])
            });

        let ran = self.usage.kernels.values().filter(|skipped| skipped.is_none()).count();
        let last = match (self.status, &self.usage.image) {
            (Status::Passed, Some(image)) => {
                format!("PASSED ({ran} kernel{} from {image})", if ran == 1 { "" } else { "s" })
            }
            (Status::Passed, None) => "PASSED".to_owned(),
            (Status::Waived, _) => {
                format!("WAIVED: {}", self.reason.as_deref().unwrap_or_default())
            }
            (Status::Failed, _) => "FAILED".to_owned(),
        };
        let rest = [
            (columns(figures) + caveat).trim_start().to_owned(),
            self.profile.as_deref().map(profile::text).unwrap_or_default(),
            columns(verdicts.chain(skipped)),
            last,
        ];
        exhibits
            .iter()
            .chain(&rest)
            .filter(|part| !part.is_empty())
            .map(|part| format!("\n{part}"))
            .collect::<Vec<_>>()
            .join("\n")
    }
}

/// Prints a line. A reader that has seen enough and closed the pipe is no error.
pub(crate) fn print(line: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{line}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
