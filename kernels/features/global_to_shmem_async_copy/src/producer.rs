//! Warp specialisation: one producer warp only copies, and the consumer warps only multiply. They meet
//! at two arrive-wait barriers for each stage.
//!
//! No step has a barrier for the whole block, so a fast warp can be several steps ahead of a slow one.

use simt::prelude::*;
use simt::{Barrier, Pipeline};

use crate::tiles::{STAGES, Shape, Source, Stage, THREADS, multiply};

/// The size of a block: the consumers, and then a warp of producers.
pub const BLOCK: u32 = THREADS + warp::SIZE;

/// Copies 16 bytes at a time. The state of the ring is in shared memory, and not in each thread.
#[kernel(min_sm = 70, max_threads = BLOCK)]
pub fn producer_and_consumers(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    let ring = shared_array![Stage; STAGES];
    let cells = shared_array![u64; 2 * STAGES];
    // Each lap around the ring is one phase of each barrier.
    let filled = |step: usize| Barrier::new(cells, step % STAGES);
    let emptied = |step: usize| Barrier::new(cells, STAGES + step % STAGES);
    let lap = |step: usize| (step / STAGES) as u32;

    let t = thread::thread_idx_x();
    if (t as usize) < STAGES {
        filled(t as usize).init(warp::SIZE);
        emptied(t as usize).init(THREADS);
    }
    thread::sync_threads();

    if t >= THREADS {
        let source = Source::<Vec4<f32>, { warp::SIZE }>::new(a, b, shape);
        let mut copies = Pipeline::default();
        for step in 0..shape.steps() {
            if lap(step) > 0 {
                emptied(step).wait_for_phase(lap(step) - 1);
            }
            source.start(step, ring.row(step % STAGES), &mut copies);
            // The producer goes on at once. The phase ends when its copies have landed.
            copies.hold(filled(step));
            filled(step).arrive();
        }
        // A thread should not leave with copies still under way.
        copies.commit();
        copies.wait::<0>();
    } else {
        let mut sum = 0.0;
        for step in 0..shape.steps() {
            filled(step).wait_for_phase(lap(step));
            sum = multiply(ring.row(step % STAGES), sum);
            emptied(step).arrive();
        }
        shape.store(c, sum);
    }
}
