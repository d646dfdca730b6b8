//! The grid and the checks of the four samples that estimate pi.

use std::f64::consts::{FRAC_PI_4, PI};

use harness::{Gpu, LaunchConfig, Report};
use monte_carlo::Number;
use monte_carlo::darts::POINTS_PER_THREAD;
use sobol::Sobol;
use sobol::params::JoeKuoD6;

use crate::{Simulation, allowed_errors};

/// How the points are spread, which decides how near to pi the estimate must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// Independently of each other.
    Random,
    /// As the start of Sobol's sequence.
    Sobol,
}

/// The points of one run, and the blocks that share them.
#[derive(Clone, Copy, Debug)]
pub struct Darts {
    /// How many points there are.
    pub count: usize,
    /// Threads in a block.
    pub block_size: u32,
    /// How the points are spread.
    pub sampling: Sampling,
}

impl Darts {
    /// What the flags ask for.
    pub fn new(simulation: Simulation, gpu: &Gpu, sampling: Sampling) -> Self {
        Self { count: simulation.sims(gpu), block_size: simulation.block_size, sampling }
    }

    /// A grid with a thread for every [`POINTS_PER_THREAD`] points.
    pub fn config(&self) -> LaunchConfig {
        LaunchConfig::covering(self.count.div_ceil(POINTS_PER_THREAD), self.block_size)
    }

    /// How many blocks it has, each of which writes one count.
    pub fn blocks(&self) -> usize {
        self.config().grid.x as usize
    }

    /// Holds each block's `hits` against a recount of its `points`, and the estimate against pi.
    pub fn check<T: Number>(
        &self,
        report: &mut Report,
        hits: &[u32],
        mut points: impl Iterator<Item = [f64; 2]>,
    ) {
        let per_block = self.block_size as usize * POINTS_PER_THREAD;
        let verdicts = (0..self.blocks()).map(|block| {
            let own = points.by_ref().take(per_block.min(self.count - block * per_block));
            let possible = recount::<T>(own);
            match possible.contains(&hits[block]) {
                true => Ok(()),
                false => Err(format!("is {}, and a recount gives {possible:?}", hits[block])),
            }
        });
        report.check_all("each block's hits", verdicts);
        self.check_estimate(report, hits.iter().map(|&hits| u64::from(hits)).sum());
    }

    fn check_estimate(&self, report: &mut Report, hits: u64) {
        let count = self.count;
        let estimate = 4.0 * hits as f64 / count as f64;
        let standard_error = 4.0 * self.variance_of_hits().sqrt() / count as f64;
        let at_most = if self.sampling == Sampling::Sobol { "at most " } else { "" };
        report.show(format!(
            "{hits} of {count} points hit, so pi is about {estimate:.6}, \
             with a standard error of {at_most}{standard_error:.6}"
        ));
        report.check_close("pi", estimate, PI, allowed_errors(1) * standard_error);
    }

    fn variance_of_hits(&self) -> f64 {
        match self.sampling {
            Sampling::Random => self.count as f64 * FRAC_PI_4 * (1.0 - FRAC_PI_4),
            // The sequence is a run of 2^k points for each bit k of the count. Such a run has one point
            // in each cell of a grid. Only the cells that the circle crosses are in doubt. They are fewer
            // than the grid's rows and columns together, and each has a variance of at most 1/4.
            Sampling::Sobol => {
                let runs = (0..usize::BITS).filter(|k| self.count >> k & 1 == 1);
                runs.map(|k| f64::from((1u32 << (k / 2)) + (1 << k.div_ceil(2))) / 4.0).sum()
            }
        }
    }
}

/// The counts that are right. A point within rounding of the circle may fall either way.
fn recount<T: Number>(points: impl Iterator<Item = [f64; 2]>) -> std::ops::RangeInclusive<u32> {
    let mut surely = 0;
    let mut possibly = 0;
    for [x, y] in points {
        let beyond_circle = x * x + y * y - 1.0;
        surely += u32::from(beyond_circle < -2.0 * T::GAP);
        possibly += u32::from(beyond_circle < 2.0 * T::GAP);
    }
    surely..=possibly
}

/// Sobol's points in the unit square, from the `sobol` crate.
pub fn sobol_points() -> impl Iterator<Item = [f64; 2]> {
    Sobol::<f64>::new(2, &JoeKuoD6::minimal()).map(|point| [point[0], point[1]])
}

