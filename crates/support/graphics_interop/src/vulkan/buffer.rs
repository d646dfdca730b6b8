//! Buffers: vertices, indices or a shader's storage.

use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;

use ash::vk;
use cust::memory::{CopyDestination, DeviceBuffer};
use simt::Element;
use simt_host::foreign::BorrowedBuffer;
use simt_host::virtual_memory::{PhysicalMemory, VirtualBuffer};
use simt_host::{Error, Gpu, Result};

use super::external::{self, Descriptor, Mapped};
use super::memory::{BoundBuffer, Source, Staging};
use super::turn::{Object, Span, VulkanHandle};
use super::{Download, Interop};
use crate::Route;

/// A Vulkan buffer of `T`, which a [`Turn`](super::Turn) lends to kernels.
///
/// It comes from [`Interop::buffer`] or [`Interop::buffer_in`]. A clone is the same buffer.
#[derive(Clone)]
pub struct Buffer<T: Element> {
    sides: Rc<Sides<T>>,
    interop: Interop,
}

impl<T: Element> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").field("len", &self.len()).finish_non_exhaustive()
    }
}

struct Sides<T: Element> {
    cuda: CudaSide<T>,
    vulkan: Option<BoundBuffer>,
    len: usize,
}

enum CudaSide<T: Element> {
    Imported(Mapped<u64>),
    Virtual(VirtualBuffer<T>),
    Plain(DeviceBuffer<T>),
}

impl<T: Element> Buffer<T> {
    pub(super) fn in_vulkans_memory(interop: &Interop, elements: &[T]) -> Result<Self> {
        let bytes = size_in_bytes(elements)?;
        let is_shared = interop.route() == Route::Shared;
        let source = if is_shared { Source::Exportable } else { Source::Private };
        let vulkan = interop.0.queue.as_ref().map(|queue| BoundBuffer::new(queue, bytes, source));
        let vulkan = vulkan.transpose()?;
        let cuda = match &vulkan {
            Some(buffer) if is_shared => {
                CudaSide::Imported(external::map_buffer(&buffer.memory, buffer.bytes)?)
            }
            _ => CudaSide::Plain(DeviceBuffer::from_slice(elements)?),
        };
        Self::new(interop, cuda, vulkan, elements)
    }

    pub(super) fn in_cudas_memory(
        interop: &Interop,
        gpu: &Gpu,
        memory: PhysicalMemory,
        elements: &[T],
    ) -> Result<Self> {
        let bytes = size_in_bytes(elements)?;
        let source = match interop.route() {
            Route::Shared => Source::Imported(Descriptor::of(&memory)?, memory.bytes()),
            _ => Source::Private,
        };
        let mut mapped = VirtualBuffer::reserve(gpu, memory.bytes())?;
        mapped.map(memory)?;
        mapped.grant_access(gpu)?;
        mapped.resize(elements.len())?;
        if interop.route() != Route::Shared {
            mapped.copy_from(elements)?;
            gpu.synchronize()?;
        }

        let vulkan = interop.0.queue.as_ref().map(|queue| BoundBuffer::new(queue, bytes, source));
        Self::new(interop, CudaSide::Virtual(mapped), vulkan.transpose()?, elements)
    }

    fn new(
        interop: &Interop,
        cuda: CudaSide<T>,
        vulkan: Option<BoundBuffer>,
        elements: &[T],
    ) -> Result<Self> {
        interop.require_vulkans_turn()?;
        if let Some(buffer) = &vulkan {
            buffer.write(bytemuck::cast_slice(elements))?;
        }
        let sides = interop.track(Sides { cuda, vulkan, len: elements.len() });
        Ok(Self { sides, interop: interop.clone() })
    }

    /// What made it.
    pub fn interop(&self) -> &Interop {
        &self.interop
    }

    /// The number of elements.
    #[expect(clippy::len_without_is_empty, reason = "it is never empty")]
    pub fn len(&self) -> usize {
        self.sides.len
    }

    /// Vulkan's handle, to draw with. It has none [without graphics](Interop::without_graphics).
    pub fn handle(&self) -> Option<vk::Buffer> {
        self.sides.vulkan.as_ref().map(|buffer| *buffer.handle)
    }

    /// Submits a copy of the elements to the host, and returns at once. It fails in CUDA's turn.
    pub fn download(&self) -> Result<Download<T>> {
        self.interop.require_vulkans_turn()?;
        match &self.sides.vulkan {
            Some(buffer) => download(buffer),
            None => Ok(Download::arrived(self.sides.read_through_cuda()?)),
        }
    }

    /// The same, and waits for them.
    pub fn read(&self) -> Result<Vec<T>> {
        self.download()?.wait()
    }

    pub(super) fn elements(&self) -> Span<T> {
        Span { address: self.sides.address(), len: self.len(), element: PhantomData }
    }
}

impl<T: Element> Sides<T> {
    fn address(&self) -> u64 {
        match &self.cuda {
            CudaSide::Imported(mapped) => mapped.mapping.handle,
            CudaSide::Virtual(buffer) => buffer.as_device_ptr().as_raw(),
            CudaSide::Plain(buffer) => buffer.as_device_ptr().as_raw(),
        }
    }

    /// It is for copies between two turns, or at the edge of one.
    fn on_device(&self) -> BorrowedBuffer<'_, T> {
        // SAFETY: the result borrows the memory's owner, and no kernel has the memory at those times.
        unsafe { BorrowedBuffer::from_raw(self.address(), self.len) }
    }

    fn read_through_cuda(&self) -> Result<Vec<T>> {
        let mut elements = vec![simt_host::poison_value(); self.len];
        self.on_device().copy_to(&mut elements)?;
        Ok(elements)
    }
}

impl<T: Element> Object for Sides<T> {
    fn handle(&self) -> Option<VulkanHandle> {
        self.vulkan.as_ref().map(|buffer| VulkanHandle::Buffer(*buffer.handle))
    }

    fn bytes(&self) -> Option<Span<u8>> {
        Some(Span { address: self.address(), len: self.len * size_of::<T>(), element: PhantomData })
    }

    fn copy_to_cuda(&self) -> Result<()> {
        let Some(buffer) = &self.vulkan else { return Ok(()) };
        Ok(self.on_device().copy_from(&download::<T>(buffer)?.wait()?)?)
    }

    fn copy_to_vulkan(&self) -> Result<()> {
        let Some(buffer) = &self.vulkan else { return Ok(()) };
        buffer.write(bytemuck::cast_slice(&self.read_through_cuda()?))
    }
}

impl<T: Element> Drop for Sides<T> {
    fn drop(&mut self) {
        // Whichever side owns the memory, Vulkan is done with it before CUDA lets go.
        if let Some(buffer) = &self.vulkan {
            let _ = buffer.handle.queue().finish();
        }
    }
}

fn download<T: Element>(buffer: &BoundBuffer) -> Result<Download<T>> {
    let staging = Staging::new(buffer.handle.queue(), buffer.bytes as usize)?;
    let ticket = buffer.copy_to(&staging.0)?;
    Ok(Download::queued(staging, ticket))
}

fn size_in_bytes<T>(elements: &[T]) -> Result<usize> {
    match size_of_val(elements) {
        0 => Err(Error::invalid_argument(
            "a Vulkan buffer cannot be empty",
            "give it one element or more",
        )),
        bytes => Ok(bytes),
    }
}
