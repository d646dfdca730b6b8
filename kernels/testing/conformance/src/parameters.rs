//! Parameters beyond numbers and views, generic kernels, and a stack of a chosen size.

use core::hint::black_box;

use simt::math::Float;
use simt::prelude::*;
use simt::{Param, View2d, View3d, ViewMut2d, ViewMut3d, block};

/// Fields of every alignment, so that a wrong layout shows.
#[derive(Clone, Copy, Param)]
pub struct Job<T: Float> {
    /// Whether to subtract.
    pub negate: bool,
    /// What to add to.
    pub input: View<T>,
    /// What to add.
    pub bias: u8,
    /// Where the results go.
    pub sink: Sink<T>,
}

/// A struct inside a struct: the first and the second half of the results.
#[derive(Clone, Copy, Param)]
pub struct Sink<T: Float>(pub ViewMut<T>, pub ViewMut2d<T>);

/// Adds or subtracts the bias, and doubles the result if asked to.
#[kernel(instances(f32, f64))]
pub fn run_job<T: Float>(double: bool, job: Job<T>, last: bool) {
    let t = thread::index_1d();
    let bias = T::from(f32::from(job.bias));
    let sum = job.input.get(t) + if job.negate { -bias } else { bias };
    job.sink.0.set(t, if double { sum + sum } else { sum });
    job.sink.1.set([t % 4, t / 4], T::from(f32::from(last)));
}

/// Transposes through a tile in shared memory.
#[kernel]
pub fn transpose(input: View2d<u32>, output: ViewMut2d<u32>) {
    let tile = shared_array![u32; 64].as_2d([8, 8]);
    let [x, y] = thread::index_2d();
    let inside = [thread::thread_idx_x(), thread::thread_idx_y()];
    if input.contains([x, y]) {
        tile.set(inside, input.get([x, y]));
        output.row(x).set(y, tile.get(inside));
    }
}

/// Copies the box without its outermost layer, mirrored in z.
#[kernel]
pub fn peel(input: View3d<u32>, output: ViewMut3d<u32>) {
    let [width, height, depth] = input.size();
    let inner = input.window([1..width - 1, 1..height - 1, 1..depth - 1]);
    let t = thread::thread_idx();
    let mirrored = inner.size()[2] - 1 - t.z as usize;
    output.set([t.x, t.y, t.z], inner.plane(mirrored).get([t.x, t.y]));
}

/// Sums narrow values as wide ones. Its shared arrays differ in size from one instance to the next.
#[kernel(instances((u8, u32), (f32, f64)))]
pub fn widening_sum<Narrow, Wide>(values: View<Narrow>, total: ViewMut<Wide>)
where
    Narrow: Element,
    Wide: Element + From<Narrow> + core::ops::Add<Output = Wide>,
{
    let staged = shared_array![Narrow; 100];
    let scratch = shared_array![Wide; 4];
    let t = thread::thread_idx_x();
    staged.set(t, values.get(t));
    thread::sync_threads();
    let sum = block::reduce(scratch, Wide::from(staged.get(99 - t)), Wide::add);
    if t == 0 {
        total.set(0, sum);
    }
}

/// Each call takes a little more than 1 KiB of stack.
#[inline(never)]
fn descend(depth: u32) -> u32 {
    let mut frame = [depth; 256];
    let frame = black_box(&mut frame);
    if depth == 0 { 0 } else { descend(depth - 1) + frame[depth as usize % 256] }
}

/// Sums the numbers up to `depth` by recursion, on a larger stack than the default.
#[kernel(stack = 24 << 10)]
pub fn recurse(depth: u32, out: ViewMut<u32>) {
    out.set(0, descend(depth));
}
