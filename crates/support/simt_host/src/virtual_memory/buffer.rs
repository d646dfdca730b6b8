//! A range of addresses, and the memory that is mapped there.

use std::ops::{Deref, DerefMut};

use cuda_loader::calls;
use cuda_loader::layouts::{Location, MemoryAccess};
use cust::context::CurrentContext;
use cust::device::Device;
use cust::memory::{DevicePointer, DeviceSlice};
use simt::Element;

use super::{PhysicalMemory, Properties};
use crate::backend::Home;
use crate::error::{Context, Result, ensure};
use crate::{Gpu, peer};

/// Reserved addresses, with pieces of physical memory mapped side by side from their start.
///
/// Once it is [mapped](Self::map), [accessible](Self::grant_access) and [given a length](Self::resize),
/// it is a kernel's argument as a `DeviceBuffer` is. Dropping it waits for the devices that have access.
#[derive(Debug)]
pub struct VirtualBuffer<T: Element> {
    elements: DeviceSlice<T>,
    /// Where the addresses start. `elements` is lent out, and could be replaced.
    start: u64,
    reserved: usize,
    /// The size of each piece, and the device that it lies on.
    pieces: Vec<(usize, Device)>,
    /// The devices that have access.
    users: Vec<(Home, Device)>,
    home: Home,
}

impl<T: Element> VirtualBuffer<T> {
    /// Reserves addresses for at least `bytes`. They take no memory, so there can be far more of them
    /// than any device has. They are the same for every device of the driver that `gpu` belongs to.
    pub fn reserve(gpu: &Gpu, bytes: usize) -> Result<Self> {
        let rounded = bytes.checked_next_multiple_of(Properties::on(gpu)?.granularity()?);
        let reserved = rounded.unwrap_or(0);
        ensure!(reserved > 0, "{bytes} bytes of addresses cannot be reserved");
        let mut start = 0;
        gpu.home.enter(|| {
            // SAFETY: it writes one address.
            unsafe { calls::cuMemAddressReserve(&mut start, reserved, 0, 0, 0) }
                .result()
                .with_context(|| format!("reserving {reserved} bytes of addresses"))
        })?;
        // SAFETY: it has no elements.
        let elements = unsafe { DeviceSlice::from_raw_parts(DevicePointer::from_raw(start), 0) };
        Ok(Self {
            elements,
            start,
            reserved,
            pieces: Vec::new(),
            users: Vec::new(),
            home: gpu.home,
        })
    }

    /// Maps `memory` after the pieces that are there, which stay where they are. The devices that have
    /// access get it to this piece too.
    ///
    /// It takes the piece, since the same bytes at two addresses would escape the check for races.
    pub fn map(&mut self, memory: PhysicalMemory) -> Result<()> {
        self.require_same_driver(memory.home)?;
        let bytes = memory.bytes();
        let room = self.reserved - self.mapped_bytes();
        ensure!(
            bytes <= room,
            "a piece of {bytes} bytes does not fit in the {room} that are left of the buffer's addresses";
            fix "reserve more of them"
        );
        let owner = memory.owner()?;
        let address = self.start + self.mapped_bytes() as u64;
        self.home.enter(|| {
            // SAFETY: these addresses are reserved and unused, and the handle is alive.
            unsafe { calls::cuMemMap(address, bytes, 0, memory.handle, 0) }
                .result()
                .with_context(|| format!("mapping {bytes} bytes of physical memory"))?;
            let granted =
                self.users.iter().try_for_each(|&(_, user)| set_access(address, bytes, user));
            if granted.is_err() {
                // SAFETY: it has just been mapped, and nothing knows of it.
                let _ = unsafe { calls::cuMemUnmap(address, bytes) };
            }
            granted
        })?;
        self.pieces.push((bytes, owner));
        Ok(())
    }

    /// Lets `gpu` read and write all that is mapped, now or later. At first no device may, not even
    /// the one that the memory lies on.
    ///
    /// [Peer access](crate::peer::Access) does not extend to such memory, and is not needed for this. If
    /// `gpu` cannot be a peer of each piece's device, the error is [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn grant_access(&mut self, gpu: &Gpu) -> Result<()> {
        self.require_same_driver(gpu.home)?;
        self.pieces.iter().try_for_each(|&(_, owner)| peer::require_link(gpu, owner))?;
        if !self.pieces.is_empty() {
            self.home.enter(|| set_access(self.start, self.mapped_bytes(), gpu.device()))?;
        }
        if self.users.iter().all(|&(_, user)| user != gpu.device()) {
            self.users.push((gpu.home, gpu.device()));
        }
        Ok(())
    }

    /// How many elements the mapped memory has room for.
    pub fn capacity(&self) -> usize {
        self.mapped_bytes() / size_of::<T>().max(1)
    }

    /// Makes the buffer the first `len` elements of the mapped memory. Their contents do not change.
    pub fn resize(&mut self, len: usize) -> Result<()> {
        let capacity = self.capacity();
        ensure!(
            len <= capacity,
            "the buffer cannot have {len} elements, since memory for {capacity} is mapped";
            fix "map another piece first"
        );
        ensure!(!self.users.is_empty(), "no device has access to the buffer"; fix "call `grant_access` first");
        // SAFETY: that many are mapped until the buffer is dropped, and any bytes are valid elements.
        self.elements =
            unsafe { DeviceSlice::from_raw_parts(DevicePointer::from_raw(self.start), len) };
        Ok(())
    }

    fn mapped_bytes(&self) -> usize {
        self.pieces.iter().map(|(bytes, _)| bytes).sum()
    }

    fn require_same_driver(&self, other: Home) -> Result<()> {
        ensure!(
            other.backend.is(self.home.backend),
            "that device and the buffer belong to different drivers";
            fix "open the device with `open_sibling`"
        );
        Ok(())
    }
}

fn set_access(address: u64, bytes: usize, user: Device) -> Result<()> {
    let number = user.as_raw();
    let access =
        MemoryAccess { location: Location::device(number), flags: MemoryAccess::READ_WRITE };
    // SAFETY: it reads one description, and only adds a right.
    unsafe { calls::cuMemSetAccess(address, bytes, &access, 1) }
        .result()
        .with_context(|| format!("granting device {number} access to virtual memory"))
}

impl<T: Element> Deref for VirtualBuffer<T> {
    type Target = DeviceSlice<T>;

    fn deref(&self) -> &DeviceSlice<T> {
        &self.elements
    }
}

impl<T: Element> DerefMut for VirtualBuffer<T> {
    fn deref_mut(&mut self) -> &mut DeviceSlice<T> {
        &mut self.elements
    }
}

impl<T: Element> Drop for VirtualBuffer<T> {
    fn drop(&mut self) {
        // Unlike a free, unmapping does not promise to wait for the work that uses the memory.
        for (user, _) in &self.users {
            // If this fails, the device has stopped anyway.
            let _ = user.enter(|| Ok(CurrentContext::synchronize()?));
        }
        let _ = self.home.enter(|| {
            let mut address = self.start;
            for &(bytes, _) in &self.pieces {
                // SAFETY: `map` put this piece here, and the work on it has ended.
                unsafe { calls::cuMemUnmap(address, bytes) }.result()?;
                address += bytes as u64;
            }
            // SAFETY: `reserve` got these addresses, and nothing is mapped there any more.
            Ok(unsafe { calls::cuMemAddressFree(self.start, self.reserved) }.result()?)
        });
    }
}
