//! Runs a filter without showing it.

use std::time::Duration;

use anyhow::Result;
use harness::{Gpu, Report};
use picture::ColourPicture;
use viewer::Interop;

use crate::{MappedBuffer, Shown, read_picture};

/// Has `filter` fill plain device memory of this width and height, and gives that picture.
pub fn apply<T: Shown>(
    size @ [width, height]: [usize; 2],
    filter: impl FnOnce(&mut MappedBuffer<'_, T>) -> Result<Duration>,
) -> Result<ColourPicture> {
    let poison = vec![harness::poison_value(); width * height];
    let mut pixels = Interop::without_graphics().buffer(&poison)?;
    filter(&mut pixels.map()?)?;
    read_picture(&pixels, size)
}

/// Like [`apply`], several times over. It reports the median of the times that `filter` gives.
pub fn benchmark<T: Shown>(
    gpu: &Gpu,
    report: &mut Report,
    name: &str,
    size: [usize; 2],
    mut filter: impl FnMut(&mut MappedBuffer<'_, T>) -> Result<Duration>,
) -> Result<ColourPicture> {
    apply(size, |output| {
        let runs = (0..gpu.default_size(11, 1)).map(|_| filter(output));
        let mut times = runs.collect::<Result<Vec<_>>>()?;
        times.sort();
        let median = times[times.len() / 2];
        report.time(name, median);
        Ok(median)
    })
}
