//! Parameters beyond numbers and views, generic kernels, and a stack of a chosen size.

use cust::prelude::*;
use harness::{LaunchConfig, Result, poisoned};
use kernels::parameters::{self, Job, Sink};
use simt::math::Float;
use simt::{Kernel, View2d, View3d, ViewMut2d, ViewMut3d};

use crate::Suite;

type JobBetweenFlags<T> = (bool, Job<T>, bool);

pub(crate) fn run(suite: &mut Suite<'_>) -> Result<()> {
    struct_of_views(suite, parameters::run_job::<f32>, [true, false, true])?;
    struct_of_views(suite, parameters::run_job::<f64>, [false, true, false])?;
    shaped_views(suite)?;
    generic_sums(suite)?;

    let mut out = poisoned(1)?;
    suite.launch(parameters::recurse, LaunchConfig::new(1, 1), (19u32, &mut out))?;
    suite.expect("recursion through 20 KiB of stack", &out, |_| 190)
}

fn struct_of_views<T: Float>(
    suite: &mut Suite<'_>,
    kernel: fn() -> Kernel<JobBetweenFlags<T>>,
    [double, negate, last]: [bool; 3],
) -> Result<()> {
    let input =
        DeviceBuffer::from_slice(&(0..12u8).map(|i| T::from(i.into())).collect::<Vec<_>>())?;
    let mut sums = poisoned::<T>(12)?;
    let mut flags = poisoned::<T>(12)?;
    let sink = Sink::args(&mut sums, ViewMut2d::args(&mut flags, [4, 3]));
    suite.launch(
        kernel,
        LaunchConfig::new(1, 12),
        (double, Job::args(negate, &input, 200u8, sink), last),
    )?;

    let bias = if negate { -200.0 } else { 200.0 };
    let factor = if double { 2.0 } else { 1.0 };
    let name = kernel().name();
    suite.expect(&format!("a struct of views in {name}"), &sums, |i| {
        T::from((i as f32 + bias) * factor)
    })?;
    suite.expect(&format!("a bool after it in {name}"), &flags, |_| T::from(last.into()))
}

fn shaped_views(suite: &mut Suite<'_>) -> Result<()> {
    let input = DeviceBuffer::from_slice(&(0..210u32).collect::<Vec<_>>())?;
    let mut output = poisoned::<u32>(210)?;
    let config = LaunchConfig::new((3, 2), (8, 8));
    let arguments = (View2d::args(&input, [21, 10]), ViewMut2d::args(&mut output, [10, 21]));
    suite.launch(parameters::transpose, config, arguments)?;
    suite.expect("2D views", &output, |i| (i % 10 * 21 + i / 10) as u32)?;

    let arguments = (View2d::args(&input, [21, 11]), ViewMut2d::args(&mut output, [10, 21]));
    // SAFETY: the kernel is safe, and `input` and `output` are separate buffers.
    let result = unsafe { suite.launch_unchecked(parameters::transpose, config, arguments) };
    let refusal = result.map_err(|error| error.to_string());
    let expected =
        "launching `transpose`: a buffer of 210 elements is too short for the size [21, 11]";
    suite.report.check_eq("a size that the buffer lacks is refused", refusal, Err(expected.into()));

    let mut output = poisoned::<u32>(60)?;
    let arguments = (View3d::args(&input, [7, 6, 5]), ViewMut3d::args(&mut output, [5, 4, 3]));
    suite.launch(parameters::peel, LaunchConfig::new(1, (5, 4, 3)), arguments)?;
    suite.expect("3D views", &output, |i| {
        ((3 - i / 20) * 42 + (i / 5 % 4 + 1) * 7 + i % 5 + 1) as u32
    })
}

fn generic_sums(suite: &mut Suite<'_>) -> Result<()> {
    let config = LaunchConfig::new(1, 100);
    let bytes = DeviceBuffer::from_slice(&(101..=200u8).collect::<Vec<_>>())?;
    let mut total = poisoned(1)?;
    suite.launch(parameters::widening_sum::<u8, u32>, config, (&bytes, &mut total))?;
    suite.expect("a generic kernel on integers", &total, |_| 15050)?;

    let floats =
        DeviceBuffer::from_slice(&(0..100).map(|i| (i + (1 << 23)) as f32).collect::<Vec<_>>())?;
    let mut total = poisoned(1)?;
    suite.launch(parameters::widening_sum::<f32, f64>, config, (&floats, &mut total))?;
    suite.expect("the same kernel on floats", &total, |_| 838_860_800.0 + 4950.0)
}
