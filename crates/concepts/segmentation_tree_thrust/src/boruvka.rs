//! The rounds of Borůvka's algorithm on the GPU.
//!
//! The graph shrinks from round to round. All buffers are made once, for the whole picture, and each
//! round uses the front of them.

use std::time::{Duration, Instant};

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result};
use kernels::{HOPS, Rank};
use picture::ColourPicture;
use simt::{View2d, ViewMut2d};
use simt_algorithms::{Min, Order, RadixSortPairs, ReduceByKey, Scan, Sum};

use crate::Tree;

/// The buffers below and the sort's spare copy, and on the host a label for each level.
pub(crate) const BYTES_PER_PIXEL: usize = 340;

const THREADS: u32 = 256;

/// The graph on the device, and the algorithms that work on it.
pub(crate) struct Boruvka<'gpu> {
    gpu: &'gpu Gpu,
    stream: Stream,
    sort_edges: RadixSortPairs<'gpu, u64, Rank>,
    lightest_of_parallel_edges: ReduceByKey<'gpu, u64, Min<Rank>>,
    lightest_of_each_vertex: ReduceByKey<'gpu, u32, Min<Rank>>,
    count_roots: Scan<'gpu, Sum<u32>>,

    size: [usize; 2],
    pixels: DeviceBuffer<[u8; 4]>,
    labels: DeviceBuffer<u32>,
    in_tree: DeviceBuffer<u8>,

    ends: DeviceBuffer<u64>,
    ranks: DeviceBuffer<Rank>,
    sorted_ends: DeviceBuffer<u64>,
    /// In turn the ranks in sorted order, and each vertex's lightest.
    spare_ranks: DeviceBuffer<Rank>,
    sources: DeviceBuffer<u32>,
    distinct_sources: DeviceBuffer<u32>,
    /// How many runs of equal keys the latest reduction found.
    runs: DeviceBuffer<usize>,

    parents: DeviceBuffer<u32>,
    ancestors: DeviceBuffer<u32>,
    is_root: DeviceBuffer<u32>,
    roots_before: DeviceBuffer<u32>,
}

impl<'gpu> Boruvka<'gpu> {
    pub(crate) fn new(gpu: &'gpu Gpu, picture: &ColourPicture) -> Result<Self> {
        let module = gpu.own_module()?;
        let vertices = picture.pixels().len();
        let edges = 4 * vertices;
        Ok(Self {
            gpu,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            sort_edges: kernels::sort_edges(module)?,
            lightest_of_parallel_edges: kernels::lightest_of_parallel_edges(module)?,
            lightest_of_each_vertex: kernels::lightest_of_each_vertex(module)?,
            count_roots: kernels::count_roots(module)?,
            size: picture.size(),
            pixels: DeviceBuffer::from_slice(picture.pixels())?,
            labels: harness::poisoned(vertices)?,
            in_tree: harness::poisoned(2 * vertices)?,
            ends: harness::poisoned(edges)?,
            ranks: harness::poisoned(edges)?,
            sorted_ends: harness::poisoned(edges)?,
            spare_ranks: harness::poisoned(edges)?,
            sources: harness::poisoned(edges)?,
            distinct_sources: harness::poisoned(edges)?,
            runs: harness::poisoned(1)?,
            parents: harness::poisoned(vertices)?,
            ancestors: harness::poisoned(vertices)?,
            is_root: harness::poisoned(vertices)?,
            roots_before: harness::poisoned(vertices)?,
        })
    }

    /// Contracts the graph until one vertex is left. The time is the host's, without the downloads of
    /// the levels.
    ///
    /// The host sizes each launch, so it waits for two counts in every round. One that is impossible
    /// ends the tree early, which the checks report.
    pub(crate) fn build(&mut self) -> Result<(Tree, Duration)> {
        let start = Instant::now();
        let mut edges = self.link_neighbours()?;
        let mut time = start.elapsed();

        let mut levels = Vec::new();
        while edges > 0 {
            let start = Instant::now();
            edges = self.round(edges)?;
            time += start.elapsed();
            levels.push(self.labels.as_host_vec()?);
        }
        Ok((Tree { levels, in_tree: self.in_tree.as_host_vec()? }, time))
    }

    /// Makes the first graph, and gives the number of its edges.
    fn link_neighbours(&mut self) -> Result<usize> {
        let link_neighbours = self.gpu.kernel(kernels::link_neighbours)?;
        let pixels = View2d::args(&self.pixels, self.size);
        let labels = ViewMut2d::args(&mut self.labels, self.size);
        let arguments = (pixels, labels, &mut self.ends, &mut self.ranks);
        simt_host::scope(|scope| {
            scope.set_zero(&mut self.in_tree, &self.stream)?;
            scope.launch(&link_neighbours, picture::tiles(self.size), &self.stream, arguments)
        })?;
        self.tidy_edges(self.ends.len())
    }

