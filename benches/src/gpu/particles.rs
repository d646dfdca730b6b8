//! A step of `particles` against the original's algorithm in C++, with CUB's sort.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};
use particles_kernels::{self as kernels, Spheres, SpheresMut, THREADS, World};
use simt::Vec4;
use simt::vector::Vec3;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static PARTICLES: Baseline =
    Baseline::new(include_str!("../../baselines/particles.cu"), &["-ftz=true"]);

/// The baseline's `Material`.
const MATERIAL: [f32; 5] =
    [kernels::SPRING, kernels::DAMPING, kernels::SHEAR, kernels::GRIP_DEPTH, kernels::BOUNCE];

/// Each cell is as wide as a sphere.
const GRID: u32 = 128;
const RADIUS: f32 = 1.0 / GRID as f32;

const WORLD: World = World {
    grid: GRID,
    radius: RADIUS,
    gravity: 0.04 * RADIUS * RADIUS,
    ball: Vec3::new(0.5, -0.72, 0.0),
    ball_radius: 0.28,
};

/// In this many steps the lattice falls, and becomes a heap.
const SETTLING: usize = 3000;

/// The baseline's step: scratch memory and its size, `Buffers`, `World`, `Material`, the count and a stream.
type Step =
    unsafe extern "C" fn(u64, &mut usize, &[u64; 9], &World, &[f32; 5], i32, *mut c_void) -> i32;

/// The spheres' places, and their velocities.
type Pair = [DeviceBuffer<Vec4<f32>>; 2];

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("particles"), device, "the original's algorithm")?;
    let size = contest.fit(1 << 20, |spheres| 256 * spheres)?;
    let count = size.actual;
    let mut ours = [DeviceBuffer::from_slice(&lattice(count))?, DeviceBuffer::zeroed(count)?];
    with_our_step(&contest, &mut ours, |step| (0..SETTLING).try_for_each(|_| step()))?;

    let mut theirs = by_number(&ours)?;
    let row = with_their_step(&contest, &mut theirs, |their_step| {
        with_our_step(&contest, &mut ours, |step| contest.time("particles", size, step, their_step))
    })?;

    // The two heaps have drifted apart, so the check takes one more step of each from the same state.
    let mut theirs = by_number(&ours)?;
    with_their_step(&contest, &mut theirs, |step| step())?;
    with_our_step(&contest, &mut ours, |step| step())?;
    for (ours, theirs) in by_number(&ours)?.iter().zip(&theirs) {
        let theirs = theirs.as_host_vec()?;
        verify("our or the baseline's", ours, |i, value| (value - theirs[i]).length() < 4e-7)?;
    }
    Ok(vec![row])
}

/// Gives `work` a function that queues one step of the sample's counting sort and collisions.
fn with_our_step<R>(
    contest: &Contest,
    [places, velocities]: &mut Pair,
    work: impl FnOnce(&mut dyn FnMut() -> Result<()>) -> Result<R>,
) -> Result<R> {
    let Contest { gpu, stream, .. } = contest;
    let count_cells = gpu.kernel(kernels::count_cells)?;
    let add_up = kernels::add_up(gpu.own_module()?)?;
    let scatter = gpu.kernel(kernels::scatter)?;
    let collide = gpu.kernel(kernels::collide)?;
    let config = LaunchConfig::covering(places.len(), THREADS);
    let mut counts = poisoned::<u32>(GRID.pow(3) as usize + 1)?;
    let mut starts = poisoned::<u32>(counts.len())?;
    let mut ranks = poisoned::<u32>(places.len())?;
    let mut sorted: Pair = [poisoned(places.len())?, poisoned(places.len())?];

    Ok(simt_host::scope(|scope| {
        let [places, velocities] = [places, velocities].map(|buffer| scope.lend(buffer));
        let [sorted_places, sorted_velocities] = sorted.each_mut().map(|buffer| scope.lend(buffer));
        let [counts, starts, ranks] =
            [&mut counts, &mut starts, &mut ranks].map(|buffer| scope.lend(buffer));
        Ok(work(&mut || {
            scope.set_zero(counts, stream)?;
            scope.launch(&count_cells, config, stream, (places, WORLD, counts, ranks))?;
            add_up.exclusive(scope, counts, starts, stream)?;
            let from = Spheres::args(places, velocities);
            let to = SpheresMut::args(sorted_places, sorted_velocities);
            scope.launch(&scatter, config, stream, (from, WORLD, starts, ranks, to))?;
            let to = SpheresMut::args(places, velocities);
            let arguments = (sorted_places, sorted_velocities, starts, WORLD, to);
            Ok(scope.launch(&collide, config, stream, arguments)?)
        })?)
    })?)
}

/// The same for the baseline.
fn with_their_step<R>(
    contest: &Contest,
    [places, velocities]: &mut Pair,
    work: impl FnOnce(&mut dyn FnMut() -> Result<()>) -> Result<R>,
) -> Result<R> {
    // SAFETY: this is its signature in the source.
    let baseline: Step = unsafe { PARTICLES.function("particles", &contest.gpu) }?;
    let count = places.len();
    let sorted: Pair = [poisoned(count)?, poisoned(count)?];
    let indices = poisoned::<u32>(4 * count)?;
    let ranges = poisoned::<u64>(GRID.pow(3) as usize)?;
    let part = |number: usize| address(&indices) + (number * count * size_of::<u32>()) as u64;
    let [a, b, c, d] = [&*places, velocities, &sorted[0], &sorted[1]].map(|buffer| address(buffer));
    let buffers = [a, b, c, d, part(0), part(1), part(2), part(3), address(&ranges)];
    let call = |scratch: u64, bytes: &mut usize| {
        let stream = handle(&contest.stream);
        // SAFETY: the buffers have the lengths that the source needs, and outlast the wait below.
        succeeded(unsafe {
            baseline(scratch, bytes, &buffers, &WORLD, &MATERIAL, count as i32, stream)
        })
    };

    let mut bytes = 0;
    call(0, &mut bytes)?;
    let scratch = poisoned::<u8>(bytes)?;
    let result = work(&mut || call(address(&scratch), &mut bytes));
    contest.stream.synchronize()?;
    result
}

/// A lattice that hangs from the lid, with each sphere a little out of place.
fn lattice(count: usize) -> Vec<Vec4<f32>> {
    const ROW: usize = 115;
    let place = |(i, shift): (usize, [f32; 3])| {
        let point = Vec3::from([i % ROW, i / ROW / ROW, i / ROW % ROW].map(|along| along as f32));
        let from_corner = (point * 2.2 + Vec3::from(shift) * 0.2 + Vec3::splat(1.0)) * RADIUS;
        (Vec3::splat(1.0) - from_corner).extend(i as f32)
    };
    random(count, 1).into_iter().enumerate().map(place).collect()
}

/// A copy with each sphere at the index that it started at, which is where the baseline keeps it.
fn by_number([places, velocities]: &Pair) -> Result<Pair> {
    let mut spheres =
        Vec::from_iter(places.as_host_vec()?.into_iter().zip(velocities.as_host_vec()?));
    spheres.sort_by_key(|(place, _)| place.w as u32);
    let (places, velocities): (Vec<_>, Vec<_>) = spheres.into_iter().unzip();
    Ok([DeviceBuffer::from_slice(&places)?, DeviceBuffer::from_slice(&velocities)?])
}
