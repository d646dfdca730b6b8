//! An open device.

use std::fmt;
use std::mem::ManuallyDrop;

use cpu_device::CpuDriver;
use cuda_loader::Inventory;
use cust::context::{Context, CurrentContext};
use cust::device::{Device, DeviceAttribute};
use elsa::sync::FrozenMap;
use parking_lot::Mutex;

use crate::backend::{Backend, Home};
use crate::{CpuConfig, Error, ErrorKind, GpuCode, LineCounts, Module, Result, Target};

/// A GPU or the CPU device, with the modules that have been loaded on it.
///
/// It uses the device's primary context, as the CUDA runtime and other libraries do, so they can all
/// share buffers and streams. It never releases that context: cust's buffers do not borrow it, and
/// could otherwise outlive it.
pub struct Gpu {
    context: ManuallyDrop<Context>,
    pub(crate) home: Home,
    device: Device,
    name: String,
    sm: u32,
    pub(crate) max_sm: u32,
    /// By the address of their code.
    modules: FrozenMap<usize, Box<Module>>,
    /// Keeps two threads from compiling the same PTX.
    loading: Mutex<()>,
}

impl Gpu {
    /// Opens a device, and makes it [current](Self::make_current) on this thread.
    pub fn open(target: Target) -> Result<Self> {
        match target {
            Target::Gpu(number) => {
                Inventory::take().map_err(|reason| {
                    Error::new(
                        ErrorKind::NoDevice,
                        format!("GPU {number} cannot be used: {reason}"),
                    )
                })?;
                Self::open_in(Backend::Nvidia, number)
            }
            // Buffers and streams can outlive a `Gpu`, so its driver stays. That is a few kilobytes.
            Target::Cpu(config) => Self::open_cpu(Box::leak(Box::new(CpuDriver::new(config))), 0),
        }
    }

    /// Opens the device for a `#[test]`: a CPU device of its own, which looks for races and for reads
    /// of unwritten memory. With `SIMT_TEST_DEVICE=gpu`, it is the GPU.
    ///
    /// For other settings, open [`Target::for_test`].
    pub fn for_test() -> Result<Self> {
        Self::open(Target::for_test(CpuConfig::default().with_check(true))?)
    }

    /// Opens one of the devices of a CPU driver that exists already.
    #[doc(hidden)]
    pub fn open_cpu(driver: &'static CpuDriver, number: u32) -> Result<Self> {
        Self::open_in(Backend::Cpu(driver), number)
    }

    /// Opens another device of the same driver, and makes that current.
    pub fn open_sibling(&self, number: u32) -> Result<Self> {
        Self::open_in(self.home.backend, number)
    }

    fn open_in(backend: Backend, number: u32) -> Result<Self> {
        let count = backend.enter(|| -> Result<u32> {
            cust::init(cust::CudaFlags::empty())?;
            Ok(Device::num_devices()?)
        })?;
        if number >= count {
            let problem = format!("there is no device {number}");
            let fix = format!("give a number below {count}");
            return Err(Error::new(ErrorKind::NoDevice, problem).with_fix(fix));
        }
        backend.make_current();
        let device = Device::get_device(number)?;
        let major = device.get_attribute(DeviceAttribute::ComputeCapabilityMajor)?;
        let minor = device.get_attribute(DeviceAttribute::ComputeCapabilityMinor)?;
        let sm = (major * 10 + minor) as u32;
        let context = ManuallyDrop::new(Context::new(device)?);
        Ok(Self {
            context,
            home: Home::current()?,
            device,
            name: device.name()?,
            sm,
            max_sm: sm,
            modules: FrozenMap::new(),
            loading: Mutex::new(()),
        })
    }

    /// From now on loads no code for a later SM than `sm`, to run what an older GPU would get.
    #[must_use]
    pub fn with_max_sm(mut self, sm: u32) -> Self {
        self.max_sm = sm;
        self
    }

    /// Makes this the device that the calling thread's CUDA calls go to. A new thread has none.
    pub fn make_current(&self) -> Result<()> {
        self.home.backend.make_current();
        Ok(CurrentContext::set_current(self.context())?)
    }

    /// The kernels of one crate on this device. They are loaded once, by the first call.
    ///
    /// The driver compiles PTX then, which can take seconds. It keeps the result for later runs.
    pub fn module(&self, code: &'static GpuCode) -> Result<&Module> {
        let key = std::ptr::from_ref(code).addr();
        let _loading = self.loading.lock();
        match self.modules.get(&key) {
            Some(module) => Ok(module),
            None => {
                let module = self.home.enter(|| Module::load(self, code))?;
                Ok(self.modules.insert(key, Box::new(module)))
            }
        }
    }

    /// Whether [`module`](Self::module) has loaded `code` already, and so would return at once.
    pub fn has_loaded(&self, code: &'static GpuCode) -> bool {
        self.modules.get(&std::ptr::from_ref(code).addr()).is_some()
    }

    /// Waits for all of this device's work.
    ///
    /// On the CPU device it also gives a bug that no call could report, such as a second free.
    pub fn synchronize(&self) -> Result<()> {
        self.home.enter(|| Ok(CurrentContext::synchronize()?))?;
        match self.home.backend.cpu().and_then(CpuDriver::fault) {
            Some(fault) => Err(Error::new(ErrorKind::InvalidArgument, fault)),
            None => Ok(()),
        }
    }

    /// The sectors, bank conflicts and so on of each line that has run, worst first.
    ///
    /// Only a CPU device that was opened [`with_counters`](CpuConfig::with_counters) has them.
    pub fn line_counts(&self) -> Option<Vec<LineCounts>> {
        self.home.backend.cpu()?.line_counts()
    }

    /// cust's handle of the device.
    pub fn device(&self) -> Device {
        self.device
    }

    /// cust's handle of its primary context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Its SM, such as 90.
    pub fn sm(&self) -> u32 {
        self.sm
    }

    /// Whether it is the CPU device, whose times say nothing about a GPU.
    pub fn is_cpu(&self) -> bool {
        self.home.backend.cpu().is_some()
    }
}

/// Its name and its SM.
impl fmt::Display for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (sm_{})", self.name, self.sm)
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        let modules = std::mem::take(&mut self.modules);
        let _ = self.home.enter(|| {
            drop(modules);
            Ok(())
        });
    }
}
