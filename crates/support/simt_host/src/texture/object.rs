//! The objects that kernels take.

use std::marker::PhantomData;

use cuda_loader::calls;
use cuda_loader::layouts::{Resource, TextureSampling};
use cust::device::DeviceAttribute::{MaximumTexture2DLinearHeight, MaximumTexture2DLinearWidth};
use simt::Param;
use simt::texture::{Flat, Texel};

use super::{Array, Pitched, check_limits, format};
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
}

/// A texture object. Pass `&texture` for a kernel's [`simt::texture::Texture`].
#[derive(Debug)]
pub struct Texture<'a, T, K = Flat> {
    handle: u64,
    home: Home,
    memory: PhantomData<&'a Array<T, K>>,
}

impl<'a, T: Texel, K> Texture<'a, T, K> {
    /// A texture that reads `array`.
    pub fn new(array: &'a Array<T, K>, sampler: Sampler) -> Result<Self> {
        array.home.enter(|| Self::create(resource(array), sampler))
    }

    fn create(resource: Resource, Sampler { filter, edge, normalized }: Sampler) -> Result<Self> {
        ensure!(
            normalized || matches!(edge, Edge::Clamp | Edge::Border),
            "a texture can {edge:?} only with normalized coordinates"; fix "use `Sampler::normalized`"
        );
        let flags = if normalized { TextureSampling::NORMALIZED_COORDINATES } else { 0 };
        let sampling = TextureSampling {
            address_modes: [edge as u32; 3],
            filter: filter as u32,
            flags,
            ..Default::default()
        };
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
        Self::create(resource, sampler).with_context(|| {
            format!("making a texture of {width} × {height} texels in pitched memory")
        })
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
pub struct Surface<'a, T> {
    handle: u64,
    array: &'a Array<T>,
}

impl<'a, T: Texel> Surface<'a, T> {
    /// A surface that reads and writes `array`. A texture may read that too, in other launches.
    pub fn new(array: &'a Array<T>) -> Result<Self> {
        let mut handle = 0;
        array.home.enter(|| {
            // SAFETY: the array is borrowed for as long as the surface lives.
            Ok(unsafe { calls::cuSurfObjectCreate(&mut handle, &resource(array)) }.result()?)
        })?;
        Ok(Self { handle, array })
    }
}

impl<T> Drop for Surface<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the kernels that were given the surface have ended.
        self.array.home.release_when_idle(|| unsafe { calls::cuSurfObjectDestroy(self.handle) });
    }
}

impl<T: Texel> Arg<simt::texture::Surface<T>> for &mut Surface<'_, T> {
    unsafe fn into_param(self) -> simt::texture::Surface<T> {
        let [width, height, _] = self.array.size;
        // SAFETY: these are the handle and the size of such a surface, which the caller keeps alive.
        unsafe { Param::join(self.handle, [width as u32, height as u32]) }
    }
}

fn resource<T, K>(array: &Array<T, K>) -> Resource {
    Resource {
        kind: Resource::ARRAY,
        start: array.handle.expose_provenance(),
        ..Default::default()
    }
}
