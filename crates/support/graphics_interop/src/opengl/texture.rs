//! Two-dimensional textures, which CUDA sees as arrays.

use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use cuda_loader::calls;
use cuda_loader::layouts::graphics::REGISTER_FOR_SURFACES;
use glow::{HasContext, PixelPackData, PixelUnpackData};
use simt::Element;
use simt::texture::Texel;
use simt_host::foreign::BorrowedArray;
use simt_host::texture::Array;
use simt_host::{Error, Result};

use super::{Buffer, Interop, check};
use crate::Route;
use crate::resource::{Mapping, Resource};

const TARGET: u32 = glow::TEXTURE_2D;

/// OpenGL's names for a type of texel, as `glTexImage2D` takes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TexelFormat {
    /// The sized internal format, such as `GL_RGBA8`.
    pub internal_format: u32,
    /// `GL_RED` or `GL_RGBA`.
    pub format: u32,
    /// `GL_UNSIGNED_BYTE` or `GL_FLOAT`.
    pub data_type: u32,
}

impl TexelFormat {
    /// Those of `T`.
    pub const fn of<T: Texel>() -> Self {
        let has_bytes = size_of::<T>() == T::CHANNELS;
        let (internal_format, format) = match (T::CHANNELS, has_bytes) {
            (1, true) => (glow::R8, glow::RED),
            (1, false) => (glow::R32F, glow::RED),
            (_, true) => (glow::RGBA8, glow::RGBA),
            (_, false) => (glow::RGBA32F, glow::RGBA),
        };
        Self {
            internal_format,
            format,
            data_type: if has_bytes { glow::UNSIGNED_BYTE } else { glow::FLOAT },
        }
    }
}

/// An OpenGL texture of `T` that kernels can [`map`](Self::map). It comes from [`Interop::texture`].
///
/// Its calls change which texture, and which framebuffer for reading, is bound. They unbind any pixel
/// buffer, and set the alignment of rows.
#[derive(Debug)]
pub struct Texture<T> {
    storage: Storage<T>,
    size: [usize; 2],
}

#[derive(Debug)]
enum Storage<T> {
    /// The resource is first, so that it is unregistered before the object is deleted.
    Shared(Resource, Object<T>),
    Copied(Object<T>),
    DeviceOnly(Array<T>),
}

impl<T: Texel> Texture<T> {
    pub(super) fn new(interop: &Interop, size: [usize; 2], texels: &[T]) -> Result<Self> {
        let object = interop.gl.as_ref().map(|gl| Object::new(gl, size, texels)).transpose()?;
        let storage = match object {
            Some(object) if interop.route == Route::Shared => {
                let name = object.name.0.get();
                // SAFETY: the texture is of the current context, and the call writes one handle.
                let resource = Resource::new(|handle| unsafe {
                    calls::cuGraphicsGLRegisterImage(handle, name, TARGET, REGISTER_FOR_SURFACES)
                })?;
                Storage::Shared(resource, object)
            }
            Some(object) => Storage::Copied(object),
            None => Storage::DeviceOnly(Array::flat(size, texels)?),
        };
        Ok(Self { storage, size })
    }

    /// Its width and height.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// OpenGL's name for it, to draw with. It has none [without graphics](Interop::without_graphics).
    pub fn name(&self) -> Option<glow::Texture> {
        match &self.storage {
            Storage::Shared(_, object) | Storage::Copied(object) => Some(object.name),
            Storage::DeviceOnly(_) => None,
        }
    }

