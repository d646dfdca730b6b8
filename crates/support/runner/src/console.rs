//! Arguments in, and text and an exit status out.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;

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
    Ok(())
}

/// Parses the command line and runs `command`, which says whether all went well.
///
/// Misuse exits with 1 like any other failure, since to a sample 2 means waived.
pub fn main<A: clap::Parser>(command: impl FnOnce(A) -> Result<bool>) -> ExitCode {
    let succeeded = match A::try_parse() {
        Ok(arguments) => command(arguments).unwrap_or_else(|error| {
            let _ = writeln!(io::stderr(), "error: {}", printable(&format!("{error:#}")));
            false
        }),
        Err(error) => error.print().is_ok() && !error.use_stderr(),
    };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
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
