//! The smallest use of dynamic parallelism: each thread of a kernel launches that kernel again.
//!
//! The host makes one launch and waits once. In the output, each block says who launched it. The
//! children of one block share its stream, so the first and all its descendants end before the
//! second starts.

use std::collections::HashSet;
use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, Unit, count};
use kernels::{HOST, Origin, THREADS};

#[derive(clap::Args)]
struct Args {
    /// Levels of the tree, counting the host's launch
    #[arg(long, default_value_t = 3, value_parser = count(1..=8u32))]
    depth: u32,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { depth }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let blocks: u32 = (0..depth).map(|level| THREADS.pow(level)).sum();
    let announce = gpu.kernel(kernels::announce)?;
    let mut started = DeviceBuffer::from_slice(&[0])?;
    let mut origins = harness::poisoned(blocks as usize)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let origin = Origin { parent: HOST, thread: 0, level: 1 };
    let arguments = (origin, depth, &mut started, &mut origins);
    // A grid has ended only when its children have, so this waits for the whole tree. The wait is also
    // when a GPU hands over what its kernels printed.
    announce.run(LaunchConfig::new(1, THREADS), &stream, arguments)?;

    report.check_eq("blocks that ran", started.as_host_vec()?[0], blocks);
    report.check_all("the tree of launches", verdicts(&origins.as_host_vec()?, depth));
    report.measure("launches by kernels", (blocks - 1).into(), Unit::Count);
    Ok(())
}

/// Whether each block has a place of its own in the full tree. There are as many blocks as places, so
/// then every place is taken, in whatever order the blocks got their numbers.
fn verdicts(origins: &[Origin], depth: u32) -> impl Iterator<Item = Result<(), String>> {
    let mut taken = HashSet::new();
    origins.iter().enumerate().map(move |(number, origin @ &Origin { parent, thread, level })| {
        // A parent takes its number before it launches, so it is among the earlier blocks.
        let fits = match origins[..number].get(parent as usize) {
            Some(above) => {
                thread < THREADS && (2..=depth).contains(&level) && above.level == level - 1
            }
            None => (number, parent, thread, level) == (0, HOST, 0, 1),
        };
        if fits && taken.insert((parent, thread)) {
            Ok(())
        } else {
            Err(format!("has no place of its own in the tree: {origin:?}"))
        }
    })
}
