//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 1001");

#[test]
fn any_number_of_values_goes_into_any_number_of_buckets() {
    for flags in ["--n 1", "--n 33 --buckets 1", "--n 257 --buckets 37", "--n 99 --buckets 2^16"] {
        assert_eq!(binary!().passes(flags).json()["checks"].as_array().unwrap().len(), 6);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--buckets 0", "from 1 to 65536");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
