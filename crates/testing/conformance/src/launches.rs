//! Launches from kernels, and the device heap.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::{boxes, launches};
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
    let mut echo = poisoned(2)?;
    let mut digits = poisoned::<u32>(7)?;
    let mut number = poisoned(1)?;
    let mut error = poisoned(1)?;
    suite.launch(
        launches::parent,
        LaunchConfig::new(1, 1),
        (mixed(4), last_threads, &mut echo, &mut digits, &mut number, &mut error),
    )?;
    suite.expect("a child's arguments", &echo, |i| [mixed(4), ECHO][i])?;
    suite.expect("children run in order", &number, |_| 1_234_567)?;
    suite.expect(&format!("a child of {last_threads} threads"), &error, |_| last_error)?;

    let digits = DeviceBuffer::from_slice(&[1u32, 2, 3, 4])?;
    let mut results = DeviceBuffer::<u32>::zeroed(9)?;
    let mut seen = poisoned(9)?;
    suite.launch(launches::streams, LaunchConfig::new(1, 1), (&digits, &mut results, &mut seen))?;
    suite.expect("device streams and a tail launch", &seen, |i| {
        [1234, 4321, 2, 1, 2, 0, 2, 1, 2][i]
    })?;

    let mut rules = poisoned(80)?;
    let mut answers = poisoned(80)?;
    suite.launch(boxes::make_rules, LaunchConfig::new(2, 40), (&mut rules,))?;
    // SAFETY: `make_rules` has just filled `rules`, and this one launch has a thread for each.
    unsafe {
        suite.launch_unchecked(
            boxes::use_rules,
            LaunchConfig::new(1, 80),
            (&rules, &mut answers),
        )?
    };
    suite.expect("boxed closures across kernels", &answers, |i| {
        let i = i as u32;
        let thirds = i / 3;
        if i % 2 == 1 { 7 * i } else { 7 + i * (i + 1) / 2 - 3 * thirds * (thirds + 1) / 2 }
    })?;

    let mut pointers = poisoned(96)?;
    let mut sums = poisoned(96)?;
    suite.launch(launches::allocate, LaunchConfig::new(2, 48), (last_len, &mut pointers))?;
    let config = LaunchConfig::new(3, 32);
    // SAFETY: `allocate` has just filled `pointers`, with a `last_len` of at least 96, and this one
    // launch has a thread for each.
    unsafe { suite.launch_unchecked(launches::sum_and_free, config, (&pointers, &mut sums))? };
    suite.expect("the device heap", &sums, |i| {
        if i == 95 { last_sum } else { (1..=i as u64 + 1).sum() }
    })
}
