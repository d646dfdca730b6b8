//! What computes the steps: a sample's launches on one GPU or several, or the host.

use anyhow::ensure;
use cust::stream::Stream;
use gravity::Rules;
use harness::{Gpu, Result};
use simt::Vec4;
use simt_host::{Lent, Scope};

use crate::system::HOST_TILE;
use crate::{Flags, Precision};

/// A sample's way to move the bodies on a GPU.
pub trait Launcher<T: Precision> {
    /// Queues one step of one GPU's share. That GPU is the current one.
    fn queue_step<'scope>(&self, scope: &Scope<'scope, '_>, share: Share<'scope, T>) -> Result<()>;

    /// How many pulls its kernels add into one partial sum, which decides how much rounding is allowed.
    fn tile(&self) -> usize;
}

/// One GPU's part of a step, with the arguments for the fields of a [`gravity::Step`].
pub struct Share<'scope, T: Precision> {
    /// The GPU.
    pub gpu: &'scope Gpu,
    /// A stream of that GPU.
    pub stream: &'scope Stream,
    /// All the bodies.
    pub bodies: Lent<'scope, Vec4<T>>,
    /// The first body of the share.
    pub first: usize,
    /// Where the share's bodies go.
    pub moved: Lent<'scope, Vec4<T>>,
    /// The share's velocities.
    pub velocities: Lent<'scope, Vec4<T>>,
    /// How they move.
    pub rules: Rules,
}

pub(crate) struct Engine<'a, T> {
    /// The GPU that draws, which also computes unless the host does.
    pub(crate) gpu: &'a Gpu,
    others: Vec<Gpu>,
    pub(crate) launcher: &'a dyn Launcher<T>,
    pub(crate) is_host: bool,
    pub(crate) uses_host_memory: bool,
}

impl<'a, T: Precision> Engine<'a, T> {
    pub(crate) fn new(flags: &Flags, gpu: &'a Gpu, launcher: &'a dyn Launcher<T>) -> Result<Self> {
        let others = other_gpus(gpu, flags.num_devices)?;
        Ok(Self { gpu, others, launcher, is_host: flags.cpu, uses_host_memory: flags.host_mem })
    }

    /// The GPUs that compute.
    pub(crate) fn gpus(&self) -> Vec<&Gpu> {
        [self.gpu].into_iter().chain(&self.others).filter(|_| !self.is_host).collect()
    }

    /// How many pulls go into one partial sum.
    pub(crate) fn tile(&self) -> usize {
        if self.is_host { HOST_TILE } else { self.launcher.tile() }
    }
}

/// The GPUs that join `gpu` to make `wanted`.
fn other_gpus(gpu: &Gpu, wanted: usize) -> Result<Vec<Gpu>> {
    if wanted == 1 {
        return Ok(Vec::new());
    }
    let mut others = gpu.all()?;
    others.retain(|other| other.device() != gpu.device());
    let found = others.len() + 1;
    ensure!(
        found >= wanted,
        "--num-devices is {wanted}, and this run can use {found}\n  fix: ask for fewer, or name no single GPU with --device"
    );
    others.truncate(wanted - 1);
    Ok(others)
}
