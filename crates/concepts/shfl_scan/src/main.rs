//! Prefix sums from warp shuffles: first of a long array, and then across and down an image.
//!
//! A warp scans 32 values in five shuffles, a block joins its warps, and more launches join the
//! blocks. The image becomes an integral image, or summed-area table, from which any rectangle's sum
//! takes four reads.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use kernels::{THREADS, TILE};
use rand::RngExt;
use simt_host::Timer;

#[derive(clap::Args)]
struct Args {
    /// Elements in the array [default: 2^24, or 2^17 on the CPU device]
    #[arg(long, value_parser = count(1usize..))]
    n: Option<usize>,

    /// The image's width [default: 1920, or 320 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    width: Option<usize>,

    /// The image's height [default: 1080, or 180 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    height: Option<usize>,
}

/// The elements of the array that one block scans. The more, the fewer totals are left to join.
const ROW: usize = 16 * THREADS as usize;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 17));
    let width = args.width.unwrap_or(gpu.default_size(1920, 320));
    let height = args.height.unwrap_or(gpu.default_size(1080, 180));
    // The rows' totals take less than a byte for each element.
    gpu.require_memory("--n", n, 2 * size_of::<u32>() + 1)?;
    let sides = [("--width", width), ("--height", height)];
    gpu.require_memory_for(sides, |[width, height]| width * height * (1 + size_of::<u32>()))?;

    prefix_sum(n, gpu, report)?;
    integral_image(width, height, gpu, report)
}

fn prefix_sum(n: usize, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut rng = harness::rng(1);
    let values: Vec<u32> = (0..n).map(|_| rng.random()).collect();
    let input = DeviceBuffer::from_slice(&values)?;

    let rows = n.div_ceil(ROW);
    let mut sums = harness::poisoned(n)?;
    let mut grand_total = harness::poisoned(1)?;
    let mut totals = harness::poisoned(rows)?;
    let mut scanned = harness::poisoned(rows)?;

    let scan = gpu.kernel(kernels::scan_rows)?;
    let join = gpu.kernel(kernels::join_rows)?;
    let block_per_row = LaunchConfig::new(rows as u32, THREADS);
    let one_block = LaunchConfig::new(1, THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut sums);
        let grand_total = scope.lend(&mut grand_total);
        let totals = scope.lend(&mut totals);
        let scanned = scope.lend(&mut scanned);
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| {
                scope.launch(&scan, block_per_row, &stream, (&input, ROW, sums, totals))?;
                // The rows' totals are just another row, which one block scans.
                scope.launch(&scan, one_block, &stream, (totals, rows, scanned, grand_total))?;
                scope.launch(&join, block_per_row, &stream, (scanned, ROW, sums))
            })?;
        }
        Ok(())
    })?;
    let time = timer.median()?;
    report.time("prefix sum", time);
    report.bandwidth("prefix sum bandwidth", 2 * n * size_of::<u32>(), time);

    let mut running = 0u32;
    report.check_each("prefix sum", &sums.as_host_vec()?, |i| {
        running = running.wrapping_add(values[i]);
        running
    });
    report.check_eq("grand total", grand_total.as_host_vec()?[0], running);
    Ok(())
}

fn integral_image(width: usize, height: usize, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut rng = harness::rng(2);
    let pixels: Vec<u8> = (0..width * height).map(|_| rng.random_range(1..=255)).collect();
    let image = DeviceBuffer::from_slice(&pixels)?;
    let mut sums = harness::poisoned(pixels.len())?;

    let across = gpu.kernel(kernels::scan_pixel_rows)?;
    let down = gpu.kernel(kernels::scan_columns)?;
    let rows = LaunchConfig::new(height as u32, THREADS);
    let strips = LaunchConfig::new((width as u32).div_ceil(TILE), (TILE, TILE));
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let sums = scope.lend(&mut sums);
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| {
                scope.launch(&across, rows, &stream, (&image, width, sums))?;
                scope.launch(&down, strips, &stream, (sums, width, height))
            })?;
        }
        Ok(())
    })?;
    report.time("integral image", timer.median()?);

    // The reference goes the other way round: down the columns first, and then across.
    let mut columns = vec![0u32; width];
    let mut running = 0u32;
    report.check_each("integral image", &sums.as_host_vec()?, |i| {
        let x = i % width;
        columns[x] = columns[x].wrapping_add(pixels[i].into());
        running = columns[x].wrapping_add(if x == 0 { 0 } else { running });
        running
    });
    Ok(())
}
