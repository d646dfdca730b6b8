//! Runs the sample, its kernels and its checks on the CPU device.

#[path = "../src/checks.rs"]
mod checks;
#[path = "../src/fog.rs"]
mod fog;

use checks::Verdicts;
use clap::ValueEnum;
use cust::prelude::*;
use fog::{Fog, Shape, Source};
use harness::testing::failed_checks;
use rand::RngExt;
use simt::{LaunchConfig, View2d};
use simt_host::{Gpu, GpuCode};
use viewer::Input;

// One wrong point moves no mean by much. The test of each check, below, fails that one.
harness::standard_tests!("--points 50 --frames 1 --no-graphics"; spared = ["each even fog's moments"]);

#[test]
fn quasirandom_points_are_the_more_even_and_nothing_poses_as_curand() {
    let flags = "--generator scrambled --dimensions 1000 --points 4096 --frames 1 --no-graphics";
    let run = harness::binary!().passes(flags);
    assert!(run.fact("fog", "numbers").contains("not cuRAND"));
    assert!((run.measurement("unevenness of Pseudo") - 1.0).abs() < 0.1);
    assert!(run.measurement("unevenness of Sobol") < 0.5);
    assert!(run.measurement("unevenness of Scrambled") < 0.5);
    harness::binary!().is_waived("--numbers curand --no-graphics", "cuRAND runs only on a GPU");
}

const FOG: Fog =
    Fog { generator: Source::Sobol, shape: Shape::Cube, points: 3001, dimensions: 5, skip: 2 };

fn random_numbers(fog: Fog) -> Vec<f32> {
    harness::rng(1).random_iter().take(fog.layout().iter().product()).collect()
}

fn place(fog: Fog, numbers: &[f32]) -> simt_host::Result<Vec<[f32; 4]>> {
    let gpu = Gpu::for_test()?;
    let kernel = gpu.module(GpuCode::CPU_ONLY)?.kernel(kernels::place_points)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let numbers = DeviceBuffer::from_slice(numbers)?;
    let mut points = DeviceBuffer::from_slice(&vec![[f32::NAN; 4]; fog.points])?;
    let arguments = (View2d::args(&numbers, fog.layout()), fog.recipe(), &mut points);
    kernel.run(LaunchConfig::covering(fog.points, 256), &stream, arguments)?;
    Ok(points.as_host_vec()?)
}

fn failures(fog: Fog, numbers: &[f32], expected: &[f32], points: &[[f32; 4]]) -> Vec<String> {
    let mut verdicts = Verdicts::default();
    verdicts.add_numbers(fog, numbers, expected);
    verdicts.add_points(fog, expected, points);
    failed_checks(|report| verdicts.report(report))
}

#[test]
fn each_shape_passes_and_each_check_notices_its_own_fault() {
    for &shape in Shape::value_variants() {
        let fog = Fog { shape, ..FOG };
        let numbers = random_numbers(fog);
        let points = place(fog, &numbers).unwrap();
        assert_eq!(failures(fog, &numbers, &numbers, &points), [""; 0]);

        let mut wrong = numbers.clone();
        *wrong.last_mut().unwrap() *= 0.9999;
        assert_eq!(failures(fog, &wrong, &numbers, &points), ["each fog's numbers"]);

        let mut moved = points.clone();
        moved.last_mut().unwrap()[0] += 1e-5;
        assert_eq!(failures(fog, &numbers, &numbers, &moved), ["each fog's points"]);

        let mut weightless = points.clone();
        weightless[0][3] = 0.0;
        assert_eq!(failures(fog, &numbers, &numbers, &weightless), ["each fog's points"]);

        let biased: Vec<_> = numbers.iter().map(|number| number * 0.9).collect();
        let points = place(fog, &biased).unwrap();
        assert_eq!(failures(fog, &biased, &biased, &points), ["each even fog's moments"]);
    }
}

#[test]
fn a_point_takes_its_numbers_column_by_column() {
    let fog = Fog { points: 2, dimensions: 2, skip: 1, ..FOG };
    let numbers = [0.0, 0.25, 0.5, 0.75, 0.125, 0.375, 0.625, 0.875];
    assert_eq!(place(fog, &numbers).unwrap(), [[-1.0, -0.75, -0.5, 1.0], [0.0, 0.25, 0.5, 1.0]]);
}

#[test]
fn unevenness_is_1_for_random_points_and_0_for_a_lattice() {
    let random = place(FOG, &random_numbers(FOG)).unwrap();
    assert!((checks::unevenness(&random) - 1.0).abs() < 0.1);
    let lattice =
        (0..4096).map(|i| [i % 16, i / 16 % 16, i / 256, 0].map(|at| at as f32 / 8.0 - 0.95));
    assert_eq!(checks::unevenness(&Vec::from_iter(lattice)), 0.0);
}

#[test]
fn no_key_or_flag_leaves_the_limits() {
    let mut fog = FOG;
    "-[,g".repeat(20).chars().for_each(|key| fog.steer(Input::Key(key)));
    assert_eq!(fog, Fog { generator: Source::Pseudo, points: 1, dimensions: 1, skip: 0, ..FOG });
    harness::binary!().refuses("--dimensions 0", "give a whole number");
    harness::binary!().refuses("--points 2^23", "give a whole number");
}
