//! Submits commands, waits for them for a limited time, and destroys objects once they have ended.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ops::Deref;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ash::prelude::VkResult;
use ash::vk;
use cuda_loader::{Code, calls};
use simt_host::{Error, ErrorKind, Result};

use super::Handles;

/// How long the host waits for Vulkan before it gives up.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// How often it meanwhile looks whether CUDA has failed.
const INTERVAL: Duration = Duration::from_millis(50);

/// A Vulkan queue whose submissions run strictly one after another.
pub struct Queue {
    /// They are valid while the queue lives.
    pub handles: Handles,
    pool: vk::CommandPool,
    unfinished: RefCell<VecDeque<Submission>>,
    /// Those of submissions that have ended, to be used again.
    spare: RefCell<Vec<Slot>>,
    submitted: Cell<u64>,
    /// Whether a wait has run out of patience, and nothing has ended since.
    is_stuck: Cell<bool>,
}

#[derive(Clone, Copy)]
struct Submission {
    ticket: Ticket,
    slot: Slot,
    /// The signal of CUDA's that it waits for.
    awaited: Option<Signal>,
}

/// What one submission needs.
#[derive(Clone, Copy)]
struct Slot {
    commands: vk::CommandBuffer,
    fence: vk::Fence,
}

/// A submission's place in its queue.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Ticket(u64);

/// A semaphore's signal.
#[derive(Clone, Copy, Debug)]
pub struct Signal {
    /// The semaphore.
    pub semaphore: vk::Semaphore,
    /// What a timeline semaphore is to reach. A binary one has no value.
    pub value: Option<u64>,
}

impl Queue {
    /// # Safety
    ///
    /// As for [`Interop::new`](super::Interop::new).
    pub(super) unsafe fn new(handles: Handles) -> Result<Rc<Self>> {
        let info = vk::CommandPoolCreateInfo::default()
            .queue_family_index(handles.queue_family)
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
        // SAFETY: the family is one of the device's.
        let pool = unsafe { handles.device.create_command_pool(&info, None) };
        Ok(Rc::new(Self {
            pool: pool.during("making a command pool")?,
            handles,
            unfinished: RefCell::default(),
            spare: RefCell::default(),
            submitted: Cell::new(0),
            is_stuck: Cell::new(false),
        }))
    }

    /// The device.
    pub fn device(&self) -> &ash::Device {
        &self.handles.device
    }

    /// Submits what `record` records, and returns at once.
    ///
    /// The commands see what earlier ones wrote, and later ones and the host see what they write.
    pub fn submit(&self, record: impl FnOnce(&ash::Device, vk::CommandBuffer)) -> Result<Ticket> {
        // SAFETY: there is no semaphore.
        unsafe { self.submit_between(None, None, record) }
    }

