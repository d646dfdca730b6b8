//! Empty kernels leave nothing to check, so the same graphs are also run with kernels that count.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};

use crate::shape::Shape;

const LAUNCHES: u32 = 2;

pub(crate) fn check(
    shapes: &[Shape],
    streams: &[Stream],
    gpu: &Gpu,
    report: &mut Report,
) -> Result<()> {
    let take_ticket = gpu.kernel(kernels::take_ticket)?;
    let mut sizes = Vec::new();
    let mut all_runs = Vec::new();
    let mut verdicts = Vec::new();
    for &shape in shapes {
        let mut next_ticket = DeviceBuffer::<u32>::zeroed(1)?;
        let mut tickets = harness::poisoned::<u32>(shape.nodes())?;
        let mut runs = DeviceBuffer::<u32>::zeroed(shape.nodes())?;
        let graph = shape.capture(streams, |node, stream| {
            let arguments = (node as u32, &mut next_ticket, &mut tickets, &mut runs);
            // SAFETY: it only becomes a node. The graph's launch vouches for the buffers.
            unsafe { take_ticket.launch(LaunchConfig::new(1, 1), stream, arguments) }
        })?;
        sizes.push((graph.node_kinds()?.len(), graph.edge_count()?));

        // An upload runs nothing, so it must not show in the counts.
        let executable = graph.instantiate()?;
        executable.upload(&streams[0])?;
        for _ in 0..LAUNCHES {
            // SAFETY: the three buffers outlive the downloads below, which wait for the launches.
            unsafe { executable.launch(&streams[0]) }?;
        }
        all_runs.extend(runs.as_host_vec()?);
        let tickets = tickets.as_host_vec()?;
        verdicts.extend((0..shape.nodes()).map(|node| judge(shape, &tickets, node)));
    }

    report.check_each("nodes and edges", &sizes, |index| {
        let shape = shapes[index];
        (shape.nodes(), (0..shape.nodes()).filter_map(|node| shape.predecessor(node)).count())
    });
    report.check_each("each node runs once a launch", &all_runs, |_| LAUNCHES);
    report.check_all("after its predecessor", verdicts);
    Ok(())
}

/// A node's ticket is one of the last launch's, and later than its predecessor's.
fn judge(shape: Shape, tickets: &[u32], node: usize) -> Result<(), String> {
    let nodes = shape.nodes() as u32;
    let ticket = tickets[node];
    if ticket / nodes != LAUNCHES - 1 {
        return Err(format!("has ticket {ticket}, which is not of the last launch"));
    }
    match shape.predecessor(node).map(|before| tickets[before]) {
        Some(earlier) if earlier >= ticket => {
            Err(format!("has ticket {ticket}, and its predecessor {earlier}"))
        }
        _ => Ok(()),
    }
}
