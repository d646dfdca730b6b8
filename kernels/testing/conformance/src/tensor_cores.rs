//! Fragments of each input type, from each kind of memory.

use simt::float::{Bf16, F16, Tf32};
use simt::mma::{Input, Left, Matrix, Right, SIDE, Sums, Swizzled};
use simt::prelude::*;

/// One warp takes 32 lines of 128 bytes, and multiplies the first 16 by the rest. It adds that once to
/// the left square of `sums`, from global memory, and twice to the right one, through `tile`.
#[inline(always)]
fn both_ways<T: Input>(lines: View<T>, tile: Swizzled<T>, sums: ViewMut<T::Sum>) {
    let Some(chunks) = lines.cast() else { return };
    let lane = warp::lane_id() as usize;
    for chunk in 0..8 {
        tile.chunks().set(Swizzled::<T>::place(lane, chunk), chunks.get(lane * 8 + chunk));
    }
    thread::sync_threads();
    let lines = Matrix::new(lines, 32, Swizzled::<T>::DEPTH as u32);
    let sums = Matrix::new(sums, 16, 32);
    let mut direct = Sums::load(sums, 0, 0);
    let mut staged = Sums::load(sums, 0, SIDE);
    for depth in (0..Swizzled::<T>::DEPTH).step_by(T::DEPTH) {
        direct.add_product(&Left::load(lines, 0, depth), &Right::load(lines, SIDE, depth));
        // One factor from shared memory and one from global, since a fragment's layout is the same.
        staged.add_product(&Left::load(tile, 0, depth), &Right::load(lines, SIDE, depth));
        staged.add_product(&Left::load(lines, 0, depth), &Right::load(tile, SIDE, depth));
    }
    direct.store(sums, 0, 0);
    staged.store(sums, 0, SIDE);
}

macro_rules! products {
    ($($name:ident: $input:ty => $sum:ty, $sm:literal;)*) => {$(
        /// Adds one product to the left half of `sums`, and two to the right half.
        #[kernel(min_sm = $sm)]
        pub fn $name(lines: View<$input>, sums: ViewMut<$sum>) {
            both_ways(lines, Swizzled::new(shared::dynamic()), sums);
        }
    )*};
}

products! {
    product_f16: F16 => f32, 75;
    product_i8: i8 => i32, 75;
    product_bf16: Bf16 => f32, 80;
    product_tf32: Tf32 => f32, 80;
    product_f64: f64 => f64, 80;
}
