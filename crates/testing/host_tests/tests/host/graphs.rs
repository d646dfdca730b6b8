//! Safe code cannot misuse a graph's parts.

use cust::prelude::*;
use host_tests::CODE;
use simt_host::ErrorKind::InvalidArgument;
use simt_host::graph::Graph;
use simt_host::{Gpu, Result, Target};

use crate::{assert_fails, new_stream, one_thread};

#[test]
fn a_node_is_refused_by_another_graph_also_after_its_own_is_gone() -> Result<()> {
    let _gpu = Gpu::for_test()?;
    let mut value = DeviceBuffer::<u32>::zeroed(1)?;
    let mut own = Graph::new()?;
    let node = own.add_fill(&[], &mut value, 0)?;
    own.add_fill(&[node], &mut value, 1)?;

    let phrase = "not one of that graph's";
    assert_fails(own.try_clone()?.add_fill(&[node], &mut value, 0), InvalidArgument, phrase);
    drop(own);
    assert_fails(Graph::new()?.add_fill(&[node], &mut value, 0), InvalidArgument, phrase);
    Ok(())
}

#[test]
fn a_body_cannot_be_replaced_and_one_that_is_taken_stays_alive() -> Result<()> {
    let _gpu = Gpu::for_test()?;
    let mut graph = Graph::new()?;
    let condition = graph.condition(true)?;
    let mut taken = Graph::new()?;
    let replaced = graph.add_if(&[], condition, |body| {
        std::mem::swap(body, &mut taken);
        Ok(())
    });
    assert_fails(replaced, InvalidArgument, "cannot be replaced");

    drop(graph);
    let mut value = DeviceBuffer::<u32>::zeroed(1)?;
    taken.add_fill(&[], &mut value, 0)?;
    assert_eq!(taken.node_kinds()?.len(), 1);
    Ok(())
}

#[test]
fn a_condition_is_refused_by_another_graph() -> Result<()> {
    let _gpu = Gpu::for_test()?;
    let condition = Graph::new()?.condition(true)?;
    let added = Graph::new()?.add_while(&[], condition, |_| Ok(()));
    assert_fails(added, InvalidArgument, "not one of that graph's");
    Ok(())
}

/// On a GPU, a capture would disturb the other tests, which share the default stream.
#[test]
fn a_safe_launch_is_refused_in_a_capture() -> Result<()> {
    let gpu = Gpu::open(Target::cpu())?;
    let apply = gpu.module(CODE)?.kernel(kernels::apply)?;
    let stream = new_stream()?;
    let mut values = DeviceBuffer::<u32>::zeroed(1)?;
    let captured = Graph::capture(&stream, |_| apply.run(one_thread(), &stream, (&mut values,)));
    assert_fails(captured, InvalidArgument, "work that is captured does not run");
    Ok(())
}
