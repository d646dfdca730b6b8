//! Vulkan's buffers and images, each with memory of its own.

use std::rc::Rc;

use ash::vk;
use simt_host::{Error, ErrorKind, Result};

use super::external::Descriptor;
use super::queue::{Checked, Owned, Queue, Ticket};

/// The one kind of handle by which memory is shared.
const HANDLE_TYPE: vk::ExternalMemoryHandleTypeFlags = vk::ExternalMemoryHandleTypeFlags::OPAQUE_FD;

/// Where an object's memory comes from.
pub(super) enum Source {
    /// The GPU, for Vulkan alone.
    Private,
    /// The host, which can map it.
    Host,
    /// The GPU, and CUDA can import it.
    Exportable,
    /// CUDA, which has exported so many bytes.
    Imported(Descriptor, usize),
}

impl Source {
    fn is_external(&self) -> bool {
        matches!(self, Self::Exportable | Self::Imported(..))
    }
}

/// One allocation.
pub(super) struct Memory {
    handle: Owned<vk::DeviceMemory>,
    pub(super) bytes: u64,
}

impl Memory {
    /// `user` names the one object that the memory is for.
    fn allocate(
        queue: &Rc<Queue>,
        needs: vk::MemoryRequirements,
        mut user: vk::MemoryDedicatedAllocateInfo<'_>,
        source: Source,
    ) -> Result<Self> {
        let info = vk::MemoryAllocateInfo::default()
            .allocation_size(needs.size)
            .memory_type_index(memory_type(queue, needs, &source)?);
        let mut export = vk::ExportMemoryAllocateInfo::default().handle_types(HANDLE_TYPE);
        let mut import = vk::ImportMemoryFdInfoKHR::default().handle_type(HANDLE_TYPE);
        let info = match &source {
            Source::Private | Source::Host => info,
            Source::Exportable => info.push_next(&mut export).push_next(&mut user),
            &Source::Imported(ref descriptor, bytes) => {
                if needs.size > bytes as u64 {
                    return Err(Error::invalid_argument(
                        format!("Vulkan needs {} bytes, and the memory has {bytes}", needs.size),
                        "allocate more",
                    ));
                }
                import.fd = descriptor.number();
                info.allocation_size(bytes as u64).push_next(&mut import)
            }
        };
        // SAFETY: the type is one of the device's, and imported memory is of the same GPU and size.
        let handle = unsafe {
            Owned::new(queue, queue.device().allocate_memory(&info, None), ash::Device::free_memory)
        }?;
        if let Source::Imported(descriptor, _) = source {
            descriptor.give_away();
        }
        Ok(Self { handle, bytes: info.allocation_size })
    }

    /// What CUDA needs to import it. Its source was [`Source::Exportable`].
    pub(super) fn export(&self) -> Result<Descriptor> {
        let handles = &self.handle.queue().handles;
        let extension =
            ash::khr::external_memory_fd::Device::new(&handles.instance, &handles.device);
        let info = vk::MemoryGetFdInfoKHR::default().memory(*self.handle).handle_type(HANDLE_TYPE);
        // SAFETY: the memory was allocated for this type of handle, and the call opens a new one.
        unsafe { extension.get_memory_fd(&info).map(|number| Descriptor::new(number)) }
            .during("exporting memory")
    }
}

fn memory_type(queue: &Queue, needs: vk::MemoryRequirements, source: &Source) -> Result<u32> {
    use vk::MemoryPropertyFlags as Flags;
    let mappable = Flags::HOST_VISIBLE | Flags::HOST_COHERENT;
    let choices: &[Flags] = match source {
        // The host reads uncached memory very slowly.
        Source::Host => &[mappable | Flags::HOST_CACHED, mappable],
        _ => &[Flags::DEVICE_LOCAL],
    };
    let handles = &queue.handles;
    // SAFETY: the physical device is one of the instance's.
    let offered =
        unsafe { handles.instance.get_physical_device_memory_properties(handles.physical_device) };
    let first_with = |&flags: &Flags| {
        (0..offered.memory_type_count).find(|&index| {
            let is_allowed = needs.memory_type_bits & (1 << index) != 0;
            is_allowed && offered.memory_types[index as usize].property_flags.contains(flags)
        })
    };
    let found = choices.iter().find_map(first_with);
    found.ok_or_else(|| Error::new(ErrorKind::Unsupported, "Vulkan has no suitable type of memory"))
}

