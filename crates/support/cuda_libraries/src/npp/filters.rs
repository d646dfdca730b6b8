//! Filters, in which each pixel comes from its neighbours.
//!
//! They read the source's image around its region. Beyond the image's edge they repeat the nearest
//! pixel, which NPP calls a replicated border.

use std::ptr;

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::image::{npp_size, size_for_scratch};
use super::sys::{self, Border, Differential, MaskSize, Norm, NppiPoint, NppiSize};
use super::{Image, Npp, scratch_of};
use crate::error::require;

/// The rectangle of pixels that a filter reads for each result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask {
    /// Its width and height.
    pub size: [usize; 2],
    /// Which of its pixels lies on the one whose result it gives. `[0, 0]` is the top left one.
    pub anchor: [usize; 2],
}

impl Mask {
    /// A square with its anchor in the middle.
    pub fn centred(side: usize) -> Self {
        Self { size: [side; 2], anchor: [side / 2; 2] }
    }

    fn for_npp(self) -> Result<(NppiSize, NppiPoint)> {
        let Self { size: [width, height], anchor: [x, y] } = self;
        require!(
            x < width && y < height,
            "a mask of {width} x {height} has no pixel ({x}, {y})";
            fix "put the anchor inside the mask"
        );
        Ok((npp_size(self.size)?, NppiPoint { x: x as i32, y: y as i32 }))
    }
}

/// The thresholds of Canny's detector, for the length of the gradient, and its memory.
#[derive(Clone, Copy, Debug)]
pub struct Canny<S> {
    /// What a weak edge must reach.
    pub low: i16,
    /// What a strong edge must reach. If the width is even, NPP 13.0 keeps every weak edge too.
    pub high: i16,
    /// At least [`Npp::canny_scratch_bytes`].
    pub scratch: S,
}

impl Npp {
    /// Queues a box filter: each pixel becomes the mean of those under the mask, rounded down.
    pub fn box_filter<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        mask: Mask,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's box filter");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        source.require_like(&target)?;
        let (mask, anchor) = mask.for_npp()?;
        // SAFETY: both regions are in their buffers, and NPP reads nothing outside the source's image.
        self.queue(call, stream, |context| unsafe {
            sys::nppiFilterBoxBorder_8u_C1R_Ctx(
                source.start,
                source.step,
                source.image_size,
                source.offset,
                target.start,
                target.step,
                target.size,
                mask,
                anchor,
                Border::Replicate,
                context,
            )
        })
    }

    /// The same with no border: the source's region must be so far inside its image that the mask
    /// never leaves that.
    pub fn box_filter_inside<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        mask: Mask,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's box filter");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        source.require_like(&target)?;
        let (mask_size, anchor) = mask.for_npp()?;
        let has_room = |axis: usize| {
            let [before, after] = source.margins(axis);
            mask.anchor[axis] <= before && mask.size[axis] - 1 - mask.anchor[axis] <= after
        };
        require!(
            has_room(0) && has_room(1),
            "the mask would leave the source's image";
            fix "give the source a smaller region, or use `box_filter`"
        );
        // SAFETY: both regions are in their buffers, and so is all that the mask covers.
        self.queue(call, stream, |context| unsafe {
            sys::nppiFilterBox_8u_C1R_Ctx(
                source.start,
                source.step,
                target.start,
                target.step,
                target.size,
                mask_size,
                anchor,
                context,
            )
        })
    }

    /// Queues Prewitt's 3 x 3 gradient. `x` gets the three pixels on the left less those on the right,
    /// and `y` the three below less those above. Those signs are the opposite of what NPP's manual shows.
    pub fn prewitt<'scope, T: Arg<ViewMut<i16>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        [x, y]: [Image<T>; 2],
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's Prewitt filter");
        let source = source.read_by(&mut call, "the source")?;
        let x = x.written_by(&mut call, "x")?;
        let y = y.written_by(&mut call, "y")?;
        source.require_like(&x)?;
        source.require_like(&y)?;
        // SAFETY: the regions are in their buffers. Null asks for no magnitude and no angle.
        self.queue(call, stream, |context| unsafe {
            sys::nppiGradientVectorPrewittBorder_8u16s_C1R_Ctx(
                source.start,
                source.step,
                source.image_size,
                source.offset,
                x.start,
                x.step,
                y.start,
                y.step,
                ptr::null_mut(),
                0,
                ptr::null_mut(),
                0,
                source.size,
                MaskSize::Three,
                Norm::Euclidean,
                Border::Replicate,
                context,
            )
        })
    }

    /// The scratch that [`canny`](Self::canny) needs for a region of this size.
    pub fn canny_scratch_bytes(&self, size: [usize; 2]) -> Result<usize> {
        let size = size_for_scratch(size)?;
        let mut bytes = 0;
        // SAFETY: it writes one integer.
        unsafe { sys::nppiFilterCannyBorderGetBufferSize(size, &mut bytes) }?;
        Ok(bytes as usize)
    }

    /// Queues Canny's edge detector, with Sobel's 3 x 3 gradient and its Euclidean length. An edge's
    /// pixels become 255, and the others 0.
    pub fn canny<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        Canny { low, high, scratch }: Canny<impl Arg<ViewMut<u8>> + 'scope>,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's Canny detector");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        source.require_like(&target)?;
        let scratch = scratch_of(&mut call, scratch, self.canny_scratch_bytes(source.sides())?)?;
        // SAFETY: both regions are in their buffers, and the scratch is as long as NPP asked.
        self.queue(call, stream, |context| unsafe {
            sys::nppiFilterCannyBorder_8u_C1R_Ctx(
                source.start,
                source.step,
                source.image_size,
                source.offset,
                target.start,
                target.step,
                target.size,
                Differential::Sobel,
                MaskSize::Three,
                low,
                high,
                Norm::Euclidean,
                Border::Replicate,
                scratch,
                context,
            )
        })
    }
}
