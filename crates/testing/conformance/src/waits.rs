//! Waits that end, and that no device may take for a hang.

use cust::prelude::*;
use harness::{LaunchConfig, Result};
use kernels::waits;

use crate::Suite;

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    // CUDA promises no order among blocks, but one small block leaves every GPU room for the rest.
    for (name, counts_tries) in
        [("a wait for later blocks", 0u32), ("a busy wait for later blocks", 1)]
    {
        let mut cells = DeviceBuffer::<u32>::zeroed(3)?;
        let shape = LaunchConfig::new(1000, 1);
        suite.launch(waits::first_waits_for_all, shape, (counts_tries, &mut cells))?;
        suite.report.check_eq(name, cells.as_host_vec()?[1], 999);
    }

    let mut cells = DeviceBuffer::<u32>::zeroed(2)?;
    suite.launch(waits::long_count, LaunchConfig::new(1, 32), (1u32 << 16, &mut cells))?;
    suite.expect("a long loop of atomics", &cells, |i| [0, 1 << 21][i])
}
