//! The launches. Each method first counts the triangles, so that the host can make room for them, and
//! then writes them.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result, poisoned};
use kernels::cases::MOST_TRIANGLES;
use kernels::tuned::{self, Job};
use kernels::{Mesh, THREADS};
use simt_algorithms::{Scan, Sum};
use simt_host::Arg;

use crate::grid::Grid;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Method {
    /// Classify and scan, and then start a thread for every cell
    EveryCell,
    /// Also list the cells that have triangles, and start threads for those alone
    Compacted,
    /// Classify 32 cells at once, and start a thread for each triangle
    Tuned,
}

impl Method {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::EveryCell => "every cell",
            Self::Compacted => "compacted",
            Self::Tuned => "tuned",
        }
    }
}

/// One method's kernels and memory, for one grid.
pub(crate) struct Extractor<'a> {
    gpu: &'a Gpu,
    grid: &'a Grid,
    method: Method,
    scan: Scan<'a, Sum<u32>>,
    stream: Stream,
    isovalue: f32,
    /// The triangles of each cell or, in the tuned method, of each run.
    pub(crate) counts: DeviceBuffer<u32>,
    offsets: DeviceBuffer<u32>,
    /// Whether each cell is occupied or, in the tuned method, each run's bits.
    marks: DeviceBuffer<u32>,
    /// Where each occupied cell goes in `cells`.
    places: DeviceBuffer<u32>,
    cells: DeviceBuffer<u32>,
    cell_count: usize,
    jobs: DeviceBuffer<Job>,
    triangle_count: usize,
}

impl<'a> Extractor<'a> {
    pub(crate) fn new(gpu: &'a Gpu, grid: &'a Grid, method: Method) -> Result<Self> {
        let len =
            if method == Method::Tuned { tuned::run_count(grid.levels.size()) } else { grid.len() };
        Ok(Self {
            gpu,
            grid,
            method,
            scan: kernels::scan(gpu.own_module()?)?,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            isovalue: 0.0,
            counts: poisoned(len)?,
            offsets: poisoned(len)?,
            marks: poisoned(len)?,
            places: poisoned(if method == Method::Compacted { len } else { 1 })?,
            cells: poisoned(1)?,
            cell_count: 0,
            jobs: poisoned(1)?,
            triangle_count: 0,
        })
    }

    /// How many triangles the surface at this isovalue has.
    pub(crate) fn count(&mut self, isovalue: f32) -> Result<usize> {
        self.isovalue = isovalue;
        match self.method {
            Method::EveryCell | Method::Compacted => self.classify_cells()?,
            Method::Tuned => self.classify_runs()?,
        }
        self.triangle_count = total(&self.offsets, MOST_TRIANGLES * self.grid.len())?;
        Ok(self.triangle_count)
    }

    /// Writes the triangles that were counted last.
    pub(crate) fn write(&mut self, mesh: impl Arg<Mesh>) -> Result<()> {
        match self.method {
            _ if self.triangle_count == 0 => Ok(()),
            Method::EveryCell => self.write_every_cell(mesh),
            Method::Compacted => self.write_listed_cells(mesh),
            Method::Tuned => self.write_each_triangle(mesh),
        }
    }

    /// The list that the compacted method made last.
    pub(crate) fn occupied_cells(&self) -> Result<Vec<u32>> {
        Ok(self.cells.index(..self.cell_count).as_host_vec()?)
    }

    fn classify_cells(&mut self) -> Result<()> {
        let Self { gpu, grid, .. } = *self;
        let classify = gpu.kernel(kernels::classify)?;
        let config = LaunchConfig::covering(grid.len(), THREADS);
        simt_host::scope(|scope| {
            let counts = scope.lend(&mut self.counts);
            let occupied = scope.lend(&mut self.marks);
            let arguments = (grid.field(self.isovalue), &grid.table, counts, occupied);
            scope.launch(&classify, config, &self.stream, arguments)?;
            if self.method == Method::Compacted {
                self.scan.exclusive(scope, occupied, &mut self.places, &self.stream)?;
            }
            self.scan.exclusive(scope, counts, &mut self.offsets, &self.stream)
        })?;
        Ok(())
    }

