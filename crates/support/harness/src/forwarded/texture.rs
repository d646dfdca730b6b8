//! [`simt_host::texture`], with errors of `anyhow`.

use anyhow::Result;
use simt::texture::{Cube, Flat, Layers, Texel, Volume};
use simt_host::texture;
pub use simt_host::texture::{Edge, Filter, Sampler};

use crate::failure::lift;

#[derive(Debug)]
pub struct Array<T, K = Flat>(texture::Array<T, K>);
deref!(Array [T, K] [T, K] texture::Array<T, K>);

impl<T: Texel> Array<T> {
    pub fn flat(size: [usize; 2], texels: &[T]) -> Result<Self> {
        texture::Array::flat(size, texels).map(Self).map_err(lift)
    }
}

impl<T: Texel> Array<T, Volume> {
    pub fn volume(size: [usize; 3], texels: &[T]) -> Result<Self> {
        texture::Array::volume(size, texels).map(Self).map_err(lift)
    }
}

impl<T: Texel> Array<T, Layers> {
    pub fn layers(size: [usize; 3], texels: &[T]) -> Result<Self> {
        texture::Array::layers(size, texels).map(Self).map_err(lift)
    }
}

impl<T: Texel> Array<T, Cube> {
    pub fn cube(side: usize, texels: &[T]) -> Result<Self> {
        texture::Array::cube(side, texels).map(Self).map_err(lift)
    }
}

impl<T: Texel, K> Array<T, K> {
    pub fn to_vec(&self) -> Result<Vec<T>> {
        self.0.to_vec().map_err(lift)
    }
}

wrapper!(#[derive(Debug)] Pitched [T: Texel] [T]: texture::Pitched<T>);

impl<T: Texel> Pitched<T> {
    pub fn new(size: [usize; 2], texels: &[T]) -> Result<Self> {
        texture::Pitched::new(size, texels).map(Self).map_err(lift)
    }

    pub fn to_vec(&self) -> Result<Vec<T>> {
        self.0.to_vec().map_err(lift)
    }
}

#[derive(Debug)]
pub struct Texture<'a, T, K = Flat>(texture::Texture<'a, T, K>);
argument!([T: Texel, K] simt::texture::Texture<T, K>: Texture<'_, T, K>, &);

impl<'a, T: Texel, K> Texture<'a, T, K> {
    pub fn new(array: &'a Array<T, K>, sampler: Sampler) -> Result<Self> {
        texture::Texture::new(&array.0, sampler).map(Self).map_err(lift)
    }
}

impl<'a, T: Texel> Texture<'a, T> {
    pub fn pitched(image: &'a Pitched<T>, sampler: Sampler) -> Result<Self> {
        texture::Texture::pitched(&image.0, sampler).map(Self).map_err(lift)
    }
}

wrapper!(#[derive(Debug)] Surface ['a, T] ['a, T]: texture::Surface<'a, T>);
argument!([T: Texel] simt::texture::Surface<T>: Surface<'_, T>, &mut);

impl<'a, T: Texel> Surface<'a, T> {
    pub fn new(array: &'a Array<T>) -> Result<Self> {
        texture::Surface::new(&array.0).map(Self).map_err(lift)
    }
}
