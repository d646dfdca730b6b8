//! The flags and the checks of the samples that draw a rippling sheet.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use harness::{Gpu, OutputFile, Report, Result, count};

/// x, y, z and w.
pub type Vertex = [f32; 4];

/// The time at which a file holds the sheet.
pub const STORED_TIME: f32 = 0.0;

/// How fast the waves rise and fall across the sheet, in radians for each unit of length.
const FREQUENCY: f64 = 4.0;

/// What rounding to `f32` can add to a coordinate.
const TOLERANCE: f64 = 4e-6;

/// The sheet's size, and its files.
#[derive(clap::Args)]
#[group(id = "sheet")]
pub struct Flags {
    /// The vertices along each side of the sheet
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = count(1..=4096usize))]
    mesh: usize,

    /// Also check the sheet at time 0 against this file of raw 32-bit floats, and open no window
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,

    /// Write such a file [default: regression.dat]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "regression.dat")]
    regression: Option<OutputFile>,
}

/// What a square sheet should be. It reaches from -1 to 1 in x and z.
pub struct Sheet {
    side: usize,
    stored: Option<Vec<f32>>,
    regression: Option<OutputFile>,
}

impl Sheet {
    /// Reads `--file`, and refuses a mesh for which `gpu` lacks this many bytes for each vertex.
    pub fn new(flags: Flags, gpu: &Gpu, vertex_bytes: usize) -> Result<Self> {
        let side = flags.mesh;
        gpu.require_memory_for([("--mesh", side)], |[side]| side * side * vertex_bytes)?;
        let stored = flags.file.as_deref().map(|path| read_stored(path, side)).transpose()?;
        Ok(Self { side, stored, regression: flags.regression })
    }

    /// The vertices along each side.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Whether the run is there to read or write a file, and so needs no window.
    pub fn is_test(&self) -> bool {
        self.stored.is_some() || self.regression.is_some()
    }

    /// Checks every vertex against the formula.
    pub fn check_vertices(&self, report: &mut Report, name: &str, vertices: &[Vertex], time: f32) {
        report.check_each_close(name, vertices.as_flattened(), |i| {
            let [x, z] = self.place(i / 4);
            ([x, height(x, z, time), z, 1.0][i % 4], TOLERANCE)
        });
    }

    /// Checks every normal against central differences of the formula.
    pub fn check_normals(&self, report: &mut Report, name: &str, normals: &[[f32; 3]], time: f32) {
        const STEP: f64 = 1e-5;
        report.check_each_close(name, normals.as_flattened(), |i| {
            let [x, z] = self.place(i / 3);
            let fall_in_x = height(x - STEP, z, time) - height(x + STEP, z, time);
            let fall_in_z = height(x, z - STEP, time) - height(x, z + STEP, time);
            let normal = [fall_in_x, 2.0 * STEP, fall_in_z];
            let length = normal[0].hypot(normal[1]).hypot(normal[2]);
            (normal[i % 3] / length, FREQUENCY * TOLERANCE)
        });
    }

    /// Checks the vertices at [`STORED_TIME`], compares them with `--file`, and writes `--regression`.
    pub fn finish(self, report: &mut Report, vertices: &[Vertex]) -> Result<()> {
        self.check_vertices(report, "the vertices at time 0", vertices, STORED_TIME);
        if let Some(stored) = self.stored {
            let compared = &vertices.as_flattened()[..stored.len()];
            report.check_each_close("--file", compared, |i| (stored[i].into(), 2.0 * TOLERANCE));
        }
        if let Some(path) = &self.regression {
            harness::write_file("--regression", path, bytemuck::cast_slice::<_, u8>(vertices))?;
            report.show(format!("wrote {}", path.display()));
        }
        Ok(())
    }

    /// The x and z of a vertex.
    fn place(&self, vertex: usize) -> [f64; 2] {
        [vertex % self.side, vertex / self.side].map(|at| (2 * at) as f64 / self.side as f64 - 1.0)
    }
}

fn height(x: f64, z: f64, time: f32) -> f64 {
    let phase = |coordinate: f64| FREQUENCY * coordinate + f64::from(time);
    phase(x).sin() * phase(z).cos() / 2.0
}

/// The floats of a whole sheet or, as NVIDIA's samples store them, of its first quarter.
fn read_stored(path: &Path, side: usize) -> Result<Vec<f32>> {
    let bytes = harness::read_file("--file", path)?;
    let whole = side * side * size_of::<Vertex>();
    ensure!(
        [whole, whole / 4].contains(&bytes.len()),
        "{} has {} bytes, and a sheet of {side} × {side} has {whole}\n  fix: give the --mesh that it was written with",
        path.display(),
        bytes.len()
    );
    Ok(bytemuck::pod_collect_to_vec(&bytes))
}
