//! Device memory and events that several processes share.
//!
//! One process makes the object and sends its handle, as a line of text, to the others, which open it.
//! The maker must keep the object until they have all dropped theirs, and cannot open its own.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use cuda_loader::layouts::IpcHandle;
use cuda_loader::{DriverError, calls};
use cust::context::CurrentContext;
use cust::memory::{CopyDestination, DeviceBuffer, DevicePointer, DeviceSlice};
use cust::stream::Stream;
use simt::Element;

use crate::attribute::driver_version;
use crate::backend::{Backend, Home};
use crate::error::{Context, Result, ensure};
use crate::{Attribute, Error, ErrorKind};

/// Names a [`SharedBuffer`], an [`Event`] or a [`PoolBuffer`](crate::PoolBuffer) to another process. It
/// prints and parses as one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle {
    pub(crate) raw: IpcHandle,
    /// The size of a buffer, and 0 for an event.
    pub(crate) bytes: usize,
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.bytes)?;
        self.raw
            .0
            .as_chunks()
            .0
            .iter()
            .try_for_each(|&part| write!(f, "-{:x}", u128::from_le_bytes(part)))
    }
}

impl FromStr for Handle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parse = || {
            let (bytes, parts) = text.trim().split_once('-')?;
            let parts = parts
                .split('-')
                .map(|part| u128::from_str_radix(part, 16).ok().map(u128::to_le_bytes));
            let raw = parts.collect::<Option<Vec<_>>>()?.concat().try_into().ok()?;
            Some(Self { raw: IpcHandle(raw), bytes: bytes.parse().ok()? })
        };
        let problem = || format!("{text:?} is no IPC handle; give one as its maker printed it");
        parse().ok_or_else(|| Error::new(ErrorKind::InvalidArgument, problem()))
    }
}

/// Device memory that other processes can open.
#[derive(Debug)]
pub struct SharedBuffer<T: Element>(DeviceBuffer<T>);

impl<T: Element> SharedBuffer<T> {
    /// Allocates a copy of `values`, which are not empty, and waits until it is there.
    pub fn from_slice(values: &[T]) -> Result<Self> {
        ensure!(size_of_val(values) > 0, "an empty buffer cannot be shared");
        let mut buffer = match Backend::current().cpu() {
            Some(driver) => {
                let address = driver.allocate_shareable(size_of_val(values));
                let address =
                    address.map_err(|refusal| DriverError { call: "cuMemAlloc_v2", refusal })?;
                // SAFETY: the allocation has that many elements, and is freed as any other is.
                unsafe {
                    DeviceBuffer::from_raw_parts(DevicePointer::from_raw(address), values.len())
                }
            }
            // SAFETY: it is filled below.
            None => unsafe { DeviceBuffer::uninitialized(values.len()) }?,
        };
        buffer.copy_from(values)?;
        // Another process's streams would not wait for the copy.
        CurrentContext::synchronize()?;
        Ok(Self(buffer))
    }

    /// What another process needs for [`OpenedBuffer::open`].
    pub fn handle(&self) -> Result<Handle> {
        let mut raw = IpcHandle([0; 64]);
        // SAFETY: it writes one handle.
        unsafe { calls::cuIpcGetMemHandle(&mut raw, self.0.as_device_ptr().as_raw()) }.result()?;
        Ok(Handle { raw, bytes: self.0.len() * size_of::<T>() })
    }
}

/// Another process's [`SharedBuffer`], mapped into this one. Dropping it waits for the device.
#[derive(Debug)]
pub struct OpenedBuffer<T: Element>(DeviceSlice<T>, Home);

impl<T: Element> OpenedBuffer<T> {
    /// Maps the buffer for the current device.
    ///
    /// # Safety
    ///
    /// `handle` is unchanged from [`SharedBuffer::handle`], and that buffer outlives the result.
    pub unsafe fn open(handle: Handle) -> Result<Self> {
        const LAZY_PEER_ACCESS: u32 = 1;
        ensure!(handle.bytes > 0, "that is the handle of an event, and not of a buffer");
        let mut address = 0;
        // SAFETY: it writes one address.
        unsafe { calls::cuIpcOpenMemHandle_v2(&mut address, handle.raw, LAZY_PEER_ACCESS) }
            .result()
            .context("opening another process's buffer")?;
        let len = handle.bytes / size_of::<T>().max(1);
        // SAFETY: the caller vouches for the size, and any bytes are valid elements.
        let elements =
            unsafe { DeviceSlice::from_raw_parts(DevicePointer::from_raw(address), len) };
        Ok(Self(elements, Home::current()?))
    }
}

