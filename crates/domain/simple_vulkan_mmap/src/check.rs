//! Holds what Vulkan saw against the host's own arithmetic.

use std::f64::consts::PI;

use harness::Report;
use simt::random::Philox;

/// One frame's points and flags as Vulkan read them, and the hits that the kernel counted.
pub(crate) struct Throw {
    pub(crate) points: Vec<[f32; 2]>,
    pub(crate) flags: Vec<u32>,
    pub(crate) hits: u32,
}

/// Nearer to the circle than this, rounding to `f32` decides a point's flag.
const RIM: f64 = 2e-7;

/// A right estimate is further off than this many standard errors in two runs of a billion.
const STANDARD_ERRORS: f64 = 6.0;

/// `throws` are the first ones, in order.
pub(crate) fn throws(report: &mut Report, throws: &[Throw], seed: u64) {
    // Each frame has a stream of its own, so a turn out of order would leave another frame's points.
    let mut points = Vec::<[f32; 2]>::new();
    let mut expected = Vec::new();
    for (number, throw) in (0..).zip(throws) {
        let mut random = Philox::new(seed, number);
        let mut coordinate = || 2.0 * random.uniform_f32() - 1.0;
        expected.extend(throw.points.iter().map(|_| [coordinate(), coordinate()]));
        points.extend(&throw.points);
    }
    report.check_each("the first frames' points", &points, |i| expected[i]);

    let flags = throws.iter().flat_map(|throw| &throw.flags);
    let verdicts = flags.zip(&points).map(|(&flag, &[x, y])| {
        let radius = f64::from(x).hypot(f64::from(y));
        let is_right = flag == u32::from(radius < 1.0) || (flag <= 1 && (radius - 1.0).abs() < RIM);
        is_right.then_some(()).ok_or_else(|| format!("is {flag} at a radius of {radius}"))
    });
    report.check_all("their flags", verdicts);

    let counts = Vec::from_iter(throws.iter().map(|throw| throw.hits as usize));
    let flagged = |throw: &Throw| throw.flags.iter().filter(|&&flag| flag == 1).count();
    report.check_each("their counts of hits", &counts, |i| flagged(&throws[i]));
}

/// Each dart hits with the probability π/4, so the hits have a binomial distribution.
pub(crate) fn estimate(report: &mut Report, estimate: f64, darts: f64) {
    let share = PI / 4.0;
    let standard_error = 4.0 * (share * (1.0 - share) / darts).sqrt();
    report.check_close("the estimate of pi", estimate, PI, STANDARD_ERRORS * standard_error);
}
