//! Encodes an image in the device's memory as a baseline JPEG file.

use std::cell::Cell;
use std::ptr;

use cust::context::CurrentContext;
use cust::stream::Stream;
use simt::View;
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::sys::{self, InputFormat, nvjpegEncoderParams_t, nvjpegEncoderState_t};
use super::{Format, Jpeg, Layout, Subsampling, raw};
use crate::error::require;
use crate::ffi::cudaStream_t;
use crate::handle::Owned;

/// What trades a file's size against its faithfulness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// From 1 to 100. It scales the steps that the coefficients are rounded to.
    pub quality: u8,
    /// That of the file.
    pub subsampling: Subsampling,
    /// Whether the Huffman tables are fitted to each image. That is slower, and the file is smaller.
    pub optimizes_huffman: bool,
}

/// Encodes one image at a time. It keeps the last one's file on the device.
pub struct Encoder<'a> {
    jpeg: &'a Jpeg,
    state: Owned<nvjpegEncoderState_t>,
    parameters: Owned<nvjpegEncoderParams_t>,
    subsampling: Subsampling,
    has_file: Cell<bool>,
}

impl<'a> Encoder<'a> {
    /// An encoder on the handle's GPU.
    pub fn new(jpeg: &'a Jpeg, settings: Settings) -> Result<Self> {
        let Settings { quality, subsampling, optimizes_huffman } = settings;
        require!((1..=100).contains(&quality), "the quality is {quality}"; fix "give one from 1 to 100");
        jpeg.placement.require_current()?;
        let handle = jpeg.handle.raw();
        let stream = cudaStream_t(ptr::null_mut());
        // SAFETY: each first function writes an object, and each second destroys it. The others only
        // change the parameters.
        let (state, parameters) = unsafe {
            let state = Owned::new(
                |new| sys::nvjpegEncoderStateCreate(handle, new, stream),
                sys::nvjpegEncoderStateDestroy,
            )?;
            let parameters = Owned::new(
                |new| sys::nvjpegEncoderParamsCreate(handle, new, stream),
                sys::nvjpegEncoderParamsDestroy,
            )?;
            let raw = parameters.raw();
            sys::nvjpegEncoderParamsSetQuality(raw, quality.into(), stream)?;
            sys::nvjpegEncoderParamsSetOptimizedHuffman(raw, optimizes_huffman.into(), stream)?;
            sys::nvjpegEncoderParamsSetSamplingFactors(raw, subsampling, stream)?;
            (state, parameters)
        };
        // The tables are uploaded in the default stream, which another stream need not wait for.
        CurrentContext::synchronize()?;
        Ok(Self { jpeg, state, parameters, subsampling, has_file: Cell::new(false) })
    }

    /// Queues the encoding of the image at the start of `source`. [`retrieve`](Self::retrieve) gives
    /// the file.
    ///
    /// Planes of luma and chroma must have the subsampling of the settings. Colours can have any.
    pub fn encode<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        source: impl Arg<View<u8>> + 'scope,
        layout: Layout,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "nvJPEG's encode");
        let image = layout.place_in(call.reads(source).cast_mut())?;
        let is_in_colours = !matches!(layout.format, Format::Unchanged | Format::Yuv | Format::Y);
        let given = if layout.format == Format::Y { Subsampling::Grey } else { layout.subsampling };
        require!(
            is_in_colours || given == self.subsampling,
            "the planes are {given}, and the encoder is set to {}", self.subsampling;
            fix "give it the image in RGB, which it can subsample"
        );
        let [width, height] = layout.size.map(i32::from);
        let state = self.state.raw();
        let parameters = self.parameters.raw();
        self.jpeg.queue(call, stream, |handle, stream| {
            // SAFETY: the image has the planes of this format.
            let from_colours = |format| unsafe {
                sys::nvjpegEncodeImage(
                    handle, state, parameters, &image, format, width, height, stream,
                )
            };
            let queued = match layout.format {
                // SAFETY: the image has the planes of this subsampling.
                Format::Unchanged | Format::Yuv | Format::Y => unsafe {
                    sys::nvjpegEncodeYUV(
                        handle, state, parameters, &image, given, width, height, stream,
                    )
                },
                Format::Rgb => from_colours(InputFormat::Rgb),
                Format::Bgr => from_colours(InputFormat::Bgr),
                Format::RgbInterleaved => from_colours(InputFormat::RgbInterleaved),
                Format::BgrInterleaved => from_colours(InputFormat::BgrInterleaved),
            };
            self.has_file.set(queued.is_ok());
            queued
        })
    }

    /// Waits for the last image's encoding, and downloads its file in place of what `file` held.
    pub fn retrieve<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        file: &mut Vec<u8>,
        stream: &'scope Stream,
    ) -> Result<()> {
        require!(self.has_file.get(), "the encoder holds no file"; fix "call `encode` first");
        let state = self.state.raw();
        self.jpeg.queue(Call::new(scope, "nvJPEG's retrieval"), stream, |handle, _| {
            let mut len = 0;
            // SAFETY: with no place for the bytes, it waits, and writes only their number.
            unsafe {
                sys::nvjpegEncodeRetrieveBitstream(
                    handle,
                    state,
                    ptr::null_mut(),
                    &mut len,
                    raw(stream),
                )
            }?;
            file.resize(len, 0);
            // SAFETY: there is room for that many, and the wait comes before anything else uses it.
            let queued = unsafe {
                sys::nvjpegEncodeRetrieveBitstream(
                    handle,
                    state,
                    file.as_mut_ptr(),
                    &mut len,
                    raw(stream),
                )
            };
            stream.synchronize()?;
            file.truncate(len);
            queued
        })
    }
}
