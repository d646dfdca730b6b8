//! Runs the sample on the CPU device.

harness::standard_tests!();

#[test]
fn prints_the_truth_table() {
    let output = harness::binary!().command("").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.lines().next().unwrap().contains("CPU device"), "{text}");
    assert!(text.contains("1     11111111111111110000000000000000  true   false"), "{text}");
}
