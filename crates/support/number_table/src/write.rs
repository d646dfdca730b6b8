//! Writes CSV with commas and decimal points. Each number has the fewest digits that read back the same.

use std::fmt::{Debug, Write};
use std::path::Path;

use anyhow::Result;

/// The endings of a table's name, for [`harness::OutputFile::with_extension`].
pub const EXTENSIONS: &[&str] = &["csv", "dat", "txt", ""];

/// Writes columns of one length, each under its name, to the file that `flag` names.
pub fn write_columns<T: Debug>(flag: &str, path: &Path, columns: &[(&str, &[T])]) -> Result<()> {
    let rows = columns.first().map_or(0, |(_, values)| values.len());
    assert!(columns.iter().all(|(_, values)| values.len() == rows), "columns have one length");

    let mut header = csv::Writer::from_writer(Vec::new());
    header.write_record(columns.iter().map(|(name, _)| name))?;
    let mut text = String::from_utf8(header.into_inner()?)?;
    for row in 0..rows {
        push_row(&mut text, columns.iter().map(|(_, values)| &values[row]))?;
    }
    harness::write_file(flag, path, text)
}

/// Writes `values` in rows of `columns`, with no header.
pub fn write_matrix<T: Debug>(flag: &str, path: &Path, values: &[T], columns: usize) -> Result<()> {
    let mut text = String::new();
    for row in values.chunks(columns) {
        push_row(&mut text, row.iter())?;
    }
    harness::write_file(flag, path, text)
}

/// Writes one number to a line, with no header.
pub fn write_signal<T: Debug>(flag: &str, path: &Path, values: &[T]) -> Result<()> {
    write_matrix(flag, path, values, 1)
}

fn push_row(text: &mut String, values: impl Iterator<Item: Debug>) -> Result<()> {
    let mut separator = "";
    for value in values {
        // Unlike `Display`, `Debug` gives a very large or small float an exponent.
        write!(text, "{separator}{value:?}")?;
        separator = ",";
    }
    text.push('\n');
    Ok(())
}
