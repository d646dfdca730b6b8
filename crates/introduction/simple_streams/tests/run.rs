//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--n 10007");

#[test]
fn any_size_splits_over_any_number_of_streams() {
    for flags in
        ["--n 1", "--n 3", "--n 9 --streams 4", "--n 1000 --streams 64", "--n 4099 --streams 1"]
    {
        binary!().passes(flags);
    }
    assert_eq!(binary!().passes("--n 999 --rounds 77").measurement("kernel rounds"), 77.0);
}

#[test]
fn takes_upstreams_flags() {
    for method in [0, 1, 2, 4] {
        binary!().passes(&format!("-n=100 -sync_method={method} --use_generic_memory"));
    }
    binary!().passes("-n=100 --use_cuda_malloc_host");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--sync_method=3", "give 0, 1, 2 or 4");
    binary!().refuses("--use_generic_memory --use_cuda_malloc_host", "cannot be used with");
    binary!().refuses("--streams 0", "from 1 to 64");
    binary!().refuses("--n 2^40", "from 1 to");
    binary!().refuses("--n 2^20 --cpu-memory 1", "needs 4 MiB");
}

#[test]
fn draws_a_row_for_each_stream_and_says_whose_times_these_are() {
    let output = binary!().command("--n 5000 --streams 3").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(
        text.lines().filter(|line| line.starts_with("stream ") && line.contains('=')).count(),
        3,
        "{text}"
    );
    assert!(text.contains("the CPU's times"), "{text}");
}
