//! Kernels that decide for themselves how much memory and how many threads they need.
#![no_std]

use simt::prelude::*;

/// The fewest vertices of a curve.
pub const MIN_VERTICES: u32 = 4;
/// The most vertices of a curve.
pub const MAX_VERTICES: u32 = 32;
/// The vertices of a curve whose middle control point is one chord's length from the chord's middle.
pub const VERTICES_PER_CURVATURE: f32 = 16.0;
/// The [`Outcome::error`] of a curve for which the device heap had no room.
pub const HEAP_FULL: u32 = u32::MAX;

/// An x and a y.
pub type Point = [f32; 2];

/// A quadratic Bézier curve: its start, the point that it bends towards, and its end.
pub type Curve = [Point; 3];

/// What became of one curve.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Outcome {
    /// How many vertices it was given.
    pub vertices: u32,
    /// 0, [`HEAP_FULL`], or the code of a failed launch.
    pub error: u32,
}

/// The parent: one thread for each curve, which allocates its vertices and launches [`evaluate`].
#[kernel]
pub fn tessellate(
    curves: View<Curve>,
    storage: ViewMut<DevicePtr<Point>>,
    outcomes: ViewMut<Outcome>,
) {
    let i = thread::index_1d();
    if i >= curves.len() {
        return;
    }
    let curve = curves.get(i);
    let vertices = vertices_for(curve);
    let memory = heap::alloc(vertices as usize);
    storage.set(i, memory.unwrap_or(DevicePtr::null()));

    let error = match memory {
        None => HEAP_FULL,
        Some(memory) => {
            // SAFETY: the allocation has that many points, and `release` frees it only after their last use.
            let points = unsafe { memory.view(vertices as usize) };
            // SAFETY: the points outlive the child, since this grid ends only after its children.
            match unsafe { evaluate().launch(LaunchConfig::new(1, vertices), (curve, points)) } {
                Ok(()) => 0,
                Err(error) => error.code(),
            }
        }
    };
    outcomes.set(i, Outcome { vertices, error });
}

/// More vertices for a curve that bends more.
fn vertices_for([[x0, y0], [x1, y1], [x2, y2]]: Curve) -> u32 {
    let length = |x: f32, y: f32| math::sqrt(x * x + y * y);
    let curvature = length(x1 - (x0 + x2) / 2.0, y1 - (y0 + y2) / 2.0) / length(x2 - x0, y2 - y0);
    // A curve of no length gives 0/0, and that NaN casts to 0. A closed loop gives infinity.
    ((curvature * VERTICES_PER_CURVATURE) as u32).clamp(MIN_VERTICES, MAX_VERTICES)
}

/// The child: one thread for each vertex of one curve.
#[kernel]
pub fn evaluate(curve: Curve, vertices: ViewMut<Point>) {
    let i = thread::index_1d();
    let t = i as f32 / (vertices.len() - 1) as f32;
    let [start, bend, end] = curve;
    let weights = [(1.0 - t) * (1.0 - t), 2.0 * t * (1.0 - t), t * t];
    let blend =
        |axis: usize| weights[0] * start[axis] + weights[1] * bend[axis] + weights[2] * end[axis];
    vertices.set(i, [blend(0), blend(1)]);
}

/// Copies each curve's vertices to its [`MAX_VERTICES`] places in `gathered`.
///
/// The host cannot read the device heap, and a parent cannot wait for its children. So this takes a
/// launch of its own.
///
/// # Safety
///
/// `storage` and `outcomes` are as one launch of [`tessellate`] wrote them, and [`release`] does not
/// run until this has ended.
#[kernel]
pub unsafe fn gather(
    storage: View<DevicePtr<Point>>,
    outcomes: View<Outcome>,
    gathered: ViewMut<Point>,
) {
    let place = thread::index_1d();
    if place >= gathered.len() {
        return;
    }
    let curve = place / MAX_VERTICES as usize;
    let vertex = place % MAX_VERTICES as usize;
    let Outcome { vertices, error } = outcomes.get(curve);
    if error == 0 && vertex < vertices as usize {
        // SAFETY: by this kernel's contract, `tessellate` allocated that many points, and they are not freed.
        let points = unsafe { storage.get(curve).view(vertices as usize) };
        gathered.set(place, points.get(vertex));
    }
}

/// Frees what [`tessellate`] allocated.
///
/// # Safety
///
/// Each pointer is null, or is an allocation of [`tessellate`]'s that is not freed, stands here once and
/// is not used again. The grid and the block are one-dimensional, so one thread frees each.
#[kernel]
pub unsafe fn release(storage: ViewMut<DevicePtr<Point>>) {
    let i = thread::index_1d();
    if i < storage.len() {
        // SAFETY: by this kernel's contract the pointer is null, or this thread is its only owner.
        unsafe { heap::free(storage.get(i)) };
        storage.set(i, DevicePtr::null());
    }
}
