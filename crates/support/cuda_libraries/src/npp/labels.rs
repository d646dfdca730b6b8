//! Calls that give each region of an image a number of its own, its label.
//!
//! Labels are an image of `u32` whose rows lie end to end. These calls wait for their work, and allocate
//! their own scratch.

use std::ptr;

use cust::context::CurrentContext;
use cust::memory::{DeviceBuffer, DevicePointer, DeviceSlice};
use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::image::{Region, size_for_scratch};
use super::sys::{self, NppStreamContext, NppiBufferDescriptor, NppiImageDescriptor, NppiSize};
use super::{Boundaries, Connectivity, Image, Npp};
use crate::error::{int, require};

/// What a watershed does besides replacing its image.
#[derive(Clone, Copy, Debug)]
pub struct Watershed<L> {
    /// Where water can flow.
    pub connectivity: Connectivity,
    /// What is drawn between the segments.
    pub boundaries: Boundaries,
    /// Gets each pixel's segment, as a number below that of the pixels.
    pub labels: Image<L>,
}

impl Npp {
    /// Labels the regions of touching pixels that have one level, by union-find. A label is the index
    /// of a pixel in the same region, and never of a later one.
    ///
    /// NPP 13.0 never joins two regions, but may leave one in several parts.
    pub fn label<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: Image<impl Arg<View<u8>> + 'scope>,
        labels: Image<impl Arg<ViewMut<u32>> + 'scope>,
        connectivity: Connectivity,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's labelling");
        let source = source.read_by(&mut call, "the source")?;
        let labels = labels_of(&mut call, labels)?;
        source.require_like(&labels)?;
        let mut bytes = 0;
        // SAFETY: it writes one integer.
        unsafe { sys::nppiLabelMarkersUFGetBufferSize_32u_C1R(labels.size, &mut bytes) }?;
        let scratch = zeroed::<u8>(&call, bytes as usize)?;
        // SAFETY: both regions are in their buffers, and the scratch is as long as NPP asked.
        self.run(call, stream, |context| unsafe {
            sys::nppiLabelMarkersUF_8u32u_C1R_Ctx(
                source.start,
                source.step,
                labels.start,
                labels.step,
                labels.size,
                connectivity,
                start_of(&scratch),
                context,
            )
        })
    }

    /// The same for two or more images of any sizes, each with its labels.
    pub fn label_batch<'scope, S: Arg<View<u8>> + 'scope, L: Arg<ViewMut<u32>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        batch: impl IntoIterator<Item = (Image<S>, Image<L>)>,
        connectivity: Connectivity,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "NPP's batched labelling");
        let mut sources = Vec::new();
        let mut targets = Vec::new();
        for (source, labels) in batch {
            let source = source.read_by(&mut call, "a source")?;
            let labels = labels_of(&mut call, labels)?;
            source.require_like(&labels)?;
            sources.push(descriptor(&source));
            targets.push(descriptor(&labels));
        }
        let (count, largest) = extent(&targets)?;
        let sources = upload(&call, &sources)?;
        let targets = upload(&call, &targets)?;
        // SAFETY: both lists have `count` regions, each in a buffer that the scope holds.
        self.run(call, stream, |context| unsafe {
            sys::nppiLabelMarkersUFBatch_8u32u_C1R_Advanced_Ctx(
                start_of(&sources).cast(),
                start_of(&targets).cast(),
                count,
                largest,
                connectivity,
                context,
            )
        })
    }

    /// Renumbers labels so that they keep their order and leave no gaps, and gives the highest. Label 0
    /// stays 0, and if no pixel has it they start from 1.
    ///
    /// NPP indexes a table with them. So they are first downloaded, to see that each is below the
    /// number of pixels.
    pub fn compress<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        labels: Image<impl Arg<ViewMut<u32>> + 'scope>,
        stream: &'scope Stream,
    ) -> Result<u32> {
        let mut call = Call::new(scope, "NPP's compression of labels");
        let labels = labels_of(&mut call, labels)?;
        let scratch = compression_scratch(&call, &labels)?;
        let mut count = 0;
        self.run(call, stream, |context| {
            require_in_range(&labels)?;
            // SAFETY: the labels fill their region and are in range, and the scratch is as NPP asked.
            unsafe {
                sys::nppiCompressMarkerLabelsUF_32u_C1IR_Ctx(
                    labels.start,
                    labels.step,
                    labels.size,
                    pixels_in(&labels),
                    &mut count,
                    start_of(&scratch),
                    context,
                )
            }
        })?;
        // The manual promises the highest label, and the call gives one more.
        Ok(count as u32 - 1)
    }

    /// The same for two or more images of any sizes.
    pub fn compress_batch<'scope, L: Arg<ViewMut<u32>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        batch: impl IntoIterator<Item = Image<L>>,
        stream: &'scope Stream,
    ) -> Result<Vec<u32>> {
        let mut call = Call::new(scope, "NPP's batched compression of labels");
        let mut regions = Vec::new();
        let mut scratches = Vec::new();
        for labels in batch {
            let labels = labels_of(&mut call, labels)?;
            scratches.push(compression_scratch(&call, &labels)?);
            regions.push(labels);
        }
        let images = Vec::from_iter(regions.iter().map(descriptor));
        let buffers = Vec::from_iter(scratches.iter().map(|scratch| NppiBufferDescriptor {
            pData: start_of(scratch).cast(),
            nBufferSize: scratch.len() as i32,
        }));
        let (count, largest) = extent(&images)?;
        let largest_scratch = buffers.iter().map(|buffer| buffer.nBufferSize).fold(0, i32::max);
        let images = upload(&call, &images)?;
        let buffers = upload(&call, &buffers)?;
        let highest = zeroed::<u32>(&call, regions.len())?;
        self.run(call, stream, |context| {
            regions.iter().try_for_each(require_in_range)?;
            // SAFETY: as for one image, and each of the three lists has `count` entries.
            unsafe {
                sys::nppiCompressMarkerLabelsUFBatch_32u_C1IR_Advanced_Ctx(
                    start_of(&images).cast(),
                    start_of(&buffers).cast(),
                    start_of(&highest),
                    count,
                    largest,
                    largest_scratch,
                    context,
                )
            }
        })?;
        Ok(highest.as_host_vec()?)
    }

    /// Takes the levels of `image` as heights, and divides it into the basins that water would run
    /// into. Each pixel is replaced by the level at the bottom of its basin.
    ///
    /// NPP 13.0 also makes segments of their own out of level ground that is no bottom.
    pub fn watershed<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        image: Image<impl Arg<ViewMut<u8>> + 'scope>,
        watershed: Watershed<impl Arg<ViewMut<u32>> + 'scope>,
        stream: &'scope Stream,
    ) -> Result<()> {
        let Watershed { connectivity, boundaries, labels } = watershed;
        let mut call = Call::new(scope, "NPP's watershed");
        let image = image.written_by(&mut call, "the image")?;
        let labels = labels_of(&mut call, labels)?;
        image.require_like(&labels)?;
        let mut bytes = 0;
        // SAFETY: it writes one integer.
        unsafe { sys::nppiSegmentWatershedGetBufferSize_8u_C1R(image.size, &mut bytes) }?;
        let scratch = zeroed::<u8>(&call, bytes)?;
        // SAFETY: both regions are in their buffers, and the scratch is as long as NPP asked.
        self.run(call, stream, |context| unsafe {
            sys::nppiSegmentWatershed_8u_C1IR_Ctx(
                image.start,
                image.step,
                labels.start,
                labels.step,
                connectivity,
                boundaries,
                image.size,
                start_of(&scratch),
                context,
            )
        })
    }

    /// Makes a call between two waits: for its inputs and scratch to be filled, and for it to be done
    /// with them.
    fn run<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        stream: &'scope Stream,
        submit: impl FnOnce(NppStreamContext) -> Result<()>,
    ) -> Result<()> {
        self.queue(call, stream, |context| {
            CurrentContext::synchronize()?;
            let submitted = submit(context);
            stream.synchronize()?;
            submitted
        })
    }
}

