//! The side that acquires frames and releases them.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ptr;
use std::time::Duration;

use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::EglFrame;
use simt_host::Result;

use super::context::Context;
use super::plane::{planes_of, require_format, size_of_frame};
use super::stream::{DISCONNECTED, NEW_FRAME_AVAILABLE, wait_for};
use super::{EglStream, Format, Plane};

/// A stream's consumer, from [`EglStream::consumer`]. Dropping it disconnects it, which ends the stream.
#[derive(Debug)]
pub struct Consumer<'a, F> {
    stream: &'a EglStream,
    connection: Handle,
    context: Context,
    patience: Duration,
    format: PhantomData<F>,
}

impl<'a, F: Format> Consumer<'a, F> {
    pub(super) fn connect(stream: &'a EglStream, patience: Duration) -> Result<Self> {
        let context = Context::current()?;
        let mut connection = ptr::null_mut();
        // SAFETY: the stream outlives the connection, and the call writes one handle.
        unsafe { calls::cuEGLStreamConsumerConnect(&mut connection, stream.raw) }.result()?;
        Ok(Self { stream, connection, context, patience, format: PhantomData })
    }

    /// Waits for the oldest frame in the stream. There is none once the producer has disconnected.
    pub fn acquire(&mut self) -> Result<Option<ConsumerFrame<'_, F>>> {
        let state = wait_for("a frame", self.patience, || {
            let state = self.stream.state()?;
            Ok(matches!(state, NEW_FRAME_AVAILABLE | DISCONNECTED).then_some(state))
        })?;
        if state == DISCONNECTED {
            return Ok(None);
        }
        let context = self.context;
        let mut acquired = context.enter(|| self.take_waiting_frame())?;
        context.enter(|| acquired.describe())?;
        context.synchronize()?;
        require_format::<F>(&acquired.frame)?;
        Ok(Some(acquired))
    }

    fn take_waiting_frame<'b>(&mut self) -> Result<ConsumerFrame<'b, F>> {
        const MICROSECONDS: u32 = 1_000_000;
        let Self { mut connection, context, .. } = *self;
        let mut resource = ptr::null_mut();
        let stream = ptr::null_mut();
        // SAFETY: the consumer is connected, and the call writes one handle.
        unsafe {
            calls::cuEGLStreamConsumerAcquireFrame(
                &mut connection,
                &mut resource,
                stream,
                MICROSECONDS,
            )
        }
        .result()?;
        let frame = EglFrame::default();
        Ok(ConsumerFrame { frame, resource, connection, context, consumer: PhantomData })
    }
}

impl<F> Drop for Consumer<'_, F> {
    fn drop(&mut self) {
        let _ = self.context.enter(|| {
            // SAFETY: it is connected, and no frame borrows it any more.
            Ok(unsafe { calls::cuEGLStreamConsumerDisconnect(&mut self.connection) }.result()?)
        });
    }
}

/// A frame while the consumer has it. Dropping it releases it too, and loses any error.
#[derive(Debug)]
pub struct ConsumerFrame<'a, F> {
    frame: EglFrame,
    resource: Handle,
    connection: Handle,
    context: Context,
    consumer: PhantomData<&'a mut F>,
}

impl<F: Format> ConsumerFrame<'_, F> {
    /// Its width and height, which the producer chose.
    pub fn size(&self) -> [usize; 2] {
        size_of_frame(&self.frame)
    }

    /// Its planes, in the order that the [`Format`] gives.
    pub fn planes(&mut self) -> Vec<Plane<'_, F::Texel>> {
        // SAFETY: `acquire` has checked the format, and the result borrows the frame.
        unsafe { planes_of::<F>(&self.frame, self.context) }
    }

    /// Hands it back to the producer, once the context's work has ended.
    pub fn release(self) -> Result<()> {
        ManuallyDrop::new(self).hand_back()
    }

    fn describe(&mut self) -> Result<()> {
        // SAFETY: the resource is an acquired frame, and the call writes one description.
        let status = unsafe {
            calls::cuGraphicsResourceGetMappedEglFrame(&mut self.frame, self.resource, 0, 0)
        };
        Ok(status.result()?)
    }
}

impl<F> ConsumerFrame<'_, F> {
    fn hand_back(&mut self) -> Result<()> {
        let Self { mut connection, resource, context, .. } = *self;
        context.synchronize()?;
        context.enter(|| {
            // SAFETY: this consumer has acquired the resource, and no plane borrows it any more.
            let status = unsafe {
                calls::cuEGLStreamConsumerReleaseFrame(&mut connection, resource, ptr::null_mut())
            };
            Ok(status.result()?)
        })
    }
}

impl<F> Drop for ConsumerFrame<'_, F> {
    fn drop(&mut self) {
        let _ = self.hand_back();
    }
}
