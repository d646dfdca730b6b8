//! Prepares a batch of video frames for a neural network: NV12 bytes in, smaller planar BGR floats out.
//!
//! A frame can be resized and then converted, or converted and then resized. In the output, see that
//! the order which moves less memory wins, and that one kernel can do both with no frames between.

mod colour;
mod frames;
mod memory;
mod output;
mod pipelines;
mod reference;

use std::process::ExitCode;

use anyhow::ensure;
use colour::Colours;
use harness::{Gpu, Report, Result, count};
use kernels::Bgr;
use memory::Memory;
use pipelines::Job;

/// Within these, the kernels' indices into a frame fit in 32 bits.
const SIDES: std::ops::RangeInclusive<u32> = 1..=1 << 14;
const PITCHES: std::ops::RangeInclusive<u32> = 1..=1 << 15;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    source: frames::Source,

    /// The results' width [default: 640, or 96 on the CPU device]
    #[arg(long, value_parser = count(SIDES))]
    dst_width: Option<u32>,

    /// The results' height [default: 480, or 64 on the CPU device]
    #[arg(long, value_parser = count(SIDES))]
    dst_height: Option<u32>,

    /// The floats from one row of a result to the next, on the device [default: its width]
    #[arg(long, value_parser = count(PITCHES))]
    dst_pitch: Option<u32>,

    /// Run only this order [default: all, and the last one's result is written]
    #[arg(long, value_enum, ignore_case = true)]
    order: Option<Order>,

    /// How to resize
    #[arg(long, value_enum, ignore_case = true, default_value_t = Filter::Linear)]
    filter: Filter,

    #[command(flatten)]
    colours: Colours,

    /// Keep all frames in managed memory, which the host and the device share
    #[arg(long)]
    managed: bool,

    #[command(flatten)]
    output: output::Flags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Order {
    /// Resize the NV12 frames, and convert the small ones
    ResizeFirst,
    /// Convert the large frames, and resize those
    ConvertFirst,
    /// The result of convert-first, in one kernel
    Fused,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Filter {
    /// Take the nearest pixel
    Nearest,
    /// Blend the four nearest pixels
    Linear,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let width = args.dst_width.unwrap_or(gpu.default_size(640, 96));
    let height = args.dst_height.unwrap_or(gpu.default_size(480, 64));
    let to = Bgr { size: [width, height], pitch: args.dst_pitch.unwrap_or(width) };
    ensure!(
        to.pitch >= width,
        "a row of {width} does not fit a pitch of {}\n  fix: give --dst-pitch {width} or more",
        to.pitch
    );
    let frames = args.source.frames(gpu, args.colours, to)?;
    let job = Job {
        input: Memory::from_slice(&frames.bytes, args.managed)?,
        batch: frames.count(),
        from: frames.layout,
        to,
        matrix: args.colours.matrix(),
        blends: args.filter == Filter::Linear,
        is_managed: args.managed,
    };

    let all = vec![Order::ResizeFirst, Order::ConvertFirst, Order::Fused];
    let mut result = job.poisoned(to.frame_len())?;
    for order in args.order.map_or(all, |order| vec![order]) {
        result = job.poisoned(to.frame_len())?;
        let (name, time, small) = match order {
            Order::ResizeFirst => {
                let (time, small) = job.resize_then_convert(gpu, &mut result)?;
                reference::check_resized_nv12(report, &frames, &small, job.blends);
                ("resize, then convert", time, Some(small))
            }
            Order::ConvertFirst => {
                ("convert, then resize", job.convert_then_resize(gpu, &mut result)?, None)
            }
            Order::Fused => ("both in one kernel", job.fused(gpu, &mut result)?, None),
        };
        report.time(name, time);
        let converted = small.as_ref().unwrap_or(&frames);
        reference::check_bgr(report, name, converted, args.colours, &job, &result.to_vec()?);
    }

    let [from_width, from_height] = job.from.size;
    report.show(format!(
        "{} frames from {from_width} × {from_height} to {width} × {height}",
        job.batch
    ));
    args.output.write(gpu, report, &job, &result)
}
