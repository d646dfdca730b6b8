//! Runs the sample on the CPU device, which has virtual memory on Linux.
#![cfg(target_os = "linux")]

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn a_vector_can_end_on_either_side_of_a_seam() {
    for flags in ["--n 1 --stripes 1", "--n 524288", "--n 524289"] {
        binary!().passes(flags);
    }
}

#[test]
fn the_stripes_go_round_the_devices() {
    let run = binary!().passes("--cpu-devices 3 --n 524289");
    assert_eq!(
        [run.fact("each vector", "stripes"), run.fact("each vector", "devices")],
        ["3", "3"]
    );
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--stripes 0", "from 1 to 64");
    binary!().refuses("--n 1 --cpu-memory 8", "needs 12 MiB");
}
