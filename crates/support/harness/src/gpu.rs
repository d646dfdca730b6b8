//! The device that a sample runs on, and its kernels there.

use std::io::{self, Write};
use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context as _, Result, bail, ensure};
use cuda_loader::{Code, DriverError, calls};
use parking_lot::Mutex;
use simt::{ConstantArray, Element, Kernel, Params};
use simt_host::__private::Observer;
use simt_host::{Attribute, ErrorKind, GpuCode, Module, Target};

use crate::embedded::Embedded;
use crate::failure::{self, lift};
use crate::selection::Selected;
use crate::usage::Usage;
use crate::{Function, Report, Sample, Waived};

/// How long the driver may compile before the user is told what the wait is for.
const PATIENCE: Duration = Duration::from_secs(2);

/// A [`simt_host::Gpu`] with the sample's kernels. It notes for the report which of them ran.
pub struct Gpu {
    gpu: simt_host::Gpu,
    sample: Embedded,
    /// The numbers of all the devices that the run may use.
    numbers: Range<u32>,
    /// Whether the run examines each of them.
    is_each: bool,
    pub(crate) usage: Arc<Mutex<Usage>>,
    note_launch: Observer,
}

impl Gpu {
    pub(crate) fn open(
        sample: Embedded,
        selected: &Selected,
        number: u32,
        usage: Arc<Mutex<Usage>>,
    ) -> Result<Self> {
        let gpu = match cpu_device::installed() {
            Some(driver) => simt_host::Gpu::open_cpu(driver, number),
            None => simt_host::Gpu::open(Target::Gpu(number)),
        };
        Self::new(gpu.map_err(lift)?, sample, selected.numbers.clone(), selected.is_each, usage)
    }

    fn new(
        gpu: simt_host::Gpu,
        sample: Embedded,
        numbers: Range<u32>,
        is_each: bool,
        usage: Arc<Mutex<Usage>>,
    ) -> Result<Self> {
        admit(&sample, &gpu)?;
        let max_sm = usage.lock().max_sm.unwrap_or(gpu.sm());
        let noted = Arc::clone(&usage);
        let note_launch = Arc::new(move |name| _ = noted.lock().kernels.insert(name, None));
        Ok(Self { gpu: gpu.with_max_sm(max_sm), sample, numbers, is_each, usage, note_launch })
    }

    fn open_sibling(&self, sample: Embedded, number: u32) -> Result<Self> {
        let gpu = self.gpu.open_sibling(number).map_err(lift)?;
        Self::new(gpu, sample, self.numbers.clone(), self.is_each, Arc::clone(&self.usage))
    }

    /// Every device that the sample can run on: all of them, or the one that `--device` names.
    pub fn all(&self) -> Result<Vec<Self>> {
        let open = |number| {
            self.open_sibling(self.sample, number).with_context(|| {
                format!("opening device {number}; to leave it out, name another with --device")
            })
        };
        let waived =
            |opened: &Result<Self>| opened.as_ref().is_err_and(|error| error.is::<Waived>());
        let all = self.numbers.clone().map(open).filter(|opened| !waived(opened)).collect();
        self.make_current()?;
        all
    }

    /// Calls `examine` with each device that the run is about, and makes it current first.
    ///
    /// That is this device alone, unless the sample is [`on_all_devices`](Sample::on_all_devices) or
    /// was given `--device all`. A device that does not open, or for which `examine` fails, becomes
    /// a failed check, so that one lost or busy GPU does not hide the others.
    pub fn for_each_device(
        &self,
        report: &mut Report,
        mut examine: impl FnMut(&Self, &mut Report) -> Result<()>,
    ) -> Result<()> {
        if !self.is_each || self.numbers.len() == 1 {
            return examine(self, report);
        }
        for number in self.numbers.clone() {
            let opened = self.open_sibling(self.sample, number);
            let Err(error) = opened.and_then(|gpu| examine(&gpu, report)) else { continue };
            let error = failure::unwrapped(error);
            match failure::waiver(&error) {
                Some(reason) => report.show(format_args!("device {number} is left out: {reason}")),
                None => {
                    let reason = failure::explain(&error, &self.usage.lock());
                    report.fail(format!("device {number}"), reason);
                }
            }
        }
        self.make_current()
    }

    /// The same device and context, with the kernels of another crate.
    #[doc(hidden)]
    pub fn with_code(&self, code: &'static GpuCode) -> Result<Self> {
        self.open_sibling(Embedded { code, ..self.sample }, self.device().as_raw() as u32)
    }

    /// The same device and context, with the kernels of another program.
    #[doc(hidden)]
    pub fn with_kernels_of(&self, other: Sample) -> Result<Self> {
        self.open_sibling(other.embedded, self.device().as_raw() as u32)
    }

    /// Makes this the device that the calling thread's CUDA calls go to. A new thread has none.
    pub fn make_current(&self) -> Result<()> {
        self.gpu.make_current().map_err(lift)
    }

    /// cust's handle of the device.
    pub fn device(&self) -> cust::device::Device {
        self.gpu.device()
    }

