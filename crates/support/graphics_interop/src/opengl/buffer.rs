//! Buffer objects: vertices, indices or pixels.

use std::cell::Cell;
use std::rc::Rc;

use cuda_loader::calls;
use cust::memory::{CopyDestination, DeviceBuffer, DeviceSlice};
use glow::HasContext;
use simt::{Element, View, ViewMut};
use simt_host::foreign::BorrowedBuffer;
use simt_host::{Arg, Error, Result};

use super::{Interop, check};
use crate::Route;
use crate::resource::{Mapping, Resource};

/// A binding point that no drawing depends on.
const TARGET: u32 = glow::COPY_WRITE_BUFFER;

/// An OpenGL buffer of `T` that kernels can [`map`](Self::map). It comes from [`Interop::buffer`].
#[derive(Debug)]
pub struct Buffer<T: Element> {
    storage: Storage<T>,
    len: usize,
    /// Of a buffer of indices, if it has been read since the last mapping.
    largest_index: Cell<Option<u32>>,
}

#[derive(Debug)]
enum Storage<T: Element> {
    /// The resource is first, so that it is unregistered before the object is deleted.
    Shared(Resource, Object),
    Copied(DeviceBuffer<T>, Object),
    DeviceOnly(DeviceBuffer<T>),
}

impl<T: Element> Buffer<T> {
    pub(super) fn new(interop: &Interop, elements: &[T]) -> Result<Self> {
        let bytes: &[u8] = bytemuck::cast_slice(elements);
        if bytes.is_empty() || i32::try_from(bytes.len()).is_err() {
            let problem = format!("an OpenGL buffer cannot have {} bytes", bytes.len());
            return Err(Error::invalid_argument(
                problem,
                "give it one element or more, under 2 GiB",
            ));
        }
        let object = interop.gl.as_ref().map(|gl| Object::new(gl, bytes)).transpose()?;
        let storage = match object {
            Some(object) if interop.route == Route::Shared => {
                // SAFETY: the buffer is of the current context, and the call writes one handle.
                let resource = Resource::new(|handle| unsafe {
                    calls::cuGraphicsGLRegisterBuffer(handle, object.name.0.get(), 0)
                })?;
                Storage::Shared(resource, object)
            }
            Some(object) => Storage::Copied(DeviceBuffer::from_slice(elements)?, object),
            None => Storage::DeviceOnly(DeviceBuffer::from_slice(elements)?),
        };
        Ok(Self { storage, len: elements.len(), largest_index: Cell::new(None) })
    }

    /// The number of elements.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.len
    }

    /// OpenGL's name for it, to draw with. It has none [without graphics](Interop::without_graphics).
    pub fn name(&self) -> Option<glow::Buffer> {
        match &self.storage {
            Storage::Shared(_, object) | Storage::Copied(_, object) => Some(object.name),
            Storage::DeviceOnly(_) => None,
        }
    }

    /// Hands it to CUDA, once OpenGL's work on it has ended.
    pub fn map(&mut self) -> Result<MappedBuffer<'_, T>> {
        self.largest_index.set(None);
        let (address, way_back) = match &mut self.storage {
            Storage::Shared(resource, _) => {
                let mapping = resource.map()?;
                let (address, bytes) = mapping.memory()?;
                if bytes < self.len * size_of::<T>() {
                    return Err(Error::other("the OpenGL buffer has shrunk since it was made"));
                }
                (address, Some(WayBack::Unmap(mapping)))
            }
            Storage::Copied(memory, object) => {
                memory.copy_from(&object.read(self.len)?)?;
                (memory.as_device_ptr().as_raw(), Some(WayBack::CopyTo(object)))
            }
            Storage::DeviceOnly(memory) => (memory.as_device_ptr().as_raw(), None),
        };
        // SAFETY: the result borrows the buffer, which stays mapped, and OpenGL is done with it.
        let elements = unsafe { BorrowedBuffer::from_raw(address, self.len) };
        Ok(MappedBuffer { elements, way_back })
    }

    /// Reads the elements through OpenGL, as a draw call would see them.
    pub fn read(&self) -> Result<Vec<T>> {
        match &self.storage {
            Storage::Shared(_, object) | Storage::Copied(_, object) => object.read(self.len),
            Storage::DeviceOnly(memory) => download(memory),
        }
    }
}