/// The points whose x are the first half of `coordinates`, and whose y are the second.
pub fn stored_points<T: Number>(coordinates: &[T]) -> impl Iterator<Item = [f64; 2]> {
    let (xs, ys) = coordinates.split_at(coordinates.len() / 2);
    xs.iter().zip(ys).map(|(&x, &y)| [x.into(), y.into()])
}

/// Holds [`stored_points`] against [`sobol_points`]. cuRAND moves each a little, so that none is zero.
pub fn check_sobol_points<T: Number>(report: &mut Report, coordinates: &[T]) {
    let verdicts =
        stored_points(coordinates).zip(sobol_points()).map(|(actual, expected)| {
            match (0..2).all(|axis| (actual[axis] - expected[axis]).abs() <= T::GAP) {
                true => Ok(()),
                false => Err(format!("is {actual:?}, not {expected:?}")),
            }
        });
    report.check_all("Sobol's points", verdicts);
}

#[cfg(test)]
mod tests {
    use harness::testing::{checks_notice, failed_checks};
    use rand::RngExt;

    use super::*;

    fn random_points(seed: u64) -> impl Iterator<Item = [f64; 2]> {
        let mut rng = harness::rng(seed);
        std::iter::repeat_with(move || rng.random())
    }

    fn is_hit([x, y]: [f64; 2]) -> bool {
        x.hypot(y) < 1.0
    }

    /// The checks that fail where the kernel counts `points` rightly, and then adds `extra` to one block.
    fn failures(sampling: Sampling, points: &[[f64; 2]], extra: u32) -> Vec<String> {
        let darts = Darts { count: points.len(), block_size: 32, sampling };
        let count = |run: &[[f64; 2]]| run.iter().filter(|&&point| is_hit(point)).count() as u32;
        let mut hits: Vec<u32> = points.chunks(32 * POINTS_PER_THREAD).map(count).collect();
        *hits.last_mut().unwrap() += extra;
        failed_checks(|report| darts.check::<f64>(report, &hits, points.iter().copied()))
    }

    #[test]
    fn one_hit_too_many_fails_the_recount() {
        let points: Vec<_> = random_points(1).take(5000).collect();
        assert_eq!(failures(Sampling::Random, &points, 0), [""; 0]);
        assert_eq!(failures(Sampling::Random, &points, 1), ["each block's hits"]);
    }

    #[test]
    fn a_generator_that_is_biased_by_six_standard_errors_fails_and_a_fair_one_passes() {
        let count = 10_000;
        // So many points are stuck at the origin that the misses among them come to that bias.
        let bias = 6.0 * (count as f64 * FRAC_PI_4 * (1.0 - FRAC_PI_4)).sqrt();
        let stuck = (bias / (1.0 - FRAC_PI_4)) as usize;
        let mut caught = 0;
        for seed in 0..50 {
            let fair: Vec<_> = random_points(seed).take(count).collect();
            let mut biased = fair.clone();
            biased[..stuck].fill([0.0; 2]);
            assert_eq!(failures(Sampling::Random, &fair, 0), [""; 0]);
            caught += usize::from(failures(Sampling::Random, &biased, 0) == ["pi"]);
        }
        assert!(caught >= 45, "{caught}");
    }

    #[test]
    fn a_point_that_is_not_sobols_fails() {
        let coordinates = [0.0f32, 0.5, 0.75, 0.25, 0.0, 0.5, 0.25, 0.75];
        checks_notice(&coordinates, |x| x + 1e-6, check_sobol_points);
    }

    #[test]
    fn every_start_of_sobols_sequence_is_within_its_bound() {
        let mut hits = 0;
        for (count, point) in (1..=50_000).zip(sobol_points()) {
            hits += u64::from(is_hit(point));
            let darts = Darts { count, block_size: 32, sampling: Sampling::Sobol };
            assert!(
                failed_checks(|report| darts.check_estimate(report, hits)).is_empty(),
                "{count}"
            );
        }
    }

    #[test]
    fn sobols_bound_is_under_half_a_standard_error_of_random_points() {
        let variance =
            |sampling| Darts { count: 100_000, block_size: 32, sampling }.variance_of_hits();
        let bound = allowed_errors(1) * variance(Sampling::Sobol).sqrt();
        assert!(bound < 0.5 * variance(Sampling::Random).sqrt());
    }
}
