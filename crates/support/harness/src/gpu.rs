//! The device that a sample runs on, and its kernels there.

use std::ffi::CString;
use std::io::Write;
use std::sync::{Arc, OnceLock};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use cuda_loader::{Code, DriverError, calls};
use cust::context::{Context, CurrentContext};
use cust::device::{Device, DeviceAttribute};
use cust::memory::CopyDestination;
use cust::module::Module;
use parking_lot::Mutex;
use simt::{ConstantArray, Element, Kernel, Params};

use crate::image::{self, Embedded, Image};
use crate::selection::{Selected, cpu_driver};
use crate::usage::Usage;
use crate::{Attribute, Function, Sample, Waived, failure, jit, stack};

/// A GPU or the CPU device, with a context on it and the sample's kernels.
pub struct Gpu {
    /// Loaded on first use, since some limits can be set only before that. Dropped before the context.
    module: OnceLock<(Module, Option<&'static Image>)>,
    context: Context,
    device: Device,
    sm: u32,
    sample: Embedded,
    /// The numbers of all the devices that the run may use.
    numbers: std::ops::Range<u32>,
    pub(crate) usage: Arc<Mutex<Usage>>,
}

impl Gpu {
    pub(crate) fn open(
        sample: Embedded,
        selected: &Selected,
        usage: Arc<Mutex<Usage>>,
    ) -> Result<Self> {
        cust::init(cust::CudaFlags::empty())?;
        Self::open_number(
            sample,
            selected.number,
            selected.number..selected.number + selected.count,
            usage,
        )
    }

    fn open_number(
        sample: Embedded,
        number: u32,
        numbers: std::ops::Range<u32>,
        usage: Arc<Mutex<Usage>>,
    ) -> Result<Self> {
        let device = Device::get_device(number)?;
        let [major, minor] =
            [DeviceAttribute::ComputeCapabilityMajor, DeviceAttribute::ComputeCapabilityMinor];
        let sm = (device.get_attribute(major)? * 10 + device.get_attribute(minor)?) as u32;
        admit(&sample, device, sm)?;
        Ok(Self {
            module: OnceLock::new(),
            context: Context::new(device)?,
            device,
            sm,
            sample,
            numbers,
            usage,
        })
    }

    /// Every device that the sample can run on: all of them, or the one that `--device` names.
    pub fn all(&self) -> Result<Vec<Self>> {
        let open = |number| {
            Self::open_number(self.sample, number, self.numbers.clone(), Arc::clone(&self.usage))
                .with_context(|| {
                    format!("opening device {number}; to leave it out, name another with --device")
                })
        };
        let waived =
            |opened: &Result<Self>| opened.as_ref().is_err_and(|error| error.is::<Waived>());
        let all = self.numbers.clone().map(open).filter(|opened| !waived(opened)).collect();
        self.make_current()?;
        all
    }

    /// The same device and context, with the kernels of another program.
    #[doc(hidden)]
    pub fn with_kernels_of(&self, other: Sample) -> Result<Self> {
        let number = self.device.as_raw() as u32;
        Self::open_number(other.embedded, number, self.numbers.clone(), Arc::clone(&self.usage))
    }

    /// Makes this the device that the calling thread's CUDA calls go to. A new thread has none.
    pub fn make_current(&self) -> Result<()> {
        Ok(CurrentContext::set_current(&self.context)?)
    }

    /// cust's handle of the device.
    pub fn device(&self) -> Device {
        self.device
    }

    /// cust's handle of its context.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Its SM, such as 90.
    pub fn sm(&self) -> u32 {
        self.sm
    }

    /// A default size: `full` on a GPU, and `small` on the far slower CPU device.
    pub fn default_size<T>(&self, full: T, small: T) -> T {
        if cpu_driver().is_some() { small } else { full }
    }

    /// Fails with advice, before anything is allocated, unless `items` of `bytes_each` fit in the
    /// device's free memory. `flag` is the one that sets `items`.
    pub fn require_memory(&self, flag: &str, items: usize, bytes_each: usize) -> Result<()> {
        // Not all that is free can be had, and a sample has a few small buffers too.
        let free = cust::memory::mem_get_info()?.0 / 32 * 31;
        let (needed, mebibytes) =
            (items as u128 * bytes_each as u128, |bytes: u128| bytes.div_ceil(1 << 20));
        if needed > free as u128 {
            let (needed, most) = (mebibytes(needed), free / bytes_each);
            bail!(
                "{flag} {items} needs {needed} MiB of device memory, and {} MiB is free\n  fix: give {flag} less than {most}",
                free >> 20
            );
        }
        Ok(())
    }

    /// Loads a kernel, given by its name: `gpu.kernel(kernels::vote)`. This device must be current.
    ///
    /// If the device cannot run the kernel, the error waives the sample.
    pub fn kernel<P: Params>(&self, kernel: fn() -> Kernel<P>) -> Result<Function<'_, P>> {
        let name = kernel().name();
        self.try_kernel(kernel)?.ok_or_else(|| {
            let reason = self.usage.lock().kernels.get(name).cloned().flatten().unwrap_or_default();
            Waived::because(format!("kernel `{name}` {reason}")).into()
        })
    }

