//! Asynchronous copies that are waited for at once. They bypass the registers, but hide no latency.

use simt::prelude::*;
use simt::{Barrier, Pipeline};

use crate::tiles::{Shape, Source, Stage, THREADS, multiply};

/// Copies 4 bytes at a time.
#[kernel(max_threads = THREADS)]
pub fn single_stage(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    product::<f32>(a, b, shape, c, shared_array![Stage; 1].row(0));
}

/// Copies 16 bytes at a time, which also bypasses the L1 cache.
#[kernel(max_threads = THREADS)]
pub fn single_stage_wide(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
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
    let mut copies = Pipeline::default();
    let mut sum = 0.0;
    for step in 0..shape.steps() {
        source.start(step, stage, &mut copies);
        copies.commit();
        // Both are needed: `wait` covers only this thread's copies, and `sync_threads` waits for the
        // other threads but not for their copies.
        copies.wait::<0>();
        thread::sync_threads();
        sum = multiply(stage, sum);
        thread::sync_threads();
    }
    shape.store(c, sum);
}

/// Copies 16 bytes at a time. An arrive-wait barrier waits for the threads and their copies in one.
#[kernel(min_sm = 70, max_threads = THREADS, min_blocks = 3)]
pub fn single_stage_barrier(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let stage = shared_array![Stage; 1].row(0);
    let barrier = Barrier::new(shared_array![u64; 1], 0);
    if thread::thread_idx_x() == 0 {
        barrier.init(THREADS);
    }
    thread::sync_threads();

    let source = Source::<Vec4<f32>>::new(a, b, shape);
    let mut copies = Pipeline::default();
    let mut sum = 0.0;
    for step in 0..shape.steps() {
        source.start(step, stage, &mut copies);
        copies.hold(barrier);
        barrier.arrive_and_wait();
        sum = multiply(stage, sum);
        barrier.arrive_and_wait();
    }
    shape.store(c, sum);
}
