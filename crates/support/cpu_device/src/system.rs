//! The driver's state: its devices and its handles.

use std::collections::HashMap;
use std::sync::Arc;

use cuda_loader::calls::Handle;
use cuda_loader::layouts::{Location, MemoryAccess};
use cuda_loader::{Code, Outcome, Refusal};
use parking_lot::Mutex;
use simt_executor::{Kernel, LineCounts, Machine, Totals};

use crate::array::Array;
use crate::blame::Blame;
use crate::device::Device;
use crate::event::Event;
use crate::function::Function;
use crate::graph::{Executable, Graph, thread_is_capturing};
use crate::handles::{DeviceHandles, Handles};
use crate::ipc::Segment;
use crate::physical::Physical;
use crate::pinned::Pinned;
use crate::pool::Pool;
use crate::races::Races;
use crate::stream::Stream;
use crate::virtual_memory::AddressSpace;
use crate::{Profile, callback, context};

/// What the CPU device presents.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// How many devices there are.
    pub devices: usize,
    /// The card whose limits they have.
    pub profile: Profile,
    /// The CUDA version that the driver claims, such as 13000 for 13.0.
    pub version: i32,
    /// The memory of each, in bytes.
    pub memory: usize,
    /// Whether to look for races and for reads of unwritten memory.
    pub check: bool,
    /// Whether to count the sectors, bank conflicts and so on of each line's accesses.
    pub counters: bool,
    /// Whether to damage one element of each copy to the host, and of what each kernel writes to
    /// managed or mapped memory, to show that a check would notice.
    pub corrupt: bool,
}

impl Default for Config {
    /// One sm_90 device with 4 GiB.
    fn default() -> Self {
        Self {
            devices: 1,
            profile: Profile::default(),
            version: 13_000,
            memory: 4 << 30,
            check: false,
            counters: false,
            corrupt: false,
        }
    }
}

impl Config {
    /// The same, with or without the search for races and for reads of unwritten memory.
    #[must_use]
    pub fn with_check(self, check: bool) -> Self {
        Self { check, ..self }
    }

    /// The same, with or without the counts that [`CpuDriver::line_counts`] gives.
    #[must_use]
    pub fn with_counters(self, counters: bool) -> Self {
        Self { counters, ..self }
    }

    /// The same, with the limits of another card.
    #[must_use]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile, ..self }
    }

    /// The same, with this many devices.
    #[must_use]
    pub fn with_devices(self, devices: usize) -> Self {
        Self { devices, ..self }
    }

    /// The same, with this many bytes of memory for each device.
    #[must_use]
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }
}

/// A CPU driver: some devices, and all that has been made on them.
#[derive(Default)]
pub struct CpuDriver {
    pub(crate) config: Config,
    pub(crate) devices: Vec<Arc<Device>>,
    pub(crate) blame: Arc<Blame>,
    totals: Option<Arc<Totals>>,
    pub(crate) pinned: Pinned,
    pub(crate) kernels: Mutex<HashMap<String, &'static Kernel>>,
    /// The size of each array in constant memory.
    pub(crate) constants: Mutex<HashMap<&'static str, usize>>,
    pub(crate) contexts: DeviceHandles,
    pub(crate) default_pools: DeviceHandles,
    /// The pools that the program has made or imported.
    pub(crate) pools: Handles<Pool>,
    pub(crate) physical: Handles<Physical>,
    pub(crate) address_space: Mutex<AddressSpace>,
    /// A module is only the number of the device that it was loaded on.
    pub(crate) modules: Handles<usize>,
    pub(crate) functions: Handles<Function>,
    pub(crate) streams: Handles<Stream>,
    pub(crate) events: Handles<Event>,
    pub(crate) arrays: Handles<Array>,
    /// The handles of each one's levels, which are among the arrays.
    pub(crate) mipmapped_arrays: Handles<Vec<usize>>,
    pub(crate) graphs: Handles<Graph>,
    pub(crate) executables: Handles<Executable>,
    /// The memory that is shared with other processes, by address.
    pub(crate) segments: Mutex<HashMap<usize, Segment>>,
}

impl CpuDriver {
    /// A driver that shares nothing with any other. [`cuda_loader::bind_thread`] sends calls to it.
    pub fn new(config: Config) -> Self {
        let blame = Arc::<Blame>::default();
        let races = config.check.then(|| Arc::new(Races::new(Arc::clone(&blame))));
        let totals = config.counters.then(Arc::default);
        let device = |number| {
            Arc::new(Device::new(
                number,
                Machine::new(config.memory, config.check).counting_into(totals.clone()),
                Arc::clone(&blame),
                races.clone(),
            ))
        };
        Self {
            devices: (0..config.devices).map(device).collect(),
            contexts: DeviceHandles::new(config.devices),
            default_pools: DeviceHandles::new(config.devices),
            config,
            blame,
            totals,
            ..Self::default()
        }
    }

