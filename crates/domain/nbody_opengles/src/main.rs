//! The n-body simulation, drawn with OpenGL ES, the graphics API of phones, cars and Jetson boards.
//!
//! CUDA registers and maps an OpenGL ES buffer with the same calls as an OpenGL one. Only the context
//! and the shaders' version differ. In the output, `driver` names the API that drew.

use std::process::ExitCode;

use cust::prelude::*;
use gravity::Step;
use gravity_trial::{Flags, Launcher, Precision, Share, Sky, Trial};
use harness::{Gpu, LaunchConfig, Report, Result, count};
use simt::{Kernel, Vec4, View, ViewMut};
use simt_host::Scope;
use viewer::{Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// The threads in a block, which is also the bodies in a tile
    #[arg(long, value_name = "THREADS", default_value_t = 256, value_parser = count(1..=1024u32))]
    block_size: u32,

    /// Open the window on the X11 display of this number [default: the one that DISPLAY names]
    #[arg(long, value_name = "N")]
    dispno: Option<u16>,

    #[command(flatten)]
    flags: Flags,
}

type VertexParameters<T> = (View<Vec4<T>>, ViewMut<[f32; 4]>);

/// The kernels of one precision.
struct Kernels<T: Precision> {
    take_step: fn() -> Kernel<(Step<T>,)>,
    to_vertices: fn() -> Kernel<VertexParameters<T>>,
    threads: u32,
}

fn main() -> ExitCode {
    harness::sample!().as_gpu_check_if(Flags::is_gpu_check).run_prepared(choose_display, run)
}

/// Window libraries take the display from the environment.
fn choose_display(args: Args) -> Result<Args> {
    if let Some(number) = args.dispno {
        // SAFETY: no device is open yet, and the only other thread waits for signals.
        unsafe { std::env::set_var("DISPLAY", format!(":{number}")) };
    }
    Ok(args)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let threads = args.block_size;
    if args.flags.fp64 {
        let take_step = kernels::take_step::<f64>;
        let to_vertices = kernels::to_vertices::<f64>;
        simulate(&args.flags, Kernels { take_step, to_vertices, threads }, gpu, report)
    } else {
        let take_step = kernels::take_step::<f32>;
        let to_vertices = kernels::to_vertices::<f32>;
        simulate(&args.flags, Kernels { take_step, to_vertices, threads }, gpu, report)
    }
}

fn simulate<T: Precision>(
    flags: &Flags,
    kernels: Kernels<T>,
    gpu: &Gpu,
    report: &mut Report,
) -> Result<()> {
    let trial = Trial::new(flags, gpu, &kernels, report)?;
    if !flags.is_drawn() {
        return trial.finish(report);
    }

    // 1. Make an OpenGL ES context and a buffer in it, and register that with CUDA.
    let title = "nbody_opengles";
    let setup = Setup { title, keys: Sky::<T>::KEYS, size: [720, 480], frames: 10 };
    let mut viewer = Viewer::open(gpu, flags.view.clone().with_gles(), setup)?;
    let mut sky = Sky::new(&trial, &viewer)?;
    let mut vertices = viewer.interop().buffer(&vec![[f32::NAN; 4]; sky.count()])?;

    // 2. OpenGL ES has no `f64` vertices. So after each step, a kernel writes them as `f32`.
    let to_vertices = gpu.kernel(kernels.to_vertices)?;
    let config = LaunchConfig::covering(sky.count(), kernels.threads);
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

    // 3. Read the buffer back through OpenGL ES, so that the check covers the hand-over too.
    sky.check(&vertices.read()?, report)?;
    trial.finish(report)
}

impl<T: Precision> Launcher<T> for Kernels<T> {
    fn queue_step<'scope>(&self, scope: &Scope<'scope, '_>, share: Share<'scope, T>) -> Result<()> {
        let Share { gpu, stream, bodies, first, moved, velocities, rules } = share;
        let tile_bytes = self.threads * size_of::<Vec4<T>>() as u32;
        let config =
            LaunchConfig::covering(moved.len(), self.threads).with_shared_bytes(tile_bytes);
        let step = Step::args(bodies, first, moved, velocities, rules);
        let take_step = gpu.kernel(self.take_step)?;
        Ok(scope.launch(&take_step, config, stream, (step,))?)
    }

    fn tile(&self) -> usize {
        self.threads as usize
    }
}
