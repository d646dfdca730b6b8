//! Finite differences in the time domain (FDTD): steps a volume through time with a 25-point stencil.
//!
//! A step must at least read the volume and write it, as a copy does. In the output, see how near each
//! kernel comes to the copy's speed.

mod npy;
mod stencil;
mod volume;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, count};
use kernels::{MOST_TILE_ROWS, RADIUS, SLAB_THREADS, Slabs, TILE_WIDTH};
use picture::ColourPicture;
use simt_host::Timer;
use stencil::Stencil;
use volume::{LONGEST_SIDE, Volume};

#[derive(clap::Args)]
struct Args {
    /// Cells along x [default: 376, or 72 on the CPU device]
    #[arg(long, value_parser = count(1..=LONGEST_SIDE))]
    dimx: Option<usize>,

    /// Cells along y [default: 376, or 40 on the CPU device]
    #[arg(long, value_parser = count(1..=LONGEST_SIDE))]
    dimy: Option<usize>,

    /// Cells along z [default: 376, or 24 on the CPU device]
    #[arg(long, value_parser = count(1..=LONGEST_SIDE))]
    dimz: Option<usize>,

    /// Make the default sides 248 on a GPU, for a quicker run
    #[arg(long)]
    qatest: bool,

    /// The steps to take
    #[arg(long, default_value_t = 5, value_parser = count(1..=10_000u32))]
    timesteps: u32,

    /// How far the heat equation's stencil reaches. Its order of accuracy in space is twice that
    #[arg(long, default_value_t = RADIUS, value_parser = count(1..=RADIUS))]
    radius: usize,

    /// Another stencil: the cell's weight, and then its neighbours' at each distance, such as 0.4,0.1
    #[arg(long, value_name = "WEIGHTS", allow_hyphen_values = true, conflicts_with = "radius")]
    coefficients: Option<Stencil>,

    /// The threads in a block of the plain kernels, rounded down to 128, 256, 384 or 512
    #[arg(long, default_value_t = 512, value_parser = count(128..=1024u32))]
    block_size: u32,

    /// A NumPy .npy file to start from, indexed [z, y, x]. Around it all is 0 [default: a hot ball]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dimx", "dimy", "dimz"])]
    input: Option<PathBuf>,

    /// Write the volume after the last step, as a .npy file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(&["npy"]))]
    output: Option<OutputFile>,

    /// Write its middle plane as a heat map: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    slice: Option<OutputFile>,
}

#[derive(Clone, Copy)]
enum Method {
    EachCell,
    Tiles,
    Slabs,
}

const METHODS: [(&str, Method); 3] = [
    ("a thread for each cell", Method::EachCell),
    ("tiles and a register queue", Method::Tiles),
    ("slabs, copied ahead", Method::Slabs),
];

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let start = starting_volume(&args, gpu)?;
    let stencil = args.coefficients.unwrap_or_else(|| Stencil::heat(args.radius));
    let tolerance = stencil.rounding_error(start.largest_magnitude(), args.timesteps)?;
    let expected = stencil.reference(&start, args.timesteps);
    let is_inner = start.inner_mask();
    gpu.set_constant(kernels::COEFFICIENTS, &stencil.coefficients)?;

    let [width, height, depth] = start.size();
    report.show(format!("{width} × {height} × {depth} cells, and the time of one step:"));
    let mut times = Vec::new();
    let mut end = None;
    for (name, method) in METHODS {
        let (volume, time) = simulate(gpu, method, &start, &args)?;
        // The halo and the padding are checked too: no kernel may change them at all.
        report.check_each_close(name, &volume.cells, |cell| {
            (expected[cell], if is_inner[cell] { tolerance } else { 0.0 })
        });
        times.push((name, time));
        end = Some(volume);
    }
    report.steps(2 * width * height * depth * size_of::<f32>(), &times)?;
    end.map_or(Ok(()), |end| write_files(&args, report, &end))
}

/// Gives the volume after the last step, and the median time of a step.
fn simulate(gpu: &Gpu, method: Method, start: &Volume, args: &Args) -> Result<(Volume, Duration)> {
    let step_each_cell = gpu.kernel(kernels::step_each_cell)?;
    let step_in_tiles = gpu.kernel(kernels::step_in_tiles)?;
    let step_in_slabs = gpu.kernel(kernels::step_in_slabs)?;

    let layout = start.layout;
    let rows = (args.block_size / 128 * 128 / TILE_WIDTH).min(MOST_TILE_ROWS);
    let (across, down) = (layout.width.div_ceil(TILE_WIDTH), layout.height.div_ceil(rows));
    let cells = LaunchConfig::new((across, down, layout.depth), (TILE_WIDTH, rows));
    let tiles = LaunchConfig::new((across, down), (TILE_WIDTH, rows));
    let slabs = Slabs::new(layout, step_in_slabs.resident_blocks(SLAB_THREADS, 0)?);

    // Ping-pong: each step reads one buffer and writes the other. Both need the halo.
    let mut even = DeviceBuffer::from_slice(&start.cells)?;
    let mut odd = DeviceBuffer::from_slice(&start.cells)?;

    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let mut old = scope.lend(&mut even);
        let mut new = scope.lend(&mut odd);
        for _ in 0..args.timesteps {
            timer.time(|| match method {
                Method::EachCell => {
                    scope.launch(&step_each_cell, cells, &stream, (old, layout, new))
                }
                Method::Tiles => scope.launch(&step_in_tiles, tiles, &stream, (old, layout, new)),
                Method::Slabs => {
                    let arguments = (old, layout, slabs.depth, new);
                    scope.launch(&step_in_slabs, slabs.config, &stream, arguments)
                }
            })?;
            std::mem::swap(&mut old, &mut new);
        }
        Ok(())
    })?;

    let last = if args.timesteps.is_multiple_of(2) { even } else { odd };
    Ok((Volume { layout, cells: last.as_host_vec()? }, timer.median()?))
}

fn starting_volume(args: &Args, gpu: &Gpu) -> Result<Volume> {
    // The device has two buffers. The host has as much as six, since the reference is in `f64`.
    let bytes = |size| 6 * volume::layout(size).buffer_len() * size_of::<f32>();
    if let Some(path) = &args.input {
        let ([x, y, z], cells) = npy::read("--input", path)?;
        gpu.require_memory_for(
            [("--input's x", x), ("--input's y", y), ("--input's z", z)],
            bytes,
        )?;
        return Ok(Volume::surrounded_by_zeros([x, y, z], &cells));
    }
    let default = gpu.default_size([if args.qatest { 248 } else { 376 }; 3], [72, 40, 24]);
    let x = args.dimx.unwrap_or(default[0]);
    let y = args.dimy.unwrap_or(default[1]);
    let z = args.dimz.unwrap_or(default[2]);
    gpu.require_memory_for([("--dimx", x), ("--dimy", y), ("--dimz", z)], bytes)?;
    Ok(Volume::hot_ball([x, y, z]))
}

fn write_files(args: &Args, report: &mut Report, end: &Volume) -> Result<()> {
    if let Some(path) = &args.output {
        let [x, y, z] = end.size();
        number_table::write_npy("--output", path, &[z, y, x], end.inner_rows())?;
        report.show(format!("wrote {}", path.display()));
    }
    if let Some(path) = &args.slice {
        end.heat_map().save("--slice", path)?;
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}
