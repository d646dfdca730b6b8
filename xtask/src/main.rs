//! `cargo xtask`: everything that a sample collection needs beyond `cargo run`.

mod bench;
mod build_all;
mod cargo;
mod destination;
mod diagnose;
mod dist;
mod docs;
mod doctor;
mod export;
mod gallery;
mod init;
mod inputs;
mod lint_kernels;
mod metadata;
mod name;
mod new;
mod plan;
mod problems;
mod ptx;
mod requirements;
mod setup;
mod sms;
mod template;
mod test;
mod workspace;

use std::process::ExitCode;

use runner::{Catalog, console, list};

/// Validates, plans, builds, tests and ships the samples.
#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Setup(setup::Args),
    /// Examine the toolchain, the CUDA tools, the driver and the GPUs
    Doctor(runner::doctor::Args),
    List(list::Args),
    Init(init::Args),
    New(new::Args),
    Export(export::Args),
    Ptx(ptx::Args),
    /// Read and check NsightEclipse.xml files
    #[command(subcommand)]
    Metadata(metadata::Command),
    Plan(plan::Args),
    BuildAll(build_all::Args),
    #[command(
        after_help = "With no --device, GPU 0 is used if there is one, and otherwise the CPU device."
    )]
    Test(runner::test::Args),
    Diagnose(runner::diagnose::Args),
    Compare(runner::compare::Args),
    Bench(runner::bench::Args),
    Dist(dist::Args),
    /// Write the pages that are generated from the entries and the benchmark's results
    Docs,
    Gallery(runner::gallery::Args),
    /// Run clippy on every kernel crate, for the GPU target
    LintKernels,
}

fn main() -> ExitCode {
    console::main(|command| match command {
        Command::Setup(args) => setup::run(&args),
        Command::Doctor(args) => doctor::run(&args),
        Command::List(args) => list::run(&args, &Catalog::load(&workspace::root())?),
        Command::Init(args) => init::run(&args),
        Command::New(args) => new::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Ptx(args) => ptx::run(&args),
        Command::Metadata(command) => metadata::run(command),
        Command::Plan(args) => plan::run(&args),
        Command::BuildAll(args) => build_all::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Diagnose(_) => diagnose::run(),
        Command::Compare(args) => runner::compare::run(&args),
        Command::Bench(_) => bench::run(),
        Command::Dist(args) => dist::run(&args),
        Command::Docs => docs::run(),
        Command::Gallery(args) => gallery::run(&args),
        Command::LintKernels => lint_kernels::run(),
    })
}
