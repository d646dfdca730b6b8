//! A stream's access policy window tells the L2 cache which data is worth keeping.
//!
//! The kernel reads random rows of a table that would fit in the cache. But the arrays that stream
//! past push a row out before it is needed again, though they themselves are never reused. In the
//! output, compare the times without and with the window.

use std::process::ExitCode;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, PersistingCache, Report, Result, Timer, Unit, count};
use kernels::ROW;
use rand::RngExt;

#[derive(clap::Args)]
struct Args {
    /// Integers that stream past [default: 2^26, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// The size of the table [default: a third of the L2 cache]
    #[arg(long, value_name = "KiB", value_parser = count(1..=1usize << 16))]
    table_kib: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let cache_bytes = gpu.device().get_attribute(DeviceAttribute::L2CacheSize)? as usize;
    let table_bytes = args.table_kib.unwrap_or((cache_bytes / 3).div_ceil(1024).max(1)) * 1024;
    let n = args.n.unwrap_or(gpu.default_size(1 << 26, 1 << 16));
    gpu.require_memory("--table-kib", table_bytes / 1024, 1024)?;

    let mut rng = harness::rng(1);
    let table: Vec<u32> = (0..table_bytes / size_of::<u32>()).map(|_| rng.random()).collect();
    let hot = DeviceBuffer::from_slice(&table)?;
    // An input, an output, and less than a byte of `picks`.
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + 1)?;
    let rows = table.as_chunks::<ROW>().0;
    let picks: Vec<_> =
        (0..n.div_ceil(ROW)).map(|_| rng.random_range(0..rows.len() as u32)).collect();
    let input: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let expected: Vec<_> = std::iter::zip(picks.iter().flat_map(|&row| rows[row as usize]), &input)
        .map(|(entry, &value)| entry.wrapping_add(value))
        .collect();

    let (picks, input) = (DeviceBuffer::from_slice(&picks)?, DeviceBuffer::from_slice(&input)?);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let (kernel, config) = (gpu.kernel(kernels::add_rows)?, LaunchConfig::covering(n, 512));
    let mut time = |name: &str| -> Result<_> {
        let mut output = harness::poisoned::<u32>(n)?;
        let mut timer = Timer::new(&stream);
        for _ in 0..gpu.default_size(21, 3) {
            let arguments = (&hot, &picks, &input, &mut output);
            // SAFETY: the buffers live until `median` has waited, and only `output` is written.
            timer.time(|| unsafe { kernel.launch(config, &stream, arguments) })?;
        }
        let median = timer.median()?;
        report.time(name, median);
        report.check_each(name, &output.as_host_vec()?, |i| expected[i]);
        Ok(median)
    };
    let without = time("without the window")?;

    // It takes two steps: the device sets a part of its cache aside, and the stream says what for.
    let cache = PersistingCache::set_aside(gpu, table_bytes)?;
    // If more were to persist than fits, the rows would only push each other out.
    let share = (cache.bytes() as f32 / table_bytes as f32).min(1.0);
    cache.keep(&stream, &hot, share)?;
    let with = time("with the window")?;
    let (window_bytes, hit_ratio) = cache.window(&stream)?;
    cache.forget(&stream)?;

    report.measure("speed-up", without.div_duration_f64(with), Unit::Ratio);
    report.measure("L2 cache", cache_bytes as f64, Unit::Bytes);
    report.measure("set aside", cache.bytes() as f64, Unit::Bytes);
    report.measure("window", window_bytes as f64, Unit::Bytes);
    report.measure("share that persists", hit_ratio.into(), Unit::Ratio);
    Ok(())
}
