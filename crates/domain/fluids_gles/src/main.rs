//! The fluid of `fluids_gl`, with OpenGL ES: threads of light that the flow winds up.
//!
//! CUDA shares a buffer with OpenGL ES by the same calls as with OpenGL. Only the context differs, and
//! the shaders' dialect. `fluid_trial`'s `solver.rs` has the launches.

use std::process::ExitCode;

use fluid_trial::{Flags, Simulation};
use harness::{Gpu, Report, Result};
use viewer::{Blend, Viewer};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(flags: Flags, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let view = flags.view().with_gles();
    let mut viewer = Viewer::open(gpu, view, flags.setup(gpu, "fluids_gles"))?;
    let light = viewer.program(include_str!("light.vert"), include_str!("light.frag"))?;
    let mut simulation = Simulation::new(gpu, &flags, viewer.interop())?;

    while let Some(frame) = viewer.next_frame()? {
        simulation.advance(&frame)?;
        frame.clear([0.0; 3]);
        frame.draw(simulation.points(&light).blend(Blend::Add))?;
    }
    viewer.finish(report)?;
    simulation.check(report)
}
