//! Decodes JPEG files with nvJPEG and encodes them again, with other settings.
//!
//! The pixels never leave the device: only the two compressed files cross the bus. In between they are
//! planes of luma and chroma (YUV), which saves two conversions of colours, or else red, green and blue.

mod check;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use cuda_libraries::nvjpeg::{Decoder, Encoder, Format, Jpeg, Layout, Settings, Subsampling};
use cust::prelude::*;
use harness::{Gpu, Report, Result, count};
use jpeg_trial::{FORMATS, Files, Source};
use simt_host::Timer;

/// Each image is encoded this often, and the median time counts.
const RUNS: usize = 21;

#[derive(clap::Args)]
struct Args {
    /// A JPEG file, or a folder that is searched for them [default: eight generated files]
    #[arg(short, long, value_name = "PATH")]
    input: Option<PathBuf>,

    /// Write the new files into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    /// From 1 for the smallest files to 100 for the most faithful
    #[arg(short, long, default_value_t = 70, value_parser = count(1..=100usize))]
    quality: usize,

    /// The new files' chroma subsampling: 444, 422, 420, 440, 411, 410 or 400. Grey files stay grey
    #[arg(short, long, default_value = "420", value_parser = subsampling_named)]
    subsampling: Subsampling,

    /// What the pixels are in between: yuv, rgb, bgr, rgbi or bgri. With yuv, a file whose subsampling
    /// changes goes by rgb
    #[arg(long = "fmt", value_name = "FORMAT", default_value = "yuv")]
    #[arg(value_parser = |name: &str| jpeg_trial::format_named(name, &FORMATS[..5]))]
    format: Format,

    /// With 1, fit the Huffman tables to each image
    #[arg(long = "huf", value_name = "0|1", default_value_t = 0, value_parser = count(0..=1usize))]
    huffman: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut files = Files::read(gpu, args.input.as_deref())?;
    let mut folder = files.output_folder(args.output.as_deref())?;

    // 1. Make the handle, a decoder, and an encoder each for files in colour and in grey.
    let jpeg = Jpeg::new(gpu)?;
    let decoder = Decoder::new(&jpeg)?;
    let for_colour = Settings {
        quality: args.quality as u8,
        subsampling: args.subsampling,
        optimizes_huffman: args.huffman == 1,
    };
    let for_grey = Settings { subsampling: Subsampling::Grey, ..for_colour };
    let colour_encoder = Encoder::new(&jpeg, for_colour)?;
    let grey_encoder = Encoder::new(&jpeg, for_grey)?;

    let stream = Stream::new(StreamFlags::NON_BLOCKING, None)?;
    let mut pixels = DeviceBuffer::<u8>::zeroed(files.largest(Format::Rgb))?;
    gpu.synchronize()?;
    let decode = |source: &Source, format, pixels: &mut DeviceBuffer<u8>| {
        let file = jpeg.inspect(&source.bytes)?;
        simt_host::scope(|scope| decoder.decode(scope, file, format, pixels, &stream))
    };
    files.screen(gpu, report, |source| decode(source, Format::Rgb, &mut pixels))?;

    let mut encoded = Vec::new();
    let mut total = Duration::ZERO;
    for source in &files.sources {
        let (settings, encoder) = match source.header.subsampling {
            Subsampling::Grey => (for_grey, &grey_encoder),
            _ => (for_colour, &colour_encoder),
        };

        // 2. Decode. The encoder can subsample colours, but takes planes of chroma only as they are.
        let is_resampled = source.header.subsampling != settings.subsampling;
        let format = match args.format {
            Format::Yuv if is_resampled => Format::Rgb,
            format => format,
        };
        decode(source, format, &mut pixels)?;

        // 3. Encode, and download the file.
        let (file, time) = encode(encoder, &pixels, source.header.layout(format), &stream)?;
        total += time;
        encoded.push((format, settings, file));
    }

    // 4. Check and write the files. That takes the host a while, so it comes after all the timing.
    let mut findings = Vec::new();
    for (source, (format, settings, file)) in files.sources.iter().zip(encoded) {
        findings.push(check::Finding::of(source, format, settings, &file)?);
        if let Some(folder) = &mut folder {
            let file = jpeg_trial::with_metadata_of(&source.bytes, &file);
            harness::write_file("--output", &folder.claim(&source.stem(), "jpg"), file)?;
        }
    }
    check::report(report, &findings);
    report.time("encoding, for each image", total / findings.len() as u32);
    Ok(())
}

/// The file, and the time that it takes to encode and download.
fn encode(
    encoder: &Encoder<'_>,
    pixels: &DeviceBuffer<u8>,
    layout: Layout,
    stream: &Stream,
) -> Result<(Vec<u8>, Duration)> {
    let mut file = Vec::new();
    let mut timer = Timer::new(stream);
    for _ in 0..RUNS {
        simt_host::scope(|scope| {
            timer.time(|| {
                encoder.encode(scope, pixels, layout, stream)?;
                // Its length is known only now, so this waits, asks for that, and then copies.
                encoder.retrieve(scope, &mut file, stream)
            })
        })?;
    }
    Ok((file, timer.median()?))
}

/// `420` or `4:2:0`, and so on.
fn subsampling_named(name: &str) -> Result<Subsampling, String> {
    let names = Subsampling::ALL.map(|subsampling| subsampling.to_string());
    let found = names.iter().position(|known| known.replace(':', "") == name.replace(':', ""));
    found.map(|at| Subsampling::ALL[at]).ok_or_else(|| format!("give one of {}", names.join(", ")))
}
