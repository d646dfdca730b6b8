//! The semaphores by which CUDA and Vulkan wait for each other on the GPU.
//!
//! A wait there has no time limit. So each is queued right after its signal, and never before.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;

use ash::vk;
use cuda_loader::calls::{self, Handle};
use cuda_loader::layouts::{ExternalSemaphore, SemaphoreValue};
use cust::stream::Stream;
use simt_host::Result;

use super::external::{Descriptor, DriverObject};
use super::queue::{Checked, Owned, Queue, Signal};

const HANDLE_TYPE: vk::ExternalSemaphoreHandleTypeFlags =
    vk::ExternalSemaphoreHandleTypeFlags::OPAQUE_FD;

/// Which of Vulkan's two kinds of semaphore orders the turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Semaphores {
    /// One counter, which each side raises in turn. If a kernel fails, the host raises it.
    Timeline,
    /// One flag for each direction, which a signal sets and a wait clears.
    ///
    /// The host cannot set one in the place of a kernel that has failed. So it sees CUDA's turn end
    /// before it submits Vulkan's wait.
    Binary,
}

impl fmt::Display for Semaphores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Timeline => "a timeline semaphore",
            Self::Binary => "two binary semaphores",
        })
    }
}

/// Passes the turn back and forth.
pub(super) struct Relay {
    to_cuda: Semaphore,
    /// A timeline semaphore serves both directions.
    to_vulkan: Option<Semaphore>,
    /// How many signals have been queued.
    signals: Cell<u64>,
    queue: Rc<Queue>,
}

impl Relay {
    pub(super) fn new(queue: &Rc<Queue>, kind: Semaphores) -> Result<Self> {
        let second = (kind == Semaphores::Binary).then(|| Semaphore::new(queue, kind));
        Ok(Self {
            to_vulkan: second.transpose()?,
            to_cuda: Semaphore::new(queue, kind)?,
            signals: Cell::new(0),
            queue: Rc::clone(queue),
        })
    }

    pub(super) fn kind(&self) -> Semaphores {
        if self.to_vulkan.is_some() { Semaphores::Binary } else { Semaphores::Timeline }
    }

    /// Vulkan runs its `last` commands and signals, and `stream` waits.
    pub(super) fn pass_to_cuda(
        &self,
        stream: &Stream,
        last: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> Result<()> {
        let Semaphore { cuda, vulkan } = &self.to_cuda;
        let value = self.next_value();
        // SAFETY: the semaphore is the queue's own, and the value is the highest so far.
        unsafe { self.queue.submit_between(None, Some(self.signal(**vulkan, value)), last) }?;

        let value = SemaphoreValue { value, ..Default::default() };
        let stream = stream.as_inner().cast();
        // SAFETY: it reads one semaphore and one value, whose signal has been submitted.
        Ok(unsafe { calls::cuWaitExternalSemaphoresAsync(&cuda.handle, &value, 1, stream) }
            .result()?)
    }

    /// `stream` signals, and Vulkan waits and runs its `first` commands.
    pub(super) fn pass_to_vulkan(
        &self,
        stream: &Stream,
        first: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> Result<()> {
        let Semaphore { cuda, vulkan } = self.to_vulkan.as_ref().unwrap_or(&self.to_cuda);
        let value = self.next_value();
        let signal = self.signal(**vulkan, value);
        let value = SemaphoreValue { value, ..Default::default() };
        let raw_stream = stream.as_inner().cast();
        // SAFETY: it reads one semaphore and one value. The signal before has been waited for.
        unsafe { calls::cuSignalExternalSemaphoresAsync(&cuda.handle, &value, 1, raw_stream) }
            .result()?;

        if self.kind() == Semaphores::Binary {
            stream.synchronize()?;
        }
        // SAFETY: the semaphore is the queue's own, and CUDA has just queued this signal.
        unsafe { self.queue.submit_between(Some(signal), None, first) }.map(drop)
    }

    fn signal(&self, semaphore: vk::Semaphore, value: u64) -> Signal {
        Signal { semaphore, value: (self.kind() == Semaphores::Timeline).then_some(value) }
    }

    fn next_value(&self) -> u64 {
        self.signals.set(self.signals.get() + 1);
        self.signals.get()
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let _ = self.queue.finish();
    }
}

/// A Vulkan semaphore that CUDA has imported.
struct Semaphore {
    cuda: DriverObject<Handle>,
    vulkan: Owned<vk::Semaphore>,
}

impl Semaphore {
    fn new(queue: &Rc<Queue>, kind: Semaphores) -> Result<Self> {
        let (vulkan_kind, cuda_kind) = match kind {
            Semaphores::Timeline => (vk::SemaphoreType::TIMELINE, ExternalSemaphore::TIMELINE),
            Semaphores::Binary => (vk::SemaphoreType::BINARY, ExternalSemaphore::BINARY),
        };
        let device = queue.device();
        let mut typed = vk::SemaphoreTypeCreateInfo::default().semaphore_type(vulkan_kind);
        let mut export = vk::ExportSemaphoreCreateInfo::default().handle_types(HANDLE_TYPE);
        let info = vk::SemaphoreCreateInfo::default().push_next(&mut typed).push_next(&mut export);
        // SAFETY: the device has timeline semaphores, and the extension that exports them.
        let vulkan = unsafe {
            Owned::new(queue, device.create_semaphore(&info, None), ash::Device::destroy_semaphore)
        }?;

        let extension =
            ash::khr::external_semaphore_fd::Device::new(&queue.handles.instance, device);
        let info = vk::SemaphoreGetFdInfoKHR::default().semaphore(*vulkan).handle_type(HANDLE_TYPE);
        // SAFETY: the semaphore was made for this type of handle, and the call opens a new one.
        let descriptor = unsafe { extension.get_semaphore_fd(&info).map(|it| Descriptor::new(it)) }
            .during("exporting a semaphore")?;

        let number = descriptor.number();
        let source =
            ExternalSemaphore { kind: cuda_kind, descriptor: number, ..Default::default() };
        // SAFETY: the descriptor is of a semaphore of that kind, on the current device.
        let cuda = unsafe {
            DriverObject::new(
                |handle| calls::cuImportExternalSemaphore(handle, &source),
                calls::cuDestroyExternalSemaphore,
            )
        }?;
        descriptor.give_away();
        Ok(Self { cuda, vulkan })
    }
}
