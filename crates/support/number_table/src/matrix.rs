//! Tables that hold nothing but numbers, under at most a title and a header.

use anyhow::{Error, Result};

use crate::cells::{Row, Separator};
use crate::notation::{is_name, is_number};
use crate::{Number, Table};

/// A rectangle of numbers, of at least one row and one column.
#[derive(Clone, Debug, PartialEq)]
pub struct Matrix<T> {
    /// How many rows it has.
    pub rows: usize,
    /// How many numbers each row has.
    pub columns: usize,
    /// The rows, end to end.
    pub values: Vec<T>,
}

impl Table {
    /// All its numbers, which must fill a rectangle.
    pub fn matrix<T: Number>(&self) -> Result<Matrix<T>> {
        let rows = self.body()?;
        let columns = rows[0].len().max(1);
        let mut values = Vec::new();
        for row in &rows {
            for column in 0..row.len().max(1) {
                values.push(self.number(row, column, &(column + 1))?);
            }
            if row.len() != columns {
                return Err(self.error_at(
                    row.line,
                    format!(
                        "it has {} numbers, and line {} has {columns}",
                        row.len(),
                        rows[0].line
                    ),
                    format!("give every row as many{}", self.advice_on_commas()),
                ));
            }
        }
        Ok(Matrix { rows: rows.len(), columns, values })
    }

    /// All its numbers, which must be in one column or in one row.
    pub fn signal<T: Number>(&self) -> Result<Vec<T>> {
        self.signal_or("keep only one column")
    }

    /// The same, with the `fix` for a table that has more.
    pub(crate) fn signal_or<T: Number>(&self, fix: &str) -> Result<Vec<T>> {
        let rows = self.body()?;
        match rows.iter().find(|row| row.len() > 1) {
            Some(wide) if rows.len() > 1 => Err(self.several_columns(wide, fix)),
            _ => Ok(self.matrix()?.values),
        }
    }

    fn several_columns(&self, row: &Row, fix: &str) -> Error {
        self.error_at(
            row.line,
            format!("a signal is one column or one row, and here are {}", self.listed(row)),
            format!("{fix}{}", self.advice_on_commas()),
        )
    }

    fn advice_on_commas(&self) -> &'static str {
        match self.separator {
            Separator::Byte(b',') => ". If the commas are decimal ones, add a first line `sep=;`",
            _ => "",
        }
    }

    /// The rows under the title and the header. Little is passed over, so that a faulty first value
    /// is reported: a title must end in an empty line, and a header is one row of names.
    fn body(&self) -> Result<Vec<&Row>> {
        let mut rows: Vec<_> = self.rows().collect();
        let starts_with_number = |row: &&Row| is_number(self.cells.get(row, 0));
        let has_number = |row: &&Row| self.cells.of(row).any(is_number);
        let first_number = rows
            .iter()
            .position(starts_with_number)
            .or_else(|| rows.iter().position(has_number))
            .ok_or_else(|| self.no_numbers())?;

        let is_after_gap = |&index: &usize| rows[index].line > rows[index - 1].line + 1;
        let is_text = |row: &Row| is_name(self.cells.get(row, 0));
        let text_rows = rows[..first_number].iter().take_while(|row| is_text(row)).count();
        let title_rows = (1..=text_rows).rfind(is_after_gap).unwrap_or(0);
        let has_header = title_rows < text_rows && !has_number(&rows[title_rows]);
        let names = if has_header { rows[title_rows].len() } else { 0 };
        rows.drain(..title_rows + usize::from(has_header));
        self.refuse_empty_end(rows[0], names)?;
        Ok(rows)
    }

    /// A separator at the end of a row means nothing, unless the cell after it is under one of the `names`.
    fn refuse_empty_end(&self, row: &Row, names: usize) -> Result<()> {
        let column = row.len();
        if column < names.min(row.written) {
            let fix = "fill it in, or delete the column with its name";
            return Err(self.error_in_cell(row, column, &(column + 1), "is empty", fix));
        }
        Ok(())
    }
}
