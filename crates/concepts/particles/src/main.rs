//! Spheres collide in a box. A *uniform grid* finds each one's neighbours, so a step costs n and not n².
//!
//! The grid is built anew in each step, by sorting the spheres by cell. `system.rs` has the launches.
//! With `--benchmark`, see what `--sort` and `--grid` do to the time of a step.

mod checks;
mod controls;
mod scene;
mod start;
mod system;

use std::path::PathBuf;
use std::process::ExitCode;

use controls::{Action, Controls};
use harness::{Gpu, Report, Result, count};
use kernels::World;
use scene::Scene;
use start::{MOST_SPHERES, Start, State};
use system::{Sort, System};
use viewer::{Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// How many spheres. The more there are, the smaller they are [default: 16384, or 1000 on the CPU device]
    #[arg(long, visible_alias = "particles", value_parser = count(1..=MOST_SPHERES))]
    n: Option<usize>,

    /// The cells along each side of the box. Spheres shrink to fit a cell [default: as many as fit a sphere each]
    #[arg(long, value_name = "CELLS", value_parser = count(1..=512u32))]
    grid: Option<u32>,

    /// How the spheres are arranged
    #[arg(long, value_enum, default_value_t = Start::Grid)]
    start: Start,

    /// Start from this file's centres, and open no window unasked. It has x, y, z and w as raw 32-bit floats
    #[arg(long, value_name = "FILE", conflicts_with_all = ["n", "start"])]
    file: Option<PathBuf>,

    /// How they are sorted by cell
    #[arg(long, value_enum, default_value_t = Sort::Counting)]
    sort: Sort,

    /// Drop a clump of spheres once in this many frames
    #[arg(long, value_name = "FRAMES", value_parser = count(1usize..))]
    drop_every: Option<usize>,

    /// Time the steps, and draw nothing
    #[arg(long, conflicts_with_all = ["drop_every", "output", "window", "fullscreen"])]
    benchmark: bool,

    /// How many steps --benchmark times [default: 300, or 10 on the CPU device]
    #[arg(long, visible_alias = "i", value_name = "N", value_parser = count(1..=1usize << 30))]
    iterations: Option<usize>,

    #[command(flatten)]
    view: viewer::Flags,
}

/// A file's spheres are no wider than a 64th of the box, which is their size in NVIDIA's sample.
const FILE_SIDE: u32 = 64;

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let loaded = args.file.as_deref().map(State::read).transpose()?;
    let count = match &loaded {
        Some(state) => state.places.len(),
        None => args.n.unwrap_or(gpu.default_size(16384, 1000)),
    };
    let side = start::natural_side(count).max(if loaded.is_some() { FILE_SIDE } else { 1 });
    let grid = args.grid.unwrap_or(side);
    let mut world = start::world(side.max(grid), grid);
    let sizes = [("--n", count), ("--grid", grid as usize)];
    gpu.require_memory_for(sizes, |[count, grid]| 160 * count + 8 * grid.pow(3))?;

    let state = loaded.unwrap_or_else(|| State::generate(args.start, count, world.radius));
    let mut system = System::new(gpu, &state, grid, args.sort)?;
    report.show(format!("{count} spheres, in {grid} × {grid} × {grid} cells"));
    if args.file.is_some() {
        report.show("they start where --file has them, and no result is compared with it");
    }
    // This also loads the kernels, so that the benchmark does not time that.
    checks::one_step(report, "first step", &mut system, world)?;
    if args.benchmark {
        let steps = args.iterations.unwrap_or(gpu.default_size(300, 10));
        report.time("a step", system.advance(world, steps)?.div_f64(steps as f64));
    } else {
        show(&args, gpu, &mut system, &mut world, count, report)?;
    }

    checks::one_step(report, "last step", &mut system, world)?;
    checks::collision(report, gpu, args.sort)
}

fn show(
    args: &Args,
    gpu: &Gpu,
    system: &mut System<'_>,
    world: &mut World,
    count: usize,
    report: &mut Report,
) -> Result<()> {
    let size = gpu.default_size([800, 600], [240, 180]);
    let frames = gpu.default_size(60, 4);
    let setup = Setup { title: "particles", keys: controls::KEYS, size, frames };
    let mut viewer = Viewer::open(gpu, args.view.clone().offscreen_if(args.file.is_some()), setup)?;
    let mut vertices = viewer.interop().buffer(&vec![[f32::NAN; 4]; count + 1])?;
    let mut scene = Scene::new(&viewer)?;
    let mut controls = Controls::new(*world);
    // Small spheres take short steps, so they take more of them in a frame.
    let steps = (0.1 / world.radius).ceil() as usize;

    while let Some(frame) = viewer.next_frame()? {
        let is_due = args.drop_every.is_some_and(|every| (frame.number() + 1) % every == 0);
        let mut actions = Vec::from_iter(is_due.then(|| controls.drop_clump()));
        actions.extend(frame.inputs().filter_map(|input| controls.hear(input)));
        for action in actions {
            let state = match action {
                Action::Restart(start) => State::generate(start, count, world.radius),
                Action::AddClump { aim, velocity } => {
                    let mut state = system.state()?;
                    state.add_clump(aim, velocity, world.radius);
                    state
                }
            };
            system.set_state(&state)?;
        }
        if controls.next_frame_moves() {
            system.advance(controls.world, steps)?;
        }
        system.write_vertices(controls.world, &mut vertices)?;
        scene.draw(&frame, &vertices, controls.camera, controls.shows_points)?;
    }
    viewer.finish(report)?;

    *world = controls.world;
    checks::vertices(report, &vertices.read()?, &system.state()?, *world);
    Ok(())
}
