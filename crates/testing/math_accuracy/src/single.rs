//! The sweep over `f32`. The kernel measures the errors itself, and keeps each function's worst.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result};
use kernels::single::{ROWS, sweep};

pub(crate) fn run(gpu: &Gpu, stream: &Stream, report: &mut Report) -> Result<()> {
    // A prime step reaches all patterns of the low bits. A power of two reaches the zeros and infinities.
    let steps: &[u32] = gpu.default_size(&[1], &[20_011, 1 << 21]);
    let config = LaunchConfig::new(gpu.default_size(1 << 14, 8), 128);
    let sweep = gpu.kernel(sweep)?;
    let mut worst = DeviceBuffer::<u64>::zeroed(ROWS.len())?;
    for row in 0..ROWS.len() as u32 {
        for &step in steps {
            sweep.run(config, stream, (row, step, &mut worst))?;
        }
    }

    let mut table = Vec::new();
    let mut verdicts = Vec::new();
    for (row, worst) in ROWS.iter().zip(worst.as_host_vec()?) {
        let error = f32::from_bits((worst >> 32) as u32);
        let argument = f32::from_bits(worst as u32);
        // The correctly rounded result is itself up to half an ulp from the true one.
        let is_within = error <= row.bound + 0.5;
        verdicts.push(if is_within {
            Ok(())
        } else {
            Err(format!("`{}` is {error} off at {argument:e}", row.name))
        });
        table.push([
            row.name.into(),
            format!("{error:.2}"),
            row.bound.to_string(),
            format!("{argument:e}"),
        ]);
    }
    report.table(["f32", "worst error", "bound", "at"], table);
    report.check_all("f32 functions", verdicts);
    Ok(())
}
