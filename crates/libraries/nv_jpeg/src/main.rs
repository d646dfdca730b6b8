//! Decodes JPEG files into the device's memory with nvJPEG, in three ways.
//!
//! Decoding has a serial part, the Huffman codes, which nvJPEG does on the host unless there are enough
//! of them to share out on the GPU. The rest is parallel: the inverse DCT, and the conversion of colours.
//! The ways differ in where the first part runs, and in what overlaps. They are in `ways.rs`.

mod output;
mod ways;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use cuda_libraries::nvjpeg::{File, Format, Jpeg};
use cust::prelude::*;
use harness::{Gpu, Report, Result, Unit, count};
use jpeg_trial::{FORMATS, Files, Reference, Source};
use picture::OutputFolder;
use simt_host::Timer;
use ways::{Decoders, Way};

#[derive(clap::Args)]
struct Args {
    /// A JPEG file, or a folder that is searched for them [default: eight generated files]
    #[arg(short, long, value_name = "PATH")]
    input: Option<PathBuf>,

    /// Write each decoded image as a BMP file into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,

    /// Images in each batch
    #[arg(short, long, default_value_t = 1, value_parser = count(1..=4096usize))]
    batch: usize,

    /// Images to time, going round the files, rounded up to whole batches [default: each file once]
    #[arg(short, long, value_parser = count(1..=1usize << 20))]
    total: Option<usize>,

    /// Batches to decode before the timing starts
    #[arg(short, long, default_value_t = 0, value_parser = count(0..=1usize << 20))]
    warmup: usize,

    /// Planes of rgb, bgr, yuv or y, interleaved rgbi or bgri, or the file's own planes, unchanged
    #[arg(long = "fmt", value_name = "FORMAT", default_value = "rgb")]
    #[arg(value_parser = |name: &str| jpeg_trial::format_named(name, &FORMATS))]
    format: Format,

    /// Decode with one call for each image [default: all three ways]
    #[arg(long)]
    single: bool,

    /// Decode in three phases, which overlap from one image to the next
    #[arg(long)]
    pipelined: bool,

    /// Decode with one call for each batch
    #[arg(long)]
    batched: bool,
}

/// What every batch is decoded with.
struct Bench<'a> {
    decoders: Decoders<'a>,
    format: Format,
    /// A buffer for each image of a batch, in which the largest file fits.
    targets: Vec<DeviceBuffer<u8>>,
    stream: Stream,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let Args { batch, format, .. } = args;
    if args.output.is_some() {
        output::require_picture(format)?;
    }
    let mut files = Files::read(gpu, args.input.as_deref())?;
    let mut folder = files.output_folder(args.output.as_deref())?;

    // 1. Make the handle, the decoders, and room for a batch.
    let jpeg = Jpeg::new(gpu)?;
    let largest = files.largest(format);
    // nvJPEG holds about four more bytes for each, in coefficients and planes.
    gpu.require_memory("--batch", batch, 5 * largest)?;
    let mut bench = Bench {
        decoders: Decoders::new(&jpeg)?,
        format,
        targets: (0..batch).map(|_| DeviceBuffer::zeroed(largest)).collect::<Result<_, _>>()?,
        stream: Stream::new(StreamFlags::NON_BLOCKING, None)?,
    };
    gpu.synchronize()?;

    // 2. One bad file would fail its whole batch, so each is first tried on its own.
    files
        .screen(gpu, report, |source| bench.decode(Way::Single, &[jpeg.inspect(&source.bytes)?]))?;
    let sources = &files.sources;
    let inspected = sources.iter().map(|source| jpeg.inspect(&source.bytes));
    let inspected = inspected.collect::<Result<Vec<_>, _>>()?;

    // 3. Check each way on every file, and then time it.
    let ways = Way::chosen([args.single, args.pipelined, args.batched]);
    let batches = args.total.unwrap_or(sources.len()).div_ceil(batch);
    let mut rows = Vec::new();
    for way in ways {
        let verdicts = bench.verify(way, sources, &inspected, folder.take())?;
        report.check_all(format!("{way}: files"), verdicts);

        bench.time(way, &inspected, args.warmup)?;
        let each = bench.time(way, &inspected, batches)?.as_secs_f64() / (batches * batch) as f64;
        rows.push((way.to_string(), vec![1e3 * each]));
    }
    report.comparison("ms for each", Unit::Milliseconds, &["image"], &rows);

    let held = jpeg.held_memory();
    report.measure("nvJPEG's device memory", held.on_device as f64, Unit::Bytes);
    report.measure("nvJPEG's pinned memory", held.pinned as f64, Unit::Bytes);
    Ok(())
}

impl Bench<'_> {
    /// Decodes `files` into the first of the targets, and waits.
    fn decode(&mut self, way: Way, files: &[File<'_>]) -> simt_host::Result<()> {
        self.decoders.decode(way, files, self.format, &mut self.targets, &self.stream)
    }

    /// Decodes each file once, holds it against the host's decoder, and writes it if there is a `folder`.
    fn verify(
        &mut self,
        way: Way,
        sources: &[Source],
        files: &[File<'_>],
        mut folder: Option<OutputFolder>,
    ) -> Result<Vec<Result<(), String>>> {
        let batch = self.targets.len();
        let mut verdicts = Vec::new();
        for (sources, files) in sources.chunks(batch).zip(files.chunks(batch)) {
            let Self { targets, stream, .. } = self;
            simt_host::scope(|scope| {
                targets.iter_mut().try_for_each(|target| scope.poison(target, stream))
            })?;
            self.decode(way, files)?;

            for ((source, file), target) in sources.iter().zip(files).zip(&self.targets) {
                let layout = file.layout(self.format);
                let decoded = target.index(..layout.bytes()).as_host_vec()?;
                let verdict = Reference::decode(&source.bytes)?.verify(self.format, &decoded);
                verdicts.push(verdict.map_err(|problem| format!("({}) {problem}", source.name())));
                if let Some(folder) = &mut folder {
                    let picture = output::picture(layout, source.header.orientation, &decoded)?;
                    picture.save("--output", &folder.claim(&source.stem(), "bmp"))?;
                }
            }
        }
        Ok(verdicts)
    }

    /// The time for that many batches, with the host's part. The files are taken in turn.
    fn time(&mut self, way: Way, files: &[File<'_>], batches: usize) -> Result<Duration> {
        let Self { decoders, format, targets, stream } = self;
        let mut in_turn = files.iter().copied().cycle();
        let mut timer = Timer::new(stream);
        timer.time(|| {
            (0..batches).try_for_each(|_| {
                let batch = Vec::from_iter(in_turn.by_ref().take(targets.len()));
                decoders.decode(way, &batch, *format, targets, stream)
            })
        })?;
        Ok(timer.median()?)
    }
}
