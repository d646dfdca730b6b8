//! Frames in either kind of memory. A kernel takes both alike.

use cust::memory::UnifiedBuffer;
use cust::prelude::*;
use harness::Result;
use simt::Element;
use simt_host::{Lent, LentReadOnly, Scope};

pub(crate) enum Memory<T: Element> {
    Device(DeviceBuffer<T>),
    /// The driver moves its pages to whichever side touches them. Where the GPU shares the host's
    /// memory, as on a Jetson, nothing moves at all.
    Managed(UnifiedBuffer<T>),
}

impl<T: Element> Memory<T> {
    pub(crate) fn from_slice(values: &[T], is_managed: bool) -> Result<Self> {
        Ok(match is_managed {
            true => Self::Managed(UnifiedBuffer::from_slice(values)?),
            false => Self::Device(DeviceBuffer::from_slice(values)?),
        })
    }

    pub(crate) fn poisoned(len: usize, is_managed: bool) -> Result<Self> {
        Ok(match is_managed {
            true => Self::Managed(UnifiedBuffer::new(&harness::poison_value(), len)?),
            false => Self::Device(harness::poisoned(len)?),
        })
    }

    pub(crate) fn lend<'scope>(&'scope mut self, scope: &Scope<'scope, '_>) -> Lent<'scope, T> {
        match self {
            Self::Device(buffer) => scope.lend(buffer),
            Self::Managed(buffer) => scope.lend(buffer),
        }
    }

    pub(crate) fn lend_read_only<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
    ) -> LentReadOnly<'scope, T> {
        match self {
            Self::Device(buffer) => scope.lend_read_only(buffer),
            Self::Managed(buffer) => scope.lend_read_only(buffer),
        }
    }

    pub(crate) fn to_vec(&self) -> Result<Vec<T>>
    where
        T: Default,
    {
        Ok(match self {
            Self::Device(buffer) => buffer.as_host_vec()?,
            Self::Managed(buffer) => buffer.to_vec(),
        })
    }
}
