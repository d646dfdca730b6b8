//! Graphs: built, captured, changed, allocating and conditional.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use conformance_conditions as graphs;
use cust::memory::{AsyncCopyDestination, LockedBuffer};
use cust::prelude::*;
use cust::stream::StreamWaitEventFlags;
use harness::graph::{self, Graph, NodeKind::*};
use harness::{LaunchConfig, Result, poisoned};
use kernels::launches::{append_digit, copy};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    [built, captured, allocating].into_iter().try_for_each(|case| suite.unless_waived(case))
}

/// A fill and an upload, two kernels, a download and a call, launched as they are and after changes.
fn built(suite: &mut Suite<'_>) -> Result<()> {
    let append = suite.gpu.kernel(append_digit)?;
    let one = LaunchConfig::new(1, 1);
    let stream = &suite.stream;
    let mut source = LockedBuffer::from_slice(&[1u32, 2, 3])?;
    let mut result = LockedBuffer::new(&0u32, 1)?;
    let mut digits = poisoned(3)?;
    let mut number = poisoned(1)?;
    let calls = Arc::new(AtomicU32::new(0));
    let mut build = |first: u32, second: u32| -> Result<_> {
        let mut graph = Graph::new()?;
        let calls = Arc::clone(&calls);
        let roots =
            [graph.add_fill(&[], &mut number, 0)?, graph.add_upload(&[], &mut digits, &source)?];
        let first = graph.add_kernel(&roots, &append, one, (&digits, first, &mut number))?;
        let second = graph.add_kernel(&[first], &append, one, (&digits, second, &mut number))?;
        let download = graph.add_download(&[second], &mut result, &number)?;
        graph.add_host(&[download], move || _ = calls.fetch_add(1, Relaxed))?;
        Ok((graph, second))
    };
    let (graph, second) = build(0, 1)?;
    let (other, _) = build(2, 0)?;
    let mut executable = graph.instantiate()?;
    let clone = graph.try_clone()?.instantiate()?;
    let launch = |executable: &graph::Executable| -> Result<u32> {
        // SAFETY: all four buffers are alive, and the host waits before it touches any.
        unsafe { executable.launch(stream)? };
        Ok(stream.synchronize().map(|()| result[0])?)
    };

    let mut numbers = vec![launch(&executable)?];
    executable.set_kernel(&graph, second, &append, one, (&digits, 2u32, &mut number))?;
    numbers.extend([launch(&executable)?, launch(&clone)?]);
    executable.update(&other)?;
    source[0] = 7;
    numbers.push(launch(&executable)?);
    suite.report.check_eq(
        "a graph, changed, cloned and updated",
        (numbers, calls.load(Relaxed)),
        (vec![12, 13, 12, 37], 4),
    );
    suite.report.check_eq(
        "a graph's nodes and edges",
        (graph.node_kinds()?, graph.edge_count()?),
        (vec![Kernel, Kernel, Copy, Copy, Fill, Host], 5),
    );
    if suite.provokes_errors {
        suite.report.check_eq(
            "an update to another shape fails",
            executable.update(&Graph::new()?).is_err(),
            true,
        );
    }
    Ok(())
}

/// A second stream forks from the captured one and joins it again.
fn captured(suite: &mut Suite<'_>) -> Result<()> {
    let append = suite.gpu.kernel(append_digit)?;
    let one = LaunchConfig::new(1, 1);
    let stream = &suite.stream;
    let side = Stream::new(StreamFlags::DEFAULT, None)?;
    let digits = DeviceBuffer::from_slice(&[4u32, 5])?;
    let numbers = DeviceBuffer::<u32>::zeroed(2)?;
    let mut result = LockedBuffer::new(&0u32, 2)?;
    let follow = |later: &Stream, earlier: &Stream| {
        let event = Event::new(EventFlags::DISABLE_TIMING)?;
        event.record(earlier)?;
        later.wait_event(event, StreamWaitEventFlags::DEFAULT)
    };
    // SAFETY: nothing runs during a capture, and the buffers outlive the launches below.
    let graph = Graph::capture(stream, |capture| unsafe {
        follow(&side, stream)?;
        append.launch(one, stream, (&digits, 0u32, &mut numbers.index(0)))?;
        append.launch(one, &side, (&digits, 1u32, &mut numbers.index(1)))?;
        follow(stream, &side)?;
        numbers.async_copy_to(&mut result, stream)?;
        capture.call_host(stream, || ())
    })?;
    let executable = graph.instantiate()?;
    // SAFETY: the buffers are alive, and the host waits before it reads `result`.
    (0..2).try_for_each(|_| unsafe { executable.launch(stream) })?;
    stream.synchronize()?;
    suite.report.check_eq(
        "a capture of two streams",
        (&result[..], graph.node_kinds()?, graph.edge_count()?),
        (&[44, 55], vec![Kernel, Kernel, Copy, Host], 3),
    );
    if suite.provokes_errors {
        let unjoined = Graph::capture(stream, |_| {
            follow(&side, stream)?;
            // SAFETY: nothing runs during a capture, and this one gives no graph.
            unsafe { append.launch(one, &side, (&digits, 1u32, &mut numbers.index(1))) }
        });
        let code =
            unjoined.err().and_then(|error| error.downcast_ref().map(harness::DriverError::code));
        suite.report.check_eq(
            "a capture left forked",
            code,
            Some(cuda_loader::Code::STREAM_CAPTURE_UNJOINED),
        );
    }
    Ok(())
}

