//! Moves the bodies: on one GPU, on several, or on the host.

use std::ops::Range;

use cust::prelude::*;
use gravity::{Rules, Step, tuned};
use harness::{Function, Gpu, LaunchConfig, Result};
use rayon::prelude::*;
use simt::Vec4;
use simt::vector::Vec3;
use simt_host::Scope;
use viewer::Buffer;

use crate::memory::Memory;
use crate::precision::Precision;
use crate::start::State;

/// What computes the steps, and how.
#[derive(Clone, Copy)]
pub(crate) struct Engine<'a> {
    /// With none, the host does.
    pub(crate) gpus: &'a [&'a Gpu],
    pub(crate) uses_host_memory: bool,
    /// The block size of the plain kernel. With none, the tuned kernel runs.
    pub(crate) plain_threads: Option<u32>,
}

impl Engine<'_> {
    /// How many pulls go into one partial sum.
    pub(crate) fn tile(&self) -> usize {
        let threads = self.plain_threads.filter(|_| !self.gpus.is_empty());
        threads.map_or(tuned::BODIES, |threads| threads as usize)
    }
}

pub(crate) enum System<'a, T: Precision> {
    OnGpus(Vec<Share<'a, T>>),
    OnHost(State<T>),
}

impl<'a, T: Precision> System<'a, T> {
    pub(crate) fn new(engine: Engine<'a>, state: &State<T>) -> Result<Self> {
        if engine.gpus.is_empty() {
            return Ok(Self::OnHost(state.clone()));
        }
        let count = state.bodies.len();
        let each = count.div_ceil(engine.gpus.len());
        let ranges = (0..count).step_by(each).map(|first| first..count.min(first + each));
        let shares =
            engine.gpus.iter().zip(ranges).map(|(gpu, own)| Share::new(engine, gpu, state, own));
        Ok(Self::OnGpus(shares.collect::<Result<_>>()?))
    }

    /// Takes one step, and waits for it.
    pub(crate) fn step(&mut self, rules: Rules) -> Result<()> {
        let shares = match self {
            Self::OnGpus(shares) => shares,
            Self::OnHost(state) => {
                step_on_host(state, rules);
                return Ok(());
            }
        };
        // Every GPU's launch is queued before any is waited for.
        simt_host::scope(|scope| {
            shares.iter_mut().try_for_each(|share| Ok(share.launch(scope, rules)?))
        })?;

        if let [only] = &mut shares[..] {
            std::mem::swap(&mut only.bodies, &mut only.moved);
            return Ok(());
        }
        // Each GPU needs all the new positions. Copying n of them costs little beside n² pulls.
        let moved = gather(shares, |share| &share.moved)?;
        for share in shares {
            share.gpu.make_current()?;
            share.bodies.write(&moved)?;
        }
        Ok(())
    }

    pub(crate) fn state(&self) -> Result<State<T>> {
        match self {
            Self::OnGpus(shares) => Ok(State {
                velocities: gather(shares, |share| &share.velocities)?,
                bodies: gather(&shares[..1], |share| &share.bodies)?,
            }),
            Self::OnHost(state) => Ok(state.clone()),
        }
    }

    /// Has a kernel write the bodies into an OpenGL buffer of `gpu`, which is the engine's first.
    pub(crate) fn write_vertices(
        &mut self,
        gpu: &Gpu,
        vertices: &mut Buffer<[f32; 4]>,
    ) -> Result<()> {
        gpu.make_current()?;
        let bodies = match self {
            Self::OnGpus(shares) => &mut shares[0].bodies,
            Self::OnHost(state) => &mut Memory::new(&state.bodies, false)?,
        };
        let kernel = gpu.kernel(T::TO_VERTICES)?;
        let config = LaunchConfig::covering(vertices.len(), 256);
        let stream = Stream::new(StreamFlags::DEFAULT, None)?;

        let mut mapped = vertices.map()?;
        simt_host::scope(|scope| {
            scope.launch(&kernel, config, &stream, (bodies.lend(scope), &mut mapped))
        })?;
        Ok(mapped.unmap()?)
    }
}

/// One GPU, and the bodies that it moves.
pub(crate) struct Share<'a, T: Precision> {
    gpu: &'a Gpu,
    kernel: Function<'a, (Step<T>,)>,
    config: LaunchConfig,
    stream: Stream,
    first: usize,
    bodies: Memory<Vec4<T>>,
    moved: Memory<Vec4<T>>,
    velocities: Memory<Vec4<T>>,
}

impl<'a, T: Precision> Share<'a, T> {
    fn new(engine: Engine<'_>, gpu: &'a Gpu, state: &State<T>, own: Range<usize>) -> Result<Self> {
        gpu.make_current()?;
        let (kernel, config) = match engine.plain_threads {
            Some(threads) => {
                let tile_bytes = threads * size_of::<Vec4<T>>() as u32;
                let config =
                    LaunchConfig::covering(own.len(), threads).with_shared_bytes(tile_bytes);
                (gpu.kernel(T::STEP_PLAIN)?, config)
            }
            None => (gpu.kernel(T::STEP_TUNED)?, tuned::config(own.len())),
        };
        let place = |elements: &[Vec4<T>]| Memory::new(elements, engine.uses_host_memory);
        Ok(Self {
            gpu,
            kernel,
            config,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            first: own.start,
            bodies: place(&state.bodies)?,
            moved: place(&vec![harness::poison_value(); own.len()])?,
            velocities: place(&state.velocities[own])?,
        })
    }

    fn launch<'scope>(&'scope mut self, scope: &Scope<'scope, '_>, rules: Rules) -> Result<()> {
        self.gpu.make_current()?;
        let bodies = self.bodies.lend(scope);
        let moved = self.moved.lend(scope);
        let velocities = self.velocities.lend(scope);
        let step = Step::args(bodies, self.first, moved, velocities, rules);
        Ok(scope.launch(&self.kernel, self.config, &self.stream, (step,))?)
    }
}

/// One buffer of each share, end to end.
fn gather<'s, 'a, T: Precision>(
    shares: &'s [Share<'a, T>],
    buffer: fn(&'s Share<'a, T>) -> &'s Memory<Vec4<T>>,
) -> Result<Vec<Vec4<T>>> {
    let mut all = Vec::new();
    for share in shares {
        share.gpu.make_current()?;
        all.extend(buffer(share).read()?);
    }
    Ok(all)
}

/// The kernels' arithmetic, on all of the host's cores.
fn step_on_host<T: Precision>(state: &mut State<T>, rules: Rules) {
    let softening_squared = rules.softening_squared();
    let advance = |(&body, &velocity): (&Vec4<T>, &Vec4<T>)| {
        let pull = |sum, &source| gravity::pull(sum, body.truncate(), source, softening_squared);
        let zero = Vec3::splat(T::default());
        let sums = state.bodies.chunks(tuned::BODIES).map(|tile| tile.iter().fold(zero, pull));
        let acceleration = sums.fold(zero, |total, sum| total + sum);
        gravity::integrate(body, velocity, acceleration, rules)
    };
    let (bodies, velocities) = state.bodies.par_iter().zip(&state.velocities).map(advance).unzip();
    *state = State { bodies, velocities };
}
