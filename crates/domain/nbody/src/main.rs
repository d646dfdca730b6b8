//! Gravity between all pairs of n bodies: n² interactions in each step, from only n bodies in memory.
//!
//! So arithmetic is the limit, and `--benchmark` shows how near a GPU comes to its peak. Without that
//! flag, the bodies are drawn. `system.rs` has the launches.

mod checks;
mod memory;
mod precision;
mod show;
mod start;
mod system;
mod tipsy;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::ensure;
use cust::device::DeviceAttribute;
use gravity::Rules;
use harness::{Gpu, Report, Result, Unit, count};
use precision::Precision;
use start::{PRESETS, Shape, State};
use system::{Engine, System};

/// A step of this many takes minutes on the fastest GPU.
const MOST_BODIES: usize = 1 << 24;

#[derive(clap::Args)]
struct Args {
    /// How many bodies [default: 1024 for each SM, 4096 with --compare or --cpu, or 512 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=MOST_BODIES))]
    num_bodies: Option<usize>,

    /// How they are arranged
    #[arg(long, value_enum, default_value_t = Shape::Galaxies)]
    start: Shape,

    /// Take the bodies from a binary Tipsy file
    #[arg(long, value_name = "FILE", conflicts_with = "start")]
    tipsy: Option<PathBuf>,

    /// 1 is plain, 2 slow motion, 3 a slow start, 4 a fast start, 5 soft, 6 damped, and 7 from rest
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1..=PRESETS.len()))]
    preset: usize,

    /// Time the steps, and draw nothing
    #[arg(long)]
    benchmark: bool,

    /// How many steps --benchmark times
    #[arg(long, visible_alias = "i", value_name = "N", default_value_t = 10, value_parser = count(1..=1usize << 30))]
    iterations: usize,

    /// Check every body against the host, and not only 1024 of them, and draw nothing
    #[arg(long)]
    compare: bool,

    /// Compute in double precision
    #[arg(long)]
    fp64: bool,

    /// Keep the bodies in the host's pinned memory
    #[arg(long)]
    host_mem: bool,

    /// Divide the bodies among this many GPUs
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1..=1024usize))]
    num_devices: usize,

    /// Run the plain kernel, with this many threads in a block, in the place of the tuned one
    #[arg(long, value_name = "THREADS", value_parser = count(1..=1024u32))]
    block_size: Option<u32>,

    /// Compute the steps in a plain loop on the host's cores
    #[arg(long)]
    cpu: bool,

    #[command(flatten)]
    view: viewer::Flags,
}

/// What a run starts from. Keys in the window change it.
struct Scenario {
    count: usize,
    shape: Shape,
    /// A file's bodies, which take the shape's place.
    loaded: Option<State<f64>>,
    preset: usize,
}

impl Scenario {
    fn state(&self) -> State<f64> {
        let (speed, _) = PRESETS[self.preset];
        self.loaded.clone().unwrap_or_else(|| start::generate(self.shape, self.count, speed))
    }

    fn rules(&self) -> Rules {
        PRESETS[self.preset].1
    }
}

fn main() -> ExitCode {
    // Scripts check GPUs with `nbody -benchmark`, so that must not fall back on the CPU device.
    let is_gpu_check =
        |flags: &clap::ArgMatches| flags.get_flag("benchmark") && !flags.get_flag("cpu");
    harness::sample!().as_gpu_check_if(is_gpu_check).run(|args: Args, gpu, report| {
        if args.fp64 { run::<f64>(args, gpu, report) } else { run::<f32>(args, gpu, report) }
    })
}

fn run<T: Precision>(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let is_drawn = !args.benchmark && !args.compare;
    ensure!(
        is_drawn || !args.view.need_graphics(),
        "--benchmark and --compare draw nothing\n  fix: leave them out to get a window or a picture"
    );
    let others = other_gpus(gpu, args.num_devices)?;
    let gpus: Vec<&Gpu> = [gpu].into_iter().chain(&others).filter(|_| !args.cpu).collect();
    let engine =
        Engine { gpus: &gpus, uses_host_memory: args.host_mem, plain_threads: args.block_size };

    let loaded = args.tipsy.as_deref().map(tipsy::read).transpose()?;
    let count = match (&loaded, args.num_bodies) {
        (Some(state), _) => state.bodies.len(),
        (None, Some(count)) => count,
        (None, None) => default_count(&args, gpu)?,
    };
    ensure!(count <= MOST_BODIES, "--tipsy has {count} bodies, and {MOST_BODIES} is the most");
    gpu.require_memory("--num-bodies", count, 256)?;
    let scenario = Scenario { count, shape: args.start, loaded, preset: args.preset - 1 };
    let start: State<T> = scenario.state().to();
    let rules = scenario.rules();

    let place = match gpus.len() {
        0 => "the host's cores".to_owned(),
        1 => "1 device".to_owned(),
        several => format!("{several} devices"),
    };
    report.show(format!("{count} bodies in {} precision, on {place}", T::NAME));
    if is_drawn {
        show::show::<T>(gpu, engine, scenario, args.view, report)?;
    } else if args.benchmark {
        benchmark(report, engine, &start, rules, args.iterations)?;
    }

    checks::one_step(report, engine, &start, rules, if args.compare { count } else { 1024 })?;
    checks::energy::<T>(report, engine)?;
    checks::orbit::<T>(report, engine)
}

fn benchmark<T: Precision>(
    report: &mut Report,
    engine: Engine<'_>,
    start: &State<T>,
    rules: Rules,
    steps: usize,
) -> Result<()> {
    // The first step loads the kernel, and is not timed.
    let mut system = System::new(engine, start)?;
    system.step(rules)?;
    let clock = Instant::now();
    for _ in 0..steps {
        system.step(rules)?;
    }
    let elapsed = clock.elapsed();
    checks::momentum(report, start, &system.state()?, rules, 1 + steps);

    let precision = T::NAME;
    let flops = T::FLOPS;
    let count = start.bodies.len();
    let billions = (count as f64).powi(2) * steps as f64 / elapsed.as_secs_f64() / 1e9;
    let gigaflops = billions * flops;
    if engine.gpus.is_empty() {
        report.show("These are the host's times. They say nothing about a GPU.");
    }
    report.time("a step", elapsed.div_f64(steps as f64));
    report.measure("arithmetic", gigaflops, Unit::Gigaflops);
    // Scripts parse these lines.
    report.show(format_args!(
        "{count} bodies, total time for {steps} iterations: {:.3} ms\n\
         = {billions:.3} billion interactions per second\n\
         = {gigaflops:.3} {precision}-precision GFLOP/s at {flops} flops per interaction",
        elapsed.as_secs_f64() * 1e3
    ));
    Ok(())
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

fn default_count(args: &Args, gpu: &Gpu) -> Result<usize> {
    let sms = gpu.device().get_attribute(DeviceAttribute::MultiprocessorCount)? as usize;
    let full = if args.compare || args.cpu { 4096 } else { 1024 * sms * args.num_devices };
    Ok(gpu.default_size(full, 512))
}
