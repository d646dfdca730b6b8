//! Launches from kernels.

use conformance_children::{Mixed, bisect, parent, streams};
use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use simt::LaunchError;

use crate::Suite;
use crate::memory::{ECHO, mixed};

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    suite.with_module(simt_host::embed!("conformance_children"), cases)
}

fn cases(suite: &mut Suite<'_>) -> Result<()> {
    let mut depths = poisoned(63)?;
    suite.launch(bisect, LaunchConfig::new(1, 2), (0u32, &mut depths))?;
    suite.expect("launches nested six deep", &depths, |i| 5 - (i + 1).trailing_zeros())?;

    let (last_threads, last_error) = match suite.provokes_errors {
        true => (2000u32, LaunchError::INVALID_CONFIGURATION.code()),
        false => (1024, 0),
    };
    let mut echo = poisoned(2)?;
    let mut digits = poisoned::<u32>(7)?;
    let mut number = poisoned(1)?;
    let mut error = poisoned(1)?;
    suite.launch(
        parent,
        LaunchConfig::new(1, 1),
        (for_child(mixed(4)), last_threads, &mut echo, &mut digits, &mut number, &mut error),
    )?;
    suite.expect("a child's arguments", &echo, |i| for_child([mixed(4), ECHO][i]))?;
    suite.expect("children run in order", &number, |_| 1_234_567)?;
    suite.expect(&format!("a child of {last_threads} threads"), &error, |_| last_error)?;

    let digits = DeviceBuffer::from_slice(&[1u32, 2, 3, 4])?;
    let mut results = DeviceBuffer::<u32>::zeroed(9)?;
    let mut seen = poisoned(9)?;
    suite.launch(streams, LaunchConfig::new(1, 1), (&digits, &mut results, &mut seen))?;
    suite
        .expect("device streams and a tail launch", &seen, |i| [1234, 4321, 2, 1, 2, 0, 2, 1, 2][i])
}

/// The same value, as the children's crate declares it.
fn for_child(value: kernels::memory::Mixed) -> Mixed {
    let kernels::memory::Mixed { wide, float, short, bytes, tail } = value;
    Mixed { wide, float, short, bytes, tail }
}
