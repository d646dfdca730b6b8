//! The order that was drawn, the ages after the run, and one step against the host's own filtering.

use harness::{Report, Result};
use kernels::{Air, DRAG, FLOOR, LIFE, OCTAVES, TIME_STEP};
use simt::vector::Vec3;

use crate::noise::Noise;
use crate::smoke::{Smoke, Vertices};

/// What rounding to `f32` can add to a coordinate or a velocity.
const ROUNDING: f64 = 4e-6;

/// The texture unit's weights have 8 bits. This is the most weight that they can give to wrong texels.
const WEIGHT_ERROR: f64 = 4.0 / 256.0;

/// Each particle was drawn once, and in order along `axis`.
pub(crate) fn order(
    report: &mut Report,
    smoke: &Smoke<'_>,
    vertices: &Vertices,
    axis: Vec3<f32>,
) -> Result<()> {
    let order = smoke.order.as_host_vec()?;
    let places = smoke.places.as_host_vec()?;
    let velocities = smoke.velocities.as_host_vec()?;

    let mut unmet: Vec<_> = places.iter().map(Some).collect();
    let mut depth_before = f64::NEG_INFINITY;
    let verdicts = order.iter().map(|&index| {
        let place = unmet.get_mut(index as usize).and_then(Option::take);
        let place = place.ok_or_else(|| format!("is {index}, which is no particle or a repeat"))?;
        let depth = wide(place.truncate()).dot(wide(axis));
        let is_in_order = depth >= std::mem::replace(&mut depth_before, depth) - ROUNDING;
        is_in_order.then_some(()).ok_or_else(|| "is nearer than the one before it".to_owned())
    });
    report.check_all("the order by depth", verdicts);

    // These come back through OpenGL, so the check covers the hand-over too.
    let drawn = vertices.places.read()?.into_iter().zip(vertices.velocities.read()?);
    report.check_each("the vertices", &Vec::from_iter(drawn.map(Some)), |i| {
        let index = order[i] as usize;
        Some((places.get(index)?.to_array(), velocities.get(index)?.to_array()))
    });
    Ok(())
}

/// Checks the ages that the run has led to, and then takes one more step and checks that.
pub(crate) fn motion(report: &mut Report, smoke: &mut Smoke<'_>, noise: &Noise) -> Result<()> {
    let places = smoke.places.as_host_vec()?;
    let velocities = smoke.velocities.as_host_vec()?;
    let seeds = smoke.seeds.as_host_vec()?;
    let (source, air) = smoke.emitter.at(smoke.steps);
    let emitter = smoke.emitter;
    let count = places.len();
    let age_after = |i: usize, steps: usize| {
        let lives = f64::from(emitter.first_age(i, count)) + steps as f64 / f64::from(LIFE);
        if lives < 0.0 { lives } else { lives.fract() }
    };
    let ages: Vec<f64> = places.iter().map(|place| place.w.into()).collect();
    report.check_each("ages after the run", &ages, |i| age_after(i, smoke.steps));

    smoke.advance(1)?;
    let new_places = smoke.places.as_host_vec()?;
    let new_velocities = smoke.velocities.as_host_vec()?;
    let time_step = f64::from(TIME_STEP);
    let verdicts = (0..count).map(|i| {
        let age = age_after(i, smoke.steps);
        let steps_lived = age * f64::from(LIFE);
        let mut place = wide(places[i].truncate());
        let mut velocity = wide(velocities[i].truncate());
        let mut allowed = ROUNDING;
        if steps_lived >= 1.0 {
            let (wind, doubt) = wind_at(place, air, noise);
            velocity = velocity * (1.0 - f64::from(DRAG)) + wind * f64::from(DRAG);
            place += velocity * time_step;
            allowed += doubt * f64::from(DRAG);
        } else if steps_lived >= 0.0 {
            let seed = wide(seeds[i].truncate());
            let since_birth = steps_lived * time_step;
            let source_then = wide(source.centre) - wide(source.travel) * since_birth;
            velocity = wide(source.jet) + seed * f64::from(source.scatter);
            place = source_then + seed * f64::from(source.radius) + velocity * since_birth;
        }
        place.y = place.y.max(FLOOR.into());

        let place_error = (new_places[i].map(f64::from) - place.extend(age)).length();
        let velocity_error = (new_velocities[i].map(f64::from) - velocity.extend(0.0)).length();
        let is_close = velocity_error <= allowed && place_error <= ROUNDING + allowed * time_step;
        is_close.then_some(()).ok_or_else(|| {
            format!("is off by {place_error:.1e} in place and {velocity_error:.1e} in velocity")
        })
    });
    report.check_all("particles after one step", verdicts);
    Ok(())
}

fn wide(vector: Vec3<f32>) -> Vec3<f64> {
    vector.map(f64::from)
}

/// The air's velocity at a place, and how far from it the texture unit's can be.
fn wind_at(place: Vec3<f64>, air: Air, noise: &Noise) -> (Vec3<f64>, f64) {
    let mut wind = wide(air.breeze);
    let mut doubt = 0.0;
    for (frequency, weight) in OCTAVES {
        let (value, spread) = trilinear(noise, place * f64::from(frequency) + wide(air.drift));
        wind += value * f64::from(weight * air.turbulence);
        doubt += WEIGHT_ERROR * spread * f64::from(weight * air.turbulence);
    }
    (wind, doubt)
}

/// The blend of the eight texels around these coordinates, and how far the furthest of them is from it.
fn trilinear(noise: &Noise, coordinates: Vec3<f64>) -> (Vec3<f64>, f64) {
    let side = noise.side as f64;
    // A texel's value is that of its centre.
    let position = coordinates.map(|along| along * side - 0.5);
    let corners: [_; 8] = std::array::from_fn(|corner| {
        let bits = Vec3::new(corner as u32 % 2, corner as u32 / 2 % 2, corner as u32 / 4);
        let texel = position.map(f64::floor) + bits.map(f64::from);
        let shares = (position - texel).map(|gap| 1.0 - gap.abs());
        let [x, y, z] = texel.to_array().map(|along| along.rem_euclid(side) as usize);
        let value = simt::Vec4(noise.texels[(z * noise.side + y) * noise.side + x]).truncate();
        (wide(value), shares.x * shares.y * shares.z)
    });
    let blend = corners.iter().fold(Vec3::splat(0.0), |sum, &(value, weight)| sum + value * weight);
    let spread = corners.iter().map(|&(value, _)| (value - blend).length()).fold(0.0, f64::max);
    (blend, spread)
}
