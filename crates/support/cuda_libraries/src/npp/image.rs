//! Where an image's pixels lie in a buffer, and which of them a call works on.

use cust::memory::DeviceSlice;
use simt::texture::Texel;
use simt::{Element, View, ViewMut};
use simt_host::foreign::Call;
use simt_host::texture::Pitched;
use simt_host::{Arg, Lent, Result, Scope};

use super::sys::{NppiPoint, NppiSize};
use crate::error::{int, require};

/// An image in a buffer `B`, row by row from the top. `B` is what a kernel would take: `&buffer` to
/// read, `&mut buffer` to write, or a [`Lent`].
#[derive(Clone, Copy, Debug)]
pub struct Image<B> {
    pixels: B,
    shape: Shape,
}

#[derive(Clone, Copy, Debug)]
struct Shape {
    size: [usize; 2],
    pitch: usize,
    region_start: [usize; 2],
    region_size: [usize; 2],
}

impl<B> Image<B> {
    /// An image of this width and height, whose rows lie end to end.
    pub fn new(pixels: B, size: [usize; 2]) -> Self {
        let shape = Shape { size, pitch: size[0], region_start: [0, 0], region_size: size };
        Self { pixels, shape }
    }

    /// The same image, with rows that start `pitch` pixels apart.
    pub fn with_pitch(mut self, pitch: usize) -> Self {
        self.shape.pitch = pitch;
        self
    }

    /// The same image, with a region of interest (ROI) whose top left pixel is `start`.
    ///
    /// A call works on that region alone. A filter still reads the image's pixels around it.
    pub fn region(mut self, start: [usize; 2], size: [usize; 2]) -> Self {
        self.shape.region_start = start;
        self.shape.region_size = size;
        self
    }

    /// [Lends](Scope::lend) its buffer, so that several calls in the scope can use it.
    pub fn lend<'scope, T: Element>(self, scope: &Scope<'scope, '_>) -> Image<Lent<'scope, T>>
    where
        B: Arg<ViewMut<T>> + 'scope,
    {
        Image { pixels: scope.lend(self.pixels), shape: self.shape }
    }

    /// Notes that `call` reads it. Errors know it by `name`.
    pub(super) fn read_by<'scope, T: Element>(
        self,
        call: &mut Call<'scope, '_>,
        name: &'static str,
    ) -> Result<Region<T>>
    where
        B: Arg<View<T>> + 'scope,
    {
        self.shape.fit(name, call.reads(self.pixels).cast_mut())
    }

    /// Notes that `call` writes it.
    pub(super) fn written_by<'scope, T: Element>(
        self,
        call: &mut Call<'scope, '_>,
        name: &'static str,
    ) -> Result<Region<T>>
    where
        B: Arg<ViewMut<T>> + 'scope,
    {
        self.shape.fit(name, call.writes(self.pixels))
    }
}

impl<'a, T: Texel> Image<&'a DeviceSlice<T>> {
    /// Pitched memory, for a call to read.
    pub fn of(pitched: &'a Pitched<T>) -> Self {
        Self::new(pitched.elements(), pitched.size()).with_pitch(pitched.pitch())
    }
}

impl<'a, T: Texel> Image<&'a mut DeviceSlice<T>> {
    /// Pitched memory, for a call to write.
    pub fn of_mut(pitched: &'a mut Pitched<T>) -> Self {
        let size = pitched.size();
        let pitch = pitched.pitch();
        Self::new(pitched.elements_mut(), size).with_pitch(pitch)
    }
}

/// A region that lies within its buffer, as NPP takes it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Region<T> {
    name: &'static str,
    /// The region's top left pixel.
    pub(super) start: *mut T,
    /// The pitch in bytes.
    pub(super) step: i32,
    pub(super) size: NppiSize,
    pub(super) image_size: NppiSize,
    /// Where `start` is in the image.
    pub(super) offset: NppiPoint,
}

