//! Objects that one kernel makes on the device heap, a second uses, and a third drops.
#![no_std]

extern crate alloc;

mod shapes;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use shapes::Shape;
use shapes::{Cutout, Disc, Polygon};
use simt::heap::Handle;
use simt::prelude::*;

simt::global_allocator!();

/// The pixels in a row of the picture. Each is one unit wide and two high, like a character.
pub const WIDTH: usize = 72;

/// The [`Recipe::kind`] of a disc.
pub const DISC: u32 = 0;
/// The kind of a square that stands on a corner.
pub const DIAMOND: u32 = 1;
/// The kind of a diamond with a round hole of half its radius. It is three objects.
pub const NUT: u32 = 2;

/// An x and a y.
pub type Point = [i32; 2];

/// What to make. The host cannot make a [`Shape`] itself: its methods would be the host's code.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Recipe {
    /// [`DISC`], [`DIAMOND`] or [`NUT`].
    pub kind: u32,
    /// The middle of the shape.
    pub centre: Point,
    /// How far it reaches from there.
    pub radius: i32,
}

/// One thread for each shape. Every object counts itself in `census[0]`, and in `census[1]` when it is
/// dropped, so that buffer must last until [`destroy`] has ended.
#[kernel]
pub fn create(recipes: View<Recipe>, census: ViewMut<u32>, shapes: ViewMut<Handle<dyn Shape>>) {
    let i = thread::index_1d();
    if i >= recipes.len() {
        return;
    }
    let Recipe { kind, centre, radius } = recipes.get(i);
    let disc = |radius| Box::new(Disc::new(centre, radius, census));
    let diamond = || Box::new(Polygon::diamond(centre, radius, census));
    let shape: Box<dyn Shape> = match kind {
        DISC => disc(radius),
        DIAMOND => diamond(),
        _ => Box::new(Cutout::new(diamond(), disc(radius / 2), census)),
    };
    shapes.set(i, Handle::new(Box::into_raw(shape)));
}

/// One thread for each pixel, which counts the shapes that cover it.
///
/// # Safety
///
/// Every handle comes from [`create`], and [`destroy`] does not get it until this has ended.
#[kernel]
pub unsafe fn paint(shapes: View<Handle<dyn Shape>>, picture: ViewMut<u32>) {
    let pixel = thread::index_1d();
    if pixel >= picture.len() {
        return;
    }
    let point = [(pixel % WIDTH) as i32, 2 * (pixel / WIDTH) as i32];
    let mut layers = 0;
    // The lanes of a warp ask the same shape together, so their indirect call has one target. If
    // each took a shape of its own, the warp would diverge, and run one type's method after another's.
    for i in 0..shapes.len() {
        // SAFETY: by this kernel's contract `create` made the box, and nothing frees it meanwhile.
        let shape: &dyn Shape = unsafe { &*shapes.get(i).as_ptr() };
        layers += u32::from(shape.covers(point));
    }
    picture.set(pixel, layers);
}

/// One thread for each shape, which drops it with all that it owns.
///
/// # Safety
///
/// Every handle comes from [`create`], stands here once and is not used again, and the census that
/// `create` was given is still alive. The grid and the block are one-dimensional, so one thread drops
/// each shape.
#[kernel]
pub unsafe fn destroy(shapes: View<Handle<dyn Shape>>) {
    let i = thread::index_1d();
    if i < shapes.len() {
        // SAFETY: by this kernel's contract `create` made the box, and this thread is its only owner.
        drop(unsafe { Box::from_raw(shapes.get(i).as_ptr()) });
    }
}

/// One thread, which asks for each number of bytes in turn and writes 1 if it got them, or else 0.
///
/// `Box::new` and `push` fail the whole launch when the heap is full. `try_reserve` gives an error.
#[kernel]
pub fn reserve(requests: View<usize>, granted: ViewMut<u32>) {
    for i in 0..requests.len() {
        let mut bytes = Vec::<u8>::new();
        granted.set(i, bytes.try_reserve(requests.get(i)).is_ok().into());
        // The optimiser may remove an allocation that nothing uses, and take it to have succeeded.
        core::hint::black_box(bytes.as_ptr());
    }
}