/// A value passes through one allocation that the graph frees, and one that it leaves to the host.
fn allocating(suite: &mut Suite<'_>) -> Result<()> {
    let copy = suite.gpu.kernel(copy)?;
    let one = LaunchConfig::new(1, 32);
    let stream = &suite.stream;
    let mut graph = Graph::new()?;
    let (first, mut scratch) = graph.add_allocation::<u32>(&[], 1000)?;
    let (second, mut kept) = graph.add_allocation::<u32>(&[], 1000)?;
    let fill = graph.add_fill(&[first], &mut scratch, 3)?;
    let copied = graph.add_kernel(&[fill, second], &copy, one, (&mut scratch, &mut kept))?;
    graph.add_free(&[copied], &scratch)?;
    let executable = graph.instantiate()?;
    for launch in ["first", "second"] {
        // SAFETY: the graph owns all its memory, and what it leaves is freed before the next launch.
        unsafe { executable.launch(stream)? };
        stream.synchronize()?;
        suite.report.check_each(
            format!("a graph's memory, in its {launch} launch"),
            &kept.as_host_vec()?,
            |_| 0x0303_0303,
        );
        // SAFETY: the download has ended.
        unsafe { graph::free(&kept, stream)? };
    }
    stream.synchronize()?;
    let held = graph::footprint(suite.gpu)?;
    graph::trim(suite.gpu)?;
    suite.report.check_eq(
        "graph memory is held until a trim",
        (held >= 8000, graph::footprint(suite.gpu)?),
        (true, 0),
    );
    Ok(())
}

pub(crate) fn conditional_if_loadable(suite: &mut Suite<'_>) -> Result<()> {
    harness::require_driver((12, 3), "conditional graph nodes")?;
    suite.with_module(simt_host::embed!("conformance_conditions"), conditional)
}

/// The steps from 27 to 1 by Collatz's rule, as an `if` inside a `while`.
fn conditional(suite: &mut Suite<'_>) -> Result<()> {
    let gpu = suite.gpu;
    let one = LaunchConfig::new(1, 1);
    let mut state = poisoned::<u32>(2)?;
    let halve = gpu.kernel(graphs::halve)?;
    let triple = gpu.kernel(graphs::triple)?;
    let go_on = gpu.kernel(graphs::go_on)?;
    let mut graph = Graph::new()?;
    let again = graph.condition(true)?;
    graph.add_while(&[], again, |body| {
        let odd = body.condition(false)?;
        let halved = body.add_kernel(&[], &halve, one, (&mut state, odd))?;
        let tripled = body.add_if(&[halved], odd, |body| {
            body.add_kernel(&[], &triple, one, (&mut state,)).map(drop)
        })?;
        body.add_kernel(&[tripled], &go_on, one, (&state, again)).map(drop)
    })?;
    let executable = graph.instantiate()?;
    for (start, steps) in [(27, 111), (8, 3)] {
        state.copy_from(&[start, 0])?;
        // SAFETY: `state` outlives the launch, which the download waits for.
        unsafe { executable.launch(&suite.stream)? };
        suite.expect(&format!("conditional nodes, from {start}"), &state, |i| [1, steps][i])?;
    }
    Ok(())
}
