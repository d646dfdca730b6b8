//! *Marching cubes* turns a field into triangles: the *isosurface*, on which it has one value.
//!
//! Kernels count each cell's triangles, a scan turns the counts into offsets, and more kernels write
//! the triangles straight into OpenGL's buffers. In the output, compare the three methods' times.

mod checks;
mod dump;
mod extract;
mod grid;
mod reference;
mod surface;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use extract::{Extractor, Method};
use grid::{Grid, Levels};
use harness::{Gpu, OutputFile, Report, Result, Unit, count, number};
use kernels::Mesh;
use surface::{Surface, Vertex};
use viewer::{Buffer, Camera, Draw, Input, Interop, Setup, Viewer};
use volume_trial::{Source, Viewpoint};

#[derive(clap::Args)]
struct Args {
    /// The level of the surface, from 0 to 1
    #[arg(long, value_name = "LEVEL", default_value_t = 0.2, value_parser = number(0.0..=1.0f32))]
    isovalue: f32,

    /// Take the field from a formula, the tangle cube, and not from a volume
    #[arg(long, conflicts_with = "volume")]
    tangle: bool,

    /// Give each triangle its own normal, and not the field's gradient
    #[arg(long)]
    flat: bool,

    /// How the frames' triangles are made
    #[arg(long, value_enum, default_value_t = Method::Tuned)]
    method: Method,

    /// Start with the isovalue rising and falling
    #[arg(long)]
    animate: bool,

    /// Start with the triangles' sides drawn
    #[arg(long)]
    wireframe: bool,

    /// Write the last frame's triangles as a binary .stl
    #[arg(long, value_name = "FILE", value_parser = OutputFile::with_extension(&["stl"]))]
    mesh: Option<OutputFile>,

    /// The same as a --size of 2^N
    #[arg(long, value_name = "N", conflicts_with = "size", value_parser = count(1..=9u32))]
    grid: Option<u32>,

    /// The same as an --xsize of 2^N
    #[arg(long, value_name = "N", conflicts_with = "xsize", value_parser = count(1..=11u32))]
    gridx: Option<u32>,

    /// Likewise for --ysize
    #[arg(long, value_name = "N", conflicts_with = "ysize", value_parser = count(1..=11u32))]
    gridy: Option<u32>,

    /// Likewise for --zsize
    #[arg(long, value_name = "N", conflicts_with = "zsize", value_parser = count(1..=11u32))]
    gridz: Option<u32>,

    /// An array for --regression and --file, and open no window: 0 for the positions, 1 for the
    /// normals, or 2 for the occupied cells
    #[arg(long, value_name = "N", value_parser = count(0..=2usize))]
    dump: Option<usize>,

    /// Write that array as raw 32-bit numbers
    #[arg(long, value_name = "FILE", requires = "dump")]
    regression: Option<OutputFile>,

    /// Also check that array against such a file. With no --dump, it is the same as --volume
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    source: Source,

    #[command(flatten)]
    viewpoint: Viewpoint,

    #[command(flatten)]
    view: viewer::Flags,
}

const SETUP: Setup = Setup {
    title: "marching_cubes",
    keys: "Drag to turn the surface, and scroll to zoom. = and - change the isovalue, + and _ change it\n\
        faster, and space animates it. w shows the wireframe, l the normals, and f flat shading.",
    size: [512, 512],
    frames: 1,
};

/// What the keys change.
struct Settings {
    camera: Camera,
    /// From 0 to 1.
    isovalue: f32,
    /// What each frame adds to it.
    drift: f32,
    is_animated: bool,
    is_smooth: bool,
    is_lit: bool,
    has_wireframe: bool,
}

/// OpenGL's vertex buffers, of which the first `len` elements are in use.
struct Buffers {
    positions: Buffer<Vertex>,
    normals: Buffer<Vertex>,
    len: usize,
}

fn main() -> ExitCode {
    harness::sample!().run(run)
}

