//! Calls that take each pixel on its own.

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::image::npp_size;
use super::{Comparison, Image, Npp, scratch_of, sys};
use crate::error::{int, require};

/// The number of levels that a byte has.
const LEVELS: usize = 256;

impl Npp {
    /// Queues a copy into a larger `target`, to the place `[left, top]`. The rest of the target repeats
    /// the source's nearest pixel.
    pub fn copy_with_border<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        [left, top]: [usize; 2],
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's copy with a border");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        let [width, height] = source.sides();
        let [columns, rows] = target.sides();
        require!(
            left.saturating_add(width) <= columns && top.saturating_add(height) <= rows,
            "a target of {columns} x {rows} has no room for {width} x {height} at ({left}, {top})";
            fix "give a larger target"
        );
        // SAFETY: both regions are in their buffers, and the one fits into the other.
        self.queue(call, stream, |context| unsafe {
            sys::nppiCopyReplicateBorder_8u_C1R_Ctx(
                source.start,
                source.step,
                source.size,
                target.start,
                target.step,
                target.size,
                top as i32,
                left as i32,
                context,
            )
        })
    }

    /// Queues a threshold: 255 where a pixel compares so with the constant, and 0 elsewhere.
    pub fn compare<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<i16>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        (comparison, constant): (Comparison, i16),
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's comparison");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        source.require_like(&target)?;
        // SAFETY: the regions are of one size, and in their buffers.
        self.queue(call, stream, |context| unsafe {
            sys::nppiCompareC_16s_C1R_Ctx(
                source.start,
                source.step,
                constant,
                target.start,
                target.step,
                target.size,
                comparison,
                context,
            )
        })
    }

    /// Queues the distance between two images' levels, pixel by pixel.
    pub fn absolute_difference<'scope, S: Arg<View<u8>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        [first, second]: [Image<S>; 2],
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's absolute difference");
        let first = first.read_by(&mut call, "the first source")?;
        let second = second.read_by(&mut call, "the second source")?;
        let target = target.written_by(&mut call, "the target")?;
        first.require_like(&target)?;
        second.require_like(&target)?;
        // SAFETY: the three regions are of one size, and in their buffers.
        self.queue(call, stream, |context| unsafe {
            sys::nppiAbsDiff_8u_C1R_Ctx(
                first.start,
                first.step,
                second.start,
                second.step,
                target.start,
                target.step,
                target.size,
                context,
            )
        })
    }

    /// Queues a look-up table (LUT): a pixel at one of the rising `levels` becomes the value of the same
    /// index, and one between two levels is interpolated linearly.
    pub fn look_up<'scope, T: Arg<View<i32>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        target: Image<impl Arg<ViewMut<u8>> + 'scope>,
        [levels, values]: [T; 2],
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's look-up");
        let source = source.read_by(&mut call, "the source")?;
        let target = target.written_by(&mut call, "the target")?;
        source.require_like(&target)?;
        let levels = call.reads(levels);
        let values = call.reads(values);
        require!(
            levels.len() == values.len() && (2..=LEVELS).contains(&levels.len()),
            "the table has {} levels and {} values", levels.len(), values.len();
            fix "give a value for each level, and from 2 to {LEVELS} of them"
        );
        let count = int(levels.len(), "the number of levels")?;
        // SAFETY: the regions are in their buffers, and both lists have `count` entries.
        self.queue(call, stream, |context| unsafe {
            sys::nppiLUT_Linear_8u_C1R_Ctx(
                source.start,
                source.step,
                target.start,
                target.step,
                target.size,
                values.cast(),
                levels.cast(),
                count,
                context,
            )
        })
    }

    /// The scratch that [`histogram`](Self::histogram) needs for a region of this size.
    pub fn histogram_scratch_bytes(&self, size: [usize; 2], bins: usize) -> Result<usize> {
        let size = npp_size(size)?;
        let edges = edges_of(bins)?;
        let mut bytes = 0;
        // SAFETY: it writes one integer.
        unsafe {
            sys::nppiHistogramEvenGetBufferSize_8u_C1R_Ctx(
                size,
                edges,
                &mut bytes,
                self.context.get(),
            )
        }?;
        Ok(bytes)
    }

    /// Queues a count of the pixels in each of the `bins`, which share the 256 levels evenly.
    pub fn histogram<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        bins: impl Arg<ViewMut<i32>> + 'scope,
        scratch: impl Arg<ViewMut<u8>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's histogram");
        let source = source.read_by(&mut call, "the source")?;
        let bins = call.writes(bins);
        let edges = edges_of(bins.len())?;
        let needed = self.histogram_scratch_bytes(source.sides(), bins.len())?;
        let scratch = scratch_of(&mut call, scratch, needed)?;
        // SAFETY: the region is in its buffer, there is a bin between each two edges, and the scratch is
        // as long as NPP asked.
        self.queue(call, stream, |context| unsafe {
            sys::nppiHistogramEven_8u_C1R_Ctx(
                source.start,
                source.step,
                source.size,
                bins.cast(),
                edges,
                0,
                LEVELS as i32,
                scratch,
                context,
            )
        })
    }
}

/// NPP takes the number of the bins' edges.
fn edges_of(bins: usize) -> Result<i32> {
    require!(
        LEVELS.is_multiple_of(bins),
        "{bins} bins cannot share {LEVELS} levels evenly";
        fix "give a power of two, up to {LEVELS}"
    );
    Ok(bins as i32 + 1)
}
