//! Copies within a GPU, to it and from it. Each is timed, and what arrives is checked.

use cust::memory::LockedBuffer;
use kernels::patterns::Pattern;
use runner::diagnose::Fault;
use simt_host::{Result, Scope, Timer};

use super::card::{Card, Tally};
use super::{deliver, expected};
use crate::metric::Metric;
use crate::protocol::Figure;

pub(super) const PATTERN: Pattern = Pattern::RANDOM;

/// A rate is that of the fastest of this many copies. Other work on the host slows some, and a fault all.
const COPIES: usize = 10;

pub(super) fn examine(card: &Card) -> Result<()> {
    let mut tally = Tally::new()?;
    let within = copy_within(card, &mut tally)?;
    deliver(card.number, Metric::MemoryBandwidth, Ok(expected::of_memory(card, within)?));

    // The upload sends back what the download has brought.
    let mut host = LockedBuffer::new(&0, card.size(1 << 24, 1 << 13))?;
    let download = download(card, &mut host)?;
    let upload = upload(card, &host, &mut tally)?;
    deliver(card.number, Metric::UploadBandwidth, Ok(expected::of_host_copy(card, upload)));
    deliver(card.number, Metric::DownloadBandwidth, Ok(expected::of_host_copy(card, download)));

    if card.fault == Some(Fault::Copy) {
        host[0] ^= 1;
    }
    let on_host = host.iter().zip(0..).filter(|&(&word, position)| word != PATTERN.word(position));
    let errors = Figure::faults(tally.wrong_words()? + on_host.count() as u64);
    deliver(card.number, Metric::CopyErrors, Ok(errors.with_detail("wrong words in those three")));
    Ok(())
}

fn copy_within(card: &Card, tally: &mut Tally) -> Result<f64> {
    // Far more than any L2 cache holds, if there is room.
    let (free, _) = cust::memory::mem_get_info()?;
    let words = card.size(1 << 27, 1 << 13).min(free / 4 / size_of::<u64>());
    let mut source = simt_host::poisoned(words)?;
    let mut target = simt_host::poisoned(words)?;
    card.write(&mut source, PATTERN, 0)?;
    let rate = simt_host::scope(|scope| {
        let target = scope.lend(&mut target);
        gigabytes_per_second(card, scope, words, || scope.copy(target, &source, &card.stream))
    })?;
    if card.fault == Some(Fault::Copy) {
        card.damage(&mut target)?;
    }
    card.verify(&target, PATTERN, 0, tally)?;
    // The one memory both reads and writes each byte.
    Ok(2.0 * rate)
}

fn download(card: &Card, host: &mut [u64]) -> Result<f64> {
    let mut device = simt_host::poisoned(host.len())?;
    card.write(&mut device, PATTERN, 0)?;
    simt_host::scope(|scope| {
        let host = scope.lend_host(host);
        gigabytes_per_second(card, scope, host.len(), || {
            scope.download(host, &device, &card.stream)
        })
    })
}

fn upload(card: &Card, host: &[u64], tally: &mut Tally) -> Result<f64> {
    let mut device = simt_host::poisoned(host.len())?;
    let rate = simt_host::scope(|scope| {
        let device = scope.lend(&mut device);
        gigabytes_per_second(card, scope, host.len(), || scope.upload(device, host, &card.stream))
    })?;
    if card.fault == Some(Fault::Copy) {
        card.damage(&mut device)?;
    }
    card.verify(&device, PATTERN, 0, tally)?;
    Ok(rate)
}

/// The rate of a copy of so many `words`, which `queue` queues in the card's stream.
pub(super) fn gigabytes_per_second<'scope>(
    card: &'scope Card,
    scope: &Scope<'scope, '_>,
    words: usize,
    queue: impl Fn() -> Result<()>,
) -> Result<f64> {
    let mut timer = Timer::new(&card.stream);
    for _ in 0..COPIES {
        timer.time(|| card.stall_if_slow(scope).and_then(|()| queue()))?;
    }
    Ok((words * size_of::<u64>()) as f64 / timer.sorted()?[0].as_nanos().max(1) as f64)
}
