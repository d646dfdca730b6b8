//! One step against the host's model, and many steps against the equations' own solution.

use std::f64::consts::TAU;

use harness::{Report, Result};
use picture::ColourPicture;
use simt::vector::Vec2;
use stable_fluids::{Particle, Spoon};
use viewer::Buffer;

use crate::model::{self, Field, TIME_STEP};
use crate::solver::{Fluid, Settings};

/// It is near a corner, so that its grip reaches over two edges.
const SPOON: Spoon = Spoon { place: Vec2::new(0.02, 0.97), velocity: Vec2::new(0.9, -0.4) };

/// What rounding to `f32` may add in a few operations, as a share of the largest value.
const ROUNDING: f64 = 4e-6;

/// The most that a velocity may be off. Else one wild cell would widen a tolerance until all passed.
const LOOSEST: f64 = 0.25;

/// Takes one more step, and holds each part of it against the model of what that part was given.
pub(crate) fn one_step(
    report: &mut Report,
    fluid: &mut Fluid,
    particles: &mut Buffer<Particle>,
) -> Result<()> {
    let before = fluid.velocity()?;
    fluid.advect_and_stir(&[SPOON])?;
    let halfway = fluid.velocity_halfway()?;
    check_advection(report, &before, &halfway);

    fluid.diffuse_and_project()?;
    let after = fluid.velocity()?;
    check_projection(report, &halfway, &after, fluid.settings.viscosity.into());

    // Both come through OpenGL, so that the check covers the hand-over too.
    let starts = particles.read()?;
    fluid.carry(particles)?;
    check_particles(report, &after, &starts, &particles.read()?);
    Ok(())
}

/// How far a texture may be from the exact blend. Its weights have 8 bits.
fn blending_error(field: &Field) -> f64 {
    (field.steepest() / 128.0 + ROUNDING * field.fastest().max(1.0)).min(LOOSEST)
}

fn check_advection(report: &mut Report, before: &Field, halfway: &Field) {
    let expected = before.advected_and_stirred(SPOON);
    check_field(report, "advection and stirring", halfway, &expected, blending_error(before));
}

fn check_projection(report: &mut Report, halfway: &Field, after: &Field, viscosity: f64) {
    let expected = halfway.diffused_and_projected(viscosity);
    let allowed = (ROUNDING * halfway.fastest()).min(LOOSEST);
    check_field(report, "diffusion and projection", after, &expected, allowed);
    report.check_close("the share of the flow that diverges", after.diverging_share(), 0.0, 1e-5);
}

fn check_particles(report: &mut Report, velocity: &Field, starts: &[Particle], ends: &[Particle]) {
    // An error in the first reading moves the place of the second.
    let knock_on = TIME_STEP * velocity.side as f64 * velocity.steepest();
    let velocity_error = (blending_error(velocity) * (1.0 + knock_on)).min(LOOSEST);
    let place_error = velocity_error * TIME_STEP + f64::from(f32::EPSILON);
    let verdict = |(&start, end): (&Particle, &Particle)| {
        let expected = velocity.carried(start);
        let actual = end.map(f64::from);
        let is_right = |axis: usize| {
            (0.0..=1.0).contains(&actual[axis])
                && model::gap(actual[axis], expected[axis]) <= place_error
                && (actual[axis + 2] - expected[axis + 2]).abs() <= velocity_error
        };
        let problem = || format!("is {actual:.6?}, not {expected:.6?}");
        (is_right(0) && is_right(1)).then_some(()).ok_or_else(problem)
    };
    report.check_all("the particles", starts.iter().zip(ends).map(verdict));
}

/// Layers that slide over each other in a sine wave solve the Navier-Stokes equations exactly: the wave
/// keeps its shape, and fades at a known rate. This replaces the fluid's velocity.
pub(crate) fn shear_wave(report: &mut Report, fluid: &mut Fluid) -> Result<()> {
    let Settings { side, viscosity, .. } = fluid.settings;
    let ShearWave { periods, steps, left } = ShearWave::that_lasts(side, viscosity.into());
    let wave =
        |height: f64| Field::from_fn(side, |[_, y]| [height * (TAU * periods * y).sin(), 0.0]);

    fluid.set_velocity(&wave(1.0))?;
    for _ in 0..steps {
        fluid.step(&[])?;
    }
    let name = format!("a shear wave, at {:.1}% after {steps} steps", 100.0 * left);
    check_field(report, &name, &fluid.velocity()?, &wave(left), steps as f64 * ROUNDING);
    Ok(())
}

struct ShearWave {
    periods: f64,
    steps: usize,
    /// The share of its height that it has after them.
    left: f64,
}

impl ShearWave {
    /// The shortest wave, over the most steps, that keeps a tenth of its height. One that had faded
    /// away would pass a solver that writes zeros.
    fn that_lasts(side: usize, viscosity: f64) -> Self {
        const MOST_STEPS: usize = 20;
        let left = |periods: usize, steps: usize| {
            model::decay(viscosity, periods as f64, steps as f64 * TIME_STEP)
        };
        let steps = (1..=MOST_STEPS).rfind(|&steps| left(1, steps) >= 0.1).unwrap_or(1);
        let periods = (1..=side / 8).rfind(|&periods| left(periods, steps) >= 0.1).unwrap_or(1);
        Self { periods: periods as f64, steps, left: left(periods, steps) }
    }
}

