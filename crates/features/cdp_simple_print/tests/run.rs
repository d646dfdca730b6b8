//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!();

#[test]
fn every_block_prints_one_line_indented_by_its_level() {
    for depth in [1, 2, 8] {
        let output = binary!().command(&format!("-depth={depth}")).output().unwrap();
        assert!(output.status.success());
        let mut lines = vec![0; depth];
        let text = String::from_utf8(output.stdout).unwrap();
        for line in text.lines().filter(|line| line.contains(", launched by ")) {
            lines[line.find("block").unwrap() / 2] += 1;
        }
        assert_eq!(lines, (0..depth).map(|level| 1 << level).collect::<Vec<_>>());
    }
}

#[test]
fn the_lines_stay_out_of_json() {
    let output = binary!().command("--depth 1 --json").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "block 0, launched by the host\n");
}

#[test]
fn refuses_a_bad_depth() {
    for flags in ["--depth 0", "--depth 9", "--depth -1"] {
        binary!().refuses(flags, "from 1 to 8");
    }
}
