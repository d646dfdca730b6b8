//! With peer-to-peer (P2P) access, one GPU's kernels and copies reach another's memory directly.
//!
//! Each of two devices has half of some keys. Both read both halves, and one keeps the smaller key of
//! each pair and the other the larger. In the output, compare the copy without and with access.

use std::process::ExitCode;

use anyhow::{bail, ensure};
use cust::context::CurrentContext;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Waived, count};
use rand::RngExt;
use simt_host::Timer;
use simt_host::peer::{Access, Link};

#[derive(clap::Args)]
struct Args {
    /// Keys on each device [default: 2^24, or 2^16 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 30))]
    n: Option<usize>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let n = args.n.unwrap_or(gpu.default_size(1 << 24, 1 << 16));
    let all = gpu.all()?;
    let pair @ [first, second] = first_pair(&all)?;
    let numbers = pair.map(|gpu| gpu.device().as_raw());
    report.show(format_args!("the peers are devices {} and {}", numbers[0], numbers[1]));

    // 1. Give each device its half of the keys.
    let mut rng = harness::rng(1);
    let mut keys = Vec::new();
    let mut halves = Vec::new();
    for gpu in pair {
        gpu.make_current()?;
        gpu.require_memory("--n", n, 2 * size_of::<u32>())?;
        let half: Vec<u32> = (0..n).map(|_| rng.random()).collect();
        halves.push(DeviceBuffer::from_slice(&half)?);
        keys.push(half);
        // An upload can return before its last bytes land, and the other device would not wait for it.
        CurrentContext::synchronize()?;
    }

    // 2. Without peer access, the driver stages a copy between devices in the host's memory.
    time_copy("copy without access", (first, &halves[0]), second, &keys[0], report)?;

    // 3. Peer access has a direction. Each device will read the other, so enable both.
    let _access = [Access::enable(first, second)?, Access::enable(second, first)?];
    time_copy("copy with access", (first, &halves[0]), second, &keys[0], report)?;

    // 4. On each device, run a kernel that reads both its own half and its peer's.
    for (side, gpu) in pair.into_iter().enumerate() {
        gpu.make_current()?;
        let exchange = gpu.kernel(kernels::exchange)?;
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut kept = harness::poisoned::<u32>(n)?;
        let mine = &halves[side];
        let theirs = &halves[1 - side];
        let config = LaunchConfig::covering(n, 256);
        exchange.run(config, &stream, (mine, theirs, side as u32, &mut kept))?;

        let name = format!("device {} keeps the {}", numbers[side], ["smaller", "larger"][side]);
        report.check_each(name, &kept.as_host_vec()?, |i| {
            let mut both = [keys[0][i], keys[1][i]];
            both.sort();
            both[side]
        });
    }
    Ok(())
}

/// The first two devices that can each reach the other. That depends on how they are wired.
fn first_pair(gpus: &[Gpu]) -> Result<[&Gpu; 2]> {
    ensure!(gpus.len() >= 2, Waived::because("it needs two devices, and has one"));
    for (at, first) in gpus.iter().enumerate() {
        for second in &gpus[at + 1..] {
            if can_access(first, second)? && can_access(second, first)? {
                return Ok([first, second]);
            }
        }
    }
    bail!(Waived::because("no two of these devices can reach each other's memory"))
}

fn can_access(from: &Gpu, to: &Gpu) -> Result<bool> {
    Ok(Link::between(from.device(), to.device())?.access)
}

/// Times the copy of a buffer that holds `keys` to the device `to`, and checks what arrives.
fn time_copy(
    name: &str,
    (from, source): (&Gpu, &DeviceBuffer<u32>),
    to: &Gpu,
    keys: &[u32],
    report: &mut Report,
) -> Result<()> {
    to.make_current()?;
    let mut target = harness::poisoned(keys.len())?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let target = scope.lend(&mut target);
        for _ in 0..to.default_size(21, 3) {
            timer.time(|| scope.copy_peer((to, target), (from, source), &stream))?;
        }
        Ok(())
    })?;
    report.bandwidth(name, size_of_val(keys), timer.median()?);
    report.check_each(name, &target.as_host_vec()?, |i| keys[i]);
    Ok(())
}
