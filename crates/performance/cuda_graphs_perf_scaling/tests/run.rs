//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("3 1 3 2 1"; spared = ["nodes and edges"]);

/// The first three cells of each line of the CSV.
fn shapes(flags: &str) -> Vec<String> {
    let output = binary!().command(&format!("{flags} --csv")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(|line| line.split(',').take(3).collect::<Vec<_>>().join(" ")).collect()
}

#[test]
fn there_is_a_row_for_each_trial_or_for_each_length() {
    assert_eq!(shapes("1"), ["length width pattern"]);
    assert_eq!(shapes("3 2 1 3 0 4 6")[1..], ["1 3 0", "1 3 0", "5 3 0", "5 3 0"]);
    assert_eq!(shapes("5 2 1 1 1 1 2")[1..], ["1 1 1", "2 1 1"]);
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_the_format_decides_on_the_header() {
    for (format, has_header) in [(2, false), (3, true), (4, false), (5, true)] {
        let (status, text) =
            binary!().run_as("cudaGraphsPerfScaling", &format!("{format} 1 2 --device cpu"));
        assert!(status == Some(0) && text.contains("\n2, 1, 0, "), "{text}");
        assert_eq!(text.contains("length, width, pattern, capture, "), has_header, "{text}");
    }
}

#[test]
fn refuses_bad_shapes() {
    binary!().refuses("6", "from 1 to 5");
    binary!().refuses("3 1 20 1 2", "from 0 to 1");
    binary!().refuses("3 1 20 1 0 0", "from 1 to");
    binary!().refuses("3 1 20 1 0 1 19", "at least the LENGTH");
    binary!().refuses("3 1 1000 1000", "too many");
}
