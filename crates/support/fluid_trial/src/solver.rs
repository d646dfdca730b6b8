//! A fluid on the device, and the launches of one step.

use cust::prelude::*;
use fft_trial::Fft;
use harness::{Gpu, LaunchConfig, Result};
use simt::{Complex, View2d, ViewMut2d};
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};
use stable_fluids::{Particle, Spoon};
use viewer::Buffer;

use crate::model::Field;
use crate::transform::Transform;

/// What stays the same from step to step.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub(crate) side: usize,
    pub(crate) viscosity: f32,
    pub(crate) fft: Fft,
}

/// Each pair holds the velocity's two components: across, and down.
pub(crate) struct Fluid<'a> {
    gpu: &'a Gpu,
    pub(crate) settings: Settings,
    /// The velocity between two steps, in arrays so that textures can read it.
    arrays: [Array<f32>; 2],
    /// The velocity during a step, in the plain memory that a transform takes.
    buffers: [DeviceBuffer<f32>; 2],
    spectra: [DeviceBuffer<Complex<f32>>; 2],
    transform: Transform<'a>,
    stream: Stream,
}

impl<'a> Fluid<'a> {
    /// A fluid at rest.
    pub(crate) fn new(gpu: &'a Gpu, settings: Settings) -> Result<Self> {
        let side = settings.side;
        let transform = Transform::new(gpu, settings.fft, side)?;
        let spectrum_len = transform.spectrum_size().iter().product();
        Ok(Self {
            gpu,
            settings,
            arrays: upload(&Field::at_rest(side))?,
            buffers: [harness::poisoned(side * side)?, harness::poisoned(side * side)?],
            spectra: [harness::poisoned(spectrum_len)?, harness::poisoned(spectrum_len)?],
            transform,
            stream: Stream::new(StreamFlags::DEFAULT, None)?,
        })
    }

    pub(crate) fn step(&mut self, spoons: &[Spoon]) -> Result<()> {
        self.advect_and_stir(spoons)?;
        self.diffuse_and_project()
    }

    /// The first half of a step, from the arrays to the buffers.
    pub(crate) fn advect_and_stir(&mut self, spoons: &[Spoon]) -> Result<()> {
        let advect = self.gpu.kernel(stable_fluids::advect)?;
        let stir = self.gpu.kernel(stable_fluids::stir)?;
        let size = [self.settings.side; 2];
        let config = thread_per_element(size);
        let [old_across, old_down] = textures(&self.arrays)?;
        let [across, down] = &mut self.buffers;
        let stream = &self.stream;

        Ok(simt_host::scope(|scope| {
            let [across, down] = [scope.lend(across), scope.lend(down)];
            let view = |component| ViewMut2d::args(component, size);
            scope.launch(
                &advect,
                config,
                stream,
                (&old_across, &old_down, view(across), view(down)),
            )?;
            for &spoon in spoons {
                scope.launch(&stir, config, stream, (spoon, view(across), view(down)))?;
            }
            Ok(())
        })?)
    }

    /// The second half, from the buffers back to the arrays.
    pub(crate) fn diffuse_and_project(&mut self) -> Result<()> {
        let Self { gpu, settings, arrays, buffers, spectra, transform, stream } = self;

        // 1. Go to frequency space.
        for (buffer, spectrum) in buffers.iter().zip(&mut *spectra) {
            transform.forward(stream, buffer, spectrum)?;
        }

        // 2. Solve there.
        let size = transform.spectrum_size();
        let [across, down] = spectra.each_mut().map(|spectrum| ViewMut2d::args(spectrum, size));
        let solve = gpu.kernel(stable_fluids::diffuse_and_project)?;
        solve.run(thread_per_element(size), stream, (across, down, settings.viscosity))?;

        // 3. Come back, and write the arrays through surfaces.
        let size = [settings.side; 2];
        let store = gpu.kernel(stable_fluids::store)?;
        for ((spectrum, buffer), array) in spectra.iter_mut().zip(buffers).zip(&*arrays) {
            transform.inverse(stream, spectrum, buffer)?;
            let mut surface = Surface::new(array)?;
            store.run(
                thread_per_element(size),
                stream,
                (View2d::args(&*buffer, size), &mut surface),
            )?;
        }
        Ok(())
    }

    /// Borrows the particles from OpenGL, and lets them drift for a step.
    pub(crate) fn carry(&self, particles: &mut Buffer<Particle>) -> Result<()> {
        let move_particles = self.gpu.kernel(stable_fluids::move_particles)?;
        let config = LaunchConfig::covering(particles.len(), 256);
        let [across, down] = textures(&self.arrays)?;

        let mut mapped = particles.map()?;
        move_particles.run(config, &self.stream, (&across, &down, &mut mapped))?;
        Ok(mapped.unmap()?)
    }

    pub(crate) fn set_velocity(&mut self, velocity: &Field) -> Result<()> {
        self.arrays = upload(velocity)?;
        Ok(())
    }

    pub(crate) fn velocity(&self) -> Result<Field> {
        let [across, down] = &self.arrays;
        Ok(Field::from_components(&across.to_vec()?, &down.to_vec()?))
    }

    /// What the first half of a step has left.
    pub(crate) fn velocity_halfway(&self) -> Result<Field> {
        let [across, down] = &self.buffers;
        Ok(Field::from_components(&across.as_host_vec()?, &down.as_host_vec()?))
    }
}

/// Textures that blend between cells, and join opposite edges.
fn textures([across, down]: &[Array<f32>; 2]) -> Result<[Texture<'_, f32>; 2]> {
    let sampler = Sampler::normalized(Filter::Linear, Edge::Wrap);
    Ok([Texture::new(across, sampler)?, Texture::new(down, sampler)?])
}

fn upload(velocity: &Field) -> Result<[Array<f32>; 2]> {
    let array = |axis: usize| {
        let component: Vec<_> = velocity.cells.iter().map(|cell| cell[axis] as f32).collect();
        Array::flat([velocity.side; 2], &component)
    };
    Ok([array(0)?, array(1)?])
}

fn thread_per_element(size: [usize; 2]) -> LaunchConfig {
    LaunchConfig::covering_2d(size, [32, 8])
}
