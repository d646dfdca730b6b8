//! `cdp_bezier_tessellation`'s three launches against the same in C++.

use std::ffi::c_void;

use anyhow::Result;
use cdp_bezier_tessellation_kernels::{
    self as kernels, Curve, MAX_VERTICES, MIN_VERTICES, Outcome, Point,
};
use cust::context::{CurrentContext, ResourceLimit};
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use simt::DevicePtr;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static BEZIER: Baseline =
    Baseline::new(include_str!("../../baselines/bezier.cu"), &["-rdc=true", "-lcudadevrt"]);

const PLACES: usize = MAX_VERTICES as usize;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("cdp_bezier_tessellation"), device, "the same in CUDA C++")?;
    let gpu = &contest.gpu;
    let stream = &contest.stream;
    let size = contest.fit(10_000, |n| 16_384 * n)?;
    let n = size.actual;
    CurrentContext::set_resource_limit(ResourceLimit::DeviceRuntimePendingLaunchCount, n)?;
    // SAFETY: this is the function's signature in the source.
    let baseline: unsafe extern "C" fn(u64, u64, u64, u64, i32, *mut c_void) -> i32 =
        unsafe { BEZIER.function("bezier", gpu) }?;
    let tessellate = gpu.kernel(kernels::tessellate)?;
    let gather = gpu.kernel(kernels::gather)?;
    let release = gpu.kernel(kernels::release)?;

    let curves = random::<Curve>(n, 1);
    let input = DeviceBuffer::from_slice(&curves)?;
    let buffers = || -> Result<_> {
        Ok((
            poisoned::<DevicePtr<Point>>(n)?,
            poisoned::<Outcome>(n)?,
            poisoned::<Point>(n * PLACES)?,
        ))
    };
    let mut ours = buffers()?;
    let theirs = buffers()?;
    let per_curve = LaunchConfig::covering(n, 64);
    let per_place = LaunchConfig::covering(n * PLACES, 256);
    let row = contest.time(
        "bezier",
        size,
        // SAFETY: the buffers live until `time` has waited for the stream, which runs these in order.
        || unsafe {
            tessellate.launch(per_curve, stream, (&input, &mut ours.0, &mut ours.1))?;
            gather.launch(per_place, stream, (&ours.0, &ours.1, &mut ours.2))?;
            release.launch(per_curve, stream, (&mut ours.0,))
        },
        || {
            // SAFETY: the same, and the structs have the layouts that the source gives them.
            succeeded(unsafe {
                baseline(
                    address(&input),
                    address(&theirs.0),
                    address(&theirs.1),
                    address(&theirs.2),
                    n as i32,
                    handle(stream),
                )
            })
        },
    )?;

    // nvcc fuses multiplications, so right at a step the two may differ by a vertex.
    let our_counts = ours.1.as_host_vec()?;
    for (whose, (_, outcomes, vertices)) in [("our", &ours), ("the baseline's", &theirs)] {
        let is_sound = |Outcome { vertices, error }| {
            error == 0 && (MIN_VERTICES..=MAX_VERTICES).contains(&vertices)
        };
        verify(whose, outcomes, |i, outcome| {
            is_sound(outcome) && outcome.vertices.abs_diff(our_counts[i].vertices) <= 1
        })?;
        let outcomes = outcomes.as_host_vec()?;
        verify(whose, vertices, |i, vertex| {
            let [start, bend, end] = curves[i / PLACES];
            let count = outcomes[i / PLACES].vertices as usize;
            let place = i % PLACES;
            let between = |a: f32, b: f32| a + (b - a) * (place as f32 / (count - 1) as f32);
            let is_close = |axis: usize| {
                (between(between(start[axis], bend[axis]), between(bend[axis], end[axis]))
                    - vertex[axis])
                    .abs()
                    < 1e-6
            };
            if place < count { is_close(0) && is_close(1) } else { vertex[0].is_nan() }
        })?;
    }
    Ok(vec![row])
}
