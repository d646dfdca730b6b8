//! Runs the sample, its kernels and its checks on the CPU device.

#[path = "../src/checks.rs"]
mod checks;
mod common;
#[path = "../src/spectrum.rs"]
mod spectrum;

use std::f32::consts::TAU;

use harness::testing::{checks_notice, failed_checks};
use kernels::{GRAVITY, PATCH};
use simt::Complex;
use simt_host::Gpu;
use spectrum::Spectrum;

harness::standard_tests!("--mesh 8 --frames 1 --no-graphics");

#[test]
fn the_report_names_the_transform_and_nothing_poses_as_cufft() {
    for side in [2, 4, 128] {
        let run = harness::binary!().passes(&format!("--mesh {side} --frames 1 --no-graphics"));
        assert!(run.fact("ocean", "transform").contains("not cuFFT"));
    }
    harness::binary!().is_waived("--fft cufft --mesh 90", "cuFFT runs only on a GPU");
}

#[test]
fn refuses_a_mesh_that_is_odd_or_too_large() {
    harness::binary!().refuses("--mesh 33", "give an even number");
    harness::binary!().refuses("--mesh 90", "give --mesh 128");
    harness::binary!().refuses("--mesh 2048", "give a whole number");
}

#[test]
fn the_checks_pass_the_kernels_and_notice_a_millimetre() {
    let gpu = Gpu::for_test().unwrap();
    for side in [2, 6, 16] {
        let spectrum = Spectrum::phillips(side, 9.0);
        let (heights, slopes) = common::simulate(&gpu, &spectrum, 2.5).unwrap();
        checks_notice(
            &heights,
            |height| height + 1e-3,
            |report, heights| checks::heights(report, &spectrum, 2.5, heights),
        );
        checks_notice(
            &slopes,
            |[x, y]| [x, y + 1e-4],
            |report, slopes| checks::slopes(report, side, &heights, slopes),
        );
        assert_eq!(
            failed_checks(|report| checks::heights(report, &spectrum, 2.51, &heights)),
            ["heights"]
        );
    }
}

/// On deep water, a wave of length λ travels at √(gλ / 2π).
#[test]
fn one_wave_travels_along_its_vector_at_the_speed_of_deep_water() {
    const SIDE: usize = 8;
    let mut amplitudes = vec![Complex::from(0.0); SIDE * SIDE];
    amplitudes[SIDE / 2 * SIDE + SIDE / 2 + 1] = Complex::from(0.5);
    let speed = (GRAVITY * PATCH / TAU).sqrt();
    let three_cells = 3.0 * PATCH / SIDE as f32;

    let gpu = Gpu::for_test().unwrap();
    let spectrum = Spectrum { side: SIDE, amplitudes };
    let (heights, _) = common::simulate(&gpu, &spectrum, three_cells / speed).unwrap();
    for row in heights.chunks(SIDE + 1) {
        assert!((row[3] - 1.0).abs() < 1e-5 && (row[7] + 1.0).abs() < 1e-5, "{row:?}");
    }
}
