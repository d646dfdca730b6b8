//! The flags of both samples.

use std::path::PathBuf;

use fft_trial::Fft;
use harness::{Gpu, count, number};
use viewer::Setup;

use crate::controls::KEYS;

/// What is simulated, and where it is shown.
#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The cells along each side, a power of two [default: 512, or 64 on the CPU device]
    #[arg(long, value_name = "N", value_parser = power_of_two)]
    pub(crate) grid: Option<usize>,

    /// The particles along each side [default: 1024, or 160 on the CPU device]
    #[arg(long, value_name = "N", value_parser = count(1..=4096usize))]
    pub(crate) particles: Option<usize>,

    /// The kinematic viscosity, where the square's side and a second are both 1
    #[arg(long, value_name = "NU", default_value_t = 1e-5, value_parser = number(0.0..=1.0f32))]
    pub(crate) viscosity: f32,

    /// What does the Fourier transforms [default: cufft, or kernels on the CPU device]
    #[arg(long, value_enum)]
    pub(crate) fft: Option<Fft>,

    /// Draw the particles as green dots on black
    #[arg(long)]
    pub(crate) plain: bool,

    /// Also check that the particles are spread as those in this plain picture, and open no window
    #[arg(long, value_name = "FILE")]
    pub(crate) file: Option<PathBuf>,

    #[command(flatten)]
    view: viewer::Flags,
}

impl Flags {
    /// Those of the viewer.
    pub fn view(&self) -> viewer::Flags {
        self.view.clone().offscreen_if(self.file.is_some())
    }

    /// What the viewer does where they say nothing.
    pub fn setup(&self, gpu: &Gpu, title: &'static str) -> Setup {
        let side = gpu.default_size(768, 256);
        Setup { title, keys: KEYS, size: [side, side], frames: gpu.default_size(100, 8) }
    }
}

/// The check's own transforms take the cube of it, which sets the limit.
fn power_of_two(text: &str) -> Result<usize, &'static str> {
    let side = count(16..=1024usize)(text).ok().filter(|side| side.is_power_of_two());
    side.ok_or("give a power of two from 16 to 1024")
}
