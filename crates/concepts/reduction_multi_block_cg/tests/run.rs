//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 20011 --threads 128");

#[test]
fn is_right_at_awkward_sizes() {
    for n in [1, 2, 3, 4, 5, 31, 33, 513, 65_537, 4_200_007] {
        binary!().passes(&format!("--n={n}"));
    }
}

#[test]
fn the_geometry_follows_the_flags() {
    for (threads, maxblocks, blocks) in
        [(32, 1, 1.0), (96, 5, 5.0), (32, 100, 100.0), (1024, 1_000_000, 8.0)]
    {
        let run = binary!().passes(&format!("-n=200003 -threads={threads} -maxblocks={maxblocks}"));
        assert_eq!(run.measurement("threads"), f64::from(threads));
        assert_eq!(run.measurement("tuned blocks"), blocks);
    }
    assert_eq!(
        binary!().passes("--n 200003 --threads 1024 --cpu-sm 75").measurement("tuned blocks"),
        4.0
    );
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

/// A cooperative launch has a stack for every resident thread.
#[test]
#[cfg(target_os = "linux")]
fn runs_in_4_gb_of_address_space() {
    let output = binary!().command_under_ulimit("-v 4000000", "--threads 1024").output().unwrap();
    assert!(output.status.success(), "{output:?}");
}
