//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 37 --height 21");

#[test]
fn each_filter_suits_each_edge() {
    for filter in ["nearest", "linear"] {
        for edge in ["wrap", "clamp", "mirror", "border"] {
            binary!().passes(&format!(
                "--width 51 --height 9 --angle -100 --filter {filter} --edge {edge}"
            ));
        }
    }
}

#[test]
fn is_right_at_extreme_sizes() {
    for (width, height) in [(1, 1), (20_001, 1), (1, 20_001)] {
        binary!().passes(&format!("--width {width} --height {height}"));
    }
}

#[test]
fn a_quarter_turn_is_anticlockwise() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.pgm"), "P2 2 2 255 255 0 0 0\n").unwrap();
    assert_eq!(run_in(&folder, "-input=in.pgm --angle 90 -regression").0, Some(0));
    let written = std::fs::read_to_string(folder.path().join("regression.dat")).unwrap();
    assert_eq!(written, "0\n0\n1\n0\n");
}

#[test]
fn only_its_own_output_serves_as_a_reference() {
    let folder = TempDir::new().unwrap();
    for (flags, status, words) in [
        ("--output out.png", 0, "wrote out.png"),
        ("-reference=out.png", 0, "matches --reference"),
        ("--reference out.png --angle 31", 1, "wrong"),
        ("--reference out.png --width 38", 1, "is 37 × 21, and the result is 38 × 21"),
    ] {
        let (code, text) = run_in(&folder, &format!("--width 37 --height 21 {flags}"));
        assert!(code == Some(status) && text.contains(words), "{flags}: {text}");
    }
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--angle nan", "give an angle in degrees");
    binary!().refuses("--input missing.png", "give --input a file that exists");
    binary!().refuses("--input any.png --width 5", "cannot be used with");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}

/// Runs the sample in `folder`, and gives its exit status and all that it printed.
fn run_in(folder: &TempDir, flags: &str) -> (Option<i32>, String) {
    let output = binary!().command(flags).current_dir(folder).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Worked out by hand. The middle pixel of four by four is read at (2, 2), where four texels meet, and
/// the one to its right at (2 + cos 0.5, 2 + sin 0.5).
#[test]
fn upstreams_transform_takes_pixels_at_their_corners() {
    let folder = TempDir::new().unwrap();
    let dot = "P2 4 4 1  0 0 0 0  0 0 0 0  0 0 1 0  0 0 0 0\n";
    std::fs::write(folder.path().join("dot.pgm"), dot).unwrap();
    let mut command = binary!().command("--upstream --check -input=dot.pgm -regression");
    assert!(command.current_dir(&folder).output().unwrap().status.success());

    let written = std::fs::read_to_string(folder.path().join("regression.dat")).unwrap();
    let levels: Vec<f64> = written.lines().map(|line| line.parse().unwrap()).collect();
    let beside = (1.5 - 0.5f64.cos()) * (0.5 + 0.5f64.sin());
    assert!(levels[10] == 0.25 && (levels[11] - beside).abs() < 0.01, "{levels:?}");
    binary!().notices_corruption("--upstream --width 37 --height 21");
}