/// A buffer for any use, with its memory.
pub struct BoundBuffer {
    /// It is first, so that it is destroyed before its memory.
    pub handle: Owned<vk::Buffer>,
    pub(super) memory: Memory,
    pub(super) bytes: u64,
}

impl BoundBuffer {
    /// One that only Vulkan uses, which holds these bytes.
    pub fn holding(queue: &Rc<Queue>, bytes: &[u8]) -> Result<Self> {
        let buffer = Self::new(queue, bytes.len(), Source::Private)?;
        buffer.write(bytes)?;
        Ok(buffer)
    }

    pub(super) fn new(queue: &Rc<Queue>, bytes: usize, source: Source) -> Result<Self> {
        use vk::BufferUsageFlags as Usage;
        assert!(bytes > 0, "Vulkan has no empty buffers");
        let device = queue.device();
        let copies = Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
        let drawing = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::STORAGE_BUFFER;
        let mut external = vk::ExternalMemoryBufferCreateInfo::default().handle_types(HANDLE_TYPE);
        let mut info = vk::BufferCreateInfo::default().size(bytes as u64).usage(copies | drawing);
        if source.is_external() {
            info = info.push_next(&mut external);
        }
        // SAFETY: it has a size and a usage.
        let handle = unsafe {
            Owned::new(queue, device.create_buffer(&info, None), ash::Device::destroy_buffer)
        }?;
        // SAFETY: the buffer is alive.
        let needs = unsafe { device.get_buffer_memory_requirements(*handle) };
        let user = vk::MemoryDedicatedAllocateInfo::default().buffer(*handle);
        let memory = Memory::allocate(queue, needs, user, source)?;
        // SAFETY: the memory is new, and meets the buffer's needs.
        unsafe { device.bind_buffer_memory(*handle, *memory.handle, 0) }
            .during("binding a buffer")?;
        Ok(Self { handle, memory, bytes: bytes as u64 })
    }

    /// Replaces all of it, and waits for that.
    pub(super) fn write(&self, bytes: &[u8]) -> Result<()> {
        Staging::holding(self.handle.queue(), bytes)?.0.copy_to(self).map(drop)
    }

    pub(super) fn copy_to(&self, target: &Self) -> Result<Ticket> {
        assert_eq!(self.bytes, target.bytes);
        let whole = vk::BufferCopy::default().size(self.bytes);
        self.handle.queue().submit(|device, commands| {
            // SAFETY: the two have the same size, and neither is destroyed before the copy has ended.
            unsafe { device.cmd_copy_buffer(commands, *self.handle, *target.handle, &[whole]) };
        })
    }
}

/// A buffer in the host's memory, by way of which the host reads and writes the GPU's.
pub struct Staging(pub BoundBuffer);

impl Staging {
    /// One with room for this many bytes.
    pub fn new(queue: &Rc<Queue>, bytes: usize) -> Result<Self> {
        BoundBuffer::new(queue, bytes, Source::Host).map(Self)
    }

    pub(super) fn holding(queue: &Rc<Queue>, bytes: &[u8]) -> Result<Self> {
        let staging = Self::new(queue, bytes.len())?;
        // SAFETY: no command knows of it yet.
        unsafe { staging.map(|mapped| mapped.copy_from_slice(bytes)) }?;
        Ok(staging)
    }

    /// Its contents.
    ///
    /// # Safety
    ///
    /// The commands that write it have been waited for.
    pub unsafe fn to_vec<T: bytemuck::Pod>(&self) -> Result<Vec<T>> {
        // SAFETY: the caller's promise.
        unsafe { self.map(|mapped| bytemuck::pod_collect_to_vec(mapped)) }
    }

