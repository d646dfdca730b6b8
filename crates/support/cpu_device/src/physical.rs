//! Physical memory, which has no address until it is mapped.

use std::sync::Arc;

use cuda_loader::calls::Handle;
use cuda_loader::layouts::{Location, PhysicalProperties};
use cuda_loader::{Code, Refusal};
use simt_executor::Origin;

use crate::CpuDriver;
use crate::device::Device;
use crate::memory_file::{BLOCK, Content, MemoryFile};

/// What sizes and addresses are multiples of, as on a GPU.
pub(crate) const GRANULARITY: usize = 2 << 20;

/// It lasts while a handle or a mapping does.
pub(crate) struct Physical {
    pub(crate) file: Arc<MemoryFile>,
    pub(crate) bytes: usize,
    owner: Arc<Device>,
    /// The allocation by which it counts against its owner's memory. The program never learns of it.
    address: usize,
}

impl Physical {
    fn new(file: Arc<MemoryFile>, owner: &Arc<Device>) -> Result<Self, Refusal> {
        let part = BLOCK..file.len();
        let address = file.allocate(part.clone(), owner, Origin::Device)?;
        Ok(Self { file, bytes: part.len(), owner: Arc::clone(owner), address })
    }

    pub(crate) fn properties(&self) -> PhysicalProperties {
        let label = self.file.label;
        PhysicalProperties {
            allocation_type: PhysicalProperties::PINNED,
            handle_types: label.handle_types,
            location: Location::device(label.device),
            compression: label.compression as u8,
            ..PhysicalProperties::default()
        }
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        // It cannot fail: nothing else knows the address.
        let _ = self.owner.machine.memory.free(self.address, Origin::Device);
    }
}

/// The driver's calls take these handles as integers.
pub(crate) fn handle(memory: u64) -> Handle {
    std::ptr::without_provenance_mut(memory as usize)
}

impl CpuDriver {
    /// The device that memory with these `properties` would be on.
    pub(crate) fn owner_for(
        &self,
        properties: &PhysicalProperties,
    ) -> Result<&Arc<Device>, Refusal> {
        if properties.allocation_type != PhysicalProperties::PINNED {
            return Err(Code::INVALID_VALUE.into());
        }
        self.device_at(properties.location)
    }

    /// Compression is a hint. It is granted where the card would have it, and changes nothing.
    pub(crate) fn create_physical(
        &self,
        bytes: usize,
        properties: &PhysicalProperties,
    ) -> Result<u64, Refusal> {
        let owner = self.owner_for(properties)?;
        if bytes == 0 || !bytes.is_multiple_of(GRANULARITY) {
            let problem = format_args!("physical memory of {bytes} bytes is asked for");
            return Err(self.misuse(problem, "round the size up to a multiple of the granularity"));
        }
        let compression = if self.config.profile.compresses() { properties.compression } else { 0 };
        let file =
            MemoryFile::create(Content::Physical, owner, properties.handle_types, compression)?;
        file.extend(bytes, owner)?;
        Ok(self.physical.insert(Physical::new(file, owner)?).addr() as u64)
    }

    pub(crate) fn import_physical(&self, descriptor: i32, kind: u32) -> Result<u64, Refusal> {
        let file = MemoryFile::import(Content::Physical, descriptor, kind)?;
        let owner = self.device(file.label.device)?;
        Ok(self.physical.insert(Physical::new(file, owner)?).addr() as u64)
    }

    pub(crate) fn physical(&self, memory: u64) -> Result<Arc<Physical>, Refusal> {
        self.physical.get(handle(memory)).or(Err(Code::INVALID_VALUE.into()))
    }
}
