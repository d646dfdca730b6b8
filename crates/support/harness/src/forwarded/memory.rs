//! The kinds of memory.

use anyhow::Result;
use cust::memory::{DeviceBuffer, DeviceSlice};
use cust::stream::Stream;
use simt::hopper::tensor_copy::TensorMap;
use simt::mma::Input;
use simt::{Element, View, ViewMut};

use crate::Gpu;
use crate::failure::lift;

/// Allocates `len` elements of [`poison_value`](crate::poison_value), so that one which no kernel
/// wrote cannot pass a check.
pub fn poisoned<T: Element>(len: usize) -> Result<DeviceBuffer<T>> {
    simt_host::poisoned(len).map_err(lift)
}

/// Queues a fill with [`poison_value`](crate::poison_value). In a scope, use [`simt_host::Scope::poison`].
pub fn poison<T: Element>(buffer: &mut DeviceSlice<T>, stream: &Stream) -> Result<()> {
    // SAFETY: freeing a buffer waits for the fill. That no other stream reads it meanwhile is taken
    // on trust, as the manual says.
    unsafe { simt_host::poison(buffer, stream) }.map_err(lift)
}

/// See [`simt_host::tensor_map`].
pub fn tensor_map<T: Input>(
    matrix: &DeviceSlice<T>,
    depth: usize,
    tile_lines: u32,
) -> Result<TensorMap> {
    simt_host::tensor_map(matrix, depth, tile_lines).map_err(lift)
}

wrapper!(#[derive(Debug)] Registered [T: Element] [T]: simt_host::Registered<T> => [T]);
argument!([T: Element] View<T>: Registered<T>, &);
argument!([T: Element] ViewMut<T>: Registered<T>, &mut);

impl<T: Element> Registered<T> {
    pub fn new(memory: Vec<T>) -> Result<Self> {
        simt_host::Registered::new(memory).map(Self).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] WriteCombined [T: Element] [T]: simt_host::WriteCombined<T> => [T]);

impl<T: Element> WriteCombined<T> {
    pub fn new(value: T, len: usize) -> Result<Self> {
        simt_host::WriteCombined::new(value, len).map(Self).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] MemoryPool [] []: simt_host::MemoryPool);

impl MemoryPool {
    pub fn default_of(gpu: &Gpu) -> Result<Self> {
        simt_host::MemoryPool::default_of(gpu).map(Self).map_err(lift)
    }

    pub fn set_release_threshold(&self, bytes: u64) -> Result<()> {
        self.0.set_release_threshold(bytes).map_err(lift)
    }

    pub fn release_threshold(&self) -> Result<u64> {
        self.0.release_threshold().map_err(lift)
    }

    pub fn reserved_bytes(&self) -> Result<u64> {
        self.0.reserved_bytes().map_err(lift)
    }
}

wrapper!(#[derive(Debug)] PersistingCache [] []: simt_host::PersistingCache);

impl PersistingCache {
    pub fn set_aside(gpu: &Gpu, bytes: usize) -> Result<Self> {
        simt_host::PersistingCache::set_aside(gpu, bytes).map(Self).map_err(lift)
    }

    pub fn keep<T: Element>(
        &self,
        stream: &Stream,
        data: &DeviceSlice<T>,
        hit_ratio: f32,
    ) -> Result<()> {
        self.0.keep(stream, data, hit_ratio).map_err(lift)
    }

    pub fn window(&self, stream: &Stream) -> Result<(usize, f32)> {
        self.0.window(stream).map_err(lift)
    }

    pub fn forget(&self, stream: &Stream) -> Result<()> {
        self.0.forget(stream).map_err(lift)
    }
}
