//! The two frames: read from the user's files, or drawn with a known flow.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use harness::{Gpu, Report, count};
use kernels::Flow;
use picture::{Picture, Scene};

use crate::pyramid::BYTES_PER_PIXEL;

/// How many pixels the estimate may be from the true flow on average, with the default size and
/// settings. The sky has little texture, so no such bound holds for each pixel.
const MOST_MEAN_ERROR: f64 = 0.2;

/// The flags that choose the frames.
#[derive(clap::Args)]
pub(crate) struct Source {
    /// The earlier frame: a PNG, JPEG, PPM, PGM or BMP file [default: a generated landscape]
    #[arg(long, value_name = "FILE", requires = "second", conflicts_with_all = ["width", "height"])]
    first: Option<PathBuf>,

    /// The later frame, of the same size
    #[arg(long, value_name = "FILE", requires = "first")]
    second: Option<PathBuf>,

    /// The landscape's width [default: 640, or 96 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    width: Option<usize>,

    /// The landscape's height [default: 480, or 64 on the CPU device]
    #[arg(long, value_parser = count(1..=1usize << 15))]
    height: Option<usize>,
}

impl Source {
    /// Two grey frames of one size.
    pub(crate) fn frames(&self, gpu: &Gpu) -> Result<[Picture; 2]> {
        let bytes = |[width, height]: [usize; 2]| BYTES_PER_PIXEL * width * height;
        let Some((first, second)) = self.first.as_ref().zip(self.second.as_ref()) else {
            let width = self.width.unwrap_or(gpu.default_size(640, 96));
            let height = self.height.unwrap_or(gpu.default_size(480, 64));
            gpu.require_memory_for([("--width", width), ("--height", height)], bytes)?;
            return Ok(draw([width, height]));
        };
        let frames = [Picture::open("--first", first)?, Picture::open("--second", second)?];
        let [[width, height], [other_width, other_height]] = frames.each_ref().map(Picture::size);
        ensure!(
            [width, height] == [other_width, other_height],
            "--first is {width} × {height}, and --second is {other_width} × {other_height}\n  \
             fix: give two frames of one size"
        );
        gpu.require_memory_for([("--first's width", width), ("--first's height", height)], bytes)?;
        Ok(frames)
    }

    pub(crate) fn is_generated(&self) -> bool {
        self.first.is_none()
    }

    pub(crate) fn is_default(&self) -> bool {
        self.is_generated() && self.width.or(self.height).is_none()
    }
}

/// Each pixel of the first frame shows what the second has at the end of that pixel's flow.
fn draw(size: [usize; 2]) -> [Picture; 2] {
    let scene = Scene::new(size);
    let first = scene.warped(|place| (Flow::from(place) + true_flow(size, place)).to_array());
    [first.grey(), scene.warped(|place| place).grey()]
}

/// The camera turns a little and moves closer, about a point to the left of the middle.
fn true_flow([width, height]: [usize; 2], [x, y]: [f32; 2]) -> Flow {
    const TURN: f32 = 0.02;
    const ZOOM: f32 = 0.01;
    let (right, down) = (x - 0.4 * width as f32, y - 0.55 * height as f32);
    Flow::from([ZOOM * right - TURN * down, ZOOM * down + TURN * right])
}

/// Shows the *end-point error*: the distance between the estimate and the truth. It leaves out the
/// border, where some points move out of the picture.
pub(crate) fn compare_with_truth(
    report: &mut Report,
    size @ [width, height]: [usize; 2],
    flow: &[Flow],
    must_be_close: bool,
) {
    let inner = |side: usize| side / 10..side - side / 10;
    let mut errors = Vec::new();
    let mut longest = 0.0f32;
    for y in inner(height) {
        for x in inner(width) {
            let truth = true_flow(size, [x as f32, y as f32]);
            errors.push((flow[y * width + x] - truth).length());
            longest = longest.max(truth.length());
        }
    }
    let mean = errors.iter().copied().map(f64::from).sum::<f64>() / errors.len() as f64;
    let worst = errors.iter().copied().fold(0.0, f32::max);
    report.show(format!(
        "end-point error: {mean:.3} pixels on average and {worst:.3} at worst, in moves of up to {longest:.1}"
    ));
    if must_be_close {
        report.check_close("mean end-point error", mean, 0.0, MOST_MEAN_ERROR);
    }
}
