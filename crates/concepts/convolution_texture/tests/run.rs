//! Runs the sample on the CPU device.

use harness::binary;
use tempfile::TempDir;

harness::standard_tests!("--width 37 --height 21");

/// The weights are not symmetric, so a filter that applies them in reverse fails.
#[test]
fn is_right_for_any_shape() {
    for (width, height) in [(1, 1), (1, 70), (70, 1), (16, 32), (33, 17)] {
        let weights = "--weights 1,2,3,4,5,6,7,8,9,1,3,5,7,2,4,6,8";
        binary!().passes(&format!("--width {width} --height {height} {weights}"));
    }
}

#[test]
fn a_dot_turns_into_the_weights_and_an_edge_is_repeated() {
    let dot = filter("P2 3 3 1  0 0 0  0 1 0  0 0 0\n", "--weights -1,2,3");
    assert_eq!(dot, [1.0, -2.0, -3.0, -2.0, 4.0, 6.0, -3.0, 6.0, 9.0]);
    assert_eq!(filter("P2 3 1 1  1 0 0\n", "--weights 1,2,4"), [42.0, 28.0, 0.0]);
}

#[test]
fn a_gaussian_has_its_variance_and_keeps_the_brightness() {
    let line = format!("P2 21 1 1 {0} 1 {0}\n", "0 ".repeat(10));
    let levels = filter(&line, "--sigma 1.5");
    let moment = |power| (0..21).map(|x| (x as f64 - 10.0).powi(power) * levels[x]).sum::<f64>();
    assert!((moment(0) - 1.0).abs() < 1e-5 && (moment(2) - 1.5 * 1.5).abs() < 1e-4, "{levels:?}");
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--sigma 0", "from 0.1 to 4");
    binary!().refuses("--weights 1,2", "an odd number");
    binary!().refuses("--weights nan", "give numbers");
    binary!().refuses("--width 2^15 --height 2^15", "MiB is free");
}

fn filter(picture: &str, flags: &str) -> Vec<f64> {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("in.pgm"), picture).unwrap();
    let mut command = binary!().command(&format!("--input in.pgm --regression out.dat {flags}"));
    assert!(command.current_dir(&folder).output().unwrap().status.success());
    let written = std::fs::read_to_string(folder.path().join("out.dat")).unwrap();
    written.lines().map(|line| line.parse().unwrap()).collect()
}
