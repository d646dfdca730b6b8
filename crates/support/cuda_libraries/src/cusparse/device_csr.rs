//! A sparse matrix that the device can read.

use cust::memory::{DeviceBuffer, UnifiedBuffer};
use simt_host::Result;

use crate::csr::{RawCsr, validate};
use crate::workspace::uploaded;
use crate::{Csr, Real};

/// A [`Csr`] in the device's memory, or in managed memory. It does not change once it is made.
pub struct DeviceCsr<T: Real> {
    pub(crate) raw: RawCsr<T>,
    memory: Memory<T>,
}

/// What `raw` points into: the rows' starts and the columns, and the values.
enum Memory<T: Real> {
    Device { _indices: [DeviceBuffer<i32>; 2], values: DeviceBuffer<T> },
    Managed { _indices: [UnifiedBuffer<i32>; 2], values: UnifiedBuffer<T> },
}

impl<T: Real> DeviceCsr<T> {
    /// Copies `matrix` to the current device.
    pub fn upload(matrix: &Csr<T>) -> Result<Self> {
        let starts = uploaded(matrix.starts())?;
        let columns = uploaded(matrix.columns())?;
        let values = uploaded(matrix.values())?;
        let raw = RawCsr {
            starts: starts.as_device_ptr().as_ptr(),
            columns: columns.as_device_ptr().as_ptr(),
            values: values.as_device_ptr().as_ptr(),
            ..matrix.raw()
        };
        Ok(Self { raw, memory: Memory::Device { _indices: [starts, columns], values } })
    }

    /// Takes over arrays that the host has filled in managed memory. They are as for [`Csr::new`].
    pub fn from_managed(
        starts: UnifiedBuffer<i32>,
        columns: UnifiedBuffer<i32>,
        values: UnifiedBuffer<T>,
    ) -> Result<Self> {
        validate(&starts, &columns, values.len())?;
        let raw = RawCsr {
            side: starts.len() as i32 - 1,
            entries: values.len() as i32,
            starts: starts.as_ptr(),
            columns: columns.as_ptr(),
            values: values.as_ptr(),
        };
        Ok(Self { raw, memory: Memory::Managed { _indices: [starts, columns], values } })
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.raw.side as usize
    }

    /// Downloads the value of each entry.
    pub fn values(&self) -> Result<Vec<T>> {
        match &self.memory {
            Memory::Device { values, .. } => Ok(values.as_host_vec()?),
            Memory::Managed { values, .. } => Ok(values.to_vec()),
        }
    }
}
