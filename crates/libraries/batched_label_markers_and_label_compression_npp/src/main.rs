//! Labels the connected regions of pictures with NPP, one at a time and then as a batch.
//!
//! A region is touching pixels of one level. Labelling gives each the index of its first pixel, and
//! compression then renumbers the regions 0, 1, 2 and so on.
//!
//! NPP 13.0's labelling leaves some regions in several parts. Two Rust kernels join those, between the
//! library's calls and in the same buffers. The report says how many there were.

mod check;

use std::process::ExitCode;

use cuda_libraries::npp::{Connectivity, Image, Npp};
use cust::memory::DeviceSlice;
use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Report, Result, count};
use npp_trial::{Grey, Grid, Pictures, Sources};
use picture::{ColourPicture, Picture};
use simt_host::texture::Pitched;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    pictures: Pictures,

    /// How many grey levels the pictures are first reduced to. 256 leaves them as they are
    #[arg(long, default_value_t = 4, value_parser = count(2..=256usize))]
    levels: usize,
}

/// One picture on the device.
struct Job {
    levels: Pitched<u8>,
    /// NPP wants these with no padding between the rows.
    labels: DeviceBuffer<u32>,
}

/// One picture's labels, after each step.
struct Steps {
    from_npp: Grid<u32>,
    joined: Grid<u32>,
    compressed: Grid<u32>,
    highest: u32,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(Args { pictures, levels }: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let mut sources = pictures.read(gpu, 16, || generate(gpu))?;
    for level in sources.iter_mut().flat_map(|(_, grey)| &mut grey.pixels) {
        *level = (usize::from(*level) * levels / 256) as u8;
    }
    let mut folder = pictures.folder()?;
    let npp = Npp::new(gpu)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;

    let mut ways = vec![("alone", one_at_a_time(gpu, &npp, &sources, &stream)?)];
    if sources.len() >= 2 {
        ways.push(("in a batch", as_a_batch(gpu, &npp, &sources, &stream)?));
    } else {
        report.show("NPP takes no batch of one picture. Give --input two or more to run that too.");
    }

    let mut rows = Vec::new();
    for (number, (name, grey)) in sources.iter().enumerate() {
        let regions = grey.regions();
        for (way, all_steps) in &ways {
            let steps = &all_steps[number];
            let name = format!("{name} {way}");
            check::steps(report, &name, &regions, steps);
            let [before, after] = [&steps.from_npp, &steps.joined].map(|all| all.distinct().len());
            rows.push([name, before.to_string(), after.to_string()]);
        }
        if let Some(folder) = &mut folder {
            let path = folder.claim(&format!("{name}_labels"), "png");
            ways[0].1[number].compressed.coloured().save("--output", &path)?;
        }
    }
    report.table(["picture", "NPP's labels", "regions"], rows);
    Ok(())
}

fn one_at_a_time(gpu: &Gpu, npp: &Npp, sources: &Sources, stream: &Stream) -> Result<Vec<Steps>> {
    let mut all_steps = Vec::new();
    for (_, grey) in sources {
        let mut job = Job::new(grey)?;
        let (levels, labels) = job.images();
        simt_host::scope(|scope| npp.label(scope, levels, labels, Connectivity::Eight, stream))?;
        let from_npp = job.download()?;

        let joined = job.join_parts(gpu, stream)?;

        let (_, labels) = job.images();
        let highest = simt_host::scope(|scope| npp.compress(scope, labels, stream))?;
        all_steps.push(Steps { from_npp, joined, compressed: job.download()?, highest });
    }
    Ok(all_steps)
}

/// A small picture cannot fill a GPU. A batch gives it all of them in each launch.
fn as_a_batch(gpu: &Gpu, npp: &Npp, sources: &Sources, stream: &Stream) -> Result<Vec<Steps>> {
    let mut jobs = sources.iter().map(|(_, grey)| Job::new(grey)).collect::<Result<Vec<_>>>()?;
    let batch = jobs.iter_mut().map(Job::images);
    simt_host::scope(|scope| npp.label_batch(scope, batch, Connectivity::Eight, stream))?;

    let mut so_far = Vec::new();
    for job in &mut jobs {
        let from_npp = job.download()?;
        so_far.push((from_npp, job.join_parts(gpu, stream)?));
    }

    let batch = jobs.iter_mut().map(|job| job.images().1);
    let highest = simt_host::scope(|scope| npp.compress_batch(scope, batch, stream))?;

    let mut all_steps = Vec::new();
    for ((job, (from_npp, joined)), highest) in jobs.iter().zip(so_far).zip(highest) {
        all_steps.push(Steps { from_npp, joined, compressed: job.download()?, highest });
    }
    Ok(all_steps)
}

impl Job {
    fn new(grey: &Grey) -> Result<Self> {
        let levels = Pitched::new(grey.size, &grey.pixels)?;
        Ok(Self { levels, labels: simt_host::poisoned(grey.pixels.len())? })
    }

