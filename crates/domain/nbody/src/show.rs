//! Draws the bodies as they move.

use harness::{Gpu, Report, Result};
use viewer::{Blend, Camera, Input, Points, Setup, Viewer};

use crate::precision::Precision;
use crate::start::{PRESETS, Shape, State};
use crate::system::{Engine, System};
use crate::{Scenario, checks};

const SETUP: Setup = Setup {
    title: "nbody",
    keys: "Drag to turn, and scroll to zoom. Space pauses, and r starts again.\n\
           1 to 4 choose galaxies, a shell, a random ball or an expanding one, and [ and ] the preset.",
    size: [800, 600],
    frames: 10,
};

const SHAPES: [Shape; 4] = [Shape::Galaxies, Shape::Shell, Shape::Random, Shape::Expand];

pub(crate) fn show<T: Precision>(
    gpu: &Gpu,
    engine: Engine<'_>,
    mut scenario: Scenario,
    flags: viewer::Flags,
    report: &mut Report,
) -> Result<()> {
    let mut start: State<T> = scenario.state().to();
    let mut system = System::new(engine, &start)?;
    let mut steps = 0;

    gpu.make_current()?;
    let mut viewer = Viewer::open(gpu, flags, SETUP)?;
    let mut vertices = viewer.interop().buffer(&vec![[f32::NAN; 4]; scenario.count])?;
    let program = viewer.program(include_str!("star.vert"), include_str!("star.frag"))?;
    let mut camera = Camera { yaw: 0.0, pitch: 1.0, distance: viewing_distance(&start.to()) };
    let mut is_paused = false;

    while let Some(frame) = viewer.next_frame()? {
        for input in frame.inputs() {
            camera.steer(input);
            is_paused ^= input == Input::Key(' ');
            if choose(&mut scenario, input) {
                start = scenario.state().to();
                system = System::new(engine, &start)?;
                steps = 0;
            }
        }
        if !is_paused {
            system.step(scenario.rules())?;
            steps += 1;
        }
        system.write_vertices(gpu, &mut vertices)?;

        frame.clear([0.005, 0.005, 0.02]);
        frame.draw(Points {
            program: &program,
            vertices: &vertices,
            camera,
            blend: Blend::Add,
            uniforms: &[("stars", scenario.count as f32)],
        })?;
    }
    viewer.finish(report)?;

    let drawn = vertices.read()?;
    let end = system.state()?;
    let bodies = end.to::<f32>().bodies;
    let positions: Vec<_> = drawn.iter().map(|&[x, y, z, _]| [x, y, z]).collect();
    report.check_each("the vertices", &positions, |i| bodies[i].truncate().to_array());
    checks::momentum(report, &start, &end, scenario.rules(), steps);
    Ok(())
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
