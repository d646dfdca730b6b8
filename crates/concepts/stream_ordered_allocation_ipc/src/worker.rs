//! An importing process. It cannot allocate from the pools, only open what the parent has allocated.

use std::os::fd::AsFd;

use anyhow::Context;
use crew::Parent;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use simt_host::MemoryPool;

use crate::Args;

const THREADS: u32 = 256;

pub(crate) fn run(number: usize, args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let parent = Parent::connect();
    let (devices, workers) = args.devices_and_workers(gpu)?;
    let own = &devices[(number - 1) % devices.len()];
    own.make_current()?;
    let sign = own.kernel(kernels::sign)?;
    let config = LaunchConfig::new(sign.resident_blocks(THREADS, 0)?, THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 1. Import each pool. Access rights do not travel with it, so one that lies on another device has
    //    to be opened to this one here.
    let mut pools = Vec::new();
    for owner in devices.iter().cycle().take(workers) {
        let (descriptor, handle) = parent.receive()?;
        let pool = MemoryPool::import(owner, descriptor.as_fd())?;
        if !pool.has_access(own)? {
            pool.grant_access(own)?;
        }
        pools.push((pool, handle));
        parent.answer("imported");
    }

    // 2. Open the buffers. Each gets an address of this process's own.
    let mut buffers = Vec::new();
    for (pool, handle) in &pools {
        // SAFETY: the handle is the parent's. It keeps the buffer until its workers have ended, and
        // lets only one at a time use it.
        buffers.push(unsafe { pool.open::<u64>(handle.parse()?, &stream) }?);
    }

    // 3. Sign each buffer that the parent names. `run` waits, so the answer means that it is done.
    let mut rounds = 0;
    for order in parent.orders() {
        let buffer = buffers.get_mut(order.parse::<usize>()?).context("there is no such buffer")?;
        sign.run(config, &stream, (buffer, number as u8))?;
        rounds += 1;
        parent.answer("signed");
    }
    report.check_eq("rounds", rounds, workers);
    Ok(())
}