/// Notes that `call` writes these labels.
fn labels_of<'scope>(
    call: &mut Call<'scope, '_>,
    labels: Image<impl Arg<ViewMut<u32>> + 'scope>,
) -> Result<Region<u32>> {
    let labels = labels.written_by(call, "the image of labels")?;
    size_for_scratch(labels.sides())?;
    require!(
        labels.step as usize == labels.sides()[0] * size_of::<u32>(),
        "NPP takes labels only in rows that lie end to end";
        fix "give them an `Image` with no pitch and no region"
    );
    Ok(labels)
}

fn pixels_in(labels: &Region<u32>) -> i32 {
    labels.size.width * labels.size.height
}

fn require_in_range(labels: &Region<u32>) -> Result<()> {
    let pixels = pixels_in(labels) as usize;
    let start = DevicePointer::<u32>::from_raw(labels.start.addr() as u64);
    // SAFETY: the rows lie end to end in a buffer that the scope holds, and the device is idle.
    let on_device = unsafe { DeviceSlice::from_raw_parts(start, pixels) };
    let highest = on_device.as_host_vec()?.into_iter().fold(0, u32::max);
    require!(
        (highest as usize) < pixels,
        "an image of {pixels} pixels has the label {highest}";
        fix "compress labels that are pixels' indices, as those of `label` and `watershed` are"
    );
    Ok(())
}