    /// The same, after one semaphore and before another.
    ///
    /// # Safety
    ///
    /// Each is this device's, and waits for the queue before it is destroyed. CUDA has queued the
    /// signal that is waited for, and a timeline semaphore's values rise.
    pub unsafe fn submit_between(
        &self,
        wait: Option<Signal>,
        signal: Option<Signal>,
        record: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> Result<Ticket> {
        self.retire()?;
        let slot = self.free_slot().during("making a command buffer")?;
        self.record(slot.commands, record).during("recording commands")?;
        let commands = [slot.commands];
        let split = |signal: Option<Signal>| -> (Vec<_>, Vec<_>) {
            signal.iter().map(|it| (it.semaphore, it.value.unwrap_or_default())).unzip()
        };
        let (waits, wait_values) = split(wait);
        let (signals, signal_values) = split(signal);
        let stages = vec![vk::PipelineStageFlags::ALL_COMMANDS; waits.len()];
        let mut values = vk::TimelineSemaphoreSubmitInfo::default()
            .wait_semaphore_values(&wait_values)
            .signal_semaphore_values(&signal_values);
        let info = vk::SubmitInfo::default()
            .wait_semaphores(&waits)
            .wait_dst_stage_mask(&stages)
            .command_buffers(&commands)
            .signal_semaphores(&signals)
            .push_next(&mut values);

        // SAFETY: only this thread uses the queue, and what the commands use waits for it when dropped.
        unsafe { self.device().queue_submit(self.handles.queue, &[info], slot.fence) }
            .during("submitting commands")?;
        let ticket = Ticket(self.submitted.get());
        self.submitted.set(ticket.0 + 1);
        self.unfinished.borrow_mut().push_back(Submission { ticket, slot, awaited: wait });
        Ok(ticket)
    }

    fn free_slot(&self) -> VkResult<Slot> {
        let device = self.device();
        if let Some(slot) = self.spare.borrow_mut().pop() {
            // SAFETY: the fence's submission has ended.
            return unsafe { device.reset_fences(&[slot.fence]) }.map(|()| slot);
        }
        let one = vk::CommandBufferAllocateInfo::default()
            .command_pool(self.pool)
            .command_buffer_count(1);
        // SAFETY: only this thread uses the pool.
        let commands = unsafe { device.allocate_command_buffers(&one) }?[0];
        // SAFETY: the device is alive.
        let fence = unsafe { device.create_fence(&Default::default(), None) }?;
        Ok(Slot { commands, fence })
    }

    fn record(
        &self,
        commands: vk::CommandBuffer,
        record: impl FnOnce(&ash::Device, vk::CommandBuffer),
    ) -> VkResult<()> {
        let device = self.device();
        // SAFETY: the command buffer is not in the queue, and its pool lets it begin again.
        unsafe { device.begin_command_buffer(commands, &Default::default()) }?;
        full_barrier(device, commands);
        record(device, commands);
        full_barrier(device, commands);
        // SAFETY: it is being recorded.
        unsafe { device.end_command_buffer(commands) }
    }

    /// Waits for a submission, and so for all before it.
    pub fn wait(&self, ticket: Ticket) -> Result<()> {
        let start = Instant::now();
        self.retire()?;
        while let Some(Submission { slot, awaited, .. }) = self.oldest_up_to(ticket) {
            if self.is_stuck.get() || start.elapsed() > PATIENCE {
                self.is_stuck.set(true);
                let problem = format!("Vulkan's work has not ended after {PATIENCE:?}");
                let error = Error::new(ErrorKind::Library, problem);
                return Err(error.with_fix("see that all which it waits for is signalled"));
            }
            let timeout = INTERVAL.as_nanos() as u64;
            // SAFETY: the fence lives as long as the queue.
            match unsafe { self.device().wait_for_fences(&[slot.fence], true, timeout) } {
                Err(vk::Result::TIMEOUT) => self.signal_if_cuda_failed(awaited)?,
                outcome => outcome.during("waiting for commands")?,
            }
            self.retire()?;
        }
        Ok(())
    }

    /// Waits for all that anyone has submitted.
    pub fn finish(&self) -> Result<()> {
        self.wait(self.submit(|_, _| {})?)
    }

    fn oldest_up_to(&self, ticket: Ticket) -> Option<Submission> {
        self.unfinished.borrow().front().copied().filter(|oldest| oldest.ticket <= ticket)
    }

    /// Frees the slots of the submissions that have ended.
    fn retire(&self) -> Result<()> {
        let mut unfinished = self.unfinished.borrow_mut();
        while let Some(&Submission { slot, .. }) = unfinished.front() {
            // SAFETY: the fence lives as long as the queue.
            if !unsafe { self.device().get_fence_status(slot.fence) }.during("running commands")? {
                break;
            }
            self.spare.borrow_mut().push(slot);
            unfinished.pop_front();
            self.is_stuck.set(false);
        }
        Ok(())
    }

    /// After a kernel has failed, CUDA runs nothing more. The oldest submission would wait for ever for
    /// the signal that it has `awaited`.
    fn signal_if_cuda_failed(&self, awaited: Option<Signal>) -> Result<()> {
        let Some(Signal { semaphore, value: Some(value) }) = awaited else { return Ok(()) };
        // SAFETY: the default stream always exists.
        let status = unsafe { calls::cuStreamQuery(std::ptr::null_mut()) }.result();
        if !status.is_err_and(|error| error.code() != Code::NOT_READY) {
            return Ok(());
        }
        // SAFETY: it is a live timeline semaphore.
        let reached = unsafe { self.device().get_semaphore_counter_value(semaphore) };
        if reached.during("reading a semaphore")? < value {
            let info = vk::SemaphoreSignalInfo::default().semaphore(semaphore).value(value);
            // SAFETY: the value is above the present one. Only later submissions have signals
            // still to give, and their values are higher.
            unsafe { self.device().signal_semaphore(&info) }.during("signalling a semaphore")?;
        }
        Ok(())
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        if self.finish().is_ok() {
            for slot in self.spare.take() {
                // SAFETY: its submission has ended.
                unsafe { self.device().destroy_fence(slot.fence, None) };
            }
            // SAFETY: all of its command buffers have ended.
            unsafe { self.device().destroy_command_pool(self.pool, None) };
        } else {
            // A device that is still at work must not be destroyed.
            std::mem::forget(Rc::clone(&self.handles.owner));
        }
    }
}

/// Orders all earlier commands before all later ones, and before the host's reads.
fn full_barrier(device: &ash::Device, commands: vk::CommandBuffer) {
    use vk::{AccessFlags as Access, PipelineStageFlags as Stage};
    let barrier = vk::MemoryBarrier::default()
        .src_access_mask(Access::MEMORY_WRITE)
        .dst_access_mask(Access::MEMORY_READ | Access::MEMORY_WRITE | Access::HOST_READ);
    let before = Stage::ALL_COMMANDS;
    let after = Stage::ALL_COMMANDS | Stage::HOST;
    let flags = vk::DependencyFlags::empty();
    // SAFETY: the command buffer is being recorded, outside a render pass.
    unsafe { device.cmd_pipeline_barrier(commands, before, after, flags, &[barrier], &[], &[]) };
}

/// One of ash's functions that destroy an object.
type Destroy<H> = unsafe fn(&ash::Device, H, Option<&vk::AllocationCallbacks<'_>>);

/// A Vulkan object. Dropping it waits for the queue and destroys it, or leaks it if the wait fails.
pub struct Owned<H: Copy> {
    handle: H,
    destroy: Destroy<H>,
    queue: Rc<Queue>,
}

impl<H: Copy> Owned<H> {
    /// Takes charge of what a call has made.
    ///
    /// # Safety
    ///
    /// It is a new object of the queue's device, and `destroy` is the function for its kind.
    pub unsafe fn new(queue: &Rc<Queue>, made: VkResult<H>, destroy: Destroy<H>) -> Result<Self> {
        let kind = std::any::type_name::<H>().rsplit(':').next().unwrap_or_default();
        let handle = made.during(&format!("making a Vk{kind}"))?;
        Ok(Self { handle, destroy, queue: Rc::clone(queue) })
    }

    /// The queue that uses it.
    pub fn queue(&self) -> &Rc<Queue> {
        &self.queue
    }
}

impl<H: Copy> Deref for Owned<H> {
    type Target = H;

    fn deref(&self) -> &H {
        &self.handle
    }
}

impl<H: Copy> Drop for Owned<H> {
    fn drop(&mut self) {
        if self.queue.finish().is_ok() {
            // SAFETY: this is its only owner, and no command uses it any more.
            unsafe { (self.destroy)(self.queue.device(), self.handle, None) };
        }
    }
}

/// Turns Vulkan's errors into this project's.
pub trait Checked<T> {
    /// Says what was being done.
    fn during(self, action: &str) -> Result<T>;
}

impl<T> Checked<T> for VkResult<T> {
    fn during(self, action: &str) -> Result<T> {
        self.map_err(|code| match code {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => {
                Error::new(ErrorKind::OutOfMemory, format!("Vulkan has no memory for {action}"))
            }
            _ => Error::new(ErrorKind::Library, format!("Vulkan gave {code:?} for {action}")),
        })
    }
}
