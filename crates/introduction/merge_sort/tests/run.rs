//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1101");

#[test]
fn is_right_around_the_ends_of_tiles_and_runs() {
    for (n, passes) in [(1, 0), (2, 0), (511, 0), (512, 0), (513, 1), (1024, 1), (2049, 3)] {
        assert_eq!(
            binary!().passes(&format!("--n {n}")).measurement("merge passes"),
            f64::from(passes)
        );
    }
}

#[test]
fn is_stable_for_any_order_and_any_number_of_ties() {
    binary!().passes("--n 2600 --keys 1");
    for order in ["random", "sorted", "reversed"] {
        for keys in [3, u32::MAX] {
            binary!().passes(&format!("--n 2600 --order {order} --keys {keys}"));
        }
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--keys 0", "give a whole number");
    binary!().refuses("--order upwards", "reversed");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 24 MiB");
}