    fn images(&mut self) -> (Image<&DeviceSlice<u8>>, Image<&mut DeviceBuffer<u32>>) {
        (Image::of(&self.levels), Image::new(&mut self.labels, self.levels.size()))
    }

    /// Runs the two kernels, and gives the labels after them.
    fn join_parts(&mut self, gpu: &Gpu, stream: &Stream) -> Result<Grid<u32>> {
        let Self { levels, labels } = self;
        let config = LaunchConfig::covering(labels.len(), 256);
        let arguments = (levels.elements(), levels.pitch(), &mut *labels, levels.size()[0]);
        gpu.kernel(kernels::join)?.run(config, stream, arguments)?;
        gpu.kernel(kernels::flatten)?.run(config, stream, (labels,))?;
        self.download()
    }

    fn download(&self) -> Result<Grid<u32>> {
        Ok(Grid { size: self.levels.size(), pixels: self.labels.as_host_vec()? })
    }
}

/// Five pictures of different sizes, from plain shapes to a maze of thin lines.
fn generate(gpu: &Gpu) -> Sources {
    let size = |full: [usize; 2]| gpu.default_size(full, full.map(|side| side / 16));
    let landscape = |full| Grey::of(&ColourPicture::test_scene(size(full)).grey());
    let white_if = |is_white| if is_white { 255 } else { 0 };
    let discs = |x: isize, y: isize| white_if((x % 50 - 25).pow(2) + (y % 50 - 25).pow(2) < x + y);
    let maze = |x: isize, y: isize| {
        let leans_left = ((x / 8 * 31 + y / 8 * 17).pow(3) % 101) % 2 == 0;
        white_if(if leans_left { x % 8 == y % 8 } else { x % 8 + y % 8 == 7 })
    };
    vec![
        ("card".into(), Grey::of(&Picture::test_card(size([512, 512])))),
        ("discs".into(), Grey::from_fn(size([509, 335]), discs)),
        ("maze".into(), Grey::from_fn(size([1024, 683]), maze)),
        ("portrait".into(), landscape([480, 640])),
        ("landscape".into(), landscape([1280, 720])),
    ]
}

#[test]
fn the_kernels_find_the_regions_even_if_every_pixel_starts_alone() -> Result<()> {
    let gpu = simt_host::Gpu::for_test()?;
    let module = gpu.module(simt_host::GpuCode::CPU_ONLY)?;
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    for size @ [width, height] in [[1, 1], [1, 9], [37, 23]] {
        let grey = Grey::from_fn(size, |x, y| ((x * 31 + y * 17).pow(3) % 101 % 3) as u8);
        let Job { levels, .. } = Job::new(&grey)?;
        let mut labels = DeviceBuffer::from_slice(&Vec::from_iter(0..(width * height) as u32))?;
        let config = LaunchConfig::covering(labels.len(), 64);
        let arguments = (levels.elements(), levels.pitch(), &mut labels, width);
        module.kernel(kernels::join)?.run(config, &stream, arguments)?;
        module.kernel(kernels::flatten)?.run(config, &stream, (&mut labels,))?;
        assert_eq!(labels.as_host_vec()?, grey.regions().pixels);
    }
    Ok(())
}
