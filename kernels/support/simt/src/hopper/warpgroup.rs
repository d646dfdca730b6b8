//! `wgmma`: four warps multiply straight from shared memory, and do not wait for the result.
//!
//! A warpgroup is 128 threads that start at a multiple of 128. All of them make each call here.

use crate::float::{Bf16, F16, Tf32};
use crate::mma::{Input, Sum, Sums, Swizzled};
use crate::unroll;

/// The threads of a warpgroup.
pub const THREADS: u32 = 128;

/// The rows of a warpgroup's sums. Each of its warps has 16.
pub const ROWS: usize = 64;

/// The columns of a warpgroup's sums.
pub const COLUMNS: usize = 256;

/// A warp's 16 rows, from left to right.
pub type Strip<A = f32> = [Sums<A>; COLUMNS / 16];

/// An [`Input`] that `wgmma` takes: any but `f64`.
pub trait Factor: Input + sealed::Step {}

mod sealed {
    #[allow(unreachable_pub, reason = "it seals `Factor`")]
    pub trait Step: super::Input {
        /// One instruction, on two tiles' descriptors.
        ///
        /// # Safety
        ///
        /// As for `multiply`.
        unsafe fn wgmma(sums: &mut super::Strip<Self::Sum>, a: u64, b: u64, accumulate: bool);
    }
}

/// `$options` are the scales of A and B, and whether each is transposed, where the type has them.
macro_rules! factors {
    ($($input:ty: $shape:literal, $options:literal;)*) => {$(
        factors!(@one $input, $shape, $options; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    )*};
    (@one $input:ty, $shape:literal, $options:literal; $first:literal $($rest:literal)*) => {
        impl Factor for $input {}

        impl sealed::Step for $input {
            #[inline(always)]
            unsafe fn wgmma(sums: &mut Strip<Self::Sum>, a: u64, b: u64, accumulate: bool) {
                // SAFETY: the caller's promise.
                unsafe {
                    instruction!(
                        [&mut *sums, a, b, accumulate]
                        concat!(
                            "{{ .reg .pred keep; setp.ne.b32 keep, {accumulate}, 0; wgmma.mma_async.sync.aligned.", $shape,
                            " {{", factors!(@eight $first), $(", ", factors!(@eight $rest),)* "}}, {a}, {b}, keep", $options, "; }}",
                        ),
                        inout(reg32) sums[$first].0[0], inout(reg32) sums[$first].0[1], inout(reg32) sums[$first].0[2], inout(reg32) sums[$first].0[3],
                        inout(reg32) sums[$first].0[4], inout(reg32) sums[$first].0[5], inout(reg32) sums[$first].0[6], inout(reg32) sums[$first].0[7],
                        $(
                            inout(reg32) sums[$rest].0[0], inout(reg32) sums[$rest].0[1], inout(reg32) sums[$rest].0[2], inout(reg32) sums[$rest].0[3],
                            inout(reg32) sums[$rest].0[4], inout(reg32) sums[$rest].0[5], inout(reg32) sums[$rest].0[6], inout(reg32) sums[$rest].0[7],
                        )*
                        a = in(reg64) a, b = in(reg64) b, accumulate = in(reg32) u32::from(accumulate), options(nostack),
                    )
                }
            }
        }
    };
    (@eight $fragment:literal) => { "{}, {}, {}, {}, {}, {}, {}, {}" };
}

factors! {
    F16: "m64n256k16.f32.f16.f16", ", 1, 1, 0, 0";
    Bf16: "m64n256k16.f32.bf16.bf16", ", 1, 1, 0, 0";
    Tf32: "m64n256k8.f32.tf32.tf32", ", 1, 1";
    i8: "m64n256k32.s32.s8.s8", "";
}

/// Starts `sums = a × b`, with the old sums added if `accumulate`, over a whole line's depth.
///
/// # Safety
///
/// `a` has [`ROWS`] lines and `b` [`COLUMNS`], and both are aligned for a tensor copy. Until a
/// [`wait`] covers this call nothing writes them, and nothing but a further call uses `sums`.
#[inline(always)]
pub unsafe fn multiply<T: Factor>(
    sums: &mut Strip<T::Sum>,
    a: Swizzled<T>,
    b: Swizzled<T>,
    accumulate: bool,
) {
    // SAFETY: it only says that the registers are ready for the tensor cores.
    unsafe { instruction!([] "wgmma.fence.sync.aligned;", options(nostack)) };
    unroll!(for k in 0..4 {
        // A descriptor counts in chunks. A step is two deep, and a line has eight.
        let [a, b] = [descriptor(a, 2 * k as u32), descriptor(b, 2 * k as u32)];
        // SAFETY: the caller's promise.
        unsafe { T::wgmma(sums, a, b, accumulate || k > 0) };
    });
    // SAFETY: it only marks the end of the steps that `wait` counts as one.
    unsafe { instruction!([] "wgmma.commit_group.sync.aligned;", options(nostack)) };
}

/// Waits for all calls of [`multiply`] but the `NEWEST` last ones.
#[inline(always)]
pub fn wait<const NEWEST: usize>(sums: &mut Strip<impl Sum>) {
    // SAFETY: it only waits.
    unsafe { instruction!([] "wgmma.wait_group.sync.aligned {};", const NEWEST, options(nostack)) };
    if NEWEST == 0 {
        unroll!(for fragment in 0..16 {
            unroll!(for i in 0..8 {
                sums[fragment].0[i].settle();
            });
        });
    }
}

/// Gives registers back to the block, until each of this warpgroup's threads has `COUNT`: `setmaxnreg`.
///
/// # Safety
///
/// `COUNT` is a multiple of 8, from 24 to what the threads have. The kernel has `max_threads` and
/// `min_blocks`, which set that number, and each role of a warpgroup is one arm of a branch.
#[inline(always)]
pub unsafe fn release_registers<const COUNT: u32>() {
    // SAFETY: the caller's promise, and the assembler keeps the code after it within the count.
    unsafe {
        instruction!([] "setmaxnreg.dec.sync.aligned.u32 {};", const COUNT, options(nostack))
    };
}

/// Waits until others have [released](release_registers) enough for each thread to have `COUNT`.
///
/// # Safety
///
/// As there, with a `COUNT` from what the threads have to 256.
#[inline(always)]
pub unsafe fn acquire_registers<const COUNT: u32>() {
    // SAFETY: the caller's promise.
    unsafe {
        instruction!([] "setmaxnreg.inc.sync.aligned.u32 {};", const COUNT, options(nostack))
    };
}

/// A tile from `chunk` on, as the instruction names it: its start, the 1024 bytes from 8 lines to the next
/// 8, and its swizzle.
#[inline(always)]
fn descriptor<T: Input>(tile: Swizzled<T>, chunk: u32) -> u64 {
    let start = (tile.chunks().as_ptr().addr() as u32 & 0x3_ffff) >> 4;
    u64::from((start | 1 << 16).wrapping_add(chunk)) | (1024 >> 4) << 32 | 1 << 62
}
