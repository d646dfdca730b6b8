//! A GPU can compress data between its memory and its L2 cache, which saves bandwidth and no room.
//!
//! The same kernel runs on two kinds of memory with two kinds of data. In the output, compare the four
//! rates. With data that compresses, the rate can pass that of the memory itself.

use std::process::ExitCode;

use anyhow::ensure;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Waived, count};
use rand::RngExt;
use simt::Vec4;
use simt_host::Timer;
use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};

#[derive(clap::Args)]
struct Args {
    /// Groups of four floats in each array [default: 10485760, or 2^14 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

const A: f32 = 1.5;

#[derive(Clone, Copy, PartialEq)]
enum Memory {
    Ordinary,
    Compressible,
}

/// The input, on the host.
struct Data {
    name: &'static str,
    x: Vec<Vec4<f32>>,
    y: Vec<Vec4<f32>>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    // This waives a device that has no such memory, before any work.
    Properties::on(gpu)?.compressible()?;
    let n = args.n.unwrap_or(gpu.default_size(10 << 20, 1 << 14));
    gpu.require_memory("--n", n, 3 * size_of::<Vec4<f32>>())?;

    let constant =
        Data { name: "constant", x: vec![Vec4([1.0; 4]); n], y: vec![Vec4([2.0; 4]); n] };
    time_both(constant, gpu, report)?;

    let mut rng = harness::rng(1);
    let mut noise = || (0..n).map(|_| Vec4(rng.random())).collect();
    time_both(Data { name: "random", x: noise(), y: noise() }, gpu, report)
}

/// Times and checks SAXPY of `data` on each kind of memory.
fn time_both(data: Data, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = data.x.len();
    let saxpy = gpu.kernel(kernels::saxpy)?;
    let config = LaunchConfig::covering(n, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    for (kind, memory) in [("ordinary", Memory::Ordinary), ("compressible", Memory::Compressible)] {
        // NVIDIA's sample leaves the output uncompressed on these two SMs, and this one follows it.
        let for_output = if [80, 86].contains(&gpu.sm()) { Memory::Ordinary } else { memory };
        let mut x = allocate(n, memory, gpu)?;
        let mut y = allocate(n, memory, gpu)?;
        let mut z = allocate(n, for_output, gpu)?;
        x.copy_from(&data.x)?;
        y.copy_from(&data.y)?;

        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let z = scope.lend(&mut z);
            scope.poison(z, &stream)?;
            for _ in 0..gpu.default_size(21, 3) {
                timer.time(|| scope.launch(&saxpy, config, &stream, (A, &x, &y, z)))?;
            }
            Ok(())
        })?;

        let name = format!("{} data, {kind} memory", data.name);
        report.bandwidth(&name, 3 * size_of_val(&data.x[..]), timer.median()?);
        report.check_each(name, &z.as_host_vec()?, |i| {
            Vec4([0, 1, 2, 3].map(|lane| A * data.x[i].0[lane] + data.y[i].0[lane]))
        });
    }
    Ok(())
}

/// Compression is a property of physical memory, so only virtual memory management can ask for it.
fn allocate(n: usize, memory: Memory, gpu: &Gpu) -> Result<VirtualBuffer<Vec4<f32>>> {
    let properties = match memory {
        Memory::Ordinary => Properties::on(gpu)?,
        Memory::Compressible => Properties::on(gpu)?.compressible()?,
    };
    let bytes = (n * size_of::<Vec4<f32>>()).next_multiple_of(properties.granularity()?);
    let physical = PhysicalMemory::new(properties, bytes)?;

    // The driver may give ordinary memory instead, with no error. Only asking again tells.
    match (memory, physical.is_compressible()?) {
        (Memory::Compressible, is_granted) => ensure!(
            is_granted,
            Waived::because(format!(
                "the driver did not grant compression for {} MiB",
                bytes >> 20
            ))
        ),
        (Memory::Ordinary, is_granted) => {
            ensure!(!is_granted, "ordinary memory came back compressible")
        }
    }

    let mut buffer = VirtualBuffer::reserve(gpu, bytes)?;
    buffer.map(physical)?;
    buffer.grant_access(gpu)?;
    buffer.resize(n)?;
    Ok(buffer)
}
