//! Allocating and freeing, at once or in a stream's order.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use cuda_loader::calls::Handle;
use cuda_loader::layouts::node_type;
use cuda_loader::{Outcome, Refusal};
use simt_executor::{Access, Allocation, MemoryError, Origin};

use crate::CpuDriver;
use crate::blame::HostLine;
use crate::device::Device;
use crate::graph::Action;
use crate::operation::Operand;
use crate::pool::Pool;
use crate::races::Deed;
use crate::transfer::When;

impl CpuDriver {
    pub(crate) fn free(&self, address: usize) -> Outcome {
        self.outside_capture()?;
        let context = self.context()?;
        // As on a GPU, freeing waits for the work that might still use the memory, unless that
        // came from a pool. A copy on any device might, whichever device is current.
        match self.locate(address..address).map(|(_, allocation)| allocation.origin()) {
            Ok(Origin::Pool) => context.health()?,
            _ => self.synchronize_all().and(context.health())?,
        }
        if address == 0 {
            return Ok(());
        }
        if let Some(segment) = self.segments.lock().remove(&address) {
            self.unmap(address);
            drop(segment);
            return Ok(());
        }
        if context.graph_memory.release(address) {
            return Ok(());
        }
        let (allocation, free) =
            self.retire(address, &[Origin::Device, Origin::Pool, Origin::Managed])?;
        if let Some(races) = context.races.as_ref().filter(|_| allocation.origin() == Origin::Pool)
        {
            let buffer = allocation.buffer();
            races.record_for_host(Deed::direct(
                "a free",
                HostLine::here(),
                Access::Write,
                buffer,
                buffer.bytes(),
            ));
        }
        self.unmap(address);
        free();
        Ok(())
    }

    /// The memory is there at once, which is as early as a stream's order allows. With no `pool`, it
    /// comes from the default one of the stream's device.
    pub(crate) fn allocate_in_stream(
        &self,
        bytes: usize,
        pool: Option<&Pool>,
        stream: Handle,
    ) -> Result<usize, Refusal> {
        let stream = self.stream_for(When::In(stream))?;
        let pool = pool.unwrap_or(&stream.device.pool);
        let device = &self.devices[pool.device];
        if pool.is_imported() {
            let problem = format_args!("an allocation from a pool that is imported");
            return Err(self.misuse(problem, "allocate in the process that made the pool"));
        }
        if bytes == 0 {
            return Ok(0);
        }
        if let Some(capture) = &mut *stream.capture.lock() {
            return capture.allocate(device, bytes);
        }
        // A GPU reuses what is freed earlier in the stream. Here those frees have to run first.
        pool.allocate(device, bytes).or_else(|_| {
            stream.synchronize()?;
            pool.allocate(device, bytes)
        })
    }

    pub(crate) fn free_in_stream(&self, address: usize, stream: Handle) -> Outcome {
        let stream = self.stream_for(When::In(stream))?;
        if let Ok(free) = Action::free(&stream.device, address) {
            return stream.enqueue_action(free, false);
        }
        if address != 0 {
            stream.uncaptured()?;
            let (allocation, free) = self.retire(address, &[Origin::Device, Origin::Pool])?;
            let whole = Operand::written(&allocation, address, allocation.buffer().bytes().len());
            stream.enqueue(self.operation(node_type::FREE, "free", [whole], free), false)?;
        }
        Ok(())
    }

    /// Closes an allocation of one of these origins to new work, and returns it with what frees it.
    ///
    /// Its bytes outlast all the work queued so far, so a free that comes too early is no crash.
    fn retire(
        &self,
        address: usize,
        origins: &[Origin],
    ) -> Result<(Arc<Allocation>, impl Fn() + Send + Sync + use<>), Refusal> {
        let retired = self.locate(address..address).and_then(|(owner, allocation)| {
            if !origins.contains(&allocation.origin()) {
                return Err(MemoryError::NotOwned);
            }
            Ok((Arc::clone(owner), allocation, owner.machine.memory.retire(address)?))
        });
        let (owner, allocation, lease) = retired.map_err(|error| {
            let problem = format_args!("a double or invalid free: the pointer {error}");
            self.misuse(problem, "give each allocation one owner, which frees it once")
        })?;
        self.devices.iter().for_each(|device| device.hold(&lease));
        let origin = allocation.origin();
        // It cannot fail: only one caller gets to retire an allocation.
        Ok((allocation, move || _ = owner.machine.memory.free(address, origin)))
    }

    /// Page-locked memory that the driver allocates is mapped into every device.
    pub(crate) fn allocate_host(&self, bytes: usize) -> Result<*mut c_void, Refusal> {
        self.current()?;
        let start = self.pinned.allocate(bytes)?;
        self.map(start.addr()..start.addr() + bytes);
        Ok(start)
    }

    pub(crate) fn register_host(&self, bytes: Range<usize>) -> Outcome {
        self.current()?;
        self.pinned.register(bytes.clone()).map(|()| self.map(bytes))
    }

    pub(crate) fn unregister_host(&self, start: usize) -> Outcome {
        self.synchronize_all()?;
        self.pinned.unregister(start).map(|()| self.unmap(start))
    }

    pub(crate) fn map(&self, bytes: Range<usize>) {
        self.devices.iter().for_each(|device| device.machine.memory.map(bytes.clone()));
    }

    pub(crate) fn free_host(&self, start: *mut c_void) -> Outcome {
        self.synchronize_all()?;
        self.unmap(start.addr());
        if start.is_null() || self.pinned.free(start) {
            return Ok(());
        }
        Err(self.misuse(
            format_args!("a double or invalid free of page-locked memory"),
            "free each allocation once",
        ))
    }

    fn unmap(&self, address: usize) {
        self.devices.iter().for_each(|device| device.machine.memory.unmap(address));
    }

    /// The allocation that holds `bytes` and is open to new work, and its device.
    pub(crate) fn locate(
        &self,
        bytes: Range<usize>,
    ) -> Result<(&Arc<Device>, Arc<Allocation>), MemoryError> {
        let answers = self
            .devices
            .iter()
            .map(|device| Ok((device, device.machine.memory.find_for_new_work(bytes.clone())?)));
        // Other devices may have the same bytes mapped, or remember an older allocation there.
        let best = answers.min_by_key(|answer| match answer {
            Ok((_, allocation)) if allocation.origin() != Origin::Mapped => 0,
            Ok(_) => 1,
            Err(MemoryError::Unknown) => 3,
            Err(_) => 2,
        });
        best.unwrap_or(Err(MemoryError::Unknown))
    }
}
