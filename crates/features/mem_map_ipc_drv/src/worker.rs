//! An importing process. It maps all the pieces into one buffer.

use std::os::fd::AsFd;

use anyhow::ensure;
use crew::Parent;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::Trail;
use simt_host::virtual_memory::{PhysicalMemory, VirtualBuffer};

use crate::Args;
use crate::layout::Layout;

pub(crate) fn run(number: usize, args: &Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let parent = Parent::connect();
    let layout = Layout::new(args, gpu)?;
    let own = layout.device(number - 1);
    own.make_current()?;
    let push_mark = own.kernel(kernels::push_mark)?;
    let config = LaunchConfig::covering(layout.trails, 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    // 1. Reserve addresses, and map each piece as it comes. Only the memory is shared. Its addresses
    //    and who may use them are each process's own.
    let mut buffer = VirtualBuffer::<Trail>::reserve(own, layout.pieces * layout.piece_bytes)?;
    for _ in 0..layout.pieces {
        let (descriptor, bytes) = parent.receive()?;
        // SAFETY: the parent has sent the piece's size, and lets only one process at a time use it.
        buffer.map(unsafe { PhysicalMemory::import(own, descriptor.as_fd(), bytes.parse()?) }?)?;
        parent.answer("mapped");
    }
    buffer.grant_access(own)?;
    buffer.resize(buffer.capacity())?;

    // 2. Mark each piece that the parent names. The scope waits, so the answer means that it is done.
    let mut rounds = 0;
    for order in parent.orders() {
        let piece = order.parse()?;
        ensure!(piece < layout.pieces, "there is no piece {piece}");
        simt_host::scope(|scope| {
            let trails = scope.lend(&mut buffer).slice(layout.place(piece));
            scope.launch(&push_mark, config, &stream, (trails, number as u8))
        })?;
        rounds += 1;
        parent.answer("marked");
    }
    report.check_eq("rounds", rounds, layout.pieces);
    Ok(())
}
