//! Runs the sample on the CPU device, which has virtual memory on Linux.
#![cfg(target_os = "linux")]

use harness::binary;

harness::standard_tests!("--n 1001"; from = 80);

#[test]
fn is_right_for_one_element_and_around_a_block() {
    for n in [1, 256, 257] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn a_card_with_no_compression_is_waived() {
    binary!().is_waived("--cpu-sm 75", "no compressible memory");
}

#[test]
fn refuses_a_size_that_does_not_fit() {
    binary!().refuses("--n 2^20 --cpu-memory 16", "needs 48 MiB");
}
