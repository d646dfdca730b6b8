//! The blur on the device. Each function gives the time of its passes.

use std::time::Duration;

use cust::prelude::*;
use filter_pixels::colour::Pixel;
use filter_trial::MappedBuffer;
use harness::{Gpu, Result};
use kernels::{Fetched, Pass, Rgba, Stored};
use picture::ColourPicture;
use simt::simd::U8x4;
use simt::{Kernel, View2d, ViewMut2d, texture as device};
use simt_host::Timer;
use simt_host::texture::{Array, Edge, Filter, Sampler, Surface, Texture};

use crate::{Reads, Settings};

type SlideInMemory<T> = fn() -> Kernel<(View2d<T>, Pass, ViewMut2d<T>)>;
type PaintFromMemory<T> = fn() -> Kernel<(View2d<T>, ViewMut2d<Pixel>)>;
type SlideInTexture<T> = fn() -> Kernel<(device::Texture<T>, Pass, device::Surface<T>)>;
type PaintFromArray<T> = fn() -> Kernel<(device::Surface<T>, ViewMut2d<Pixel>)>;

/// Blurs `picture` into `output`, with the kernels that the settings choose.
pub(crate) fn blur(
    gpu: &Gpu,
    picture: &ColourPicture,
    settings: Settings,
    output: &mut MappedBuffer<'_, Pixel>,
) -> Result<Duration> {
    use kernels::{paint_from_array, paint_from_memory, slide_in_memory, slide_in_texture};

    let job = Job { gpu, size: picture.size(), settings, output };
    match (settings.grey, settings.reads) {
        (true, Reads::Memory) => {
            job.in_memory(&grey_levels(picture), slide_in_memory::<f32>, paint_from_memory::<f32>)
        }
        (true, Reads::Texture) => {
            job.in_textures(&grey_levels(picture), slide_in_texture::<f32>, paint_from_array::<f32>)
        }
        (false, Reads::Memory) => {
            let pixels: Vec<Pixel> = picture.pixels().iter().copied().map(U8x4).collect();
            job.in_memory(&pixels, slide_in_memory::<Pixel>, paint_from_memory::<Pixel>)
        }
        (false, Reads::Texture) => {
            job.in_textures(picture.pixels(), slide_in_texture::<Rgba>, paint_from_array::<Rgba>)
        }
    }
}

/// The picture's brightness, from 0 to 255.
pub(crate) fn grey_levels(picture: &ColourPicture) -> Vec<f32> {
    picture.grey().texels().iter().map(|level| 255.0 * level).collect()
}

struct Job<'a, 'buffer> {
    gpu: &'a Gpu,
    size: [usize; 2],
    settings: Settings,
    output: &'a mut MappedBuffer<'buffer, Pixel>,
}

impl Job<'_, '_> {
    /// A pass goes across from `picture` to `between`, and down from there to `picture` again.
    fn in_memory<T: Stored>(
        self,
        input: &[T],
        slide: SlideInMemory<T>,
        paint: PaintFromMemory<T>,
    ) -> Result<Duration> {
        let Self { gpu, size, settings: Settings { radius, passes, threads, .. }, output } = self;
        let slide = gpu.kernel(slide)?;
        let mut picture = DeviceBuffer::from_slice(input)?;
        let mut between = harness::poisoned::<T>(input.len())?;

        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        simt_host::scope(|scope| {
            let picture = scope.lend(&mut picture);
            let between = scope.lend(&mut between);
            let halves =
                [(picture, Pass::across(radius), between), (between, Pass::down(radius), picture)];
            timer.time(|| {
                (0..passes).flat_map(|_| halves).try_for_each(|(from, pass, to)| {
                    let arguments = (View2d::args(from, size), pass, ViewMut2d::args(to, size));
                    scope.launch(&slide, pass.launch(size, threads), &stream, arguments)
                })
            })
        })?;

        let arguments = (View2d::args(&picture, size), ViewMut2d::args(output, size));
        gpu.kernel(paint)?.run(picture::tiles(size), &stream, arguments)?;
        Ok(timer.median()?)
    }

    /// The same with two arrays. What one launch writes through a surface, the next reads as a texture.
    fn in_textures<T: Fetched>(
        self,
        input: &[T],
        slide: SlideInTexture<T>,
        paint: PaintFromArray<T>,
    ) -> Result<Duration> {
        let Self { gpu, size, settings: Settings { radius, passes, threads, .. }, output } = self;
        let slide = gpu.kernel(slide)?;
        let picture = Array::flat(size, input)?;
        let between = Array::flat(size, &vec![harness::poison_value(); input.len()])?;

        let sampler = Sampler::in_texels(Filter::Nearest, Edge::Clamp);
        let halves =
            [(&picture, Pass::across(radius), &between), (&between, Pass::down(radius), &picture)];
        let mut launches = Vec::new();
        for (from, pass, to) in (0..passes).flat_map(|_| halves) {
            launches.push((Texture::new(from, sampler)?, pass, Surface::new(to)?));
        }

        let stream = Stream::new(StreamFlags::DEFAULT, None)?;
        let mut timer = Timer::new(&stream);
        let mut launches = launches.iter_mut();
        simt_host::scope(|scope| {
            timer.time(|| {
                launches.try_for_each(|&mut (ref from, pass, ref mut to)| {
                    scope.launch(&slide, pass.launch(size, threads), &stream, (from, pass, to))
                })
            })
        })?;

        let arguments = (&mut Surface::new(&picture)?, ViewMut2d::args(output, size));
        gpu.kernel(paint)?.run(picture::tiles(size), &stream, arguments)?;
        Ok(timer.median()?)
    }
}
