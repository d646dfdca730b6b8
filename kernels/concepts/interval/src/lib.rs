//! Encloses the real roots of polynomials, with a thread for each polynomial.
//!
//! A step of the search turns one interval into none, one or two. The three kernels differ only in
//! where they keep the intervals that are waiting.
#![no_std]

mod interval;
mod search;

use arrayvec::ArrayVec;
pub use interval::Interval;
use search::Search;
pub use search::{Enclosure, Goal};
use simt::prelude::*;
use simt::{View2d, ViewMut2d};

/// The largest magnitude of a bound of the range.
pub const MOST_BOUND: f64 = 1e6;
/// The smallest tolerance.
pub const LEAST_TOLERANCE: f64 = 1e-12;

/// Each step halves an interval, and 61 steps take the widest range to the least tolerance.
const DEPTH: usize = 64;

/// Registers cannot be indexed by a variable, so this is in *local memory*: the thread's own part of
/// global memory, which the L1 cache holds while it is in use.
type Stack = ArrayVec<Interval, DEPTH>;

fn push_unless_empty(stack: &mut Stack, x: Interval) {
    if !x.is_empty() {
        // `push` would format its panic message, and so bring `core::fmt` into the kernel.
        let has_room = stack.try_push(x).is_ok();
        assert!(has_room, "the stack of intervals is full");
    }
}

/// Every interval goes through the stack.
///
/// Row `k` of `coefficients` has the factors of `x^k`. Each polynomial's enclosures go down its column
/// from left to right, and their number goes to `counts`.
#[kernel]
pub fn with_stack(
    coefficients: View2d<f64>,
    goal: Goal,
    enclosures: ViewMut2d<Enclosure>,
    counts: ViewMut<u32>,
) {
    let Some(mut search) = Search::new(coefficients, goal, enclosures) else { return };
    let mut waiting = Stack::new();
    push_unless_empty(&mut waiting, goal.range);
    while let Some(x) = waiting.pop() {
        let [left, right] = search.visit(x);
        push_unless_empty(&mut waiting, right);
        push_unless_empty(&mut waiting, left);
    }
    counts.set(thread::index_1d(), search.finish());
}

/// The next interval stays in registers. The stack is used only when a step leaves two.
#[kernel]
pub fn with_top_in_registers(
    coefficients: View2d<f64>,
    goal: Goal,
    enclosures: ViewMut2d<Enclosure>,
    counts: ViewMut<u32>,
) {
    let Some(mut search) = Search::new(coefficients, goal, enclosures) else { return };
    let mut waiting = Stack::new();
    let mut next = Some(goal.range);
    while let Some(x) = next {
        let [left, right] = search.visit(x);
        next = if !left.is_empty() {
            push_unless_empty(&mut waiting, right);
            Some(left)
        } else if !right.is_empty() {
            Some(right)
        } else {
            waiting.pop()
        };
    }
    counts.set(thread::index_1d(), search.finish());
}

/// The call stack holds the intervals. The driver cannot know how deep it grows, so `stack` says it.
#[kernel(stack = 8192)]
pub fn with_recursion(
    coefficients: View2d<f64>,
    goal: Goal,
    enclosures: ViewMut2d<Enclosure>,
    counts: ViewMut<u32>,
) {
    let Some(mut search) = Search::new(coefficients, goal, enclosures) else { return };
    descend(&mut search, goal.range);
    counts.set(thread::index_1d(), search.finish());
}

fn descend(search: &mut Search, x: Interval) {
    let [left, right] = visit_in_own_frame(search, x);
    if !left.is_empty() {
        descend(search, left);
    }
    if !right.is_empty() {
        descend(search, right);
    }
}

/// A function saves the registers that it uses in its stack frame, and a step uses many. Inlined in
/// `descend`, it would add some 250 bytes to every level of the recursion.
#[inline(never)]
fn visit_in_own_frame(search: &mut Search, x: Interval) -> [Interval; 2] {
    search.visit(x)
}
