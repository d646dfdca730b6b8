//! Gravity between all pairs of n bodies: n² interactions in each step, from only n bodies in memory.
//!
//! So arithmetic is the limit, and `--benchmark` shows how near a GPU comes to its peak. Without that
//! flag, the bodies are drawn. The launches are here, and `gravity_trial` has the bodies and the checks.

mod instances;

use std::process::ExitCode;

use cust::prelude::*;
use gravity::{Step, pairs, tuned};
use gravity_trial::{Flags, Launcher, Share, Sky, Trial};
use harness::{Gpu, LaunchConfig, Report, Result, count};
use instances::Instances;
use simt::Vec4;
use simt_host::{Scope, Scratch};
use viewer::{Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// Run the plain kernel, with this many threads in a block, in the place of the tuned one
    #[arg(long, value_name = "THREADS", value_parser = count(1..=1024u32))]
    block_size: Option<u32>,

    /// Compute both pulls of a pair from one distance, on one GPU. It is the fastest way
    #[arg(long, conflicts_with_all = ["block_size", "num_devices", "cpu"])]
    pairs_once: bool,

    #[command(flatten)]
    flags: Flags,
}

/// Which kernels move the bodies.
enum Method<T: Instances> {
    Plain { threads: u32 },
    Tuned,
    PairsOnce { sums: Scratch<T> },
}

fn main() -> ExitCode {
    harness::sample!().as_gpu_check_if(Flags::is_gpu_check).run(|args: Args, gpu, report| {
        if args.flags.fp64 { run::<f64>(args, gpu, report) } else { run::<f32>(args, gpu, report) }
    })
}

fn run<T: Instances>(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let method = match args.block_size {
        Some(threads) => Method::<T>::Plain { threads },
        None if args.pairs_once => Method::PairsOnce { sums: Scratch::default() },
        None => Method::Tuned,
    };
    let trial = Trial::new(&args.flags, gpu, &method, report)?;
    if args.pairs_once && !args.flags.is_drawn() {
        report.show("Each pair is computed once, and counts as two interactions.");
    }
    if args.flags.is_drawn() {
        show(&trial, args.flags.view.clone(), gpu, report)?;
    }
    trial.finish(report)
}

impl<T: Instances> Launcher<T> for Method<T> {
    fn queue_step<'scope>(&self, scope: &Scope<'scope, '_>, share: Share<'scope, T>) -> Result<()> {
        let Share { gpu, stream, bodies, first, moved, velocities, rules } = share;
        let step = Step::args(bodies, first, moved, velocities, rules);
        match self {
            &Self::Plain { threads } => {
                let step_plain = gpu.kernel(T::STEP_PLAIN)?;
                let tile_bytes = threads * size_of::<Vec4<T>>() as u32;
                let config =
                    LaunchConfig::covering(moved.len(), threads).with_shared_bytes(tile_bytes);
                scope.launch(&step_plain, config, stream, (step,))?;
            }
            Self::Tuned => {
                let step_tuned = gpu.kernel(T::STEP_TUNED)?;
                scope.launch(&step_tuned, tuned::config(moved.len()), stream, (step,))?;
            }
            Self::PairsOnce { sums } => {
                let sum_pairs = gpu.kernel(T::SUM_PAIRS)?;
                let move_by_sums = gpu.kernel(T::MOVE_BY_SUMS)?;
                let per_pair = pairs::config(bodies.len());
                let per_body = LaunchConfig::covering(moved.len(), 256);
                let sums = scope.scratch(sums, 3 * bodies.len(), stream)?;
                scope.set_zero(sums, stream)?;
                scope.launch(&sum_pairs, per_pair, stream, (bodies, rules, sums))?;
                scope.launch(&move_by_sums, per_body, stream, (step, sums))?;
            }
        }
        Ok(())
    }

    fn tile(&self) -> usize {
        match self {
            &Self::Plain { threads } => threads as usize,
            Self::Tuned => tuned::BODIES,
            Self::PairsOnce { .. } => pairs::TILE,
        }
    }
}

/// After each step, a kernel writes the bodies into an OpenGL buffer, and OpenGL draws them from there.
fn show<T: Instances>(
    trial: &Trial<'_, T>,
    flags: viewer::Flags,
    gpu: &Gpu,
    report: &mut Report,
) -> Result<()> {
    let setup = Setup { title: "nbody", keys: Sky::<T>::KEYS, size: [800, 600], frames: 10 };
    let mut viewer = Viewer::open(gpu, flags, setup)?;
    let mut sky = Sky::new(trial, &viewer)?;
    let mut vertices = viewer.interop().buffer(&vec![[f32::NAN; 4]; sky.count()])?;
    let to_vertices = gpu.kernel(T::TO_VERTICES)?;
    let config = LaunchConfig::covering(sky.count(), 256);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    while let Some(frame) = viewer.next_frame()? {
        sky.advance(&frame)?;
        let bodies = sky.bodies()?;
        let mut mapped = vertices.map()?;
        simt_host::scope(|scope| {
            scope.launch(&to_vertices, config, &stream, (bodies.lend(scope), &mut mapped))
        })?;
        mapped.unmap()?;
        sky.draw(&frame, &vertices)?;
    }
    viewer.finish(report)?;
    sky.check(&vertices.read()?, report)
}
