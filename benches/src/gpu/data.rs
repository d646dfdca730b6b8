//! Makes and checks gigabytes of data, on all cores.

use std::fmt::Debug;

use anyhow::{Result, bail, ensure};
use cust::memory::DeviceBuffer;
use rand::RngExt;
use rand::distr::{Distribution, StandardUniform};
use rayon::prelude::*;
use simt::Element;

/// Integers over their whole range, or floats from 0 to 1. The same `seed` gives the same values.
pub(crate) fn random<T: Element + Default>(len: usize, seed: u64) -> Vec<T>
where
    StandardUniform: Distribution<T>,
{
    let mut values = vec![T::default(); len];
    values.par_chunks_mut(1 << 20).enumerate().for_each(|(number, chunk)| {
        let mut rng = harness::rng(seed << 32 | number as u64);
        chunk.fill_with(|| rng.random());
    });
    values
}

/// Downloads `output`, and fails unless `is_right` holds for every index and element.
pub(crate) fn verify<T>(
    whose: &str,
    output: &DeviceBuffer<T>,
    is_right: impl Fn(usize, T) -> bool + Sync,
) -> Result<()>
where
    T: Element + Default + Debug,
{
    let output = output.as_host_vec()?;
    ensure!(!output.is_empty(), "{whose} output is empty");
    if let Some((index, value)) =
        output.par_iter().enumerate().find_any(|&(index, &value)| !is_right(index, value))
    {
        bail!("{whose} output is wrong: element {index} is {value:?}");
    }
    Ok(())
}
