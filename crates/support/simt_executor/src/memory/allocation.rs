//! One allocation: who made it, whether it may be used, and which of its bytes are written.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::{Buffer, bitmap};

/// Who made an allocation. Each must be freed the way it was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The host, as device memory.
    Device,
    /// A kernel, on the device heap.
    Heap,
    /// The host, from the device's pool, in a stream's order.
    Pool,
    /// The host, as managed memory.
    Managed,
    /// A graph, whose nodes say when it may be used.
    Graph,
    /// Somebody else: it is page-locked host memory, another device's managed memory, a range of
    /// virtual memory, or is shared with another process.
    Mapped,
}

impl Origin {
    /// Whether the host reads and writes such memory directly, with no call that could be watched.
    pub fn is_host_visible(self) -> bool {
        matches!(self, Self::Managed | Self::Mapped)
    }
}

/// Why an address cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MemoryError {
    /// It is in no allocation.
    Unknown,
    /// Its allocation, of this size, has been freed.
    Freed(usize),
    /// The range leaves its allocation.
    PastTheEnd {
        /// The size of the allocation.
        size: usize,
        /// How many bytes lie beyond it.
        excess: usize,
    },
    /// It cannot be freed like this: it is not the start of an allocation, or has another origin.
    NotOwned,
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown => write!(f, "is not in any device allocation"),
            Self::Freed(size) => {
                write!(f, "is in an allocation of {size} bytes that was already freed")
            }
            Self::PastTheEnd { size, excess } => {
                write!(f, "reaches {excess} bytes past the end of an allocation of {size} bytes")
            }
            Self::NotOwned => write!(f, "is not a pointer that the matching allocator returned"),
        }
    }
}

/// The record of one allocation, which outlives its memory.
#[derive(Debug)]
pub struct Allocation {
    pub(super) bytes: Range<usize>,
    pub(super) origin: Origin,
    generation: u64,
    /// Its free has been queued. Work from before that may still use it.
    pub(super) retired: AtomicBool,
    pub(super) freed: AtomicBool,
    /// One bit for each byte. Empty unless writes are tracked, which the host's own cannot be.
    written: Vec<AtomicU64>,
}

impl Allocation {
    pub(super) fn new(bytes: Range<usize>, origin: Origin, track_writes: bool) -> Self {
        let tracked = track_writes && !origin.is_host_visible();
        let words = if tracked { bytes.len().div_ceil(64) } else { 0 };
        let written = (0..words).map(|_| AtomicU64::new(0)).collect();
        // Each device has a record of its own for memory that all can see, and a free of that waits for all.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let generation = if origin.is_host_visible() { 0 } else { NEXT.fetch_add(1, Relaxed) };
        Self { bytes, origin, generation, retired: false.into(), freed: false.into(), written }
    }

    /// Where it starts.
    pub fn address(&self) -> usize {
        self.bytes.start
    }

    /// What a [`Footprint`](crate::Footprint) knows it by.
    pub fn buffer(&self) -> Buffer {
        Buffer { generation: self.generation, start: self.bytes.start, len: self.bytes.len() }
    }

    /// Who made it.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// Whether it has been freed. A free that is still queued does not count.
    pub fn is_freed(&self) -> bool {
        self.freed.load(Relaxed)
    }

    pub(super) fn unless_retired(self: Arc<Self>) -> Result<Arc<Self>, MemoryError> {
        if self.retired.load(Relaxed) {
            Err(MemoryError::Freed(self.bytes.len()))
        } else {
            Ok(self)
        }
    }

    pub(crate) fn holds(&self, bytes: &Range<usize>) -> bool {
        self.bytes.start <= bytes.start && bytes.end <= self.bytes.end && !self.is_freed()
    }

    /// Records whether `bytes`, which lie in this allocation, hold something.
    pub fn set_written(&self, bytes: Range<usize>, written: bool) {
        for (word, mask) in self.words(bytes) {
            if written {
                word.fetch_or(mask, Relaxed)
            } else {
                word.fetch_and(!mask, Relaxed)
            };
        }
    }

    /// Whether something has written all of `bytes`. Always true unless writes are tracked.
    pub fn is_written(&self, bytes: Range<usize>) -> bool {
        self.words(bytes).all(|(word, mask)| word.load(Relaxed) & mask == mask)
    }

    fn words(&self, bytes: Range<usize>) -> impl Iterator<Item = (&AtomicU64, u64)> {
        let offsets = bytes.start - self.bytes.start..bytes.end - self.bytes.start;
        bitmap::masks(offsets).map_while(|(word, mask)| Some((self.written.get(word)?, mask)))
    }
}
