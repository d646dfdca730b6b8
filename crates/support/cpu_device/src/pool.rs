//! The accounts of a device's default memory pool.
//!
//! Only the figures follow a GPU's rules. Freed bytes are not handed out again, so that a stale
//! pointer is still recognised, and what the pool holds in reserve takes no room.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cuda_loader::Refusal;
use simt_executor::{Memory, Origin};

pub(crate) const RELEASE_THRESHOLD: u32 = 4;
const RESERVED_BYTES: u32 = 5;

#[derive(Default)]
pub(crate) struct Pool {
    threshold: AtomicU64,
    reserved: AtomicU64,
}

impl Pool {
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

    /// Reserves enough for all that is allocated from the pool.
    pub(crate) fn grow(&self, memory: &Memory) {
        self.reserved.fetch_max(memory.used(Origin::Pool) as u64, Relaxed);
    }

    /// Gives back what is unused and over the threshold, as a GPU does when the host waits for it.
    pub(crate) fn release(&self, memory: &Memory) {
        let kept = self.threshold.load(Relaxed).max(memory.used(Origin::Pool) as u64);
        self.reserved.fetch_min(kept, Relaxed);
    }
}
