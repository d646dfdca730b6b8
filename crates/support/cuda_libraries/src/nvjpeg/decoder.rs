//! Decodes a file, or a batch of them, in one call.

use std::cell::Cell;

use cust::context::CurrentContext;
use cust::stream::Stream;
use simt::ViewMut;
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::sys::{self, nvjpegJpegState_t};
use super::{File, Format, Jpeg};
use crate::error::{int, require};
use crate::handle::Owned;

/// Decodes one file at a time. It keeps its buffers from one to the next.
pub struct Decoder<'a> {
    jpeg: &'a Jpeg,
    state: Owned<nvjpegJpegState_t>,
}

impl<'a> Decoder<'a> {
    /// A decoder on the handle's GPU.
    pub fn new(jpeg: &'a Jpeg) -> Result<Self> {
        Ok(Self { jpeg, state: new_state(jpeg)? })
    }

    /// Does the host's part of decoding `file`, and queues the rest. The image fills the start of
    /// `target`, as [`File::layout`] says.
    pub fn decode<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        file: File<'scope>,
        format: Format,
        target: impl Arg<ViewMut<u8>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "nvJPEG's decode");
        let mut image = file.layout(format).place_in(call.writes(target))?;
        let File { bytes, .. } = file;
        let state = self.state.raw();
        // SAFETY: the image has the planes that the file's header asks for.
        self.jpeg.queue(call, stream, |handle, stream| unsafe {
            sys::nvjpegDecode(
                handle,
                state,
                bytes.as_ptr(),
                bytes.len(),
                format,
                &mut image,
                stream,
            )
        })
    }
}

/// Decodes many files in one call.
pub struct BatchDecoder<'a> {
    jpeg: &'a Jpeg,
    state: Owned<nvjpegJpegState_t>,
    /// The number of files and the format that the state is ready for.
    ready_for: Cell<Option<(i32, Format)>>,
}

impl<'a> BatchDecoder<'a> {
    /// A decoder on the handle's GPU.
    pub fn new(jpeg: &'a Jpeg) -> Result<Self> {
        Ok(Self { jpeg, state: new_state(jpeg)?, ready_for: Cell::new(None) })
    }

    /// Like [`Decoder::decode`], for each file and its target. One bad file fails the whole batch.
    ///
    /// It is fastest when the number of files and the format are those of the last call.
    pub fn decode<'scope, T: Arg<ViewMut<u8>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        batch: impl IntoIterator<Item = (File<'scope>, T)>,
        format: Format,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "nvJPEG's batched decode");
        let mut starts = Vec::new();
        let mut lens = Vec::new();
        let mut images = Vec::new();
        for (file, target) in batch {
            starts.push(file.bytes.as_ptr());
            lens.push(file.bytes.len());
            images.push(file.layout(format).place_in(call.writes(target))?);
        }
        require!(!images.is_empty(), "the batch has no files"; fix "give it at least one");
        let count = int(images.len(), "the number of files")?;

        let state = self.state.raw();
        self.jpeg.queue(call, stream, |handle, stream| {
            // After a failure the state must be made ready again, so this is put back only at the end.
            if self.ready_for.take() != Some((count, format)) {
                CurrentContext::synchronize()?;
                // SAFETY: no work that uses the state is left.
                unsafe { sys::nvjpegDecodeBatchedInitialize(handle, state, count, 1, format) }?;
            }
            let images = images.as_mut_ptr();
            // SAFETY: each list has `count` entries, and each image has the planes of its file.
            unsafe {
                sys::nvjpegDecodeBatched(
                    handle,
                    state,
                    starts.as_ptr(),
                    lens.as_ptr(),
                    images,
                    stream,
                )
            }?;
            self.ready_for.set(Some((count, format)));
            Ok(())
        })
    }
}

fn new_state(jpeg: &Jpeg) -> Result<Owned<nvjpegJpegState_t>> {
    jpeg.placement.require_current()?;
    let handle = jpeg.handle.raw();
    // SAFETY: the one function writes a state, and the other destroys it.
    unsafe {
        Owned::new(|new| sys::nvjpegJpegStateCreate(handle, new), sys::nvjpegJpegStateDestroy)
    }
}
