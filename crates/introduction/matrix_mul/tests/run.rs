//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("-hA=130 -wA=32 -wB=132");

#[test]
fn is_right_for_any_shape() {
    for (rows, depth, columns) in
        [(1, 1, 1), (1, 100, 1), (129, 1, 3), (128, 48, 128), (128, 17, 128), (128, 16, 131)]
    {
        binary!().passes(&format!("-hA={rows} -wA={depth} -hB={depth} -wB={columns}"));
    }
}

#[test]
fn refuses_bad_shapes() {
    binary!().refuses("-wA=3 -hB=4", "B's height is not A's width");
    binary!().refuses("-wB=0", "give a whole number");
    binary!().refuses("-hA=2^18 -wB=2^18", "MiB is free");
}

#[test]
#[cfg(unix)]
fn under_nvidias_name_it_prints_the_line_that_scripts_parse() {
    let (status, text) = binary!().run_as("matrixMul", "device=cpu wA=32 hA=64 wB=96 hB=32");
    let lines: Vec<_> = text.lines().filter(|line| line.starts_with("Performance= ")).collect();
    assert!(status == Some(0) && lines.len() == 1 && text.ends_with("\nResult = PASS\n"), "{text}");
    assert!(lines[0].ends_with(" msec, Size= 393216 Ops, WorkgroupSize= 1024 threads/block"));
    assert!(text.contains("These are the CPU's times"), "{text}");
}
