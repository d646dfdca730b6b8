//! A kernel crate that is loaded on a device.

use std::ffi::CString;
use std::sync::{Arc, OnceLock};

use cust::device::Device;
use cust::memory::CopyDestination;
use simt::__private::Identity;
use simt::{ConstantArray, Element, Kernel, Params};

use crate::backend::Home;
use crate::code::{self, Image};
use crate::error::Context;
use crate::{Error, ErrorKind, Function, Gpu, GpuCode, Result, device_runtime, jit, stack};

/// The kernels and the constant memory of one crate on one device. It comes from [`Gpu::module`].
pub struct Module {
    raw: cust::module::Module,
    code: &'static GpuCode,
    /// The CPU device has none: it runs the kernels as they were compiled for the host.
    image: Option<&'static Image>,
    home: Home,
    device: Device,
    sm: u32,
    on_launch: OnceLock<Observer>,
}

/// What is called with a kernel's name after each of its launches.
pub type Observer = Arc<dyn Fn(&'static str) + Send + Sync>;

impl Module {
    /// Loads `code` into the current context, which is that of `gpu`.
    pub(crate) fn load(gpu: &Gpu, code: &'static GpuCode) -> Result<Self> {
        let (raw, image) = if gpu.is_cpu() {
            (cust::module::Module::from_ptx("", &[])?, None)
        } else {
            load_best_image(gpu, code).map(|(raw, image)| (raw, Some(image)))?
        };
        Ok(Self {
            raw,
            code,
            image,
            home: gpu.home,
            device: gpu.device(),
            sm: gpu.sm(),
            on_launch: OnceLock::new(),
        })
    }

    /// Finds a kernel, given by its name: `module.kernel(kernels::add)`.
    ///
    /// A kernel of another crate is refused, even if this module has one of the same name. For one
    /// that this device cannot run, the error is [`Unsupported`](ErrorKind::Unsupported).
    pub fn kernel<P: Params>(&self, kernel: fn() -> Kernel<P>) -> Result<Function<'_, P>> {
        let kernel = kernel();
        let name = kernel.name();
        self.require(name, kernel.code().identity)?;
        if let Some(obstacle) = self.obstacle(kernel) {
            return Err(Error::new(ErrorKind::Unsupported, format!("kernel `{name}` {obstacle}")));
        }
        let symbol = match self.home.backend.cpu() {
            Some(driver) => driver.register_uniquely(kernel.native()),
            None => name.to_owned(),
        };
        let function = self.home.enter(|| Ok(self.raw.get_function(symbol)?))?;
        let function = Function::new(function, kernel, self.device, self.home.backend);
        Ok(match self.on_launch.get() {
            Some(observer) => function.observed(observer.as_ref()),
            None => function,
        })
    }

    /// Sets the observer of the kernels that are found from now on, unless there is one.
    #[doc(hidden)]
    pub fn observe(&self, observer: &Observer) {
        self.on_launch.get_or_init(|| Arc::clone(observer));
    }

    /// cust's handle of the device that it is loaded on.
    pub fn device(&self) -> Device {
        self.device
    }

    /// Like [`kernel`](Self::kernel), with `None` for one that this device cannot run.
    pub fn try_kernel<P: Params>(
        &self,
        kernel: fn() -> Kernel<P>,
    ) -> Result<Option<Function<'_, P>>> {
        match self.kernel(kernel) {
            Err(error) if error.kind() == ErrorKind::Unsupported => Ok(None),
            found => found.map(Some),
        }
    }

    /// Why this device cannot run `kernel`, such as "needs sm_90, and this device is sm_86".
    pub fn obstacle<P>(&self, kernel: Kernel<P>) -> Option<String> {
        let native = kernel.native();
        if native.min_sm > self.sm {
            return Some(format!("needs sm_{}, and this device is sm_{}", native.min_sm, self.sm));
        }
        match self.image {
            Some(image) => image.lacks(native.name),
            None => native.entry.is_none().then(|| "runs only on a GPU".to_owned()),
        }
    }

    /// Fills an array in constant memory, once the work queued so far has ended.
    pub fn set_constant<T: Element, const N: usize>(
        &self,
        array: ConstantArray<T, N>,
        values: &[T; N],
    ) -> Result<()> {
        self.require(array.name(), array.identity)?;
        let symbol = match self.home.backend.cpu() {
            Some(driver) => {
                driver.register_constant(array.path, size_of_val(values));
                CString::new(array.path)?
            }
            None => CString::new(array.name())?,
        };
        self.home.enter(|| Ok(self.raw.get_global(&symbol)?.copy_from(values)?))
    }

    /// Which form of the code was loaded, such as `sm_90 cubin`, `sm_50 PTX` or `native code`.
    pub fn image(&self) -> String {
        self.image.map_or("native code".into(), ToString::to_string)
    }

    /// The CPU device refuses what a GPU would, if there is GPU code to tell by.
    fn require(&self, name: &str, identity: Identity) -> Result<()> {
        if self.code.images.is_empty() { Ok(()) } else { self.code.require(name, identity) }
    }
}

/// A driver can be too old for a cubin and still compile the PTX, so each image gets its turn.
fn load_best_image(
    gpu: &Gpu,
    code: &'static GpuCode,
) -> Result<(cust::module::Module, &'static Image)> {
    let problem = match code.unavailable {
        Some(reason) => format!("the program has no GPU code: {reason}"),
        None => {
            format!("the program has no image for sm_{} or older that this GPU can run", gpu.max_sm)
        }
    };
    let mut last_error = Error::new(ErrorKind::NoGpuCode, problem);
    let images = code::candidates(code.images, gpu.sm());
    for image in images.into_iter().filter(|image| image.sm <= gpu.max_sm) {
        stack::reserve(gpu.device(), image.stack_bytes)?;
        let loaded = jit::load(image, code.device_runtime);
        match loaded.with_context(|| format!("the {image} image did not load")) {
            Ok(module) => return Ok((module, image)),
            Err(error) => last_error = error.with_kind(ErrorKind::NoGpuCode),
        }
    }
    if let Some(runtime) = code.device_runtime
        && let Ok(Some(obstacle)) = device_runtime::obstacle(runtime, gpu, &last_error)
    {
        return Err(Error::new(ErrorKind::Unsupported, obstacle));
    }
    Err(last_error)
}
