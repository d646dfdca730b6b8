//! One thread's search for the roots of its polynomial, by the interval Newton method.

use simt::prelude::*;
use simt::{View2d, ViewMut2d};

use crate::Interval;

/// Near a root of high multiplicity, or in a cluster of roots, few intervals can be ruled out. After
/// this many steps a search stops dividing, and reports all that is left as possible roots.
const MOST_STEPS: u32 = 100_000;

/// What is searched for.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Goal {
    /// Where to look.
    pub range: Interval,
    /// The width at which an interval is divided no further. Beyond ±1 it is relative.
    pub tolerance: f64,
}

impl Goal {
    /// The tolerance at `x`, as a distance.
    pub fn margin(self, x: f64) -> f64 {
        self.tolerance * x.abs().max(1.0)
    }
}

/// An interval that the search could not rule out.
#[derive(Clone, Copy, Debug, Default, Element)]
#[repr(C)]
pub struct Enclosure {
    /// Where it is.
    pub interval: Interval,
    /// 1 if it holds exactly one root. With 0 it may hold several, a multiple one, or none.
    pub is_proved: u64,
}

/// The state of a search. Each thread has one column of `coefficients` and one of `enclosures`, so
/// that a warp's accesses coalesce.
pub(crate) struct Search {
    equation: usize,
    coefficients: View2d<f64>,
    enclosures: ViewMut2d<Enclosure>,
    goal: Goal,
    steps: u32,
    written: usize,
    /// The latest find, which the next one may extend.
    latest: Interval,
}

impl Search {
    /// This thread's search, unless it is one of the last block's spare threads.
    #[inline(always)]
    pub(crate) fn new(
        coefficients: View2d<f64>,
        goal: Goal,
        enclosures: ViewMut2d<Enclosure>,
    ) -> Option<Self> {
        let equation = thread::index_1d();
        let latest = Interval::EMPTY;
        let search =
            Self { equation, coefficients, enclosures, goal, steps: 0, written: 0, latest };
        coefficients.contains([equation, 0]).then_some(search)
    }

    /// Gives the parts of `x` that are still to be searched, the left one first. Each is empty, or at
    /// most half as wide as `x`. Intervals must be visited from left to right.
    #[inline(always)]
    pub(crate) fn visit(&mut self, x: Interval) -> [Interval; 2] {
        self.steps += 1;
        let middle = x.middle();
        let [left, right] = self.newton(x).map(|part| part.intersection(x));

        if x.width() <= self.goal.margin(middle) || self.steps > MOST_STEPS {
            self.found(left);
            self.found(right);
            [Interval::EMPTY; 2]
        } else if left.contains(middle) && right.is_empty() {
            [Interval::new(left.lower, middle), Interval::new(middle, left.upper)]
        } else {
            [left, right]
        }
    }

    /// Writes the last enclosure, and gives the number of all.
    #[inline(always)]
    pub(crate) fn finish(mut self) -> u32 {
        self.write_latest();
        self.written as u32
    }

    /// Newton's step from the middle of `x`, with every slope that the polynomial has in `x`. By the
    /// mean value theorem, all roots in `x` are in one of the two results.
    #[inline(always)]
    fn newton(&self, x: Interval) -> [Interval; 2] {
        let middle = Interval::point(x.middle());
        let [lower, upper] = self.value(middle).divided_by(self.slope(x));
        [middle - upper, middle - lower]
    }

    /// Horner's rule.
    #[inline(always)]
    fn value(&self, x: Interval) -> Interval {
        let mut sum = self.coefficient(self.degree());
        for power in (0..self.degree()).rev() {
            sum = sum * x + self.coefficient(power);
        }
        sum
    }

    #[inline(always)]
    fn slope(&self, x: Interval) -> Interval {
        let term = |power: usize| Interval::point(power as f64) * self.coefficient(power);
        let mut sum = term(self.degree());
        for power in (1..self.degree()).rev() {
            sum = sum * x + term(power);
        }
        sum
    }

    #[inline(always)]
    fn degree(&self) -> usize {
        self.coefficients.size()[1] - 1
    }

    #[inline(always)]
    fn coefficient(&self, power: usize) -> Interval {
        Interval::point(self.coefficients.get([self.equation, power]))
    }

    /// Joins `x` to the latest find if they are close, or if there is no room for another.
    #[inline(always)]
    fn found(&mut self, x: Interval) {
        if x.is_empty() {
            return;
        }
        let is_apart = x.lower - self.latest.upper > 2.0 * self.goal.margin(x.lower);
        let has_room = self.written + 1 < self.enclosures.size()[1];
        if is_apart && has_room {
            self.write_latest();
        }
        self.latest = Interval::new(self.latest.lower.min(x.lower), self.latest.upper.max(x.upper));
    }

    /// If Newton's step maps an interval into its own interior, that holds exactly one root. The
    /// step needs some room for this, so the interval is widened first.
    #[inline(always)]
    fn write_latest(&mut self) {
        let x = core::mem::replace(&mut self.latest, Interval::EMPTY);
        if x.is_empty() {
            return;
        }
        let margin = self.goal.margin(x.middle());
        let widened = x + Interval::new(-margin, margin);
        let [image, _] = self.newton(widened);
        let is_proved =
            !image.is_empty() && widened.lower < image.lower && image.upper < widened.upper;
        let interval = if is_proved { image } else { x };
        let enclosure = Enclosure { interval, is_proved: is_proved.into() };
        self.enclosures.set([self.equation, self.written], enclosure);
        self.written += 1;
    }
}
