//! The spheres on the GPU, and the launches of a step.

use std::time::Duration;

use cust::prelude::*;
use harness::{Function, Gpu, LaunchConfig, Result, poisoned};
use kernels::{Spheres, SpheresMut, THREADS, World};
use simt::{Vec4, View};
use simt_algorithms::{Order, RadixSortPairs, Scan, Sum};
use simt_host::{Lent, Scope, Timer};
use viewer::Buffer;

use crate::start::State;

/// How the spheres are sorted by cell.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Sort {
    /// Count each cell's spheres with atomics. The order within a cell differs from run to run
    Counting,
    /// A stable radix sort. It is slower, and every run is the same
    Radix,
}

pub(crate) struct System<'gpu> {
    gpu: &'gpu Gpu,
    stream: Stream,
    sorter: Sorter<'gpu>,
    spheres: Buffers,
    sorted: Buffers,
    starts: DeviceBuffer<u32>,
}

struct Buffers {
    places: DeviceBuffer<Vec4<f32>>,
    velocities: DeviceBuffer<Vec4<f32>>,
}

/// A sort, with its own buffers.
enum Sorter<'gpu> {
    Counting {
        add_up: Scan<'gpu, Sum<u32>>,
        counts: DeviceBuffer<u32>,
        ranks: DeviceBuffer<u32>,
    },
    Radix {
        sort: RadixSortPairs<'gpu, u32, u32>,
        cells: DeviceBuffer<u32>,
        order: DeviceBuffer<u32>,
    },
}

type Collide<'gpu> =
    Function<'gpu, (View<Vec4<f32>>, View<Vec4<f32>>, View<u32>, World, SpheresMut)>;

/// A number of steps, and what their launches have in common.
struct Steps<'scope> {
    count: usize,
    gpu: &'scope Gpu,
    collide: Collide<'scope>,
    stream: &'scope Stream,
    world: World,
    per_sphere: LaunchConfig,
    places: Lent<'scope, Vec4<f32>>,
    velocities: Lent<'scope, Vec4<f32>>,
    sorted_places: Lent<'scope, Vec4<f32>>,
    sorted_velocities: Lent<'scope, Vec4<f32>>,
    starts: Lent<'scope, u32>,
}

impl<'gpu> System<'gpu> {
    pub(crate) fn new(gpu: &'gpu Gpu, state: &State, grid: u32, sort: Sort) -> Result<Self> {
        let count = state.places.len();
        let cells = (grid as usize).pow(3);
        let module = gpu.own_module()?;
        let sorter = match sort {
            Sort::Counting => Sorter::Counting {
                add_up: kernels::add_up(module)?,
                counts: poisoned(cells + 1)?,
                ranks: poisoned(count)?,
            },
            Sort::Radix => {
                // A pass sorts by one byte, so the bytes that are zero in every cell's number need none.
                let bytes = (cells - 1).max(1).ilog(256) as usize + 1;
                let sort = kernels::sort_by_cell(module)?.by_low_bytes(bytes)?;
                Sorter::Radix { sort, cells: poisoned(count)?, order: poisoned(count)? }
            }
        };
        Ok(Self {
            gpu,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            sorter,
            spheres: Buffers::new(state)?,
            sorted: Buffers { places: poisoned(count)?, velocities: poisoned(count)? },
            starts: poisoned(cells + 1)?,
        })
    }

    /// Queues this many steps, waits for them, and gives the time that they took on the device.
    pub(crate) fn advance(&mut self, world: World, steps: usize) -> Result<Duration> {
        let Self { gpu, stream, sorter, spheres, sorted, starts } = self;
        let stream = &*stream;
        let collide = gpu.kernel(kernels::collide)?;
        let mut timer = Timer::new(stream);
        simt_host::scope(|scope| {
            let steps = Steps {
                count: steps,
                gpu,
                collide,
                stream,
                world,
                per_sphere: LaunchConfig::covering(spheres.places.len(), THREADS),
                places: scope.lend(&mut spheres.places),
                velocities: scope.lend(&mut spheres.velocities),
                sorted_places: scope.lend(&mut sorted.places),
                sorted_velocities: scope.lend(&mut sorted.velocities),
                starts: scope.lend(starts),
            };
            match sorter {
                Sorter::Counting { add_up, counts, ranks } => {
                    let counts = scope.lend(counts);
                    let ranks = scope.lend(ranks);
                    steps.with_counting_sort(scope, &mut timer, add_up, counts, ranks)
                }
                Sorter::Radix { sort, cells, order } => {
                    let cells = scope.lend(cells);
                    let order = scope.lend(order);
                    steps.with_radix_sort(scope, &mut timer, sort, cells, order)
                }
            }
        })?;
        Ok(timer.median()?)
    }

