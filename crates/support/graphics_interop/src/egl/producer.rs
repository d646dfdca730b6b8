//! The side that makes frames and presents them.

use std::marker::PhantomData;
use std::ptr;
use std::time::Duration;

use cuda_loader::Code;
use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::EglFrame;
use simt_host::{Error, Result};

use super::allocation::Allocation;
use super::context::Context;
use super::plane::planes_of;
use super::stream::{CREATED, DISCONNECTED, wait_for};
use super::{EglStream, Format, Memory, Plane};

/// A stream's producer, from [`EglStream::producer`]. Dropping it disconnects it, which ends the stream.
///
/// It owns the memory of its frames, since CUDA forbids freeing that before the disconnection.
#[derive(Debug)]
pub struct Producer<'a, F> {
    stream: &'a EglStream,
    connection: Connection,
    allocations: Vec<Allocation>,
    size: [usize; 2],
    memory: Memory,
    patience: Duration,
    format: PhantomData<F>,
}

/// It stands before the allocations, so that it is dropped first.
#[derive(Debug)]
struct Connection {
    handle: Handle,
    context: Context,
}

impl<'a, F: Format> Producer<'a, F> {
    pub(super) fn connect(
        stream: &'a EglStream,
        size: [usize; 2],
        memory: Memory,
        patience: Duration,
    ) -> Result<Self> {
        F::plane_sizes(size)?;
        wait_for("a consumer", patience, || Ok((stream.state()? != CREATED).then_some(())))?;

        let context = Context::current()?;
        let [width, height] = size.map(|side| side as i32);
        let mut handle = ptr::null_mut();
        // SAFETY: the stream outlives the connection, and the call writes one handle.
        unsafe { calls::cuEGLStreamProducerConnect(&mut handle, stream.raw, width, height) }
            .result()?;
        let connection = Connection { handle, context };
        let allocations = Vec::new();
        Ok(Self { stream, connection, allocations, size, memory, patience, format: PhantomData })
    }

    /// Allocates one more frame. Two or three are enough, if they are used again when they return.
    pub fn new_frame(&mut self) -> Result<ProducerFrame<'_, F>> {
        let allocation = Allocation::new::<F>(self.connection.context, self.size, self.memory)?;
        let frame = allocation.frame;
        self.allocations.push(allocation);
        Ok(ProducerFrame { frame, connection: &mut self.connection, format: PhantomData })
    }

    /// Waits for the consumer to release a frame, and takes that back as the consumer left it.
    ///
    /// CUDA answers with a timeout until then, which compute-sanitizer's memcheck reports unless it is
    /// given `--report-api-errors no`.
    pub fn returned_frame(&mut self) -> Result<ProducerFrame<'_, F>> {
        let returned = wait_for("a released frame", self.patience, || self.try_to_take_back())?;
        self.connection.context.synchronize()?;
        let mut frames = self.allocations.iter().map(|allocation| allocation.frame);
        let frame = frames.find(|frame| frame.planes[0] == returned.planes[0]);
        let frame = frame.ok_or_else(|| {
            Error::other(format!(
                "the stream returned a frame that was not presented: {returned:?}"
            ))
        })?;
        Ok(ProducerFrame { frame, connection: &mut self.connection, format: PhantomData })
    }

    fn try_to_take_back(&self) -> Result<Option<EglFrame>> {
        let Connection { mut handle, context } = self.connection;
        let mut frame = EglFrame::default();
        context.enter(|| {
            // SAFETY: the producer is connected, and the call writes one frame.
            let status = unsafe {
                calls::cuEGLStreamProducerReturnFrame(&mut handle, &mut frame, ptr::null_mut())
            };
            match status.result() {
                Ok(()) => Ok(Some(frame)),
                Err(_) if self.stream.state()? == DISCONNECTED => {
                    Err(Error::other("the consumer left before it released a frame"))
                }
                Err(error) if error.code() == Code::LAUNCH_TIMEOUT => Ok(None),
                Err(error) => Err(error.into()),
            }
        })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.context.enter(|| {
            // SAFETY: it is connected, and no frame borrows it any more.
            Ok(unsafe { calls::cuEGLStreamProducerDisconnect(&mut self.handle) }.result()?)
        });
    }
}

/// A frame while the producer has it. One that is dropped stays allocated, and is not used again.
#[derive(Debug)]
pub struct ProducerFrame<'a, F> {
    frame: EglFrame,
    connection: &'a mut Connection,
    format: PhantomData<F>,
}

impl<F: Format> ProducerFrame<'_, F> {
    /// Its planes, in the order that the [`Format`] gives.
    pub fn planes(&mut self) -> Vec<Plane<'_, F::Texel>> {
        // SAFETY: the producer has made this frame and has it now, and the result borrows it.
        unsafe { planes_of::<F>(&self.frame, self.connection.context) }
    }

    /// Hands it to the consumer, once the context's work has ended. It waits while the stream is full.
    pub fn present(self) -> Result<()> {
        let Connection { handle, context } = self.connection;
        context.synchronize()?;
        context.enter(|| {
            // SAFETY: the producer is connected, and keeps the frame's memory until it no longer is.
            let status = unsafe {
                calls::cuEGLStreamProducerPresentFrame(handle, self.frame, ptr::null_mut())
            };
            Ok(status.result()?)
        })
    }
}
