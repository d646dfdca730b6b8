//! Views of pictures and volumes, whose size is known only at run time.

use core::ops::Range;

use crate::failure::fail;
use crate::space::{self, Global, ReadOnly, Space, Writable};
use crate::{Element, Index, View};

/// A [`View`] with `N` coordinates, of which the first, x, runs along memory.
///
/// Each coordinate is checked against its own size. So a step past the end of a row fails the
/// launch, where a hand-made `y * width + x` would read the next row.
///
/// Make one with [`View::as_2d`] or [`View::as_3d`], or take it as a parameter, for which the host
/// passes `View2d::args(&buffer, [width, height])`.
///
/// ```
/// use simt::prelude::*;
/// use simt::{View2d, ViewMut2d};
///
/// #[kernel]
/// fn transpose(input: View2d<f32>, output: ViewMut2d<f32>) {
///     let [x, y] = thread::index_2d();
///     if input.contains([x, y]) {
///         output.set([y, x], input.get([x, y]));
///     }
/// }
/// ```
pub struct ViewNd<T, const N: usize, S: Space = ReadOnly> {
    pub(crate) elements: View<T, S>,
    pub(crate) shape: Shape<N>,
}

/// A picture or a matrix in read-only memory, or in the memory that `S` names.
pub type View2d<T, S = ReadOnly> = ViewNd<T, 2, S>;
/// A picture or a matrix that the kernel may write.
pub type ViewMut2d<T> = ViewNd<T, 2, Global>;
/// A volume in read-only memory, or in the memory that `S` names.
pub type View3d<T, S = ReadOnly> = ViewNd<T, 3, S>;
/// A volume that the kernel may write.
pub type ViewMut3d<T> = ViewNd<T, 3, Global>;

/// Where each coordinate leads. Every place inside `size` is inside the view's elements.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(unreachable_pub, reason = "it is part of a kernel's hidden parameters")]
pub struct Shape<const N: usize> {
    pub(crate) size: [usize; N],
    /// The elements from one value of each coordinate to the next.
    strides: [usize; N],
}

impl<const N: usize> Shape<N> {
    /// With no gap between rows.
    #[inline(always)]
    pub(crate) fn dense(size: [usize; N]) -> Self {
        let mut strides = [1usize; N];
        for axis in 1..N {
            strides[axis] = strides[axis - 1].saturating_mul(size[axis - 1]);
        }
        Self { size, strides }
    }

    /// Whether a view of `len` elements has all its places.
    #[inline(always)]
    pub(crate) fn fits(&self, len: usize) -> bool {
        let reach = |axis: usize| (self.size[axis] - 1).saturating_mul(self.strides[axis]);
        self.size.contains(&0) || (0..N).map(reach).fold(0, usize::saturating_add) < len
    }

    #[inline(always)]
    fn offset(&self, place: [usize; N]) -> usize {
        (1..N).fold(place[0], |offset, axis| offset + place[axis] * self.strides[axis])
    }
}

impl<T, const N: usize, S: Space> Clone for ViewNd<T, N, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, const N: usize, S: Space> Copy for ViewNd<T, N, S> {}

impl<T: Element, S: Space> View<T, S> {
    /// The first `width * height` elements, as rows.
    #[inline(always)]
    #[track_caller]
    pub fn as_2d(self, size: [impl Index; 2]) -> View2d<T, S> {
        ViewNd::new(self, size.map(|length| length.position()))
    }

    /// The first `width * height * depth` elements, as planes of rows.
    #[inline(always)]
    #[track_caller]
    pub fn as_3d(self, size: [impl Index; 3]) -> View3d<T, S> {
        ViewNd::new(self, size.map(|length| length.position()))
    }
}

