//! The pools that stream-ordered allocations come from.

mod buffer;
#[cfg(unix)]
mod sharing;

pub use buffer::PoolBuffer;
use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{
    Location, MemoryAccess, PhysicalProperties, PoolProperties, handle_type,
};
use cust::device::Device;

use crate::backend::Home;
use crate::error::{Context, Result, ensure};
use crate::{Attribute, Gpu, peer};

const RELEASE_THRESHOLD: u32 = 4;
const RESERVED_BYTES: u32 = 5;

/// A pool of one device's memory. It keeps what is freed, to hand it out again without the system.
///
/// ```
/// # use cust::prelude::*;
/// # use simt_host::{Gpu, MemoryPool, Target};
/// # let gpu = Gpu::open(Target::cpu())?;
/// let pool = MemoryPool::new(&gpu)?;
/// let stream = Stream::new(StreamFlags::DEFAULT, None)?;
/// let mut values = pool.allocate::<u32>(3, &stream)?;
/// values.copy_from(&[1, 2, 3])?;
/// assert_eq!(values.as_host_vec()?, [1, 2, 3]);
/// # Ok::<(), simt_host::Error>(())
/// ```
#[derive(Debug)]
pub struct MemoryPool {
    handle: Handle,
    home: Home,
    /// The device whose memory it is.
    owner: Device,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(not(unix), allow(dead_code))]
enum Kind {
    Default,
    Private,
    Shareable,
    Imported,
}

impl MemoryPool {
    /// The default pool of `gpu`, which is behind cust's `uninitialized_async` and `drop_async`.
    ///
    /// If the device has no pools, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn default_of(gpu: &Gpu) -> Result<Self> {
        Self::get(gpu, Kind::Default, |pool| {
            // SAFETY: it writes one handle.
            Ok(unsafe { calls::cuDeviceGetDefaultMemPool(pool, gpu.device().as_raw()) }.result()?)
        })
    }

    /// A new pool on `gpu`, with settings and access rights of its own.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Self::get(gpu, Kind::Private, |pool| create(pool, gpu.device(), handle_type::NONE))
    }

    /// Has `fetch` write the handle of a pool of `gpu`.
    fn get(gpu: &Gpu, kind: Kind, fetch: impl FnOnce(&mut Handle) -> Result<()>) -> Result<Self> {
        let mut handle = std::ptr::null_mut();
        gpu.home.enter(|| {
            let supported = Attribute::MemoryPoolsSupported.of(gpu.device())?;
            ensure!(supported != 0, unsupported "this device has no stream-ordered allocator");
            fetch(&mut handle)
        })?;
        Ok(Self { handle, home: gpu.home, owner: gpu.device(), kind })
    }

    /// Lets the kernels of `gpu` use all that the pool has allocated, and will.
    ///
    /// [Peer access](crate::peer::Access) does not extend to pools, and is not needed for this. If the
    /// two devices cannot be peers, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn grant_access(&self, gpu: &Gpu) -> Result<()> {
        let location = self.location_of(gpu)?;
        peer::require_link(gpu, self.owner)?;
        let access = MemoryAccess { location, flags: MemoryAccess::READ_WRITE };
        // SAFETY: the pool is alive, and it reads one description.
        let grant = || Ok(unsafe { calls::cuMemPoolSetAccess(self.handle, &access, 1) }.result()?);
        self.home.enter(grant).context("granting access to a pool")
    }

    /// Whether the kernels of `gpu` may use the pool's memory. Those of its own device always may.
    pub fn has_access(&self, gpu: &Gpu) -> Result<bool> {
        let mut location = self.location_of(gpu)?;
        let mut flags = MemoryAccess::NONE;
        self.home.enter(|| {
            // SAFETY: the pool is alive, and the call reads one location and writes one integer.
            Ok(unsafe { calls::cuMemPoolGetAccess(&mut flags, self.handle, &mut location) }
                .result()?)
        })?;
        Ok(flags == MemoryAccess::READ_WRITE)
    }

    fn location_of(&self, gpu: &Gpu) -> Result<Location> {
        ensure!(
            gpu.home.backend.is(self.home.backend),
            "the device and the pool belong to different drivers";
            fix "open the device with `open_sibling`"
        );
        Ok(Location::device(gpu.device().as_raw()))
    }

    /// Lets the pool keep this much when the host synchronises. Unused memory beyond it goes back to
    /// the system then, and is slow to get again. It starts at 0.
    pub fn set_release_threshold(&self, mut bytes: u64) -> Result<()> {
        let value = (&raw mut bytes).cast();
        self.home.enter(|| {
            // SAFETY: the pool is alive, and the threshold is a `u64`.
            Ok(unsafe { calls::cuMemPoolSetAttribute(self.handle, RELEASE_THRESHOLD, value) }
                .result()?)
        })
    }

    /// What [`set_release_threshold`](Self::set_release_threshold) last set.
    pub fn release_threshold(&self) -> Result<u64> {
        self.bytes(RELEASE_THRESHOLD)
    }

    /// How much of the device's memory the pool holds, whether allocated or not.
    pub fn reserved_bytes(&self) -> Result<u64> {
        self.bytes(RESERVED_BYTES)
    }

    fn bytes(&self, attribute: u32) -> Result<u64> {
        let mut bytes = 0u64;
        let value = (&raw mut bytes).cast();
        self.home.enter(|| {
            // SAFETY: every attribute that counts bytes writes one `u64`.
            Ok(unsafe { calls::cuMemPoolGetAttribute(self.handle, attribute, value) }.result()?)
        })?;
        Ok(bytes)
    }
}

fn create(pool: &mut Handle, device: Device, handle_types: u32) -> Result<()> {
    let properties = PoolProperties {
        allocation_type: PhysicalProperties::PINNED,
        handle_types,
        location: Location::device(device.as_raw()),
        ..PoolProperties::default()
    };
    // SAFETY: it reads the properties, and writes one handle.
    unsafe { calls::cuMemPoolCreate(pool, &properties) }.result().context("making a memory pool")
}

impl Drop for MemoryPool {
    fn drop(&mut self) {
        if self.kind != Kind::Default {
            // SAFETY: this is the pool's only owner, and the driver lets queued frees finish.
            let _ =
                self.home.enter(|| Ok(unsafe { calls::cuMemPoolDestroy(self.handle) }.result()?));
        }
    }
}
