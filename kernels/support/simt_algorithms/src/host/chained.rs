//! The launch of a kernel whose blocks look back at each other.

use cust::device::DeviceAttribute;
use cust::stream::Stream;
use simt::{FieldArgs, LaunchConfig, Params};
use simt_host::{Args, Function, Lent, Module, Result, Scope, Scratch};

use crate::device::look_back::{self, Links};
use crate::device::tile::{self, THREADS};

/// The host's argument for [`Links`].
pub(super) type LinkArgs<'scope> = FieldArgs<Links, (Lent<'scope, u64>, Lent<'scope, u64>, u32)>;

/// A single-pass kernel, with the memory in which its blocks publish their prefixes.
pub(super) struct Chained<'gpu, P> {
    kernel: Function<'gpu, P>,
    status: Scratch<u64>,
    tile_len: usize,
    words_per_tile: usize,
    ahead: u32,
}

impl<'gpu, P: Params> Chained<'gpu, P> {
    /// A thread of `kernel` holds `bytes` for each element, and its prefixes have values of `value_bytes`.
    pub(super) fn new(
        module: &Module,
        kernel: Function<'gpu, P>,
        bytes: usize,
        value_bytes: usize,
    ) -> Result<Self> {
        let tile_len = tile::tile_len(tile::rows(bytes));
        Ok(Self {
            kernel,
            status: Scratch::default(),
            tile_len,
            words_per_tile: look_back::status_words(value_bytes),
            ahead: tiles_ahead(module, tile_len * bytes)?,
        })
    }

    /// Queues it for `len` elements. Even for none there is a block, which writes the totals.
    pub(super) fn launch<'scope, A: Args<P> + 'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        len: usize,
        stream: &'scope Stream,
        arguments: impl FnOnce(LinkArgs<'scope>) -> A,
    ) -> Result<()> {
        let tiles = len.div_ceil(self.tile_len).max(1);
        let words = tiles * self.words_per_tile;
        let memory = scope.scratch(&self.status, words + 1, stream)?;
        scope.set_zero(memory, stream)?;
        let links = Links::args(memory.slice(words..words + 1), memory.slice(0..words), self.ahead);
        scope.launch(&self.kernel, block_per_tile(tiles), stream, arguments(links))
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        self.status.bytes()
    }
}

pub(super) fn block_per_tile(tiles: usize) -> LaunchConfig {
    LaunchConfig::covering(tiles * THREADS as usize, THREADS)
}

/// How far ahead to prefetch: a tenth of the L2 cache. Much more, and tiles are evicted before their turn.
pub(super) fn tiles_ahead(module: &Module, tile_bytes: usize) -> Result<u32> {
    let cache_bytes = module.device().get_attribute(DeviceAttribute::L2CacheSize)? as usize;
    Ok((cache_bytes / 10 / tile_bytes) as u32)
}
