//! Tensor cores: a warp multiplies two small matrices in one step.
//!
//! The matrices are *fragments*, spread over the registers of the warp's 32 lanes. Every call here
//! must be made by all 32, with the same arguments. One step adds the product of a [`Left`] of 16 rows
//! and a [`Right`] of 16 columns to 16 × 16 [`Sums`]. Both are 32 bytes deep:
//!
//! | [`Input`] | depth | sums in | the kernel needs |
//! |---|---|---|---|
//! | [`F16`] | 16 | `f32` | `min_sm = 75` |
//! | `i8` | 32 | `i32` | `min_sm = 75` |
//! | [`Bf16`] | 16 | `f32` | `min_sm = 80` |
//! | [`Tf32`] | 8 | `f32` | `min_sm = 80` |
//! | `f64` | 4 | `f64` | `min_sm = 80` |
//!
//! Both factors lie in memory as *lines* along their depth: the left one row by row, and the right one
//! column by column. In what order a step adds, and how it rounds, is up to the GPU.
//!
//! ```
//! use simt::float::F16;
//! use simt::mma::{Left, Matrix, Right, Sums};
//! use simt::prelude::*;
//!
//! /// One warp multiplies two matrices of 16 × 16.
//! #[kernel(min_sm = 75)]
//! fn product(a: View<F16>, b: View<F16>, c: ViewMut<f32>) {
//!     let mut sums = Sums::zero();
//!     let (a, b) = (Matrix::new(a, 16, 16), Matrix::new(b, 16, 16));
//!     sums.add_product(&Left::load(a, 0, 0), &Right::load(b, 0, 0));
//!     sums.store(Matrix::new(c, 16, 16), 0, 0);
//! }
//! ```

mod source;
mod sums;

/// What each lane holds. Its loads need lines and chunks that were checked.
#[cfg_attr(target_os = "cuda", path = "mma/gpu.rs")]
#[cfg_attr(not(target_os = "cuda"), path = "mma/host.rs")]
mod lanes;

pub use source::{Chunk, Interleaved, Matrix, Source, Swizzled};
pub use sums::{Sum, Sums};

use crate::Element;
use crate::float::{Bf16, F16, Tf32};

/// The rows of a [`Left`], the columns of a [`Right`], and the side of [`Sums`].
pub const SIDE: usize = 16;

/// The depth of a fragment in bytes.
const DEPTH_BYTES: usize = 32;

/// A number that tensor cores multiply.
pub trait Input: Element + lanes::Multiply {
    /// What its products are added up in.
    type Sum: Sum;

    /// How many products one step adds to each sum.
    const DEPTH: usize = DEPTH_BYTES / size_of::<Self>();
}

macro_rules! inputs {
    ($($input:ty => $sum:ty),*) => {$(
        impl Input for $input {
            type Sum = $sum;
        }
    )*};
}
inputs!(F16 => f32, Bf16 => f32, Tf32 => f32, i8 => i32, f64 => f64);

/// 16 rows of the left factor, [`Input::DEPTH`] deep.
#[derive(Clone, Copy)]
pub struct Left<T: Input>(lanes::Left<T>);

/// 16 columns of the right factor, [`Input::DEPTH`] deep.
#[derive(Clone, Copy)]
pub struct Right<T: Input>(lanes::Right<T>);

impl<T: Input> Left<T> {
    /// Loads the rows from `row` on, from `depth` on, which is a multiple of [`Input::DEPTH`].
    #[inline(always)]
    #[track_caller]
    pub fn load(source: impl Source<T>, row: usize, depth: usize) -> Self {
        let chunk = first_chunk(source, row, depth);
        // SAFETY: `first_chunk` has checked these lines and chunks.
        Self(unsafe { lanes::load_left(source, row, chunk) })
    }
}

impl<T: Input> Right<T> {
    /// Loads the columns from `column` on, from `depth` on, which is a multiple of [`Input::DEPTH`].
    #[inline(always)]
    #[track_caller]
    pub fn load(source: impl Source<T>, column: usize, depth: usize) -> Self {
        let chunk = first_chunk(source, column, depth);
        // SAFETY: `first_chunk` has checked these lines and chunks.
        Self(unsafe { lanes::load_right(source, column, chunk) })
    }
}

/// The chunk at `depth`, once `source` is known to have a fragment there.
#[inline(always)]
#[track_caller]
fn first_chunk<T: Input>(source: impl Source<T>, line: usize, depth: usize) -> usize {
    if !depth.is_multiple_of(T::DEPTH) {
        crate::failure::fail!(
            c"a fragment starts at a bad depth",
            "a fragment starts at a multiple of {}, and not at {depth}",
            T::DEPTH
        );
    }
    let chunk = depth / T::DEPTH * (DEPTH_BYTES / size_of::<Chunk>());
    source.check(line, chunk);
    chunk
}

/// The lane's row among eight, and its place among the four lanes that share that row.
#[inline(always)]
fn seat() -> (usize, usize) {
    let lane = crate::warp::lane_id() as usize % 32;
    (lane / 4, lane % 4)
}
