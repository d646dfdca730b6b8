//! Reserved addresses, the physical memory that is mapped there, and which devices may use it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use cuda_loader::layouts::MemoryAccess;
use cuda_loader::{Code, Outcome, Refusal};

use crate::CpuDriver;
use crate::memory_file::BLOCK;
use crate::pages::Reserved;
use crate::physical::{GRANULARITY, Physical};

/// Both tables are by first address.
#[derive(Default)]
pub(crate) struct AddressSpace {
    reservations: BTreeMap<usize, Reservation>,
    mappings: BTreeMap<usize, Mapping>,
}

struct Reservation {
    end: usize,
    /// It has a little more, so that the start could be aligned.
    pages: Reserved,
}

struct Mapping {
    memory: Arc<Physical>,
    /// The numbers of the devices that have access.
    users: BTreeSet<usize>,
}

impl AddressSpace {
    fn pages_around(&self, bytes: &Range<usize>) -> Option<&Reserved> {
        let (_, reservation) = self.reservations.range(..=bytes.start).next_back()?;
        (bytes.end <= reservation.end).then_some(&reservation.pages)
    }

    /// The mappings that have any of `bytes`, in order.
    fn mapped_in(&self, bytes: &Range<usize>) -> Vec<Range<usize>> {
        let earlier = self.mappings.range(..bytes.end);
        let ranges = earlier.map(|(&start, mapping)| start..start + mapping.memory.bytes);
        ranges.filter(|range| range.end > bytes.start).collect()
    }

    /// The same, if they are exactly those bytes.
    fn whole_mappings(&self, bytes: &Range<usize>) -> Option<Vec<Range<usize>>> {
        let ranges = self.mapped_in(bytes);
        let is_exact = ranges.first()?.start == bytes.start
            && ranges.last()?.end == bytes.end
            && ranges.iter().map(Range::len).sum::<usize>() == bytes.len();
        is_exact.then_some(ranges)
    }

    /// What `device` may use. Neighbours are joined, since a buffer can span them.
    fn usable_by(&self, device: usize) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for (&start, Mapping { memory, users }) in &self.mappings {
            match runs.last_mut() {
                _ if !users.contains(&device) => {}
                Some(last) if last.end == start => last.end += memory.bytes,
                _ => runs.push(start..start + memory.bytes),
            }
        }
        runs
    }
}

impl CpuDriver {
    pub(crate) fn reserve_addresses(
        &self,
        bytes: usize,
        alignment: usize,
    ) -> Result<usize, Refusal> {
        if bytes == 0 || !bytes.is_multiple_of(GRANULARITY) || alignment.count_ones() > 1 {
            let problem =
                format_args!("{bytes} bytes of addresses are asked for, aligned to {alignment}");
            let fix = "give a multiple of the granularity, and 0 or a power of two";
            return Err(self.misuse(problem, fix));
        }
        let alignment = alignment.max(GRANULARITY);
        let pages =
            Reserved::new(bytes.saturating_add(alignment)).map_err(|_| Code::OUT_OF_MEMORY)?;
        let start = pages.start().next_multiple_of(alignment);
        let reservation = Reservation { end: start + bytes, pages };
        self.address_space.lock().reservations.insert(start, reservation);
        Ok(start)
    }

    pub(crate) fn free_addresses(&self, bytes: Range<usize>) -> Outcome {
        let mut space = self.address_space.lock();
        if space.reservations.get(&bytes.start).is_none_or(|known| known.end != bytes.end) {
            let problem = format_args!("addresses are freed that are not one whole reservation");
            return Err(self.misuse(problem, "give the address and the size that were reserved"));
        }
        if !space.mapped_in(&bytes).is_empty() {
            let problem = format_args!("addresses are freed while memory is mapped there");
            return Err(self.misuse(problem, "unmap it first"));
        }
        space.reservations.remove(&bytes.start);
        Ok(())
    }

