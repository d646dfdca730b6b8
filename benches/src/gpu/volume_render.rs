//! `volume_render`'s tuned kernel against the original's algorithm in C++.

use std::ffi::c_void;

use anyhow::Result;
use cust::memory::DeviceBuffer;
use harness::{LaunchConfig, poisoned, sample};
use ray_marching::{Scene, TILE};
use simt::{View3d, ViewMut2d, texture};
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use volume_render_kernels::tuned;
use volume_trial::reference::Marcher;
use volume_trial::{Controls, Transfer, Volume};

use crate::baseline::{Baseline, address, handle, succeeded};
use crate::contest::{Contest, Row, Size};
use crate::data::verify;

static RENDERER: Baseline = Baseline::new(include_str!("../../baselines/volume_render.cu"), &[]);

/// The picture's side.
const PIXELS: usize = 512;

pub(crate) fn run(device: u32) -> Result<Vec<Row>> {
    let contest = Contest::new(sample!("volume_render"), device, "the original's algorithm")?;
    let size = contest.fit(256, |side| 3 * side.pow(3))?;
    let volume = Volume::molecule([size.actual; 3]);
    let transfer = Controls::DEFAULT.palette.transfer();
    // SAFETY: this is its signature in the source.
    let open: unsafe extern "C" fn(*const u8, usize, *const [f32; 4], usize) -> i32 =
        unsafe { RENDERER.function("volume_open", &contest.gpu) }?;
    // SAFETY: it takes nothing.
    let close: unsafe extern "C" fn() -> i32 =
        unsafe { RENDERER.function("volume_close", &contest.gpu) }?;
    // SAFETY: it copies a cube of that side, and that many texels.
    succeeded(unsafe {
        open(volume.voxels().as_ptr(), size.actual, transfer.texels().as_ptr(), Transfer::TEXELS)
    })?;

    // With this offset even a level of 0 is a faint fog, so that no leap can be skipped.
    let foggy = Controls { transfer_offset: -0.045, ..Controls::DEFAULT };
    let rows = vec![
        race(&contest, "volume_render", size, &volume, Controls::DEFAULT)?,
        race(&contest, "volume_render_fog", size, &volume, foggy)?,
    ];
    // SAFETY: its kernels have ended.
    succeeded(unsafe { close() })?;
    Ok(rows)
}

fn race(
    contest: &Contest,
    case: &'static str,
    size: Size,
    volume: &Volume,
    controls: Controls,
) -> Result<Row> {
    let stream = &contest.stream;
    // SAFETY: this is its signature in the source, where the scene has the same fields.
    let baseline: unsafe extern "C" fn(*const Scene, i32, i32, i32, u64, *mut c_void) -> i32 =
        unsafe { RENDERER.function("volume_render", &contest.gpu) }?;
    let kernel = contest.gpu.kernel(tuned::march_in_leaps)?;

    let scene = controls.scene(volume, [0.5, 0.3, 3.0], [PIXELS; 2]);
    let transfer = controls.palette.transfer();
    let smooth = Sampler::normalized(Filter::Linear, Edge::Clamp);
    let voxels = Array::volume(volume.size(), volume.voxels())?;
    let voxels = Texture::new(&voxels, smooth)?;
    let colours = Array::flat([Transfer::TEXELS, 1], transfer.texels())?;
    let colours = Texture::new(&colours, smooth)?;
    let peaks = find_peaks(contest, volume, &scene)?;
    let peaks = Texture::new(&peaks, Sampler::normalized(Filter::Nearest, Edge::Clamp))?;
    let clear_until = transfer.clear_until();

    let mut ours = poisoned(PIXELS * PIXELS)?;
    let theirs = poisoned::<[u8; 4]>(PIXELS * PIXELS)?;
    let row = simt_host::scope(|scope| {
        let pixels = scope.lend(&mut ours);
        let config = LaunchConfig::covering_2d([PIXELS; 2], TILE);
        let launch_ours = || {
            let pixels = ViewMut2d::args(pixels, [PIXELS; 2]);
            let arguments = (&voxels, &peaks, &colours, clear_until, scene, pixels);
            Ok(scope.launch(&kernel, config, stream, arguments)?)
        };
        let against_block = |columns, rows| {
            // SAFETY: the output has each pixel, and `time` waits for the stream.
            let launch_theirs = || unsafe {
                succeeded(baseline(
                    &scene,
                    PIXELS as i32,
                    columns,
                    rows,
                    address(&theirs),
                    handle(stream),
                ))
            };
            contest.time(case, size, launch_ours, launch_theirs)
        };
        Ok(against_block(16, 16)?.or_if_baseline_is_faster(against_block(8, 16)?))
    })?;

    let marcher = Marcher { volume, filter: Filter::Linear, shading: &transfer, scene };
    let is_right = |i: usize, pixel| marcher.judge([i % PIXELS, i / PIXELS], pixel).is_ok();
    verify("our", &ours, is_right)?;
    verify("the baseline's", &theirs, is_right)?;
    Ok(row)
}

/// It is done once for a volume, as the upload is, and so is not timed.
fn find_peaks(
    contest: &Contest,
    volume: &Volume,
    scene: &Scene,
) -> Result<Array<u8, texture::Volume>> {
    let size = volume.size();
    let bricks @ [x, y, z] = tuned::brick_grid(size);
    let peaks = Array::volume(bricks, &vec![0; x * y * z])?;
    let levels = DeviceBuffer::from_slice(volume.voxels())?;
    contest.gpu.kernel(tuned::find_peaks)?.run(
        LaunchConfig::new((x as u32, y as u32, z as u32), tuned::PEAK_THREADS),
        &contest.stream,
        (View3d::args(&levels, size), tuned::reach(scene, size), &mut Surface::new(&peaks)?),
    )?;
    Ok(peaks)
}
