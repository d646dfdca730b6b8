//! Arguments in, and text and an exit status out.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

/// What to say when the system's temporary folder cannot be used.
#[doc(hidden)]
pub const NO_TEMPORARY_FOLDER: &str =
    "cannot make a temporary folder; set TMPDIR to one that you may write";

static HAS_PRINTED_JSON: AtomicBool = AtomicBool::new(false);

/// Prints a line. Unlike `println!`, it does not panic when the reader has closed the pipe.
#[macro_export]
macro_rules! say {
    ($($format:tt)*) => { $crate::console::say(format_args!($($format)*)) };
}

#[doc(hidden)]
pub fn say(line: std::fmt::Arguments<'_>) {
    if let Err(error) = writeln!(io::stdout(), "{line}")
        && error.kind() != io::ErrorKind::BrokenPipe
    {
        let _ = writeln!(io::stderr(), "error: cannot write the output: {error}");
        std::process::exit(1);
    }
}

/// Prints `value` as JSON.
pub fn json(value: &impl serde::Serialize) -> Result<()> {
    say!("{}", serde_json::to_string_pretty(value)?);
    HAS_PRINTED_JSON.store(true, Relaxed);
    Ok(())
}

/// Parses the command line and runs `command`, which says whether all went well.
///
/// Misuse exits with 1 like any other failure, since to a sample 2 means waived.
pub fn main<A: clap::Parser>(command: impl FnOnce(A) -> Result<bool>) -> ExitCode {
    let failure = match A::try_parse().map(command) {
        Ok(Ok(true)) => return ExitCode::SUCCESS,
        Ok(Ok(false)) => return ExitCode::FAILURE,
        Ok(Err(error)) => {
            let failure = printable(&format!("{error:#}"));
            let _ = writeln!(io::stderr(), "error: {failure}");
            failure
        }
        Err(help) if !help.use_stderr() => return ExitCode::from(u8::from(help.print().is_err())),
        Err(misuse) => {
            let _ = misuse.print();
            misuse.to_string().trim_start_matches("error: ").trim_end().to_owned()
        }
    };
    let _ = report_to_programs(&failure);
    ExitCode::FAILURE
}

/// A program that has asked for JSON or JUnit gets it however the command fails.
fn report_to_programs(failure: &str) -> Result<()> {
    if HAS_PRINTED_JSON.load(Relaxed) {
        return Ok(());
    }
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let report = crate::early::report(&words, failure)?;
    let is_json =
        |word: &std::ffi::OsString| word.to_string_lossy().split('=').next() == Some("--json");
    if words.iter().any(is_json) { json(&report) } else { Ok(()) }
}

/// `text` without the control characters that a terminal would obey or that XML forbids.
pub fn printable(text: &str) -> String {
    let forbidden = |c: char| {
        c.is_control() && !matches!(c, '\n' | '\t') || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    text.replace("\r\n", "\n").replace(forbidden, "\u{fffd}")
}

/// Rows of cells, each on one line, padded so that the columns line up.
pub fn table(mut rows: Vec<Vec<String>>) -> String {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &mut rows {
        for (cell, width) in row.iter_mut().zip(&mut widths) {
            *cell = printable(cell).replace(['\n', '\t'], " ");
            // One very long cell should not push all the other rows' cells off the screen.
            *width = cell.chars().count().min(80).max(*width);
        }
    }
    let line = |row: &Vec<String>| {
        let cells: String =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}  ")).collect();
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A number for a reader, with about three significant digits and its unit, unless that is `count`.
#[doc(hidden)]
pub fn quantity(value: f64, unit: &str) -> String {
    let decimals = match value.fract() == 0.0 {
        true => 0,
        false => (2.0 - value.abs().log10().floor()).clamp(0.0, 9.0) as usize,
    };
    match unit {
        "count" => format!("{value:.decimals$}"),
        unit => format!("{value:.decimals$} {unit}"),
    }
}
