//! Decodes in three phases, which nvJPEG calls its decoupled API.

use std::cell::Cell;

use cust::stream::Stream;
use simt::ViewMut;
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::sys::{
    self, Backend, nvjpegBufferDevice_t, nvjpegBufferPinned_t, nvjpegDecodeParams_t,
    nvjpegJpegDecoder_t, nvjpegJpegState_t, nvjpegJpegStream_t,
};
use super::{File, Format, Jpeg, Layout};
use crate::error::require;
use crate::handle::Owned;

/// Decodes a file [on the host](Self::decode_on_host), [transfers](OnHost::transfer) it, and
/// [finishes on the device](OnDevice::decode_on_device).
///
/// It has two pinned buffers, which take turns. So the host can start the next file while this one is
/// still being copied and finished.
pub struct Pipeline<'a> {
    jpeg: &'a Jpeg,
    // The state is dropped before what is attached to it.
    state: Owned<nvjpegJpegState_t>,
    decoder: Owned<nvjpegJpegDecoder_t>,
    parameters: Owned<nvjpegDecodeParams_t>,
    _on_device: Owned<nvjpegBufferDevice_t>,
    slots: [Slot; 2],
    /// The slot that no queued transfer reads.
    free_slot: Cell<usize>,
    /// How many files have been started. The state knows only the last.
    started: Cell<u64>,
}

/// What the host's phase fills.
struct Slot {
    parsed: Owned<nvjpegJpegStream_t>,
    pinned: Owned<nvjpegBufferPinned_t>,
}

/// A file whose Huffman codes have been decoded, into pinned memory.
#[must_use = "the file is only partly decoded"]
pub struct OnHost<'scope> {
    pipeline: &'scope Pipeline<'scope>,
    number: u64,
    layout: Layout,
}

/// A file whose coefficients are on their way to the device.
#[must_use = "the file is only partly decoded"]
pub struct OnDevice<'scope>(OnHost<'scope>);

impl<'a> Pipeline<'a> {
    /// A pipeline on the handle's GPU.
    pub fn new(jpeg: &'a Jpeg) -> Result<Self> {
        jpeg.placement.require_current()?;
        let handle = jpeg.handle.raw();
        let mut allocator = jpeg.allocator.for_device();
        // SAFETY: each first function writes an object, and each second destroys it. The handle and its
        // allocator are borrowed for as long as these live.
        unsafe {
            let decoder = Owned::new(
                |new| sys::nvjpegDecoderCreate(handle, Backend::Default, new),
                sys::nvjpegDecoderDestroy,
            )?;
            let parameters = Owned::new(
                |new| sys::nvjpegDecodeParamsCreate(handle, new),
                sys::nvjpegDecodeParamsDestroy,
            )?;
            let on_device = Owned::new(
                |new| sys::nvjpegBufferDeviceCreateV2(handle, &mut allocator, new),
                sys::nvjpegBufferDeviceDestroy,
            )?;
            let slots = [Slot::new(jpeg)?, Slot::new(jpeg)?];
            let state = Owned::new(
                |new| sys::nvjpegDecoderStateCreate(handle, decoder.raw(), new),
                sys::nvjpegJpegStateDestroy,
            )?;
            sys::nvjpegStateAttachDeviceBuffer(state.raw(), on_device.raw())?;
            Ok(Self {
                jpeg,
                state,
                decoder,
                parameters,
                _on_device: on_device,
                slots,
                free_slot: Cell::new(0),
                started: Cell::new(0),
            })
        }
    }

    /// Parses `file` and decodes its Huffman codes, now and on this thread. A file that was started
    /// before, and whose last phase has not been queued, is given up.
    pub fn decode_on_host<'scope>(
        &'scope self,
        file: File<'scope>,
        format: Format,
    ) -> Result<OnHost<'scope>> {
        self.jpeg.placement.require_current()?;
        let number = self.started.get() + 1;
        self.started.set(number);

        let handle = self.jpeg.handle.raw();
        let state = self.state.raw();
        let parameters = self.parameters.raw();
        let Slot { parsed, pinned } = &self.slots[self.free_slot.get()];
        let File { bytes, .. } = file;
        // SAFETY: no queued work reads this slot, and the bytes stay borrowed for the other phases.
        unsafe {
            sys::nvjpegDecodeParamsSetOutputFormat(parameters, format)?;
            sys::nvjpegJpegStreamParse(handle, bytes.as_ptr(), bytes.len(), 0, 0, parsed.raw())?;
            sys::nvjpegStateAttachPinnedBuffer(state, pinned.raw())?;
            sys::nvjpegDecodeJpegHost(handle, self.decoder.raw(), state, parameters, parsed.raw())?;
        }
        Ok(OnHost { pipeline: self, number, layout: file.layout(format) })
    }
}

impl Slot {
    fn new(jpeg: &Jpeg) -> Result<Self> {
        let handle = jpeg.handle.raw();
        let mut allocator = jpeg.allocator.for_pinned();
        // SAFETY: each first function writes an object, and each second destroys it.
        unsafe {
            let parsed = Owned::new(
                |new| sys::nvjpegJpegStreamCreate(handle, new),
                sys::nvjpegJpegStreamDestroy,
            )?;
            let pinned = Owned::new(
                |new| sys::nvjpegBufferPinnedCreateV2(handle, &mut allocator, new),
                sys::nvjpegBufferPinnedDestroy,
            )?;
            Ok(Self { parsed, pinned })
        }
    }
}

impl<'scope> OnHost<'scope> {
    /// Waits for `stream`, where the file before may still use the device's buffer and the other
    /// pinned one. Then it queues the copy to the device.
    pub fn transfer(
        self,
        scope: &'scope Scope<'scope, '_>,
        stream: &'scope Stream,
    ) -> Result<OnDevice<'scope>> {
        self.require_latest()?;
        let Pipeline { jpeg, decoder, state, slots, free_slot, .. } = self.pipeline;
        jpeg.queue(Call::new(scope, "nvJPEG's transfer"), stream, |handle, raw_stream| {
            stream.synchronize()?;
            let parsed = slots[free_slot.replace(1 - free_slot.get())].parsed.raw();
            // SAFETY: the state and this slot hold the file, and the slot is left alone until the next wait.
            unsafe {
                sys::nvjpegDecodeJpegTransferToDevice(
                    handle,
                    decoder.raw(),
                    state.raw(),
                    parsed,
                    raw_stream,
                )
            }
        })?;
        Ok(OnDevice(self))
    }

    fn require_latest(&self) -> Result<()> {
        require!(
            self.number == self.pipeline.started.get(),
            "the pipeline has started another file since this one";
            fix "queue all three phases of a file before you start the next"
        );
        Ok(())
    }
}

impl<'scope> OnDevice<'scope> {
    /// Queues the inverse DCT and the conversion of colours. The image fills the start of `target`, as
    /// [`File::layout`] says.
    pub fn decode_on_device(
        self,
        scope: &'scope Scope<'scope, '_>,
        target: impl Arg<ViewMut<u8>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let Self(file) = self;
        file.require_latest()?;
        let mut call = Call::new(scope, "nvJPEG's decode on the device");
        let mut image = file.layout.place_in(call.writes(target))?;
        let Pipeline { jpeg, decoder, state, .. } = file.pipeline;
        // SAFETY: the state holds this file, and the image has the planes that its header asks for.
        jpeg.queue(call, stream, |handle, stream| unsafe {
            sys::nvjpegDecodeJpegDevice(handle, decoder.raw(), state.raw(), &mut image, stream)
        })
    }
}
