//! Three types behind one trait. It is ordinary Rust, except that the census is a buffer on the device.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

use simt::ViewMut;

use crate::Point;

/// A part of the plane.
pub trait Shape {
    /// Whether `point` is inside it or on its edge.
    fn covers(&self, point: Point) -> bool;
}

/// Plain data in a box.
pub(crate) struct Disc {
    centre: Point,
    radius: i32,
    _counted: Counted,
}

impl Disc {
    pub(crate) fn new(centre: Point, radius: i32, census: ViewMut<u32>) -> Self {
        Self { centre, radius, _counted: Counted::new(census) }
    }
}

impl Shape for Disc {
    fn covers(&self, [x, y]: Point) -> bool {
        (x - self.centre[0]).pow(2) + (y - self.centre[1]).pow(2) <= self.radius.pow(2)
    }
}

/// A convex polygon, which owns a second allocation.
pub(crate) struct Polygon {
    /// Anticlockwise, and with the first again at the end.
    corners: Vec<Point>,
    _counted: Counted,
}

impl Polygon {
    pub(crate) fn diamond([x, y]: Point, r: i32, census: ViewMut<u32>) -> Self {
        let corners = vec![[x + r, y], [x, y + r], [x - r, y], [x, y - r], [x + r, y]];
        Self { corners, _counted: Counted::new(census) }
    }
}

impl Shape for Polygon {
    fn covers(&self, [x, y]: Point) -> bool {
        let mut edges = self.corners.array_windows();
        edges.all(|[[x0, y0], [x1, y1]]| (x1 - x0) * (y - y0) >= (y1 - y0) * (x - x0))
    }
}

/// One shape less another, both of which it owns.
///
/// The compiler cannot tell how deep indirect calls go, so a thread has only the default stack of
/// 1 KiB. Raise `ResourceLimit::StackSize` before nesting these deeply.
pub(crate) struct Cutout {
    outer: Box<dyn Shape>,
    hole: Box<dyn Shape>,
    _counted: Counted,
}

impl Cutout {
    pub(crate) fn new(outer: Box<dyn Shape>, hole: Box<dyn Shape>, census: ViewMut<u32>) -> Self {
        Self { outer, hole, _counted: Counted::new(census) }
    }
}

impl Shape for Cutout {
    fn covers(&self, point: Point) -> bool {
        self.outer.covers(point) && !self.hole.covers(point)
    }
}

/// A field that enters its owner in the census when it is made, and again when it is dropped.
struct Counted(ViewMut<u32>);

impl Counted {
    fn new(census: ViewMut<u32>) -> Self {
        census.atomic_add(0, 1);
        Self(census)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.atomic_add(1, 1);
    }
}
