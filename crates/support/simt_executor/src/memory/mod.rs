//! Device memory: host memory with a ledger of what is alive, freed and written.

mod allocation;
mod storage;

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

pub use allocation::{Allocation, MemoryError, Origin};
use parking_lot::RwLock;
pub(crate) use storage::Storage;
pub use storage::{POISON, page_bytes};

/// Freed memory is held back up to this many bytes, so that a stale pointer finds a freed
/// allocation and not its successor.
const QUARANTINE_BYTES: usize = 32 << 20;

/// Keeps the bytes of an allocation from going back to the system, even once it is freed.
#[derive(Clone, Debug)]
pub struct Lease {
    _storage: Arc<Storage>,
}

/// The memory of one device.
#[derive(Debug)]
pub struct Memory {
    capacity: usize,
    track_writes: bool,
    ledger: Arc<RwLock<Ledger>>,
    /// The ledgers of the devices whose memory this one's kernels may use too.
    peers: RwLock<Vec<Arc<RwLock<Ledger>>>>,
    /// The allocations of other devices' pools that they may use.
    granted: RwLock<Vec<Arc<Allocation>>>,
}

#[derive(Debug, Default)]
struct Ledger {
    /// By address. A freed allocation stays, without storage, until its address is used again.
    allocations: BTreeMap<usize, (Arc<Allocation>, Option<Arc<Storage>>)>,
    quarantine: VecDeque<Arc<Storage>>,
    quarantined: usize,
    /// Live bytes, by [`Origin`]. Mapped memory takes none.
    used: [usize; Origin::Mapped as usize],
    has_used_heap: bool,
    /// The arrays in constant memory, by name and size.
    constants: BTreeMap<(&'static str, usize), usize>,
}

impl Memory {
    pub(crate) fn new(capacity: usize, track_writes: bool) -> Self {
        let (ledger, peers, granted) = Default::default();
        Self { capacity, track_writes, ledger, peers, granted }
    }

    /// The size of the device's memory in bytes.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// The bytes that are not allocated.
    pub fn available(&self) -> usize {
        self.capacity - self.ledger.read().used.iter().sum::<usize>()
    }

    /// The bytes that live allocations of one origin take.
    pub fn used(&self, origin: Origin) -> usize {
        self.ledger.read().used.get(origin as usize).copied().unwrap_or(0)
    }

    /// Whether a kernel has ever allocated, after which the heap's size is fixed.
    pub fn has_used_heap(&self) -> bool {
        self.ledger.read().has_used_heap
    }

    /// Allocates poisoned memory and returns its address, or `None` if there is no room.
    pub fn allocate(&self, size: usize, origin: Origin) -> Option<usize> {
        self.allocate_within(size, origin, self.capacity)
    }

    pub(crate) fn allocate_within(
        &self,
        size: usize,
        origin: Origin,
        limit: usize,
    ) -> Option<usize> {
        let mut ledger = self.ledger.write();
        let room = self.capacity - ledger.used.iter().sum::<usize>();
        if size > room.min(limit.saturating_sub(*ledger.used.get(origin as usize)?)) {
            return None;
        }
        let storage = match origin {
            // Whole pages, so that the host can be kept out of them.
            Origin::Managed if self.track_writes => {
                Storage::new(size.checked_next_multiple_of(page_bytes())?, page_bytes())
            }
            // The alignments that CUDA promises.
            Origin::Heap => Storage::new(size, 16),
            _ => Storage::new(size, 256),
        }?;
        ledger.has_used_heap |= origin == Origin::Heap;
        let address = storage.address();
        let allocation = Allocation::new(address..address + size, origin, self.track_writes);
        ledger.record(allocation, Some(storage));
        ledger.used[origin as usize] += size;
        Some(address)
    }

    /// Makes an allocation of `bytes`, which last as long as `keeper` does, or gives `None` if there
    /// is no room. Another process may write them, so they all count as written.
    pub fn adopt(
        &self,
        keeper: Box<dyn Any + Send + Sync>,
        bytes: Range<usize>,
        origin: Origin,
    ) -> Option<usize> {
        let mut ledger = self.ledger.write();
        if bytes.len() > self.capacity - ledger.used.iter().sum::<usize>() {
            return None;
        }
        let storage = Storage::kept_by(keeper, bytes.clone())?;
        *ledger.used.get_mut(origin as usize)? += bytes.len();
        ledger.record(Allocation::new(bytes.clone(), origin, false), Some(storage));
        Some(bytes.start)
    }

