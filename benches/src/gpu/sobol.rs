//! The Sobol sequence, against the algorithm of NVIDIA's sample.

use std::ffi::c_void;

use anyhow::Result;
use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use sobol_qrng_kernels::{THREADS, TILE, generate_quads};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::verify;

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/sobol.cu"), &[]);

type Sobol = unsafe extern "C" fn(u64, u32, u32, u32, u64, *mut c_void) -> i32;

const DIMENSIONS: usize = 100;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("sobol_qrng"), device, "the original's algorithm")?;
    let size = contest.fit(100_000, |points| 8 * DIMENSIONS * points)?;
    let points = size.actual;
    let directions = sobol_directions::first(DIMENSIONS);
    let table = DeviceBuffer::from_slice(&directions)?;
    let is_right = |i: usize, value: f32| {
        let index = i % points;
        let bits = (0..32).filter(|bit| (index ^ index >> 1) >> bit & 1 == 1);
        let fraction = bits.fold(0, |sum, bit| sum ^ directions[i / points][bit]);
        f64::from(value) * 2f64.powi(32) == f64::from(fraction)
    };

    let kernel = contest.gpu.kernel(generate_quads)?;
    let config = LaunchConfig::new((points.div_ceil(TILE) as u32, DIMENSIONS as u32), THREADS);
    // SAFETY: that is its type in `sobol.cu`.
    let baseline: Sobol = unsafe { BASELINE.function("sobol", &contest.gpu)? };
    let stream = &contest.stream;
    // The baseline gets that many `blocks` for each dimension.
    let against = |case, blocks: u32| {
        let mut ours = poisoned::<f32>(points * DIMENSIONS)?;
        let theirs = poisoned::<f32>(points * DIMENSIONS)?;
        // SAFETY: the buffers live until the contest has waited for the stream.
        let run_ours =
            || unsafe { kernel.launch(config, stream, (&table, points as u32, &mut ours)) };
        let run_theirs = || {
            let [table, output] = [address(&table), address(&theirs)];
            // SAFETY: the table has a row for each dimension, and the output a value for each coordinate.
            succeeded(unsafe {
                baseline(table, points as u32, DIMENSIONS as u32, blocks, output, handle(stream))
            })
        };
        let row = contest.time(case, size, run_ours, run_theirs)?;
        verify("our", &ours, is_right)?;
        verify("the baseline's", &theirs, is_right)?;
        anyhow::Ok(row)
    };

    // NVIDIA's sample gives every dimension enough blocks to fill the GPU, which is far too many.
    let multiprocessors =
        contest.gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
    let original = against("sobol", (4 * multiprocessors as u32).next_power_of_two())?;
    let mut best = against("sobol_best_grid", 1)?;
    for power in 1..10 {
        best = best.or_if_baseline_is_faster(against("sobol_best_grid", 1 << power)?);
    }
    Ok(vec![original, best])
}
