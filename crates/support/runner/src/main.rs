//! The runner in the dist archive. It finds the samples beside itself.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use runner::test::{Devices, Session};
use runner::{Catalog, bench, compare, console, diagnose, doctor, list, say, test};

/// Checks this machine's GPUs with the samples in this folder. It needs only the NVIDIA driver.
#[derive(clap::Parser)]
#[command(name = "samples")]
enum Action {
    #[command(after_help = "With no --device, every GPU is tested, and having none is a failure.")]
    Test(test::Args),
    Diagnose(diagnose::Args),
    Compare(compare::Args),
    List(list::Args),
    /// Examine the driver and the GPUs
    Doctor(doctor::Args),
    Bench(bench::Args),
}

fn main() -> ExitCode {
    console::main(|action| {
        let program = std::env::current_exe()?;
        run(action, program.parent().unwrap_or(&program))
    })
}

fn run(action: Action, root: &Path) -> Result<bool> {
    let read = |name| {
        let incomplete = || {
            format!(
                "{} has no {name}; unpack the whole archive, and run `samples` where it lies",
                root.display()
            )
        };
        std::fs::read_to_string(root.join(name)).with_context(incomplete)
    };
    let commit = read("COMMIT")?.trim().to_owned();
    let binary = |package: &str| root.join("bin").join(format!("{package}{EXE_SUFFIX}"));
    match action {
        Action::Test(args) => {
            let catalog = Catalog::with_conformance(root)?.only(&args.packages)?;
            Session::new(&args, Devices::All, commit)?
                .run(&catalog, |package| Some(binary(package)))
        }
        Action::Diagnose(_) => {
            let program = binary(diagnose::BINARY);
            ensure!(
                program.exists(),
                "this archive cannot diagnose, since it is a partial one; make one with `cargo xtask dist -p {}`",
                diagnose::PACKAGE
            );
            diagnose::hand_over_to(&program, &commit)
        }
        Action::Compare(args) => compare::run(&args),
        Action::List(args) => list::run(&args, &Catalog::load(root)?),
        Action::Doctor(doctor::Args { json: true }) => {
            doctor::report_as_json(&doctor::examine_gpus(true))
        }
        Action::Doctor(_) => {
            say!("{}", read("README.txt")?);
            Ok(doctor::report(&doctor::examine_gpus(true)))
        }
        Action::Bench(_) => {
            let program = binary("gpu_bench");
            ensure!(
                program.exists(),
                "this archive has no benchmark, since it is a partial one; make a whole one with `cargo xtask dist` and no -p"
            );
            bench::hand_over_to(&program)
        }
    }
}
