//! Turns uniform numbers, three at a time, into points that fill a shape evenly.
#![no_std]

pub mod numbers;

use core::f32::consts::TAU;

use simt::math::Float;
use simt::prelude::*;
use simt::{Param, View2d};

/// The solid ball of radius 1.
pub const BALL: u32 = 0;
/// Its surface.
pub const SHELL: u32 = 1;
/// The cube that reaches from -1 to 1.
pub const CUBE: u32 = 2;
/// The square through its middle.
pub const PLANE: u32 = 3;

/// How the numbers become points.
#[derive(Clone, Copy, Param)]
pub struct Recipe {
    /// [`BALL`], [`SHELL`], [`CUBE`] or [`PLANE`].
    pub shape: u32,
    /// How many numbers are passed over after each point's three.
    pub skip: u32,
}

/// Each thread places one point.
///
/// cuRAND gives a row of `numbers` for each dimension of its sequence. They are used column by column.
#[kernel]
pub fn place_points(numbers: View2d<f32>, recipe: Recipe, points: ViewMut<[f32; 4]>) {
    let point = thread::index_1d();
    if point >= points.len() {
        return;
    }
    let dimensions = numbers.size()[1] as u32;
    let first = point as u32 * (3 + recipe.skip);
    let number = |at: u32| numbers.get([at / dimensions, at % dimensions]);
    let (u, v, w) = (number(first), number(first + 1), number(first + 2));

    let [x, y, z] = match recipe.shape {
        // The volume inside a radius grows with its cube.
        BALL => on_sphere(u, v, w.cbrt()),
        SHELL => on_sphere(u, v, 1.0),
        CUBE => [2.0 * u - 1.0, 2.0 * v - 1.0, 2.0 * w - 1.0],
        _ => [2.0 * u - 1.0, 2.0 * v - 1.0, 0.0],
    };
    points.set(point, [x, y, z, 1.0]);
}

/// Slices of a sphere that are equally thick have equal areas, so the height is uniform.
#[inline(always)]
fn on_sphere(around: f32, down: f32, radius: f32) -> [f32; 3] {
    let (sin, cos) = (TAU * around).sin_cos();
    let ring = 2.0 * (down * (1.0 - down)).sqrt() * radius;
    [ring * cos, (1.0 - 2.0 * down) * radius, ring * sin]
}
