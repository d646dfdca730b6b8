//! Memory that has no address yet.

#[cfg(unix)]
use std::os::fd::{BorrowedFd, OwnedFd};

use cuda_loader::calls;
#[cfg(unix)]
use cuda_loader::layouts::handle_type::FILE_DESCRIPTOR;
use cuda_loader::layouts::{Location, PhysicalProperties};
use cust::device::Device;

use crate::backend::Home;
use crate::error::{Context, Result, ensure};
#[cfg(unix)]
use crate::shareable;
use crate::{Attribute, Gpu};

/// Where [`PhysicalMemory`] is to lie, and what it can do.
///
/// Each way to make one fails as [`Unsupported`](crate::ErrorKind::Unsupported) if the device lacks the feature.
#[derive(Clone, Copy, Debug)]
pub struct Properties {
    raw: PhysicalProperties,
    home: Home,
    device: Device,
}

impl Properties {
    /// Plain memory of `gpu`.
    pub fn on(gpu: &Gpu) -> Result<Self> {
        let raw = PhysicalProperties {
            allocation_type: PhysicalProperties::PINNED,
            location: Location::device(gpu.device().as_raw()),
            ..PhysicalProperties::default()
        };
        let plain = Self { raw, home: gpu.home, device: gpu.device() };
        ensure!(
            plain.has(Attribute::VirtualMemoryManagementSupported)?,
            unsupported "this device has no virtual memory management"
        );
        Ok(plain)
    }

    /// The same, for memory that can be [exported](PhysicalMemory::export) to other processes.
    #[cfg(unix)]
    pub fn shareable(mut self) -> Result<Self> {
        ensure!(
            self.has(Attribute::FileDescriptorHandlesSupported)?,
            unsupported "this device cannot share memory as a file descriptor"
        );
        self.raw.handle_types = FILE_DESCRIPTOR;
        Ok(self)
    }

    /// The same, for memory that the GPU may compress on its way to and from the L2 cache. That saves
    /// bandwidth, and no room. It is a request: see [`PhysicalMemory::is_compressible`].
    pub fn compressible(mut self) -> Result<Self> {
        ensure!(
            self.has(Attribute::GenericCompressionSupported)?,
            unsupported "this device has no compressible memory"
        );
        self.raw.compression = PhysicalProperties::COMPRESSIBLE;
        Ok(self)
    }

    /// The bytes that the size of such memory is a multiple of.
    pub fn granularity(self) -> Result<usize> {
        const MINIMUM: u32 = 0;
        let mut bytes = 0;
        self.home.enter(|| {
            // SAFETY: it reads the properties, and writes one size.
            Ok(unsafe { calls::cuMemGetAllocationGranularity(&mut bytes, &self.raw, MINIMUM) }
                .result()?)
        })?;
        Ok(bytes)
    }

    fn has(self, feature: Attribute) -> Result<bool> {
        self.home.enter(|| Ok(feature.of(self.device)? != 0))
    }
}

/// A piece of one device's memory, for [`VirtualBuffer::map`](super::VirtualBuffer::map).
#[derive(Debug)]
pub struct PhysicalMemory {
    pub(super) handle: u64,
    pub(super) home: Home,
    bytes: usize,
}

impl PhysicalMemory {
    /// Allocates `bytes`, which is a multiple of the [granularity](Properties::granularity). They hold garbage.
    pub fn new(properties: Properties, bytes: usize) -> Result<Self> {
        let granularity = properties.granularity()?;
        ensure!(
            bytes > 0 && bytes.is_multiple_of(granularity),
            "physical memory cannot have {bytes} bytes";
            fix "round its size up to a multiple of the granularity, which is {granularity}"
        );
        let mut handle = 0;
        properties.home.enter(|| {
            // SAFETY: it reads the properties, and writes one handle.
            unsafe { calls::cuMemCreate(&mut handle, bytes, &properties.raw, 0) }
                .result()
                .with_context(|| format!("allocating {bytes} bytes of physical memory"))
        })?;
        Ok(Self { handle, home: properties.home, bytes })
    }

    /// Its size.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether compression was granted. A GPU has it for only so much memory.
    pub fn is_compressible(&self) -> Result<bool> {
        Ok(self.properties()?.compression == PhysicalProperties::COMPRESSIBLE)
    }

    /// The device that it lies on.
    pub fn owner(&self) -> Result<Device> {
        let number = self.properties()?.location.device;
        self.home.enter(|| Ok(Device::get_device(number as u32)?))
    }

    fn properties(&self) -> Result<PhysicalProperties> {
        let mut properties = PhysicalProperties::default();
        self.home.enter(|| {
            // SAFETY: the handle is alive, and the call writes one set of properties.
            Ok(unsafe {
                calls::cuMemGetAllocationPropertiesFromHandle(&mut properties, self.handle)
            }
            .result()?)
        })?;
        Ok(properties)
    }
}

/// A descriptor reaches another process over a Unix socket, or by inheritance. The memory lasts until
/// every process has let go of it, so none has to outlive another.
#[cfg(unix)]
impl PhysicalMemory {
    /// What another process needs for [`import`](Self::import), beside the size.
    pub fn export(&self) -> Result<OwnedFd> {
        ensure!(
            self.properties()?.handle_types & FILE_DESCRIPTOR != 0,
            "this memory cannot be exported";
            fix "make it with properties that are `shareable`"
        );
        // SAFETY: the handle is alive, and for this type the call writes a new descriptor.
        let export = || unsafe {
            shareable::exported(|place| {
                calls::cuMemExportToShareableHandle(place, self.handle, FILE_DESCRIPTOR, 0)
            })
        };
        self.home.enter(export).context("exporting physical memory")
    }

    /// Memory of `bytes` that has been exported, on any device of the driver that `gpu` belongs to.
    ///
    /// # Safety
    ///
    /// It has that size. Nothing writes it through one mapping, in any process, while a kernel has it
    /// as a `View` through another.
    pub unsafe fn import(gpu: &Gpu, descriptor: BorrowedFd<'_>, bytes: usize) -> Result<Self> {
        let Properties { home, .. } = Properties::on(gpu)?.shareable()?;
        let mut handle = 0;
        home.enter(|| {
            // SAFETY: it writes one handle, and refuses a descriptor that is not of physical memory.
            shareable::imported(descriptor, |shared| unsafe {
                calls::cuMemImportFromShareableHandle(&mut handle, shared, FILE_DESCRIPTOR)
            })
            .context("importing another process's memory")
        })?;
        Ok(Self { handle, home, bytes })
    }
}

impl Drop for PhysicalMemory {
    fn drop(&mut self) {
        // SAFETY: this is the handle's only owner. A mapping keeps the memory by itself.
        let _ = self.home.enter(|| Ok(unsafe { calls::cuMemRelease(self.handle) }.result()?));
    }
}
