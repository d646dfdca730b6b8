//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 2311 --threads 64");

#[test]
fn every_type_is_right_at_awkward_sizes() {
    for element in ["int", "float", "double"] {
        for n in [1, 2, 3, 31, 33, 257, 513, 4099] {
            binary!().passes(&format!("--type {element} --n {n}"));
        }
        binary!().passes(&format!("--type {element} --n 1100 --threads 32 --check"));
        binary!().notices_corruption(&format!("--type {element} --n 1100"));
    }
}

#[test]
fn is_right_with_any_geometry() {
    for (threads, maxblocks) in [(32, 1), (32, 1_000_000), (128, 3), (1024, 2)] {
        binary!().passes(&format!("-n=33001 -threads={threads} -maxblocks={maxblocks}"));
    }
}

#[test]
fn runs_one_step_alone() {
    let run = binary!().passes("-kernel 4 -n=1000");
    assert_eq!(run.json()["checks"].as_array().map(Vec::len), Some(1));
    assert_eq!(run.json()["checks"][0]["name"], "4 shuffles");
}

#[test]
fn refuses_bad_flags() {
    for flags in ["--n 0", "--n -7", "--n 2^64", "--maxblocks 0", "--kernel 8"] {
        binary!().refuses(flags, "give a whole number");
    }
    for flags in ["--threads 16", "--threads 96", "--threads 2048"] {
        binary!().refuses(flags, "power of two");
    }
    binary!().refuses("--type half", "int, float, double");
    binary!().refuses("--n 2^63", "MiB is free");
}
