//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--side 7 --width 21");

#[test]
fn is_right_at_awkward_sizes_and_along_the_texels_boundaries() {
    for (side, width, tilt) in [(1, 1, 30), (1, 19, -70), (8, 10, 0), (8, 5, 90), (33, 17, 45)] {
        binary!().passes(&format!("--side {side} --width {width} --tilt {tilt}"));
    }
}

#[test]
fn only_blending_gives_more_levels_than_a_byte_has() {
    let run = binary!().passes("--width 50");
    assert!(run.measurement("grey levels, nearest") <= 256.0);
    assert!(run.measurement("grey levels, trilinear") > 256.0);
}

#[test]
fn only_its_own_output_serves_as_a_reference() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.pgm"), "P2 3 1 255 255 0 128\n").unwrap();
    for (flags, status) in [
        ("--input in.pgm --output out.png", 0),
        ("--input in.pgm -file=out.png", 0),
        ("--input in.pgm -file=in.pgm", 1),
        ("-file=out.png", 1),
    ] {
        let mut command = binary!().command(&format!("--width 21 {flags}"));
        let output = command.current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{flags}: {output:?}");
    }
}

#[test]
fn refuses_bad_sizes() {
    binary!().refuses("--side 1025", "from 1 to 1024");
    binary!().refuses("--side 1024 --cpu-memory 16", "give --side less than");
    binary!().refuses("--width 8192 --cpu-memory 16", "give --width less than");
}