fn run(args: Args, gpu: &Gpu, report: &mut Report) -> Result<()> {
    let source = source(&args)?;
    let grid = Grid::upload(levels(gpu, report, &source, args.tangle)?)?;
    let stored = args.dump.and(args.file.as_deref()).map(|path| harness::read_file("--file", path));
    let stored = stored.transpose()?;
    let mut extractor = Extractor::new(gpu, &grid, args.method)?;

    let mut viewer = Viewer::open(gpu, args.view.offscreen_if(args.dump.is_some()), SETUP)?;
    let program = viewer.program(include_str!("surface.vert"), include_str!("surface.frag"))?;
    let interop = viewer.interop();
    let mut buffers = Buffers::with_room(&interop, 1)?;
    let [yaw, pitch, distance] = args.viewpoint.camera(&source, 2.0);
    let mut settings = Settings {
        camera: Camera { yaw, pitch, distance },
        isovalue: args.isovalue,
        drift: 0.004,
        is_animated: args.animate,
        is_smooth: !args.flat,
        is_lit: true,
        has_wireframe: args.wireframe,
    };
    while let Some(frame) = viewer.next_frame()? {
        frame.inputs().for_each(|input| settings.steer(input));
        settings.advance();

        // 1. Count the triangles, and make room for them.
        let len = 3 * extractor.count(settings.level())?;
        if len > buffers.positions.len() {
            require_room(len)?;
            buffers = Buffers::with_room(&interop, len + len / 4)?;
        }
        buffers.len = len;

        // 2. Borrow the buffers from OpenGL, and write the triangles.
        let mut positions = buffers.positions.map()?;
        let mut normals = buffers.normals.map()?;
        extractor.write(Mesh::args(&mut positions, &mut normals, settings.is_smooth))?;
        positions.unmap()?;
        normals.unmap()?;

        // 3. Draw them.
        frame.clear([0.02, 0.025, 0.06]);
        frame.draw(
            Draw::triangles(&program)
                .attribute("position", &buffers.positions)
                .attribute("normal", &buffers.normals)
                .range(0..len)
                .camera(settings.camera)
                .uniform("middle", grid.sides().map(|side| (side - 1) as f32 / 2.0))
                .uniform("cell", grid.levels.cell())
                .uniform("is_lit", settings.is_lit)
                .uniform("has_wireframe", settings.has_wireframe),
        )?;
    }
    viewer.finish(report)?;
    drop(extractor);

    // 4. Read the buffers back through OpenGL, so that the checks cover the hand-over too.
    let surface = buffers.read()?;
    report.measure("triangles", (buffers.len / 3) as f64, Unit::Count);
    let cells = checks::all(gpu, report, &grid, &surface, settings.level(), settings.is_smooth)?;
    checks::sphere(gpu, report, args.method)?;

    if let Some(path) = &args.mesh {
        harness::write_file("--mesh", path, surface.stl(grid.levels.cell()))?;
        report.show(format!("wrote {}", path.display()));
    }
    if let Some(number) = args.dump {
        let array = dump::Array::pick(number, &surface, &cells);
        stored.iter().try_for_each(|stored| array.check(report, stored))?;
        args.regression.iter().try_for_each(|path| array.write(report, path))?;
    }
    Ok(())
}

/// The volume's flags, with those that are other names for them.
fn source(args: &Args) -> Result<Source> {
    let side = |log2: Option<u32>, given: Option<usize>| log2.map(|log2| 1 << log2).or(given);
    let mut source = args.source.clone();
    source.size = side(args.grid, source.size);
    source.xsize = side(args.gridx, source.xsize);
    source.ysize = side(args.gridy, source.ysize);
    source.zsize = side(args.gridz, source.zsize);
    if let (Some(file), None) = (&args.file, args.dump) {
        ensure!(
            source.volume.is_none() && !args.tangle,
            "with no --dump, --file is the volume, and the field is given already\n  fix: add --dump, or leave --file out"
        );
        source.volume = Some(file.clone());
    }
    Ok(source)
}

fn levels(gpu: &Gpu, report: &mut Report, source: &Source, is_tangle: bool) -> Result<Levels> {
    // The plain methods take four words for each point, and the checks a little more.
    const BYTES_PER_POINT: usize = 18;
    let default_side = gpu.default_size(256, 32);
    if is_tangle {
        let size @ [x, y, z] = source.sides(default_side);
        let flags = [("--xsize", x), ("--ysize", y), ("--zsize", z)];
        gpu.require_memory_for(flags, |[x, y, z]| x * y * z * BYTES_PER_POINT)?;
        return Ok(Levels::Tangle(size));
    }
    Ok(Levels::closed(source.load(gpu, report, default_side, BYTES_PER_POINT)?))
}

/// Noise can have five triangles in every cell, which neither OpenGL nor the checks have room for.
fn require_room(vertices: usize) -> Result<()> {
    const MOST_TRIANGLES: usize = 1 << 24;
    ensure!(
        vertices / 3 <= MOST_TRIANGLES,
        "the surface has {} triangles, and the limit is {MOST_TRIANGLES}\n  fix: give an --isovalue above the noise, or a smaller volume",
        vertices / 3
    );
    Ok(())
}

impl Settings {
    fn steer(&mut self, input: Input) {
        match input {
            Input::Key('=') => self.isovalue += 0.01,
            Input::Key('-') => self.isovalue -= 0.01,
            Input::Key('+') => self.isovalue += 0.1,
            Input::Key('_') => self.isovalue -= 0.1,
            Input::Key(' ') => self.is_animated = !self.is_animated,
            Input::Key('w') => self.has_wireframe = !self.has_wireframe,
            Input::Key('l') => self.is_lit = !self.is_lit,
            Input::Key('f') => self.is_smooth = !self.is_smooth,
            other => self.camera.steer(other),
        }
        self.isovalue = self.isovalue.clamp(0.0, 1.0);
    }

    fn advance(&mut self) {
        if self.is_animated {
            if !(0.04..0.7).contains(&self.isovalue) {
                self.drift = self.drift.copysign(0.4 - self.isovalue);
            }
            self.isovalue += self.drift;
        }
    }

    /// The isovalue as the kernels take it.
    fn level(&self) -> f32 {
        255.0 * self.isovalue
    }
}

impl Buffers {
    fn with_room(interop: &Interop, vertices: usize) -> Result<Self> {
        let blank = vec![Vertex::splat(f32::NAN); vertices];
        Ok(Self { positions: interop.buffer(&blank)?, normals: interop.buffer(&blank)?, len: 0 })
    }

    fn read(&self) -> Result<Surface> {
        let mut surface =
            Surface { positions: self.positions.read()?, normals: self.normals.read()? };
        surface.positions.truncate(self.len);
        surface.normals.truncate(self.len);
        Ok(surface)
    }
}
