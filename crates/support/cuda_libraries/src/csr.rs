//! A sparse matrix in the host's memory.

use simt_host::Result;

use crate::Real;
use crate::error::{int, require};

/// A square sparse matrix in compressed sparse rows (CSR), with indices from 0.
///
/// The libraries follow its indices unchecked. So they are checked once, when it is made.
#[derive(Clone, Debug, PartialEq)]
pub struct Csr<T> {
    starts: Vec<i32>,
    columns: Vec<i32>,
    values: Vec<T>,
}

impl<T: Real> Csr<T> {
    /// Row `i` has the `values` in the `columns` from `starts[i]` up to `starts[i + 1]`. In each row
    /// the columns must rise.
    pub fn new(starts: Vec<i32>, columns: Vec<i32>, values: Vec<T>) -> Result<Self> {
        validate(&starts, &columns, values.len())?;
        Ok(Self { starts, columns, values })
    }

    /// The `n` x `n` matrix with these entries, each a row, a column and a value, in any order. Those
    /// in the same place are added up.
    pub fn from_entries(n: usize, mut entries: Vec<(usize, usize, f64)>) -> Result<Self> {
        int(n, "the number of rows")?;
        require!(
            entries.iter().all(|&(row, column, _)| row < n && column < n),
            "an entry is outside the {n} x {n} matrix"; fix "count rows and columns from 0"
        );
        entries.sort_by_key(|&(row, column, _)| (row, column));
        let mut starts = Vec::new();
        let mut columns = Vec::new();
        let mut values = Vec::new();
        for same_place in entries.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (row, column, _) = same_place[0];
            starts.resize(row + 1, int(values.len(), "the number of entries")?);
            columns.push(column as i32);
            values.push(T::nearest(same_place.iter().map(|&(.., value)| value).sum()));
        }
        starts.resize(n + 1, int(values.len(), "the number of entries")?);
        Self::new(starts, columns, values)
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.starts.len() - 1
    }

    /// Where each row starts in [`columns`](Self::columns), and where the last one ends.
    pub fn starts(&self) -> &[i32] {
        &self.starts
    }

    /// The column of each entry.
    pub fn columns(&self) -> &[i32] {
        &self.columns
    }

    /// The value of each entry.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The column and the value of each entry of a row.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, T)> + Clone {
        let entries = self.starts[row] as usize..self.starts[row + 1] as usize;
        entries.map(|at| (self.columns[at] as usize, self.values[at]))
    }

    /// The row, the column and the value of each entry.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, T)> {
        let of_row = |row| self.row(row).map(move |(column, value)| (row, column, value));
        (0..self.side()).flat_map(of_row)
    }

    /// The value in one place, which is zero where there is no entry.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    pub fn get(&self, row: usize, column: usize) -> T {
        let start = self.starts[row] as usize;
        let columns = &self.columns[start..self.starts[row + 1] as usize];
        let found = columns.binary_search_by_key(&column, |&column| column as usize);
        found.map_or(T::default(), |at| self.values[start + at])
    }

    /// A matrix with the same pattern, whose values `map` makes from each row and value.
    pub fn map<U: Real>(&self, mut map: impl FnMut(usize, T) -> U) -> Csr<U> {
        let values = self.entries().map(|(row, _, value)| map(row, value)).collect();
        Csr { starts: self.starts.clone(), columns: self.columns.clone(), values }
    }

    #[allow(dead_code, reason = "only the sparse libraries call it")]
    pub(crate) fn raw(&self) -> RawCsr<T> {
        RawCsr {
            side: self.side() as i32,
            entries: self.values.len() as i32,
            starts: self.starts.as_ptr(),
            columns: self.columns.as_ptr(),
            values: self.values.as_ptr(),
        }
    }
}

/// A valid matrix as the libraries take it, in the host's or the device's memory.
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "only the sparse libraries read it")]
pub(crate) struct RawCsr<T> {
    pub(crate) side: i32,
    pub(crate) entries: i32,
    pub(crate) starts: *const i32,
    pub(crate) columns: *const i32,
    pub(crate) values: *const T,
}

/// Fails unless these are the indices of a square matrix with `entries` values, and at least one.
pub(crate) fn validate(starts: &[i32], columns: &[i32], entries: usize) -> Result<()> {
    let side = int(starts.len().saturating_sub(1), "the number of rows")?;
    let end = int(entries, "the number of entries")?;
    require!(
        entries > 0 && columns.len() == entries,
        "the matrix has {entries} values and {} column indices", columns.len();
        fix "give at least one entry, and a column for each"
    );
    require!(
        starts.first() == Some(&0) && starts.last() == Some(&end) && starts.is_sorted(),
        "the rows' starts do not rise from 0 to {end}";
        fix "give each row's start, and then the number of entries"
    );
    for (row, bounds) in starts.windows(2).enumerate() {
        let columns = &columns[bounds[0] as usize..bounds[1] as usize];
        require!(
            columns.is_sorted_by(|a, b| a < b) && columns.iter().all(|at| (0..side).contains(at)),
            "the columns of row {row} do not rise, or are not below {side}";
            fix "count them from 0 and sort them, or use `Csr::from_entries`"
        );
    }
    Ok(())
}

#[test]
fn entries_are_sorted_and_added_up_and_rows_may_be_empty() {
    let entries = vec![(2, 3, 1.0), (0, 1, 2.0), (2, 0, 4.0), (2, 3, 8.0)];
    let matrix = Csr::<f32>::from_entries(4, entries).unwrap();
    assert_eq!(matrix, Csr::new(vec![0, 1, 1, 3, 3], vec![1, 0, 3], vec![2.0, 4.0, 9.0]).unwrap());
    assert_eq!([matrix.get(2, 3), matrix.get(2, 2)], [9.0, 0.0]);
}

#[test]
fn indices_that_would_lead_a_library_astray_are_refused() {
    for (starts, columns) in [
        (&[0, 1, 2][..], &[0, 2][..]),
        (&[0, 1, 2], &[-1, 0]),
        (&[0, 2, 2], &[1, 0]),
        (&[0, 2, 2], &[1, 1]),
        (&[0, 3, 2], &[0, 1]),
        (&[1, 1, 2], &[0, 1]),
        (&[0, 1, 2], &[0]),
        (&[], &[0, 1]),
    ] {
        assert!(validate(starts, columns, 2).is_err(), "{starts:?} {columns:?}");
    }
    assert!(Csr::<f64>::from_entries(2, vec![(2, 0, 1.0)]).is_err());
}
