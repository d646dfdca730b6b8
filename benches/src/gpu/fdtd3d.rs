//! `fdtd3d`'s tuned kernel against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use fdtd3d_kernels::{self as kernels, Layout, RADIUS, SLAB_THREADS, Slabs};
use harness::sample;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static FDTD3D: Baseline = Baseline::new(include_str!("../../baselines/fdtd3d.cu"), &[]);

type Weights = [f32; RADIUS + 1];

const WEIGHTS: Weights = [0.25, 0.05, 0.04, 0.02, 0.015];

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("fdtd3d"), device, "the original's algorithm")?;
    let gpu = &contest.gpu;
    let stream = &contest.stream;
    let size = contest.fit(376, |side| 12 * cube(side).buffer_len())?;
    let layout = cube(size.actual);
    // SAFETY: this is its signature in the source.
    let baseline: unsafe extern "C" fn(u64, u64, i32, i32, i32, &Weights, *mut c_void) -> i32 =
        unsafe { FDTD3D.function("fdtd", gpu) }?;
    let kernel = gpu.kernel(kernels::step_in_slabs)?;
    let slabs = Slabs::new(layout, kernel.resident_blocks(SLAB_THREADS, 0)?);
    gpu.set_constant(kernels::COEFFICIENTS, &WEIGHTS)?;

    let cells = random::<f32>(layout.buffer_len(), 1);
    let old = DeviceBuffer::from_slice(&cells)?;
    let mut ours = DeviceBuffer::from_slice(&cells)?;
    let theirs = DeviceBuffer::from_slice(&cells)?;
    let inside = (layout.index([RADIUS; 3]) * size_of::<f32>()) as u64;
    let (from, to) = (address(&old) + inside, address(&theirs) + inside);
    let [side, row, plane] =
        [size.actual, layout.row_pitch(), layout.plane_pitch()].map(|n| n as i32);
    let row = simt_host::scope(|scope| {
        let arguments = (&old, layout, slabs.depth, scope.lend(&mut ours));
        Ok(contest.time(
            "fdtd3d",
            size,
            || Ok(scope.launch(&kernel, slabs.config, stream, arguments)?),
            // SAFETY: both volumes have that layout, and `time` waits for the stream.
            || succeeded(unsafe { baseline(from, to, side, row, plane, &WEIGHTS, handle(stream)) }),
        )?)
    })?;

    // The cells are from 0 to 1, and the weights add up to 1.
    let is_right = |i, cell: f32| (f64::from(cell) - expected(&cells, layout, i)).abs() < 1e-6;
    verify("our", &ours, is_right)?;
    verify("the baseline's", &theirs, is_right)?;
    Ok(vec![row])
}

fn cube(side: usize) -> Layout {
    Layout { width: side as u32, height: side as u32, depth: side as u32 }
}

/// Element `i` after a step. The halo and the padding stay as they were.
fn expected(cells: &[f32], layout: Layout, i: usize) -> f64 {
    let (row, plane) = (layout.row_pitch(), layout.plane_pitch());
    let offset = i.saturating_sub(layout.index([0; 3]));
    let inner = RADIUS..RADIUS + layout.width as usize;
    if ![offset % row, offset % plane / row, offset / plane].iter().all(|at| inner.contains(at)) {
        return cells[i].into();
    }
    let mut sum = f64::from(WEIGHTS[0]) * f64::from(cells[i]);
    for (distance, &weight) in WEIGHTS.iter().enumerate().skip(1) {
        for step in [distance, distance * row, distance * plane] {
            let pair = f64::from(cells[i - step]) + f64::from(cells[i + step]);
            sum += f64::from(weight) * pair;
        }
    }
    sum
}
