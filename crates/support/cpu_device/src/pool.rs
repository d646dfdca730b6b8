//! Memory pools: their accounts, which devices may use them, and their sharing between processes.
//!
//! Only the figures follow a GPU's rules. Freed bytes are not handed out again, so that a stale
//! pointer is still recognised, and what a pool holds in reserve takes no room.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cuda_loader::calls::Handle;
use cuda_loader::layouts::{IpcHandle, MemoryAccess, PhysicalProperties, PoolProperties};
use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;
use simt_executor::{Allocation, Machine, Origin};

use crate::CpuDriver;
use crate::device::Device;
use crate::memory_file::{BLOCK, Content, MemoryFile};

pub(crate) const RELEASE_THRESHOLD: u32 = 4;
const RESERVED_BYTES: u32 = 5;

pub(crate) struct Pool {
    /// The number of the device whose memory it is.
    pub(crate) device: usize,
    /// Where the memory of a shareable pool is.
    pub(crate) file: Option<Arc<MemoryFile>>,
    threshold: AtomicU64,
    reserved: AtomicU64,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each with where it starts in the pool's file, if there is one. Some may have been freed.
    allocations: Vec<(Arc<Allocation>, usize)>,
    /// The other devices that have access, by number.
    peers: BTreeMap<usize, Arc<Machine>>,
}

impl State {
    fn used(&mut self) -> u64 {
        self.allocations.retain(|(allocation, _)| !allocation.is_freed());
        self.allocations
            .iter()
            .map(|(allocation, _)| allocation.buffer().bytes().len() as u64)
            .sum()
    }
}

impl Pool {
    pub(crate) fn new(device: usize, file: Option<Arc<MemoryFile>>) -> Arc<Self> {
        let (threshold, reserved, state) = Default::default();
        Arc::new(Self { device, file, threshold, reserved, state })
    }

    pub(crate) fn attribute(&self, attribute: u32) -> Result<u64, Refusal> {
        match attribute {
            RELEASE_THRESHOLD => Ok(self.threshold.load(Relaxed)),
            RESERVED_BYTES => Ok(self.reserved.load(Relaxed)),
            _ => Err(Refusal::Missing),
        }
    }

    pub(crate) fn set_threshold(&self, bytes: u64) {
        self.threshold.store(bytes, Relaxed);
    }

    pub(crate) fn is_imported(&self) -> bool {
        self.file.as_ref().is_some_and(|file| file.is_imported)
    }

    pub(crate) fn has_user(&self, device: usize) -> bool {
        device == self.device || self.state.lock().peers.contains_key(&device)
    }

    /// `owner` is the pool's device.
    pub(crate) fn allocate(&self, owner: &Device, bytes: usize) -> Result<usize, Refusal> {
        let mut state = self.state.lock();
        let (address, offset) = match &self.file {
            Some(file) => {
                let part = file.extend(bytes, owner)?;
                (file.allocate(part.clone(), owner, Origin::Pool)?, part.start)
            }
            None => (owner.allocate(bytes, Origin::Pool)?, 0),
        };
        self.note(&mut state, owner, address, offset)
    }

    fn note(
        &self,
        state: &mut State,
        owner: &Device,
        address: usize,
        offset: usize,
    ) -> Result<usize, Refusal> {
        let allocation =
            owner.machine.memory.find(address..address).or(Err(Code::INVALID_VALUE))?;
        state.peers.values().for_each(|peer| peer.memory.set_granted(&allocation, true));
        state.allocations.push((allocation, offset));
        self.reserved.fetch_max(state.used(), Relaxed);
        Ok(address)
    }

    /// Gives back what is unused and over the threshold, as a GPU does when the host waits for it.
    /// A shareable pool gives back nothing.
    pub(crate) fn release(&self) {
        if self.file.is_none() {
            let kept = self.threshold.load(Relaxed).max(self.state.lock().used());
            self.reserved.fetch_min(kept, Relaxed);
        }
    }

    /// What names the allocation at `address` to another process, if it is this pool's and can be shared.
    fn export(&self, address: usize) -> Option<IpcHandle> {
        let identity = self.file.as_ref()?.label.identity;
        let state = self.state.lock();
        let mut live = state.allocations.iter().filter(|(allocation, _)| !allocation.is_freed());
        let (allocation, offset) = live.find(|(allocation, _)| allocation.address() == address)?;
        let words = [identity, *offset as u64, allocation.buffer().bytes().len() as u64];
        let mut bytes = [0; 64];
        bytes[..24].copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        Some(IpcHandle(bytes))
    }

    /// The part of the pool's file that `handle` names, if that came from the pool that this one imports.
    fn part_named(&self, IpcHandle(bytes): IpcHandle) -> Option<(&Arc<MemoryFile>, Range<usize>)> {
        let word = |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let file = self.file.as_ref().filter(|file| file.label.identity == word(0))?;
        let start = word(1) as usize;
        let part = start..start.checked_add(word(2) as usize)?;
        (file.is_imported && start >= BLOCK).then_some((file, part))
    }
}

impl CpuDriver {
    pub(crate) fn pool(&self, handle: Handle) -> Result<Arc<Pool>, Refusal> {
        match self.default_pools.device(handle) {
            Some(number) => Ok(Arc::clone(&self.devices[number].pool)),
            None => self.pools.get(handle).or(Err(Code::INVALID_VALUE.into())),
        }
    }

    pub(crate) fn create_pool(&self, properties: &PoolProperties) -> Result<Handle, Refusal> {
        if properties.allocation_type != PhysicalProperties::PINNED {
            return Err(Code::INVALID_VALUE.into());
        }
        let owner = self.device_at(properties.location)?;
        let file = match properties.handle_types {
            0 => None,
            types => Some(MemoryFile::create(Content::Pool, owner, types, 0)?),
        };
        Ok(self.pools.insert(owner.new_pool(file)))
    }

    pub(crate) fn import_pool(&self, descriptor: i32, kind: u32) -> Result<Handle, Refusal> {
        let file = MemoryFile::import(Content::Pool, descriptor, kind)?;
        Ok(self.pools.insert(self.device(file.label.device)?.new_pool(Some(file))))
    }

    /// It holds for what is allocated already too. A pool's own device cannot lose its access.
    pub(crate) fn set_pool_access(&self, pool: &Pool, access: &MemoryAccess) -> Outcome {
        let (peer, is_granted) = self.rights(access)?;
        if peer.number == pool.device {
            return if is_granted { Ok(()) } else { Err(Code::INVALID_DEVICE.into()) };
        }
        let State { allocations, peers } = &mut *pool.state.lock();
        peers.remove(&peer.number);
        peers.extend(is_granted.then(|| (peer.number, Arc::clone(&peer.machine))));
        for (allocation, _) in allocations {
            peer.machine.memory.set_granted(allocation, is_granted);
        }
        Ok(())
    }

    pub(crate) fn export_from_pool(&self, address: usize) -> Result<IpcHandle, Refusal> {
        let mut pools = self.devices.iter().flat_map(|device| device.other_pools());
        Ok(pools.find_map(|pool| pool.export(address)).ok_or(Code::INVALID_VALUE)?)
    }

    pub(crate) fn import_into_pool(
        &self,
        pool: &Pool,
        handle: IpcHandle,
    ) -> Result<usize, Refusal> {
        let (file, part) = pool.part_named(handle).ok_or(Code::INVALID_VALUE)?;
        let owner = &self.devices[pool.device];
        let address = file.allocate(part.clone(), owner, Origin::Pool)?;
        pool.note(&mut pool.state.lock(), owner, address, part.start)
    }
}
