//! Measures what the CPU device costs, against plain Rust in the same run.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use simt::prelude::*;
use simt::{Kernel, Params};
use simt_executor::{Geometry, Launch, Machine};

const N: usize = 10 << 20;
const BARRIERS: u32 = 64;

/// The cheapest useful kernel, so that what is measured is mostly the cost of being a thread.
#[kernel]
fn scale_and_add(x: View<f32>, y: ViewMut<f32>) {
    let i = thread::index_1d();
    if i < y.len() {
        y.set(i, 0.5 * y.get(i) + x.get(i));
    }
}

#[kernel]
fn wait(barriers: u32) {
    for _ in 0..barriers {
        thread::sync_threads();
    }
}

fn main() -> Result<()> {
    let (x, mut y) = (vec![1.0f32; N], vec![7.0f32; N]);
    let buffers = peak_memory();
    // `black_box` on the index keeps this loop scalar.
    let scalar = median(|| (0..N).map(black_box).for_each(|i| y[i] = 0.5 * y[i] + x[i]));
    let vectorised = median(|| y.iter_mut().zip(&x).for_each(|(y, x)| *y = 0.5 * *y + x));

    let mut on_cores = |cores, n| {
        y.fill(7.0);
        // SAFETY: both vectors have at least `n` elements, and outlive the launches.
        let views = unsafe {
            (
                View::from_raw_parts(x.as_ptr().cast_mut(), n),
                ViewMut::from_raw_parts(y.as_mut_ptr(), n),
            )
        };
        let time = launch(cores, scale_and_add(), n, views)?;
        ensure!(y[..n].iter().all(|y| (y - 2.0).abs() < 0.01), "the kernel's result is wrong");
        Ok(time)
    };
    let one = on_cores(1, N)?;
    let two = on_cores(2, N)?;
    let tenth = on_cores(1, N / 10)?;
    let extra = peak_memory()
        .zip(buffers)
        .map_or("not measured here".into(), |(after, before)| format!("{} KiB", after - before));
    let barriers = launch(1, wait(), 1 << 14, (BARRIERS,))?;

    let each = |time: Duration, count: usize| time.as_secs_f64() * 1e9 / count as f64;
    println!("y = y / 2 + x on {N} elements, median of {RUNS} runs");
    println!("  scalar loop                        {:.2} ns an element", each(scalar, N));
    println!("  vectorised loop                    {:.2} ns an element", each(vectorised, N));
    println!("  kernel on one core                 {:.2} ns a thread", each(one, N));
    println!("  kernel / scalar loop               {:.2}", one.div_duration_f64(scalar));
    println!("  kernel / vectorised loop           {:.2}", one.div_duration_f64(vectorised));
    println!("  one core / two cores               {:.2}", one.div_duration_f64(two));
    println!("  all threads / a tenth of them      {:.2}", one.div_duration_f64(tenth));
    println!("  peak memory beyond the buffers     {extra}");
    println!(
        "a barrier in blocks of 256           {:.1} ns a thread",
        each(barriers, (1 << 14) * BARRIERS as usize)
    );
    Ok(())
}

const RUNS: usize = 21;

fn median(mut work: impl FnMut()) -> Duration {
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2]
}

/// The median time of a launch of `threads` in blocks of 256.
fn launch<P: Params>(
    cores: usize,
    kernel: Kernel<P>,
    threads: usize,
    arguments: P,
) -> Result<Duration> {
    let geometry = Geometry {
        grid: [threads.div_ceil(256) as u32, 1, 1],
        block: [256, 1, 1],
        shared_bytes: 0,
    };
    let machine = Machine::new(0, false);
    let kernel = kernel.native();
    let parameters = arguments.packed();
    let mut fault = None;
    let time = rayon::ThreadPoolBuilder::new().num_threads(cores).build()?.install(|| {
        median(|| {
            let launch =
                Launch { kernel, geometry, parameters: parameters.clone(), cooperative: false };
            // SAFETY: the parameters have the kernel's types, and the caller keeps their memory alive.
            fault = unsafe { machine.run(launch) }.err().or(fault.take());
        })
    });
    fault.map_or(Ok(time), Err).context("the kernel failed")
}

/// The process's highest memory use so far in KiB, on Linux.
fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}
