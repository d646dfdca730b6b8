//! The shape of a launch.

/// A size or an index in up to three dimensions. It converts from `x`, `(x, y)` and `(x, y, z)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Dim3 {
    /// The dimension that runs fastest: neighbours in `x` share a warp.
    pub x: u32,
    /// The second dimension.
    pub y: u32,
    /// The third dimension.
    pub z: u32,
}

impl From<u32> for Dim3 {
    fn from(x: u32) -> Self {
        Self { x, y: 1, z: 1 }
    }
}

impl From<(u32, u32)> for Dim3 {
    fn from((x, y): (u32, u32)) -> Self {
        Self { x, y, z: 1 }
    }
}

impl From<(u32, u32, u32)> for Dim3 {
    fn from((x, y, z): (u32, u32, u32)) -> Self {
        Self { x, y, z }
    }
}

/// How many threads a launch starts: what CUDA C++ writes between `<<<` and `>>>`.
///
/// ```
/// # use simt::LaunchConfig;
/// assert_eq!(LaunchConfig::covering(1000, 256), LaunchConfig::new(4, 256));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LaunchConfig {
    /// The number of blocks.
    pub grid: Dim3,
    /// The number of threads in each block.
    pub block: Dim3,
    /// The size of each block's [dynamic shared memory](crate::shared::dynamic).
    pub shared_bytes: u32,
}

impl LaunchConfig {
    /// `grid` blocks of `block` threads.
    #[inline]
    pub fn new(grid: impl Into<Dim3>, block: impl Into<Dim3>) -> Self {
        Self { grid: grid.into(), block: block.into(), shared_bytes: 0 }
    }

    /// The fewest blocks of `threads` that give each of `items` a thread.
    ///
    /// The last block may have threads to spare, which the kernel must keep idle. A grid that is
    /// empty or too large is refused at the launch.
    #[inline]
    pub fn covering(items: usize, threads: u32) -> Self {
        let blocks = items.div_ceil(threads.max(1) as usize);
        Self::new(u32::try_from(blocks).unwrap_or(u32::MAX), threads)
    }

    /// The fewest blocks of this width and height that give each pixel of an image a thread.
    ///
    /// ```
    /// let config = simt::LaunchConfig::covering_2d([100, 30], [16, 16]);
    /// assert_eq!((config.grid.x, config.grid.y), (7, 2));
    /// ```
    #[inline]
    pub fn covering_2d([width, height]: [usize; 2], [across, down]: [u32; 2]) -> Self {
        let blocks = |items, threads| Self::covering(items, threads).grid.x;
        Self::new((blocks(width, across), blocks(height, down)), (across, down))
    }

    /// The same, with dynamic shared memory.
    #[inline]
    #[must_use]
    pub fn with_shared_bytes(self, shared_bytes: u32) -> Self {
        Self { shared_bytes, ..self }
    }
}
