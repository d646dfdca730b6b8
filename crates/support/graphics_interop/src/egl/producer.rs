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
/// The frames that still wait in the stream are then lost, so first take each back with
/// [`returned_frame`](Self::returned_frame). Their memory is freed with the stream.
#[derive(Debug)]
pub struct Producer<'a, F> {
    stream: &'a EglStream,
    connection: Connection,
    size: [usize; 2],
    memory: Memory,
    patience: Duration,
    format: PhantomData<F>,
}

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
        Ok(Self { stream, connection, size, memory, patience, format: PhantomData })
    }

    /// Allocates one more frame. Two or three are enough, if they are used again when they return.
    pub fn new_frame(&mut self) -> Result<ProducerFrame<'_, F>> {
        let allocation = Allocation::new::<F>(self.connection.context, self.size, self.memory)?;
        let frame = allocation.frame;
        self.stream.allocations.borrow_mut().push(allocation);
        Ok(ProducerFrame { frame, connection: &mut self.connection, format: PhantomData })
    }

    /// Waits for the consumer to release a frame, and takes that back as the consumer left it.
    ///
    /// CUDA answers with a timeout until then, which compute-sanitizer's memcheck reports unless it is
    /// given `--report-api-errors no`.
    pub fn returned_frame(&mut self) -> Result<ProducerFrame<'_, F>> {
        let returned = wait_for("a released frame", self.patience, || self.try_to_take_back())?;
        self.connection.context.synchronize()?;
        let allocations = self.stream.allocations.borrow();
        let mut frames = allocations.iter().map(|allocation| allocation.frame);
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

    /// Hands it to the consumer, once the context's work has ended.
    ///
    /// While the stream is full, the driver waits with no time limit. A producer that makes no more frames
    /// than the stream has room for never meets that.
    pub fn present(self) -> Result<()> {
        let Connection { handle, context } = self.connection;
        context.synchronize()?;
        context.enter(|| {
            // SAFETY: the producer is connected, and the stream keeps the frame's memory.
            let status = unsafe {
                calls::cuEGLStreamProducerPresentFrame(handle, self.frame, ptr::null_mut())
            };
            Ok(status.result()?)
        })
    }
}
