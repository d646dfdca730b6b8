//! Printing, and the ways that a kernel fails.
//!
//! A GPU's driver prints by itself, and a failed launch ends the context. So each of these runs in a
//! process of its own, whose output is read from outside.

use std::process::Command;

use clap::ValueEnum;
use harness::{LaunchConfig, Result, poisoned};
use kernels::{blocks, endings, parameters};
use simt::ViewMut2d;

use crate::Suite;

#[derive(Clone, Copy, ValueEnum)]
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
}

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let lines = (0..3).map(|thread| format!("thread 0{thread}: -1.25 is 100%d cold\n"));
    check(suite, "print", 0, lines.collect())?;
    if suite.provokes_errors {
        let place = |line| format!("conformance/src/endings.rs:{line}");
        check(suite, "panic", 1, vec!["this thread objects".into(), place(endings::PANIC_LINE)])?;
        check(suite, "overrun", 1, vec!["out of bounds".into(), place(endings::OVERRUN_LINE)])?;
        check(
            suite,
            "grid-sync",
            1,
            vec!["without a cooperative launch".into(), "conformance/src/blocks.rs:".into()],
        )?;
        check(
            suite,
            "row-overrun",
            1,
            vec!["out of bounds".into(), place(endings::ROW_OVERRUN_LINE)],
        )?;
        // The CPU device's stacks are far larger.
        if suite.gpu.default_size(true, false) {
            check(suite, "stack-overflow", 1, vec!["overflowed its stack of".into()])?;
        }
    }
    Ok(())
}

/// Runs this program again on the same device, and looks for `phrases` in what it prints.
fn check(suite: &mut Suite<'_>, ending: &str, exit: i32, phrases: Vec<String>) -> Result<()> {
    let flags = std::env::args_os().skip(1).filter(|flag| flag != "--json");
    let output =
        Command::new(std::env::current_exe()?).args(flags).args(["--ending", ending]).output()?;
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).replace('\\', "/");
    let said = phrases.iter().map(|phrase| {
        if text.contains(phrase) { Ok(()) } else { Err(format!("{phrase:?} is not in {text:?}")) }
    });
    let exited = if output.status.code() == Some(exit) {
        Ok(())
    } else {
        Err(format!("ended with {}", output.status))
    };
    suite.report.check_all(format!("a kernel's {ending}"), said.chain([exited]));
    Ok(())
}