    /// cust's handle of its context.
    pub fn context(&self) -> &cust::context::Context {
        self.gpu.context()
    }

    /// Its SM, such as 90.
    pub fn sm(&self) -> u32 {
        self.gpu.sm()
    }

    /// A default size: `full` on a GPU, and `small` on the far slower CPU device.
    ///
    /// With `CUDA_SAMPLES_SMALL=1` a GPU gets `small` too, since a sanitizer slows it as much.
    pub fn default_size<T>(&self, full: T, small: T) -> T {
        let is_asked = std::env::var_os("CUDA_SAMPLES_SMALL").is_some_and(|value| value == "1");
        if self.is_cpu() || is_asked { small } else { full }
    }

    /// Loads a kernel, given by its name: `gpu.kernel(kernels::vote)`.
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
        let module = self.own_module()?;
        match module.kernel(kernel) {
            Ok(function) => Ok(Some(Function(function))),
            Err(error)
                if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::NotInModule) =>
            {
                let obstacle = module.obstacle(kernel()).ok_or_else(|| lift(error))?;
                self.usage.lock().kernels.insert(kernel().name(), Some(obstacle));
                Ok(None)
            }
            Err(error) => Err(lift(error)),
        }
    }

    /// The newest PTX of the sample's kernels that this device can run, for a [`simt_host::Linker`].
    ///
    /// On the CPU device, which runs no PTX, the error waives the sample.
    pub fn ptx(&self) -> Result<&'static str> {
        ensure!(
            !self.is_cpu(),
            Waived::because(
                "its subject is compiling PTX for a GPU, and the CPU device runs no PTX"
            )
        );
        self.sample.code.ptx(self.sm()).context("the binary has no kernels")
    }

    /// Finds a kernel in a module that the program has made from [`ptx`](Self::ptx).
    pub fn kernel_in<'a, P: Params>(
        &'a self,
        module: &'a cust::module::Module,
        kernel: fn() -> Kernel<P>,
    ) -> Result<Function<'a, P>> {
        self.usage.lock().image.get_or_insert_with(|| "PTX linked at run time".into());
        // SAFETY: `ptx` is the code of the sample's own kernels. The manual lists this trust.
        let function = unsafe { simt_host::Function::find_in(module, kernel) }.map_err(lift)?;
        Ok(Function(function.observed(self.note_launch.as_ref())))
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
                if let Some(fault) = cpu_device::installed().and_then(|driver| driver.fault()) {
                    let _ = writeln!(io::stderr(), "{fault}");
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
        self.own_module()?.set_constant(array, values).map_err(lift)
    }

    /// The sample's kernel crate on this device, for a library such as `simt_algorithms`.
    ///
    /// It is loaded on first use, since some limits can be set only before that.
    pub fn own_module(&self) -> Result<&Module> {
        // On the CPU device a sample's tests can also run kernels of their own.
        let code = if self.is_cpu() { GpuCode::CPU_ONLY } else { self.sample.code };
        let load = || self.gpu.module(code).map_err(lift);
        let module =
            if self.has_loaded(code) || self.is_cpu() { load() } else { announcing_delay(load) }?;
        self.usage.lock().image.get_or_insert_with(|| module.image());
        module.observe(&self.note_launch);
        Ok(module)
    }
}

impl Deref for Gpu {
    type Target = simt_host::Gpu;

    fn deref(&self) -> &simt_host::Gpu {
        &self.gpu
    }
}

fn announcing_delay<R>(compile: impl FnOnce() -> R) -> R {
    let (finished, awaited) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            if awaited.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let _ = writeln!(
                    io::stderr(),
                    "note: the driver is still compiling the PTX. It keeps the result for the next \
                     run, and `cargo xtask build-all --sm native` compiles it ahead of time"
                );
            }
        });
        let _until_compiled = finished;
        compile()
    })
}

/// Holds the device against the sample's entry and against the code in the binary.
fn admit(sample: &Embedded, gpu: &simt_host::Gpu) -> Result<()> {
    let sm = gpu.sm();
    if sm < sample.from {
        bail!(Waived::because(format!(
            "the sample needs sm_{} or later, and this device is sm_{sm}",
            sample.from
        )));
    }
    if sample.exclude.contains(&sm) {
        bail!(Waived::because(format!("the sample's entry excludes sm_{sm}")));
    }
    if sample.cooperative && Attribute::CooperativeLaunch.of(gpu.device())? == 0 {
        bail!(Waived::because(
            "the sample needs cooperative launch (MBCG), which this device lacks"
        ));
    }
    if gpu.is_cpu() {
        return Ok(());
    }
    let GpuCode { images, unavailable, .. } = sample.code;
    if let Some(reason) = unavailable {
        bail!(
            "this binary has no GPU code: {reason}\n  fix: do that and build again, or use `--device cpu`"
        );
    }
    if !images.is_empty() && !sample.code.runs_on(sm) {
        let built = images.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        bail!(
            "this GPU is sm_{sm}, and the binary has only {built}\n  fix: build it with `cargo xtask build-all --sm {sm}`"
        );
    }
    Ok(())
}
