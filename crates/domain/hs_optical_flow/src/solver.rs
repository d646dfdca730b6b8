//! The launches, from the coarsest level to the finest.

use std::mem::swap;
use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::{INNER, MOST_STEPS, SIDE};
use simt::{View2d, ViewMut2d};
use simt_host::texture::{Filter, Surface};

use crate::pyramid::{Level, mirrored};

/// The parameters of the method.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) warps: u32,
    pub(crate) iterations: u32,
    pub(crate) alpha: f32,
}

/// Which kernel iterates.
#[derive(Clone, Copy)]
pub(crate) enum Jacobi {
    OneStepPerLaunch,
    SeveralStepsPerLaunch,
}

/// Fills each level's `flow`, and gives the time that the host has waited for that.
pub(crate) fn solve(
    gpu: &Gpu,
    pyramid: &mut [Level],
    settings: Settings,
    jacobi: Jacobi,
) -> Result<Duration> {
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let start = Instant::now();
    let mut coarser: Option<&Level> = None;
    for level in pyramid.iter_mut().rev() {
        start_from(gpu, &stream, coarser, level)?;
        for _ in 0..settings.warps {
            linearise(gpu, &stream, level)?;
            iterate(gpu, &stream, level, settings, jacobi)?;
        }
        coarser = Some(level);
    }
    Ok(start.elapsed())
}

/// Sets the flow to the coarser level's. The coarsest starts from zero.
fn start_from(
    gpu: &Gpu,
    stream: &Stream,
    coarser: Option<&Level>,
    level: &mut Level,
) -> Result<()> {
    let upscale = gpu.kernel(kernels::upscale)?;
    Ok(simt_host::scope(|scope| {
        let guess = scope.lend(&mut level.guess);
        if let Some(coarser) = coarser {
            let from = View2d::args(&coarser.flow, coarser.size);
            let to = ViewMut2d::args(guess, level.size);
            scope.launch(&upscale, picture::tiles(level.size), stream, (from, to))?;
        }
        scope.copy(&mut level.flow, guess, stream)
    })?)
}

/// Warps the second frame by the flow so far, and takes the derivatives. What motion is left is small
/// enough for linear equations.
fn linearise(gpu: &Gpu, stream: &Stream, level: &mut Level) -> Result<()> {
    let warp_frame = gpu.kernel(kernels::warp_frame)?;
    let differentiate = gpu.kernel(kernels::differentiate)?;
    let first = mirrored(&level.first, Filter::Nearest)?;
    let second = mirrored(&level.second, Filter::Linear)?;
    let warped = mirrored(&level.warped, Filter::Nearest)?;
    let mut to_warped = Surface::new(&level.warped)?;

    let config = picture::tiles(level.size);
    let flow = || View2d::args(&level.flow, level.size);
    let derivatives = ViewMut2d::args(&mut level.derivatives, level.size);
    Ok(simt_host::scope(|scope| {
        scope.copy(&mut level.before, &level.flow, stream)?;
        scope.launch(&warp_frame, config, stream, (&second, flow(), &mut to_warped))?;
        scope.launch(&differentiate, config, stream, (&first, &warped, flow(), derivatives))
    })?)
}

/// Moves the flow toward the solution of those equations.
fn iterate(
    gpu: &Gpu,
    stream: &Stream,
    level: &mut Level,
    Settings { iterations, alpha, .. }: Settings,
    jacobi: Jacobi,
) -> Result<()> {
    let jacobi_step = gpu.kernel(kernels::jacobi_step)?;
    let jacobi_steps = gpu.kernel(kernels::jacobi_steps)?;
    let size = level.size;
    let tiles = LaunchConfig::covering_2d(size, [INNER, INNER]).grid;
    let with_halos = LaunchConfig::new(tiles, (SIDE, SIDE));
    let launches = match jacobi {
        Jacobi::OneStepPerLaunch => iterations,
        Jacobi::SeveralStepsPerLaunch => iterations.div_ceil(MOST_STEPS),
    };

    simt_host::scope(|scope| {
        let mut old = scope.lend(&mut level.flow);
        let mut new = scope.lend(&mut level.spare);
        for launch in 0..launches {
            let derivatives = View2d::args(&level.derivatives, size);
            let (from, to) = (View2d::args(old, size), ViewMut2d::args(new, size));
            match jacobi {
                Jacobi::OneStepPerLaunch => {
                    let arguments = (derivatives, alpha, from, to);
                    scope.launch(&jacobi_step, picture::tiles(size), stream, arguments)?;
                }
                Jacobi::SeveralStepsPerLaunch => {
                    let steps = MOST_STEPS.min(iterations - launch * MOST_STEPS);
                    let arguments = (derivatives, alpha, steps, from, to);
                    scope.launch(&jacobi_steps, with_halos, stream, arguments)?;
                }
            }
            swap(&mut old, &mut new);
        }
        Ok(())
    })?;
    if launches % 2 == 1 {
        swap(&mut level.flow, &mut level.spare);
    }
    Ok(())
}
