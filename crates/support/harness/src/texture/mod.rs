//! Arrays, and the texture and surface objects over them.
//!
//! A texture borrows its memory, so it cannot outlive it. Dropping one waits for the device first.
//!
//! ```
//! use cust::prelude::*;
//! use harness::texture::{Array, Edge, Filter, Sampler, Texture};
//! use harness::{Gpu, LaunchConfig, Report, Result};
//! use simt::{ViewMut, kernel};
//!
//! #[kernel]
//! fn between(image: simt::texture::Texture<f32>, out: ViewMut<f32>) {
//!     out.set(0, image.sample(1.0, 0.5));
//! }
//!
//! fn run((): (), gpu: &Gpu, report: &mut Report) -> Result<()> {
//!     let array = Array::flat([2, 1], &[10.0f32, 20.0])?;
//!     let texture = Texture::new(&array, Sampler::in_texels(Filter::Linear, Edge::Clamp))?;
//!     let (stream, mut out) = (Stream::new(StreamFlags::DEFAULT, None)?, harness::poisoned(1)?);
//!     // SAFETY: the texture and `out` outlive the kernel, which the download waits for.
//!     unsafe { gpu.kernel(between)?.launch(LaunchConfig::new(1, 1), &stream, (&texture, &mut out))? };
//!     report.check_eq("halfway", out.as_host_vec()?[0], 15.0);
//!     Ok(())
//! }
//! assert_eq!(harness::Sample::cpu_only("between").run(run), std::process::ExitCode::SUCCESS);
//! ```

mod array;
mod object;
mod pitched;

pub use array::Array;
use cuda_loader::layouts::ArrayShape;
use cust::context::CurrentContext;
use cust::device::DeviceAttribute;
pub use object::{Edge, Filter, Sampler, Surface, Texture};
pub use pitched::Pitched;
use simt::texture::Texel;

/// The driver's name for a texel's channels, and how many it has.
fn format<T: Texel>() -> (u32, u32) {
    let bytes = size_of::<T>() == T::CHANNELS;
    (if bytes { ArrayShape::FORMAT_U8 } else { ArrayShape::FORMAT_F32 }, T::CHANNELS as u32)
}

/// Fails unless there is one texel for each place of `size`.
fn check_count(size: &[usize], texels: usize) -> anyhow::Result<()> {
    let places = size.iter().try_fold(1usize, |places, &side| places.checked_mul(side));
    anyhow::ensure!(
        texels > 0 && places == Some(texels),
        "an image of the size {size:?} cannot be made of {texels} texels"
    );
    Ok(())
}

/// Fails if a side is longer than the current device's limit for it.
fn check_limits(size: &[usize], limits: &[DeviceAttribute]) -> anyhow::Result<()> {
    for ((&limit, &side), name) in limits.iter().zip(size).zip(["width", "height", "depth"]) {
        let most = CurrentContext::get_device()?.get_attribute(limit)? as usize;
        anyhow::ensure!(
            side <= most,
            "a texture's {name} is at most {most} on this device, and not {side}\n  fix: use a smaller image"
        );
    }
    Ok(())
}
