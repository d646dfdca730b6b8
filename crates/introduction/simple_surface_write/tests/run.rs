//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 37 --height 21 --passes 3");

#[test]
fn is_right_at_extreme_sizes() {
    for (width, height, passes) in [(1, 1, 1), (3001, 1, 2), (1, 3001, 3), (5, 3, 200)] {
        binary!().passes(&format!("--width {width} --height {height} --passes {passes}"));
    }
}

#[test]
fn two_passes_spread_a_dot_as_the_binomials_do() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("dot.pgm"), "P2 5 1 255 0 0 255 0 0\n").unwrap();
    for (flags, status, words) in [
        ("--passes 2 -regression --output out.png", 0, "wrote out.png"),
        ("--passes 2 -reference=out.png", 0, "matches --reference"),
        ("--passes 3 -reference=out.png", 1, "wrong"),
    ] {
        let mut command = binary!().command(&format!("-input=dot.pgm {flags}"));
        let output = command.current_dir(&folder).output().unwrap();
        let said_it = String::from_utf8_lossy(&output.stdout).contains(words);
        assert!(output.status.code() == Some(status) && said_it, "{flags}: {output:?}");
    }
    let written = std::fs::read_to_string(folder.path().join("regression.dat")).unwrap();
    assert_eq!(written, "0.0625\n0.25\n0.375\n0.25\n0.0625\n");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--passes 0", "from 1 to 1000");
    binary!().refuses("--width 3 --reference missing.pgm", "give --reference a file that exists");
}

#[test]
fn upstreams_transform_reads_the_middle_pixel_where_four_texels_meet() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("dot.pgm"), "P2 2 2 1 0 0 0 1\n").unwrap();
    let mut command = binary!().command("--upstream --check -input=dot.pgm -regression");
    assert!(command.current_dir(&folder).output().unwrap().status.success());
    let written = std::fs::read_to_string(folder.path().join("regression.dat")).unwrap();
    assert_eq!(written.lines().last(), Some("0.25"));
    binary!().passes("--upstream --width 37 --height 21");
    binary!().notices_corruption("--upstream --width 37 --height 21");
}
