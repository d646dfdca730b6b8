//! Runs the sample on the CPU device, which cannot run its kernel.

use harness::binary;

#[test]
fn is_waived_without_a_gpu() {
    for flags in ["", "--n 33", "--check"] {
        binary!().is_waived(flags, "runs only on a GPU");
    }
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--n 0", "--n -7", "--n 2^64"] {
        binary!().refuses(flags, "give a whole number");
    }
    binary!().refuses("--n 2^63", "MiB is free");
    binary!().refuses("--no-such-flag", "--no-such-flag");
}
