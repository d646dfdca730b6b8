//! A stirred fluid, in which stripes of ink marble.
//!
//! Each frame takes one step of *stable fluids*. Then a kernel moves the particles of ink, right in the
//! vertex buffer that OpenGL draws. `fluid_trial`'s `solver.rs` has the launches.

use std::process::ExitCode;

use fluid_trial::{Flags, Simulation};
use harness::{Gpu, Report, Result};
use viewer::{Blend, Viewer};

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(flags: Flags, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut viewer = Viewer::open(gpu, flags.view(), flags.setup(gpu, "fluids_gl"))?;
    let ink = viewer.program(include_str!("ink.vert"), include_str!("ink.frag"))?;
    let mut simulation = Simulation::new(gpu, &flags, viewer.interop())?;

    while let Some(frame) = viewer.next_frame()? {
        simulation.advance(&frame)?;
        frame.clear(if simulation.is_plain() { [0.0; 3] } else { [0.03, 0.10, 0.20] });
        frame.draw(simulation.points(&ink).blend(Blend::Over))?;
    }
    viewer.finish(report)?;
    simulation.check(report)
}
