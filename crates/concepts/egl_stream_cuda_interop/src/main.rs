//! Sends video frames from one CUDA context to another, through an EGLStream.
//!
//! The *producer* fills a frame and *presents* it. The *consumer* *acquires* it, reads it and
//! *releases* it, and then the frame *returns* to the producer. Two frames take turns in this way.

mod clip;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Context as _;
use clip::Clip;
use cust::context::legacy::{Context, ContextFlags, ContextStack};
use graphics_interop::egl::{Argb, Display, Format, Memory, Yuv420};
use harness::{Gpu, Report, Result, count};

#[derive(clap::Args)]
struct Args {
    /// The frames' width, which is even
    #[arg(long, default_value_t = 720, value_parser = count(2..=8192usize))]
    width: usize,

    /// Their height, which is even too
    #[arg(long, default_value_t = 480, value_parser = count(2..=8192usize))]
    height: usize,

    /// How many frames of noise to send, where no file is given
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = count(1..=1000usize))]
    frames: usize,

    /// Send these raw frames of planar YUV 4:2:0, which ffmpeg calls yuv420p. Up to 512 MiB
    #[arg(long, value_name = "FILE")]
    yuv: Option<PathBuf>,

    /// Send these raw frames of ARGB, which ffmpeg calls bgra. Up to 512 MiB
    #[arg(long, value_name = "FILE")]
    argb: Option<PathBuf>,
}

/// How many frames are in the stream at once.
const IN_FLIGHT: u8 = 2;

const PATIENCE: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let size = [args.width, args.height];
    let sizes = [("--width", args.width), ("--height", args.height), ("--frames", args.frames)];
    // Both clips, what arrives of them, and the check's copies.
    gpu.require_memory_for(sizes, |[width, height, frames]| 20 * width * height * frames)?;
    let yuv = Clip::<Yuv420>::read_or_make("--yuv", args.yuv.as_deref(), size, args.frames)?;
    let argb = Clip::<Argb>::read_or_make("--argb", args.argb.as_deref(), size, args.frames)?;

    let display = Display::open(gpu)?;
    // The producer has the device's primary context, and the consumer gets this one.
    let second_context = Context::create_and_push(ContextFlags::SCHED_AUTO, gpu.device())?;
    ContextStack::pop()?;

    for (place, memory) in [("pitched memory", Memory::Pitched), ("arrays", Memory::Arrays)] {
        let received = send(display, &second_context, &yuv, memory)?;
        yuv.check(report, format!("YUV 4:2:0 in {place}"), &received);
        let received = send(display, &second_context, &argb, memory)?;
        argb.check(report, format!("ARGB in {place}"), &received);
    }
    Ok(())
}

/// Passes a clip through a stream of its own, and gives the texels that the consumer found.
fn send<F: Format>(
    display: Display,
    second_context: &Context,
    clip: &Clip<F>,
    memory: Memory,
) -> Result<Vec<F::Texel>> {
    // 1. Connect the consumer, and then the producer. Each stays in the context that is current now.
    let stream = display.stream(IN_FLIGHT)?;
    ContextStack::push(second_context)?;
    let consumer = stream.consumer::<F>(PATIENCE);
    ContextStack::pop()?;
    let mut consumer = consumer?;
    let mut producer = stream.producer::<F>(clip.size(), memory, PATIENCE)?;

    let mut received = Vec::new();
    for (turn, batch) in clip.frames().chunks(IN_FLIGHT.into()).enumerate() {
        // 2. Fill the stream: at first with new frames, and later with those that have returned.
        for planes in batch {
            let mut frame =
                if turn == 0 { producer.new_frame()? } else { producer.returned_frame()? };
            for (plane, texels) in frame.planes().iter_mut().zip(planes) {
                plane.copy_from(texels)?;
            }
            frame.present()?;
        }

        // 3. Empty it.
        for _ in batch {
            let mut frame = consumer.acquire()?.context("the stream ended too soon")?;
            for plane in frame.planes() {
                received.extend(plane.to_vec()?);
            }
            frame.release()?;
        }
    }
    Ok(received)
}
