//! The same fluid on the host, in `f64`, with no texture and no FFT.

use std::array;
use std::f64::consts::TAU;

use simt::Complex;
use stable_fluids::{Particle, SPOON_RADIUS, Spoon};

pub(crate) const TIME_STEP: f64 = stable_fluids::TIME_STEP as f64;

/// Across, and down.
pub(crate) type Vector = [f64; 2];

/// A velocity for each cell, row by row.
#[derive(Clone)]
pub(crate) struct Field {
    pub(crate) side: usize,
    pub(crate) cells: Vec<Vector>,
}

impl Field {
    pub(crate) fn at_rest(side: usize) -> Self {
        Self::from_fn(side, |_| [0.0; 2])
    }

    /// `velocity` gets each cell's centre.
    pub(crate) fn from_fn(side: usize, velocity: impl Fn(Vector) -> Vector) -> Self {
        let centre =
            |i: usize| [i % side, i / side].map(|index| (index as f64 + 0.5) / side as f64);
        Self { side, cells: (0..side * side).map(centre).map(velocity).collect() }
    }

    pub(crate) fn from_components(across: &[f32], down: &[f32]) -> Self {
        let cells = across.iter().zip(down).map(|(&x, &y)| [x.into(), y.into()]).collect();
        Self { side: across.len().isqrt(), cells }
    }

    fn cell(&self, [column, row]: [i64; 2]) -> Vector {
        let wrap = |index: i64| index.rem_euclid(self.side as i64) as usize;
        self.cells[wrap(row) * self.side + wrap(column)]
    }

    /// The bilinear blend of the four cells around a place.
    fn at(&self, place: Vector) -> Vector {
        let position = place.map(|part| part.rem_euclid(1.0) * self.side as f64 - 0.5);
        let [left, top] = position.map(|part| part.floor() as i64);
        let [right_share, lower_share] = position.map(|part| part - part.floor());
        let row = |y| mix(self.cell([left, y]), self.cell([left + 1, y]), right_share);
        mix(row(top), row(top + 1), lower_share)
    }

    /// The largest of all components.
    pub(crate) fn fastest(&self) -> f64 {
        self.cells.as_flattened().iter().fold(0.0, |most, part| part.abs().max(most))
    }

    /// The most that a component differs between two neighbours.
    pub(crate) fn steepest(&self) -> f64 {
        let mut most = 0.0f64;
        for (i, own) in self.cells.iter().enumerate() {
            let [x, y] = [i % self.side, i / self.side].map(|index| index as i64);
            for other in [self.cell([x + 1, y]), self.cell([x, y + 1])] {
                most = most.max((own[0] - other[0]).abs()).max((own[1] - other[1]).abs());
            }
        }
        most
    }

    pub(crate) fn advected_and_stirred(&self, spoon: Spoon) -> Self {
        let spoon_place = spoon.place.to_array().map(f64::from);
        let spoon_velocity = spoon.velocity.to_array().map(f64::from);
        Self::from_fn(self.side, |centre| {
            let advected = self.at(moved(centre, self.at(centre), -TIME_STEP));
            let [across, down] = array::from_fn(|axis| gap(centre[axis], spoon_place[axis]));
            let radii = across.hypot(down) / f64::from(SPOON_RADIUS);
            mix(advected, spoon_velocity, (-radii * radii).exp())
        })
    }

    /// It keeps the part of each wave that is at right angles to its wave vector, and damps that.
    pub(crate) fn diffused_and_projected(&self, viscosity: f64) -> Self {
        let [mut across, mut down] = self.spectra();
        for i in 1..self.cells.len() {
            let wave @ [x, y] = self.wave_vector(i);
            let length = x.hypot(y);
            let [normal_x, normal_y] = [-y / length, x / length];
            let is_kept = wave.iter().all(|part| 2.0 * part.abs() < self.side as f64);
            let damping = if is_kept { decay(viscosity, length, TIME_STEP) } else { 0.0 };
            let amplitude = (across[i] * normal_x + down[i] * normal_y) * damping;
            across[i] = amplitude * normal_x;
            down[i] = amplitude * normal_y;
        }
        let [across, down] = [across, down].map(|waves| fft_trial::inverse_2d(&waves, self.side));
        let count = self.cells.len() as f64;
        let cells = across.iter().zip(down).map(|(x, y)| [x.re / count, y.re / count]).collect();
        Self { side: self.side, cells }
    }

    /// How much of the flow compresses the fluid, from 0 to 1, by the root of the mean square.
    pub(crate) fn diverging_share(&self) -> f64 {
        let [across, down] = self.spectra();
        let diverging = |i: usize| {
            let [x, y] = self.wave_vector(i);
            (across[i] * x + down[i] * y).norm_sqr() / (x * x + y * y)
        };
        let total: f64 = across.iter().chain(&down).map(|wave| wave.norm_sqr()).sum();
        ((1..self.cells.len()).map(diverging).sum::<f64>() / total).sqrt()
    }

    /// A particle a step later. Its place is not wrapped.
    pub(crate) fn carried(&self, [x, y, _, _]: Particle) -> [f64; 4] {
        let start = [x.into(), y.into()];
        let velocity = self.at(moved(start, self.at(start), TIME_STEP / 2.0));
        let end = moved(start, velocity, TIME_STEP);
        [end[0], end[1], velocity[0], velocity[1]]
    }

    fn spectra(&self) -> [Vec<Complex<f64>>; 2] {
        array::from_fn(|axis| {
            let component: Vec<_> = self.cells.iter().map(|cell| cell[axis].into()).collect();
            fft_trial::forward_2d(&component, self.side)
        })
    }

    /// The periods across the square and down it, of element `i` of a whole spectrum.
    fn wave_vector(&self, i: usize) -> Vector {
        let half = self.side / 2;
        [i % self.side, i / self.side]
            .map(|index| ((index + half) % self.side) as f64 - half as f64)
    }
}

/// What viscosity leaves, after `time`, of a wave with this many periods in a length of 1.
pub(crate) fn decay(viscosity: f64, periods: f64, time: f64) -> f64 {
    (-viscosity * (TAU * periods).powi(2) * time).exp()
}

/// How far apart two coordinates are, the shorter way round.
pub(crate) fn gap(first: f64, second: f64) -> f64 {
    let one_way = (first - second).rem_euclid(1.0);
    one_way.min(1.0 - one_way)
}

fn moved(place: Vector, velocity: Vector, time: f64) -> Vector {
    array::from_fn(|axis| place[axis] + velocity[axis] * time)
}

fn mix(first: Vector, second: Vector, share: f64) -> Vector {
    array::from_fn(|axis| (1.0 - share) * first[axis] + share * second[axis])
}
