//! `samples diagnose`: a verdict on a machine.
//!
//! A GPU that is failing can hang or kill any process that touches it. So this program never does. It
//! starts itself again as a [`probe`] for each [step](steps), and judges the readings that come back.

mod check;
mod limits;
mod metric;
mod probe;
mod protocol;
mod report;
mod steps;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, ensure};
use limits::Overrides;
use report::Report;
use runner::diagnose::Args;
use runner::test::Devices;
use runner::{console, interruption, machine, say};
use steps::Diagnosis;

#[derive(clap::Parser)]
#[command(bin_name = "samples")]
enum Action {
    Diagnose(Args),
    /// Carry out one step, which is given in JSON
    #[command(hide = true)]
    Probe {
        order: String,
    },
}

fn main() -> ExitCode {
    console::main(|action| match action {
        Action::Diagnose(args) => diagnose(&args),
        Action::Probe { order } => probe::run(&serde_json::from_str(&order)?).map(|()| true),
    })
}

fn diagnose(args: &Args) -> Result<bool> {
    let start = Instant::now();
    ensure!(
        args.cpu_devices.is_none() || args.device == Devices::Cpu,
        "--cpu-devices is for the CPU device; add `--device cpu`"
    );
    let overrides = args.limits.as_deref().map(Overrides::read).transpose()?.unwrap_or_default();
    let mut report = Report::new(args);
    // Now, so that a bad path does not cost a whole run, and no old report passes for this one's.
    args.junit.iter().try_for_each(|path| report.as_junit().begin(path))?;
    interruption::catch()?;

    let mut diagnosis = Diagnosis::new(args, &overrides);
    (report.driver, report.gpus) = diagnosis.survey()?;
    if !args.json {
        say!("{}\n", machine::heading(&report.facts()));
    }
    let checks = diagnosis.examine(&report.gpus);
    report.conclude(checks, start.elapsed(), interruption::received());

    if args.json {
        console::json(&report)?;
    } else {
        say!("{}", report.text());
    }
    let written = args.junit.iter().try_for_each(|path| report.as_junit().write(path));
    interruption::obey();
    written.map(|()| report.is_healthy())
}
