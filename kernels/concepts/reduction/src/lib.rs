//! Eight ways to sum an array, each of which removes a bottleneck of the one before.
//!
//! Each step is one generic function, in `steps.rs` or `tuned.rs`, and this file gives it a kernel for
//! each type. `variants.rs` has three alternatives to step 5.
#![no_std]

mod steps;
mod tuned;
mod variants;

use core::ops::Add;

use simt::Kernel;
use simt::prelude::*;

/// A kernel that writes each block's share of the sum of its first argument to its second.
///
/// A block's size is a power of two from 32 up, and it has an element of dynamic shared memory for
/// each thread.
pub type Sum<T> = fn() -> Kernel<(View<T>, ViewMut<T>)>;

/// `i32`, `f32` or `f64`.
pub trait Number: Element + Default + Add<Output = Self> {
    /// The kernel of each step, in order.
    const KERNELS: [Sum<Self>; 8];

    /// A vector of as many of these as one instruction can load: 16 bytes.
    type Wide: Element;

    /// Adds up the elements of such a vector.
    fn total(wide: Self::Wide) -> Self;
}

/// A [`Number`] with the kernels that are alternatives, and not steps towards more speed.
pub trait Variants: Number {
    /// The kernels numbered from 8.
    const VARIANTS: [Sum<Self>; 3];

    /// Gives each lane the sum of the warp's values.
    fn warp_sum(self) -> Self;
}

/// Two `f64`s that move in one instruction.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C, align(16))]
pub struct Doubles([f64; 2]);

macro_rules! kernels {
    ($type:ty, $($kernel:ident = $step:path,)*) => {$(
        #[kernel(max_threads = 1024)]
        fn $kernel(input: View<$type>, sums: ViewMut<$type>) {
            let sum = $step(input, shared::dynamic());
            if thread::thread_idx_x() == 0 {
                sums.set(thread::block_idx_x(), sum);
            }
        }
    )*};
}

macro_rules! number {
    ($type:ty, $wide:ty, |$parts:pat_param| $total:expr, $($kernel:ident = $step:path,)*) => {
        impl Number for $type {
            const KERNELS: [Sum<Self>; 8] = [$($kernel),*];
            type Wide = $wide;

            #[inline(always)]
            fn total($parts: $wide) -> Self {
                $total
            }
        }

        kernels!($type, $($kernel = $step,)*);
    };
}

macro_rules! variants {
    ($type:ty, $warp_sum:expr, $($kernel:ident = $step:path,)*) => {
        impl Variants for $type {
            const VARIANTS: [Sum<Self>; 3] = [$($kernel),*];

            #[inline(always)]
            fn warp_sum(self) -> Self {
                $warp_sum(self)
            }
        }

        kernels!($type, $($kernel = $step,)*);
    };
}

number! {
    i32, Vec4<i32>, |Vec4([a, b, c, d])| (a + b) + (c + d),
    divergent_i32 = steps::divergent,
    strided_i32 = steps::strided,
    sequential_i32 = steps::sequential,
    add_on_load_i32 = steps::add_on_load,
    shuffles_i32 = steps::shuffles,
    grid_stride_i32 = tuned::grid_stride,
    wide_loads_i32 = tuned::wide_loads,
    batched_loads_i32 = tuned::batched_loads,
}

number! {
    f32, Vec4<f32>, |Vec4([a, b, c, d])| (a + b) + (c + d),
    divergent_f32 = steps::divergent,
    strided_f32 = steps::strided,
    sequential_f32 = steps::sequential,
    add_on_load_f32 = steps::add_on_load,
    shuffles_f32 = steps::shuffles,
    grid_stride_f32 = tuned::grid_stride,
    wide_loads_f32 = tuned::wide_loads,
    batched_loads_f32 = tuned::batched_loads,
}

number! {
    f64, Doubles, |Doubles([a, b])| a + b,
    divergent_f64 = steps::divergent,
    strided_f64 = steps::strided,
    sequential_f64 = steps::sequential,
    add_on_load_f64 = steps::add_on_load,
    shuffles_f64 = steps::shuffles,
    grid_stride_f64 = tuned::grid_stride,
    wide_loads_f64 = tuned::wide_loads,
    batched_loads_f64 = tuned::batched_loads,
}

variants! {
    i32, warp::reduce_add,
    tile_i32 = variants::tile,
    multi_warp_tile_i32 = variants::multi_warp_tile,
    hardware_warp_sum_i32 = variants::hardware_warp_sum,
}

variants! {
    f32, |value| warp::reduce(value, Add::add),
    tile_f32 = variants::tile,
    multi_warp_tile_f32 = variants::multi_warp_tile,
    hardware_warp_sum_f32 = variants::hardware_warp_sum,
}

variants! {
    f64, |value| warp::reduce(value, Add::add),
    tile_f64 = variants::tile,
    multi_warp_tile_f64 = variants::multi_warp_tile,
    hardware_warp_sum_f64 = variants::hardware_warp_sum,
}
