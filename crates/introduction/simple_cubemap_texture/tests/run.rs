//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--side 7 --width 37");

#[test]
fn is_right_at_awkward_sizes() {
    for filter in ["nearest", "linear"] {
        for (side, width) in [(1, 1), (1, 37), (2, 4), (19, 101)] {
            binary!().passes(&format!("--side {side} --width {width} --filter {filter}"));
        }
    }
}

#[test]
fn turning_right_meets_the_walls_in_order() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("white.pgm"), "P2 3 1 255 255 255 255\n").unwrap();
    for (heading, face) in [(0, 5.0), (90, 1.0), (180, 6.0), (-90, 2.0)] {
        let flags = format!("--input white.pgm --width 1 --heading {heading} -regression");
        assert!(binary!().command(&flags).current_dir(&folder).output().unwrap().status.success());
        let text = std::fs::read_to_string(folder.path().join("regression.dat")).unwrap();
        let level: f32 = text.trim().parse().unwrap();
        assert!((level - (0.3 + 0.08 * face)).abs() < 0.001, "{heading}: {level}");
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--side 0", "from 1 to 8192");
    binary!().refuses("--side 8192 --cpu-memory 16", "give --side less than");
    binary!().refuses("--width 2^15 --cpu-memory 16", "give --width less than");
}
