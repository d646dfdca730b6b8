//! Buffers, mipmapped images and semaphores of Vulkan 1.2 or later.
//!
//! Shared memory stays mapped on both sides, so CUDA and Vulkan take turns at it. CUDA's [`Turn`]
//! begins with a wait for a semaphore and ends with a signal, both queued in a stream. Whatever is
//! submitted to the Vulkan queue between two turns comes after the one and before the other, and needs
//! no semaphore of its own.
//!
//! ```
//! use cust::prelude::*;
//! use graphics_interop::vulkan::Interop;
//! use simt::prelude::*;
//! use simt_host::{Gpu, GpuCode, Target};
//!
//! #[kernel]
//! fn raise(heights: ViewMut<f32>) {
//!     heights.set(thread::index_1d(), heights.get(thread::index_1d()) + 1.0);
//! }
//!
//! let gpu = Gpu::open(Target::cpu())?;
//! let raise = gpu.module(GpuCode::CPU_ONLY)?.kernel(raise)?;
//! let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//! // With a Vulkan device, this is `Interop::new(&gpu, handles, Semaphores::Timeline)`.
//! let interop = Interop::without_graphics()?;
//! let heights = interop.buffer(&[1.0f32, 2.0])?;
//!
//! simt_host::scope(|scope| {
//!     let turn = interop.wait(scope, &stream)?;
//!     let lent = turn.lend(&heights)?;
//!     scope.launch(&raise, LaunchConfig::new(1, 2), &stream, (lent,))?;
//!     turn.signal()?;
//!
//!     // This is the place to submit the drawing. A kernel would now race with that, and is refused.
//!     assert!(scope.launch(&raise, LaunchConfig::new(1, 2), &stream, (lent,)).is_err());
//!     Ok(())
//! })?;
//! assert_eq!(heights.read()?, [2.0, 3.0]);
//! # Ok::<(), simt_host::Error>(())
//! ```

mod buffer;
mod download;
mod external;
mod image;
mod memory;
mod queue;
mod semaphores;
mod turn;

use std::any::Any;
use std::cell::RefCell;
use std::ffi::CStr;
use std::fmt;
use std::rc::{Rc, Weak};

pub use ash;
use ash::vk;
pub use buffer::Buffer;
use cuda_loader::calls;
use cust::device::Device;
use cust::stream::{Stream, StreamFlags};
pub use download::Download;
pub use image::{Image, level_sizes};
use queue::Queue;
use semaphores::Relay;
pub use semaphores::Semaphores;
use simt::Element;
use simt::texture::Texel;
use simt_host::virtual_memory::PhysicalMemory;
use simt_host::{Error, Gpu, Result, Scope};
use turn::Object;
pub use turn::Turn;

use crate::{Obstacle, Route};

/// What the samples' viewer draws with. None of it is part of the API.
#[doc(hidden)]
pub mod __private {
    pub use super::memory::{BoundBuffer, BoundImage, Staging, layout_change};
    pub use super::queue::{Checked, Owned, PATIENCE, Queue, Signal};

    /// The queue that `interop` submits to.
    pub fn queue_of(interop: &super::Interop) -> Option<&std::rc::Rc<Queue>> {
        interop.0.queue.as_ref()
    }
}

/// A Vulkan device, and the one queue that uses the shared objects.
pub struct Handles {
    /// An instance of Vulkan 1.2 or later.
    pub instance: ash::Instance,
    /// What draws. Memory is shared only if it [is the same GPU](is_same_gpu) as runs the kernels.
    pub physical_device: vk::PhysicalDevice,
    /// A device with the [`extensions`] and the feature `timelineSemaphore`.
    pub device: ash::Device,
    /// The family of the queue.
    pub queue_family: u32,
    /// A queue that can draw.
    pub queue: vk::Queue,
    /// It is dropped after the last object that needs the device, so it can be what destroys that.
    pub owner: Rc<dyn Any>,
}

impl fmt::Debug for Handles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handles")
            .field("physical_device", &self.physical_device)
            .field("queue_family", &self.queue_family)
            .finish_non_exhaustive()
    }
}

