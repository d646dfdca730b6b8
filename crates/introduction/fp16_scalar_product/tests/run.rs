//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 3001");

#[test]
fn any_length_works() {
    for n in [1, 2, 65, 8193] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn a_long_sum_stalls_in_half_and_not_in_f32() {
    let run = binary!().passes("");
    assert!(run.measurement("fused, 8192 terms") > 300_000.0);
    assert!(run.measurement("fused, 4 terms") < 500.0);
    assert!(run.measurement("sums in f32, 8192 terms") < 10.0);
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
