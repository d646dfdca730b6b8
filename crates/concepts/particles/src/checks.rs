//! The sort against the host's count, a step against a sum over all pairs, and the laws of a collision.

use harness::{Gpu, Report, Result};
use kernels::{BOUNCE, DAMPING, GRIP_DEPTH, SHEAR, SPRING, World};
use rayon::prelude::*;
use simt::Vec4;
use simt::vector::Vec3;

use crate::start::{self, State};
use crate::system::{Sort, System};

/// The reference takes fewer spheres if all of them would make more pairs than this.
const MOST_PAIRS: usize = 1 << 28;

/// What rounding to `f32` can add to a coordinate or a velocity, in a box of this size.
const TOLERANCE: f64 = 4e-7;

/// Takes one step, which the report calls `step`, and checks each of its stages.
pub(crate) fn one_step(
    report: &mut Report,
    step: &str,
    system: &mut System<'_>,
    world: World,
) -> Result<()> {
    let before = system.state()?;
    system.advance(world, 1)?;
    let (sorted, starts) = system.sorted()?;
    let after = system.state()?;

    let expected_starts = count_starts(&before.places, world);
    report.check_each(format!("{step}: cells' starts"), &starts, |cell| expected_starts[cell]);
    let verdicts = order_verdicts(&before, &sorted, &expected_starts, world);
    report.check_all(format!("{step}: sorted spheres"), verdicts);

    let count = sorted.places.len();
    let verdict = |i: usize| {
        let Moved { place, velocity, tolerance } = step_by_all_pairs(&sorted, i, world);
        let place_error = (wide(after.places[i]) - place).length();
        let velocity_error = (wide(after.velocities[i]) - velocity).length();
        let is_close = place_error <= tolerance && velocity_error <= tolerance;
        (is_close && after.places[i].w == sorted.places[i].w).then_some(()).ok_or_else(|| {
            format!("is off by {place_error:.1e} in place and {velocity_error:.1e} in velocity")
        })
    };
    // Odd, so that the checked spheres are not always the first of their blocks.
    let stride = (count * count).div_ceil(MOST_PAIRS) | 1;
    let share = if stride == 1 { String::new() } else { format!(", 1 in {stride}") };
    let checked = (0..count).into_par_iter().step_by(stride);
    report.check_all(
        format!("{step}: moved spheres{share}"),
        checked.map(verdict).collect::<Vec<_>>(),
    );

    let wall = 1.0 - world.radius;
    let is_inside = |place: &Vec4<f32>| place.0[..3].iter().all(|along| along.abs() <= wall);
    let verdict = |place| is_inside(place).then_some(()).ok_or_else(|| format!("is at {place:?}"));
    report.check_all(format!("{step}: spheres in the box"), after.places.iter().map(verdict));
    Ok(())
}

fn wide(vector: Vec4<f32>) -> Vec3<f64> {
    vector.truncate().map(f64::from)
}

fn cell_of(place: Vec4<f32>, world: World) -> usize {
    let grid = world.grid as usize;
    let along = |coordinate: f32| (((coordinate + 1.0) / 2.0 * grid as f32) as usize).min(grid - 1);
    along(place.x) + grid * along(place.z) + grid * grid * along(place.y)
}

/// For each cell, and for one after the last, how many spheres are in the cells before it.
fn count_starts(places: &[Vec4<f32>], world: World) -> Vec<u32> {
    let mut starts = vec![0; (world.grid as usize).pow(3) + 1];
    for &place in places {
        starts[cell_of(place, world) + 1] += 1;
    }
    for cell in 1..starts.len() {
        starts[cell] += starts[cell - 1];
    }
    starts
}

/// Each sphere is there once, unchanged, and within its own cell's range.
fn order_verdicts(
    before: &State,
    sorted: &State,
    starts: &[u32],
    world: World,
) -> impl Iterator<Item = Result<(), String>> {
    let mut unmet = vec![None; before.places.len()];
    for (&place, &velocity) in before.places.iter().zip(&before.velocities) {
        if let Some(slot) = unmet.get_mut(place.w as usize) {
            *slot = Some((place, velocity));
        }
    }
    sorted.places.iter().enumerate().map(move |(i, &place)| {
        let cell = cell_of(place, world);
        let original = unmet.get_mut(place.w as usize).and_then(Option::take);
        if original != Some((place, sorted.velocities[i])) {
            Err("has changed, or is there twice".to_owned())
        } else if !(starts[cell]..starts[cell + 1]).contains(&(i as u32)) {
            Err(format!("is outside the range of its cell, {cell}"))
        } else {
            Ok(())
        }
    })
}

