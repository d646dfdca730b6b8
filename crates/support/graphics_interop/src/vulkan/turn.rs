//! The time in which the shared objects are CUDA's.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::{fmt, ptr};

use ash::vk;
use cust::context::CurrentContext;
use cust::stream::Stream;
use simt::{Element, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Error, Lent, Result, Scope};

use super::memory::colour_levels;
use super::{Buffer, Interop, Side};

/// What a turn hands over: a buffer or an image.
pub(super) trait Object {
    /// Vulkan's handle of it, if anything draws.
    fn handle(&self) -> Option<VulkanHandle>;

    /// A buffer's bytes on CUDA's side.
    fn bytes(&self) -> Option<Span<u8>>;

    /// Where memory is not shared, these two stand in for that.
    fn copy_to_cuda(&self) -> Result<()>;
    fn copy_to_vulkan(&self) -> Result<()>;
}

pub(super) enum VulkanHandle {
    Buffer(vk::Buffer),
    Image(vk::Image),
}

/// CUDA's turn at every object of an [`Interop`]. It comes from [`Interop::wait`].
///
/// Dropping it signals too. If a signal fails, each later use of the `Interop` gives that error.
#[must_use = "dropping it ends the turn"]
pub struct Turn<'scope, 'env> {
    interop: &'scope Interop,
    scope: &'scope Scope<'scope, 'env>,
    stream: &'scope Stream,
}

impl fmt::Debug for Turn<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Turn").field("interop", self.interop).finish_non_exhaustive()
    }
}

impl<'scope, 'env> Turn<'scope, 'env> {
    pub(super) fn begin(
        interop: &'scope Interop,
        scope: &'scope Scope<'scope, 'env>,
        stream: &'scope Stream,
    ) -> Result<Self> {
        interop.require_vulkans_turn()?;
        let state = &interop.0;
        let objects = interop.objects();
        scope.wait_event(stream, &scope.record_event(&state.stand_in)?)?;
        use_of(&objects, scope, "a wait for Vulkan")?.queue(stream, || {
            match (&state.relay, &state.queue) {
                (Some(relay), Some(queue)) => relay.pass_to_cuda(stream, |device, commands| {
                    let families = [queue.handles.queue_family, vk::QUEUE_FAMILY_EXTERNAL];
                    transfer_ownership(device, commands, &objects, families);
                }),
                _ => {
                    objects.iter().try_for_each(|object| object.copy_to_cuda())?;
                    // An upload can return before it has arrived, and not every stream waits for it.
                    Ok(CurrentContext::synchronize()?)
                }
            }
        })?;
        state.side.replace(Side::Cuda);
        Ok(Self { interop, scope, stream })
    }

    /// Gives a buffer as an argument for launches and copies, until the turn ends.
    pub fn lend<T: Element>(&self, buffer: &'scope Buffer<T>) -> Result<Lent<'scope, T>> {
        if buffer.interop() != self.interop {
            return Err(Error::invalid_argument(
                "the buffer belongs to another `Interop`",
                "lend it in a turn of the one that made it",
            ));
        }
        Ok(self.scope.lend(buffer.elements()))
    }

    /// Ends it with `cuSignalExternalSemaphoresAsync`: what is submitted to the Vulkan queue from now
    /// on waits for the work that the stream has now.
    pub fn signal(self) -> Result<()> {
        ManuallyDrop::new(self).end()
    }

    fn end(&self) -> Result<()> {
        let Self { interop, scope, stream } = *self;
        let state = &interop.0;
        let objects = interop.objects();
        let signalled = use_of(&objects, scope, "a signal to Vulkan")?.queue(stream, || {
            match (&state.relay, &state.queue) {
                (Some(relay), Some(queue)) => relay.pass_to_vulkan(stream, |device, commands| {
                    let families = [vk::QUEUE_FAMILY_EXTERNAL, queue.handles.queue_family];
                    transfer_ownership(device, commands, &objects, families);
                }),
                _ => {
                    scope.synchronize(stream)?;
                    objects.iter().try_for_each(|object| object.copy_to_vulkan())
                }
            }
        });
        state.side.replace(match &signalled {
            Ok(()) => Side::Vulkan,
            Err(error) => Side::Neither(error.problem().to_owned()),
        });
        signalled?;

        // From here on the scope sees the buffers in use in another stream, and refuses work on them.
        scope.wait_event(&state.stand_in, &scope.record_event(stream)?)?;
        use_of(&objects, scope, "Vulkan's turn")?.queue(&state.stand_in, || Ok(()))
    }
}

impl Drop for Turn<'_, '_> {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// A call that the scope takes to write every buffer, so that it refuses work which is not ordered with it.
fn use_of<'scope, 'env>(
    objects: &[Rc<dyn Object>],
    scope: &'scope Scope<'scope, 'env>,
    name: &'static str,
) -> Result<Call<'scope, 'env>> {
    let mut call = Call::new(scope, name);
    call.require_running()?;
    for bytes in objects.iter().filter_map(|object| object.bytes()) {
        call.writes(bytes);
    }
    Ok(call)
}

/// Records that the objects pass from one queue family to another. To Vulkan, CUDA is a family too.
fn transfer_ownership(
    device: &ash::Device,
    commands: vk::CommandBuffer,
    objects: &[Rc<dyn Object>],
    [from, to]: [u32; 2],
) {
    let access = vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE;
    let of_buffer = vk::BufferMemoryBarrier::default()
        .size(vk::WHOLE_SIZE)
        .src_access_mask(access)
        .dst_access_mask(access)
        .src_queue_family_index(from)
        .dst_queue_family_index(to);
    let of_image = vk::ImageMemoryBarrier::default()
        .subresource_range(colour_levels())
        .old_layout(vk::ImageLayout::GENERAL)
        .new_layout(vk::ImageLayout::GENERAL)
        .src_access_mask(access)
        .dst_access_mask(access)
        .src_queue_family_index(from)
        .dst_queue_family_index(to);
    let mut buffers = Vec::new();
    let mut images = Vec::new();
    for handle in objects.iter().filter_map(|object| object.handle()) {
        match handle {
            VulkanHandle::Buffer(buffer) => buffers.push(of_buffer.buffer(buffer)),
            VulkanHandle::Image(image) => images.push(of_image.image(image)),
        }
    }
    let all = vk::PipelineStageFlags::ALL_COMMANDS;
    let flags = vk::DependencyFlags::empty();
    // SAFETY: the command buffer is being recorded, and each object waits for the queue when dropped.
    unsafe { device.cmd_pipeline_barrier(commands, all, all, flags, &[], &buffers, &images) };
}

/// Where a shared buffer's elements are on CUDA's side.
pub(super) struct Span<T> {
    pub(super) address: u64,
    pub(super) len: usize,
    pub(super) element: PhantomData<T>,
}

impl<T: Element> Arg<ViewMut<T>> for Span<T> {
    unsafe fn into_param(self) -> ViewMut<T> {
        let start = ptr::with_exposed_provenance_mut(self.address as usize);
        // SAFETY: these are a buffer's elements. Only `Turn::lend` lets work use them, and it keeps
        // the buffer borrowed until that work has ended.
        unsafe { ViewMut::from_raw_parts(start, self.len) }
    }
}
