//! Finding a kernel and launching it, with its arguments checked against the live allocations.

use std::ffi::c_void;
use std::sync::Arc;

use cuda_loader::calls::Handle;
use cuda_loader::layouts::node_type;
use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::{Allocation, Extent, Fault, FaultKind, Geometry, Launch, Memory, Origin};

use crate::CpuDriver;
use crate::damage::Snapshot;
use crate::device::Device;
use crate::function::Function;
use crate::operation::{Operand, Operation};
use crate::profile::MULTIPROCESSORS;
use crate::races;

impl CpuDriver {
    pub(crate) fn find_function(&self, module: Handle, name: &str) -> Result<Handle, Refusal> {
        let device = *self.modules.get(module)?;
        let profile = self.config.profile;
        let kernel = self.kernels.lock().get(name).copied();
        let kernel = kernel
            .filter(|kernel| kernel.entry.is_some() && kernel.min_sm <= profile.sm())
            .ok_or(Code::NOT_FOUND)?;
        Ok(self.functions.insert(Function::new(kernel, device, profile)))
    }

    /// # Safety
    ///
    /// `arguments` has a valid pointer for each of the kernel's parameters.
    pub(crate) unsafe fn launch(
        &self,
        function: Handle,
        geometry: Geometry,
        stream: Handle,
        arguments: *mut *mut c_void,
        cooperative: bool,
    ) -> Outcome {
        let stream = self.stream(stream)?;
        // SAFETY: the caller's promise.
        let launch =
            unsafe { self.launching(function, geometry, &stream.device, arguments, cooperative) }?;
        stream.enqueue(launch, false)
    }

    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    pub(crate) unsafe fn launching(
        &self,
        function: Handle,
        geometry: Geometry,
        device: &Arc<Device>,
        arguments: *mut *mut c_void,
        cooperative: bool,
    ) -> Result<Operation, Refusal> {
        let function = self.functions.get(function)?;
        let device = Arc::clone(device);
        let kernel = function.kernel;
        let layout = (function.kernel.layout)();
        device.health()?;
        if function.device != device.number {
            return Err(Code::INVALID_HANDLE.into());
        }
        let parameter_bytes = layout.last().map_or(0, |last| last.end);
        if !geometry.suits(kernel, function.shared_limit())
            || parameter_bytes > self.config.profile.parameter_bytes(self.config.version)
            || arguments.is_null() && !layout.is_empty()
        {
            return Err(Code::INVALID_VALUE.into());
        }
        let resident =
            function.resident_blocks(geometry.threads(), geometry.shared_bytes) * MULTIPROCESSORS;
        if cooperative && geometry.blocks() > resident.into() {
            return Err(Code::COOPERATIVE_LAUNCH_TOO_LARGE.into());
        }

        let mut parameters = vec![0u8; parameter_bytes];
        for (index, place) in layout.into_iter().enumerate() {
            // SAFETY: the caller gives one pointer for each parameter, to a value of its size.
            let value = unsafe {
                std::slice::from_raw_parts(arguments.add(index).read().cast(), place.len())
            };
            parameters[place].copy_from_slice(value);
        }
        // SAFETY: the buffer has the kernel's own layout.
        let extents = unsafe { (kernel.extents)(parameters.as_ptr()) };
        let buffers = self
            .check_grants(&extents, &device)
            .and_then(|()| check_arguments(&extents, &device.machine.memory))
            .map_err(|(problem, fix)| {
                self.blame.caller(
                    format_args!("kernel `{}` was not launched: {problem}", kernel.name),
                    fix,
                );
                *device.error.get_or_init(|| Code::ILLEGAL_ADDRESS)
            })?;

        let blame = Arc::clone(&self.blame);
        let corrupt = self.config.corrupt;
        let operand = |(extent, allocation): &Buffer| Operand {
            allocation: Arc::clone(allocation),
            bytes: extent.bytes.clone(),
            is_written: extent.writable,
        };
        let operands = buffers.iter().map(operand).collect();
        Ok(self.traced_operation(node_type::KERNEL, kernel.name, operands, move || {
            // `--cpu-corrupt` damages downloads. Results that the host reads in place have none, so
            // they are damaged here.
            let snapshots: Vec<_> = (buffers.iter())
                .filter(|(extent, buffer)| {
                    corrupt && extent.writable && buffer.origin().is_host_visible()
                })
                // SAFETY: the extent was checked, and freeing such memory waits for this.
                .map(|(extent, _)| unsafe { Snapshot::take(extent) })
                .collect();
            let launch = Launch { kernel, geometry, parameters: parameters.clone(), cooperative };
            // SAFETY: the arguments were checked, and their bytes outlast all queued work.
            let result = unsafe { device.machine.run_traced(launch) };
            snapshots.into_iter().for_each(Snapshot::damage_one_change);

            if let Some((extent, _)) = buffers.iter().find(|(_, buffer)| buffer.is_freed()) {
                blame.kernel(format_args!(
                    "kernel `{}`: argument {} was freed before the kernel ended\n  fix: free it with `drop_async` in the kernel's stream, or wait for the kernel first",
                    kernel.name, extent.argument
                ));
                device.error.get_or_init(|| Code::ILLEGAL_ADDRESS);
            } else if let Err(fault) = &result {
                blame.kernel(fault);
                device.error.get_or_init(|| code_for(fault));
            }
            let trace = result.unwrap_or_default();
            if let Some(unwritten) = &trace.unwritten {
                races::with_turn(|races, turn| races.suspect(turn, unwritten));
            }
            Some(trace.footprint)
        }))
    }

