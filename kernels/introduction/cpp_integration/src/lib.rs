//! The structs that host and device share, and the kernel that works on them.
//!
//! They are defined once, here. `repr(C)` gives them the same layout on both sides, and deriving
//! `Element` refuses a struct with padding, or with a field that is not plain data.
#![no_std]

use simt::prelude::*;

/// A billiard table with no friction and no pockets. One corner is at `[0, 0]`.
#[derive(Clone, Copy, Debug, Element)]
#[repr(C)]
pub struct Table {
    /// The opposite corner, in millimetres.
    pub size: [i32; 2],
}

/// A ball. It bounces off the cushions, and passes through other balls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Ball {
    /// In millimetres.
    pub position: [i32; 2],
    /// In millimetres for each step.
    pub velocity: [i32; 2],
    /// How often it has met a cushion.
    pub bounces: u32,
}

/// Rolls each ball for `steps` steps. A struct can be an element of a buffer, or an argument itself.
#[kernel]
pub fn roll(table: Table, steps: u32, before: View<Ball>, after: ViewMut<Ball>) {
    let i = thread::index_1d();
    if i < before.len() {
        let ball = before.get(i);
        let [mut x, mut y] = ball.position;
        let [mut dx, mut dy] = ball.velocity;
        let mut bounces = ball.bounces;
        for _ in 0..steps {
            let met = step(&mut x, &mut dx, table.size[0]) + step(&mut y, &mut dy, table.size[1]);
            bounces = bounces.saturating_add(met);
        }
        after.set(i, Ball { position: [x, y], velocity: [dx, dy], bounces });
    }
}

/// Moves along one axis, and gives the number of bounces: 0 or 1.
#[inline(always)]
fn step(position: &mut i32, velocity: &mut i32, size: i32) -> u32 {
    *position += *velocity;
    let cushion = match *position {
        ..0 => 0,
        beyond if beyond > size => size,
        _ => return 0,
    };
    *position = 2 * cushion - *position;
    *velocity = -*velocity;
    1
}
