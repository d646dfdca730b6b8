//! The device heap.

use harness::{LaunchConfig, Result, poisoned};
use kernels::{boxes, launches};

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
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

    let (last_len, last_sum) =
        if suite.provokes_errors { (1usize << 37, 0) } else { (96, 96 * 97 / 2) };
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