/// A CUDA device and a Vulkan queue. It makes the objects that both use, and orders their turns.
///
/// The CUDA device is the current one whenever it or those objects are used.
#[derive(Clone)]
pub struct Interop(Rc<State>);

impl fmt::Debug for Interop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interop").field("route", &self.0.route).finish_non_exhaustive()
    }
}

/// A clone is equal to its original, and to no other.
impl PartialEq for Interop {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

struct State {
    route: Route,
    /// There are semaphores only where memory is shared.
    relay: Option<Relay>,
    queue: Option<Rc<Queue>>,
    objects: RefCell<Vec<Weak<dyn Object>>>,
    /// The device whose memory Vulkan can import.
    shared_device: Option<Device>,
    side: RefCell<Side>,
    /// It has no work. A scope takes it for the user of the buffers between CUDA's turns.
    stand_in: Stream,
}

/// Whose turn it is.
enum Side {
    Vulkan,
    Cuda,
    /// CUDA's signal failed for this reason, so Vulkan's turn never comes.
    Neither(String),
}

impl Interop {
    /// Pairs `gpu`, which is current, with a Vulkan queue. If they can share memory, it makes the
    /// semaphores and imports them with `cuImportExternalSemaphore`.
    ///
    /// # Safety
    ///
    /// The handles are as their docs say, and stay valid until their `owner` is dropped. Only this
    /// thread submits to the queue. Other commands use the shared objects only in that queue, are
    /// submitted between CUDA's turns, and leave an image in the layout `GENERAL`.
    pub unsafe fn new(gpu: &Gpu, handles: Handles, semaphores: Semaphores) -> Result<Self> {
        let Handles { ref instance, physical_device, .. } = handles;
        // SAFETY: the caller vouches for both handles.
        let (is_same, has_extensions) = unsafe {
            let extensions = extensions(instance, physical_device);
            (is_same_gpu(gpu, instance, physical_device), !extensions.is_empty())
        };
        let route = if gpu.is_cpu() {
            Route::Copied(Obstacle::CpuDevice)
        } else if !is_same {
            Route::Copied(Obstacle::OtherDevice)
        } else if !has_extensions {
            Route::Copied(Obstacle::NoFileDescriptors)
        } else {
            Route::Shared
        };
        // SAFETY: the caller's promise.
        let queue = unsafe { Queue::new(handles) }?;
        let relay = (route == Route::Shared).then(|| Relay::new(&queue, semaphores)).transpose()?;
        let shared_device = (route == Route::Shared).then(|| gpu.device());
        Self::assemble(route, relay, Some(queue), shared_device)
    }

    /// For a machine with no graphics driver. Its objects are plain device memory.
    pub fn without_graphics() -> Result<Self> {
        Self::assemble(Route::DeviceOnly, None, None, None)
    }

    fn assemble(
        route: Route,
        relay: Option<Relay>,
        queue: Option<Rc<Queue>>,
        shared_device: Option<Device>,
    ) -> Result<Self> {
        Ok(Self(Rc::new(State {
            route,
            relay,
            queue,
            objects: RefCell::default(),
            shared_device,
            side: RefCell::new(Side::Vulkan),
            stand_in: Stream::new(StreamFlags::NON_BLOCKING, None)?,
        })))
    }

    /// How results reach Vulkan.
    pub fn route(&self) -> Route {
        self.0.route
    }

    /// What orders the turns. Where no memory is shared it is the host, which waits for each side.
    pub fn semaphores(&self) -> Option<Semaphores> {
        self.0.relay.as_ref().map(Relay::kind)
    }

    /// Has Vulkan allocate a buffer of these elements, and imports it with `cuImportExternalMemory`.
    pub fn buffer<T: Element>(&self, elements: &[T]) -> Result<Buffer<T>> {
        Buffer::in_vulkans_memory(self, elements)
    }

