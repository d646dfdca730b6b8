//! Moves the bodies: on one GPU, on several, or on the host.

use std::ops::Range;

use cust::prelude::*;
use gravity::Rules;
use harness::{Gpu, Result};
use rayon::prelude::*;
use simt::Vec4;
use simt::vector::Vec3;
use simt_host::Scope;

use crate::engine::{Engine, Launcher, Share};
use crate::memory::Memory;
use crate::precision::Precision;
use crate::start::State;

/// How many pulls the host adds into one partial sum.
pub(crate) const HOST_TILE: usize = 128;

pub(crate) enum System<'a, T: Precision> {
    OnGpus(Vec<Part<'a, T>>),
    /// The state, and the copy of its bodies that was last drawn.
    OnHost(State<T>, Option<Memory<Vec4<T>>>),
}

impl<'a, T: Precision> System<'a, T> {
    pub(crate) fn new(engine: &'a Engine<'a, T>, state: &State<T>) -> Result<Self> {
        if engine.is_host {
            return Ok(Self::OnHost(state.clone(), None));
        }
        let gpus = engine.gpus();
        let count = state.bodies.len();
        let each = count.div_ceil(gpus.len());
        let ranges = (0..count).step_by(each).map(|first| first..count.min(first + each));
        let parts =
            gpus.into_iter().zip(ranges).map(|(gpu, own)| Part::new(engine, gpu, state, own));
        Ok(Self::OnGpus(parts.collect::<Result<_>>()?))
    }

    /// Takes one step, and waits for it.
    pub(crate) fn step(&mut self, rules: Rules) -> Result<()> {
        let parts = match self {
            Self::OnGpus(parts) => parts,
            Self::OnHost(state, _) => {
                step_on_host(state, rules);
                return Ok(());
            }
        };
        // Every GPU's launch is queued before any is waited for.
        simt_host::scope(|scope| {
            parts.iter_mut().try_for_each(|part| Ok(part.launch(scope, rules)?))
        })?;

        if let [only] = &mut parts[..] {
            std::mem::swap(&mut only.bodies, &mut only.moved);
            return Ok(());
        }
        // Each GPU needs all the new positions. Copying n of them costs little beside n² pulls.
        let moved = gather(parts, |part| &part.moved)?;
        for part in parts {
            part.gpu.make_current()?;
            part.bodies.write(&moved)?;
        }
        Ok(())
    }

    pub(crate) fn state(&self) -> Result<State<T>> {
        match self {
            Self::OnGpus(parts) => Ok(State {
                velocities: gather(parts, |part| &part.velocities)?,
                bodies: gather(&parts[..1], |part| &part.bodies)?,
            }),
            Self::OnHost(state, _) => Ok(state.clone()),
        }
    }

    /// The bodies, where a kernel on the engine's first GPU can read them. That GPU is the current one.
    pub(crate) fn bodies(&mut self) -> Result<&mut Memory<Vec4<T>>> {
        match self {
            Self::OnGpus(parts) => Ok(&mut parts[0].bodies),
            Self::OnHost(state, copy) => Ok(copy.insert(Memory::new(&state.bodies, false)?)),
        }
    }
}

/// One GPU, and the bodies that it moves.
pub(crate) struct Part<'a, T: Precision> {
    gpu: &'a Gpu,
    launcher: &'a dyn Launcher<T>,
    stream: Stream,
    first: usize,
    bodies: Memory<Vec4<T>>,
    moved: Memory<Vec4<T>>,
    velocities: Memory<Vec4<T>>,
}

impl<'a, T: Precision> Part<'a, T> {
    fn new(
        engine: &Engine<'a, T>,
        gpu: &'a Gpu,
        state: &State<T>,
        own: Range<usize>,
    ) -> Result<Self> {
        gpu.make_current()?;
        let place = |elements: &[Vec4<T>]| Memory::new(elements, engine.uses_host_memory);
        Ok(Self {
            gpu,
            launcher: engine.launcher,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            first: own.start,
            bodies: place(&state.bodies)?,
            moved: place(&vec![harness::poison_value(); own.len()])?,
            velocities: place(&state.velocities[own])?,
        })
    }

    fn launch<'scope>(&'scope mut self, scope: &Scope<'scope, '_>, rules: Rules) -> Result<()> {
        self.gpu.make_current()?;
        let share = Share {
            gpu: self.gpu,
            stream: &self.stream,
            bodies: self.bodies.lend(scope),
            first: self.first,
            moved: self.moved.lend(scope),
            velocities: self.velocities.lend(scope),
            rules,
        };
        self.launcher.queue_step(scope, share)
    }
}

/// One buffer of each part, end to end.
fn gather<'s, 'a, T: Precision>(
    parts: &'s [Part<'a, T>],
    buffer: fn(&'s Part<'a, T>) -> &'s Memory<Vec4<T>>,
) -> Result<Vec<Vec4<T>>> {
    let mut all = Vec::new();
    for part in parts {
        part.gpu.make_current()?;
        all.extend(buffer(part).read()?);
    }
    Ok(all)
}

/// The kernels' arithmetic, on all of the host's cores.
fn step_on_host<T: Precision>(state: &mut State<T>, rules: Rules) {
    let softening_squared = rules.softening_squared();
    let advance = |(&body, &velocity): (&Vec4<T>, &Vec4<T>)| {
        let pull = |sum, &source| gravity::pull(sum, body.truncate(), source, softening_squared);
        let zero = Vec3::splat(T::default());
        let sums = state.bodies.chunks(HOST_TILE).map(|tile| tile.iter().fold(zero, pull));
        let acceleration = sums.fold(zero, |total, sum| total + sum);
        gravity::integrate(body, velocity, acceleration, rules)
    };
    let (bodies, velocities) = state.bodies.par_iter().zip(&state.velocities).map(advance).unzip();
    *state = State { bodies, velocities };
}
