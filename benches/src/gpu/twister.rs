//! cuRAND's MTGP32 through the safe wrapper, against the same call from C++.

use std::ffi::c_void;

use anyhow::Result;
use cuda_libraries::curand::{Generator, Pseudo};
use harness::{Sample, poisoned};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::verify;

static BASELINE: Baseline =
    Baseline::new(include_str!("../../baselines/twister.cu"), &["-lcurand"]);

type Prepare = unsafe extern "C" fn(u64, *mut c_void) -> i32;
type Generate = unsafe extern "C" fn(u64, usize) -> i32;
type Release = unsafe extern "C" fn() -> i32;

const SEED: u64 = 777;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(Sample::without_kernels("bench"), device, "the same in CUDA C++")?;
    let Contest { gpu, stream, .. } = &contest;
    let generator = Generator::pseudo(gpu, Pseudo::Mtgp32, SEED)?;
    // SAFETY: these are their types in `twister.cu`.
    let (prepare, generate, release): (Prepare, Generate, Release) = unsafe {
        let prepare = BASELINE.function("prepare", gpu)?;
        (prepare, BASELINE.function("generate", gpu)?, BASELINE.function("release", gpu)?)
    };
    let size = contest.fit(2_400_000, |count| 8 * count)?;
    let mut ours = poisoned::<f32>(size.actual)?;
    let theirs = poisoned::<f32>(size.actual)?;

    // SAFETY: the stream outlives the baseline's generator.
    succeeded(unsafe { prepare(SEED, handle(stream)) })?;
    let row = simt_host::scope(|scope| {
        let ours = scope.lend(&mut ours);
        let in_rust = || Ok(generator.uniform::<f32>(scope, ours, stream)?);
        // SAFETY: the buffer has that many elements, and `time` waits for the stream.
        let in_cpp = || succeeded(unsafe { generate(address(&theirs), theirs.len()) });
        Ok(contest.time("mersenne_twister", size, in_rust, in_cpp)?)
    })?;
    // SAFETY: its work has ended.
    succeeded(unsafe { release() })?;

    // Both have made as many calls from the same seed.
    let theirs = theirs.as_host_vec()?;
    verify("our", &ours, |i, number| number == theirs[i])?;
    Ok(vec![row])
}
