//! Virtual memory management takes an allocation apart: addresses, physical memory and access.
//!
//! Each vector is one range of addresses, backed by stripes of memory that take this GPU and its peers
//! in turn. In the output, see how a size is rounded up, and how many stripes a vector reaches into.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use rand::RngExt;
use simt_host::Attribute;
use simt_host::peer::Link;
use simt_host::virtual_memory::{PhysicalMemory, Properties, VirtualBuffer};

#[derive(clap::Args)]
struct Args {
    /// Elements in each vector [default: 50000, and then enough to reach into every stripe]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Pieces of physical memory behind each vector [default: one for each device, and at least 2]
    #[arg(long, value_parser = count(1..=64usize))]
    stripes: Option<usize>,
}

const SHORT: usize = 50_000;

/// How the vectors are backed.
struct Striping {
    /// Where each stripe lies.
    stripes: Vec<Properties>,
    /// What a stripe's size must be a multiple of, to suit all those devices.
    granularity: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let devices = backing_devices(gpu)?;
    let count = args.stripes.unwrap_or(devices.len().max(2));
    let mut granularity = 1;
    for properties in &devices {
        granularity = granularity.max(properties.granularity()?);
    }
    let stripes = devices.iter().copied().cycle().take(count).collect();
    let striping = Striping { stripes, granularity };
    report.facts(
        "each vector",
        [
            ("stripes", count.to_string()),
            ("devices", devices.len().min(count).to_string()),
            ("granularity", format!("{} KiB", granularity >> 10)),
        ],
    );

    let spanning = (count - 1) * granularity / size_of::<f32>() + SHORT + 1;
    let mut rows = Vec::new();
    for n in args.n.map_or(vec![SHORT, spanning], |n| vec![n]) {
        gpu.require_memory_for([("--n", n)], |[n]| 3 * count * striping.stripe_bytes(n))?;
        add_vectors(n, &striping, gpu, report)?;
        let stripe_bytes = striping.stripe_bytes(n);
        let reached = (n * size_of::<f32>()).div_ceil(stripe_bytes);
        rows.push([n.to_string(), format!("{} KiB", stripe_bytes >> 10), reached.to_string()]);
    }
    report.table(["elements", "a stripe has", "stripes reached"], rows);
    Ok(())
}

/// Once the vectors are made, they are used like any other buffers.
fn add_vectors(n: usize, striping: &Striping, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut rng = harness::rng(1);
    let a: Vec<f32> = (0..n).map(|_| rng.random()).collect();
    let b: Vec<f32> = (0..n).map(|_| rng.random()).collect();

    let mut device_a = striping.allocate(n, gpu)?;
    let mut device_b = striping.allocate(n, gpu)?;
    let mut device_sums = striping.allocate(n, gpu)?;
    device_a.copy_from(&a)?;
    device_b.copy_from(&b)?;

    let add = gpu.kernel(kernels::add)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    simt_host::scope(|scope| scope.poison(&mut device_sums, &stream))?;
    add.run(LaunchConfig::covering(n, 256), &stream, (&device_a, &device_b, &mut device_sums))?;

    report.check_each(format!("a + b, of {n}"), &device_sums.as_host_vec()?, |i| a[i] + b[i]);
    Ok(())
}

impl Striping {
    fn stripe_bytes(&self, n: usize) -> usize {
        (n * size_of::<f32>()).div_ceil(self.stripes.len()).next_multiple_of(self.granularity)
    }

    /// Makes a vector of `n` elements for `gpu`. Dropping it unmaps the stripes and frees the addresses.
    fn allocate(&self, n: usize, gpu: &Gpu) -> Result<VirtualBuffer<f32>> {
        let stripe_bytes = self.stripe_bytes(n);

        // 1. Reserve the addresses. No memory is behind them yet.
        let mut vector = VirtualBuffer::reserve(gpu, self.stripes.len() * stripe_bytes)?;

        // 2. Make each stripe, which has no address, and map it after the one before.
        for &properties in &self.stripes {
            vector.map(PhysicalMemory::new(properties, stripe_bytes)?)?;
        }

        // 3. No device may use a new mapping. Name the one that will, which needs no peer access for it.
        vector.grant_access(gpu)?;

        // 4. The stripes were rounded up, so use only their start.
        vector.resize(n)?;
        Ok(vector)
    }
}

/// Plain memory on `gpu`, and on each device that it can reach and that has virtual memory management.
fn backing_devices(gpu: &Gpu) -> Result<Vec<Properties>> {
    let mut devices = vec![Properties::on(gpu)?];
    for peer in gpu.all()?.iter().filter(|peer| peer.device() != gpu.device()) {
        if Link::between(gpu.device(), peer.device())?.access
            && Attribute::VirtualMemoryManagementSupported.of(peer.device())? != 0
        {
            devices.push(Properties::on(peer)?);
        }
    }
    Ok(devices)
}
