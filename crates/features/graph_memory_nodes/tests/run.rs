//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301"; spared = ["the same nodes in both"]);

#[test]
fn is_right_at_awkward_sizes() {
    for n in [1, 2, 3, 256, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn both_graphs_allocate_twice_and_free_once() {
    let run = binary!().passes("--n 5");
    let nodes = &run.json()["checks"][0]["detail"];
    assert_eq!(nodes, "[Kernel, Kernel, Fill, Allocation, Allocation, Free]");
}

#[test]
fn an_old_driver_waives_it() {
    binary!().is_waived("--cpu-driver 11.2", "CUDA 11.4 or later");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "give a whole number");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 20 MiB");
}