    /// Borrows the buffer from OpenGL, and has a kernel write the spheres and the ball into it.
    pub(crate) fn write_vertices(
        &self,
        world: World,
        vertices: &mut Buffer<[f32; 4]>,
    ) -> Result<()> {
        let to_vertices = self.gpu.kernel(kernels::to_vertices)?;
        let config = LaunchConfig::covering(vertices.len(), THREADS);
        let mut mapped = vertices.map()?;
        to_vertices.run(config, &self.stream, (&self.spheres.places, world, &mut mapped))?;
        Ok(mapped.unmap()?)
    }

    pub(crate) fn state(&self) -> Result<State> {
        self.spheres.download()
    }

    /// The new state has as many spheres.
    pub(crate) fn set_state(&mut self, state: &State) -> Result<()> {
        self.spheres = Buffers::new(state)?;
        Ok(())
    }

    /// What the latest step's sort gave: the spheres before they moved, and the cells' starts.
    pub(crate) fn sorted(&self) -> Result<(State, Vec<u32>)> {
        Ok((self.sorted.download()?, self.starts.as_host_vec()?))
    }
}

impl<'scope> Steps<'scope> {
    fn with_counting_sort(
        &self,
        scope: &Scope<'scope, '_>,
        timer: &mut Timer<'_>,
        add_up: &'scope Scan<'_, Sum<u32>>,
        counts: Lent<'scope, u32>,
        ranks: Lent<'scope, u32>,
    ) -> simt_host::Result<()> {
        let Self { gpu, stream, world, per_sphere, places, starts, .. } = *self;
        let count_cells = gpu.kernel(kernels::count_cells)?;
        let scatter = gpu.kernel(kernels::scatter)?;

        let one_step = |_| {
            let spheres = Spheres::args(places, self.velocities);
            let sorted = SpheresMut::args(self.sorted_places, self.sorted_velocities);
            scope.set_zero(counts, stream)?;
            scope.launch(&count_cells, per_sphere, stream, (places, world, counts, ranks))?;
            add_up.exclusive(scope, counts, starts, stream)?;
            scope.launch(&scatter, per_sphere, stream, (spheres, world, starts, ranks, sorted))?;
            self.collide(scope)
        };
        timer.time(|| (0..self.count).try_for_each(one_step))
    }

    fn with_radix_sort(
        &self,
        scope: &Scope<'scope, '_>,
        timer: &mut Timer<'_>,
        sort: &'scope RadixSortPairs<'_, u32, u32>,
        cells: Lent<'scope, u32>,
        order: Lent<'scope, u32>,
    ) -> simt_host::Result<()> {
        let Self { gpu, stream, world, per_sphere, places, starts, .. } = *self;
        let label_cells = gpu.kernel(kernels::label_cells)?;
        let gather = gpu.kernel(kernels::gather)?;
        let find_starts = gpu.kernel(kernels::find_starts)?;
        let per_cell = LaunchConfig::covering(starts.len(), THREADS);

        let one_step = |_| {
            let spheres = Spheres::args(places, self.velocities);
            let sorted = SpheresMut::args(self.sorted_places, self.sorted_velocities);
            scope.launch(&label_cells, per_sphere, stream, (places, world, cells, order))?;
            sort.in_place(scope, (cells, order), Order::Ascending, stream)?;
            scope.launch(&gather, per_sphere, stream, (spheres, order, sorted))?;
            scope.launch(&find_starts, per_cell, stream, (cells, starts))?;
            self.collide(scope)
        };
        timer.time(|| (0..self.count).try_for_each(one_step))
    }

    /// The moved spheres stay in the sorted order, which is nearly the next step's too.
    fn collide(&self, scope: &Scope<'scope, '_>) -> simt_host::Result<()> {
        let Self { stream, world, per_sphere, starts, .. } = *self;
        let moved = SpheresMut::args(self.places, self.velocities);
        let arguments = (self.sorted_places, self.sorted_velocities, starts, world, moved);
        scope.launch(&self.collide, per_sphere, stream, arguments)
    }
}

impl Buffers {
    fn new(state: &State) -> Result<Self> {
        Ok(Self {
            places: DeviceBuffer::from_slice(&state.places)?,
            velocities: DeviceBuffer::from_slice(&state.velocities)?,
        })
    }

    fn download(&self) -> Result<State> {
        Ok(State { places: self.places.as_host_vec()?, velocities: self.velocities.as_host_vec()? })
    }
}
