//! An open GPU, and what every step does with one.

use std::time::Duration;

use anyhow::Context;
use cuda_loader::Inventory;
use cust::device::{Device, DeviceAttribute};
use cust::prelude::*;
use kernels::faults;
use kernels::patterns::{self, Pattern, TALLY, WRONG_BITS, WRONG_WORDS};
use runner::diagnose::Fault;
use runner::machine;
use simt::{Kernel, Params};
use simt_host::{CpuConfig, Function, Gpu, GpuCode, LaunchConfig, Profile, Result, Scope, Target};

use super::nvml::Nvml;
use crate::protocol::{Figure, Order, Survey};

static CODE: &GpuCode = simt_host::embed!("diagnosis");

const THREADS: u32 = 256;

/// What a CPU device has. It is little, since the patterns cover all of it.
const CPU_MEMORY: usize = 4 << 20;

/// What [`Fault::Slow`] adds to each thing that is timed.
const STALL: Duration = Duration::from_millis(20);

/// The GPUs, or the CPU devices that stand in for them.
pub(super) struct Machine<'a> {
    order: &'a Order,
    first_cpu_device: Option<Gpu>,
}

impl<'a> Machine<'a> {
    pub(super) fn new(order: &'a Order) -> anyhow::Result<Self> {
        let Some(devices) = order.cpu_devices else {
            return Ok(Self { order, first_cpu_device: None });
        };
        let sm = order.max_sm.unwrap_or(Profile::default().sm());
        let profile = Profile::of(sm).with_context(|| format!("there is no sm_{sm}"))?;
        let config = CpuConfig::default().with_devices(devices).with_memory(CPU_MEMORY);
        let first = Gpu::open(Target::Cpu(config.with_profile(profile)))?;
        Ok(Self { order, first_cpu_device: Some(first) })
    }

    pub(super) fn survey(&self) -> Survey {
        let Some(first) = &self.first_cpu_device else {
            let inventory = Inventory::take().map_err(|reason| reason.to_string())?;
            return Ok((Some(machine::driver(&inventory)), machine::gpus(&inventory)));
        };
        let describe = |number| machine::Gpu {
            number,
            name: "CPU device".into(),
            sm: first.sm(),
            uuid: format!("CPU-{number}"),
            pci_address: "none".into(),
            fault: None,
        };
        Ok((None, (0..self.order.cpu_devices.unwrap_or(0)).map(describe).collect()))
    }

    /// Opens a GPU, makes it current on this thread, and loads the kernels.
    pub(super) fn open(&self, described: &machine::Gpu) -> Result<Card> {
        let number = described.number;
        let gpu = match &self.first_cpu_device {
            Some(first) => first.open_sibling(number as u32)?,
            None => Gpu::open(Target::Gpu(number as u32))?,
        };
        let max_sm = self.order.max_sm.unwrap_or(gpu.sm());
        let gpu = gpu.with_max_sm(max_sm);
        gpu.module(CODE)?;
        let multiprocessors = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)?;
        let blocks = if gpu.is_cpu() { 1 } else { 8 * multiprocessors as u32 };
        let inject = self.order.inject.filter(|&(_, faulty)| faulty == number);
        Ok(Card {
            number,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            everywhere: LaunchConfig::new(blocks, THREADS),
            nvml: Nvml::find(&described.uuid),
            fault: inject.map(|(fault, _)| fault),
            gpu,
        })
    }
}

pub(super) struct Card {
    pub(super) number: usize,
    pub(super) stream: Stream,
    /// The launch for a grid-stride loop that keeps every multiprocessor busy.
    pub(super) everywhere: LaunchConfig,
    pub(super) nvml: Nvml,
    /// The fault that it is to fake.
    pub(super) fault: Option<Fault>,
    pub(super) gpu: Gpu,
}

impl Card {
    pub(super) fn module(&self) -> Result<&simt_host::Module> {
        self.gpu.module(CODE)
    }

    pub(super) fn kernel<P: Params>(&self, kernel: fn() -> Kernel<P>) -> Result<Function<'_, P>> {
        self.module()?.kernel(kernel)
    }

    pub(super) fn device(&self) -> Device {
        self.gpu.device()
    }

    /// A size: `full` on a GPU, and `small` on the far slower CPU device.
    pub(super) fn size<T>(&self, full: T, small: T) -> T {
        if self.gpu.is_cpu() { small } else { full }
    }

    /// Fills `words` with a pattern, from the position `first` on.
    pub(super) fn write(
        &self,
        words: &mut DeviceBuffer<u64>,
        pattern: Pattern,
        first: u64,
    ) -> Result<()> {
        self.kernel(patterns::write)?.run(self.everywhere, &self.stream, (words, pattern, first))
    }

    /// Finds the words that are not as [`write`](Self::write) leaves them.
    pub(super) fn verify(
        &self,
        words: &DeviceBuffer<u64>,
        pattern: Pattern,
        first: u64,
        tally: &mut Tally,
    ) -> Result<()> {
        let arguments = (words, pattern, first, &mut tally.0);
        self.kernel(patterns::verify)?.run(self.everywhere, &self.stream, arguments)
    }

    /// Flips one bit of `words`.
    pub(super) fn damage(&self, words: &mut DeviceBuffer<u64>) -> Result<()> {
        self.kernel(faults::flip)?.run(LaunchConfig::new(1, 1), &self.stream, (words,))
    }

    /// Holds up the stream, if this card is to seem slow.
    pub(super) fn stall_if_slow<'scope>(&'scope self, scope: &Scope<'scope, '_>) -> Result<()> {
        if self.fault != Some(Fault::Slow) {
            return Ok(());
        }
        let stall = self.kernel(faults::stall)?;
        scope.launch(&stall, LaunchConfig::new(1, 1), &self.stream, (STALL.as_nanos() as u64,))
    }
}

/// Where kernels count wrong words, in a GPU's memory.
pub(super) struct Tally(pub(super) DeviceBuffer<u64>);

impl Tally {
    pub(super) fn new() -> Result<Self> {
        Ok(Self(DeviceBuffer::zeroed(TALLY)?))
    }

    pub(super) fn wrong_words(&self) -> Result<u64> {
        Ok(self.0.as_host_vec()?[WRONG_WORDS])
    }

    /// The count, with the bits that were wrong if there are any, and otherwise with `detail`.
    pub(super) fn figure(&self, detail: String) -> Result<Figure> {
        let tally = self.0.as_host_vec()?;
        let detail = match tally[WRONG_BITS] {
            0 => detail,
            bits => format!("{detail}; the wrong bits are {bits:#x}"),
        };
        Ok(Figure::faults(tally[WRONG_WORDS]).with_detail(detail))
    }
}
