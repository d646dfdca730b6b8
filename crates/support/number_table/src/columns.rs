//! Columns that are found by their names.

use std::cmp::Reverse;

use anyhow::Result;
use harness::quoted;

use crate::cells::Row;
use crate::{Number, Table};

/// The header is among the first rows, after any title.
const MOST_ROWS_TO_HEADER: usize = 100;

/// The cells under one name.
#[derive(Debug)]
pub struct Column<'a> {
    table: &'a Table,
    header: &'a Row,
    index: usize,
}

impl Table {
    /// The columns that go by these names, which all have the same length, of 1 or more.
    ///
    /// Each is given as its usual name and then any others. Letter case, spaces, `_` and `-` do not
    /// count. The file may have them in any order, and other columns too.
    pub fn columns<const N: usize>(&self, wanted: [&[&str]; N]) -> Result<[Column<'_>; N]> {
        let found_in = |row: &Row| {
            wanted.iter().filter(|names| self.positions(row, names).next().is_some()).count()
        };
        let first_rows = self.cells.rows().iter().take(MOST_ROWS_TO_HEADER);
        let header = first_rows.min_by_key(|row| (Reverse(found_in(row)), row.is_comment));
        let header = header.ok_or_else(|| self.no_numbers())?;

        let mut columns = Vec::new();
        for names in wanted {
            let index = self.only_position(header, names)?;
            columns.push(Column { table: self, header, index });
        }
        self.check_rows_under(header)?;
        Ok(columns.try_into().expect("there is a column for each that is wanted"))
    }

    fn positions(&self, row: &Row, names: &[&str]) -> impl Iterator<Item = usize> {
        let names: Vec<_> = names.iter().map(|name| bare(name)).collect();
        let cells = self.cells.of(row).enumerate();
        cells.filter(move |(_, cell)| names.contains(&bare(cell))).map(|(index, _)| index)
    }

    fn only_position(&self, header: &Row, names: &[&str]) -> Result<usize> {
        let usual = quoted(names.first().unwrap_or(&""));
        match self.positions(header, names).collect::<Vec<_>>()[..] {
            [index] => Ok(index),
            [] => Err(self.error(
                format!("has no column {usual}; line {} has {}", header.line, self.listed(header)),
                format!("put the name {usual} above its column, in one line with the other names"),
            )),
            [first, second, ..] => Err(self.error_at(
                header.line,
                format!("columns {} and {} could both be {usual}", first + 1, second + 1),
                "rename one of them",
            )),
        }
    }

    /// A row that is longer than the header has its values under the wrong names.
    fn check_rows_under(&self, header: &Row) -> Result<()> {
        self.rows_under(header).next().ok_or_else(|| self.no_numbers())?;
        match self.rows_under(header).find(|row| row.len() > header.len()) {
            None => Ok(()),
            Some(row) => Err(self.error_at(
                row.line,
                format!("there are {} cells under {} names", row.len(), header.len()),
                "name every column, and put quotes round a number that has a comma in it",
            )),
        }
    }

    fn rows_under(&self, header: &Row) -> impl Iterator<Item = &Row> {
        self.rows().skip_while(|row| row.line <= header.line)
    }

    /// The first cells of a row, for a message.
    pub(crate) fn listed(&self, row: &Row) -> String {
        const MOST_LISTED: usize = 12;
        let first: Vec<_> = self.cells.of(row).take(MOST_LISTED).map(quoted).collect();
        first.join(", ") + if row.len() > MOST_LISTED { ", …" } else { "" }
    }
}

impl Column<'_> {
    /// Its numbers, from the top down.
    pub fn numbers<T: Number>(&self) -> Result<Vec<T>> {
        self.numbers_where(|_| true, "")
    }

    /// The same, if they are all allowed. `fix` says what is, as in "give a price above 0".
    pub fn numbers_where<T: Number>(
        &self,
        is_allowed: impl Fn(T) -> bool,
        fix: &str,
    ) -> Result<Vec<T>> {
        let Self { table, header, index } = *self;
        let label = quoted(table.cells.get(header, index));
        let read = |row| match table.number(row, index, &label)? {
            value if is_allowed(value) => Ok(value),
            _ => Err(table.error_in_cell(row, index, &label, "is out of range", fix)),
        };
        table.rows_under(header).map(read).collect()
    }
}

fn bare(name: &str) -> String {
    name.replace([' ', '_', '-', '#'], "").to_lowercase()
}