    /// No device has access to it yet.
    pub(crate) fn map_physical(&self, bytes: Range<usize>, offset: usize, memory: u64) -> Outcome {
        let memory = self.physical(memory)?;
        let mut space = self.address_space.lock();
        let is_aligned = [bytes.start, bytes.len()].iter().all(|n| n.is_multiple_of(GRANULARITY));
        let is_free = is_aligned && !bytes.is_empty() && space.mapped_in(&bytes).is_empty();
        let Some(pages) = space.pages_around(&bytes).filter(|_| is_free) else {
            let problem = format_args!("memory is mapped where there is no place for it");
            let fix = "use reserved addresses that are not mapped, in multiples of the granularity";
            return Err(self.misuse(problem, fix));
        };
        // A GPU maps physical memory only as a whole.
        if offset != 0 || bytes.len() != memory.bytes {
            return Err(Code::NOT_SUPPORTED.into());
        }
        // SAFETY: nothing is mapped there, so no work has been given those addresses.
        unsafe { pages.replace(bytes.clone(), Some((&memory.file.file, BLOCK))) }
            .map_err(|_| Code::OUT_OF_MEMORY)?;
        space.mappings.insert(bytes.start, Mapping { memory, users: BTreeSet::new() });
        Ok(())
    }

    pub(crate) fn unmap_physical(&self, bytes: Range<usize>) -> Outcome {
        self.synchronize_all()?;
        let mut space = self.address_space.lock();
        for range in self.require_mapped(&space, &bytes, "unmapped")? {
            let mapping = self.publishing(&mut space, |space| space.mappings.remove(&range.start));
            let pages = space.pages_around(&range).ok_or(Code::INVALID_VALUE)?;
            // SAFETY: the queued work has run, and new work is refused those addresses.
            unsafe { pages.replace(range, None) }.map_err(|_| Code::OUT_OF_MEMORY)?;
            drop(mapping);
        }
        Ok(())
    }

    pub(crate) fn set_access(&self, bytes: Range<usize>, access: &[MemoryAccess]) -> Outcome {
        let rights: Vec<_> = access.iter().map(|one| self.rights(one)).collect::<Result<_, _>>()?;
        self.synchronize_all()?;
        let mut space = self.address_space.lock();
        self.require_mapped(&space, &bytes, "given access to")?;
        self.publishing(&mut space, |space| {
            for (_, Mapping { users, .. }) in space.mappings.range_mut(bytes) {
                for (device, is_granted) in &rights {
                    users.remove(&device.number);
                    users.extend(is_granted.then_some(device.number));
                }
            }
        });
        Ok(())
    }

    fn require_mapped(
        &self,
        space: &AddressSpace,
        bytes: &Range<usize>,
        verb: &str,
    ) -> Result<Vec<Range<usize>>, Refusal> {
        space.whole_mappings(bytes).ok_or_else(|| {
            let problem = format_args!("addresses are {verb} that are not whole mappings");
            self.misuse(problem, "start and end where mappings do, and leave no gap between")
        })
    }

    /// Makes a `change`, and then tells each device what its kernels and copies may use now.
    fn publishing<R>(
        &self,
        space: &mut AddressSpace,
        change: impl FnOnce(&mut AddressSpace) -> R,
    ) -> R {
        let before: Vec<_> =
            (0..self.devices.len()).map(|number| space.usable_by(number)).collect();
        let result = change(space);
        for (device, before) in self.devices.iter().zip(before) {
            let memory = &device.machine.memory;
            let after = space.usable_by(device.number);
            // A run that has only grown is not ended, since a graph may still name it.
            let lasts = |old: &Range<usize>| {
                after.iter().any(|new| new.start <= old.start && old.end <= new.end)
            };
            before.iter().filter(|old| !lasts(old)).for_each(|old| memory.unmap(old.start));
            after
                .iter()
                .filter(|new| !before.contains(new))
                .for_each(|new| memory.map(new.clone()));
        }
        result
    }
}
