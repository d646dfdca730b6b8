//! A loaded kernel: its limits and its occupancy.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::{Geometry, Kernel};

use crate::profile::{MULTIPROCESSORS, Profile};

const MAX_THREADS: u32 = 0;
const STATIC_SHARED_BYTES: u32 = 1;
const MAX_DYNAMIC_SHARED_BYTES: u32 = 8;

pub(crate) struct Function {
    pub(crate) kernel: &'static Kernel,
    pub(crate) device: usize,
    profile: Profile,
    dynamic_limit: AtomicUsize,
}

impl Function {
    pub(crate) fn new(kernel: &'static Kernel, device: usize, profile: Profile) -> Self {
        let dynamic_limit = (Geometry::DEFAULT_SHARED_BYTES - kernel.shared_bytes).into();
        Self { kernel, device, profile, dynamic_limit }
    }

    /// The most shared memory that a block may have, static and dynamic together.
    pub(crate) fn shared_limit(&self) -> usize {
        self.kernel.shared_bytes + self.dynamic_limit.load(Relaxed)
    }

    pub(crate) fn attribute(&self, attribute: u32) -> Result<i32, Refusal> {
        match attribute {
            MAX_THREADS => Ok(self.kernel.max_threads as i32),
            STATIC_SHARED_BYTES => Ok(self.kernel.shared_bytes as i32),
            MAX_DYNAMIC_SHARED_BYTES => Ok(self.dynamic_limit.load(Relaxed) as i32),
            // Constant and local memory, registers, versions and the cache mode: host code has none.
            2..=7 => Ok(0),
            _ => Err(Refusal::Missing),
        }
    }

    pub(crate) fn set_attribute(&self, attribute: u32, value: i32) -> Outcome {
        if attribute != MAX_DYNAMIC_SHARED_BYTES {
            return Err(Refusal::Missing);
        }
        let room = self.profile.block_shared_bytes() - self.kernel.shared_bytes;
        let bytes = usize::try_from(value)
            .ok()
            .filter(|&bytes| bytes <= room)
            .ok_or(Code::INVALID_VALUE)?;
        self.dynamic_limit.store(bytes, Relaxed);
        Ok(())
    }

    /// How many such blocks fit on one multiprocessor.
    pub(crate) fn resident_blocks(&self, threads: u32, dynamic_bytes: usize) -> u32 {
        let fits =
            threads <= self.kernel.max_threads && dynamic_bytes <= self.dynamic_limit.load(Relaxed);
        if fits {
            self.profile.resident_blocks(threads, self.kernel.shared_bytes + dynamic_bytes)
        } else {
            0
        }
    }

    /// The largest block size that keeps the most threads resident, and the grid that fills the device.
    pub(crate) fn best_shape(&self, dynamic_bytes: usize, limit: u32) -> (u32, u32) {
        let limit =
            if limit == 0 { self.kernel.max_threads } else { limit.min(self.kernel.max_threads) };
        let sizes = (32..limit).step_by(32).chain([limit]);
        let threads = sizes
            .max_by_key(|&threads| threads * self.resident_blocks(threads, dynamic_bytes))
            .unwrap_or(limit);
        (self.resident_blocks(threads, dynamic_bytes) * MULTIPROCESSORS, threads)
    }
}
