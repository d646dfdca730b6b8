//! Launches from kernels, and the device heap.

use harness::{LaunchConfig, Result, poisoned};
use kernels::launches;
use simt::LaunchError;

use crate::Suite;
use crate::memory::{ECHO, mixed};

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    let mut depths = poisoned(63)?;
    suite.launch(launches::bisect, LaunchConfig::new(1, 2), (0u32, &mut depths))?;
    suite.expect("launches nested six deep", &depths, |i| 5 - (i + 1).trailing_zeros())?;

    let (last_threads, last_error, last_len, last_sum) = match suite.provokes_errors {
        true => (2000u32, LaunchError::INVALID_CONFIGURATION.code(), 1usize << 37, 0),
        false => (1024, 0, 96, 96 * 97 / 2),
    };
    let (mut echo, mut digits, mut number, mut error) =
        (poisoned(2)?, poisoned::<u32>(7)?, poisoned(1)?, poisoned(1)?);
    suite.launch(
        launches::parent,
        LaunchConfig::new(1, 1),
        (mixed(4), last_threads, &mut echo, &mut digits, &mut number, &mut error),
    )?;
    suite.expect("a child's arguments", &echo, |i| [mixed(4), ECHO][i])?;
    suite.expect("children run in order", &number, |_| 1_234_567)?;
    suite.expect(&format!("a child of {last_threads} threads"), &error, |_| last_error)?;

    let (mut pointers, mut sums) = (poisoned(96)?, poisoned(96)?);
    suite.launch(launches::allocate, LaunchConfig::new(2, 48), (last_len, &mut pointers))?;
    suite.launch(launches::sum_and_free, LaunchConfig::new(3, 32), (&pointers, &mut sums))?;
    suite.expect("the device heap", &sums, |i| {
        if i == 95 { last_sum } else { (1..=i as u64 + 1).sum() }
    })
}
