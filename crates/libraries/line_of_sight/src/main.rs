//! Finds what an observer on a terrain can see: along one ray, or in all directions.
//!
//! A kernel works out the angle to each place, a scan carries the largest angle outward, and a second
//! kernel compares the two. NVIDIA's sample of this name calls Thrust for the scan, and this one calls
//! `simt_algorithms`. All directions at once take the same launches, with a *segmented* scan.

mod drawing;
mod rays;
mod reference;
mod terrain;

use std::process::ExitCode;
use std::time::Duration;

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, OutputFile, Report, Result, Unit, number};
use kernels::{Cell, Observer};
use picture::ColourPicture;
use rays::Rays;
use simt::ViewMut2d;
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
use terrain::{MOST_LENGTH, Terrain, cell};

const THREADS: u32 = 256;

#[derive(clap::Args)]
struct Args {
    #[command(flatten)]
    source: terrain::Source,

    /// The observer's column and row, from 0 at the top left [default: the highest cell]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    from: Option<Cell>,

    /// Where the ray ends [default: the furthest corner]
    #[arg(long, value_name = "X,Y", value_parser = cell)]
    to: Option<Cell>,

    /// Look in all directions, with a ray to each cell of the border
    #[arg(long, conflicts_with_all = ["to", "ray"])]
    viewshed: bool,

    /// The eye's height above the ground, in the unit of the heights
    #[arg(long, default_value_t = 2.0, value_parser = number(0.0..=MOST_LENGTH))]
    eye: f32,

    /// The distance between neighbouring cells, in the unit of the heights
    #[arg(long, default_value_t = 1.0, value_parser = number(1e-6..=MOST_LENGTH))]
    cell_size: f32,

    /// Write the ray as CSV, with a row for each step
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(number_table::EXTENSIONS))]
    ray: Option<OutputFile>,

    /// Write a CSV grid like the terrain's, with 1 for each cell that was seen and 0 for the others
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(number_table::EXTENSIONS))]
    mask: Option<OutputFile>,

    /// Draw the terrain with what was seen: a .png, .jpg, .ppm or .bmp file
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(ColourPicture::EXTENSIONS))]
    output: Option<OutputFile>,
}

/// What the GPU found. `map` has an element for each cell, and the others one for each step of each ray.
struct Sight {
    angles: Vec<f32>,
    horizons: Vec<f32>,
    is_visible: Vec<u8>,
    map: Vec<u32>,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let terrain = args.source.terrain(gpu, args.viewshed)?;
    let from = args.from.unwrap_or_else(|| terrain.summit());
    terrain.require_inside("--from", from)?;
    let eye_level = terrain.height(from) + args.eye;
    let observer = Observer { cell: from, eye_level, cell_size: args.cell_size };
    let rays = match args.viewshed {
        true => Rays::to_border(&terrain, from),
        false => Rays::one(&terrain, from, args.to)?,
    };

    let (sight, time) = look(gpu, &terrain, observer, &rays)?;
    reference::check(report, &terrain, observer, &rays, &sight);
    report.time("time", time);
    report.measure("rays", rays.targets.len() as f64, Unit::Count);
    report.measure("steps", rays.steps() as f64, Unit::Count);
    let seen = sight.map.iter().filter(|&&flag| flag == 1).count();
    report.measure("cells seen", seen as f64, Unit::Count);

    if let Some(path) = &args.ray {
        harness::write_file("--ray", path, drawing::profile(&terrain, &rays, &sight))?;
    }
    if let Some(path) = &args.mask {
        number_table::write_matrix("--mask", path, &sight.map, terrain.size[0])?;
    }
    if let Some(path) = &args.output {
        drawing::map(&terrain, observer, &rays, &sight).save("--output", path)?;
    }
    for path in [&args.ray, &args.mask, &args.output].into_iter().flatten() {
        report.show(format!("wrote {}", path.display()));
    }
    Ok(())
}

/// Gives what is seen along the rays, and the median time of the four launches.
fn look(
    gpu: &Gpu,
    terrain: &Terrain,
    observer: Observer,
    rays: &Rays,
) -> Result<(Sight, Duration)> {
    let elevation_angles = gpu.kernel(kernels::elevation_angles)?;
    let horizon_of_one_ray = kernels::horizon_of_one_ray(gpu.own_module()?)?;
    let horizons_of_many_rays = kernels::horizons_of_many_rays(gpu.own_module()?)?;
    let compare = gpu.kernel(kernels::compare)?;
    let mark_visible = gpu.kernel(kernels::mark_visible)?;

    let array = Array::flat(terrain.size, &terrain.heights)?;
    let heights = Texture::new(&array, Sampler::in_texels(Filter::Nearest, Edge::Clamp))?;
    let targets = DeviceBuffer::from_slice(&rays.targets)?;
    let offsets = DeviceBuffer::from_slice(&rays.offsets)?;
    let mut angles = harness::poisoned(rays.steps())?;
    let mut horizons = harness::poisoned(rays.steps())?;
    let mut is_visible = harness::poisoned(rays.steps())?;
    let mut map = DeviceBuffer::<u32>::zeroed(terrain.heights.len())?;

    let grid = (rays.targets.len() as u32, rays.longest().div_ceil(THREADS));
    let along_rays = LaunchConfig::new(grid, THREADS);
    let each_step = LaunchConfig::covering(rays.steps(), THREADS);
    let stream = Stream::new(StreamFlags::DEFAULT, None)?;
    let mut timer = Timer::new(&stream);
    simt_host::scope(|scope| {
        let angles = scope.lend(&mut angles);
        let horizons = scope.lend(&mut horizons);
        let is_visible = scope.lend(&mut is_visible);
        let map = scope.lend(&mut map);
        for _ in 0..gpu.default_size(11, 1) {
            timer.time(|| {
                // 1. The angle to each step.
                let arguments = (&heights, observer, &targets, &offsets, angles);
                scope.launch(&elevation_angles, along_rays, &stream, arguments)?;

                // 2. The largest angle so far. The segmented scan starts anew with each ray.
                if rays.targets.len() == 1 {
                    horizon_of_one_ray.inclusive(scope, angles, horizons, &stream)?;
                } else {
                    horizons_of_many_rays.inclusive(scope, &offsets, angles, horizons, &stream)?;
                }

                // 3. Which steps reach that, and where they are on the map.
                scope.launch(&compare, each_step, &stream, (angles, horizons, is_visible))?;
                let map = ViewMut2d::args(map, terrain.size);
                let arguments = (observer, &targets, &offsets, is_visible, map);
                scope.launch(&mark_visible, along_rays, &stream, arguments)
            })?;
        }
        Ok(())
    })?;

    let mut sight = Sight {
        angles: angles.as_host_vec()?,
        horizons: horizons.as_host_vec()?,
        is_visible: is_visible.as_host_vec()?,
        map: map.as_host_vec()?,
    };
    sight.map[terrain.index(observer.cell)] |= 1;
    Ok((sight, timer.median()?))
}
