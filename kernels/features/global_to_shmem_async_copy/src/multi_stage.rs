//! A multi-stage pipeline: shared memory is a ring buffer of four stages. While the block multiplies
//! one, the copies for the next three are under way.

use simt::Pipeline;
use simt::prelude::*;

use crate::tiles::{STAGES, Shape, Source, Stage, THREADS, multiply};

/// How many steps the copies run ahead of the arithmetic.
const LEAD: usize = STAGES - 1;

/// Copies 4 bytes at a time.
#[kernel(max_threads = THREADS)]
pub fn multi_stage(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    product::<f32>(a, b, shape, c, shared_array![Stage; STAGES]);
}

/// Copies 16 bytes at a time.
#[kernel(max_threads = THREADS)]
pub fn multi_stage_wide(a: View<f32>, b: View<f32>, shape: Shape, c: ViewMut<f32>) {
    product::<Vec4<f32>>(a, b, shape, c, shared_array![Stage; STAGES]);
}

#[inline(always)]
fn product<C: Element>(
    a: View<f32>,
    b: View<f32>,
    shape: Shape,
    c: ViewMut<f32>,
    ring: Shared<Stage>,
) {
    let source = Source::<C>::new(a, b, shape);
    let mut copies = Pipeline::default();
    let mut sum = 0.0;
    // Past the last step the batches are empty. They still count, so one `wait` suits every step.
    let fetch = |step: usize, copies: &mut Pipeline| {
        if step < shape.steps() {
            source.start(step, ring.row(step % STAGES), copies);
        }
        copies.commit();
    };

    unroll!(for step in 0..LEAD {
        fetch(step, &mut copies);
    });
    for step in 0..shape.steps() {
        copies.wait::<{ LEAD - 1 }>();
        // This barrier orders two things: this step's tiles have all landed, and every thread is done
        // with the last step's stage, which the next line fills again.
        thread::sync_threads();
        fetch(step + LEAD, &mut copies);
        sum = multiply(ring.row(step % STAGES), sum);
    }
    shape.store(c, sum);
}
