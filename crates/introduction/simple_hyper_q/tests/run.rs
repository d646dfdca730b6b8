//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--nstreams 3");

#[test]
fn takes_upstreams_flag_within_bounds() {
    binary!().passes("-nstreams=1");
    binary!().passes("-nstreams=33");
    binary!().refuses("-nstreams=0", "from 1 to 128");
}

#[test]
fn one_stream_runs_one_kernel_at_a_time() {
    assert_eq!(binary!().passes("--nstreams 5").measurement("serial, most at once"), 1.0);
}
