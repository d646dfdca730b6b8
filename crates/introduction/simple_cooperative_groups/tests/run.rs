//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 301 --threads 96");

#[test]
fn any_size_fits_any_block() {
    for flags in
        ["--n 1", "--n 17 --threads 32", "--n 999 --threads 224", "--n 1025 --threads 1024"]
    {
        binary!().passes(flags);
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--threads 40", "multiple of 32");
    binary!().refuses("--n 0", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "MiB is free");
}