/// A sphere after a step.
struct Moved {
    place: Vec3<f64>,
    velocity: Vec3<f64>,
    /// What rounding to `f32` can add to either. In a crowd it grows with the forces that are added up.
    tolerance: f64,
}

/// Moves sphere `i`, in `f64` and with no grid.
fn step_by_all_pairs(state: &State, i: usize, world: World) -> Moved {
    let radius = f64::from(world.radius);
    let place = wide(state.places[i]);
    let velocity = wide(state.velocities[i]);
    let mut force = Vec3::new(0.0, -f64::from(world.gravity), 0.0);
    let mut sizes_of_sums = 0.0;

    let spheres = state.places.iter().zip(&state.velocities);
    let spheres = spheres.map(|(&place, &velocity)| (wide(place), wide(velocity), radius));
    let ball = (world.ball.map(f64::from), Vec3::splat(0.0), world.ball_radius.into());
    for (other_place, other_velocity, other_radius) in spheres.chain([ball]) {
        let way = other_place - place;
        let distance = (way.x * way.x + way.y * way.y + way.z * way.z).sqrt();
        let overlap = radius + other_radius - distance;
        if overlap > 0.0 && distance * distance >= f32::MIN_POSITIVE.into() {
            let normal = way / distance;
            let relative = other_velocity - velocity;
            let along = normal * relative.dot(normal);
            let across = relative - along;
            let grip = (overlap / (f64::from(GRIP_DEPTH) * radius)).min(1.0);
            force -= normal * overlap * f64::from(SPRING);
            force += (along * f64::from(DAMPING) + across * f64::from(SHEAR)) * grip;
            sizes_of_sums += force.length();
        }
    }

    let velocity = (velocity + force).map(|along| along.clamp(-radius, radius));
    let inside = (place + velocity).map(|along| along.clamp(radius - 1.0, 1.0 - radius));
    let through_the_wall = place + velocity - inside;
    Moved {
        place: inside,
        velocity: velocity - through_the_wall * (1.0 + f64::from(BOUNCE)),
        tolerance: TOLERANCE + f64::from(f32::EPSILON) * sizes_of_sums,
    }
}

/// A cube of eight spheres hits another, far from the walls and with no gravity.
pub(crate) fn collision(report: &mut Report, gpu: &Gpu, sort: Sort) -> Result<()> {
    let world = World { gravity: 0.0, ball: Vec3::splat(9.0), ..start::world(16, 8) };
    let mut rng = harness::rng(2);
    let mut before =
        State::at_rest((0..16).map(|i| {
            (start::lattice_point(i, 2) * 2.4 + start::jitter(&mut rng, 0.2)) * world.radius
        }));
    before.velocities[8..].fill(Vec4::new(0.0, -0.3 * world.radius, 0.0, 0.0));
    let mut system = System::new(gpu, &before, world.grid, sort)?;
    system.advance(world, 20)?;
    let after = system.state()?;

    let momentum = |state: &State| {
        state.velocities.iter().fold(Vec3::splat(0.0), |sum, &velocity| sum + wide(velocity))
    };
    let gained = (momentum(&after) - momentum(&before)).length() / momentum(&before).length();
    report.check_close("momentum gained in a collision", gained, 0.0, 1e-5);

    // Cubes that stuck together would keep half of it, and with no damping they would keep it all.
    let energy = |state: &State| -> f64 {
        state.velocities.iter().map(|&velocity| wide(velocity).length_squared() / 2.0).sum()
    };
    report.check_close("share of the energy kept", energy(&after) / energy(&before), 0.72, 0.22);
    Ok(())
}

/// The vertices, as OpenGL has them, are the spheres by number and then the ball.
pub(crate) fn vertices(report: &mut Report, drawn: &[[f32; 4]], state: &State, world: World) {
    let mut expected = vec![[f32::NAN; 4]; state.places.len()];
    for place in &state.places {
        if let Some(slot) = expected.get_mut(place.w as usize) {
            *slot = [place.x, place.y, place.z, world.radius];
        }
    }
    expected.push(world.ball.extend(world.ball_radius).to_array());
    report.check_each("the vertices", drawn, |i| expected[i]);
}