    /// The other way round: maps `memory` of `gpu`, has Vulkan import it, and stores these elements.
    ///
    /// The memory's properties are [`shareable`](simt_host::virtual_memory::Properties).
    pub fn buffer_in<T: Element>(
        &self,
        gpu: &Gpu,
        memory: PhysicalMemory,
        elements: &[T],
    ) -> Result<Buffer<T>> {
        if let Some(device) = self.0.shared_device
            && device != memory.owner()?
        {
            return Err(Error::invalid_argument(
                "the memory is of another GPU than the one that draws",
                "allocate it on the GPU that `Interop::new` was given",
            ));
        }
        Buffer::in_cudas_memory(self, gpu, memory, elements)
    }

    /// Has Vulkan allocate an image of this width and height, and imports it as a mipmapped array.
    ///
    /// `levels` has the texels of its first mip level or more, whose sizes are [`level_sizes`].
    pub fn image<T: Texel>(&self, size: [usize; 2], levels: &[Vec<T>]) -> Result<Image<T>> {
        Image::new(self, size, levels)
    }

    /// Begins CUDA's turn with `cuWaitExternalSemaphoresAsync`: the later work of `stream` waits for
    /// all that has been submitted to the queue.
    pub fn wait<'scope, 'env>(
        &'scope self,
        scope: &'scope Scope<'scope, 'env>,
        stream: &'scope Stream,
    ) -> Result<Turn<'scope, 'env>> {
        Turn::begin(self, scope, stream)
    }

    /// Fails while CUDA has its turn, in which Vulkan must leave the shared objects alone.
    pub fn require_vulkans_turn(&self) -> Result<()> {
        match &*self.0.side.borrow() {
            Side::Vulkan => Ok(()),
            Side::Cuda => Err(Error::invalid_argument(
                "CUDA's turn at the memory that it shares with Vulkan has not ended",
                "call that turn's `signal` first",
            )),
            Side::Neither(reason) => Err(Error::invalid_argument(
                format!("an earlier turn of CUDA's could not signal: {reason}"),
                "mend that, since this `Interop` is of no more use",
            )),
        }
    }

    /// Has each later turn hand `object` over, for as long as it lives.
    fn track<T: Object + 'static>(&self, object: T) -> Rc<T> {
        let object = Rc::new(object);
        let mut objects = self.0.objects.borrow_mut();
        objects.retain(|other| other.strong_count() > 0);
        objects.push(Rc::<T>::downgrade(&object));
        object
    }

    fn objects(&self) -> Vec<Rc<dyn Object>> {
        self.0.objects.borrow().iter().filter_map(Weak::upgrade).collect()
    }
}

/// Whether a Vulkan device is `gpu`. The two APIs number devices differently, but give the same UUID.
///
/// # Safety
///
/// The device is one of the instance's, which is of Vulkan 1.2 or later.
pub unsafe fn is_same_gpu(gpu: &Gpu, instance: &ash::Instance, device: vk::PhysicalDevice) -> bool {
    let mut identity = vk::PhysicalDeviceIDProperties::default();
    let mut properties = vk::PhysicalDeviceProperties2::default().push_next(&mut identity);
    // SAFETY: the caller's promise.
    unsafe { instance.get_physical_device_properties2(device, &mut properties) };
    let mut uuid = [0; 16];
    // SAFETY: it writes one UUID.
    let status = unsafe { calls::cuDeviceGetUuid(&mut uuid, gpu.device().as_raw()) };
    !gpu.is_cpu() && status.result().is_ok() && uuid == identity.device_uuid
}

/// The extensions to enable on a device. There are none if it cannot share memory and semaphores.
///
/// # Safety
///
/// The device is one of the instance's.
pub unsafe fn extensions(
    instance: &ash::Instance,
    device: vk::PhysicalDevice,
) -> &'static [&'static CStr] {
    const NEEDED: [&CStr; 2] =
        [ash::khr::external_memory_fd::NAME, ash::khr::external_semaphore_fd::NAME];
    // SAFETY: the caller's promise.
    let offered = unsafe { instance.enumerate_device_extension_properties(device) };
    let offered = offered.unwrap_or_default();
    let is_offered = |name| offered.iter().any(|it| it.extension_name_as_c_str() == Ok(name));
    if cfg!(unix) && NEEDED.into_iter().all(is_offered) { &NEEDED } else { &[] }
}
