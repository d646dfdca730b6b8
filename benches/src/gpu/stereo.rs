//! `stereo_disparity`'s tuned kernel against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::Result;
use cust::prelude::*;
use harness::{poisoned, sample};
use rayon::prelude::*;
use simt::ViewMut2d;
use simt::simd::U8x4;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
use stereo_disparity_kernels::{self as kernels, RADIUS, Search};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};
use crate::data::{random, verify};

static STEREO: Baseline = Baseline::new(include_str!("../../baselines/stereo.cu"), &[]);

const WIDTH: usize = 640;
const SEARCH: Search = Search { min: 0, max: 16 };

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("stereo_disparity"), device, "the original's algorithm")?;
    let gpu = &contest.gpu;
    let stream = &contest.stream;
    let size = contest.fit(WIDTH * 533, |pixels| 24 * pixels)?;
    let shape = [WIDTH, size.actual / WIDTH];
    let [width, height] = shape.map(|side| side as i32);
    let len = shape[0] * shape[1];
    // SAFETY: this is its signature in the source.
    let make_texture: unsafe extern "C" fn(u64, i32, i32, &mut u64) -> i32 =
        unsafe { STEREO.function("make_texture", gpu) }?;
    // SAFETY: and this is the other function's.
    let baseline: unsafe extern "C" fn(u64, u64, i32, i32, i32, i32, u64, *mut c_void) -> i32 =
        unsafe { STEREO.function("stereo", gpu) }?;
    let kernel = gpu.kernel(kernels::match_strips)?;

    let [left, right] = [1, 2].map(|seed| {
        let colours = random::<[u8; 3]>(len, seed).into_iter();
        colours.map(|[red, green, blue]| U8x4([red, green, blue, u8::MAX])).collect::<Vec<_>>()
    });
    let pictures = [DeviceBuffer::from_slice(&left)?, DeviceBuffer::from_slice(&right)?];
    let mut textures = [0; 2];
    for (picture, texture) in pictures.iter().zip(&mut textures) {
        // SAFETY: the picture has that size, and outlives the texture's last use.
        succeeded(unsafe { make_texture(address(picture), width, height, texture) })?;
    }
    let texels = |pixels: &[U8x4]| Vec::from_iter(pixels.iter().map(|it| kernels::to_texel(it.0)));
    let left_array = Array::flat(shape, &texels(&left))?;
    let right_array = Array::flat(shape, &texels(&right))?;
    let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
    let our_left = Texture::new(&left_array, sampler)?;
    let our_right = Texture::new(&right_array, sampler)?;

    let mut ours = poisoned(len)?;
    let theirs = poisoned::<i32>(len)?;
    let launch_theirs = || {
        let [left, right] = textures;
        let Search { min, max } = SEARCH;
        // SAFETY: the output is as large as the pictures, and `time` waits for the stream.
        succeeded(unsafe {
            baseline(left, right, width, height, min, max, address(&theirs), handle(stream))
        })
    };
    let row = simt_host::scope(|scope| {
        let output = scope.lend(&mut ours);
        let launch_ours = || {
            let arguments = (&our_left, &our_right, SEARCH, ViewMut2d::args(output, shape));
            Ok(scope.launch(&kernel, kernels::strips(shape), stream, arguments)?)
        };
        Ok(contest.time("stereo_disparity", size, launch_ours, launch_theirs)?)
    })?;

    let expected: Vec<_> =
        (0..shape[1]).into_par_iter().flat_map_iter(|y| best_in_row(&left, &right, y)).collect();
    verify("our", &ours, |i, disparity| disparity == expected[i])?;
    verify("the baseline's", &theirs, |i, disparity| disparity == expected[i])?;
    Ok(vec![row])
}

/// The disparities of row `y`. Of equal costs, the largest wins.
fn best_in_row(left: &[U8x4], right: &[U8x4], y: usize) -> Vec<i32> {
    let reach = RADIUS as i32;
    let last_row = (left.len() / WIDTH - 1) as i32;
    let index = |x: i32, y: i32| y.clamp(0, last_row) * WIDTH as i32 + x.clamp(0, WIDTH as i32 - 1);
    let column_cost = |x: i32, disparity: i32| {
        (y as i32 - reach..=y as i32 + reach).fold(0, |sum, y| {
            left[index(x, y) as usize].sum_abs_diff(right[index(x - disparity, y) as usize], sum)
        })
    };

    let mut best = vec![(u32::MAX, 0); WIDTH];
    for disparity in SEARCH.min..=SEARCH.max {
        let columns: Vec<u32> =
            (-reach..WIDTH as i32 + reach).map(|x| column_cost(x, disparity)).collect();
        for (best, window) in best.iter_mut().zip(columns.windows(kernels::WINDOW)) {
            let cost = window.iter().sum();
            if cost <= best.0 {
                *best = (cost, disparity);
            }
        }
    }
    best.into_iter().map(|(_, disparity)| disparity).collect()
}
