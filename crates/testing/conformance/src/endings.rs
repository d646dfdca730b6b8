//! Printing, and the ways that a kernel fails.
//!
//! A GPU's driver prints by itself, and a failed launch ends the context. So each of these runs in a
//! process of its own, whose output is read from outside.

use std::process::{Command, Output};

use clap::ValueEnum;
use harness::{LaunchConfig, Result, poisoned};
use kernels::{blocks, endings, parameters};
use simt::ViewMut2d;

use crate::Suite;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Ending {
    Print,
    Panic,
    Overrun,
    GridSync,
    RowOverrun,
    StackOverflow,
}

impl Ending {
    pub(crate) fn provoke(self, suite: &mut Suite<'_>) -> Result<()> {
        let threads = LaunchConfig::new(1, 3);
        let mut out = poisoned::<u32>(2)?;
        // SAFETY: each of these kernels is safe, and takes at most one buffer.
        let result = unsafe {
            match self {
                Self::Print => suite.launch_unchecked(endings::print, threads, (-1.255f32,)),
                Self::Panic => suite.launch_unchecked(endings::panics, threads, (2u32,)),
                Self::Overrun => suite.launch_unchecked(endings::overruns, threads, (&mut out,)),
                Self::RowOverrun => suite.launch_unchecked(
                    endings::overruns_a_row,
                    threads,
                    (ViewMut2d::args(&mut out, [1, 2]),),
                ),
                Self::StackOverflow => {
                    suite.launch_unchecked(parameters::recurse, threads, (400u32, &mut out))
                }
                Self::GridSync => suite.launch_unchecked(
                    blocks::grid_ring,
                    LaunchConfig::new(1, 2),
                    (1u32, &mut out),
                ),
            }
        };
        suite.report.check_eq("the launch ends well", result.is_ok(), true);
        result
    }

    /// What its process must print.
    fn phrases(self) -> Vec<String> {
        let place = |line| format!("conformance/src/endings.rs:{line}");
        match self {
            Self::Print => {
                (0..3).map(|thread| format!("thread 0{thread}: -1.25 is 100%d cold\n")).collect()
            }
            Self::Panic => vec!["this thread objects".into(), place(endings::PANIC_LINE)],
            Self::Overrun => vec!["out of bounds".into(), place(endings::OVERRUN_LINE)],
            Self::GridSync => {
                vec!["without a cooperative launch".into(), "conformance/src/blocks.rs:".into()]
            }
            Self::RowOverrun => vec!["out of bounds".into(), place(endings::ROW_OVERRUN_LINE)],
            Self::StackOverflow => vec!["overflowed its stack of".into()],
        }
    }
}

/// How the process for one ending went.
pub(crate) struct Ended {
    ending: Ending,
    name: String,
    output: Output,
}

/// Runs this program again on the same device, once for each ending.
pub(crate) fn collect(provokes_errors: bool) -> Result<Vec<Ended>> {
    let run = |&ending: &Ending| {
        let name = ending.to_possible_value().expect("none is hidden").get_name().to_owned();
        let flags = std::env::args_os().skip(1).filter(|flag| flag != "--json");
        let mut command = Command::new(std::env::current_exe()?);
        let output = command.args(flags).args(["--ending", &name]).output()?;
        Ok(Ended { ending, name, output })
    };
    let endings = Ending::value_variants().iter();
    endings.filter(|&&ending| provokes_errors || ending == Ending::Print).map(run).collect()
}

pub(crate) fn check(suite: &mut Suite<'_>, ended: &[Ended]) {
    for Ended { ending, name, output } in ended {
        // The CPU device's stacks are far larger.
        if *ending == Ending::StackOverflow && suite.gpu.is_cpu() {
            continue;
        }
        let bytes = [&*output.stdout, &*output.stderr].concat();
        let text = String::from_utf8_lossy(&bytes).replace('\\', "/");
        let said = ending.phrases().into_iter().map(|phrase| match text.contains(&phrase) {
            true => Ok(()),
            false => Err(format!("{phrase:?} is not in {text:?}")),
        });
        let exited = match output.status.code() == Some((*ending != Ending::Print).into()) {
            true => Ok(()),
            false => Err(format!("ended with {}", output.status)),
        };
        suite.report.check_all(format!("a kernel's {name}"), said.chain([exited]));
    }
}
