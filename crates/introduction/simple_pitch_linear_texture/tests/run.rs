//! Runs the sample on the CPU device.

use harness::binary;

harness::standard_tests!("--width 37 --height 21");

#[test]
fn any_shift_suits_any_size() {
    for (width, height) in [(1, 1), (128, 16), (5001, 1), (1, 5001)] {
        binary!().passes(&format!(
            "--width {width} --height {height} --right -2147483648 --down 2147483647"
        ));
    }
}

#[test]
fn an_odd_width_is_padded() {
    let run = binary!().passes("--width 37 --height 2");
    let row = run.measurement("a row's texels");
    let pitch = run.measurement("pitch");
    assert!(row == 148.0 && pitch > row && pitch % 32.0 == 0.0, "{row} {pitch}");
}

#[test]
fn a_file_comes_back_shifted_and_without_padding() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in.pgm"), "P2 3 2 255 1 2 3 4 5 6\n").unwrap();
    let mut command = binary!().command("--input in.pgm --right 1 --down 1 --output out.pgm");
    assert!(command.current_dir(&folder).output().unwrap().status.success());
    assert!(std::fs::read(folder.path().join("out.pgm")).unwrap().ends_with(&[6, 4, 5, 3, 1, 2]));
}

#[test]
fn refuses_bad_flags() {
    binary!().refuses("--width 0", "give a whole number");
    binary!().refuses("--width 3 --output out.txt", ".pgm, .png, .jpg");
}