    /// Makes a kernel known, so that `cuModuleGetFunction` finds it by name in any module.
    pub fn register(&self, kernel: &'static Kernel) {
        self.kernels.lock().insert(kernel.name.into(), kernel);
    }

    /// Makes a kernel known by a name that no other kernel has, and gives that name.
    pub fn register_uniquely(&self, kernel: &'static Kernel) -> String {
        let name = format!("{}@{kernel:p}", kernel.name);
        self.kernels.lock().insert(name.clone(), kernel);
        name
    }

    /// Makes an array in constant memory known, so that `cuModuleGetGlobal` finds it.
    pub fn register_constant(&self, name: &'static str, bytes: usize) {
        self.constants.lock().insert(name, bytes);
    }

    /// The first bug found in the program, once all queued work has run.
    pub fn fault(&self) -> Option<&str> {
        let _ = self.synchronize_all();
        self.fault_so_far()
    }

    /// The same, without waiting for queued work.
    pub fn fault_so_far(&self) -> Option<&str> {
        self.blame.get()
    }

    /// What each line of the kernels that have run would cost a GPU, worst first, if that is counted.
    pub fn line_counts(&self) -> Option<Vec<LineCounts>> {
        self.totals.as_ref().map(|totals| totals.lines())
    }

    /// Has memory count as unwritten again, from this point in `stream`. It is for memory that was
    /// only just poisoned, which the checker would otherwise take for data.
    pub fn forget_writes(&self, address: u64, bytes: usize, stream: Handle) {
        let bytes = address as usize..address as usize + bytes;
        if let Ok(stream) = self.stream(stream)
            && let Ok(allocation) = stream.device.machine.memory.find_for_new_work(bytes.clone())
            && !stream.is_capturing()
        {
            stream.submit(move || allocation.set_written(bytes, false));
        }
    }

    pub(crate) fn device(&self, number: i32) -> Result<&Arc<Device>, Refusal> {
        usize::try_from(number)
            .ok()
            .and_then(|number| self.devices.get(number))
            .ok_or(Code::INVALID_DEVICE.into())
    }

    pub(crate) fn device_at(&self, location: Location) -> Result<&Arc<Device>, Refusal> {
        match location.kind {
            Location::DEVICE => self.device(location.device),
            0 => Err(Code::INVALID_VALUE.into()),
            _ => Err(Refusal::Missing),
        }
    }

    /// The device that `access` is about, and whether it gets access or loses it.
    pub(crate) fn rights(&self, access: &MemoryAccess) -> Result<(&Arc<Device>, bool), Refusal> {
        let device = self.device_at(access.location)?;
        match access.flags {
            MemoryAccess::NONE => Ok((device, false)),
            MemoryAccess::READ_WRITE => Ok((device, true)),
            _ => Err(Refusal::Missing),
        }
    }

    /// The device of the thread's context, failed or not.
    pub(crate) fn context(&self) -> Result<&Arc<Device>, Refusal> {
        self.outside_callback()?;
        self.device_of(context::current())
    }

    pub(crate) fn device_of(&self, context: Handle) -> Result<&Arc<Device>, Refusal> {
        let number = self.contexts.device(context).ok_or(Code::INVALID_CONTEXT)?;
        Ok(&self.devices[number])
    }

    /// The device of the thread's context, if it can still work.
    pub(crate) fn current(&self) -> Result<&Arc<Device>, Refusal> {
        self.context().and_then(|device| device.health().map(|()| device))
    }

    pub(crate) fn stream(&self, handle: Handle) -> Result<Stream, Refusal> {
        self.outside_callback()?;
        match handle.addr() {
            0 | 1 => Ok(Stream::default_of(self.context()?)),
            _ => self.streams.get(handle).map(Arc::unwrap_or_clone),
        }
    }

    pub(crate) fn event(&self, handle: Handle) -> Result<Arc<Event>, Refusal> {
        self.outside_callback()?;
        self.events.get(handle)
    }

    pub(crate) fn synchronize_all(&self) -> Outcome {
        self.outside_callback()?;
        self.devices.iter().for_each(|device| _ = device.synchronize());
        Ok(())
    }

    /// Refuses a call that takes effect at once, while the thread's other work is only being noted.
    pub(crate) fn outside_capture(&self) -> Outcome {
        if !thread_is_capturing() {
            return Ok(());
        }
        self.blame.caller(
            "a call that allocates, frees or waits, during a capture",
            "do it before or after, or use its asynchronous form in the captured stream",
        );
        Err(Code::STREAM_CAPTURE_UNSUPPORTED.into())
    }

    fn outside_callback(&self) -> Outcome {
        if callback::is_running() {
            self.blame
                .caller("a CUDA call inside a stream callback", "hand the work to another thread");
            return Err(Code::NOT_PERMITTED.into());
        }
        Ok(())
    }
}
