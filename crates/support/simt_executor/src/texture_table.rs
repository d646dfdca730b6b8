//! What describes a texture or a surface, and a device's table of them.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::RwLock;

use crate::Allocation;

/// A texture or a surface.
#[derive(Debug)]
pub struct Texture {
    /// The allocation that holds all its rows.
    pub allocation: Arc<Allocation>,
    /// The address of its first texel.
    pub start: usize,
    /// Its width, its height, and its depth, layers or faces. None is 0.
    pub size: [usize; 3],
    /// The bytes from one row to the next.
    pub pitch: usize,
    /// What a texel is.
    pub format: Format,
    /// What the third coordinate means.
    pub layout: Layout,
    /// How it is read. A surface has none.
    pub sampler: Option<Sampler>,
}

/// A texel's channels, and how many there are.
#[derive(Clone, Copy, Debug)]
pub enum Format {
    /// Bytes, which read as 0 to 1.
    Bytes(usize),
    /// `f32`s.
    Floats(usize),
}

/// How a texture's slices belong together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// There is one.
    Flat,
    /// They are filtered like rows and columns.
    Volume,
    /// One is picked by its number.
    Layers,
    /// Six faces, of which a direction picks one.
    Cube,
}

/// How coordinates become a value.
#[derive(Clone, Copy, Debug)]
pub struct Sampler {
    /// For x, y and z.
    pub edges: [Edge; 3],
    /// Whether the nearest texels are blended.
    pub linear: bool,
    /// Whether coordinates run from 0 to 1.
    pub normalized: bool,
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug)]
pub enum Edge {
    /// The texture again.
    Wrap,
    /// The last texel.
    Clamp,
    /// The texture's reflection.
    Mirror,
    /// Zeros.
    Border,
}

/// A device's textures and surfaces, by handle. Only a mipmapped one has more than one level.
#[derive(Debug, Default)]
pub struct Textures(RwLock<HashMap<u64, Arc<[Texture]>>>);

impl Textures {
    /// Gives a handle that no device has had before.
    pub fn insert(&self, texture: Texture) -> u64 {
        self.insert_levels(vec![texture])
    }

    /// The same for a mipmapped texture, which has one level or more.
    pub fn insert_levels(&self, levels: Vec<Texture>) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let handle = NEXT.fetch_add(1, Relaxed);
        self.0.write().insert(handle, levels.into());
        handle
    }

    pub(crate) fn get(&self, handle: u64) -> Option<Arc<[Texture]>> {
        self.0.read().get(&handle).cloned()
    }

    /// Gives false if there is no such handle.
    pub fn remove(&self, handle: u64) -> bool {
        self.0.write().remove(&handle).is_some()
    }
}

impl Format {
    /// The size of a texel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Bytes(channels) => channels,
            Self::Floats(channels) => 4 * channels,
        }
    }
}
