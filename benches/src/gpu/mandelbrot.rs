//! `mandelbrot`'s first pass against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::Result;
use harness::{LaunchConfig, poisoned, sample};
use mandelbrot_kernels::{self as kernels, ESCAPE, Number, Plane, TILE};
use simt::{Kernel, ViewMut2d};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::verify;

static MANDELBROT: Baseline = Baseline::new(include_str!("../../baselines/mandelbrot.cu"), &[]);

type Counter<T> = fn() -> Kernel<(Plane<T>, ViewMut2d<u32>)>;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("mandelbrot"), device, "the original's algorithm")?;
    Ok(vec![
        race(&contest, "mandelbrot", kernels::count_all::<f32>)?,
        race(&contest, "mandelbrot_f64", kernels::count_all::<f64>)?,
    ])
}

fn race<T: Number + Sync>(
    contest: &Contest,
    case: &'static str,
    counter: Counter<T>,
) -> Result<Row> {
    let stream = &contest.stream;
    let size = contest.fit(4096 * 4096, |pixels| 8 * pixels)?;
    let side = size.actual.isqrt();
    // SAFETY: this is its signature in the source.
    let baseline: unsafe extern "C" fn(i32, f64, f64, f64, i32, u64, *mut c_void) -> i32 =
        unsafe { MANDELBROT.function("mandelbrot", &contest.gpu) }?;
    let kernel = contest.gpu.kernel(counter)?;

    let corner @ [left, top] = [-2.1, 1.6];
    let spacing = 3.2 / side as f64;
    let plane = Plane {
        corner: corner.map(T::nearest),
        spacing: T::nearest(spacing),
        seed: [T::exactly(0.0); 2],
        is_julia: 0,
        limit: 512,
    };
    let mut ours = poisoned(side * side)?;
    let theirs = poisoned::<u32>(side * side)?;
    let is_double = i32::from(size_of::<T>() == size_of::<f64>());
    // SAFETY: the output has a count for each pixel, and `time` waits for the stream.
    let launch_theirs = || unsafe {
        succeeded(baseline(
            is_double,
            left,
            top,
            spacing,
            side as i32,
            address(&theirs),
            handle(stream),
        ))
    };
    let row = simt_host::scope(|scope| {
        let counts = scope.lend(&mut ours);
        let config = LaunchConfig::covering_2d([side, side], TILE);
        let launch_ours = || {
            let arguments = (plane, ViewMut2d::args(counts, [side, side]));
            Ok(scope.launch(&kernel, config, stream, arguments)?)
        };
        Ok(contest.time(case, size, launch_ours, launch_theirs)?)
    })?;

    let is_right = |i: usize, count: u32| {
        let (start, c) = plane.start([(i % side) as u32, (i / side) as u32]);
        let orbit = std::iter::successors(Some(start), |&z| Some(kernels::iterate(z, c)));
        let lasted = orbit.take(plane.limit as usize).take_while(|[x, y]| x.is_within(*y, ESCAPE));
        count as usize == lasted.count()
    };
    verify("our", &ours, is_right)?;
    verify("the baseline's", &theirs, is_right)?;
    Ok(row)
}
