//! Jos Stam's *stable fluids*: an incompressible fluid in a square whose opposite edges are joined.
//!
//! The square's side is 1, and time is in seconds. A step is these kernels, in this order:
//!
//! | kernel | does |
//! |---|---|
//! | [`advect`] | Carries the velocity along with itself |
//! | [`stir`] | Applies a force |
//! | [`diffuse_and_project`] | Between two Fourier transforms, applies the viscosity and removes the divergence |
//! | [`store`] | Writes the result where the textures read it |
//! | [`move_particles`] | Lets the particles drift |
#![no_std]

use core::f32::consts::TAU;

pub use plain_fft as fft;
use simt::math::Float;
use simt::prelude::*;
use simt::texture::{Surface, Texture};
use simt::vector::Vec2;
use simt::{Complex, View2d, ViewMut2d};

/// The seconds that a step covers.
pub const TIME_STEP: f32 = 1.0 / 60.0;

/// How far from its centre a spoon's grip has fallen to 1 / e.
pub const SPOON_RADIUS: f32 = 0.035;

/// Its place, x and y, and then its velocity. OpenGL draws it as a `vec4`.
pub type Particle = [f32; 4];

/// Something that drags the fluid near it towards its own velocity.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Spoon {
    /// Where it is.
    pub place: Vec2<f32>,
    /// How it moves.
    pub velocity: Vec2<f32>,
}

/// The velocity at any place. The texture unit blends the four nearest cells, and wraps at the edges.
#[inline(always)]
fn velocity_at(across: Texture<f32>, down: Texture<f32>, place: Vec2<f32>) -> Vec2<f32> {
    Vec2::new(across.sample(place.x, place.y), down.sample(place.x, place.y))
}

#[inline(always)]
fn centre_of([column, row]: [u32; 2], [side, _]: [usize; 2]) -> Vec2<f32> {
    Vec2::new(column as f32 + 0.5, row as f32 + 0.5) / side as f32
}

/// *Semi-Lagrangian advection*: each cell takes the velocity from where its fluid was a step ago.
///
/// A blend of old values cannot exceed them, so no time step makes it blow up. Hence "stable".
#[kernel]
pub fn advect(
    old_across: Texture<f32>,
    old_down: Texture<f32>,
    across: ViewMut2d<f32>,
    down: ViewMut2d<f32>,
) {
    let cell = thread::index_2d();
    if across.contains(cell) {
        let centre = centre_of(cell, across.size());
        let origin = centre - velocity_at(old_across, old_down, centre) * TIME_STEP;
        let velocity = velocity_at(old_across, old_down, origin);
        across.set(cell, velocity.x);
        down.set(cell, velocity.y);
    }
}

/// Blends each cell's velocity with the spoon's, by a Gaussian of their distance.
#[kernel]
pub fn stir(spoon: Spoon, across: ViewMut2d<f32>, down: ViewMut2d<f32>) {
    let cell = thread::index_2d();
    if across.contains(cell) {
        // The shortest way may lead over an edge.
        let offset = (centre_of(cell, across.size()) - spoon.place).map(|gap| gap - gap.round());
        let grip = (-offset.length_squared() / (SPOON_RADIUS * SPOON_RADIUS)).exp();
        let own = Vec2::new(across.get(cell), down.get(cell));
        let velocity = own + (spoon.velocity - own) * grip;
        across.set(cell, velocity.x);
        down.set(cell, velocity.y);
    }
}

/// Works on half spectra, as cuFFT's real transform makes them. There each wave is independent.
///
/// Viscosity damps a wave by the square of its frequency. The part of a wave's velocity that points
/// along the wave vector would compress the fluid, and the *projection* takes that part away. On a grid
/// with walls, each of these is a system of linear equations.
#[kernel]
pub fn diffuse_and_project(
    across: ViewMut2d<Complex<f32>>,
    down: ViewMut2d<Complex<f32>>,
    viscosity: f32,
) {
    let entry @ [column, row] = thread::index_2d();
    // The first entry is the mean flow, which neither changes.
    if !across.contains(entry) || entry == [0, 0] {
        return;
    }
    let side = across.size()[1] as u32;
    // The second half of the rows holds the negative frequencies.
    let frequency_down = if row <= side / 2 { row as f32 } else { row as f32 - side as f32 };
    let wave = Vec2::new(column as f32, frequency_down);

    // The shortest waves alternate from cell to cell, and have no direction to project along.
    let is_shortest = column == side / 2 || row == side / 2;
    let decay = -viscosity * TIME_STEP * TAU * TAU * wave.length_squared();
    let damping = if is_shortest { 0.0 } else { decay.exp() };

    let (x, y) = (across.get(entry), down.get(entry));
    let along = (x * wave.x + y * wave.y) / wave.length_squared();
    across.set(entry, (x - along * wave.x) * damping);
    down.set(entry, (y - along * wave.y) * damping);
}

/// Writes one component to its array. A transform there and back has multiplied it by the cells' count.
#[kernel]
pub fn store(component: View2d<f32>, array: Surface<f32>) {
    let cell @ [column, row] = thread::index_2d();
    if component.contains(cell) {
        let [width, height] = component.size();
        array.set(column, row, component.get(cell) / (width * height) as f32);
    }
}

/// Moves each particle by the velocity halfway along its step. That is the *midpoint method*.
///
/// By the velocity at its start, a particle would spiral out of each vortex and leave a hole there.
#[kernel]
pub fn move_particles(across: Texture<f32>, down: Texture<f32>, particles: ViewMut<Particle>) {
    let i = thread::index_1d();
    if i < particles.len() {
        let [x, y, _, _] = particles.get(i);
        let start = Vec2::new(x, y);
        let halfway = start + velocity_at(across, down, start) * (TIME_STEP / 2.0);
        let velocity = velocity_at(across, down, halfway);
        let end = (start + velocity * TIME_STEP).map(|part| part - part.floor());
        particles.set(i, [end.x, end.y, velocity.x, velocity.y]);
    }
}
