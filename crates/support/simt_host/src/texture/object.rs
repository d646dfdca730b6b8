//! The objects that kernels take.

use std::marker::PhantomData;

use cuda_loader::calls;
use cuda_loader::layouts::{Resource, TextureSampling};
use cust::device::DeviceAttribute::{MaximumTexture2DLinearHeight, MaximumTexture2DLinearWidth};
use simt::Param;
use simt::texture::{Flat, Mipmapped, Texel};

use super::{Array, MipmappedArray, Pitched, check_limits, format};
use crate::Arg;
use crate::backend::Home;
use crate::error::{Context, Result, ensure};

/// What a texture gives between the centres of its texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Filter {
    /// The texel that the point lies in
    Nearest = 0,
    /// A blend of the two nearest texels along each axis
    Linear = 1,
}

/// What a texture gives beyond its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Edge {
    /// The image again
    Wrap = 0,
    /// The last texel
    Clamp = 1,
    /// The image's reflection
    Mirror = 2,
    /// Zeros
    Border = 3,
}

/// How a texture turns coordinates into a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    filter: Filter,
    edge: Edge,
    normalized: bool,
}

impl Sampler {
    /// Coordinates run from 0 to 1 across the image, whatever its size.
    pub fn normalized(filter: Filter, edge: Edge) -> Self {
        Self { filter, edge, normalized: true }
    }

    /// Coordinates count texels. The hardware can then only clamp or give a border.
    pub fn in_texels(filter: Filter, edge: Edge) -> Self {
        Self { filter, edge, normalized: false }
    }

    fn sampling(self) -> Result<TextureSampling> {
        let Self { filter, edge, normalized } = self;
        ensure!(
            normalized || matches!(edge, Edge::Clamp | Edge::Border),
            "a texture can {edge:?} only with normalized coordinates"; fix "use `Sampler::normalized`"
        );
        Ok(TextureSampling {
            address_modes: [edge as u32; 3],
            filter: filter as u32,
            flags: if normalized { TextureSampling::NORMALIZED_COORDINATES } else { 0 },
            ..Default::default()
        })
    }
}

/// A texture object. Pass `&texture` for a kernel's [`simt::texture::Texture`].
#[derive(Debug)]
pub struct Texture<'a, T, K = Flat> {
    pub(super) handle: u64,
    pub(super) home: Home,
    memory: PhantomData<&'a Array<T, K>>,
}

impl<'a, T: Texel, K> Texture<'a, T, K> {
    /// A texture that reads `array`.
    pub fn new(array: &'a Array<T, K>, sampler: Sampler) -> Result<Self> {
        array.home.enter(|| Self::create(resource(array), sampler.sampling()?))
    }

    fn create(resource: Resource, sampling: TextureSampling) -> Result<Self> {
        let home = Home::current()?;
        let mut handle = 0;
        // SAFETY: the resource is borrowed for as long as the texture lives.
        unsafe { calls::cuTexObjectCreate(&mut handle, &resource, &sampling, std::ptr::null()) }
            .result()?;
        Ok(Self { handle, home, memory: PhantomData })
    }
}

impl<'a, T: Texel> Texture<'a, T> {
    /// A texture that reads `image` where it is, with no copy to an array.
    pub fn pitched(image: &'a Pitched<T>, sampler: Sampler) -> Result<Self> {
        let [width, height] = image.size();
        let (format, channels) = format::<T>();
        check_limits(
            &[width, height],
            &[MaximumTexture2DLinearWidth, MaximumTexture2DLinearHeight],
        )?;
        let start = image.elements().as_device_ptr().as_raw() as usize;
        let pitch = image.pitch() * size_of::<T>();
        let resource = Resource {
            kind: Resource::PITCHED,
            start,
            format,
            channels,
            width,
            height,
            pitch,
            ..Default::default()
        };
        Self::create(resource, sampler.sampling()?).with_context(|| {
            format!("making a texture of {width} × {height} texels in pitched memory")
        })
    }
}

impl<'a, T: Texel> Texture<'a, T, Mipmapped> {
    /// A texture that reads all levels of `array`. The sampler's filter also applies between levels.
    pub fn mipmapped(array: &'a MipmappedArray<T>, sampler: Sampler) -> Result<Self> {
        ensure!(
            sampler.normalized,
            "a mipmapped texture needs normalized coordinates"; fix "use `Sampler::normalized`"
        );
        let resource = Resource {
            kind: Resource::MIPMAPPED,
            start: array.handle.expose_provenance(),
            ..Default::default()
        };
        let sampling = sampler.sampling()?.with_levels(array.level_count());
        array.home.enter(|| Self::create(resource, sampling))
    }
}

impl<T, K> Drop for Texture<'_, T, K> {
    fn drop(&mut self) {
        // SAFETY: the kernels that were given the texture have ended.
        self.home.release_when_idle(|| unsafe { calls::cuTexObjectDestroy(self.handle) });
    }
}

impl<T: Texel, K> Arg<simt::texture::Texture<T, K>> for &Texture<'_, T, K> {
    unsafe fn into_param(self) -> simt::texture::Texture<T, K> {
        // SAFETY: it is the handle of such a texture, which the caller keeps alive.
        unsafe { Param::join(self.handle, ()) }
    }
}

/// A surface object. Pass `&mut surface` for a kernel's [`simt::texture::Surface`].
#[derive(Debug)]
pub struct Surface<'a, T, K = Flat> {
    handle: u64,
    array: &'a Array<T, K>,
}

impl<'a, T: Texel, K> Surface<'a, T, K> {
    /// A surface that reads and writes `array`. A texture may read that too, in other launches.
    ///
    /// A cube can have none.
    pub fn new(array: &'a Array<T, K>) -> Result<Self> {
        let mut handle = 0;
        array.home.enter(|| {
            // SAFETY: the array is borrowed for as long as the surface lives.
            Ok(unsafe { calls::cuSurfObjectCreate(&mut handle, &resource(array)) }.result()?)
        })?;
        Ok(Self { handle, array })
    }
}

impl<T, K> Drop for Surface<'_, T, K> {
    fn drop(&mut self) {
        // SAFETY: the kernels that were given the surface have ended.
        self.array.home.release_when_idle(|| unsafe { calls::cuSurfObjectDestroy(self.handle) });
    }
}

impl<T: Texel, K> Arg<simt::texture::Surface<T, K>> for &mut Surface<'_, T, K> {
    unsafe fn into_param(self) -> simt::texture::Surface<T, K> {
        // SAFETY: these are the handle and the size of such a surface, which the caller keeps alive.
        unsafe { Param::join(self.handle, self.array.size.map(|side| side as u32)) }
    }
}

fn resource<T, K>(array: &Array<T, K>) -> Resource {
    Resource {
        kind: Resource::ARRAY,
        start: array.handle.expose_provenance(),
        ..Default::default()
    }
}
