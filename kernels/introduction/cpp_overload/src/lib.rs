//! One name with a body for each type: what C++ does by overloading, Rust does with a trait.
#![no_std]

use simt::prelude::*;

/// The size of every block.
pub const THREADS: u32 = 256;

/// The number of shapes that a launch takes.
pub const SHAPES: usize = 64;

/// `[x, y]`. Both are from 0 to 2^14, so that no product overflows.
pub type Point = [i32; 2];

/// A centre and a radius.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Circle(pub Point, pub i32);

/// The lowest corner, and the width and height.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Rectangle(pub Point, pub [i32; 2]);

/// Three corners, in either order.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Triangle(pub [Point; 3]);

/// The compiler picks the body from the type, so a call costs nothing at run time.
trait Shape: Element {
    /// Whether `point` is inside the shape or on its edge.
    fn covers(self, point: Point) -> bool;
}

impl Shape for Circle {
    fn covers(self, [x, y]: Point) -> bool {
        let Self([centre_x, centre_y], radius) = self;
        (x - centre_x).pow(2) + (y - centre_y).pow(2) <= radius.pow(2)
    }
}

impl Shape for Rectangle {
    fn covers(self, [x, y]: Point) -> bool {
        let Self([left, bottom], [width, height]) = self;
        left <= x && x <= left + width && bottom <= y && y <= bottom + height
    }
}

impl Shape for Triangle {
    fn covers(self, [x, y]: Point) -> bool {
        let Self([a, b, c]) = self;
        // A point inside is on the same side of all three edges.
        let side = |p: Point, q: Point| (q[0] - p[0]) * (y - p[1]) - (q[1] - p[1]) * (x - p[0]);
        let ab = side(a, b);
        let bc = side(b, c);
        let ca = side(c, a);
        ab.min(bc).min(ca) >= 0 || ab.max(bc).max(ca) <= 0
    }
}

/// Counts the circles that cover each point.
#[kernel]
pub fn in_circles(shapes: View<Circle>, points: View<Point>, counts: ViewMut<u32>) {
    let staged = shared_array![Circle; SHAPES];
    count_covering(shapes, staged, points, counts);
}

/// Counts the rectangles that cover each point.
#[kernel]
pub fn in_rectangles(shapes: View<Rectangle>, points: View<Point>, counts: ViewMut<u32>) {
    let staged = shared_array![Rectangle; SHAPES];
    count_covering(shapes, staged, points, counts);
}

/// Counts the triangles that cover each point. Its launch bound shows among its attributes.
#[kernel(max_threads = THREADS)]
pub fn in_triangles(shapes: View<Triangle>, points: View<Point>, counts: ViewMut<u32>) {
    let staged = shared_array![Triangle; SHAPES];
    count_covering(shapes, staged, points, counts);
}

#[inline(always)]
fn count_covering<S: Shape>(
    shapes: View<S>,
    staged: Shared<S>,
    points: View<Point>,
    counts: ViewMut<u32>,
) {
    let i = thread::index_1d();
    let t = thread::thread_idx_x() as usize;

    // Every thread reads every shape, so the block fetches them once, into shared memory.
    if t < SHAPES {
        staged.set(t, shapes.get(t));
    }
    thread::sync_threads();

    if i < points.len() {
        let point = points.get(i);
        counts.set(i, (0..SHAPES).filter(|&shape| staged.get(shape).covers(point)).count() as u32);
    }
}
