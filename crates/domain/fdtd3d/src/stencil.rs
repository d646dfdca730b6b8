//! The stencil's weights, and what it does to a volume in `f64`.

use std::f64::consts::PI;
use std::str::FromStr;

use anyhow::{Result, ensure};
use kernels::RADIUS;
use rayon::prelude::*;

use crate::volume::Volume;

/// Central differences for a second derivative, for each radius from 1 up.
const SECOND_DERIVATIVES: [[f32; RADIUS + 1]; RADIUS] = [
    [-2.0, 1.0, 0.0, 0.0, 0.0],
    [-5.0 / 2.0, 4.0 / 3.0, -1.0 / 12.0, 0.0, 0.0],
    [-49.0 / 18.0, 3.0 / 2.0, -3.0 / 20.0, 1.0 / 90.0, 0.0],
    [-205.0 / 72.0, 8.0 / 5.0, -1.0 / 5.0, 8.0 / 315.0, -1.0 / 560.0],
];

/// The diffusivity times the time step, over the square of the cell's side. Above 0.102 the widest
/// stencil is unstable.
const DIFFUSION: f32 = 0.08;

#[derive(Clone, Copy)]
pub(crate) struct Stencil {
    /// The weight of the cell itself, and then that of its six neighbours at each distance.
    pub(crate) coefficients: [f32; RADIUS + 1],
}

impl Stencil {
    /// A step of the heat equation: the cell, plus a share of its second derivatives along each axis.
    pub(crate) fn heat(radius: usize) -> Self {
        let mut coefficients = SECOND_DERIVATIVES[radius - 1].map(|weight| DIFFUSION * weight);
        coefficients[0] = 1.0 + 3.0 * coefficients[0];
        Self { coefficients }
    }

    /// All elements of `start` after that many steps.
    pub(crate) fn reference(self, start: &Volume, steps: u32) -> Vec<f64> {
        let [width, height, depth] = start.size();
        let row_pitch = start.layout.row_pitch();
        let plane_pitch = start.layout.plane_pitch();
        let corner = start.layout.index([0; 3]);
        let mut points = vec![(0, f64::from(self.coefficients[0]))];
        for distance in 1..=RADIUS {
            for stride in [1, row_pitch, plane_pitch] {
                let offset = (distance * stride) as isize;
                let weight = f64::from(self.coefficients[distance]);
                points.extend([(-offset, weight), (offset, weight)]);
            }
        }

        let mut old: Vec<f64> = start.cells.par_iter().map(|&cell| cell.into()).collect();
        let mut new = old.clone();
        for _ in 0..steps {
            let planes = new[corner..].par_chunks_mut(plane_pitch).enumerate();
            planes.skip(RADIUS).take(depth).for_each(|(z, plane)| {
                for y in RADIUS..RADIUS + height {
                    let first = y * row_pitch + RADIUS;
                    sum_row(
                        &points,
                        &old,
                        corner + z * plane_pitch + first,
                        &mut plane[first..][..width],
                    );
                }
            });
            std::mem::swap(&mut old, &mut new);
        }
        old
    }

    /// How far `f32` arithmetic may take a cell from the reference, if none starts above `largest`.
    pub(crate) fn rounding_error(self, largest: f32, steps: u32) -> Result<f64> {
        let [centre, others @ ..] = self.coefficients.map(|weight| f64::from(weight.abs()));
        let all_weights = (centre + 6.0 * others.iter().sum::<f64>()).max(1.0);
        let growth = self.amplification().max(1.0);
        let largest_sum = f64::from(largest) * growth.powi(steps as i32) * all_weights;
        ensure!(
            largest_sum < 1e36,
            "the cells start at up to {largest:e} and can grow {growth:.3} times in each step, so \
             they would overflow an f32\n  fix: give fewer --timesteps, or smaller --coefficients"
        );
        let one_rounding = f64::from(f32::EPSILON) * largest_sum + f64::from(f32::MIN_POSITIVE);
        Ok(4.0 * f64::from(steps) * one_rounding)
    }

    /// The most that a step multiplies any wave by. A stencil is stable if this is at most 1.
    fn amplification(self) -> f64 {
        let factor = |wavenumber: f64| {
            let wave = |k: usize| f64::from(self.coefficients[k]) * (k as f64 * wavenumber).cos();
            wave(0) + 6.0 * (1..=RADIUS).map(wave).sum::<f64>()
        };
        (0..=256).map(|k| factor(PI * f64::from(k) / 256.0).abs()).fold(0.0, f64::max)
    }
}

/// Fills `sums` with the new values of the cells from `first` on. A point is an offset and its weight.
fn sum_row(points: &[(isize, f64)], old: &[f64], first: usize, sums: &mut [f64]) {
    sums.fill(0.0);
    for &(offset, weight) in points {
        for (sum, cell) in sums.iter_mut().zip(&old[first.wrapping_add_signed(offset)..]) {
            *sum += weight * cell;
        }
    }
}

impl FromStr for Stencil {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FIX: &str = "give 1 to 5 numbers with commas between them, such as 0.4,0.1";
        let mut coefficients = [0.0; RADIUS + 1];
        for (distance, word) in text.split(',').enumerate() {
            let weight = word.trim().parse::<f32>().ok().filter(|weight| weight.is_finite());
            *coefficients.get_mut(distance).ok_or(FIX)? = weight.ok_or(FIX)?;
        }
        Ok(Self { coefficients })
    }
}
