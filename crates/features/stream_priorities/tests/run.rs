//! Runs the sample on the CPU device, which keeps priorities and ignores them.

use harness::binary;

harness::standard_tests!("--waves 1");

#[test]
fn names_the_range_and_draws_both_kernels_of_both_runs() {
    let output = binary!().command("--waves 3").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("from 0, the least, to -5"), "{text}");
    assert_eq!(text.lines().filter(|row| row.ends_with('|')).count(), 4, "{text}");
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--waves 0", "from 1 to 256");
}
