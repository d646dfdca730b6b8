//! Shifts a picture with wrap-around, through a texture over pitched memory and one over an array.
//!
//! Pitched memory is ordinary memory with each row padded to an aligned start. Kernels can write it,
//! and a texture can read it where it is. In the output, see how much padding an odd width gets, and
//! whether the array's own layout is any faster for reads that go along the rows.

use std::process::ExitCode;

use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit};
use picture::{Picture, flags};
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Pitched, Sampler, Texture};

#[derive(clap::Args)]
struct Args {
    /// Pixels to move the picture right, or left if negative
    #[arg(long, value_name = "PIXELS", default_value_t = 100)]
    right: i32,

    /// Pixels to move the picture down, or up if negative
    #[arg(long, value_name = "PIXELS", default_value_t = 50)]
    down: i32,

    #[command(flatten)]
    input: flags::Input,
    #[command(flatten)]
    output: flags::Output,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let picture = args.input.picture(gpu, gpu.default_size([4001, 3001], [201, 151]), 3)?;
    let size @ [width, height] = picture.size();

    // The same texels in both kinds of memory, and the same way of reading them.
    let array = Array::flat(size, picture.texels())?;
    let pitched = Pitched::new(size, picture.texels())?;
    let sampler = Sampler::normalized(Filter::Nearest, Edge::Wrap);
    let textures = [
        ("from an array", Texture::new(&array, sampler)?),
        ("from pitched memory", Texture::pitched(&pitched, sampler)?),
    ];

    // The pitch is the distance from one row to the next. The driver chooses it, so ask for it.
    let mut shifted = Pitched::new(size, picture.texels())?;
    let pitch = shifted.pitch();
    report.measure("a row's texels", (width * size_of::<f32>()) as f64, Unit::Bytes);
    report.measure("pitch", (pitch * size_of::<f32>()) as f64, Unit::Bytes);

    // A shift by the whole size changes nothing. Leave those out, to keep `f32` coordinates precise.
    let by = [args.right % width as i32, args.down % height as i32];
    let expected = rolled(&picture, args.right, args.down);
    let kernel = gpu.kernel(kernels::shift)?;
    let config = picture::tiles(size);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut times = Vec::new();
    for (name, texture) in &textures {
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let shifted = scope.lend(shifted.elements_mut());
            scope.poison(shifted, &stream)?;
            let arguments = (texture, [width as u32, height as u32], by, shifted, pitch);
            for _ in 0..gpu.default_size(11, 1) {
                timer.time(|| scope.launch(&kernel, config, &stream, arguments))?;
            }
            Ok(())
        })?;
        times.push((name, timer.median()?));

        // The download is a 2D copy, which leaves the padding behind.
        report.check_each(*name, &shifted.to_vec()?, |i| expected[i]);
    }

    report.steps(2 * size_of_val(picture.texels()), &times)?;
    args.output.write(report, &Picture::new(size, shifted.to_vec()?)?)
}

/// The reference: moves the end of each row to its start, and then the last rows to the top.
fn rolled(picture: &Picture, right: i32, down: i32) -> Vec<f32> {
    let [width, height] = picture.size();
    let mut texels = picture.texels().to_vec();
    for row in texels.chunks_mut(width) {
        row.rotate_right(right.rem_euclid(width as i32) as usize);
    }
    texels.rotate_right(width * down.rem_euclid(height as i32) as usize);
    texels
}
