//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 21");

#[test]
fn the_keys_decide_the_branch_and_the_trips() {
    let run = binary!().passes("--n 301");
    let path =
        |keys| ["reversals", "trips"].map(|what| run.measurement(&format!("{keys}: {what}")));
    assert_eq!([path("rising"), path("falling")], [[0.0, 1.0], [1.0, 1.0]]);
    let [rising, falling, random] = ["roughly rising", "roughly falling", "random"].map(path);
    assert_eq!([rising[0], falling[0]], [0.0, 1.0]);
    assert!((2.0..=40.0).contains(&falling[1]) && random[1] > 100.0, "{falling:?} {random:?}");
}

#[test]
fn is_right_at_the_smallest_sizes() {
    for n in 1..=6 {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn a_driver_before_12_3_waives_it() {
    for version in ["11.2", "12.2"] {
        binary!().is_waived(&format!("--cpu-driver {version}"), "CUDA 12.3 or later");
    }
    binary!().passes("--cpu-driver 12.3 --n 5");
}

#[test]
fn refuses_bad_sizes() {
    for n in ["0", "65537"] {
        binary!().refuses(&format!("--n {n}"), "from 1 to 65536");
    }
}
