//! Smoke that casts shadows on itself, made of many faint particles.
//!
//! CUDA moves them through a 3D texture of turbulence, and sorts them into OpenGL's buffers (`smoke.rs`).
//! OpenGL draws them in that order, slice by slice, for the eye and for the light in turn (`slices.rs`).

mod checks;
mod emitter;
mod noise;
mod slices;
mod smoke;

use std::process::ExitCode;

use emitter::Emitter;
use harness::{Gpu, Report, Result, count};
use noise::Noise;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
use slices::{Look, Slicer};
use smoke::{Smoke, Vertices};
use viewer::{Button, Camera, Input, Setup, Viewer};

#[derive(clap::Args)]
struct Args {
    /// How many particles [default: 2^18, or 2^11 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 24))]
    n: Option<usize>,

    /// What makes the smoke
    #[arg(long, value_enum, default_value_t = Emitter::Plume)]
    emitter: Emitter,

    /// The steps before the first frame. A particle lives for 256 [default: 256, or 80 for a burst]
    #[arg(long, value_name = "STEPS", value_parser = count(0..=1usize << 20))]
    warm_up: Option<usize>,

    /// How many slices the particles are drawn in. With 1, the smoke casts no shadow on itself [default: 128, or 16 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=MOST_SLICES))]
    slices: Option<usize>,

    /// Where the light stands: 0 is behind the eye, 90 to its left, 180 behind the smoke and 270 to the right
    #[arg(long, value_name = "DEGREES", default_value_t = 80, value_parser = count(0..=360u32))]
    light: u32,

    /// Draw each particle round, however fast it moves
    #[arg(long)]
    no_motion_blur: bool,

    /// Leave the shadows sharp
    #[arg(long)]
    no_light_blur: bool,

    #[command(flatten)]
    view: viewer::Flags,
}

const MOST_SLICES: usize = 1024;

const KEYS: &str = "Drag to turn, and scroll to zoom. Drag with the right button to move the light.\n\
    1, 2 and 3 choose a plume, a comet or a burst. Space pauses. + and - change the number of slices.\n\
    m turns the motion blur off and on, and b the light's blur. l shows the light buffer.";

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let count = args.n.unwrap_or(gpu.default_size(1 << 18, 1 << 11));
    gpu.require_memory("--n", count, 192)?;

    // 1. Put the turbulence in a 3D texture, which the hardware filters and repeats without end.
    let noise = Noise::new(gpu.default_size(64, 16));
    let array = Array::volume([noise.side; 3], &noise.texels)?;
    let texture = Texture::new(&array, Sampler::normalized(Filter::Linear, Edge::Wrap))?;
    let mut smoke = Smoke::new(gpu, &texture, args.emitter, count)?;
    smoke.advance(args.warm_up.unwrap_or(args.emitter.prime()))?;

    // 2. Make the OpenGL buffers, and register them with CUDA.
    let size = gpu.default_size([800, 600], [240, 180]);
    let setup =
        Setup { title: "smoke_particles", keys: KEYS, size, frames: gpu.default_size(4, 1) };
    let mut viewer = Viewer::open(gpu, args.view.clone(), setup)?;
    let unwritten = vec![[f32::NAN; 4]; count];
    let mut vertices = Vertices {
        places: viewer.interop().buffer(&unwritten)?,
        velocities: viewer.interop().buffer(&unwritten)?,
    };
    let mut slicer = Slicer::new(&viewer, viewer.size()[1].min(512))?;

    // 3. For each frame, move the particles, sort them, and draw them.
    let mut look = Look {
        camera: Camera { yaw: 0.0, pitch: 0.2, distance: 3.6 },
        light: Camera { yaw: (args.light as f32).to_radians(), pitch: 0.7, distance: 6.0 },
        slices: args.slices.unwrap_or(gpu.default_size(128, 16)),
        blurs_motion: !args.no_motion_blur,
        blurs_light: !args.no_light_blur,
        shows_shadows: false,
    };
    let mut is_paused = false;
    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            match input {
                Input::Key(' ') => is_paused = !is_paused,
                Input::Key('1') => smoke = Smoke::new(gpu, &texture, Emitter::Plume, count)?,
                Input::Key('2') => smoke = Smoke::new(gpu, &texture, Emitter::Comet, count)?,
                Input::Key('3') => smoke = Smoke::new(gpu, &texture, Emitter::Burst, count)?,
                other => steer(&mut look, other),
            }
        }
        smoke.advance(usize::from(!is_paused))?;
        let (axis, _) = look.half_angle();
        smoke.sort_into(&mut vertices, axis)?;
        slicer.draw(&frame, &vertices, look, smoke.emitter.glow())?;
    }
    viewer.finish(report)?;

    let (axis, _) = look.half_angle();
    checks::order(report, &smoke, &vertices, axis)?;
    checks::motion(report, &mut smoke, &noise)
}

fn steer(look: &mut Look, input: Input) {
    match input {
        Input::Key('+' | '=') => look.slices = (look.slices * 2).min(MOST_SLICES),
        Input::Key('-') => look.slices = look.slices.div_ceil(2),
        Input::Key('m') => look.blurs_motion = !look.blurs_motion,
        Input::Key('b') => look.blurs_light = !look.blurs_light,
        Input::Key('l') => look.shows_shadows = !look.shows_shadows,
        Input::Drag { button: Button::Right, by: [right, down], .. } => {
            look.light.yaw -= 0.005 * right;
            look.light.pitch = (look.light.pitch - 0.005 * down).clamp(0.1, 1.5);
        }
        other => look.camera.steer(other),
    }
}
