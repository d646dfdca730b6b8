//! Copies from each GPU to each other one.

use runner::diagnose::Fault;
use runner::machine::Gpu;
use simt_host::Result;
use simt_host::peer::{Access, Link};

use super::card::{Card, Machine, Tally};
use super::copies::{PATTERN, gigabytes_per_second};
use super::{expected, print};
use crate::metric::Metric;
use crate::protocol::{Figure, Lack, Reading, Subject};

pub(super) fn examine(machine: &Machine<'_>, gpus: &[Gpu]) {
    let open = |gpu: &Gpu| (gpu.number, machine.open(gpu).map_err(Lack::from));
    let cards: Vec<_> = gpus.iter().map(open).collect();
    for (from, source) in &cards {
        for (to, target) in cards.iter().filter(|(to, _)| to != from) {
            let outcomes = match (source, target) {
                (Ok(source), Ok(target)) => copy(source, target).map_err(Lack::from),
                (Err(lack), _) | (_, Err(lack)) => Err(lack.clone()),
            };
            let outcomes = match outcomes {
                Ok(figures) => figures.map(Ok),
                Err(lack) => [Err(lack.clone()), Err(lack)],
            };
            for (metric, outcome) in
                [Metric::PeerBandwidth, Metric::PeerErrors].into_iter().zip(outcomes)
            {
                let subject = Subject { gpu: Some(*from), metric, peer: Some(*to) };
                print(&Reading { subject, outcome });
            }
        }
    }
}

/// Gives the rate and the wrong words.
fn copy(from: &Card, to: &Card) -> Result<[Figure; 2]> {
    let words = from.size(1 << 24, 1 << 13);
    to.gpu.make_current()?;
    let mut target = simt_host::poisoned(words)?;
    let mut tally = Tally::new()?;
    // The other GPU's stream would not wait for the poison.
    to.gpu.synchronize()?;

    from.gpu.make_current()?;
    let mut source = simt_host::poisoned(words)?;
    from.write(&mut source, PATTERN, 0)?;
    let is_direct = Link::between(from.device(), to.device())?.access;
    let access = is_direct.then(|| Access::enable(&from.gpu, &to.gpu)).transpose()?;
    let rate = simt_host::scope(|scope| {
        let target = scope.lend(&mut target);
        let queue = || scope.copy_peer((&to.gpu, target), (&from.gpu, &source), &from.stream);
        gigabytes_per_second(from, scope, words, queue)
    })?;
    drop(access);
    drop(source);

    to.gpu.make_current()?;
    if from.fault == Some(Fault::Peer) {
        to.damage(&mut target)?;
    }
    to.verify(&target, PATTERN, 0, &mut tally)?;
    Ok([expected::of_peer_copy([from, to], is_direct, rate), tally.figure("wrong words".into())?])
}
