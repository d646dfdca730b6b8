//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!();

#[test]
fn the_report_shows_each_line_once() {
    let output = binary!().command("--value -2147483648").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{text}");
    assert_eq!(text.lines().filter(|line| line.starts_with('[')).count(), 32, "{text}");
    assert!(text.contains("[3, 7]  -2147483648 * 31 = -66571993088\n"), "{text}");
}

#[test]
fn refuses_a_value_that_is_no_integer() {
    binary!().refuses("--value ten", "--value");
}
