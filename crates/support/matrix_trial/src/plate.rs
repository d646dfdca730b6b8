//! The matrices that the solvers get when no file is given.

use cuda_libraries::Csr;
use rand::RngExt;

/// Heat that flows between the cells of a plate of uneven material, and leaks from each.
///
/// Its matrix has a row for each cell, with an entry for the cell and for each of its neighbours. All
/// are multiples of 1/256, so that they are exact in `f32` too.
#[derive(Clone, Copy, Debug)]
pub struct Plate {
    /// The cells in each row.
    pub width: usize,
    /// The rows. With one, the matrix is tridiagonal.
    pub height: usize,
    /// How much each diagonal element exceeds the rest of its row. The less, the harder the system.
    pub leak: f64,
    /// Whether heat flows equally well both ways. The matrix is then positive definite too.
    pub is_symmetric: bool,
}

impl Plate {
    /// A single row of `n` cells, on which conjugate gradients converge quickly.
    pub fn rod(n: usize) -> Self {
        Self { width: n, height: 1, leak: 0.5, is_symmetric: true }
    }

    pub(crate) fn matrix(self) -> harness::Result<Csr<f64>> {
        let Self { width, height, leak, is_symmetric } = self;
        let mut rng = harness::rng(1);
        let mut entries = Vec::from_iter((0..width * height).map(|cell| (cell, cell, leak)));
        for cell in 0..width * height {
            let right = (cell % width + 1 < width).then_some(cell + 1);
            let below = (cell / width + 1 < height).then_some(cell + width);
            for other in right.into_iter().chain(below) {
                let [there, back] = [(); 2].map(|()| f64::from(rng.random_range(64..=256)) / 256.0);
                let back = if is_symmetric { there } else { back };
                entries[cell].2 += there;
                entries[other].2 += back;
                entries.extend([(cell, other, -there), (other, cell, -back)]);
            }
        }
        Ok(Csr::from_entries(width * height, entries)?)
    }
}
