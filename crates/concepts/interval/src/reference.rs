//! Finds the roots with no interval arithmetic: by changes of sign, in twice the precision of an `f64`.
//!
//! A proved enclosure is a few units in the last place wide, so one that was rounded the wrong way
//! misses its root, and fails.

use std::cmp::Ordering;

use kernels::{Enclosure, Goal, Interval};
use rayon::prelude::*;

use crate::Polynomials;

/// For each polynomial, a bracket of neighbouring floats around each of its roots in `range`.
pub(crate) fn roots_of_each(polynomials: &Polynomials, range: Interval) -> Vec<Vec<Interval>> {
    (0..polynomials.len()).into_par_iter().map(|i| roots(polynomials.get(i), range)).collect()
}

/// Every root must be in an enclosure, and a proved enclosure must be narrow and have a root.
pub(crate) fn check(
    polynomial: &[f64],
    roots: &[Interval],
    enclosures: &[Enclosure],
    goal: Goal,
) -> Result<(), String> {
    for root in roots {
        let holds = |Enclosure { interval, .. }: &Enclosure| {
            interval.lower <= root.upper && root.lower <= interval.upper
        };
        if !enclosures.iter().any(holds) {
            return Err(format!("has lost the root {:?}", root.lower));
        }
    }
    for Enclosure { interval, .. } in enclosures.iter().filter(|each| each.is_proved != 0) {
        let signs = [interval.lower, interval.upper].map(|bound| sign(polynomial, bound));
        if signs[0] == signs[1] && signs[0].is_ne() {
            return Err(format!("has no change of sign in {interval:?}"));
        }
        if !is_narrow(*interval, goal) {
            return Err(format!("has the wide enclosure {interval:?}"));
        }
    }
    Ok(())
}

/// The generated quadratics' roots have a closed form. Each enclosure must lie close around one.
pub(crate) fn check_quadratic(
    quadratic: &[f64],
    enclosures: &[Enclosure],
    goal: Goal,
) -> Result<(), String> {
    let half = -quadratic[1] / 2.0;
    let larger = half + ((half - 1.0) * (half + 1.0)).sqrt();
    let is_double = larger == 1.0;

    // Within this distance of the double root, rounding hides the polynomial's sign.
    let blur = if is_double { 4.0 * f64::EPSILON.sqrt() } else { 0.0 };
    let reach = 4.0 * goal.margin(larger) + blur;
    for Enclosure { interval, is_proved } in enclosures {
        let is_around =
            |root: f64| root - reach <= interval.lower && interval.upper <= root + reach;
        if !is_around(larger) && !is_around(1.0 / larger) {
            return Err(format!("has {interval:?}, far from {larger} and from its reciprocal"));
        }
        let are_apart = larger - 1.0 > 4.0 * reach;
        if is_double && *is_proved != 0 || are_apart && *is_proved != 1 {
            return Err(format!("has the wrong claim for {interval:?}"));
        }
    }
    Ok(())
}

fn is_narrow(interval: Interval, goal: Goal) -> bool {
    // Finds that are close together are joined, so there can be several margins in one.
    interval.width() <= 64.0 * goal.margin(interval.lower)
}

/// Between two roots of its derivative a polynomial is monotonic, and so has at most one root.
fn roots(polynomial: &[f64], range: Interval) -> Vec<Interval> {
    if polynomial.iter().all(|&coefficient| coefficient == 0.0) {
        return Vec::new();
    }
    let powers = (1..polynomial.len()).rev();
    let derivative: Vec<_> = polynomial.iter().zip(powers).map(|(c, k)| c * k as f64).collect();

    let mut ends = vec![range.lower];
    ends.extend(roots(&derivative, range).iter().map(|turn| turn.upper));
    ends.push(range.upper);

    let exact = ends.iter().filter(|&&end| sign(polynomial, end).is_eq());
    let mut found: Vec<_> = exact.map(|&end| Interval::new(end, end)).collect();
    found.extend(ends.windows(2).filter_map(|ends| bisect(polynomial, ends[0], ends[1])));
    found.sort_by(|a, b| a.lower.total_cmp(&b.lower));
    found
}

fn bisect(polynomial: &[f64], mut lower: f64, mut upper: f64) -> Option<Interval> {
    /// Floats are dense around 0. This stops before the powers of `x` underflow.
    const NARROWEST: f64 = 1e-24;
    let on_left = sign(polynomial, lower);
    if on_left.is_eq() || sign(polynomial, upper) != on_left.reverse() {
        return None;
    }
    while lower.next_up() < upper && upper - lower > NARROWEST {
        let middle = lower.midpoint(upper);
        if sign(polynomial, middle) == on_left { lower = middle } else { upper = middle }
    }
    Some(Interval::new(lower, upper))
}

/// The compensated Horner scheme: the exact error of each operation is carried along in a second sum.
fn sign(polynomial: &[f64], x: f64) -> Ordering {
    let mut sum = 0.0f64;
    let mut correction = 0.0;
    for &coefficient in polynomial {
        let product = sum * x;
        let product_error = sum.mul_add(x, -product);
        sum = product + coefficient;
        let added = sum - product;
        let sum_error = (product - (sum - added)) + (coefficient - added);
        correction = correction * x + (product_error + sum_error);
    }
    (sum + correction).partial_cmp(&0.0).unwrap_or(Ordering::Greater)
}
