//! Where kernels find the bodies.

use cust::memory::LockedBuffer;
use cust::prelude::*;
use harness::Result;
use simt::Element;
use simt_host::{Lent, Scope};

/// A buffer in either of the places that `--host-mem` chooses between.
pub enum Memory<T: Element> {
    /// The GPU's own memory.
    Device(DeviceBuffer<T>),
    /// Pinned host memory, which a kernel reaches over the bus. This is also called zero-copy.
    Host(LockedBuffer<T>),
}

impl<T: Element + Default> Memory<T> {
    pub(crate) fn new(elements: &[T], is_on_host: bool) -> Result<Self> {
        Ok(if is_on_host {
            Self::Host(LockedBuffer::from_slice(elements)?)
        } else {
            Self::Device(DeviceBuffer::from_slice(elements)?)
        })
    }

    /// Lends it to `scope`, for its launches.
    pub fn lend<'scope>(&'scope mut self, scope: &Scope<'scope, '_>) -> Lent<'scope, T> {
        match self {
            Self::Device(buffer) => scope.lend(buffer),
            Self::Host(buffer) => scope.lend(buffer),
        }
    }

    pub(crate) fn read(&self) -> Result<Vec<T>> {
        match self {
            Self::Device(buffer) => Ok(buffer.as_host_vec()?),
            Self::Host(buffer) => Ok(buffer.to_vec()),
        }
    }

    pub(crate) fn write(&mut self, elements: &[T]) -> Result<()> {
        match self {
            Self::Device(buffer) => buffer.copy_from(elements)?,
            Self::Host(buffer) => buffer.copy_from_slice(elements),
        }
        Ok(())
    }
}
