//! What a safe launch costs the host, against `<<<…>>>` in CUDA C++.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{LaunchConfig, poisoned, sample};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};
use crate::data::{random, verify};

static BASELINE: Baseline = Baseline::new(include_str!("../../baselines/launch.cu"), &[]);

type Launches = unsafe extern "C" fn(u64, u64, u64, usize, usize, bool, *mut c_void) -> i32;

/// One warp's worth, so that the kernel does almost nothing.
const ELEMENTS: usize = 32;

/// When the host waits for the device.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wait {
    AfterEach,
    AtTheEnd,
}

pub(crate) fn run(wait: Wait, device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("vector_add"), device, "the same in CUDA C++")?;
    let stream = &contest.stream;
    let launches = Size::calls(1000);
    let a: Vec<f32> = random(ELEMENTS, 1);
    let b: Vec<f32> = random(ELEMENTS, 2);
    let device_a = DeviceBuffer::from_slice(&a)?;
    let device_b = DeviceBuffer::from_slice(&b)?;
    let mut ours = poisoned::<f32>(ELEMENTS)?;
    let theirs = poisoned::<f32>(ELEMENTS)?;

    let add = contest.gpu.kernel(vector_add_kernels::add)?;
    let config = LaunchConfig::new(1, ELEMENTS as u32);
    let run_ours = || {
        match wait {
            Wait::AfterEach => {
                for _ in 0..launches.actual {
                    add.run(config, stream, (&device_a, &device_b, &mut ours))?;
                }
            }
            Wait::AtTheEnd => simt_host::scope(|scope| {
                let sums = scope.lend(&mut ours);
                for _ in 0..launches.actual {
                    scope.launch(&add, config, stream, (&device_a, &device_b, sums))?;
                }
                Ok(())
            })?,
        }
        Ok(())
    };

    // SAFETY: that is its type in `launch.cu`.
    let in_cpp: Launches = unsafe { BASELINE.function("launches", &contest.gpu)? };
    let run_theirs = || {
        // SAFETY: all three buffers have that many elements, and it waits before it returns.
        succeeded(unsafe {
            in_cpp(
                address(&device_a),
                address(&device_b),
                address(&theirs),
                ELEMENTS,
                launches.actual,
                wait == Wait::AfterEach,
                handle(stream),
            )
        })
    };

    let case = if wait == Wait::AfterEach { "launch" } else { "launch_queued" };
    let row = contest.time_on_host(case, launches, run_ours, run_theirs)?;
    verify("our", &ours, |i, sum| sum == a[i] + b[i])?;
    verify("the baseline's", &theirs, |i, sum| sum == a[i] + b[i])?;
    Ok(vec![row])
}
