//! Runs the sample on the CPU device, which can share memory this way on Linux.
#![cfg(target_os = "linux")]

use std::path::Path;

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn pieces_of_any_size_go_round_any_number_of_workers() {
    for flags in
        ["--n 1 --workers 1", "--n 257 --workers 8", "--cpu-devices 2 --n 262145 --workers 2"]
    {
        binary!().passes(flags);
    }
}

#[test]
fn each_device_gets_a_worker_and_none_is_left_behind() {
    let run = binary!().passes("--cpu-devices 3 --check --n 100");
    for number in 1..=3 {
        let id = run.fact("process ids", &format!("worker {number}"));
        assert!(!Path::new("/proc").join(id).exists());
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--workers 9", "from 1 to 8");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 16 MiB");
}
