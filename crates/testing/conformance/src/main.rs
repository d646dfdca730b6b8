//! Holds a device to the same expected values, whether it is a GPU or the CPU device.
//!
//! Each primitive of `simt` has a case here. Expected values come from the primitive's documentation,
//! worked out on the host by code that shares nothing with the CPU device.

mod allocators;
mod atomics;
mod blocks;
mod children;
mod clusters;
mod collectives;
mod driver;
mod endings;
mod graphs;
mod groups;
mod heap;
mod memory;
mod numbers;
mod packed;
mod parameters;
mod pipelines;
mod rounding;
mod suite;
mod tensor_cores;
mod textures;
mod values;
mod waits;
mod warps;

use std::process::ExitCode;

use endings::Ended;
use harness::{Gpu, Report, Result};
use suite::Suite;

#[derive(clap::Args)]
struct Args {
    /// Leave out the cases that provoke errors on purpose, which a sanitizer would report
    #[arg(long)]
    no_errors: bool,

    /// Leave out dynamic parallelism, which only a sanitizer's memcheck supports
    #[arg(long)]
    no_children: bool,

    /// Leave out conditional graph nodes, in which memcheck can fault by itself
    #[arg(long)]
    no_conditions: bool,

    /// Run only this kernel, whose output or failure the suite reads from outside
    #[arg(long, value_enum, hide = true)]
    ending: Option<endings::Ending>,
}

fn main() -> ExitCode {
    harness::sample!().run_prepared(prepare, run)
}

/// In exclusive-process mode, no other process gets the GPU once this one has opened it.
fn prepare(args: Args) -> Result<(Args, Vec<Ended>)> {
    let ended = if args.ending.is_none() { endings::collect(!args.no_errors)? } else { Vec::new() };
    Ok((args, ended))
}

fn run((args, ended): (Args, Vec<Ended>), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let suite = &mut Suite::new(gpu, report, !args.no_errors)?;
    if let Some(ending) = args.ending {
        return ending.provoke(suite);
    }
    let groups = [
        blocks::run,
        warps::run,
        groups::run,
        collectives::run,
        parameters::run,
        memory::run,
        pipelines::run,
        numbers::run,
        rounding::run,
        packed::run,
        values::run,
        atomics::run,
        waits::run,
        heap::run,
        driver::run,
        allocators::run,
        graphs::run,
        textures::run,
        tensor_cores::run,
        clusters::run,
    ];
    groups.into_iter().try_for_each(|group| group(suite))?;
    if !args.no_conditions {
        suite.unless_waived(graphs::conditional_if_loadable)?;
    }
    if !args.no_children {
        children::run(suite)?;
    }
    endings::check(suite, &ended);
    differential::run(&gpu.with_kernels_of(differential::sample())?, "", report)
}