    /// Lets kernels use `bytes`, which their owner keeps alive until it calls [`unmap`](Self::unmap).
    pub fn map(&self, bytes: Range<usize>) {
        self.ledger.write().record(Allocation::new(bytes, Origin::Mapped, false), None);
    }

    /// Ends the mapping that starts at `address`, if there is one.
    pub fn unmap(&self, address: usize) {
        if let Some((allocation, _)) = self.ledger.read().allocations.get(&address)
            && allocation.origin == Origin::Mapped
        {
            allocation.freed.store(true, Relaxed);
        }
    }

    /// The address of an array in constant memory. It is made, full of zeros, on first use.
    pub fn constant(&self, name: &'static str, size: usize) -> Option<usize> {
        if let Some(&address) = self.ledger.read().constants.get(&(name, size)) {
            return Some(address);
        }
        let address = self.allocate(size, Origin::Device)?;
        // SAFETY: these bytes have just been allocated, and nobody else knows their address.
        unsafe { std::ptr::with_exposed_provenance_mut::<u8>(address).write_bytes(0, size) };
        // If another thread was quicker, its array is the one.
        Some(*self.ledger.write().constants.entry((name, size)).or_insert(address))
    }

    /// Closes the allocation that starts at `address` to new work, ahead of [`free`](Self::free).
    pub fn retire(&self, address: usize) -> Result<Lease, MemoryError> {
        let ledger = self.ledger.read();
        let Some((allocation, Some(storage))) = ledger.allocations.get(&address) else {
            return Err(MemoryError::NotOwned);
        };
        if allocation.retired.swap(true, Relaxed) {
            return Err(MemoryError::Freed(allocation.bytes.len()));
        }
        Ok(Lease { _storage: Arc::clone(storage) })
    }

    /// Frees the allocation that starts at `address`.
    pub fn free(&self, address: usize, origin: Origin) -> Result<(), MemoryError> {
        let allocation = self.find(address..address)?;
        let mut ledger = self.ledger.write();
        let slot = ledger.allocations.get_mut(&address).filter(|_| allocation.origin == origin);
        let (_, storage) = slot.ok_or(MemoryError::NotOwned)?;
        let storage = storage.take().ok_or(MemoryError::Freed(allocation.bytes.len()))?;
        allocation.freed.store(true, Relaxed);
        ledger.used[origin as usize] -= allocation.bytes.len();
        ledger.quarantined += storage.size();
        ledger.quarantine.push_back(storage);
        while ledger.quarantined > QUARANTINE_BYTES
            && let Some(oldest) = ledger.quarantine.pop_front()
        {
            ledger.quarantined -= oldest.size();
        }
        Ok(())
    }

    /// Like [`find`](Self::find), for work that is only now being queued. To that, an allocation
    /// whose free is queued already is gone.
    pub fn find_for_new_work(&self, bytes: Range<usize>) -> Result<Arc<Allocation>, MemoryError> {
        self.find(bytes)?.unless_retired()
    }

    /// The live allocation that holds all of `bytes`.
    pub fn find(&self, bytes: Range<usize>) -> Result<Arc<Allocation>, MemoryError> {
        self.ledger.read().find(&bytes)
    }

    /// Lets this device's kernels use the memory of `peer`, or stops that. Gives whether it is a change.
    pub fn set_peer(&self, peer: &Self, reachable: bool) -> bool {
        let mut peers = self.peers.write();
        let was_reachable =
            peers.extract_if(.., |ledger| Arc::ptr_eq(ledger, &peer.ledger)).count() > 0;
        peers.extend(reachable.then(|| Arc::clone(&peer.ledger)));
        was_reachable != reachable
    }

    /// Lets this device's kernels use one allocation of another device, or stops that.
    pub fn set_granted(&self, allocation: &Arc<Allocation>, reachable: bool) {
        let mut granted = self.granted.write();
        granted.retain(|other| !other.is_freed() && !Arc::ptr_eq(other, allocation));
        granted.extend(reachable.then(|| Arc::clone(allocation)));
    }

