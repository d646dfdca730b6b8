//! A fluid, its particles and its controls, frame by frame.

use fft_trial::Fft;
use harness::{Gpu, Report, Result};
use picture::ColourPicture;
use rand::RngExt;
use stable_fluids::Particle;
use viewer::{Draw, Frame, Interop, Program};

use crate::controls::{Controls, Order};
use crate::model::Field;
use crate::solver::{Fluid, Settings};
use crate::{Flags, checks};

/// All of a fluid sample but its shaders.
pub struct Simulation<'a> {
    fluid: Fluid<'a>,
    interop: Interop,
    particles: viewer::Buffer<Particle>,
    controls: Controls,
    reference: Option<ColourPicture>,
}

impl<'a> Simulation<'a> {
    /// A fluid at rest, with particles spread evenly over it in a buffer of `interop`'s.
    pub fn new(gpu: &'a Gpu, flags: &Flags, interop: Interop) -> Result<Self> {
        let side = flags.grid.unwrap_or(gpu.default_size(512, 64));
        let rows = flags.particles.unwrap_or(gpu.default_size(1024, 160));
        gpu.require_memory_for([("--grid", side), ("--particles", rows)], |[side, rows]| {
            64 * side * side + 3 * size_of::<Particle>() * rows * rows
        })?;
        let reference = flags.file.as_deref().map(|path| ColourPicture::open("--file", path));
        let reference = reference.transpose()?;

        let fft = flags.fft.unwrap_or(Fft::default_for(gpu));
        let fluid = Fluid::new(gpu, Settings { side, viscosity: flags.viscosity, fft })?;
        let particles = interop.buffer(&scattered(rows))?;
        Ok(Self { fluid, interop, particles, controls: Controls::new(flags.plain), reference })
    }

    /// Takes the step that comes before `frame`, or does what the user asks instead.
    pub fn advance(&mut self, frame: &Frame) -> Result<()> {
        match self.controls.order(frame.inputs(), frame.size()) {
            Order::Step(spoons) => {
                self.fluid.step(&spoons)?;
                self.fluid.carry(&mut self.particles)
            }
            Order::StartOver => {
                self.particles = self.interop.buffer(&scattered(self.rows()))?;
                self.fluid.set_velocity(&Field::at_rest(self.fluid.settings.side))
            }
            Order::Wait => Ok(()),
        }
    }

    /// A point for each particle, for shaders that have these:
    ///
    /// | | |
    /// |---|---|
    /// | `in vec4 particle` | Its place, from (0, 0) at the top left to (1, 1), and its velocity |
    /// | `uniform int rows` | They began in this many rows and columns, in the order of `gl_VertexID` |
    /// | `uniform bool is_plain` | The same as [`is_plain`](Self::is_plain) |
    pub fn points<'b>(&'b self, program: &'b Program) -> Draw<'b> {
        Draw::points(program)
            .attribute("particle", &self.particles)
            .uniform("rows", self.rows() as i32)
            .uniform("is_plain", self.is_plain())
    }

    /// Whether the user wants green dots on black.
    pub fn is_plain(&self) -> bool {
        self.controls.is_plain
    }

    /// Reports what was simulated, and checks it.
    pub fn check(mut self, report: &mut Report) -> Result<()> {
        let Settings { side, fft, .. } = self.fluid.settings;
        let facts = [
            ("cells", format!("{side} × {side}")),
            ("particles", self.particles.len().to_string()),
            ("transforms", fft.to_string()),
        ];
        report.facts("fluid", facts);

        if let Some(reference) = &self.reference {
            checks::same_spread(report, &self.particles.read()?, reference);
        }
        checks::one_step(report, &mut self.fluid, &mut self.particles)?;
        checks::shear_wave(report, &mut self.fluid)
    }

    fn rows(&self) -> usize {
        self.particles.len().isqrt()
    }
}

/// One particle somewhere in each square of a grid. On the grid itself they would make moiré patterns.
fn scattered(rows: usize) -> Vec<Particle> {
    let mut rng = harness::rng(1);
    let mut within = |square: usize| (square as f32 + rng.random::<f32>()) / rows as f32;
    (0..rows * rows).map(|i| [within(i % rows), within(i / rows), 0.0, 0.0]).collect()
}
