//! Random shapes, and the host's own way of telling what they cover.

use kernels::{Circle, Point, Rectangle, Triangle};
use rand::{Rng, RngExt};

/// The side of the field. It is small, so that many points fall right on an edge.
const SIDE: i32 = 256;

pub(crate) fn random_point(rng: &mut impl Rng) -> Point {
    [rng.random_range(0..SIDE), rng.random_range(0..SIDE)]
}

/// The number of `shapes` that `point` is in.
pub(crate) fn count_containing(shapes: &[impl Reference], point: Point) -> u32 {
    shapes.iter().filter(|shape| shape.contains(point)).count() as u32
}

/// A shape that the host can make and test. Each test uses other geometry than the kernel's.
pub(crate) trait Reference {
    fn random(rng: &mut impl Rng) -> Self;
    fn contains(&self, point: Point) -> bool;
}

impl Reference for Circle {
    fn random(rng: &mut impl Rng) -> Self {
        Self(random_point(rng), rng.random_range(1..SIDE / 2))
    }

    /// The point is within the chord at its height.
    fn contains(&self, [x, y]: Point) -> bool {
        let Self([centre_x, centre_y], radius) = *self;
        let half_chord = ((radius + y - centre_y) * (radius - y + centre_y)).checked_isqrt();
        half_chord.is_some_and(|half| (x - centre_x).abs() <= half)
    }
}

impl Reference for Rectangle {
    fn random(rng: &mut impl Rng) -> Self {
        Self(random_point(rng), random_point(rng))
    }

    /// Along each axis, the point's offset from the corner is within the size.
    fn contains(&self, point: Point) -> bool {
        let Self(corner, size) = *self;
        (0..2).all(|axis| (0..=size[axis]).contains(&(point[axis] - corner[axis])))
    }
}

impl Reference for Triangle {
    fn random(rng: &mut impl Rng) -> Self {
        Self(std::array::from_fn(|_| random_point(rng)))
    }

    /// The three triangles that the point makes with the edges have the area of the whole.
    fn contains(&self, point: Point) -> bool {
        let Self([a, b, c]) = *self;
        let twice_area = |[px, py]: Point, [qx, qy]: Point, [rx, ry]: Point| {
            (px * (qy - ry) + qx * (ry - py) + rx * (py - qy)).abs()
        };
        let parts = twice_area(point, b, c) + twice_area(a, point, c) + twice_area(a, b, point);
        parts == twice_area(a, b, c)
    }
}
