//! Runs the sample on the CPU device, which cannot compile PTX.

use harness::binary;

#[test]
fn is_waived_without_a_gpu() {
    for flags in ["", "--rows 33 --max-registers 32", "--check"] {
        binary!().is_waived(flags, "runs no PTX");
    }
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--max-registers 31", "--max-registers 256", "--max-registers -1"] {
        binary!().refuses(flags, "from 32 to 255");
    }
    binary!().refuses("--rows 0", "give a whole number");
    binary!().refuses("--rows 2^24 --cpu-memory 16", "MiB is free");
    binary!().refuses("--no-such-flag", "--no-such-flag");
}
