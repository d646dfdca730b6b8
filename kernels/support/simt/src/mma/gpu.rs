//! Fragments as the registers that `mma.sync` takes.
//!
//! A lane holds one word of each of the two chunks of two lines, which are 8 apart.

use core::arch::asm;
use core::marker::PhantomData;

use super::{Input, Source, seat};
use crate::float::{Bf16, F16, Tf32};
use crate::space::Sealed;
use crate::warp;

/// The first chunk's words, and then the second's.
pub(super) type Left<T> = ([u32; 4], PhantomData<T>);

/// The first line's words, and then the second's.
pub(super) type Right<T> = Left<T>;

#[inline(always)]
#[track_caller]
pub(super) unsafe fn load_left<T: Input>(
    source: impl Source<T>,
    line: usize,
    chunk: usize,
) -> Left<T> {
    // SAFETY: the caller has checked the fragment.
    unsafe { load(source, line, chunk, |register| (register % 2, register / 2)) }
}

#[inline(always)]
#[track_caller]
pub(super) unsafe fn load_right<T: Input>(
    source: impl Source<T>,
    line: usize,
    chunk: usize,
) -> Right<T> {
    // SAFETY: the caller has checked the fragment.
    unsafe { load(source, line, chunk, |register| (register / 2, register % 2)) }
}

/// `part` says which of the two lines and which of the two words a register gets.
#[inline(always)]
#[track_caller]
unsafe fn load<T: Input, S: Source<T>>(
    source: S,
    line: usize,
    chunk: usize,
    part: impl Fn(usize) -> (usize, usize),
) -> Left<T> {
    let (row, place) = seat();
    let mut words = [0; 4];
    // SAFETY: each use below is within 16 lines and 2 chunks, which the caller has checked.
    let chunk_at = |down: usize, along: usize| unsafe { source.words(line + down, chunk + along) };
    if size_of::<T>() == 8 {
        // A lane needs a whole number, so its two words are neighbours.
        let number = |lower: usize| {
            let words = chunk_at(row + 8 * lower, place / 2);
            // SAFETY: a chunk is two aligned halves.
            unsafe { crate::View::<u64, S::Space>::from_raw_parts(words.as_ptr().cast(), 2) }
                .get(place % 2)
        };
        let numbers = [number(0), number(1)];
        crate::unroll!(for register in 0..4 {
            let (lower, word) = part(register);
            words[register] = (numbers[lower] >> (32 * word)) as u32;
        });
    } else if S::Space::IS_SHARED {
        // Eight lanes give the addresses of the eight chunks that fill one register of the warp.
        let lane = warp::lane_id() as usize % 32;
        let (lower, second) = part(lane / 8);
        let start = chunk_at(lane % 8 + 8 * lower, second).as_ptr();
        // SAFETY: each lane gives a whole chunk of shared memory. It is not `pure`, so it stays in place.
        unsafe {
            asm!("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {{{}, {}, {}, {}}}, [{}];",
                out(reg32) words[0], out(reg32) words[1], out(reg32) words[2], out(reg32) words[3],
                in(reg32) start.addr() as u32, options(nostack));
        }
    } else {
        for (register, word) in words.iter_mut().enumerate() {
            let (lower, second) = part(register);
            *word = chunk_at(row + 8 * lower, second).get(place);
        }
    }
    (words, PhantomData)
}

#[inline(always)]
pub(super) fn multiply<T: Input>(sums: &mut [T::Sum; 8], (a, _): &Left<T>, (b, _): &Right<T>) {
    let [c0, c1, c2, c3, c4, c5, c6, c7] = *sums;
    let [c0, c1, c2, c3] = T::step([c0, c1, c2, c3], *a, [b[0], b[1]]);
    let [c4, c5, c6, c7] = T::step([c4, c5, c6, c7], *a, [b[2], b[3]]);
    *sums = [c0, c1, c2, c3, c4, c5, c6, c7];
}

/// The instruction for an input, which does 16 rows and 8 columns.
#[allow(unreachable_pub, reason = "it seals `Input`")]
pub trait Multiply {
    fn step(sums: [<Self as Input>::Sum; 4], a: [u32; 4], b: [u32; 2]) -> [<Self as Input>::Sum; 4]
    where
        Self: Input;
}

