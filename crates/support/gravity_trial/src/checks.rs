//! One step against a sum in `f64`, and the laws of motion over many steps.

use std::f64::consts::TAU;

use gravity::Rules;
use harness::{Report, Result};
use rayon::prelude::*;
use simt::vector::Vec3;

use crate::engine::Engine;
use crate::precision::Precision;
use crate::start::{self, Shape, State};
use crate::system::System;

/// The state after `steps` steps from `start`.
fn run<T: Precision>(
    engine: &Engine<'_, T>,
    start: &State<T>,
    rules: Rules,
    steps: usize,
) -> Result<State<f64>> {
    let mut system = System::new(engine, start)?;
    for _ in 0..steps {
        system.step(rules)?;
    }
    Ok(system.state()?.to())
}

/// Checks up to `most` of the bodies, spread evenly, after one step.
pub(crate) fn one_step<T: Precision>(
    report: &mut Report,
    engine: &Engine<'_, T>,
    start: &State<T>,
    rules: Rules,
    most: usize,
) -> Result<()> {
    let after = run(engine, start, rules, 1)?;
    let before = start.to::<f64>();
    let count = before.bodies.len();
    let Rules { time_step, softening, damping } = rules;

    let tile = engine.tile();

    let verdict = |i: usize| {
        let place = before.bodies[i].truncate();
        let mut acceleration = Vec3::splat(0.0);
        let mut magnitudes = 0.0;
        for source in &before.bodies {
            let way = source.truncate() - place;
            let distance = (way.length_squared() + softening * softening).sqrt();
            acceleration += way * (source.w / distance.powi(3));
            magnitudes += source.w * way.length_squared().sqrt() / distance.powi(3);
        }
        let velocity = (before.velocities[i].truncate() + acceleration * time_step) * damping;
        let body = (place + velocity * time_step).extend(before.bodies[i].w);

        // Each addition can lose half a unit in the last place, within a tile and between tiles.
        let additions = tile.min(count) + count / tile;
        let in_sum = (16.0 + additions as f64 / 2.0) * magnitudes * time_step;
        let in_velocity = T::EPSILON * (in_sum + 4.0 * velocity.length());
        let in_body = in_velocity * time_step + 2.0 * T::EPSILON * body.truncate().length();
        let errors = [
            ("velocity", (after.velocities[i] - velocity.extend(0.0)).length(), in_velocity),
            ("position or mass", (after.bodies[i] - body).length(), in_body),
        ];
        match errors.iter().find(|(_, error, allowed)| error.is_nan() || error > allowed) {
            Some((part, error, _)) => {
                Err(format!("is body {i}, whose {part} is off by {error:.1e}"))
            }
            None => Ok(()),
        }
    };
    // An odd stride meets every thread of a block, where a power of two would meet only the first.
    let stride = count.div_ceil(most) | 1;
    let share = if stride == 1 { String::new() } else { format!(", 1 in {stride}") };
    let checked = (0..count).into_par_iter().step_by(stride);
    report.check_all(
        format!("bodies after one step{share}"),
        checked.map(verdict).collect::<Vec<_>>(),
    );
    Ok(())
}

/// Each pull has an equal and opposite one, so only damping changes the total momentum.
pub(crate) fn momentum<T: Precision>(
    report: &mut Report,
    start: &State<T>,
    end: &State<T>,
    rules: Rules,
    steps: usize,
) {
    let totals = |state: &State<T>| {
        let State { bodies, velocities } = state.to::<f64>();
        let each = bodies.iter().zip(&velocities).map(|(body, velocity)| *velocity * body.w);
        each.fold((simt::Vec4::splat(0.0), 0.0), |(sum, size), one| {
            (sum + one, size + one.length())
        })
    };
    let (before, size_before) = totals(start);
    let (after, size_after) = totals(end);
    let damping: f64 = T::rounded(rules.damping).into();
    let error = (after - before * damping.powf(steps as f64)).length();
    let size = (size_before + size_after).max(f64::MIN_POSITIVE);
    let allowed = 256.0 * T::EPSILON * (steps as f64).sqrt();
    report.check_close("momentum gained", error / size, 0.0, allowed);
}

/// A small cloud falls inwards, which turns potential energy into kinetic energy, and loses none.
pub(crate) fn energy<T: Precision>(report: &mut Report, engine: &Engine<'_, T>) -> Result<()> {
    let rules = Rules { time_step: 0.01, softening: 0.5, damping: 1.0 };
    let energies = |State { bodies, velocities }: &State<f64>| {
        let mut kinetic = 0.0;
        let mut potential = 0.0;
        for (i, body) in bodies.iter().enumerate() {
            kinetic += body.w * velocities[i].length_squared() / 2.0;
            for other in &bodies[..i] {
                let distance = (other.truncate() - body.truncate()).length();
                potential -= body.w * other.w / distance.hypot(rules.softening);
            }
        }
        (kinetic, potential)
    };
    let start = start::generate(Shape::Random, 48, 0.0);
    let (_, potential_before) = energies(&start);
    let (kinetic, potential) = energies(&run(engine, &start.to::<T>(), rules, 32)?);
    // The velocities lag half a step behind the positions, which after 32 steps is 1 part in 32.
    report.check_close("energy kept", kinetic / (potential_before - potential), 1.0, 0.05);
    Ok(())
}

/// Two equal bodies circle each other, and after half of Kepler's period they have changed places.
pub(crate) fn orbit<T: Precision>(report: &mut Report, engine: &Engine<'_, T>) -> Result<()> {
    const STEPS: usize = 32;
    let rules = Rules { time_step: TAU / 2.0 / STEPS as f64, softening: 1e-3, damping: 1.0 };
    let mut start = State::default();
    for side in [1.0, -1.0] {
        // This is the velocity of half a step earlier, which makes the method leapfrog.
        let velocity = Vec3::new(rules.time_step / 2.0, 1.0, 0.0) * side;
        start.push(4.0, Vec3::new(side, 0.0, 0.0), velocity);
    }
    let end = run(engine, &start.to::<T>(), rules, STEPS)?;
    let miss = |i: usize| (end.bodies[i] - start.bodies[1 - i]).length();
    report.check_close("miss after half an orbit", miss(0) + miss(1), 0.0, 0.04);
    Ok(())
}