    /// Hands it to CUDA, once OpenGL's work on it has ended.
    pub fn map(&mut self) -> Result<MappedTexture<'_, T>> {
        let loan = match &self.storage {
            Storage::Shared(resource, _) => {
                let mapping = resource.map()?;
                // SAFETY: the array has the texture's size and format, and is kept with its mapping.
                let array = unsafe { BorrowedArray::from_raw(mapping.array()?, self.size) }?;
                Loan::Shared(array, mapping)
            }
            Storage::Copied(object) => {
                Loan::Copied(Array::flat(self.size, &object.read()?)?, object)
            }
            Storage::DeviceOnly(array) => Loan::DeviceOnly(array),
        };
        Ok(MappedTexture(Some(loan)))
    }

    /// Replaces the texels with the bytes of a pixel buffer (PBO) of the same `Interop`, inside OpenGL.
    pub fn unpack<E: Element>(&mut self, pixels: &Buffer<E>) -> Result<()> {
        let [width, height] = self.size;
        let bytes = pixels.len() * size_of::<E>();
        if bytes != width * height * size_of::<T>() {
            return Err(Error::invalid_argument(
                format!("{bytes} bytes are not the texels of a texture of {width} × {height}"),
                "give the buffer as many bytes as the texture has",
            ));
        }
        match (&mut self.storage, pixels.name()) {
            (Storage::Shared(_, object) | Storage::Copied(object), Some(buffer)) => {
                object.unpack(buffer)
            }
            (Storage::DeviceOnly(array), None) => {
                *array = Array::flat(self.size, &bytemuck::pod_collect_to_vec(&pixels.read()?))?;
                Ok(())
            }
            _ => Err(Error::other("the buffer and the texture are not of one `Interop`")),
        }
    }

    /// Reads the texels through OpenGL, row by row. OpenGL ES reads floats only from 3.2 on.
    pub fn read(&self) -> Result<Vec<T>> {
        match &self.storage {
            Storage::Shared(_, object) | Storage::Copied(object) => object.read(),
            Storage::DeviceOnly(array) => array.to_vec(),
        }
    }
}

/// A [`Texture`] while CUDA has it: an [`Array`], for a surface or a texture object to borrow.
///
/// Dropping it unmaps it too, and loses any error.
#[derive(Debug)]
pub struct MappedTexture<'a, T: Texel>(Option<Loan<'a, T>>);

#[derive(Debug)]
enum Loan<'a, T> {
    Shared(BorrowedArray<'a, T>, Mapping<'a>),
    Copied(Array<T>, &'a Object<T>),
    DeviceOnly(&'a Array<T>),
}

impl<T: Texel> MappedTexture<'_, T> {
    /// Hands it back to OpenGL, which then sees what kernels wrote.
    pub fn unmap(mut self) -> Result<()> {
        self.hand_back()
    }

    fn hand_back(&mut self) -> Result<()> {
        match self.0.take() {
            Some(Loan::Shared(_, mapping)) => mapping.end(),
            Some(Loan::Copied(array, object)) => object.write(&array.to_vec()?),
            Some(Loan::DeviceOnly(_)) | None => Ok(()),
        }
    }
}

impl<T: Texel> Deref for MappedTexture<'_, T> {
    type Target = Array<T>;

    fn deref(&self) -> &Array<T> {
        match self.0.as_ref().expect("the loan ends only with the mapping") {
            Loan::Shared(array, _) => array,
            Loan::Copied(array, _) => array,
            Loan::DeviceOnly(array) => array,
        }
    }
}

impl<T: Texel> Drop for MappedTexture<'_, T> {
    fn drop(&mut self) {
        let _ = self.hand_back();
    }
}

/// OpenGL's side of a texture. The maker of its `Interop` keeps the context current.
#[derive(Debug)]
struct Object<T> {
    gl: Rc<glow::Context>,
    name: glow::Texture,
    width: i32,
    height: i32,
    texels: PhantomData<T>,
}

impl<T: Texel> Object<T> {
    const DATA_TYPE: u32 = TexelFormat::of::<T>().data_type;
    const FORMAT: u32 = TexelFormat::of::<T>().format;

