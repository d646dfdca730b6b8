//! `test`: runs each sample once for each `qatest` line of its entry, on each device asked for.

mod execute;
mod junit;
mod report;
mod sanitizer;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Result, bail};
use cuda_loader::{Inventory, Unavailable};
use execute::Job;
use nsight_metadata::{Exemption, Mark};
pub(crate) use report::{Measurement, Report};
use report::{Run, Verdict};

use crate::{CONFORMANCE, Catalog, Sample, console, early, interruption, machine, say};

/// Run the samples and the conformance suite
#[derive(clap::Args, Debug)]
pub struct Args {
    /// Only this sample; may be given several times
    #[arg(short, long = "package", value_name = "SAMPLE", value_delimiter = ',')]
    pub packages: Vec<String>,

    /// The CPU device, one GPU, or every GPU
    #[arg(long, value_name = "cpu|N|all", value_parser = devices)]
    device: Option<Devices>,

    /// How many runs at once
    #[arg(long, short, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,

    /// Stop a run after this many seconds
    #[arg(long, value_name = "S", default_value = "300", value_parser = seconds)]
    timeout: Duration,

    /// Also write a JUnit report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,

    /// Run under this tool of compute-sanitizer, on a GPU
    #[arg(long, value_name = "TOOL", value_parser = Exemption::TOOLS.to_vec())]
    sanitize: Option<String>,

    /// Run with the CPU device's race checker
    #[arg(long, conflicts_with = "sanitize")]
    check: bool,

    /// Fail if anything is waived
    #[arg(long)]
    deny_waived: bool,
}

/// Where to run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Devices {
    /// GPU 0 if there is one, and otherwise the CPU device.
    Any,
    /// The CPU device.
    Cpu,
    /// One GPU.
    Gpu(usize),
    /// Every GPU, of which there must be one.
    All,
}

pub(crate) fn devices(text: &str) -> Result<Devices, &'static str> {
    match text.trim().to_lowercase().as_str() {
        "cpu" => Ok(Devices::Cpu),
        "gpu" => Ok(Devices::Gpu(0)),
        "all" => Ok(Devices::All),
        number => {
            number.parse().map(Devices::Gpu).map_err(|_| "give `cpu`, a GPU's number, or `all`")
        }
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (1e-6..=1e6).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds above 0, and at most a million")
}

/// A test run whose arguments have been held against the machine.
pub struct Session<'a> {
    args: &'a Args,
    report: Report,
    sanitizer: Option<PathBuf>,
}

impl<'a> Session<'a> {
    /// Finds the devices, with `default` standing in for a missing `--device`.
    pub fn new(args: &'a Args, default: Devices, commit: String) -> Result<Self> {
        early::COMMIT.get_or_init(|| commit.clone());
        let mut report = Report::new(commit);
        let devices = args.device.unwrap_or(if args.check { Devices::Cpu } else { default });
        match (devices != Devices::Cpu).then(Inventory::take) {
            None => {}
            Some(Err(Unavailable::NoDriver | Unavailable::NoGpu)) if devices == Devices::Any => {}
            Some(Err(reason)) => {
                bail!("there is no GPU to test: {reason}. To test without one, give `--device cpu`")
            }
            Some(Ok(inventory)) => {
                let wanted = if let Devices::Gpu(number) = devices { number } else { 0 };
                report.driver = Some(machine::driver(&inventory));
                report.gpus = machine::gpus(&inventory);
                report.gpus.retain(|gpu| devices == Devices::All || gpu.number == wanted);
                if report.gpus.is_empty() {
                    bail!(
                        "there is no GPU {wanted}; give `--device` a number below {}",
                        inventory.cards.len()
                    );
                }
            }
        }
        match (report.gpus.is_empty(), args.check, &args.sanitize) {
            (true, _, Some(_)) => {
                bail!("compute-sanitizer needs a GPU; the CPU device has `--check` instead")
            }
            (false, true, _) => {
                bail!("`--check` is for the CPU device; a GPU has `--sanitize` instead")
            }
            _ => {}
        }
        if let Some(path) = &args.junit {
            // Now, so that a bad path does not cost a whole run, and no old report passes for this one's.
            report.as_junit().begin(path)?;
        }
        let sanitizer = args.sanitize.as_ref().map(|_| crate::toolkit::sanitizer()).transpose()?;
        Ok(Self { args, report, sanitizer })
    }