    /// # Safety
    ///
    /// No unfinished command uses it.
    unsafe fn map<R>(&self, access: impl FnOnce(&mut [u8]) -> R) -> Result<R> {
        let BoundBuffer { ref handle, ref memory, bytes } = self.0;
        let device = handle.queue().device();
        // SAFETY: the host can see this memory, and it is not mapped.
        let start = unsafe { device.map_memory(*memory.handle, 0, bytes, Default::default()) };
        let start = start.during("mapping memory")?;
        // SAFETY: that many bytes are mapped there, and nothing else uses them.
        let result =
            access(unsafe { std::slice::from_raw_parts_mut(start.cast(), bytes as usize) });
        // SAFETY: the mapped bytes are not used again.
        unsafe { device.unmap_memory(*memory.handle) };
        Ok(result)
    }
}

/// A flat image, with its memory and a view of all its levels.
pub struct BoundImage {
    /// The fields are in the order in which they are destroyed.
    pub view: Owned<vk::ImageView>,
    /// Its layout is at first `UNDEFINED`.
    pub handle: Owned<vk::Image>,
    pub(super) memory: Memory,
}

impl BoundImage {
    /// One that only Vulkan uses.
    ///
    /// # Safety
    ///
    /// `info` is valid, and the device can make such an image.
    pub unsafe fn private(queue: &Rc<Queue>, info: vk::ImageCreateInfo<'_>) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::new(queue, info, Source::Private) }
    }

    /// # Safety
    ///
    /// As for [`private`](Self::private).
    pub(super) unsafe fn new(
        queue: &Rc<Queue>,
        info: vk::ImageCreateInfo<'_>,
        source: Source,
    ) -> Result<Self> {
        let device = queue.device();
        let mut external = vk::ExternalMemoryImageCreateInfo::default().handle_types(HANDLE_TYPE);
        let info = if source.is_external() { info.push_next(&mut external) } else { info };
        // SAFETY: the caller's promise.
        let handle = unsafe {
            Owned::new(queue, device.create_image(&info, None), ash::Device::destroy_image)
        }?;
        // SAFETY: the image is alive.
        let needs = unsafe { device.get_image_memory_requirements(*handle) };
        let user = vk::MemoryDedicatedAllocateInfo::default().image(*handle);
        let memory = Memory::allocate(queue, needs, user, source)?;
        // SAFETY: the memory is new, and meets the image's needs.
        unsafe { device.bind_image_memory(*handle, *memory.handle, 0) }
            .during("binding an image")?;

        let mut levels = colour_levels();
        if info.usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT) {
            levels.aspect_mask = vk::ImageAspectFlags::DEPTH;
        }
        let whole = vk::ImageViewCreateInfo::default()
            .image(*handle)
            .view_type(vk::ImageViewType::TYPE_2D)
            .format(info.format)
            .subresource_range(levels);
        // SAFETY: the view has the image's own format and shape.
        let view = unsafe {
            let view = device.create_image_view(&whole, None);
            Owned::new(queue, view, ash::Device::destroy_image_view)
        }?;
        Ok(Self { view, handle, memory })
    }
}

/// Every level of a colour image.
pub(super) fn colour_levels() -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(vk::ImageAspectFlags::COLOR)
        .level_count(vk::REMAINING_MIP_LEVELS)
        .layer_count(1)
}

/// Records a colour image's change from one layout to another.
///
/// # Safety
///
/// The commands are being recorded, outside a render pass. The image outlives them, and has the first
/// layout when they run, unless that is `UNDEFINED`.
pub unsafe fn layout_change(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    image: vk::Image,
    [from, to]: [vk::ImageLayout; 2],
) {
    let barrier = vk::ImageMemoryBarrier::default()
        .image(image)
        .subresource_range(colour_levels())
        .old_layout(from)
        .new_layout(to)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
        .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE);
    let all = vk::PipelineStageFlags::ALL_COMMANDS;
    let flags = vk::DependencyFlags::empty();
    // SAFETY: the caller's promise.
    unsafe { device.cmd_pipeline_barrier(commands, all, all, flags, &[], &[], &[barrier]) };
}
