//! A memory pool has access rights of its own, apart from peer access between devices.
//!
//! One device, the owner, fills a buffer from its pool. Another, the reader, doubles it into one of its
//! own. In the output, see that the reader has no access until the pool grants it.

use std::process::ExitCode;

use anyhow::{bail, ensure};
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Waived, count};
use rand::RngExt;
use simt_host::peer::Link;
use simt_host::{Attribute, MemoryPool};

#[derive(clap::Args)]
struct Args {
    /// Numbers in the buffer [default: 2^20, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,

    /// Have one device play both parts. Its pool then has nothing to grant
    #[arg(long)]
    one_device: bool,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 20, 1 << 16));
    let all = gpu.all()?;
    let (owner, reader) = if args.one_device { (gpu, gpu) } else { owner_and_reader(&all)? };

    // 1. On each device, allocate a buffer from its default pool, in a stream of its own.
    owner.make_current()?;
    owner.require_memory("--n", n, 2 * size_of::<i32>())?;
    let owners_pool = MemoryPool::default_of(owner)?;
    let owners_stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut input = owners_pool.allocate::<i32>(n, &owners_stream)?;
    let mut rng = harness::rng(1);
    let mut numbers = LockedBuffer::new(&0i32, n)?;
    numbers.fill_with(|| rng.random_range(-1 << 30..1 << 30));

    reader.make_current()?;
    let readers_pool = MemoryPool::default_of(reader)?;
    let readers_stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut output = readers_pool.allocate::<i32>(n, &readers_stream)?;
    let double = reader.kernel(kernels::double)?;

    // 2. Open the owner's pool to the reader. That holds for the buffer which exists already too.
    let had_access = owners_pool.has_access(reader)?;
    owners_pool.grant_access(reader)?;
    report.facts(
        "the pool",
        [
            ("owner", format!("device {}", owner.device().as_raw())),
            ("reader", format!("device {}", reader.device().as_raw())),
            ("access at first", had_access.to_string()),
            ("access once granted", owners_pool.has_access(reader)?.to_string()),
        ],
    );

    // 3. Fill the input in the owner's stream, and read it in the reader's. An event orders the two, so
    //    the host queues it all without waiting.
    let mut doubled = vec![0; n];
    simt_host::scope(|scope| {
        let input = scope.lend(&mut input);
        let output = scope.lend(&mut output);

        owner.make_current()?;
        scope.upload(input, &numbers[..], &owners_stream)?;
        let filled = scope.record_event(&owners_stream)?;

        reader.make_current()?;
        scope.poison(output, &readers_stream)?;
        scope.wait_event(&readers_stream, &filled)?;
        scope.launch(&double, LaunchConfig::covering(n, 256), &readers_stream, (input, output))?;
        scope.download(&mut doubled, output, &readers_stream)
    })?;

    report.check_each("doubled", &doubled, |i| numbers[i] + numbers[i]);
    Ok(())
}

/// The first two devices with pools, of which the second can reach the first.
fn owner_and_reader(gpus: &[Gpu]) -> Result<(&Gpu, &Gpu)> {
    ensure!(
        gpus.len() >= 2,
        Waived::because("it needs two devices, and has one; `--one-device` runs it on that alone")
    );
    let mut with_pools = Vec::new();
    for gpu in gpus {
        if Attribute::MemoryPoolsSupported.of(gpu.device())? != 0 {
            with_pools.push(gpu);
        }
    }
    ensure!(
        with_pools.len() >= 2,
        Waived::because("fewer than two of these devices have memory pools")
    );
    for &owner in &with_pools {
        for &reader in with_pools.iter().filter(|reader| reader.device() != owner.device()) {
            if Link::between(reader.device(), owner.device())?.access {
                return Ok((owner, reader));
            }
        }
    }
    bail!(Waived::because("none of these devices can reach another's memory"))
}
