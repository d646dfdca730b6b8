//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--nkernels 3");

#[test]
fn takes_upstreams_flag_within_bounds() {
    binary!().passes("-nkernels=1");
    binary!().passes("-nkernels=33");
    binary!().refuses("-nkernels=0", "from 1 to 128");
}

#[test]
fn draws_a_row_for_each_stream() {
    let output = binary!().command("--nkernels 5").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let rows = |name| text.lines().filter(|row| row.starts_with(name) && row.contains('|')).count();
    assert_eq!([rows("serial"), rows("stream "), rows("joined")], [1, 5, 1], "{text}");
}
