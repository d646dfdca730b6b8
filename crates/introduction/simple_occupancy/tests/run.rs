//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn shared_memory_squeezes_out_small_blocks() {
    let run = binary!().passes("--n 1 --cpu-sm 90");
    let occupancy = |launch| run.measurement(&format!("{launch} KiB shared: occupancy"));
    // Of 64 warps: the limit of 32 blocks, and then what fits in 228 KiB.
    let by_hand = ["by hand, 0", "by hand, 16", "by hand, 48"].map(occupancy);
    assert_eq!(by_hand, [32.0 / 64.0, 13.0 / 64.0, 4.0 / 64.0]);
    assert_eq!(occupancy("calculator, 48"), 1.0);
}

#[test]
fn a_partial_warp_counts_as_a_whole_one() {
    let run = binary!().passes("--n 4099 --threads 1000");
    assert_eq!(run.measurement("by hand, 0 KiB shared: occupancy"), 1.0);
    binary!().passes("--n 4099 --threads 1");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--threads 0", "from 1 to 1024");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 8 MiB");
}
