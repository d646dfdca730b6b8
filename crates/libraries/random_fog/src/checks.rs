//! The numbers against the host's, and the points against their formula and their shape's geometry.

use std::f64::consts::TAU;

use harness::Report;

use crate::fog::{Fog, Shape};

/// What rounding to `f32` can add to a coordinate.
const TOLERANCE: f64 = 2e-6;

type Point = [f32; 4];
type Verdict = Result<(), String>;

/// For each check, a verdict on each fog.
#[derive(Default)]
pub(crate) struct Verdicts {
    numbers: Vec<Verdict>,
    places: Vec<Verdict>,
    moments: Vec<Verdict>,
}

impl Verdicts {
    pub(crate) fn add_numbers(&mut self, fog: Fog, numbers: &[f32], expected: &[f32]) {
        // The GPU scales a number with a fused multiply-add, which rounds once and not twice.
        let is_close = |i: usize| (numbers[i] - expected[i]).abs() <= f32::EPSILON * expected[i];
        let verdict = match (0..expected.len()).find(|&i| !is_close(i)) {
            Some(i) => Err(format!("has {} as number {i}, not {}", numbers[i], expected[i])),
            None => Ok(()),
        };
        self.numbers.push(of(fog, verdict));
    }

    pub(crate) fn add_points(&mut self, fog: Fog, numbers: &[f32], points: &[Point]) {
        self.places.push(of(fog, places(fog, numbers, points)));
        if fog.is_uniform() {
            self.moments.push(of(fog, moments(fog.shape, points)));
        }
    }

    pub(crate) fn report(self, report: &mut Report) {
        report.check_all("each fog's numbers", self.numbers);
        report.check_all("each fog's points", self.places);
        report.check_all("each even fog's moments", self.moments);
    }
}

fn of(fog: Fog, verdict: Verdict) -> Verdict {
    verdict.map_err(|fault| format!("({:?}, {:?}) {fault}", fog.generator, fog.shape))
}

/// Each point is where its numbers put it, and that is within the shape.
fn places(fog: Fog, numbers: &[f32], points: &[Point]) -> Verdict {
    let [columns, rows] = fog.layout();
    let in_order = (0..columns).flat_map(|x| (0..rows).map(move |y| numbers[y * columns + x]));
    let in_order: Vec<f64> = in_order.map(f64::from).collect();
    for (i, (point, own)) in points.iter().zip(in_order.chunks(3 + fog.skip)).enumerate() {
        let expected = place(fog.shape, [own[0], own[1], own[2]]);
        let is_close = |axis: usize| (f64::from(point[axis]) - expected[axis]).abs() <= TOLERANCE;
        if !(0..3).all(is_close) || point[3] != 1.0 || !contains(fog.shape, point) {
            return Err(format!("has {point:?} as point {i}, not {expected:?}"));
        }
    }
    Ok(())
}

fn place(shape: Shape, numbers @ [u, v, w]: [f64; 3]) -> [f64; 3] {
    let latitude = (1.0 - 2.0 * v).asin();
    let longitude = TAU * u;
    let direction =
        [latitude.cos() * longitude.cos(), latitude.sin(), latitude.cos() * longitude.sin()];
    match shape {
        Shape::Ball => direction.map(|part| part * w.powf(1.0 / 3.0)),
        Shape::Shell => direction,
        Shape::Cube => numbers.map(|number| 2.0 * number - 1.0),
        Shape::Plane => [u, v, 0.5].map(|number| 2.0 * number - 1.0),
    }
}

fn contains(shape: Shape, &[x, y, z, _]: &Point) -> bool {
    let radius = f64::from(x.hypot(y).hypot(z));
    match shape {
        Shape::Ball => radius <= 1.0 + TOLERANCE,
        Shape::Shell => (radius - 1.0).abs() <= TOLERANCE,
        Shape::Cube => x.abs().max(y.abs()).max(z.abs()) <= 1.0,
        Shape::Plane => x.abs().max(y.abs()) <= 1.0 && z == 0.0,
    }
}

/// Along each axis, the mean and the mean square are those of the shape itself, to five standard errors.
fn moments(shape: Shape, points: &[Point]) -> Verdict {
    let count = points.len() as f64;
    let mean_squares = match shape {
        Shape::Ball => [1.0 / 5.0; 3],
        Shape::Shell | Shape::Cube => [1.0 / 3.0; 3],
        Shape::Plane => [1.0 / 3.0, 1.0 / 3.0, 0.0],
    };
    for (axis, mean_square) in mean_squares.into_iter().enumerate() {
        // In no shape does a coordinate have a standard deviation over 0.58, nor its square over 0.3.
        for (power, expected, deviation) in [(1, 0.0, 0.58), (2, mean_square, 0.3)] {
            let sum: f64 = points.iter().map(|point| f64::from(point[axis]).powi(power)).sum();
            let moment = sum / count;
            if (moment - expected).abs() > 5.0 * deviation / count.sqrt() {
                return Err(format!(
                    "has {moment} as moment {power} of axis {axis}, not {expected}"
                ));
            }
        }
    }
    Ok(())
}

/// Counts the points in each of a cube's 16³ cells, and gives those counts' variance over their mean.
/// For independent points that is about 1.
pub(crate) fn unevenness(cube: &[Point]) -> f64 {
    const SIDE: usize = 16;
    let mut counts = [0; SIDE * SIDE * SIDE];
    for point in cube {
        let [x, y, z, _] =
            point.map(|at| (((at + 1.0) / 2.0 * SIDE as f32) as usize).min(SIDE - 1));
        counts[(z * SIDE + y) * SIDE + x] += 1;
    }
    let mean = cube.len() as f64 / counts.len() as f64;
    counts.iter().map(|&count| (f64::from(count) - mean).powi(2)).sum::<f64>() / cube.len() as f64
}