    /// Runs the samples, and says whether all went well. `binary` finds a package's executable.
    pub fn run(
        mut self,
        catalog: &Catalog,
        binary: impl Fn(&str) -> Option<PathBuf>,
    ) -> Result<bool> {
        let mut jobs: Vec<_> = self.report.gpus.iter().filter_map(lost).collect();
        for sample in &catalog.samples {
            let devices = self.devices_for(sample);
            let lines = sample
                .entry
                .as_ref()
                .map(|entry| entry.qatests.clone())
                .ok()
                .filter(|lines| !lines.is_empty());
            for line in lines.unwrap_or(vec![String::new()]) {
                jobs.extend(devices.iter().map(|device| {
                    self.job(sample, binary(&sample.package).as_deref(), &line, device)
                }));
            }
        }
        let quiet = self.args.json;
        if !quiet {
            say!("{}\n", machine::heading(&self.report.facts()));
        }
        interruption::catch()?;
        let Self { args, report, .. } = &mut self;
        let runs = run_all(&jobs, args, |run| {
            if !quiet {
                say!("{run}");
            }
            // Should this process be killed outright, the file has the runs so far.
            report.runs.push(run.clone());
            if let Some(path) = args.junit.as_ref().filter(|path| path.is_file()) {
                let _ = report.as_junit().write(path);
            }
        });
        report.runs = runs;

        let interrupted = interruption::received().map(|signal| {
            format!("interrupted by {signal}, after {} of {} runs", report.runs.len(), jobs.len())
        });
        let succeeded = report.conclude(interrupted, args.deny_waived);
        if quiet {
            console::json(report)?
        } else {
            say!("{}", report.ending())
        };
        let written = args.junit.iter().try_for_each(|path| report.as_junit().write(path));
        interruption::obey();
        written.map(|()| succeeded)
    }

    /// The values of `--device` that `sample` is run with.
    fn devices_for(&self, sample: &Sample) -> Vec<String> {
        let gpus = &self.report.gpus;
        let answering: Vec<_> = gpus.iter().filter(|gpu| gpu.fault.is_none()).collect();
        let needs_several =
            sample.entry.as_ref().is_ok_and(|entry| entry.is_marked(Mark::SeveralGpus));
        match gpus.len() {
            0 => vec!["cpu".into()],
            // With a number, a sample sees that GPU alone.
            2.. if needs_several && answering.len() == gpus.len() => vec!["gpu".into()],
            _ => answering.iter().map(|gpu| gpu.number.to_string()).collect(),
        }
    }

    fn job(&self, sample: &Sample, binary: Option<&Path>, line: &str, device: &str) -> Job {
        let run = Run::new(&sample.package, line, device);
        let (entry, binary, words) = match (&sample.entry, binary, shlex::split(line)) {
            (Ok(entry), Some(binary), Some(words)) => (entry, binary, words),
            (Err(errors), ..) => return Job::Decided(run.ended(Verdict::Failed, errors)),
            (_, None, _) => {
                return Job::Decided(
                    run.ended(Verdict::Failed, "there is no binary: it did not build"),
                );
            }
            (.., None) => {
                return Job::Decided(
                    run.ended(Verdict::Failed, "its `qatest` line has an unclosed quote"),
                );
            }
        };
        let mut command = vec![binary.into(), "--device".into(), device.into()];
        command.extend(words.iter().map(Into::into));
        command.extend(self.args.check.then(|| "--check".into()));
        if device == "cpu" && entry.is_marked(Mark::SeveralGpus) {
            command.push("--cpu-devices=2".into());
        }
        if let (Some(program), Some(tool)) = (&self.sanitizer, &self.args.sanitize) {
            if let Some(reason) = sanitizer::obstacle(tool, entry, &words) {
                return Job::Decided(
                    run.ended(Verdict::Waived, &format!("not under {tool}: {reason}")),
                );
            }
            let flags = sanitizer::flags(tool, entry).into_iter().map(Into::into);
            command.splice(..0, std::iter::once(program.into()).chain(flags));
            if sample.package == CONFORMANCE {
                command.push("--no-errors".into());
                let left_out = if tool == "memcheck" { "--no-conditions" } else { "--no-children" };
                command.push(left_out.into());
            }
        }
        Job::Command(run, command)
    }
}

/// A GPU that does not answer is one failed run, and the samples run on the others.
fn lost(gpu: &machine::Gpu) -> Option<Job> {
    let run = Run::new("driver", "", &gpu.number.to_string());
    gpu.fault.as_ref().map(|_| Job::Decided(run.ended(Verdict::Failed, &gpu.to_string())))
}

/// Gives the runs in the order of `jobs`, and calls `finished` with each as it ends. After an
/// interruption it starts no more.
fn run_all(jobs: &[Job], args: &Args, mut finished: impl FnMut(&Run)) -> Vec<Run> {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let mut runs: Vec<(usize, Run)> = std::thread::scope(|scope| {
        for sender in vec![sender; args.jobs.into()] {
            let claims = std::iter::from_fn(|| {
                Some(next.fetch_add(1, Relaxed))
                    .filter(|&index| index < jobs.len() && interruption::received().is_none())
            });
            scope.spawn(move || {
                claims.for_each(|index| _ = sender.send((index, jobs[index].run(args.timeout))))
            });
        }
        receiver.into_iter().inspect(|(_, run)| finished(run)).collect()
    });
    runs.sort_by_key(|(index, _)| *index);
    runs.into_iter().map(|(_, run)| run).collect()
}
