//! Each function uploads a plane, launches one kernel, and gives its result and its median time.

use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::{Number, Row, SIDE, Step};
use simt::{Element, Kernel, View, View2d, ViewMut2d};
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
use simt_host::{Lent, Scope, Timer};

use crate::plane::Plane;
use crate::reference::Direction;
use crate::table::Table;

type Factorised<T> = fn() -> Kernel<(View2d<T>, bool, ViewMut2d<T>)>;
type Quantiser<T> = fn() -> Kernel<(View2d<T>, View<[Step; SIDE]>, ViewMut2d<T>)>;

pub(crate) fn by_matrix(
    gpu: &Gpu,
    input: &Plane<f32>,
    direction: Direction,
) -> Result<(Plane<f32>, Duration)> {
    let size = input.size;
    gpu.set_constant(
        kernels::MATRIX,
        &direction.matrix().map(|row| row.map(|entry| entry as f32)),
    )?;
    let array = Array::flat(size, &input.values)?;
    let texture = Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;
    let kernel = gpu.kernel(kernels::by_matrix)?;
    let config = LaunchConfig::covering_2d(size, [SIDE as u32; 2]);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut output = harness::poisoned(size[0] * size[1])?;
    let time = median_time(gpu, &stream, &mut output, |scope, output| {
        scope.launch(&kernel, config, &stream, (&texture, ViewMut2d::args(output, size)))
    })?;
    Ok((Plane { size, values: output.as_host_vec()? }, time))
}

pub(crate) fn factorised<T: Number>(
    gpu: &Gpu,
    kernel: Factorised<T>,
    input: &Plane<T>,
    direction: Direction,
) -> Result<(Plane<T>, Duration)> {
    let size = input.size;
    let input = DeviceBuffer::from_slice(&input.values)?;
    let is_inverse = matches!(direction, Direction::Inverse);
    let kernel = gpu.kernel(kernel)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut output = harness::poisoned(size[0] * size[1])?;
    let time = median_time(gpu, &stream, &mut output, |scope, output| {
        let arguments = (View2d::args(&input, size), is_inverse, ViewMut2d::args(output, size));
        scope.launch(&kernel, kernels::thread_for_each_line(size), &stream, arguments)
    })?;
    Ok((Plane { size, values: output.as_host_vec()? }, time))
}

pub(crate) fn quantise<T: Number>(
    gpu: &Gpu,
    kernel: Quantiser<T>,
    input: &Plane<T>,
    table: Table,
) -> Result<(Plane<T>, Duration)> {
    let size = input.size;
    let input = DeviceBuffer::from_slice(&input.values)?;
    let steps = DeviceBuffer::from_slice(&table.steps())?;
    let kernel = gpu.kernel(kernel)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut output = harness::poisoned(size[0] * size[1])?;
    let time = median_time(gpu, &stream, &mut output, |scope, output| {
        let arguments = (View2d::args(&input, size), &steps, ViewMut2d::args(output, size));
        scope.launch(&kernel, LaunchConfig::covering_2d(size, [32, 8]), &stream, arguments)
    })?;
    Ok((Plane { size, values: output.as_host_vec()? }, time))
}

pub(crate) fn round_trip(
    gpu: &Gpu,
    pixels: &Plane<u8>,
    table: Table,
) -> Result<(Plane<u8>, Duration)> {
    let rows: Vec<Row> = pixels.values.as_chunks().0.iter().copied().map(Row).collect();
    let size = [pixels.size[0] / SIDE, pixels.size[1]];
    let rows = DeviceBuffer::from_slice(&rows)?;
    let steps = DeviceBuffer::from_slice(&table.steps())?;
    let kernel = gpu.kernel(kernels::round_trip)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut output = harness::poisoned::<Row>(rows.len())?;
    let time = median_time(gpu, &stream, &mut output, |scope, output| {
        let arguments = (View2d::args(&rows, size), &steps, ViewMut2d::args(output, size));
        scope.launch(&kernel, kernels::thread_for_each_block(pixels.size), &stream, arguments)
    })?;
    let values = output.as_host_vec()?.into_iter().flat_map(|row| row.0).collect();
    Ok((Plane { size: pixels.size, values }, time))
}

/// Calls `launch` several times, to fill `output`.
fn median_time<'env, T: Element>(
    gpu: &Gpu,
    stream: &Stream,
    output: &'env mut DeviceBuffer<T>,
    launch: impl for<'scope> Fn(&Scope<'scope, 'env>, Lent<'scope, T>) -> simt_host::Result<()>,
) -> Result<Duration> {
    let mut timer = Timer::new(stream);
    simt_host::scope(|scope| {
        let output = scope.lend(output);
        (0..gpu.default_size(11, 1)).try_for_each(|_| timer.time(|| launch(scope, output)))
    })?;
    Ok(timer.median()?)
}