    fn write_every_cell(&self, mesh: impl Arg<Mesh>) -> Result<()> {
        let config = LaunchConfig::covering(self.grid.len(), THREADS);
        let arguments = (self.grid.field(self.isovalue), &self.grid.table, &self.offsets, mesh);
        Ok(self.gpu.kernel(kernels::generate_everywhere)?.run(config, &self.stream, arguments)?)
    }

    fn write_listed_cells(&mut self, mesh: impl Arg<Mesh>) -> Result<()> {
        let Self { gpu, grid, .. } = *self;
        self.cell_count = total(&self.places, grid.len())?;
        if self.cells.len() < self.cell_count {
            self.cells = DeviceBuffer::zeroed(self.cell_count.next_power_of_two())?;
        }
        let compact = gpu.kernel(kernels::compact)?;
        let generate = gpu.kernel(kernels::generate)?;
        simt_host::scope(|scope| {
            let cells = scope.lend(&mut self.cells).slice(0..self.cell_count);
            let config = LaunchConfig::covering(grid.len(), THREADS);
            scope.launch(&compact, config, &self.stream, (&self.marks, &self.places, cells))?;
            let config = LaunchConfig::covering(cells.len(), THREADS);
            let arguments = (grid.field(self.isovalue), &grid.table, cells, &self.offsets, mesh);
            scope.launch(&generate, config, &self.stream, arguments)
        })?;
        Ok(())
    }

    fn classify_runs(&mut self) -> Result<()> {
        let Self { gpu, grid, .. } = *self;
        let mark = gpu.kernel(tuned::mark)?;
        let count = gpu.kernel(tuned::count)?;
        let config = LaunchConfig::covering(self.marks.len(), THREADS);
        simt_host::scope(|scope| {
            let marks = scope.lend(&mut self.marks);
            let counts = scope.lend(&mut self.counts);
            scope.launch(&mark, config, &self.stream, (grid.field(self.isovalue), marks))?;
            scope.launch(
                &count,
                config,
                &self.stream,
                (grid.sides(), &grid.table, marks, counts),
            )?;
            self.scan.exclusive(scope, counts, &mut self.offsets, &self.stream)
        })?;
        Ok(())
    }

    fn write_each_triangle(&mut self, mesh: impl Arg<Mesh>) -> Result<()> {
        let Self { gpu, grid, .. } = *self;
        if self.jobs.len() < self.triangle_count {
            self.jobs = poisoned(self.triangle_count.next_power_of_two())?;
        }
        let list = gpu.kernel(tuned::list)?;
        let cut = gpu.kernel(tuned::cut)?;
        simt_host::scope(|scope| {
            let jobs = scope.lend(&mut self.jobs);
            let config = LaunchConfig::covering(self.marks.len(), THREADS);
            let arguments = (grid.sides(), &grid.table, &self.marks, &self.offsets, jobs);
            scope.launch(&list, config, &self.stream, arguments)?;
            let config = LaunchConfig::covering(self.triangle_count, THREADS);
            let arguments = (grid.field(self.isovalue), &self.offsets, jobs, mesh);
            scope.launch(&cut, config, &self.stream, arguments)
        })?;
        Ok(())
    }
}

/// The sum behind an exclusive scan. The last point has no cell, so it is the last offset.
///
/// It sizes allocations, so it is held to the `most` that it can be. The checks then report a faulty device.
fn total(offsets: &DeviceBuffer<u32>, most: usize) -> Result<usize> {
    let last = offsets.index(offsets.len() - 1).as_host_vec()?[0];
    Ok(most.min(last as usize))
}