impl<T: Element> Drop for OpenedBuffer<T> {
    fn drop(&mut self) {
        let address = self.0.as_device_ptr().as_raw();
        // SAFETY: `open` mapped this address, and the work on it has ended.
        self.1.release_when_idle(|| unsafe { calls::cuIpcCloseMemHandle(address) });
    }
}

macro_rules! as_slices {
    ($($buffer:ident)*) => {$(
        impl<T: Element> Deref for $buffer<T> {
            type Target = DeviceSlice<T>;

            fn deref(&self) -> &DeviceSlice<T> {
                &self.0
            }
        }

        impl<T: Element> DerefMut for $buffer<T> {
            fn deref_mut(&mut self) -> &mut DeviceSlice<T> {
                &mut self.0
            }
        }
    )*};
}
as_slices!(SharedBuffer OpenedBuffer);

/// An event that one process records and another waits for. It has no time.
///
/// A wait is for the latest recording that has been *queued*, so the recording process must say by
/// other means, such as a pipe, when it has done that.
#[derive(Debug)]
pub struct Event(calls::Handle);

impl Event {
    /// An event of this process.
    pub fn new() -> Result<Self> {
        const UNTIMED_INTERPROCESS: u32 = 2 | 4;
        let can_tell = driver_version()? >= (12, 0);
        ensure!(
            !can_tell || Attribute::IpcEventSupported.of(CurrentContext::get_device()?)? != 0,
            unsupported "this device cannot share events between processes"
        );
        let mut event = std::ptr::null_mut();
        // SAFETY: it writes one handle.
        unsafe { calls::cuEventCreate(&mut event, UNTIMED_INTERPROCESS) }.result()?;
        Ok(Self(event))
    }

    /// What another process needs for [`open`](Self::open).
    pub fn handle(&self) -> Result<Handle> {
        let mut raw = IpcHandle([0; 64]);
        // SAFETY: it writes one handle.
        unsafe { calls::cuIpcGetEventHandle(&mut raw, self.0) }.result()?;
        Ok(Handle { raw, bytes: 0 })
    }

    /// Another process's event.
    ///
    /// # Safety
    ///
    /// `handle` is unchanged from [`handle`](Self::handle), and that event outlives the result.
    pub unsafe fn open(handle: Handle) -> Result<Self> {
        ensure!(handle.bytes == 0, "that is the handle of a buffer, and not of an event");
        let mut event = std::ptr::null_mut();
        // SAFETY: it writes one handle, and the caller vouches for the other.
        unsafe { calls::cuIpcOpenEventHandle(&mut event, handle.raw) }
            .result()
            .context("opening another process's event")?;
        Ok(Self(event))
    }

    /// Marks the end of the work that `stream` has now.
    pub fn record(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the event and the stream are alive.
        Ok(unsafe { calls::cuEventRecord(self.0, stream.as_inner().cast()) }.result()?)
    }

    /// Makes the later work of `stream` wait for the latest recording. The host goes on.
    pub fn hold_up(&self, stream: &Stream) -> Result<()> {
        // SAFETY: the stream and the event are alive.
        Ok(unsafe { calls::cuStreamWaitEvent(stream.as_inner().cast(), self.0, 0) }.result()?)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this is its only owner in this process, and the driver lets queued waits finish.
        let _ = unsafe { calls::cuEventDestroy_v2(self.0) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_handle_survives_being_text_and_other_text_is_refused() {
        let handle = Handle {
            raw: IpcHandle(std::array::from_fn(|i| (i * 37 % 5 * 60) as u8)),
            bytes: 4096,
        };
        assert_eq!(format!("{handle}\r\n").parse::<Handle>().unwrap(), handle);
        for text in ["", "4096", "4096-1-2-3", "4096-1-2-3-4-5", "x-1-2-3-4"] {
            assert!(text.parse::<Handle>().is_err(), "{text}");
        }
    }
}
