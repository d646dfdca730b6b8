//! Measures how fast copies go to a device, from it and within it.
//!
//! In the output, see how much faster the device's own memory is than the bus to the host. With
//! `--mode=shmoo`, see how large a copy must be before its fixed cost stops mattering.

mod args;
mod scripts;

use std::collections::BTreeMap;
use std::ops::DerefMut;
use std::process::ExitCode;

use anyhow::bail;
use args::{Args, Memory};
use bandwidth_test::{Buffers, Clock, Direction, time_batch};
use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::{Gpu, LastLine, Report, Result, Unit};
use rand::Rng;
use simt_host::WriteCombined;

/// A batch has 100 copies, or as many as come to about this much.
const BATCH_BYTES: usize = 3_200_000_000;

/// Gigabytes a second, by direction and size.
type Rates = BTreeMap<(Direction, usize), f64>;

fn main() -> ExitCode {
    harness::sample!().with_csv().with_device_all().with_last_line(LastLine::Result).run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let sizes = args.sizes(gpu)?;
    let memory = match (args.memory, args.wc) {
        (Memory::Pinned, false) => "pinned",
        (Memory::Pinned, true) => "write-combined",
        (Memory::Pageable, false) => "pageable",
        (Memory::Pageable, true) => {
            bail!("only pinned memory can be write-combined\n  fix: drop --wc or --memory=pageable")
        }
    };

    // With `--device all` the devices take turns, and their rates are added up.
    let mut sums = Rates::new();
    let mut devices = 0;
    gpu.for_each_device(report, |gpu, report| {
        for (copy, rate) in measure(&args, &sizes, gpu, report)? {
            *sums.entry(copy).or_default() += rate;
        }
        devices += 1;
        Ok(())
    })?;

    let mut rows = Vec::new();
    for (&(direction, size), &rate) in &sums {
        let name = format!("{direction}, {size} bytes");
        report.tabulated(|report| report.measure(name, rate, Unit::GigabytesPerSecond));
        rows.push([
            direction.to_string(),
            if direction == Direction::DeviceToDevice { "device" } else { memory }.into(),
            format!("{size:10}"),
            format!("{rate:9.3}"),
        ]);
    }
    report.records(["direction", "memory", "     bytes", "     GB/s"], rows);
    if devices > 1 {
        report.measure("devices whose rates are added up", f64::from(devices), Unit::Count);
    }
    report.for_scripts(scripts::tables(&sums, args.memory, devices));
    report.csv_for_scripts(scripts::rows(&sums, args.memory, devices));
    Ok(())
}

/// Times and checks the copies of the current device.
fn measure(args: &Args, sizes: &[usize], gpu: &Gpu, report: &mut Report) -> Result<Rates> {
    let largest = sizes[sizes.len() - 1];
    gpu.require_memory("--mode=range --end", largest, 2)?;
    let mut host: Box<dyn DerefMut<Target = [u8]>> = match args.memory {
        Memory::Pinned if args.wc => Box::new(WriteCombined::new(0, largest)?),
        Memory::Pinned => Box::new(LockedBuffer::new(&0, largest)?),
        Memory::Pageable => Box::new(vec![0; largest]),
    };
    let mut pattern = vec![0; largest];
    harness::rng(1).fill_bytes(&mut pattern);
    let source = DeviceBuffer::from_slice(&pattern)?;
    let target = harness::poisoned(largest)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let clock = if args.cputiming { Clock::Host } else { Clock::Events };

    let mut rates = Rates::new();
    for direction in args.directions() {
        let mut verdicts = Vec::new();
        for &size in sizes {
            let host = &mut host[..size];
            let pattern = &pattern[..size];
            let source = &source.index(..size);
            let target = &mut target.index(..size);
            simt_host::scope(|scope| scope.poison(&mut *target, &stream))?;
            match direction {
                Direction::HostToDevice => host.copy_from_slice(pattern),
                _ => host.fill(harness::poison_value()),
            }

            let copies = (BATCH_BYTES / size).clamp(1, gpu.default_size(100, 2));
            let time = time_batch(
                direction,
                &mut Buffers { host, source, target },
                copies,
                clock,
                &stream,
            )?;
            let arrived = match direction {
                // In one go, since each read of write-combined memory is slow.
                Direction::DeviceToHost => host.to_vec(),
                _ => target.as_host_vec()?,
            };
            let wrong = arrived.iter().zip(pattern).position(|(arrived, sent)| arrived != sent);
            let place =
                |at| format!("differs at byte {at} of {size}, on device {}", gpu.device().as_raw());
            verdicts.push(wrong.map_or(Ok(()), |at| Err(place(at))));

            let bytes = copies * direction.bytes_moved(size);
            rates.insert((direction, size), bytes as f64 / time.as_nanos().max(1) as f64);
        }
        report.check_all(format!("{direction}, every byte of each size"), verdicts);
    }
    Ok(rates)
}