/// It holds zeros, since the batched call clears only a part of it.
fn compression_scratch(call: &Call<'_, '_>, labels: &Region<u32>) -> Result<DeviceBuffer<u8>> {
    let mut bytes = 0;
    // SAFETY: it writes one integer.
    unsafe { sys::nppiCompressMarkerLabelsGetBufferSize_32u_C1R(pixels_in(labels), &mut bytes) }?;
    zeroed(call, bytes as usize)
}

fn descriptor<T>(region: &Region<T>) -> NppiImageDescriptor {
    NppiImageDescriptor { pData: region.start.cast(), nStep: region.step, oSize: region.size }
}

/// The number of images in a batch, and a size that holds each.
fn extent(images: &[NppiImageDescriptor]) -> Result<(i32, NppiSize)> {
    require!(images.len() >= 2, "NPP takes no batch of {} images", images.len(); fix "give at least two");
    let width = images.iter().map(|image| image.oSize.width).fold(0, i32::max);
    let height = images.iter().map(|image| image.oSize.height).fold(0, i32::max);
    Ok((int(images.len(), "the number of images")?, NppiSize { width, height }))
}

fn zeroed<T: simt::Element>(call: &Call<'_, '_>, len: usize) -> Result<DeviceBuffer<T>> {
    call.require_running()?;
    Ok(DeviceBuffer::zeroed(len)?)
}

/// A batched call reads its lists of descriptors from the device's memory.
fn upload<T>(call: &Call<'_, '_>, descriptors: &[T]) -> Result<DeviceBuffer<u8>> {
    let bytes = size_of_val(descriptors);
    let on_device = zeroed::<u8>(call, bytes)?;
    let address = on_device.as_device_ptr().as_raw();
    // SAFETY: both ends have that many bytes.
    unsafe { cust::memory::memcpy_htod(address, descriptors.as_ptr().cast(), bytes) }?;
    Ok(on_device)
}

fn start_of<T: simt::Element>(buffer: &DeviceBuffer<T>) -> *mut T {
    ptr::without_provenance_mut(buffer.as_device_ptr().as_raw() as usize)
}