fn check_field(report: &mut Report, name: &str, actual: &Field, expected: &Field, allowed: f64) {
    let expected = expected.cells.as_flattened();
    report.check_each_close(name, actual.cells.as_flattened(), |i| (expected[i], allowed));
}

/// Another program has other particles and other spoons, so its picture is not ours pixel for pixel.
/// This compares each tile's share of the particles with its share of the picture's green.
pub(crate) fn same_spread(report: &mut Report, particles: &[Particle], picture: &ColourPicture) {
    const TILES: usize = 8;
    let tile_of = |place: [f64; 2]| {
        let [column, row] = place.map(|part| ((part * TILES as f64) as usize).min(TILES - 1));
        row * TILES + column
    };
    let mut counts = [0.0; TILES * TILES];
    for &[x, y, _, _] in particles {
        counts[tile_of([x.into(), y.into()])] += 1.0;
    }
    let [width, height] = picture.size();
    let mut greens = [0.0; TILES * TILES];
    for (i, &[_, green, _, _]) in picture.pixels().iter().enumerate() {
        let place = [(i % width) as f64 / width as f64, (i / width) as f64 / height as f64];
        greens[tile_of(place)] += f64::from(green);
    }

    let all_green: f64 = greens.iter().sum();
    let is_alike = |(count, green): &(f64, f64)| {
        let ratio = (green / all_green) / (count / particles.len() as f64);
        (0.75..=1.25).contains(&ratio)
    };
    let tiles = counts.into_iter().zip(greens);
    let occupied = Vec::from_iter(tiles.filter(|&tile| tile != (0.0, 0.0)));
    let unlike = occupied.iter().filter(|tile| !is_alike(tile)).count();
    report.check_close("tiles unlike --file's", unlike as f64 / occupied.len() as f64, 0.0, 0.25);
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};

    use super::*;

    fn swirl() -> Field {
        Field::from_fn(16, |[x, y]| [(TAU * y).sin() + (TAU * x).cos(), (TAU * (x + y)).cos()])
    }

    fn with_cells(cells: &[[f64; 2]]) -> Field {
        Field { side: 16, cells: cells.to_vec() }
    }

    #[test]
    fn the_models_projection_keeps_a_vortex_and_removes_a_source() {
        let vortex = |[x, y]: [f64; 2]| [(TAU * y).sin(), (TAU * x).cos()];
        let source = |[x, y]: [f64; 2]| [1.0, 2.0].map(|part| part * (TAU * (x + 2.0 * y)).cos());
        let both = Field::from_fn(16, |at| [0, 1].map(|axis| vortex(at)[axis] + source(at)[axis]));
        let projected = both.diffused_and_projected(0.0);
        let expected = Field::from_fn(16, vortex);
        assert!(failed_checks(|to| check_field(to, "", &projected, &expected, 1e-12)).is_empty());
        assert!((Field::from_fn(16, source).diverging_share() - 1.0).abs() < 1e-12);
    }

    #[test]
    fn the_shear_wave_neither_fades_away_nor_stays_as_it_was() {
        for viscosity in [1e-5, 2e-4, 2e-3, 0.1, 1.0] {
            let ShearWave { left, .. } = ShearWave::that_lasts(512, viscosity);
            assert!((0.1..0.6).contains(&left), "{viscosity}: {left}");
        }
    }

    #[test]
    fn tiles_that_are_empty_on_both_sides_do_not_count() {
        let failures = |dot: [usize; 2]| {
            let green = |x, y| [0, 255 * u8::from([x, y] == dot), 0, 255];
            let picture = ColourPicture::from_fn([8, 8], green);
            failed_checks(|report| same_spread(report, &[[0.3, 0.1, 0.0, 0.0]], &picture)).len()
        };
        assert_eq!([[2, 0], [3, 0]].map(failures), [0, 1]);
    }

    #[test]
    fn a_slightly_wrong_cell_fails_each_half_of_a_step() {
        let halfway = swirl().advected_and_stirred(SPOON);
        let advection =
            |to: &mut Report, cells: &[_]| check_advection(to, &swirl(), &with_cells(cells));
        checks_notice(&halfway.cells, |[x, y]| [x, y + 0.005], advection);

        let after = halfway.diffused_and_projected(1e-3);
        let projection =
            |to: &mut Report, cells: &[_]| check_projection(to, &halfway, &with_cells(cells), 1e-3);
        checks_notice(&after.cells, |[x, y]| [x + 0.001, y], projection);
    }

    #[test]
    fn a_slightly_misplaced_particle_fails() {
        let starts = [[0.0, 0.3, 0.0, 0.0], [0.5, 0.5, 0.0, 0.0], [0.999, 0.25, 0.0, 0.0]];
        let ends = starts.map(|start| {
            let [x, y, across, down] = swirl().carried(start).map(|part| part as f32);
            [x.rem_euclid(1.0), y.rem_euclid(1.0), across, down]
        });
        let check = |to: &mut Report, ends: &[_]| check_particles(to, &swirl(), &starts, ends);
        checks_notice(&ends, |[x, y, across, down]| [x, y + 1e-4, across, down], check);
    }
}