    /// Like [`find`](Self::find), in all the memory that a kernel here can use.
    pub(crate) fn reach(&self, bytes: Range<usize>) -> Result<Arc<Allocation>, MemoryError> {
        self.find(bytes.clone()).or_else(|error| {
            let granted = || self.granted.read().iter().find(|other| other.holds(&bytes)).cloned();
            self.find_in_peers(&bytes).or_else(granted).ok_or(error)
        })
    }

    /// Peer access does not extend to pools and mappings, which have rights of their own.
    fn find_in_peers(&self, bytes: &Range<usize>) -> Option<Arc<Allocation>> {
        let peers = self.peers.read();
        let mut found = peers.iter().filter_map(|peer| peer.read().find(bytes).ok());
        found.find(|allocation| !matches!(allocation.origin, Origin::Pool | Origin::Mapped))
    }

    /// Like [`find_for_new_work`](Self::find_for_new_work), in all the memory that a kernel here can use.
    pub fn reach_for_new_work(&self, bytes: Range<usize>) -> Result<Arc<Allocation>, MemoryError> {
        self.reach(bytes)?.unless_retired()
    }
}

impl Ledger {
    fn record(&mut self, allocation: Allocation, storage: Option<Storage>) {
        let bytes = &allocation.bytes;
        let overlapped: Vec<usize> = (self.allocations.range(..bytes.end).rev())
            .take_while(|(_, (old, _))| old.bytes.end > bytes.start)
            .map(|(&address, _)| address)
            .collect();
        for address in overlapped {
            self.allocations.remove(&address);
        }
        self.allocations.insert(bytes.start, (Arc::new(allocation), storage.map(Arc::new)));
    }

    fn find(&self, bytes: &Range<usize>) -> Result<Arc<Allocation>, MemoryError> {
        let below = self.allocations.range(..=bytes.start).next_back();
        let allocation = below.map(|(_, (allocation, _))| allocation);
        let allocation =
            allocation.filter(|a| bytes.start <= a.bytes.end).ok_or(MemoryError::Unknown)?;
        let size = allocation.bytes.len();
        if allocation.is_freed() {
            Err(MemoryError::Freed(size))
        } else if bytes.end > allocation.bytes.end {
            Err(MemoryError::PastTheEnd { size, excess: bytes.end - allocation.bytes.end })
        } else {
            Ok(Arc::clone(allocation))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn written_bytes_are_tracked_one_by_one_across_words() {
        let memory = Memory::new(1 << 20, true);
        let start = memory.allocate(200, Origin::Device).unwrap();
        let allocation = memory.find(start..start + 200).unwrap();
        allocation.set_written(start + 3..start + 131, true);
        allocation.set_written(start + 64..start + 65, false);
        for byte in 0..200 {
            let expected = (3..131).contains(&byte) && byte != 64;
            assert_eq!(allocation.is_written(start + byte..start + byte + 1), expected, "{byte}");
        }
    }

    #[test]
    fn a_retired_allocation_serves_only_the_work_from_before() {
        let memory = Memory::new(1000, false);
        let start = memory.allocate(800, Origin::Pool).unwrap();
        assert_eq!(memory.retire(start + 4).err(), Some(MemoryError::NotOwned));
        memory.retire(start).unwrap();
        assert!(memory.find(start..start + 800).is_ok());
        assert_eq!(memory.find_for_new_work(start..start).err(), Some(MemoryError::Freed(800)));
        assert_eq!(memory.retire(start).err(), Some(MemoryError::Freed(800)));
    }

    #[test]
    fn freeing_gives_the_capacity_back_but_not_the_address() {
        let memory = Memory::new(1000, false);
        let first = memory.allocate(800, Origin::Device).unwrap();
        assert_eq!(memory.allocate(201, Origin::Device), None);
        assert_eq!(memory.free(first + 4, Origin::Device), Err(MemoryError::NotOwned));
        assert_eq!(memory.free(first, Origin::Heap), Err(MemoryError::NotOwned));
        memory.free(first, Origin::Device).unwrap();
        assert_ne!(memory.allocate(800, Origin::Device).unwrap(), first);
        assert_eq!(memory.free(first, Origin::Device), Err(MemoryError::Freed(800)));
    }
}