impl<T: Element, const N: usize, S: Space> ViewNd<T, N, S> {
    #[inline(always)]
    #[track_caller]
    fn new(elements: View<T, S>, size: [usize; N]) -> Self {
        let shape = Shape::dense(size);
        if !shape.fits(elements.len()) {
            fail!(
                c"the view is too short for this size",
                "{} elements are too few for the size {size:?}",
                elements.len()
            );
        }
        Self { elements, shape }
    }

    /// The width, the height and, of a volume, the depth.
    #[inline(always)]
    pub fn size(self) -> [usize; N] {
        self.shape.size
    }

    /// Whether the place is inside. One with a negative coordinate is not.
    #[inline(always)]
    pub fn contains(self, place: [impl Index; N]) -> bool {
        (0..N).fold(true, |inside, axis| inside & (place[axis].position() < self.shape.size[axis]))
    }

    /// Loads one element.
    #[inline(always)]
    #[track_caller]
    pub fn get(self, place: [impl Index; N]) -> T {
        // SAFETY: `address` has checked the place.
        unsafe { space::load::<T, S>(self.address(place)) }
    }

    /// A view of a rectangle or a box, whose coordinates start at 0 again.
    ///
    /// It also cuts the padding off pitched rows: `view.as_2d([pitch, height]).window([0..width, 0..height])`.
    #[inline(always)]
    #[track_caller]
    #[must_use]
    pub fn window(self, ranges: [Range<usize>; N]) -> Self {
        let size = self.shape.size;
        if (0..N).any(|axis| ranges[axis].start > ranges[axis].end || ranges[axis].end > size[axis])
        {
            fail!(
                c"window out of bounds",
                "window {ranges:?} is out of bounds of the size {size:?}"
            );
        }
        let start = self.shape.offset(ranges.each_ref().map(|range| range.start));
        Self {
            elements: self.elements_from(start),
            shape: Shape { size: ranges.map(|range| range.len()), ..self.shape },
        }
    }

    /// An empty view can start past the end.
    #[inline(always)]
    fn elements_from(self, start: usize) -> View<T, S> {
        self.elements.slice(start.min(self.elements.len())..self.elements.len())
    }

    #[inline(always)]
    #[track_caller]
    fn address(self, place: [impl Index; N]) -> *mut T {
        let positions = place.map(|coordinate| coordinate.position());
        if !self.contains(positions) {
            fail!(
                c"index out of bounds",
                "index {:?} is out of bounds of the size {:?}",
                positions.map(usize::cast_signed),
                self.shape.size
            );
        }
        self.elements.trusted_address(self.shape.offset(positions))
    }
}

impl<T: Element, const N: usize, S: Writable> ViewNd<T, N, S> {
    /// Stores one element.
    #[inline(always)]
    #[track_caller]
    pub fn set(self, place: [impl Index; N], value: T) {
        // SAFETY: `address` has checked the place.
        unsafe { space::store::<T, S>(self.address(place), value) }
    }
}

impl<T: Element, S: Space> View2d<T, S> {
    /// One row as a plain view, which also has the atomics.
    #[inline(always)]
    #[track_caller]
    pub fn row(self, y: impl Index) -> View<T, S> {
        let [width, height] = self.shape.size;
        if y.position() >= height {
            fail!(c"row out of bounds", "row {y} is out of bounds of {height} rows");
        }
        self.elements_from(self.shape.offset([0, y.position()])).slice(0..width)
    }
}

impl<T: Element, S: Space> View3d<T, S> {
    /// The plane at one depth.
    #[inline(always)]
    #[track_caller]
    pub fn plane(self, z: impl Index) -> View2d<T, S> {
        let Shape { size: [width, height, depth], strides: [step, pitch, _] } = self.shape;
        if z.position() >= depth {
            fail!(c"plane out of bounds", "plane {z} is out of bounds of {depth} planes");
        }
        ViewNd {
            elements: self.elements_from(self.shape.offset([0, 0, z.position()])),
            shape: Shape { size: [width, height], strides: [step, pitch] },
        }
    }
}