    /// Loads a kernel that the sample can do without. One that cannot run here is reported as skipped.
    pub fn try_kernel<P: Params>(
        &self,
        kernel: fn() -> Kernel<P>,
    ) -> Result<Option<Function<'_, P>>> {
        let (native, (module, image)) = (kernel().native(), self.module()?);
        let obstacle = match image {
            _ if native.min_sm > self.sm => {
                Some(format!("needs sm_{}, and this device is sm_{}", native.min_sm, self.sm))
            }
            None if native.entry.is_none() => Some("runs only on a GPU".to_owned()),
            Some(image) => image.lacks(native.name),
            _ => None,
        };
        if obstacle.is_some() {
            self.usage.lock().kernels.insert(native.name, obstacle);
            return Ok(None);
        }
        cpu_driver().inspect(|driver| driver.register(native));
        let function = module.get_function(native.name)?;
        Ok(Some(Function::new(function, native.name, self.device, &self.usage)))
    }

    /// The newest PTX of the sample's kernels that this device can run, for a [`Linker`](crate::Linker).
    ///
    /// On the CPU device, which runs no PTX, the error waives the sample.
    pub fn ptx(&self) -> Result<&'static str> {
        ensure!(
            cpu_driver().is_none(),
            Waived::because(
                "its subject is compiling PTX for a GPU, and the CPU device runs no PTX"
            )
        );
        let images = image::candidates(self.sample.images, self.sm);
        let image = images
            .iter()
            .find(|image| !image.is_cubin)
            .ok_or(anyhow!("the binary has no kernels"))?;
        Ok(str::from_utf8(image.bytes)?)
    }

    /// Finds a kernel in a module that the program has made from [`ptx`](Self::ptx).
    pub fn kernel_in<'a, P: Params>(
        &'a self,
        module: &'a Module,
        kernel: fn() -> Kernel<P>,
    ) -> Result<Function<'a, P>> {
        let name = kernel().name();
        self.usage.lock().image.get_or_insert_with(|| "PTX linked at run time".into());
        Ok(Function::new(module.get_function(name)?, name, self.device, &self.usage))
    }

    /// Waits for this device, which is current, and gives the error if a kernel has panicked.
    ///
    /// Such a panic then does not fail the sample. Its place and thread go to standard error. The
    /// context is dead all the same: every later call on it fails, and its memory cannot be read.
    pub fn catch_panic(&self) -> Result<Option<DriverError>> {
        // SAFETY: it takes no pointer.
        match unsafe { calls::cuCtxSynchronize() }.result() {
            Err(error) if error.code() == Code::ASSERT => {
                self.usage.lock().caught_panic = true;
                // A GPU's driver has printed it by now.
                if let Some(fault) = cpu_driver().and_then(|driver| driver.fault()) {
                    let _ = writeln!(std::io::stderr(), "{fault}");
                }
                Ok(Some(error))
            }
            other => Ok(other.map(|()| None)?),
        }
    }

    /// Fills an array in constant memory, once the work queued so far has ended.
    pub fn set_constant<T: Element, const N: usize>(
        &self,
        array: ConstantArray<T, N>,
        values: &[T; N],
    ) -> Result<()> {
        cpu_driver().inspect(|driver| driver.register_constant(array.name(), size_of_val(values)));
        Ok(self.module()?.0.get_global(&CString::new(array.name())?)?.copy_from(values)?)
    }

    fn module(&self) -> Result<&(Module, Option<&'static Image>)> {
        // The lock also keeps two threads from compiling the same PTX.
        let mut usage = self.usage.lock();
        if let Some(loaded) = self.module.get() {
            return Ok(loaded);
        }
        let (module, image) = if cpu_driver().is_some() {
            (Module::from_ptx("", &[])?, None)
        } else {
            self.load_best_image(usage.max_sm.unwrap_or(self.sm))?
        };
        usage.image.get_or_insert_with(|| image.map_or("native code".into(), ToString::to_string));
        Ok(self.module.get_or_init(|| (module, image)))
    }

    /// A driver can be too old for a cubin and still compile the PTX, so each image gets its turn.
    fn load_best_image(&self, max_sm: u32) -> Result<(Module, Option<&'static Image>)> {
        let mut last_error =
            anyhow!("the binary has no image for sm_{max_sm} or older that this GPU can run");
        for image in image::candidates(self.sample.images, self.sm)
            .into_iter()
            .filter(|image| image.sm <= max_sm)
        {
            stack::reserve(self.device, image.stack_bytes)?;
            match jit::load(image, self.sample.device_runtime) {
                Ok(module) => return Ok((module, Some(image))),
                Err(error) => {
                    last_error =
                        anyhow!("the {image} image did not load: {}", failure::explain(&error))
                }
            }
        }
        Err(last_error)
    }
}

/// Holds the device against the sample's entry and against the code in the binary.
fn admit(sample: &Embedded, device: Device, sm: u32) -> Result<()> {
    if sm < sample.from {
        bail!(Waived::because(format!(
            "the sample needs sm_{} or later, and this device is sm_{sm}",
            sample.from
        )));
    }
    if sample.exclude.contains(&sm) {
        bail!(Waived::because(format!("the sample's entry excludes sm_{sm}")));
    }
    if sample.cooperative && Attribute::CooperativeLaunch.of(device)? == 0 {
        bail!(Waived::because(
            "the sample needs cooperative launch (MBCG), which this device lacks"
        ));
    }
    if cpu_driver().is_some() {
        return Ok(());
    }
    if let Some(reason) = sample.unavailable {
        bail!(
            "this binary has no GPU code: {reason}\n  fix: do that and build again, or use `--device cpu`"
        );
    }
    if !sample.images.is_empty() && image::candidates(sample.images, sm).is_empty() {
        let built = sample.images.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        bail!(
            "this GPU is sm_{sm}, and the binary has only {built}\n  fix: build it with `cargo xtask build-all --sm {sm}`"
        );
    }
    Ok(())
}
