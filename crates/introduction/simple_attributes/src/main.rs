//! A stream's access policy window tells the L2 cache which data is worth keeping.
//!
//! The kernel reads random rows of a table that would fit in the cache. But the arrays that stream
//! past evict a row before it is needed again, though they themselves are never reused. In the
//! output, compare the times without and with the window.

use std::process::ExitCode;
use std::time::Duration;

use cust::device::DeviceAttribute;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::ROW;
use rand::RngExt;
use simt_host::{PersistingCache, Timer};

#[derive(clap::Args)]
struct Args {
    /// Integers that stream past [default: 2^26, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// The size of the table [default: a third of the L2 cache]
    #[arg(long, value_name = "KiB", value_parser = count(1..=1usize << 16))]
    table_kib: Option<usize>,
}

/// What the kernel reads, on the device.
struct Inputs {
    table: DeviceBuffer<u32>,
    picks: DeviceBuffer<u32>,
    values: DeviceBuffer<u32>,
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
    let device_table = DeviceBuffer::from_slice(&table)?;
    // An input, an output, and less than a byte of `picks`.
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + 1)?;
    let rows = table.as_chunks::<ROW>().0;
    let picks: Vec<_> =
        (0..n.div_ceil(ROW)).map(|_| rng.random_range(0..rows.len() as u32)).collect();
    let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let entries = picks.iter().flat_map(|&row| rows[row as usize]);
    let expected: Vec<_> =
        entries.zip(&values).map(|(entry, &value)| entry.wrapping_add(value)).collect();

    let inputs = Inputs {
        table: device_table,
        picks: DeviceBuffer::from_slice(&picks)?,
        values: DeviceBuffer::from_slice(&values)?,
    };
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let (sums, without) = add_rows(gpu, &stream, &inputs)?;
    report.time("without the window", without);
    report.check_each("without the window", &sums, |i| expected[i]);

    // 1. The device sets a part of its L2 cache aside for persisting accesses.
    let cache = PersistingCache::set_aside(gpu, table_bytes)?;
    // 2. The stream's window says which addresses persist, and the hit ratio says what share of them.
    //    If more were to persist than fits, the rows would evict each other, which is thrashing.
    let share = (cache.bytes() as f32 / table_bytes as f32).min(1.0);
    cache.keep(&stream, &inputs.table, share)?;

    let (sums, with) = add_rows(gpu, &stream, &inputs)?;
    report.time("with the window", with);
    report.check_each("with the window", &sums, |i| expected[i]);

    let (window_bytes, hit_ratio) = cache.window(&stream)?;
    cache.forget(&stream)?;

    report.measure("speed-up", without.div_duration_f64(with), Unit::Ratio);
    report.measure("L2 cache", cache_bytes as f64, Unit::Bytes);
    report.measure("set aside", cache.bytes() as f64, Unit::Bytes);
    report.measure("window", window_bytes as f64, Unit::Bytes);
    report.measure("share that persists", hit_ratio.into(), Unit::Ratio);
    Ok(())
}

/// Runs the kernel repeatedly in `stream`, and gives its output and its median time.
fn add_rows(gpu: &Gpu, stream: &Stream, inputs: &Inputs) -> Result<(Vec<u32>, Duration)> {
    let Inputs { table, picks, values } = inputs;
    let kernel = gpu.kernel(kernels::add_rows)?;
    let config = LaunchConfig::covering(values.len(), 512);
    let mut output = harness::poisoned::<u32>(values.len())?;

    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let output = scope.lend(&mut output);
        for _ in 0..gpu.default_size(21, 3) {
            timer.time(|| scope.launch(&kernel, config, stream, (table, picks, values, output)))?;
        }
        Ok(())
    })?;
    Ok((output.as_host_vec()?, timer.median()?))
}
