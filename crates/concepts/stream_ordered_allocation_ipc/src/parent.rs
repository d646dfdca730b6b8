//! The exporting process. It owns the pools and the buffers, and launches nothing.

use crew::Crew;
use cust::prelude::*;
use harness::{Gpu, Report, Result};
use rand::RngExt;
use simt_host::MemoryPool;

use crate::Args;

pub(crate) fn run(args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let (devices, workers) = args.devices_and_workers(gpu)?;
    let n = args.n.unwrap_or(gpu.default_size(1 << 23, 1 << 14));
    gpu.require_memory("--n", n, workers * size_of::<u64>())?;
    let owners: Vec<&Gpu> = devices.iter().cycle().take(workers).collect();

    // 1. Make the pools. A device's default pool cannot be exported.
    let mut pools = Vec::new();
    for owner in &owners {
        owner.make_current()?;
        pools.push((MemoryPool::shareable(owner)?, Stream::new(StreamFlags::DEFAULT, None)?));
    }

    // 2. Allocate a buffer from each, and fill it.
    let mut rng = harness::rng(1);
    let mut seeds = Vec::new();
    let mut buffers = Vec::new();
    for (owner, (pool, stream)) in owners.iter().zip(&pools) {
        owner.make_current()?;
        let numbers: Vec<u64> = (0..n).map(|_| rng.random::<u32>().into()).collect();
        let mut buffer = pool.allocate(n, stream)?;
        // The scope waits for the upload, which another process's streams would not.
        simt_host::scope(|scope| scope.upload(&mut buffer, &numbers, stream))?;
        seeds.push(numbers);
        buffers.push(buffer);
    }

    // 3. Send the workers each pool's file descriptor, and its buffer's handle as text. The crew is made
    //    after the buffers, so even on an error the workers end before those are freed.
    let mut crew = Crew::start(workers as u32)?;
    report.facts("process ids", crew.process_ids());
    for ((pool, _), buffer) in pools.iter().zip(&buffers) {
        crew.hand_out(pool.export()?, &buffer.handle()?.to_string())?;
    }

    // 4. In each round, every worker moves on to the next buffer. All finish before the next round
    //    starts, so no two ever have the same one.
    for round in 0..workers {
        crew.ask_all(|worker| ((worker as usize - 1 + round) % workers).to_string())?;
    }

    // 5. The importers must free a buffer before its exporter does. They do so as they leave.
    crew.dismiss()?;

    let mut rows = Vec::new();
    for (index, (owner, buffer)) in owners.iter().zip(&buffers).enumerate() {
        owner.make_current()?;
        let numbers = buffer.as_host_vec()?;
        let signatures = signatures(index, workers);
        let ending = u64::from_str_radix(&signatures, 16)?;
        let shift = 16u64.pow(workers as u32);
        let seeds = &seeds[index];
        report.check_each(format!("buffer {index} ends in {signatures}"), &numbers, |i| {
            seeds[i] * shift + ending
        });
        let device = owner.device().as_raw();
        rows.push([
            index.to_string(),
            device.to_string(),
            format!("{:#x}", seeds[0]),
            format!("{:#x}", numbers[0]),
        ]);
    }
    report.table(["buffer", "device", "its first number was", "and is now"], rows);
    Ok(())
}

/// The workers in the order in which they reach a buffer: first its own, and then those before.
fn signatures(buffer: usize, workers: usize) -> String {
    let downwards = (1..=buffer + 1).rev().chain((buffer + 2..=workers).rev());
    downwards.map(|worker| worker.to_string()).collect()
}
