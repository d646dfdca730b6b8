//! The way without asynchronous copies: each chunk is loaded into registers, and stored from there.

use simt::prelude::*;

use crate::tiles::{Shape, Source, Stage, THREADS, multiply};

/// Moves 4 bytes at a time.
#[kernel(max_threads = THREADS)]
pub fn naive(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    product::<f32>(a, b, shape, c, shared_array![Stage; 1].row(0));
}

/// Moves 16 bytes at a time.
#[kernel(max_threads = THREADS)]
pub fn naive_wide(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    product::<Vec4<f32>>(a, b, shape, c, shared_array![Stage; 1].row(0));
}

#[inline(always)]
fn product<C: Element>(
    a: View<f32>,
    b: View<f32>,
    shape: Shape,
    c: ViewMut<f32>,
    stage: Shared<f32>,
) {
    let source = Source::<C>::new(a, b, shape);
    let mut sum = 0.0;
    for step in 0..shape.steps() {
        source.load(step, stage);
        // A thread multiplies what others have loaded.
        thread::sync_threads();
        sum = multiply(stage, sum);
        // And nobody may overwrite that until all are done with it.
        thread::sync_threads();
    }
    shape.store(c, sum);
}
