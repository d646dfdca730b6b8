//! Frames against a ray marcher on the host, against each other, and against a formula.

use cust::prelude::*;
use harness::{Gpu, Report, Result};
use kernels::tuned;
use simt_host::texture::Filter;
use viewer::Camera;
use volume_trial::reference::Marcher;
use volume_trial::{Controls, Palette, Volume};

use crate::renderer::{Method, Renderer, Shot};

type Pixel = [u8; 4];

pub(crate) fn frame(
    report: &mut Report,
    name: &str,
    volume: &Volume,
    shot: &Shot,
    pixels: &[Pixel],
    size: [usize; 2],
) {
    let shading = &shot.controls.palette.transfer();
    let marcher = Marcher { volume, filter: shot.filter, shading, scene: shot.scene(volume, size) };
    marcher.check(report, name, pixels, size[0]);
}

/// Times both kernels. What the tuned one skips adds nothing, so their pictures are equal.
pub(crate) fn both_kernels(
    gpu: &Gpu,
    report: &mut Report,
    renderer: &Renderer,
    shot: &Shot,
    last_frame: &[Pixel],
    size: [usize; 2],
) -> Result<()> {
    for (name, method) in [("the plain kernel", Method::Plain), ("the tuned kernel", Method::Tuned)]
    {
        let mut pixels = harness::poisoned(last_frame.len())?;
        let runs = gpu.default_size(21, 1);
        report.time(name, renderer.draw(&Shot { method, ..*shot }, &mut pixels, size, runs)?);
        if method != shot.method {
            let name = format!("{name} draws the same");
            report.check_each(name, &pixels.as_host_vec()?, |i| last_frame[i]);
        }
    }
    Ok(())
}

pub(crate) fn other_views(
    gpu: &Gpu,
    report: &mut Report,
    renderer: &Renderer,
    volume: &Volume,
    shot: &Shot,
) -> Result<()> {
    let size = gpu.default_size([97, 65], [13, 9]);
    for (name, [yaw, pitch, distance], filter) in [
        ("along an axis", [0.0, 0.0, 4.0], Filter::Linear),
        ("from within", [4.0, -1.0, 0.6], Filter::Linear),
        ("from behind, with no filter", [2.5, 0.7, 3.0], Filter::Nearest),
    ] {
        let shot = Shot { camera: Camera { yaw, pitch, distance }, filter, ..*shot };
        frame(report, name, volume, &shot, &picture(renderer, &shot, size)?, size);
    }
    Ok(())
}

/// After n steps that each stop a share a of the light, the opacity is 1 - (1 - a)^n.
pub(crate) fn uniform_volume(gpu: &Gpu, report: &mut Report, method: Method) -> Result<()> {
    const SIDE: usize = 8;
    let volume = Volume::from_fn([3; 3], |_| u8::MAX);
    let controls = Controls { palette: Palette::Bone, density: 0.005, ..Controls::DEFAULT };
    // From this close, every ray enters by the front face and leaves by the back.
    let camera = Camera { yaw: 0.0, pitch: 0.0, distance: 1.5 };
    let shot = Shot { camera, controls, filter: Filter::Linear, method };
    let pixels = picture(&Renderer::new(gpu, &volume, &controls)?, &shot, [SIDE; 2])?;

    let pixel_slope = f64::from(shot.scene(&volume, [SIDE; 2]).across.x);
    let slope = |at: usize| (at as f64 - (SIDE - 1) as f64 / 2.0) * pixel_slope;
    let opacities = Vec::from_iter(pixels.iter().map(|pixel| pixel[3]));
    report.check_each_close("a uniform volume's opacity", &opacities, |i| {
        let chord = 2.0 * slope(i % SIDE).hypot(slope(i / SIDE)).hypot(1.0);
        let steps = chord / f64::from(controls.step);
        (255.0 * (1.0 - (1.0 - f64::from(controls.density)).powf(steps)), 0.8)
    });
    Ok(())
}

fn picture(renderer: &Renderer, shot: &Shot, size: [usize; 2]) -> Result<Vec<Pixel>> {
    let mut pixels: DeviceBuffer<Pixel> = harness::poisoned(size[0] * size[1])?;
    renderer.draw(shot, &mut pixels, size, 1)?;
    Ok(pixels.as_host_vec()?)
}

/// No picture shows a peak that is too high, or a wrong one in a hidden brick.
pub(crate) fn peaks(report: &mut Report, volume: &Volume, controls: &Controls, peaks: &[u8]) {
    let size = volume.size();
    let bricks = tuned::brick_grid(size);
    let reach = tuned::reach(&controls.scene(volume, [0.0; 3], [1, 1]), size);
    let mut highest = highest_along_rows(volume.voxels(), size[0], bricks[0], reach[0]);
    for axis in [1, 2] {
        highest = highest_along_rows(&highest, size[axis], bricks[axis], reach[axis]);
    }
    report.check_each("the bricks' peaks", peaks, |i| highest[i]);
}

/// Cuts each row of `side` levels into `bricks`, and gives the highest level within `reach` of each.
/// The rows' axis becomes the slowest, so that after three calls the axes are in their first order.
fn highest_along_rows(levels: &[u8], side: usize, bricks: usize, reach: u32) -> Vec<u8> {
    let of_brick = |brick: usize| {
        let [start, end] = [brick, brick + 1].map(|edge| (edge * side) as f64 / bricks as f64);
        let first = (start.floor() - f64::from(reach)).max(0.0) as usize;
        let past_last = (end.ceil() + f64::from(reach)).min(side as f64) as usize;
        levels.chunks(side).map(move |row| row[first..past_last].iter().copied().fold(0, u8::max))
    };
    (0..bricks).flat_map(of_brick).collect()
}
