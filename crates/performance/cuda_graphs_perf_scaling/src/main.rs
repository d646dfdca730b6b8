//! What a CUDA graph costs to make, to upload and to launch, as it grows.
//!
//! Each row of the output is a trial, in microseconds. Making a graph is paid for once and grows with
//! its nodes. Compare that with the call of a repeat launch, which is all that the host pays after that.

mod gate;
mod order;
mod shape;
mod trial;

use std::process::ExitCode;

use anyhow::ensure;
use cust::prelude::*;
use gate::Gate;
use harness::{Gpu, Report, Result, count};
use shape::Shape;
use trial::{STEPS, Trial};

#[derive(clap::Args)]
struct Args {
    /// What to print. 1: the header, 2: each trial, 3: both, 4: the mean for each length, 5: that and
    /// the header. The header is left out only under the entry's name
    #[arg(default_value_t = 3, value_parser = count(1..=5u8))]
    format: u8,

    /// Trials for each length
    #[arg(default_value_t = 1, value_parser = count(1..=10_000usize))]
    trials: usize,

    /// Kernels in each chain of the first graph
    #[arg(default_value_t = 20, value_parser = count(1..=MAX_NODES))]
    length: usize,

    /// Chains side by side
    #[arg(default_value_t = 1, value_parser = count(1..=1024usize))]
    width: usize,

    /// 0: the chains are independent, 1: they all start from one root
    #[arg(default_value_t = 0, value_parser = count(0..=1u8))]
    pattern: u8,

    /// How much longer each graph is than the one before
    #[arg(default_value_t = 1, value_parser = count(1..=MAX_NODES))]
    stride: usize,

    /// The longest chains to try [default: the first length]
    #[arg(value_parser = count(1..=MAX_NODES))]
    max_length: Option<usize>,
}

const MAX_NODES: usize = 1 << 17;

/// The shape, the steps and the gate's timeouts.
const COLUMNS: usize = 3 + STEPS.len() + 1;

fn main() -> ExitCode {
    harness::sample!().with_csv().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let shapes = shapes(&args)?;
    let new_stream = |_| Stream::new(StreamFlags::DEFAULT, None);
    let streams = (0..args.width).map(new_stream).collect::<Result<Vec<_>, _>>()?;

    let mut rows = Vec::new();
    if args.format != 1 {
        let mut gate = Gate::new(gpu)?;
        // The process's first graph also pays for loading the kernels, so its times are dropped.
        Trial::run(Shape { length: 1, ..shapes[0] }, &streams, &mut gate, gpu)?;

        for &shape in &shapes {
            let run_one = |_| Trial::run(shape, &streams, &mut gate, gpu);
            let trials = (0..args.trials).map(run_one).collect::<Result<Vec<_>>>()?;
            if args.format >= 4 {
                rows.push((shape, Trial::mean(&trials)));
            } else {
                rows.extend(trials.into_iter().map(|trial| (shape, trial)));
            }
        }
    }
    show(&rows, args.format % 2 == 1, report);
    order::check(&shapes, &streams, gpu, report)
}

fn shapes(&Args { length, width, pattern, stride, max_length, .. }: &Args) -> Result<Vec<Shape>> {
    let longest = max_length.unwrap_or(length);
    ensure!(
        longest >= length,
        "the longest chains have {longest} kernels, and the first {length}\n  fix: give a MAX_LENGTH of at least the LENGTH"
    );
    ensure!(
        longest * width <= MAX_NODES,
        "{width} chains of {longest} kernels are too many\n  fix: keep their product at most {MAX_NODES}"
    );
    let lengths = (length..=longest).step_by(stride);
    Ok(lengths.map(|length| Shape { length, width, has_root: pattern == 1 }).collect())
}

/// Hands over the table, and the times of its last row as figures.
fn show(rows: &[(Shape, Trial)], scripts_get_header: bool, report: &mut Report) {
    let names = [&["length", "width", "pattern"][..], &STEPS, &["gate_timeouts"]].concat();
    let header: [&str; COLUMNS] = std::array::from_fn(|column| names[column]);
    let records: Vec<_> = rows.iter().map(|(shape, trial)| record(*shape, trial)).collect();

    let lines = records.iter().map(|cells| cells.join(", "));
    let lines: Vec<_> =
        scripts_get_header.then(|| header.join(", ")).into_iter().chain(lines).collect();
    report.for_scripts(lines.join("\n"));
    report.records(header, records);

    if let Some((_, last)) = rows.last() {
        report.show("The table is in microseconds. Its last row is:");
        STEPS.into_iter().zip(last.times).for_each(|(step, time)| report.time(step, time));
    }
}

fn record(shape: Shape, trial: &Trial) -> [String; COLUMNS] {
    let mut cells =
        [shape.length, shape.width, shape.has_root.into()].map(|n| n.to_string()).to_vec();
    cells.extend(trial.times.map(|time| format!("{:.1}", time.as_secs_f64() * 1e6)));
    cells.push(trial.gate_timeouts.to_string());
    std::array::from_fn(|column| cells[column].clone())
}
