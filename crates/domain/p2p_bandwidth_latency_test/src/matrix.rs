//! A value for each two devices, in the layout of NVIDIA's sample, which scripts parse.

use std::fmt::Display;

use harness::Result;

use crate::copies::Device;

pub(crate) struct Matrix<T> {
    /// The devices' numbers, which head both the rows and the columns.
    numbers: Vec<u32>,
    /// Row by row.
    cells: Vec<T>,
}

impl<T> Matrix<T> {
    /// `cell` gets the row's device and the column's.
    pub(crate) fn of(
        devices: &[Device<'_>],
        cell: impl Fn(&Device<'_>, &Device<'_>) -> Result<T>,
    ) -> Result<Self> {
        let mut cells = Vec::new();
        for row in devices {
            for column in devices {
                cells.push(cell(row, column)?);
            }
        }
        Ok(Self { numbers: devices.iter().map(|device| device.number).collect(), cells })
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(&T) -> U) -> Matrix<U> {
        Matrix { numbers: self.numbers.clone(), cells: self.cells.iter().map(convert).collect() }
    }

    /// Each cell, with its place in words.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (String, &T)> {
        let places = self.numbers.iter().flat_map(|row| {
            self.numbers.iter().map(move |column| format!("row {row}, column {column}"))
        });
        places.zip(&self.cells)
    }

    /// Columns of six characters. A float has two decimals, and may be wider.
    pub(crate) fn layout<U: Display>(&self, corner: &str, value: impl Fn(&T) -> U) -> String {
        let heads: Vec<_> = self.numbers.iter().map(|number| format!("{number:6}")).collect();
        let mut lines = vec![format!("{corner:>6}{}", heads.join(" "))];
        for (head, row) in heads.iter().zip(self.cells.chunks(heads.len())) {
            let cells: Vec<_> = row.iter().map(|cell| format!("{:6.2}", value(cell))).collect();
            lines.push(format!("{head} {}", cells.join(" ")));
        }
        lines.join("\n")
    }
}
