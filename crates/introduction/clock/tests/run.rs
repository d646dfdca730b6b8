//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--repeats 1");

#[test]
fn only_resident_blocks_lower_the_cost_of_a_sum() {
    let run = binary!().passes("--repeats 3 --cpu-sm 75");
    assert_eq!(run.measurement("blocks that fit on each"), 4.0);
    let cycles = |what| run.measurement(&format!("16 per multiprocessor, {what}"));
    assert!((cycles("in the block") / cycles("per sum") - 4.0).abs() < 1e-9);
}

#[test]
fn refuses_to_time_nothing() {
    binary!().refuses("--repeats 0", "from 1 to 10000");
}
