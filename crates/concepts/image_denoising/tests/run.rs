//! Runs the sample on the CPU device.

use filter_trial::testing::{grey, row, saved};
use harness::binary;

harness::standard_tests!("--width 11 --height 9 --kernel copy --benchmark --no-graphics");

#[test]
fn every_method_and_diagnosis_is_right_for_any_shape() {
    for flags in [
        "--width 1 --height 1",
        "--width 17 --height 8 --diagnose",
        "--width 3 --height 17 --strength 20 --blend 1 --noise 255",
    ] {
        binary!().passes(&format!("--no-graphics -kernel=0 -benchmark {flags}"));
    }
}

#[test]
fn every_method_halves_the_noise_on_a_flat_picture() {
    let flat = grey([16, 16], |_, _| 128);
    let noisy = flat.psnr(&saved(binary!(), &flat, "--noise 20 -kernel=0"));
    assert!((noisy - 22.1).abs() < 0.5, "{noisy}");
    for kernel in 1..=3 {
        let denoised = flat.psnr(&saved(binary!(), &flat, &format!("--noise 20 -kernel={kernel}")));
        assert!(denoised > noisy + 6.0, "{kernel}: {denoised}");
    }
}

#[test]
fn an_edge_stays_sharp_and_is_diagnosed() {
    let step = grey([12, 2], |x, _| if x < 6 { 20 } else { 230 });
    assert_eq!(saved(binary!(), &step, "--kernel nlm"), step);
    let reds = row(&saved(binary!(), &step, "--kernel knn --diagnose"), 0);
    assert_eq!(reds, [0, 0, 0, 0, 255, 255, 255, 255, 0, 0, 0, 0]);
}

#[test]
fn file_names_what_is_written() {
    binary!().refuses("-kernel=1 -file=ref_knn.txt", ".ppm");
}