    fn new(gl: &Rc<glow::Context>, [width, height]: [usize; 2], texels: &[T]) -> Result<Self> {
        // SAFETY: the context is current, and this parameter is one number.
        let most = unsafe { gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE) } as usize;
        let sides = 1..=most;
        if !sides.contains(&width) || !sides.contains(&height) || width * height != texels.len() {
            return Err(Error::invalid_argument(
                format!(
                    "a texture of {width} × {height} cannot be made of {} texels",
                    texels.len()
                ),
                format!("give sides from 1 to {most}, and a texel for each place"),
            ));
        }
        // SAFETY: the context is current.
        let name = unsafe { gl.create_texture() }.map_err(Error::other)?;
        let [width, height] = [width as i32, height as i32];
        let object = Self { gl: Rc::clone(gl), name, width, height, texels: PhantomData };
        let format = TexelFormat::of::<T>().internal_format as i32;
        let empty = PixelUnpackData::Slice(None);
        object.bind();
        // SAFETY: these make the bound texture's one level, and read no memory.
        unsafe {
            gl.tex_parameter_i32(TARGET, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            gl.tex_parameter_i32(TARGET, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            gl.tex_image_2d(
                TARGET,
                0,
                format,
                width,
                height,
                0,
                Self::FORMAT,
                Self::DATA_TYPE,
                empty,
            );
        }
        check(gl, "making a texture")?;
        object.write(texels)?;
        Ok(object)
    }

    /// Binds it, with rows that lie end to end in the host's memory.
    fn bind(&self) {
        // SAFETY: the context is current, and the texture is its own.
        unsafe {
            self.gl.bind_texture(TARGET, Some(self.name));
            self.gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
            self.gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
        }
    }

    fn write(&self, texels: &[T]) -> Result<()> {
        assert_eq!(texels.len(), self.width as usize * self.height as usize);
        self.bind();
        // SAFETY: there is a texel for each place, and the rows are not padded.
        unsafe { self.fill(PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)))) };
        check(&self.gl, "writing a texture")
    }

    fn unpack(&self, buffer: glow::Buffer) -> Result<()> {
        self.bind();
        // SAFETY: the buffer is this context's, and OpenGL checks that it is long enough.
        unsafe {
            self.gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, Some(buffer));
            self.fill(PixelUnpackData::BufferOffset(0));
            self.gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        }
        check(&self.gl, "unpacking a pixel buffer")
    }

    /// # Safety
    ///
    /// It is bound. `data` has a texel for each place, or is an offset in a bound pixel buffer.
    unsafe fn fill(&self, data: PixelUnpackData<'_>) {
        let Self { ref gl, width, height, .. } = *self;
        let TexelFormat { format, data_type, .. } = TexelFormat::of::<T>();
        // SAFETY: the caller's promise.
        unsafe { gl.tex_sub_image_2d(TARGET, 0, 0, 0, width, height, format, data_type, data) };
    }

    /// OpenGL ES reads a texture only through a framebuffer, and only with four channels.
    fn read(&self) -> Result<Vec<T>> {
        const READ: u32 = glow::READ_FRAMEBUFFER;
        let Self { ref gl, name, width, height, .. } = *self;
        let pixel_bytes = 4 * size_of::<T>() / T::CHANNELS;
        let mut pixels = vec![0; width as usize * height as usize * pixel_bytes];
        let data = PixelPackData::Slice(Some(&mut pixels));
        // SAFETY: there is room for each pixel, and the rows are not padded.
        unsafe {
            let framebuffer = gl.create_framebuffer().map_err(Error::other)?;
            gl.bind_framebuffer(READ, Some(framebuffer));
            gl.framebuffer_texture_2d(READ, glow::COLOR_ATTACHMENT0, TARGET, Some(name), 0);
            gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
            gl.pixel_store_i32(glow::PACK_ALIGNMENT, 4);
            gl.read_pixels(0, 0, width, height, glow::RGBA, Self::DATA_TYPE, data);
            gl.delete_framebuffer(framebuffer);
        }
        check(gl, "reading a texture")?;
        let texel = |pixel: &[u8]| bytemuck::pod_read_unaligned(&pixel[..size_of::<T>()]);
        Ok(pixels.chunks_exact(pixel_bytes).map(texel).collect())
    }
}

impl<T> Drop for Object<T> {
    fn drop(&mut self) {
        // SAFETY: the context is current, and CUDA no longer knows the texture.
        unsafe { self.gl.delete_texture(self.name) };
    }
}
