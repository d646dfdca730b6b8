//! `wgmma`: four warps multiply straight from shared memory, and do not wait for the result.
//!
//! A warpgroup is 128 threads that start at a multiple of 128. All of them make each call here.

use crate::float::Bf16;
use crate::mma::{Input, Sums, Swizzled};
use crate::unroll;

/// The threads of a warpgroup.
pub const THREADS: u32 = 128;

/// The rows of a warpgroup's sums. Each of its warps has 16.
pub const ROWS: usize = 64;

/// The columns of a warpgroup's sums.
pub const COLUMNS: usize = 256;

/// A warp's 16 rows, from left to right.
pub type Strip = [Sums<f32>; COLUMNS / 16];

/// Starts `sums = a × b`, with the old sums added if `accumulate`, over a whole line's depth.
///
/// # Safety
///
/// `a` has [`ROWS`] lines and `b` [`COLUMNS`], and both are aligned for a tensor copy. Until a
/// [`wait`] covers this call nothing writes them, and nothing but a further call uses `sums`.
#[inline(always)]
pub unsafe fn multiply(sums: &mut Strip, a: Swizzled<Bf16>, b: Swizzled<Bf16>, accumulate: bool) {
    macro_rules! step {
        ($a:expr, $b:expr, $accumulate:expr; $first:literal $($rest:literal)*) => {
            instruction!(
                [&mut *sums, $a, $b, $accumulate]
                concat!(
                    "{{ .reg .pred keep; setp.ne.b32 keep, {accumulate}, 0; ",
                    "wgmma.mma_async.sync.aligned.m64n256k16.f32.bf16.bf16 {{", step!(@eight $first), $(", ", step!(@eight $rest),)*
                    "}}, {a}, {b}, keep, 1, 1, 0, 0; }}",
                ),
                inout(reg32) sums[$first].0[0], inout(reg32) sums[$first].0[1], inout(reg32) sums[$first].0[2], inout(reg32) sums[$first].0[3],
                inout(reg32) sums[$first].0[4], inout(reg32) sums[$first].0[5], inout(reg32) sums[$first].0[6], inout(reg32) sums[$first].0[7],
                $(
                    inout(reg32) sums[$rest].0[0], inout(reg32) sums[$rest].0[1], inout(reg32) sums[$rest].0[2], inout(reg32) sums[$rest].0[3],
                    inout(reg32) sums[$rest].0[4], inout(reg32) sums[$rest].0[5], inout(reg32) sums[$rest].0[6], inout(reg32) sums[$rest].0[7],
                )*
                a = in(reg64) $a, b = in(reg64) $b, accumulate = in(reg32) u32::from($accumulate), options(nostack),
            )
        };
        (@eight $fragment:literal) => { "{}, {}, {}, {}, {}, {}, {}, {}" };
    }
    let [a, b] = [descriptor(a), descriptor(b)];
    // SAFETY: it only says that the registers are ready for the tensor cores.
    unsafe { instruction!([] "wgmma.fence.sync.aligned;", options(nostack)) };
    unroll!(for k in 0..{ Swizzled::<Bf16>::DEPTH / Bf16::DEPTH } {
        // A descriptor counts in chunks, and a step is two deep.
        let skip = 2 * k as u64;
        // SAFETY: the caller's promise.
        unsafe { step!(a + skip, b + skip, accumulate || k > 0; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    });
    // SAFETY: it only marks the end of the steps that `wait` counts as one.
    unsafe { instruction!([] "wgmma.commit_group.sync.aligned;", options(nostack)) };
}

/// Waits for all calls of [`multiply`] but the `NEWEST` last ones.
#[inline(always)]
pub fn wait<const NEWEST: usize>(sums: &mut Strip) {
    // SAFETY: it only waits.
    unsafe { instruction!([] "wgmma.wait_group.sync.aligned {};", const NEWEST, options(nostack)) };
    if NEWEST == 0 {
        unroll!(for fragment in 0..16 {
            unroll!(for i in 0..8 {
                // SAFETY: it is a comment, which keeps LLVM from using the sum before the wait.
                unsafe {
                    instruction!([sums[fragment].0[i]] "// {}", inout(reg32) sums[fragment].0[i], options(nostack))
                };
            });
        });
    }
}

/// A tile as the instruction names it: its start, the 1024 bytes from 8 lines to the next 8, and its swizzle.
#[inline(always)]
fn descriptor(tile: Swizzled<Bf16>) -> u64 {
    let start = (tile.chunks().as_ptr().addr() as u32 & 0x3_ffff) >> 4;
    u64::from(start | 1 << 16) | (1024 >> 4) << 32 | 1 << 62
}
