//! What makes the smoke.

use kernels::{Air, FLOOR, LIFE, Source, TIME_STEP};
use simt::Vec4;
use simt::vector::Vec3;

use crate::noise::in_unit_ball;

/// How fast the eddies drift, in the texture's coordinates.
const DRIFT: Vec3<f64> = Vec3::new(0.031, -0.11, 0.023);

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Emitter {
    /// A column that rises from the floor
    Plume,
    /// The trail of a fireball that flies in a loop
    Comet,
    /// An explosion, again and again
    Burst,
}

impl Emitter {
    /// The source and the air in step number `step`.
    pub(crate) fn at(self, step: usize) -> (Source, Air) {
        let time = step as f64 * f64::from(TIME_STEP);
        let drift = (DRIFT * time).map(|along| along.fract() as f32);
        let still = Vec3::splat(0.0);
        let on_floor = Vec3::new(0.0, FLOOR + 0.15, 0.0);
        match self {
            Self::Plume => {
                let jet = Vec3::new(0.0, 1.6, 0.0);
                let centre = on_floor - Vec3::new(0.4, 0.0, 0.0);
                let source = Source { centre, radius: 0.15, travel: still, jet, scatter: 1.1 };
                (source, Air { breeze: Vec3::new(0.22, 0.6, 0.0), turbulence: 0.5, drift })
            }
            Self::Comet => {
                let centre = comet_at(time);
                let travel = (centre - comet_at(time - f64::from(TIME_STEP))) / TIME_STEP;
                let source = Source { centre, radius: 0.08, travel, jet: still, scatter: 0.7 };
                (source, Air { breeze: Vec3::new(0.0, 0.15, 0.0), turbulence: 0.3, drift })
            }
            Self::Burst => {
                let jet = Vec3::new(0.0, 2.4, 0.0);
                let source =
                    Source { centre: on_floor, radius: 0.1, travel: still, jet, scatter: 4.2 };
                (source, Air { breeze: Vec3::new(0.0, 0.6, 0.0), turbulence: 0.6, drift })
            }
        }
    }

    /// The age that particle `i` of `count` starts with. It is born when that reaches 0.
    pub(crate) fn first_age(self, i: usize, count: usize) -> f32 {
        /// Ages in steps of this size stay exact in an `f32`.
        const GRAIN: f32 = 1.0 / (1 << 20) as f32;
        let births_last = if matches!(self, Self::Burst) { 0.25 } else { 1.0 };
        -(births_last * (i + 1) as f32 / count as f32 / GRAIN).ceil() * GRAIN
    }

    /// After this many steps the smoke is at its best.
    pub(crate) fn prime(self) -> usize {
        (if matches!(self, Self::Burst) { LIFE * 5 / 16 } else { LIFE }) as usize
    }

    /// The age at which its particles stop glowing.
    pub(crate) fn glow(self) -> f32 {
        match self {
            Self::Plume => 0.09,
            Self::Comet => 0.13,
            Self::Burst => 0.28,
        }
    }
}

/// A point in the unit ball for each particle. They lie in clusters, so that the smoke comes in billows.
pub(crate) fn seeds(count: usize) -> Vec<Vec4<f32>> {
    const BILLOWS: usize = 160;
    /// How many of them are being born at any one time.
    const AT_ONCE: usize = 6;
    let mut rng = harness::rng(1);
    let centres: Vec<_> = (0..BILLOWS).map(|_| in_unit_ball(&mut rng)).collect();
    let seed = |i: usize| {
        let centre = centres[(i * BILLOWS / count + i % AT_ONCE) % BILLOWS];
        (centre * 0.8 + in_unit_ball(&mut rng) * 0.2).extend(0.0)
    };
    (0..count).map(seed).collect()
}

fn comet_at(time: f64) -> Vec3<f32> {
    let angle = 1.3 * time + 1.6;
    Vec3::new(1.6 * angle.cos(), 0.55 * (2.0 * angle).sin() - 0.3, 1.2 * angle.sin())
        .map(|along| along as f32)
}
