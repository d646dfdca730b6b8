//! Transform, quantisation and inverse, *fused* into one kernel.
//!
//! As three kernels they are limited by memory: each reads and writes four bytes for every pixel. Here
//! a thread keeps a whole block in 64 registers from start to end, and moves only the pixels' own
//! bytes. It needs no shared memory and no barrier.

use simt::prelude::*;
use simt::{View2d, ViewMut2d};

use crate::{Direction, MID_GREY, Number, SIDE, Step, eight};

const BLOCK: [u32; 2] = [32, 4];

/// The pixels in one row of a block, which move in one 8-byte instruction.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C, align(8))]
pub struct Row(pub [u8; SIDE]);

/// The launch of [`round_trip`] for a picture of this width and height in pixels.
pub fn thread_for_each_block(size: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d(size.map(|side| side / SIDE), BLOCK)
}

/// The picture as it comes back from JPEG. The arithmetic is that of [`factorised`](crate::factorised)
/// and [`quantise`](crate::quantise) in `f32`, to the last bit.
#[kernel(max_threads = BLOCK[0] * BLOCK[1])]
pub fn round_trip(input: View2d<Row>, steps: View<[Step; SIDE]>, output: ViewMut2d<Row>) {
    let [x, block_row] = thread::index_2d().map(|at| at as usize);
    let top = block_row * SIDE;
    if !input.contains([x, top]) {
        return;
    }
    let steps = steps.slice(0..SIDE);

    let mut block = [[0.0; SIDE]; SIDE];
    unroll!(for y in 0..SIDE {
        let Row(pixels) = input.get([x, top + y]);
        block[y] = eight(|k| f32::from(pixels[k]) - f32::from(MID_GREY));
    });
    transform(&mut block, Direction::Forward);
    unroll!(for y in 0..SIDE {
        block[y] = eight(|k| block[y][k].quantise(steps.row(y).get(k)));
    });
    transform(&mut block, Direction::Inverse);
    unroll!(for y in 0..SIDE {
        let level = |k: usize| math::round_ties_even(block[y][k] + f32::from(MID_GREY));
        output.set([x, top + y], Row(eight(|k| level(k) as u8)));
    });
}

/// Down each column, and then along each row.
#[inline(always)]
fn transform(block: &mut [[f32; SIDE]; SIDE], direction: Direction) {
    let mut columns = [[0.0; SIDE]; SIDE];
    unroll!(for x in 0..SIDE {
        columns[x] = direction.transform(eight(|y| block[y][x]));
    });
    unroll!(for y in 0..SIDE {
        block[y] = direction.transform(eight(|x| columns[x][y]));
    });
}