impl Shape {
    fn fit<T>(self, name: &'static str, buffer: *mut [T]) -> Result<Region<T>> {
        let Self { size: [width, height], pitch, region_start: [x, y], region_size } = self;
        let image_size = npp_size(self.size)?;
        let size = npp_size(region_size)?;
        let [columns, rows] = region_size;
        require!(
            x.saturating_add(columns) <= width && y.saturating_add(rows) <= height,
            "{name} is {width} x {height}, and has no region of {columns} x {rows} at ({x}, {y})";
            fix "keep the region inside the image"
        );
        require!(
            pitch >= width,
            "{name} is {width} pixels wide, and its pitch is {pitch}";
            fix "give a pitch of at least the width"
        );
        let step = int(pitch.saturating_mul(size_of::<T>()), "the number of bytes in a row")?;
        // NPP works out a pixel's address in an `int`.
        int(step as usize * height, "the number of bytes in an image")?;
        let needed = pitch * (height - 1) + width;
        require!(
            buffer.len() >= needed,
            "{name} needs {needed} pixels, and its buffer has {}", buffer.len();
            fix "give a longer buffer, or a smaller size"
        );
        let start = buffer.cast::<T>().wrapping_add(y * pitch + x);
        let offset = NppiPoint { x: x as i32, y: y as i32 };
        Ok(Region { name, start, step, size, image_size, offset })
    }
}

impl<T> Region<T> {
    /// The width and height of the region.
    pub(super) fn sides(&self) -> [usize; 2] {
        [self.size.width as usize, self.size.height as usize]
    }

    /// How many of the image's pixels lie before the region and after it: across for axis 0, else down.
    pub(super) fn margins(&self, axis: usize) -> [usize; 2] {
        let before = [self.offset.x, self.offset.y][axis] as usize;
        let whole = [self.image_size.width, self.image_size.height][axis] as usize;
        [before, whole - before - self.sides()[axis]]
    }

    /// Fails unless `other` has the same width and height.
    pub(super) fn require_like<U>(&self, other: &Region<U>) -> Result<()> {
        let [width, height] = self.sides();
        let [other_width, other_height] = other.sides();
        require!(
            self.sides() == other.sides(),
            "{} is {width} x {height}, and {} is {other_width} x {other_height}", self.name, other.name;
            fix "give them regions of the same size"
        );
        Ok(())
    }
}

/// A width and a height, neither of which is 0.
pub(super) fn npp_size([width, height]: [usize; 2]) -> Result<NppiSize> {
    require!(
        width > 0 && height > 0,
        "a size of {width} x {height} has no pixels";
        fix "give a width and a height of at least 1"
    );
    Ok(NppiSize { width: int(width, "the width")?, height: int(height, "the height")? })
}

/// The same for a call with scratch, whose bytes NPP counts in an `int` that may overflow unnoticed.
pub(super) fn size_for_scratch(size @ [width, height]: [usize; 2]) -> Result<NppiSize> {
    const MOST_PIXELS: usize = 1 << 27;
    require!(
        width.saturating_mul(height) <= MOST_PIXELS,
        "an image of {width} x {height} is too large for this call of NPP";
        fix "give one of at most {MOST_PIXELS} pixels"
    );
    npp_size(size)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(image: Image<()>, len: usize) -> Result<Region<i16>> {
        image.shape.fit("it", std::ptr::slice_from_raw_parts_mut(std::ptr::null_mut(), len))
    }

    #[test]
    fn a_region_starts_within_its_pitched_image() {
        let image = Image::new((), [5, 4]).with_pitch(8).region([2, 1], [3, 3]);
        let region = fit(image, 29).unwrap();
        assert_eq!((region.start.addr(), region.step, region.sides()), (20, 16, [3, 3]));
        assert_eq!([region.margins(0), region.margins(1)], [[2, 0], [1, 0]]);
    }

    #[test]
    fn whatever_would_leave_the_buffer_is_refused() {
        let image = Image::new((), [5, 4]);
        for (image, len, problem) in [
            (image, 19, "needs 20 pixels"),
            (image.with_pitch(8), 28, "needs 29 pixels"),
            (image.with_pitch(4), 99, "its pitch is 4"),
            (image.with_pitch(usize::MAX), 99, "bytes in a row"),
            (image.with_pitch(1 << 29), usize::MAX / 4, "bytes in an image"),
            (image.region([3, 0], [3, 4]), 20, "has no region"),
            (image.region([0, usize::MAX], [1, 1]), 20, "has no region"),
            (image.region([0, 0], [0, 4]), 20, "has no pixels"),
        ] {
            let error = fit(image, len).unwrap_err().to_string();
            assert!(error.contains(problem), "{error}");
        }
    }
}
