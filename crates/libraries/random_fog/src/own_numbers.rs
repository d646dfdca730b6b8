//! A fog's numbers from the sample's own kernels, which run with no GPU too.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::numbers::{philox_numbers, sobol_numbers};
use rand::RngExt;
use simt::ViewMut2d;
use simt::random::Philox;
use sobol::Sobol;
use sobol::params::JoeKuoD6;

use crate::SEED;
use crate::fog::{Fog, Source};

pub(crate) fn generate(gpu: &Gpu, fog: Fog) -> Result<DeviceBuffer<f32>> {
    let layout @ [columns, rows] = fog.layout();
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut numbers = harness::poisoned(columns * rows)?;
    if fog.generator == Source::Pseudo {
        let config = LaunchConfig::covering(columns, 256);
        gpu.kernel(philox_numbers)?.run(config, &stream, (SEED, &mut numbers))?;
    } else {
        let directions = DeviceBuffer::from_slice(&sobol_directions::first(rows))?;
        let shifts = DeviceBuffer::from_slice(&shifts(fog))?;
        let config = LaunchConfig::covering_2d(layout, [256, 1]);
        let arguments = (&directions, &shifts, ViewMut2d::args(&mut numbers, layout));
        gpu.kernel(sobol_numbers)?.run(config, &stream, arguments)?;
    }
    Ok(numbers)
}

/// The same numbers, made on the host. Sobol's points come from another project's crate.
pub(crate) fn generate_on_host(fog: Fog) -> Vec<f32> {
    let [columns, rows] = fog.layout();
    if fog.generator == Source::Pseudo {
        return (0..columns).map(|i| Philox::new(SEED, i as u64).uniform_f32()).collect();
    }
    let shifts = shifts(fog);
    let points = Sobol::<u32>::new(rows, &JoeKuoD6::standard());
    let mut numbers = vec![f32::NAN; columns * rows];
    for (column, point) in points.take(columns).enumerate() {
        for (row, (bits, shift)) in point.iter().zip(&shifts).enumerate() {
            numbers[row * columns + column] = ((bits ^ shift) / 256) as f32 / 2f32.powi(24);
        }
    }
    numbers
}

/// For each dimension, the bits that scrambling flips.
fn shifts(fog: Fog) -> Vec<u32> {
    match fog.generator {
        Source::Scrambled => harness::rng(SEED).random_iter().take(fog.dimensions).collect(),
        _ => vec![0; fog.dimensions],
    }
}
