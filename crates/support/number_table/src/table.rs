//! Opens a file, and reads one cell of it as a number.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};
use harness::quoted;

use crate::cells::{Cells, Row, Separator, Unsplittable};
use crate::notation::{DecimalMark, Number, is_number};

/// The longest file that is read.
pub const MOST_BYTES: u64 = 256 << 20;

/// The most cells that a file may have.
pub const MOST_CELLS: usize = 1 << 25;

/// A file, split into cells.
#[derive(Debug)]
pub struct Table {
    pub(crate) flag: String,
    pub(crate) name: String,
    pub(crate) cells: Cells,
    pub(crate) separator: Separator,
    decimal_mark: Option<DecimalMark>,
}

impl Table {
    /// Reads the file that `flag`, such as `--input`, names.
    pub fn open(flag: &str, path: &Path) -> Result<Self> {
        let text = read_text(flag, path)?;
        let mut table = Self {
            flag: flag.into(),
            name: path.display().to_string(),
            cells: Cells::default(),
            separator: Separator::of(&text),
            decimal_mark: None,
        };
        table.cells.extend(&text, table.separator).map_err(|cause| match cause {
            Unsplittable::TooManyCells => table.error(
                format!("has more than {MOST_CELLS} cells"),
                format!("give {flag} a smaller table"),
            ),
            Unsplittable::UnclosedQuote { line } => {
                table.error_at(line, "a quote is never closed", "close it, or remove it")
            }
        })?;
        table.decimal_mark =
            DecimalMark::shown_by(table.rows().flat_map(|row| table.cells.of(row)));
        if !table.rows().any(|row| table.cells.of(row).any(is_number)) {
            return Err(table.no_numbers());
        }
        table.refuse_totals()?;
        Ok(table)
    }

    /// The rows that are no comments.
    pub(crate) fn rows(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.cells.rows().iter().filter(|row| !row.is_comment)
    }

    /// A sum under a column would read as one more value.
    fn refuse_totals(&self) -> Result<()> {
        let Some(last) = self.rows().next_back() else { return Ok(()) };
        let label = self.cells.get(last, 0).trim_end_matches(':');
        if ["total", "totals", "sum"].iter().any(|word| label.eq_ignore_ascii_case(word)) {
            return Err(self.error_at(last.line, "this is a row of totals", "delete the line"));
        }
        Ok(())
    }

    /// The number in a cell. An error calls its column `label`.
    pub(crate) fn number<T: Number>(
        &self,
        row: &Row,
        column: usize,
        label: &dyn Display,
    ) -> Result<T> {
        let cell = self.cells.get(row, column);
        let refuse = |(problem, fix)| self.error_in_cell(row, column, label, problem, fix);
        let value = self.read(cell).map_err(refuse)?;
        T::nearest(value).ok_or_else(|| refuse(("is too large", "scale the numbers down")))
    }

    /// The error is what is wrong with the cell, and the fix.
    fn read(&self, cell: &str) -> Result<f64, (&'static str, &'static str)> {
        let mark = self.decimal_mark.unwrap_or(DecimalMark::Point);
        let Some(value) = mark.read(cell) else {
            return Err(if cell.is_empty() {
                ("is empty", "fill it in, or delete the line")
            } else if is_number(cell) {
                ("has another decimal mark than the rest", "use points or commas throughout")
            } else {
                ("is not a number", "write one such as -1234.5, or start the line with `# `")
            });
        };
        // Semicolons are the separator where a point stands between thousands.
        let is_in_doubt = self.decimal_mark.is_none()
            && (cell.contains(',')
                || cell.contains('.') && self.separator == Separator::Byte(b';'));
        if is_in_doubt {
            return Err((
                "could have thousands or decimals",
                "remove the mark if it is between thousands, and otherwise add a 0 at the end",
            ));
        }
        Ok(value)
    }

    pub(crate) fn no_numbers(&self) -> Error {
        self.error("has no rows of numbers", format!("give {} a CSV file with some", self.flag))
    }

    pub(crate) fn error(&self, problem: impl Display, fix: impl Display) -> Error {
        anyhow!("{} {problem}\n  fix: {fix}", self.name)
    }

    pub(crate) fn error_at(&self, line: usize, problem: impl Display, fix: impl Display) -> Error {
        anyhow!("{}, line {line}: {problem}\n  fix: {fix}", self.name)
    }

    pub(crate) fn error_in_cell(
        &self,
        row: &Row,
        column: usize,
        label: &dyn Display,
        problem: &str,
        fix: &str,
    ) -> Error {
        let value = match self.cells.get(row, column) {
            "" => "the cell".into(),
            cell => quoted(cell),
        };
        self.error_at(row.line, format!("{value} in column {label} {problem}"), fix)
    }
}

/// The file's text, with `\n` at the ends of its lines.
fn read_text(flag: &str, path: &Path) -> Result<String> {
    let shown = path.display();
    ensure!(
        path.metadata().map_or(0, |file| file.len()) <= MOST_BYTES,
        "{shown} is too long\n  fix: give {flag} a file of at most {} MiB",
        MOST_BYTES >> 20
    );
    let bytes = harness::read_file(flag, path)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    ensure!(
        !text.contains('\0'),
        "{shown} is not plain text, since it has a NUL byte\n  fix: save it as CSV, in UTF-8"
    );
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
