//! The particles on the GPU, and the launches that move and sort them.

use cust::prelude::*;
use harness::{Gpu, LaunchConfig, Result, poisoned};
use simt::Vec4;
use simt::texture::Volume;
use simt::vector::Vec3;
use simt_algorithms::{Order, RadixSortPairs};
use simt_host::texture::Texture;
use viewer::Buffer;

use crate::emitter::{Emitter, seeds};

pub(crate) struct Smoke<'a> {
    gpu: &'a Gpu,
    stream: Stream,
    per_particle: LaunchConfig,
    noise: &'a Texture<'a, [f32; 4], Volume>,
    sort: RadixSortPairs<'a, f32, u32>,
    depths: DeviceBuffer<f32>,
    pub(crate) order: DeviceBuffer<u32>,
    pub(crate) places: DeviceBuffer<Vec4<f32>>,
    pub(crate) velocities: DeviceBuffer<Vec4<f32>>,
    pub(crate) seeds: DeviceBuffer<Vec4<f32>>,
    pub(crate) emitter: Emitter,
    /// How many it has taken.
    pub(crate) steps: usize,
}

/// The OpenGL buffers that the sorted particles are drawn from.
pub(crate) struct Vertices {
    pub(crate) places: Buffer<[f32; 4]>,
    pub(crate) velocities: Buffer<[f32; 4]>,
}

impl<'a> Smoke<'a> {
    /// None of its particles is born yet.
    pub(crate) fn new(
        gpu: &'a Gpu,
        noise: &'a Texture<'a, [f32; 4], Volume>,
        emitter: Emitter,
        count: usize,
    ) -> Result<Self> {
        let (source, _) = emitter.at(0);
        let places: Vec<_> =
            (0..count).map(|i| source.centre.extend(emitter.first_age(i, count))).collect();
        Ok(Self {
            gpu,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
            per_particle: LaunchConfig::covering(count, 256),
            noise,
            sort: kernels::sort_by_depth(gpu.own_module()?)?,
            depths: poisoned(count)?,
            order: poisoned(count)?,
            places: DeviceBuffer::from_slice(&places)?,
            velocities: DeviceBuffer::zeroed(count)?,
            seeds: DeviceBuffer::from_slice(&seeds(count))?,
            emitter,
            steps: 0,
        })
    }

    pub(crate) fn advance(&mut self, steps: usize) -> Result<()> {
        let advance = self.gpu.kernel(kernels::advance)?;
        simt_host::scope(|scope| {
            let places = scope.lend(&mut self.places);
            let velocities = scope.lend(&mut self.velocities);
            for step in self.steps..self.steps + steps {
                let (source, air) = self.emitter.at(step);
                let arguments = (places, velocities, &self.seeds, self.noise, source, air);
                scope.launch(&advance, self.per_particle, &self.stream, arguments)?;
            }
            Ok(())
        })?;
        self.steps += steps;
        Ok(())
    }

    /// Borrows the buffers from OpenGL, and writes the particles into them in their order along `axis`.
    pub(crate) fn sort_into(&mut self, vertices: &mut Vertices, axis: Vec3<f32>) -> Result<()> {
        let label_depths = self.gpu.kernel(kernels::label_depths)?;
        let gather = self.gpu.kernel(kernels::gather)?;
        let config = self.per_particle;
        let stream = &self.stream;
        let places = &self.places;

        let mut drawn_places = vertices.places.map()?;
        let mut drawn_velocities = vertices.velocities.map()?;
        simt_host::scope(|scope| {
            let depths = scope.lend(&mut self.depths);
            let order = scope.lend(&mut self.order);
            scope.launch(&label_depths, config, stream, (places, axis, depths, order))?;
            self.sort.in_place(scope, (depths, order), Order::Ascending, stream)?;
            let arguments =
                (places, &self.velocities, order, &mut drawn_places, &mut drawn_velocities);
            scope.launch(&gather, config, stream, arguments)
        })?;
        drawn_places.unmap()?;
        Ok(drawn_velocities.unmap()?)
    }
}
