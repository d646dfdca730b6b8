//! The cards whose limits the CPU device can take on.

use simt_executor::Geometry;

use crate::pages;

/// Few, whatever the card and the cores: a cooperative launch needs a stack for each resident
/// thread, and a sample's grid should not depend on the computer.
pub(crate) const MULTIPROCESSORS: u32 = 4;

/// The limits of one multiprocessor of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    sm: u32,
    threads: u32,
    blocks: u32,
    shared_bytes: usize,
    /// The shared memory that the system takes for each block.
    reserved_bytes: usize,
}

impl Profile {
    /// One card of each recent family.
    pub const ALL: [Self; 4] =
        [Self::known(75), Self::known(86), Self::known(90), Self::known(120)];

    /// The card of this SM, from 30 on. One that is later than all has the limits of sm_120.
    pub const fn of(sm: u32) -> Option<Self> {
        let (threads, blocks, shared_kibibytes) = match sm {
            30 | 32 | 35 => (2048, 16, 48),
            37 => (2048, 16, 112),
            50 | 53 | 60 | 62 => (2048, 32, 64),
            52 | 61 | 70 | 72 => (2048, 32, 96),
            75 => (1024, 16, 64),
            80 => (2048, 32, 164),
            86 | 88 => (1536, 16, 100),
            87 => (1536, 16, 164),
            90 | 100 | 103 => (2048, 32, 228),
            101 | 110 => (1536, 24, 228),
            89 | 120.. => (1536, 24, 100),
            _ => return None,
        };
        let reserved_bytes = if sm >= 80 { 1024 } else { 0 };
        Some(Self { sm, threads, blocks, shared_bytes: shared_kibibytes << 10, reserved_bytes })
    }

    const fn known(sm: u32) -> Self {
        Self::of(sm).expect("the table has it")
    }

    /// The card's SM, such as 90.
    pub fn sm(self) -> u32 {
        self.sm
    }

    /// The most shared memory that a block can opt in to.
    pub(crate) fn block_shared_bytes(self) -> usize {
        match self.sm {
            ..70 => Geometry::DEFAULT_SHARED_BYTES,
            _ => self.shared_bytes - self.reserved_bytes,
        }
    }

    /// The longest range that a stream can have a cache policy for.
    pub(crate) fn window_bytes(self) -> usize {
        if self.sm >= 80 { 128 << 20 } else { 0 }
    }

    /// Whether memory can be made compressible.
    pub(crate) fn compresses(self) -> bool {
        pages::ARE_MAPPABLE && self.sm >= 80
    }

    /// The most bytes that a kernel's parameters can have, under the driver of this CUDA `version`.
    pub(crate) fn parameter_bytes(self, version: i32) -> usize {
        if self.sm >= 70 && version >= 12_010 { 32_764 } else { 4096 }
    }

    /// How many such blocks fit on a multiprocessor. Host code has no registers to count.
    pub(crate) fn resident_blocks(self, threads: u32, shared_bytes: usize) -> u32 {
        let by_threads = self.threads / threads.max(1).next_multiple_of(32);
        let by_memory = self.shared_bytes / shared_bytes.saturating_add(self.reserved_bytes).max(1);
        by_threads.min(by_memory as u32).min(self.blocks)
    }

    /// The value of a `CUdevice_attribute`, for those that have a meaning here.
    pub(crate) fn attribute(self, attribute: u32) -> Option<u32> {
        Some(match attribute {
            1 => Geometry::MAX_THREADS,
            2..=4 => Geometry::MAX_BLOCK[attribute as usize - 2],
            5..=7 => Geometry::MAX_GRID[attribute as usize - 5],
            8 => Geometry::DEFAULT_SHARED_BYTES as u32,
            10 => 32, // warp size
            16 => MULTIPROCESSORS,
            17 | 18 | 20 => 0, // no watchdog, not integrated, default compute mode
            31 | 41 => 1,      // concurrent kernels, unified addressing
            95 => u32::from(self.sm >= 60), // cooperative launch
            19 | 115 => 1,     // mapped host memory, memory pools
            83 | 89 => 1,      // managed memory, which the host may use while a kernel runs
            88 => 0,           // kernels cannot use pageable memory
            38 => 4 << 20,     // L2 cache
            39 => self.threads,
            40 => 2, // copy engines
            75 => self.sm / 10,
            76 => self.sm % 10,
            81 => self.shared_bytes as u32,
            97 => self.block_shared_bytes() as u32,
            106 => self.blocks,
            111 => self.reserved_bytes as u32,
            9 | 12 | 82 => 64 << 10, // constant memory, and registers for a block and a multiprocessor
            11 => i32::MAX as u32,   // the widest pitch
            14 | 30 => 256,          // the alignment of a texture's and a surface's start
            51 => 32,                // and of a row's
            21 | 22 | 56 | 70 => 1 << 17, // the widest texture, surface and pitched texture
            23 | 57 => 1 << 16,      // and the highest
            71 => 65_000,
            72 => 2_097_120,                        // the widest pitch of a texture
            24..=26 => 1 << 14,                     // a volume's sides
            27 | 28 | 42 | 52 | 73 | 74 => 1 << 15, // a layer's, a cube's and a mipmapped texture's
            29 | 43 => 2048,                        // layers
            78 | 86 | 91 | 99 => 1, // stream priorities, the host's atomics and pointers, registering
            108 => {
                if self.sm >= 80 {
                    2 << 20
                } else {
                    0
                }
            } // persisting L2 cache
            109 => self.window_bytes() as u32, // the longest policy window
            125 => 1,               // events that processes share
            // Virtual memory, and file descriptors for it and for pools.
            102 | 103 | 119 => u32::from(pages::ARE_MAPPABLE),
            107 => u32::from(self.compresses()),
            // Clocks, buses and the like, which there are none of, and features that it lacks.
            _ if (1..=120).contains(&attribute) => 0,
            _ => return None,
        })
    }
}

impl Default for Profile {
    /// sm_90.
    fn default() -> Self {
        Self::ALL[2]
    }
}