impl Buffer<u32> {
    /// Its largest element. That is read through OpenGL once, and kept until the next [`map`](Self::map).
    ///
    /// It is for the samples' viewer, and no part of the API: a write by OpenGL leaves it stale.
    #[doc(hidden)]
    pub fn largest_index(&self) -> Result<u32> {
        let largest = match self.largest_index.get() {
            Some(known) => known,
            None => self.read()?.into_iter().fold(0, u32::max),
        };
        self.largest_index.set(Some(largest));
        Ok(largest)
    }
}

/// A [`Buffer`] while CUDA has it. Pass `&mapped` for a `View`, and `&mut mapped` for a `ViewMut`.
///
/// Dropping it unmaps it too, and loses any error.
#[derive(Debug)]
pub struct MappedBuffer<'a, T: Element> {
    elements: BorrowedBuffer<'a, T>,
    way_back: Option<WayBack<'a>>,
}

#[derive(Debug)]
enum WayBack<'a> {
    Unmap(Mapping<'a>),
    CopyTo(&'a Object),
}

impl<T: Element> MappedBuffer<'_, T> {
    /// Hands it back to OpenGL, which then sees what kernels wrote.
    pub fn unmap(mut self) -> Result<()> {
        self.hand_back()
    }

    fn hand_back(&mut self) -> Result<()> {
        match self.way_back.take() {
            Some(WayBack::Unmap(mapping)) => mapping.end(),
            Some(WayBack::CopyTo(object)) => object.write(&download(&self.elements)?),
            None => Ok(()),
        }
    }
}

impl<T: Element> Drop for MappedBuffer<'_, T> {
    fn drop(&mut self) {
        let _ = self.hand_back();
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<View<T>> for &MappedBuffer<'_, T> {
    unsafe fn into_param(self) -> View<T> {
        // SAFETY: the caller keeps the mapping borrowed while the view is read.
        unsafe { (&self.elements).into_param() }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Element> Arg<ViewMut<T>> for &mut MappedBuffer<'_, T> {
    unsafe fn into_param(self) -> ViewMut<T> {
        // SAFETY: the caller keeps the mapping to itself while the view is written.
        unsafe { (&mut self.elements).into_param() }
    }
}

fn download<T: Element>(memory: &DeviceSlice<T>) -> Result<Vec<T>> {
    let mut elements = vec![simt_host::poison_value(); memory.len()];
    memory.copy_to(&mut elements)?;
    Ok(elements)
}

/// OpenGL's side of a buffer. The maker of its `Interop` keeps the context current.
#[derive(Debug)]
struct Object {
    gl: Rc<glow::Context>,
    name: glow::Buffer,
}

impl Object {
    fn new(gl: &Rc<glow::Context>, bytes: &[u8]) -> Result<Self> {
        // SAFETY: the context is current.
        let name = unsafe { gl.create_buffer() }.map_err(Error::other)?;
        let object = Self { gl: Rc::clone(gl), name };
        // SAFETY: the call reads only the slice.
        unsafe { object.bind().buffer_data_u8_slice(TARGET, bytes, glow::DYNAMIC_DRAW) };
        check(gl, "making a buffer")?;
        Ok(object)
    }

    fn bind(&self) -> &glow::Context {
        // SAFETY: the context is current, and the buffer is its own.
        unsafe { self.gl.bind_buffer(TARGET, Some(self.name)) };
        &self.gl
    }

    /// OpenGL ES has no `glGetBufferSubData`, so this maps the buffer for the host.
    fn read<T: Element>(&self, len: usize) -> Result<Vec<T>> {
        let gl = self.bind();
        let bytes = len * size_of::<T>();
        // SAFETY: OpenGL checks the range, and gives null if it is wrong.
        let start = unsafe { gl.map_buffer_range(TARGET, 0, bytes as i32, glow::MAP_READ_BIT) };
        if start.is_null() {
            check(gl, "reading a buffer")?;
            return Err(Error::other("OpenGL cannot read the buffer"));
        }
        // SAFETY: that many bytes are mapped there until the next call.
        let mapped = unsafe { std::slice::from_raw_parts(start, bytes) };
        let elements = bytemuck::pod_collect_to_vec(mapped);
        // SAFETY: the mapped bytes are not used again.
        unsafe { gl.unmap_buffer(TARGET) };
        Ok(elements)
    }

    fn write<T: Element>(&self, elements: &[T]) -> Result<()> {
        // SAFETY: the call reads only the slice, and OpenGL checks the range.
        unsafe { self.bind().buffer_sub_data_u8_slice(TARGET, 0, bytemuck::cast_slice(elements)) };
        check(&self.gl, "writing a buffer")
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: the context is current, and CUDA no longer knows the buffer.
        unsafe { self.gl.delete_buffer(self.name) };
    }
}
