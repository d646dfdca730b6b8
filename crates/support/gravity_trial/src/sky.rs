//! Draws the bodies as they move.

use harness::{Report, Result};
use simt::Vec4;
use viewer::{Blend, Buffer, Camera, Draw, Frame, Input, Program, Viewer};

use crate::engine::Engine;
use crate::start::{PRESETS, Scenario, Shape, State};
use crate::system::System;
use crate::{Memory, Precision, Trial, checks};

const SHAPES: [Shape; 4] = [Shape::Galaxies, Shape::Shell, Shape::Random, Shape::Expand];

/// A simulation that is being watched. Its sample has a kernel make vertices of the [`bodies`](Self::bodies).
pub struct Sky<'a, T: Precision> {
    engine: &'a Engine<'a, T>,
    scenario: Scenario,
    start: State<T>,
    system: System<'a, T>,
    steps: usize,
    program: Program,
    camera: Camera,
    is_paused: bool,
    is_glowing: bool,
}

impl<'a, T: Precision> Sky<'a, T> {
    /// What the keys and the mouse do.
    pub const KEYS: &'static str = "Drag to turn, and scroll to zoom. Space pauses, r starts again, and p shows plain points.\n\
        1 to 4 choose galaxies, a shell, a random ball or an expanding one, and [ and ] the preset.";

    /// Starts the trial's simulation.
    pub fn new(trial: &'a Trial<'a, T>, viewer: &Viewer) -> Result<Self> {
        let start: State<T> = trial.scenario.state().to();
        let system = System::new(&trial.engine, &start)?;
        trial.engine.gpu.make_current()?;
        Ok(Self {
            engine: &trial.engine,
            scenario: trial.scenario.clone(),
            camera: Camera { yaw: 0.0, pitch: 1.0, distance: viewing_distance(&start.to()) },
            start,
            system,
            steps: 0,
            program: viewer.program(include_str!("star.vert"), include_str!("star.frag"))?,
            is_paused: false,
            is_glowing: true,
        })
    }

    /// How many bodies there are.
    pub fn count(&self) -> usize {
        self.scenario.count
    }

    /// Follows the user's keys, and takes a step.
    pub fn advance(&mut self, frame: &Frame<'_>) -> Result<()> {
        for input in frame.inputs() {
            self.camera.steer(input);
            self.is_paused ^= input == Input::Key(' ');
            self.is_glowing ^= input == Input::Key('p');
            if choose(&mut self.scenario, input) {
                self.start = self.scenario.state().to();
                self.system = System::new(self.engine, &self.start)?;
                self.steps = 0;
            }
        }
        if !self.is_paused {
            self.system.step(self.scenario.rules())?;
            self.steps += 1;
        }
        self.engine.gpu.make_current()
    }

    /// Each body's position and mass, for a kernel on the GPU that draws.
    pub fn bodies(&mut self) -> Result<&mut Memory<Vec4<T>>> {
        self.system.bodies()
    }

    /// Draws a star for each of the vertices, which [`gravity::write_vertex`] has written.
    pub fn draw(&self, frame: &Frame<'_>, vertices: &Buffer<[f32; 4]>) -> Result<()> {
        frame.clear([0.005, 0.005, 0.02]);
        frame.draw(
            Draw::points(&self.program)
                .attribute("star", vertices)
                .camera(self.camera)
                .blend(Blend::Add)
                .uniform("stars", self.count() as f32)
                .uniform("is_glowing", self.is_glowing),
        )
    }

    /// Checks the vertices that were `drawn` last against the bodies, and the momentum over the run.
    pub fn check(self, drawn: &[[f32; 4]], report: &mut Report) -> Result<()> {
        let end = self.system.state()?;
        let bodies = end.to::<f32>().bodies;
        // The fourth number is a body's place in the list, which gives its colour.
        let vertex = |i: usize| bodies[i].truncate().extend(i as f32 / bodies.len() as f32);
        report.check_each("the vertices", drawn, |i| vertex(i).to_array());
        checks::momentum(report, &self.start, &end, self.scenario.rules(), self.steps);
        Ok(())
    }
}

/// Changes the scenario if `input` is a key for that, and says whether the run starts again.
fn choose(scenario: &mut Scenario, input: Input) -> bool {
    match input {
        Input::Key(digit @ '1'..='4') => {
            scenario.shape = SHAPES[digit as usize - '1' as usize];
            scenario.loaded = None;
        }
        Input::Key(']') => scenario.preset = (scenario.preset + 1) % PRESETS.len(),
        Input::Key('[') => scenario.preset = (scenario.preset + PRESETS.len() - 1) % PRESETS.len(),
        Input::Key('r') => {}
        _ => return false,
    }
    true
}

/// From here, nine bodies in ten are inside the picture.
fn viewing_distance(state: &State<f64>) -> f32 {
    let mut radii: Vec<f64> = state.bodies.iter().map(|body| body.truncate().length()).collect();
    radii.sort_by(f64::total_cmp);
    (1.9 * radii[radii.len() * 9 / 10]).max(1.0) as f32
}