    /// Makes the next level's graph from one of this many edges, and gives the number that are left.
    fn round(&mut self, edges: usize) -> Result<usize> {
        let Some(vertices) = self.pick_lightest_edges(edges)? else { return Ok(0) };
        self.contract(vertices, edges)?;
        self.tidy_edges(edges)
    }

    /// Reduces each vertex's run of edges to its lightest, and gives the number of vertices.
    fn pick_lightest_edges(&mut self, edges: usize) -> Result<Option<usize>> {
        let take_sources = self.gpu.kernel(kernels::take_sources)?;
        let stream = &self.stream;
        simt_host::scope(|scope| {
            let ends = scope.lend_read_only(&self.ends).slice(0..edges);
            let ranks = scope.lend_read_only(&self.ranks).slice(0..edges);
            let sources = scope.lend(&mut self.sources).slice(0..edges);
            let distinct_sources = scope.lend(&mut self.distinct_sources).slice(0..edges);
            let lightest = scope.lend(&mut self.spare_ranks).slice(0..edges);

            scope.launch(&take_sources, thread_each(edges), stream, (ends, sources))?;
            let (input, output) = ((sources, ranks), (distinct_sources, lightest));
            self.lightest_of_each_vertex.run(scope, input, output, &mut self.runs, stream)
        })?;
        self.runs_up_to(self.parents.len())
    }

    /// Joins the vertices that the picked edges connect, and numbers the groups from 0.
    fn contract(&mut self, vertices: usize, edges: usize) -> Result<()> {
        let hook = self.gpu.kernel(kernels::hook)?;
        let jump = self.gpu.kernel(kernels::jump)?;
        let relabel_pixels = self.gpu.kernel(kernels::relabel_pixels)?;
        let relabel_edges = self.gpu.kernel(kernels::relabel_edges)?;
        let stream = &self.stream;
        let width = self.size[0] as u32;
        Ok(simt_host::scope(|scope| {
            let lightest = scope.lend_read_only(&self.spare_ranks).slice(0..vertices);
            let mut parents = scope.lend(&mut self.parents).slice(0..vertices);
            let mut ancestors = scope.lend(&mut self.ancestors).slice(0..vertices);
            let is_root = scope.lend(&mut self.is_root).slice(0..vertices);
            let roots_before = scope.lend(&mut self.roots_before).slice(0..vertices);
            let labels = scope.lend(&mut self.labels);
            let ends = scope.lend(&mut self.ends).slice(0..edges);

            let arguments = (lightest, labels, width, parents, is_root, &mut self.in_tree);
            scope.launch(&hook, thread_each(vertices), stream, arguments)?;

            // After this many jumps, even one chain of all vertices would be flat.
            for _ in 0..=vertices.ilog(HOPS as usize) {
                scope.launch(&jump, thread_each(vertices), stream, (parents, ancestors))?;
                std::mem::swap(&mut parents, &mut ancestors);
            }

            self.count_roots.exclusive(scope, is_root, roots_before, stream)?;
            let arguments = (parents, roots_before, labels);
            scope.launch(&relabel_pixels, thread_each(labels.len()), stream, arguments)?;
            scope.launch(&relabel_edges, thread_each(edges), stream, (parents, roots_before, ends))
        })?)
    }

    /// Sorts the edges, keeps the lightest between each two vertices, and gives the number that are left.
    fn tidy_edges(&mut self, edges: usize) -> Result<usize> {
        let stream = &self.stream;
        simt_host::scope(|scope| {
            let ends = scope.lend(&mut self.ends).slice(0..edges);
            let ranks = scope.lend(&mut self.ranks).slice(0..edges);
            let sorted_ends = scope.lend(&mut self.sorted_ends).slice(0..edges);
            let sorted_ranks = scope.lend(&mut self.spare_ranks).slice(0..edges);

            let (graph, sorted) = ((ends, ranks), (sorted_ends, sorted_ranks));
            self.sort_edges.run(scope, graph, sorted, Order::Ascending, stream)?;
            self.lightest_of_parallel_edges.run(scope, sorted, graph, &mut self.runs, stream)
        })?;
        // The edges that are to be dropped make the last run, and there always are some.
        Ok(self.runs_up_to(edges)?.map_or(0, |runs| runs - 1))
    }

    fn runs_up_to(&self, most: usize) -> Result<Option<usize>> {
        Ok(self.runs.as_host_vec()?.pop().filter(|runs| (1..=most).contains(runs)))
    }
}

fn thread_each(items: usize) -> LaunchConfig {
    LaunchConfig::covering(items, THREADS)
}
