//! A kernel and the host's threads can update the same managed memory at the same time.
//!
//! Both sides draw tickets from one counter: the kernel with system-wide atomics, and the host with
//! `std`'s. In the output, see them take turns, and that no ticket was drawn twice. Over PCIe each
//! turn can be a page fault that migrates the page. So use this for a flag or the head of a queue, and
//! not in an inner loop.

use std::process::ExitCode;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::Duration;

use cust::device::DeviceAttribute;
use cust::memory::UnifiedBuffer;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, Waived, count};
use kernels::{MAX, PRODUCT, TICKET, XOR};
use rand::RngExt;

const BLOCKS: u32 = 2;
const THREADS: u32 = 32;

/// The pause between two rounds, on both sides.
const PAUSE: Duration = Duration::from_micros(500);

#[derive(clap::Args)]
struct Args {
    /// Tickets that each thread draws
    #[arg(long, default_value_t = 40, value_parser = count(1..=1000usize))]
    rounds: usize,

    /// Threads on the host
    #[arg(long, default_value_t = 2, value_parser = count(1..=64usize))]
    host_threads: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { rounds, host_threads }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    anyhow::ensure!(
        gpu.device().get_attribute(DeviceAttribute::ConcurrentManagedAccess)? != 0,
        Waived::because("the host cannot use managed memory while this device runs a kernel")
    );
    // Use odd factors. Even ones drive a wrapping product to zero, which would hide a lost update.
    let mut rng = harness::rng(1);
    let on_device = (BLOCKS * THREADS) as usize * rounds;
    let values: Vec<u32> =
        (0..on_device + host_threads * rounds).map(|_| rng.random::<u32>() | 1).collect();
    let (device_values, host_values) = values.split_at(on_device);

    // 1. Start the kernel, with the four shared words in managed (unified) memory. A safe launch would
    //    keep the host away from them until the kernel had ended.
    let mut words = UnifiedBuffer::new(&0u32, 4)?;
    words[PRODUCT] = 1;
    let input = DeviceBuffer::from_slice(device_values)?;
    let mut tickets = harness::poisoned(on_device)?;
    let kernel = gpu.kernel(kernels::contend)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let arguments = (&input, PAUSE.as_nanos() as u64, &mut words, &mut tickets);
    // SAFETY: the buffers outlive the wait below. Until then both sides use `words` only through
    // atomics, which the device's concurrent managed access allows.
    unsafe { kernel.launch(LaunchConfig::new(BLOCKS, THREADS), &stream, arguments)? };

    // 2. While it runs, have the host's threads update the same words.
    // SAFETY: these are four aligned `u32`s, and every access to them is atomic until the kernel and
    // the threads below have ended.
    let shared = unsafe { &*words.as_unified_ptr().as_raw_mut().cast::<[AtomicU32; 4]>() };
    let mut host_tickets = vec![harness::poison_value(); host_threads * rounds];
    thread::scope(|scope| {
        for (values, tickets) in host_values.chunks(rounds).zip(host_tickets.chunks_mut(rounds)) {
            scope.spawn(move || contend(values, shared, tickets));
        }
        stream.synchronize()
    })?;

    // 3. An update that was lost would change a final word, or give two threads the same ticket.
    let mut expected = [0; 4];
    expected[TICKET] = values.len() as u32;
    expected[PRODUCT] = values.iter().copied().fold(1, u32::wrapping_mul);
    expected[XOR] = values.iter().fold(0, |all, value| all ^ value);
    expected[MAX] = values.iter().copied().fold(0, u32::max);
    report.check_each("final words", &words, |word| expected[word]);

    let mut drawn: Vec<_> = tickets.as_host_vec()?.into_iter().map(|t| (t, "device")).collect();
    drawn.extend(host_tickets.into_iter().map(|ticket| (ticket, "host")));
    drawn.sort_unstable();
    let numbers: Vec<u32> = drawn.iter().map(|&(ticket, _)| ticket).collect();
    report.check_each("each ticket drawn once", &numbers, |i| i as u32);

    // A turn is a run of tickets that one side drew.
    let turns: Vec<_> = drawn.chunk_by(|(_, side), (_, next_side)| side == next_side).collect();
    let rows = turns.iter().take(8).map(|turn| {
        let (first, side) = turn[0];
        let (last, _) = turn[turn.len() - 1];
        [side.to_owned(), format!("{first} to {last}")]
    });
    report.table(["first turns", "tickets"], rows);
    report.measure("turns", turns.len() as f64, Unit::Count);
    Ok(())
}

/// One host thread does what a thread of the kernel does, with `std`'s atomics.
fn contend(values: &[u32], words: &[AtomicU32; 4], tickets: &mut [u32]) {
    for (&value, ticket) in values.iter().zip(tickets) {
        *ticket = words[TICKET].fetch_add(1, Relaxed);
        words[XOR].fetch_xor(value, Relaxed);
        words[MAX].fetch_max(value, Relaxed);
        words[PRODUCT].update(Relaxed, Relaxed, |old| old.wrapping_mul(value));
        thread::sleep(PAUSE);
    }
}
