//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 5003 --threads 96");

#[test]
fn is_right_at_awkward_sizes() {
    for n in [1, 2, 31, 33, 257, 65_537, 1_000_003] {
        binary!().passes(&format!("--n {n}"));
    }
}

#[test]
fn works_with_one_block_and_with_more_than_are_resident() {
    for (threads, maxblocks, blocks) in [(32, 1, 1.0), (1024, 3, 3.0), (32, 1_000_000, 1251.0)] {
        let run = binary!().passes(&format!("-n=40001 -threads={threads} -maxblocks={maxblocks}"));
        assert_eq!(run.measurement("blocks"), blocks);
    }
}

#[test]
fn multipass_leaves_out_the_single_launch() {
    let run = binary!().passes("-multipass -n=1000");
    assert_eq!(run.json()["checks"].as_array().map(Vec::len), Some(1));
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--n 0", "--n -7", "--n 2^64", "--maxblocks 0"] {
        binary!().refuses(flags, "give a whole number");
    }
    for flags in ["--threads 0", "--threads 48", "--threads 2048"] {
        binary!().refuses(flags, "multiple of 32");
    }
    binary!().refuses("--n 2^63", "MiB is free");
}
