//! `dxtc`'s tuned kernel against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::{Result, ensure};
use cust::prelude::*;
use dxtc_kernels::{self as kernels, Block, SIDE, Split};
use harness::{poisoned, sample};
use picture::{ColourPicture, Rgba};
use simt::View2d;
use simt::simd::U8x4;

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row};

static DXTC: Baseline = Baseline::new(include_str!("../../baselines/dxtc.cu"), &[]);

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("dxtc"), device, "the original's algorithm")?;
    let gpu = &contest.gpu;
    let stream = &contest.stream;
    let size = contest.fit(512, |side| 5 * side * side)?;
    let side = size.actual;
    let tiles = (side / SIDE).pow(2);
    // SAFETY: this is its signature in the source.
    let upload_patterns: extern "C" fn() -> i32 = unsafe { DXTC.function("upload_patterns", gpu) }?;
    // SAFETY: and this is the other function's.
    let baseline: unsafe extern "C" fn(u64, i32, u64, *mut c_void) -> i32 =
        unsafe { DXTC.function("dxtc", gpu) }?;
    succeeded(upload_patterns())?;
    let kernel = gpu.kernel(kernels::fit_with_prefix_sums)?;
    let config = kernels::half_warp_for_each_tile(tiles);

    let picture = ColourPicture::test_scene([side, side]);
    let pixels: Vec<_> = picture.pixels().iter().copied().map(U8x4).collect();
    let pixels = DeviceBuffer::from_slice(&pixels)?;
    let splits = DeviceBuffer::from_slice(&Split::all().collect::<Vec<_>>())?;
    let mut ours = poisoned(tiles)?;
    let theirs = poisoned::<Block>(tiles)?;
    let (from, to) = (address(&pixels), address(&theirs));
    let row = simt_host::scope(|scope| {
        let blocks = scope.lend(&mut ours);
        let arguments = || (View2d::args(&pixels, [side, side]), &splits, blocks);
        Ok(contest.time(
            "dxtc",
            size,
            || Ok(scope.launch(&kernel, config, stream, arguments())?),
            // SAFETY: there is a block for each tile of the picture, and `time` waits for the stream.
            || succeeded(unsafe { baseline(from, side as i32, to, handle(stream)) }),
        )?)
    })?;

    let our_psnr = picture.psnr(&decode(side, &ours.as_host_vec()?));
    let their_psnr = picture.psnr(&decode(side, &theirs.as_host_vec()?));
    ensure!(their_psnr > 35.0, "the baseline's output is wrong: its PSNR is {their_psnr:.2} dB");
    ensure!(
        our_psnr >= their_psnr,
        "our PSNR is {our_psnr:.2} dB, and the baseline's {their_psnr:.2}"
    );
    Ok(vec![row])
}

fn decode(side: usize, blocks: &[Block]) -> ColourPicture {
    ColourPicture::from_fn([side, side], |x, y| {
        let block = blocks[y / SIDE * (side / SIDE) + x / SIDE];
        palette(block.endpoints)[block.indices as usize >> (2 * (y % SIDE * SIDE + x % SIDE)) & 3]
    })
}

fn palette([first, second]: [u16; 2]) -> [Rgba; 4] {
    let bytes = |bits: u16| {
        [(bits >> 11) * 33 / 4, (bits >> 5 & 63) * 65 / 16, (bits & 31) * 33 / 4, u8::MAX.into()]
    };
    let mix = |a: u16, b: u16| {
        let channel =
            |k: usize| (a * bytes(first)[k] + b * bytes(second)[k] + (a + b) / 2) / (a + b);
        std::array::from_fn(|k| channel(k) as u8)
    };
    match first > second {
        true => [mix(1, 0), mix(0, 1), mix(2, 1), mix(1, 2)],
        false => [mix(1, 0), mix(0, 1), mix(1, 1), [0; 4]],
    }
}
