//! `D = alpha × A × B + beta × C` on tensor cores, written once for every [`Input`].
//!
//! A is stored row by row and B column by column, so that both run along the depth. C and D are stored
//! row by row. The host pads each matrix with zeros to [`Shape::padded`], so no kernel has an edge case.
//!
//! The *depth* is the K of GEMM: the columns of A and the rows of B. A *slice* is the part of it that
//! shared memory holds at once. A *fragment* is a small matrix, spread over the registers of a warp.
//!
//! Each sample has kernels for its own type, which call [`staged`], [`pipelined`] and [`hopper`].
//!
//! ```
//! use gemm::{Product, Shape};
//! use simt::prelude::*;
//!
//! #[kernel(min_sm = 80, max_threads = gemm::THREADS)]
//! fn tuned(a: View<i8>, b: View<i8>, c: View<i32>, d: ViewMut<i32>, shape: Shape, scales: [i32; 2]) {
//!     gemm::pipelined::<_, 4>(Product { a, b, c, d, shape, scales });
//! }
//!
//! let shape = Shape { rows: 300, columns: 1, depth: 100 }.padded::<i8>();
//! assert_eq!((shape.rows, shape.columns, shape.depth), (512, 256, 128));
//! ```
#![no_std]

pub mod hopper;
mod pipelined;
mod staged;
mod tile;

pub use pipelined::{pipelined, pipelined_config};
use simt::mma::{Input, Matrix, Sums, Swizzled};
use simt::prelude::*;
pub use staged::{staged, staged_config};
pub use tile::{THREADS, tile_at};

/// The sizes of a product.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Element)]
#[repr(C)]
pub struct Shape {
    /// Of A, C and D.
    pub rows: u32,
    /// Of B, C and D.
    pub columns: u32,
    /// The columns of A and the rows of B.
    pub depth: u32,
}

impl Shape {
    /// The next shape that is whole tiles for every kernel.
    #[must_use]
    pub fn padded<T: Input>(self) -> Self {
        Self {
            rows: self.rows.next_multiple_of(256),
            columns: self.columns.next_multiple_of(256),
            depth: self.depth.next_multiple_of(Swizzled::<T>::DEPTH as u32),
        }
    }
}

/// A kernel's arguments.
#[derive(Clone, Copy)]
pub struct Product<T: Input> {
    /// The left factor.
    pub a: View<T>,
    /// The right factor.
    pub b: View<T>,
    /// What is added. It is not read if beta is 0.
    pub c: View<T::Sum>,
    /// The result.
    pub d: ViewMut<T::Sum>,
    /// Their sizes, padded.
    pub shape: Shape,
    /// Alpha and beta.
    pub scales: [T::Sum; 2],
}

impl<T: Input> Product<T> {
    /// A and B, to load fragments from.
    #[inline(always)]
    #[track_caller]
    pub fn factors(self) -> [Matrix<T>; 2] {
        let Shape { rows, columns, depth } = self.shape;
        [Matrix::new(self.a, rows, depth), Matrix::new(self.b, columns, depth)]
    }

    /// Scales a warp's finished `sums`, adds C, and stores them at `row` and `column` of D.
    #[inline(always)]
    #[track_caller]
    pub fn finish(self, sums: Sums<T::Sum>, row: usize, column: usize) {
        let [alpha, beta] = self.scales;
        let Shape { rows, columns, .. } = self.shape;
        let old = if beta == T::Sum::default() {
            Sums::zero()
        } else {
            Sums::load(Matrix::new(self.c, rows, columns), row, column)
        };
        let result = sums.zip_with(old, |sum, old| alpha * sum + beta * old);
        result.store(Matrix::new(self.d, rows, columns), row, column);
    }
}
