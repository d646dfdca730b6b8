//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!();

#[test]
fn makes_and_drops_any_number_of_shapes() {
    for shapes in [1, 65, 1001] {
        binary!().passes(&format!("--shapes {shapes}"));
    }
}

#[test]
fn a_refused_allocation_does_not_end_the_kernel() {
    let run = binary!().passes("");
    let answers = ["a petabyte", "a kilobyte"].map(|request| run.fact("try_reserve", request));
    assert_eq!(answers, ["refused", "granted"]);
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--shapes 0", "from 1 to 10000");
    binary!().refuses("--shapes 10000 --cpu-memory 16", "making room for --shapes 10000");
}