    /// Refuses an argument that is alive in a pool or a mapping, and closed to `device`.
    fn check_grants(
        &self,
        extents: &[Extent],
        device: &Device,
    ) -> Result<(), (String, &'static str)> {
        let is_closed = |Extent { bytes, .. }: &&Extent| {
            let has_own_rights = |(_, found): (_, Arc<Allocation>)| {
                matches!(found.origin(), Origin::Pool | Origin::Mapped)
            };
            !bytes.is_empty()
                && device.machine.memory.reach_for_new_work(bytes.clone()).is_err()
                && self.locate(bytes.clone()).is_ok_and(has_own_rights)
        };
        let Some(Extent { argument, .. }) = extents.iter().find(is_closed) else { return Ok(()) };
        Err((
            format!(
                "argument {argument} is in a pool or a mapping that device {} has no access to",
                device.number
            ),
            "call `grant_access` on it; peer access does not extend to such memory",
        ))
    }
}

fn code_for(fault: &Fault) -> Code {
    match fault.kind {
        FaultKind::Assertion => Code::ASSERT,
        FaultKind::Address if fault.is_misalignment() => Code::MISALIGNED_ADDRESS,
        FaultKind::Address => Code::ILLEGAL_ADDRESS,
        FaultKind::Undefined => Code::LAUNCH_FAILED,
    }
}

/// An argument, and the allocation that it lies in.
type Buffer = (Extent, Arc<Allocation>);

/// Holds a launch to its contract. The error is the problem and its fix.
fn check_arguments(
    extents: &[Extent],
    memory: &Memory,
) -> Result<Vec<Buffer>, (String, &'static str)> {
    let mut buffers = Vec::new();
    for extent in extents.iter().filter(|extent| !extent.bytes.is_empty()) {
        let Extent { argument, bytes, align, writable } = extent;
        let allocation = memory.reach_for_new_work(bytes.clone()).map_err(|error| {
            (
                format!("argument {argument} {error}"),
                "keep each buffer alive, and on this device, until the kernel ends",
            )
        })?;
        if !bytes.start.is_multiple_of(*align) {
            return Err((
                format!("argument {argument} is not aligned to {align} bytes"),
                "start it at a whole element",
            ));
        }
        let overlaps = |other: &&Extent| {
            other.writable && other.bytes.start.max(bytes.start) < other.bytes.end.min(bytes.end)
        };
        if let Some(writer) = extents.iter().find(overlaps).filter(|_| !writable) {
            let problem = format!(
                "argument {argument} is read-only, but argument {} can write the same memory",
                writer.argument
            );
            return Err((problem, "to work in place, pass the buffer once, as a `ViewMut`"));
        }
        buffers.push((extent.clone(), allocation));
    }
    Ok(buffers)
}
