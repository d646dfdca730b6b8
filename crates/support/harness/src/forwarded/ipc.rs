//! [`simt_host::ipc`], with errors of `anyhow`.

use std::fmt;
use std::str::FromStr;

use anyhow::Result;
use cust::memory::DeviceSlice;
use cust::stream::Stream;
use simt::Element;
use simt_host::ipc;

use crate::failure::lift;

wrapper!(#[derive(Clone, Copy, Debug, PartialEq, Eq)] Handle [] []: ipc::Handle);

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Handle {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(Self).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] SharedBuffer [T: Element] [T]: ipc::SharedBuffer<T> => DeviceSlice<T>);

impl<T: Element> SharedBuffer<T> {
    pub fn from_slice(values: &[T]) -> Result<Self> {
        ipc::SharedBuffer::from_slice(values).map(Self).map_err(lift)
    }

    pub fn handle(&self) -> Result<Handle> {
        self.0.handle().map(Handle).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] OpenedBuffer [T: Element] [T]: ipc::OpenedBuffer<T> => DeviceSlice<T>);

impl<T: Element> OpenedBuffer<T> {
    pub unsafe fn open(handle: Handle) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { ipc::OpenedBuffer::open(handle.0) }.map(Self).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] Event [] []: ipc::Event);

impl Event {
    pub fn new() -> Result<Self> {
        ipc::Event::new().map(Self).map_err(lift)
    }

    pub fn handle(&self) -> Result<Handle> {
        self.0.handle().map(Handle).map_err(lift)
    }

    pub unsafe fn open(handle: Handle) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { ipc::Event::open(handle.0) }.map(Self).map_err(lift)
    }

    pub fn record(&self, stream: &Stream) -> Result<()> {
        self.0.record(stream).map_err(lift)
    }

    pub fn hold_up(&self, stream: &Stream) -> Result<()> {
        self.0.hold_up(stream).map_err(lift)
    }
}
