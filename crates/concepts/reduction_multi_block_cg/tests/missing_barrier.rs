//! Runs the sample's real kernel source with its `sync_threads()` deleted.

// The kernel source says `simt`. Here that is this crate: the real one, with a barrier that does nothing.
extern crate self as simt;
extern crate simt as real;

#[doc(hidden)]
pub use real::*;

#[doc(hidden)]
pub mod prelude {
    pub use real::prelude::*;

    pub mod thread {
        pub use real::thread::*;

        pub fn sync_threads() {}
    }
}

#[allow(unused_attributes, unused_imports, unreachable_pub, dead_code)]
#[path = "../../../../kernels/concepts/reduction_multi_block_cg/src/lib.rs"]
mod kernels;

use cust::prelude::*;
use harness::{Gpu, Report, Result};

fn sum_ones((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
    let input = DeviceBuffer::from_slice(&[1.0; 10_000])?;
    let mut partials = harness::poisoned(4)?;
    let mut total = harness::poisoned(1)?;
    let kernel = gpu.kernel(kernels::sum_tuned)?;
    let config = LaunchConfig::new(4, 128);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    kernel.run_cooperative(config, &stream, (&input, &mut partials, &mut total))?;
    report.check_eq("sum", total.as_host_vec()?[0], 10_000.0);
    Ok(())
}

/// The test starts itself again as the broken sample, since a process has one driver.
fn main() -> std::process::ExitCode {
    if std::env::args().any(|word| word == "--device") {
        return harness::Sample::cpu_only("missing_barrier").run(sum_ones);
    }
    let broken = harness::testing::Binary::new(std::env::current_exe().unwrap());
    for _ in 0..10 {
        broken.refuses("", "NaN, not 10000.0");
        let run = broken.refuses("--check", "shared memory");
        assert!(run.reason().contains("reduction_multi_block_cg/src/lib.rs:"), "{}", run.reason());
    }
    std::process::ExitCode::SUCCESS
}
