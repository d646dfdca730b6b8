//! Textures' handles in device memory.

use std::marker::PhantomData;

use cust::memory::DeviceBuffer;
use simt::texture::{Flat, Texel};
use simt::{Param, View};

use super::Texture;
use crate::Arg;
use crate::backend::Home;
use crate::error::{Result, ensure};

/// The handles of some textures. Pass `&table` for a kernel's [`simt::texture::TextureTable`].
///
/// It borrows the textures, so no handle in it can go stale.
#[derive(Debug)]
pub struct TextureTable<'a, T, K = Flat> {
    handles: DeviceBuffer<u64>,
    textures: PhantomData<&'a Texture<'a, T, K>>,
}

impl<'a, T: Texel, K> TextureTable<'a, T, K> {
    /// Uploads the handles of these textures, in order. One texture may be among them many times.
    pub fn new(textures: impl IntoIterator<Item = &'a Texture<'a, T, K>>) -> Result<Self> {
        let context = Home::current()?.context();
        let mut handles = Vec::new();
        for texture in textures {
            ensure!(
                texture.home.context() == context,
                "texture {} of the table is of another context", handles.len();
                fix "make the textures and the table with the same device current"
            );
            handles.push(texture.handle);
        }
        ensure!(!handles.is_empty(), "a table cannot be made of no textures");
        Ok(Self { handles: DeviceBuffer::from_slice(&handles)?, textures: PhantomData })
    }
}

impl<T: Texel, K> Arg<simt::texture::TextureTable<T, K>> for &TextureTable<'_, T, K> {
    unsafe fn into_param(self) -> simt::texture::TextureTable<T, K> {
        // SAFETY: the caller keeps the table alive, and so its buffer.
        let handles: View<u64> = unsafe { (&self.handles).into_param() };
        let (start, len) = handles.split();
        // SAFETY: each is the handle of such a texture, which the table borrows.
        unsafe { Param::join(start, len) }
    }
}
