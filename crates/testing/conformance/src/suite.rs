//! What all cases share: the device, the report and a stream.

use cust::prelude::*;
use harness::{Args, Gpu, LaunchConfig, Report, Result, Waived};
use simt::{Element, Kernel, Params};
use simt_host::GpuCode;

pub(crate) struct Suite<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) report: &'a mut Report,
    pub(crate) stream: Stream,
    /// Whether to run the cases that make the driver refuse a call or a kernel fail.
    pub(crate) provokes_errors: bool,
}

impl<'a> Suite<'a> {
    pub(crate) fn new(gpu: &'a Gpu, report: &'a mut Report, provokes_errors: bool) -> Result<Self> {
        Ok(Self { gpu, report, provokes_errors, stream: Stream::new(StreamFlags::DEFAULT, None)? })
    }

    /// Whether the device can run the kernel. If not, the report lists it as skipped.
    pub(crate) fn has<P: Params>(&self, kernel: fn() -> Kernel<P>) -> Result<bool> {
        Ok(self.gpu.try_kernel(kernel)?.is_some())
    }

    /// Runs a case. If it needs a feature that the device lacks, the report says that it was left out.
    pub(crate) fn unless_waived(
        &mut self,
        case: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        case(self).or_else(|error| {
            error
                .downcast::<Waived>()
                .map(|reason| self.report.show(format_args!("left out: {reason}")))
        })
    }

    /// Runs cases whose kernels are in another module, or leaves them out if that cannot load here.
    pub(crate) fn with_module(
        &mut self,
        code: &'static GpuCode,
        cases: fn(&mut Suite<'_>) -> Result<()>,
    ) -> Result<()> {
        let gpu = self.gpu.with_code(code)?;
        Suite::new(&gpu, self.report, self.provokes_errors)?.unless_waived(cases)
    }

    /// Runs a kernel to its end.
    pub(crate) fn launch<P: Params>(
        &self,
        kernel: fn() -> Kernel<P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<()> {
        Ok(self.gpu.kernel(kernel)?.run(config, &self.stream, arguments)?)
    }

    /// The same by way of `Function::launch`, for a kernel that is an `unsafe fn` and for a launch
    /// that is expected to fail.
    ///
    /// # Safety
    ///
    /// No read-only argument overlaps a writable one. If the kernel is an `unsafe fn`, its own
    /// contract is kept too.
    pub(crate) unsafe fn launch_unchecked<P: Params>(
        &self,
        kernel: fn() -> Kernel<P>,
        config: LaunchConfig,
        arguments: impl Args<P>,
    ) -> Result<()> {
        // SAFETY: the arguments stay borrowed until the stream has been synchronised, and the caller
        // promises the rest.
        unsafe { self.gpu.kernel(kernel)?.launch(config, &self.stream, arguments)? };
        Ok(self.stream.synchronize()?)
    }

    /// Downloads `actual` and checks each element.
    pub(crate) fn expect<T>(
        &mut self,
        name: &str,
        actual: &DeviceBuffer<T>,
        expected: impl FnMut(usize) -> T,
    ) -> Result<()>
    where
        T: Element + Default + PartialEq + std::fmt::Debug,
    {
        self.report.check_each(name, &actual.as_host_vec()?, expected);
        Ok(())
    }
}
