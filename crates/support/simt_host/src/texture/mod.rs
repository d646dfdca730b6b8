//! Arrays, and the texture and surface objects over them.
//!
//! A texture borrows its memory, so it cannot outlive it. Dropping one waits for the device first.
//!
//! ```
//! use cust::prelude::*;
//! use simt::{ViewMut, kernel};
//! use simt_host::texture::{Array, Edge, Filter, Sampler, Texture};
//! use simt_host::{Gpu, GpuCode, LaunchConfig, Target};
//!
//! #[kernel]
//! fn between(image: simt::texture::Texture<f32>, out: ViewMut<f32>) {
//!     out.set(0, image.sample(1.0, 0.5));
//! }
//!
//! let gpu = Gpu::open(Target::cpu())?;
//! let between = gpu.module(GpuCode::CPU_ONLY)?.kernel(between)?;
//! let array = Array::flat([2, 1], &[10.0f32, 20.0])?;
//! let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?;
//!
//! let stream = Stream::new(StreamFlags::DEFAULT, None)?;
//! let mut out = DeviceBuffer::zeroed(1)?;
//! between.run(LaunchConfig::new(1, 1), &stream, (&texture, &mut out))?;
//! assert_eq!(out.as_host_vec()?, [15.0]);
//! # Ok::<(), simt_host::Error>(())
//! ```

mod array;
mod mipmapped;
mod object;
mod pitched;
mod table;

pub use array::Array;
use cuda_loader::layouts::ArrayShape;
use cust::context::CurrentContext;
use cust::device::DeviceAttribute;
pub use mipmapped::MipmappedArray;
pub use object::{Edge, Filter, Sampler, Surface, Texture};
pub use pitched::Pitched;
use simt::texture::Texel;
pub use table::TextureTable;

use crate::error::{Result, ensure};

/// The driver's name for a texel's channels, and how many it has.
fn format<T: Texel>() -> (u32, u32) {
    let bytes = size_of::<T>() == T::CHANNELS;
    (if bytes { ArrayShape::FORMAT_U8 } else { ArrayShape::FORMAT_F32 }, T::CHANNELS as u32)
}

/// Fails unless there is one texel for each place of `size`.
fn check_count(size: &[usize], texels: usize) -> Result<()> {
    let places = size.iter().try_fold(1usize, |places, &side| places.checked_mul(side));
    ensure!(
        texels > 0 && places == Some(texels),
        "an image of the size {size:?} cannot be made of {texels} texels"
    );
    Ok(())
}

/// Fails if a side is longer than the current device's limit for it.
fn check_limits(size: &[usize], limits: &[DeviceAttribute]) -> Result<()> {
    for ((&limit, &side), name) in limits.iter().zip(size).zip(["width", "height", "depth"]) {
        let most = CurrentContext::get_device()?.get_attribute(limit)? as usize;
        ensure!(
            side <= most,
            "a texture's {name} is at most {most} on this device, and not {side}"; fix "use a smaller image"
        );
    }
    Ok(())
}
