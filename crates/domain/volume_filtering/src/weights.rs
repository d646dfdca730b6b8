//! The filters. Each one's weights add up to 1, so a uniform volume stays as it is.

use std::array::from_fn;

/// x runs fastest.
pub(crate) type Weights = [f32; 27];

const CENTRE: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(crate) enum Preset {
    /// A binomial blur: 1, 2, 1 along each axis
    Blur,
    /// An unsharp mask: twice the voxel, less the blur
    Sharpen,
    /// The voxel itself
    Identity,
}

impl Preset {
    pub(crate) fn weights(self) -> Weights {
        let blur = |tap: usize| {
            [tap % 3, tap / 3 % 3, tap / 9].map(|at| [0.25, 0.5, 0.25][at]).iter().product()
        };
        let identity = |tap: usize| f32::from(tap == CENTRE);
        from_fn(|tap| match self {
            Self::Blur => blur(tap),
            Self::Sharpen => 2.0 * identity(tap) - blur(tap),
            Self::Identity => identity(tap),
        })
    }
}

/// The filter that swings from the blur through the identity to sharpening, and back in 2π.
pub(crate) fn swinging(phase: f32) -> Weights {
    let strength = phase.cos();
    let preset = if strength > 0.0 { Preset::Blur } else { Preset::Sharpen };
    let (full, identity) = (preset.weights(), Preset::Identity.weights());
    from_fn(|tap| identity[tap] + strength.abs() * (full[tap] - identity[tap]))
}