/// `$older` is what takes the instruction's place on sm_75.
macro_rules! instructions {
    ($($input:ty => $sum:ty: $shape:literal $($older:literal)*;)*) => {$(
        impl Multiply for $input {
            #[inline(always)]
            fn step([mut c0, mut c1, mut c2, mut c3]: [$sum; 4], [a0, a1, a2, a3]: [u32; 4], [b0, b1]: [u32; 2]) -> [$sum; 4] {
                // SAFETY: it uses registers only. It is not `pure`, so LLVM does not move it into a branch.
                unsafe {
                    asm!(
                        concat!($("mma.sync.aligned.", $older, "; ",)* instructions!(@since $($older)*), "mma.sync.aligned.", $shape,
                            " {{{0}, {1}, {2}, {3}}}, {{{4}, {5}, {6}, {7}}}, {{{8}, {9}}}, {{{0}, {1}, {2}, {3}}};"),
                        inout(reg32) c0, inout(reg32) c1, inout(reg32) c2, inout(reg32) c3,
                        in(reg32) a0, in(reg32) a1, in(reg32) a2, in(reg32) a3, in(reg32) b0, in(reg32) b1,
                        options(nostack, nomem),
                    );
                }
                [c0, c1, c2, c3]
            }
        }
    )*};
    (@since) => { "" };
    (@since $($older:literal)+) => { "// simt:from 80 " };
}

instructions! {
    F16 => f32: "m16n8k16.row.col.f32.f16.f16.f32"
        "m16n8k8.row.col.f32.f16.f16.f32 {{{0}, {1}, {2}, {3}}}, {{{4}, {5}}}, {{{8}}}, {{{0}, {1}, {2}, {3}}}"
        "m16n8k8.row.col.f32.f16.f16.f32 {{{0}, {1}, {2}, {3}}}, {{{6}, {7}}}, {{{9}}}, {{{0}, {1}, {2}, {3}}}";
    i8 => i32: "m16n8k32.row.col.s32.s8.s8.s32"
        "m8n8k16.row.col.s32.s8.s8.s32 {{{0}, {1}}}, {{{4}}}, {{{8}}}, {{{0}, {1}}}"
        "m8n8k16.row.col.s32.s8.s8.s32 {{{2}, {3}}}, {{{5}}}, {{{8}}}, {{{2}, {3}}}"
        "m8n8k16.row.col.s32.s8.s8.s32 {{{0}, {1}}}, {{{6}}}, {{{9}}}, {{{0}, {1}}}"
        "m8n8k16.row.col.s32.s8.s8.s32 {{{2}, {3}}}, {{{7}}}, {{{9}}}, {{{2}, {3}}}";
    Bf16 => f32: "m16n8k16.row.col.f32.bf16.bf16.f32";
    Tf32 => f32: "m16n8k8.row.col.f32.tf32.tf32.f32";
}

impl Multiply for f64 {
    #[inline(always)]
    fn step(
        [mut c0, mut c1, mut c2, mut c3]: [f64; 4],
        [a0, a1, a2, a3]: [u32; 4],
        [b0, b1]: [u32; 2],
    ) -> [f64; 4] {
        let whole = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        // Hopper reaches its full rate only with 16 rows at once.
        crate::arch::prefer::<90>();
        // SAFETY: it uses registers only. It is not `pure`, so LLVM does not move it into a branch.
        unsafe {
            asm!(
                concat!(
                    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {{{0}, {1}}}, {{{4}}}, {{{6}}}, {{{0}, {1}}}; ",
                    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {{{2}, {3}}}, {{{5}}}, {{{6}}}, {{{2}, {3}}}; ",
                    "// simt:from 90 ",
                    "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {{{0}, {1}, {2}, {3}}}, {{{4}, {5}}}, {{{6}}}, {{{0}, {1}, {2}, {3}}};",
                ),
                inout(reg64) c0, inout(reg64) c1, inout(reg64) c2, inout(reg64) c3,
                in(reg64) whole(a0, a2), in(reg64) whole(a1, a3), in(reg64) whole(b0, b1),
                options(nostack, nomem),
            );
        }
        [c0, c1, c2, c3]
    }
}
