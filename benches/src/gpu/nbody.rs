//! `nbody`'s two fast ways against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use gravity::{Rules, Step, pairs, tuned};
use harness::{LaunchConfig, poisoned, sample};
use simt::Vec4;
use simt::vector::Vec3;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static NBODY: Baseline = Baseline::new(include_str!("../../baselines/nbody.cu"), &["-ftz=true"]);

const RULES: Rules = Rules { time_step: 1e-5, softening: 0.1, damping: 1.0 };

/// One body in this many is held against a sum in `f64`.
const CHECKED: usize = 127;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("nbody"), device, "the original's algorithm")?;
    let stream = &contest.stream;
    let size = contest.fit(1 << 17, |bodies| 112 * bodies)?;
    let count = size.actual;
    // SAFETY: this is its signature in the source.
    let baseline: unsafe extern "C" fn(u64, u64, u64, i32, f32, f32, *mut c_void) -> i32 =
        unsafe { NBODY.function("nbody", &contest.gpu) }?;
    let step_tuned = contest.gpu.kernel(nbody_kernels::step_tuned::<f32>)?;
    let sum_pairs = contest.gpu.kernel(nbody_kernels::sum_pairs::<f32>)?;
    let move_by_sums = contest.gpu.kernel(nbody_kernels::move_by_sums::<f32>)?;

    let start: Vec<_> = random::<[f32; 4]>(count, 1).into_iter().map(Vec4).collect();
    let at_rest = vec![Vec4::splat(0.0f32); count];
    let bodies = DeviceBuffer::from_slice(&start)?;
    let mut moved = poisoned::<Vec4<f32>>(count)?;
    let mut sums = poisoned::<f32>(3 * count)?;
    let their_moved = poisoned::<Vec4<f32>>(count)?;
    let mut ours = DeviceBuffer::from_slice(&at_rest)?;
    let theirs = DeviceBuffer::from_slice(&at_rest)?;
    let [from, to, velocities] = [&bodies, &their_moved, &theirs].map(|buffer| address(buffer));
    let launch_theirs = || {
        let time_step = RULES.time_step as f32;
        let softening = RULES.softening_squared();
        // SAFETY: each buffer has `count` bodies, and the stream is waited for before they are used.
        succeeded(unsafe {
            baseline(from, to, velocities, count as i32, time_step, softening, handle(stream))
        })
    };
    let is_right = |i: usize, velocity: Vec4<f32>| {
        let error = || velocity.truncate().map(f64::from) - gain(&start, i);
        !i.is_multiple_of(CHECKED) || error().length() < 1e-4
    };
    launch_theirs()?;
    stream.synchronize()?;
    verify("the baseline's", &theirs, is_right)?;

    let mut rows = Vec::new();
    for (case, takes_pairs_once) in [("nbody", false), ("nbody_pairs_once", true)] {
        let mut checked = DeviceBuffer::from_slice(&at_rest)?;
        rows.push(simt_host::scope(|scope| {
            let moved = scope.lend(&mut moved);
            let sums = scope.lend(&mut sums);
            let launch_ours = |velocities| -> Result<()> {
                let step = Step::args(&bodies, 0usize, moved, velocities, RULES);
                if !takes_pairs_once {
                    return Ok(scope.launch(&step_tuned, tuned::config(count), stream, (step,))?);
                }
                scope.set_zero(sums, stream)?;
                scope.launch(&sum_pairs, pairs::config(count), stream, (&bodies, RULES, sums))?;
                let per_body = LaunchConfig::covering(count, 256);
                Ok(scope.launch(&move_by_sums, per_body, stream, (step, sums))?)
            };
            // Each timed run adds to the velocities, so the step that is checked has its own.
            launch_ours(scope.lend(&mut checked))?;
            let timed = scope.lend(&mut ours);
            Ok(contest.time(case, size, || launch_ours(timed), launch_theirs)?)
        })?);
        verify("our", &checked, is_right)?;
    }
    Ok(rows)
}

/// The velocity that body `i` gains in a step, which is of the order of 1.
fn gain(bodies: &[Vec4<f32>], i: usize) -> Vec3<f64> {
    let place = bodies[i].truncate().map(f64::from);
    bodies.iter().fold(Vec3::splat(0.0), |sum, source| {
        let way = source.truncate().map(f64::from) - place;
        let distance = way.length().hypot(RULES.softening);
        sum + way * (RULES.time_step * f64::from(source.w) / distance.powi(3))
    })
}
