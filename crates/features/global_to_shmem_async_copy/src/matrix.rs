//! The host's matrices, and their product for reference.

use cust::memory::DeviceBuffer;
use harness::Result;
use rand::RngExt;
use rayon::prelude::*;

/// A side, rounded up to whole tiles.
pub(crate) fn padded(side: usize) -> usize {
    side.next_multiple_of(kernels::TILE as usize)
}

/// Small whole numbers by rows, padded with zeros to whole tiles.
pub(crate) struct Matrix {
    values: Vec<i8>,
    width: usize,
}

impl Matrix {
    /// None of the numbers is zero, so a dropped term shows, and their sums are exact in any order.
    pub(crate) fn random(rows: usize, columns: usize, seed: u64) -> Self {
        let mut rng = harness::rng(seed);
        let width = padded(columns);
        let mut values = vec![0; padded(rows) * width];
        for row in values.chunks_mut(width).take(rows) {
            row[..columns]
                .fill_with(|| rng.random_range(1..=15) * if rng.random() { 1 } else { -1 });
        }
        Self { values, width }
    }

    pub(crate) fn upload(&self) -> Result<DeviceBuffer<f32>> {
        let floats: Vec<f32> = self.values.iter().copied().map(f32::from).collect();
        Ok(DeviceBuffer::from_slice(&floats)?)
    }

    /// In integers and with no tiles: each row of the result is a weighted sum of the rows of `other`.
    pub(crate) fn times(&self, other: &Self) -> Vec<i32> {
        let mut product = vec![0; self.values.len() / self.width * other.width];
        let rows = product.par_chunks_mut(other.width).zip(self.values.par_chunks(self.width));
        rows.for_each(|(sums, weights)| {
            for (&weight, row) in weights.iter().zip(other.values.chunks(other.width)) {
                for (sum, &value) in sums.iter_mut().zip(row) {
                    *sum += i32::from(weight) * i32::from(value);
                }
            }
        });
        product
    }
}
