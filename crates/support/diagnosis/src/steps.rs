//! Starts a probe for each step, and sees to it that every reading ends up as a check.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};
use runner::diagnose::{Args, Fault};
use runner::interruption;
use runner::machine::Gpu;
use runner::process::{Ended, run_for_records};
use runner::test::Devices;
use serde::de::DeserializeOwned;

use crate::check::Check;
use crate::limits::Overrides;
use crate::metric::Metric;
use crate::protocol::{Figure, Lack, Order, Reading, Step, Subject, Survey};

/// A step's time limit is the sum of these. A GPU that hangs still gets its verdict within a minute.
const PATIENCE: Duration = Duration::from_secs(22);
/// Without persistence mode, each new process waits for the driver to start every GPU.
const PATIENCE_FOR_EACH_GPU: Duration = Duration::from_secs(3);

pub(crate) struct Diagnosis<'a> {
    args: &'a Args,
    overrides: &'a Overrides,
    /// The GPUs that the machine has, or is expected to have until that is known.
    gpu_count: u32,
    inject: Option<(Fault, usize)>,
    checks: Vec<Check>,
}

impl<'a> Diagnosis<'a> {
    pub(crate) fn new(args: &'a Args, overrides: &'a Overrides) -> Self {
        let gpu_count = args.gpus.unwrap_or(8).into();
        Self { args, overrides, gpu_count, inject: None, checks: Vec::new() }
    }

    /// Counts the GPUs, and gives the driver and those that `--device` asks for.
    pub(crate) fn survey(&mut self) -> Result<(Option<String>, Vec<Gpu>)> {
        let subject = Subject { gpu: None, metric: Metric::Gpus, peer: None };
        let (mut answers, ending) = self.probe::<Survey>(Step::Survey, &[]);
        let survey = answers.pop().unwrap_or(Err(format!("asking the driver {ending}")));
        let (driver, mut gpus) = match survey {
            Ok(found) => found,
            Err(reason) => {
                // It is no figure, so that no file of limits can make a pass of it.
                self.record(subject, Err(Lack::Failed(reason)));
                return Ok((None, Vec::new()));
            }
        };
        self.gpu_count = gpus.len() as u32;
        let answering = gpus.iter().filter(|gpu| gpu.fault.is_none()).count();
        let count = Figure::new(answering as f64);
        let count = match self.args.gpus.map(f64::from) {
            Some(expected) => count.at_least(expected).at_most(expected),
            None => count.at_least(1.0),
        };
        self.record(subject, Ok(count));

        if let Devices::Gpu(wanted) = self.args.device {
            let count = gpus.len();
            ensure!(
                wanted < count,
                "there is no GPU {wanted}; give `--device` a number below {count}"
            );
            gpus.retain(|gpu| gpu.number == wanted);
        }
        Ok((driver, gpus))
    }

    /// Takes every step, and gives all the checks in the order of a report.
    pub(crate) fn examine(mut self, gpus: &[Gpu]) -> Vec<Check> {
        let mut answering = Vec::new();
        for gpu in gpus {
            match &gpu.fault {
                None => answering.push(gpu.clone()),
                Some(fault) => {
                    let reason = format!("{fault}; see `nvidia-smi`, and any Xid in `dmesg`");
                    self.record(
                        Subject::of(gpu.number, Metric::Answers),
                        Err(Lack::Failed(reason)),
                    );
                }
            }
        }
        self.inject = self.args.inject.zip(answering.first().map(|gpu| gpu.number));

        // A GPU that hangs or cannot be opened would take the others down with it in a shared step.
        let mut working = answering.clone();
        working.retain(|gpu| self.take(Step::Alone, std::slice::from_ref(gpu)));
        for step in [Step::Peers, Step::Burn(self.args.burn)] {
            self.take(step, &working);
            self.skip_the_rest(step, &answering);
        }
        self.take(Step::Counters, &answering);

        self.checks.sort_by_key(|check| check.subject);
        self.checks
    }

    /// Takes one step, and says whether it ran without an error, whatever its figures were.
    fn take(&mut self, step: Step, gpus: &[Gpu]) -> bool {
        let subjects = step.subjects(gpus);
        if subjects.is_empty() {
            return true;
        }
        let (mut readings, ending) = self.probe::<Reading>(step, gpus);
        let mut has_run = true;
        for subject in subjects {
            let position = readings.iter().position(|reading| reading.subject == subject);
            let outcome = match (position, interruption::received()) {
                (Some(position), _) => readings.remove(position).outcome,
                (None, Some(signal)) => Err(Lack::NotTried(format!("interrupted by {signal}"))),
                (None, None) => Err(Lack::Failed(format!("its step {ending}"))),
            };
            has_run &= !matches!(outcome, Err(Lack::Failed(_)));
            self.record(subject, outcome);
        }
        has_run
    }

    /// Notes the checks of `step` that were not made for `gpus`.
    fn skip_the_rest(&mut self, step: Step, gpus: &[Gpu]) {
        for subject in step.subjects(gpus) {
            if self.checks.iter().all(|check| check.subject != subject) {
                let which = if subject.peer.is_some() { "one of the two GPUs" } else { "the GPU" };
                let reason = format!("{which} did not get through its first step");
                self.record(subject, Err(Lack::NotTried(reason)));
            }
        }
    }

    fn record(&mut self, subject: Subject, outcome: Result<Figure, Lack>) {
        self.checks.push(Check::judge(Reading { subject, outcome }, self.overrides));
    }

    /// Gives a probe's answers, and how it ended, in words that explain any that are missing.
    fn probe<R: DeserializeOwned>(&self, step: Step, gpus: &[Gpu]) -> (Vec<R>, String) {
        if let Some(signal) = interruption::received() {
            return (Vec::new(), format!("was interrupted by {signal}"));
        }
        let timeout = self.timeout(step);
        match self.run(step, gpus, timeout) {
            Ok((Ended { status: Some(status), output }, answers)) => {
                let last_words = output.trim_end().lines().last().map(|line| format!(": {line}"));
                (answers, format!("ended with {status}{}", last_words.unwrap_or_default()))
            }
            Ok((_, answers)) => {
                let seconds = timeout.as_secs_f64();
                (
                    answers,
                    format!("hung, and was stopped after {seconds} s; see any Xid in `dmesg`"),
                )
            }
            Err(error) => (Vec::new(), format!("could not be started: {error}")),
        }
    }

    fn run<R: DeserializeOwned>(
        &self,
        step: Step,
        gpus: &[Gpu],
        timeout: Duration,
    ) -> Result<(Ended, Vec<R>)> {
        let Args { device, cpu_devices, max_sm, .. } = *self.args;
        let cpu_devices = (device == Devices::Cpu).then_some(cpu_devices.unwrap_or(1).into());
        let order = Order { step, gpus: gpus.to_vec(), cpu_devices, max_sm, inject: self.inject };
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("probe").arg(serde_json::to_string(&order)?);
        Ok(run_for_records(command, timeout)?)
    }

    fn timeout(&self, step: Step) -> Duration {
        let usual = self.args.timeout.unwrap_or(PATIENCE + PATIENCE_FOR_EACH_GPU * self.gpu_count);
        if let Step::Burn(length) = step { usual + length } else { usual }
    }
}
