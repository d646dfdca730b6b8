//! What is to be run, and the limits that every CUDA GPU puts on it.

use std::ops::Range;

/// A kernel compiled for the host. `#[kernel]` makes one for each function it marks.
#[derive(Debug)]
pub struct Kernel {
    /// The name of the kernel's PTX entry.
    pub name: &'static str,
    /// Unpacks the parameters and calls [`run_each`](crate::thread::run_each).
    /// A GPU-only kernel has none.
    pub entry: Option<unsafe fn(parameters: *const u8)>,
    /// Where each of the entry's parameters lies in the packed buffer.
    pub layout: fn() -> Vec<Range<usize>>,
    /// The memory that a packed buffer gives the kernel.
    pub extents: unsafe fn(parameters: *const u8) -> Vec<Extent>,
    /// The size of its shared arrays, padding included.
    pub shared_bytes: usize,
    /// Its launch bound.
    pub max_threads: u32,
    /// The lowest SM that can run it, such as 80.
    pub min_sm: u32,
}

impl Kernel {
    /// A kernel that takes nothing and declares nothing.
    pub const fn without_parameters(name: &'static str, entry: unsafe fn(*const u8)) -> Self {
        Self {
            name,
            entry: Some(entry),
            layout: Vec::new,
            extents: |_| Vec::new(),
            shared_bytes: 0,
            max_threads: Geometry::MAX_THREADS,
            min_sm: 0,
        }
    }
}

/// The memory behind one argument of a launch.
#[derive(Clone, Debug)]
pub struct Extent {
    /// The argument's position, from 1.
    pub argument: usize,
    /// The addresses that it spans.
    pub bytes: Range<usize>,
    /// The alignment of its elements.
    pub align: usize,
    /// Whether the kernel may write it.
    pub writable: bool,
}

/// The shape of a launch.
#[derive(Clone, Copy, Debug)]
pub struct Geometry {
    /// Blocks in x, y and z.
    pub grid: [u32; 3],
    /// Threads of a block in x, y and z.
    pub block: [u32; 3],
    /// Dynamic shared memory for each block.
    pub shared_bytes: usize,
}

impl Geometry {
    /// The most threads in a block.
    pub const MAX_THREADS: u32 = 1024;
    /// The largest block in each dimension.
    pub const MAX_BLOCK: [u32; 3] = [1024, 1024, 64];
    /// The largest grid in each dimension.
    pub const MAX_GRID: [u32; 3] = [i32::MAX as u32, 65_535, 65_535];
    /// The shared memory that a block gets without opting in to more.
    pub const DEFAULT_SHARED_BYTES: usize = 48 << 10;

    /// The number of blocks.
    pub fn blocks(&self) -> u64 {
        self.grid.iter().fold(1, |product, &n| product.saturating_mul(n.into()))
    }

    /// The number of threads in one block.
    pub fn threads(&self) -> u32 {
        self.block.iter().fold(1, |product, &n| product.saturating_mul(n))
    }

    /// Whether a GPU would accept this shape for `kernel`, which may use `shared_limit` bytes of
    /// shared memory in all.
    pub fn suits(&self, kernel: &Kernel, shared_limit: usize) -> bool {
        let within =
            |size: [u32; 3], max: [u32; 3]| (0..3).all(|d| (1..=max[d]).contains(&size[d]));
        within(self.grid, Self::MAX_GRID)
            && within(self.block, Self::MAX_BLOCK)
            && self.threads() <= kernel.max_threads
            && kernel.shared_bytes + self.shared_bytes <= shared_limit
    }
}

/// Splits a linear rank into x, y and z, with x running fastest.
#[inline(always)]
pub(crate) fn coordinates(rank: u64, [width, height, _]: [u32; 3]) -> [u32; 3] {
    let (width, height) = (u64::from(width), u64::from(height));
    if rank < width {
        return [rank as u32, 0, 0];
    }
    [rank % width, rank / width % height, rank / width / height].map(|n| n as u32)
}

/// A grid to run.
#[derive(Debug)]
pub struct Launch {
    /// What each thread runs.
    pub kernel: &'static Kernel,
    /// How many threads there are.
    pub geometry: Geometry,
    /// The arguments, packed as [`Kernel::layout`] says.
    pub parameters: Vec<u8>,
    /// Whether all blocks are alive at once, so that the grid may synchronise.
    pub cooperative: bool,
}

/// The stream of a launch from inside a kernel.
///
/// Of the orders that CUDA allows, children run in the one least like that of their launches, so that
/// one which relies on another stream's results shows. The last of these variants runs first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lane {
    /// After the parent's other children.
    Tail,
    /// In order with the other children of the block.
    Block,
    /// In order with the other children of this number.
    Named(usize),
    /// In no order.
    Unordered,
}

/// Why a launch from inside a kernel was refused. The values are the CUDA runtime's codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaunchError {
    /// No GPU accepts the geometry.
    Configuration = 9,
    /// Too many launches have not started yet.
    TooManyPending = 69,
}

/// The limits that a program can change.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The size of the device heap in bytes.
    pub heap_bytes: usize,
    /// How many launches from kernels may wait to start.
    pub pending_launches: usize,
}
