//! The Fourier transforms of a step, by cuFFT or by the sample's own kernels.

use cuda_libraries::cufft::RealFft;
use cust::prelude::*;
use fft_trial::Fft;
use harness::{Gpu, Result};
use simt::{Complex, View2d, ViewMut2d};
use stable_fluids::fft::{self, FORWARD, INVERSE};

/// Goes between a square of real numbers and half of its spectrum.
pub(crate) struct Transform<'a> {
    gpu: &'a Gpu,
    side: usize,
    /// With none, the kernels do the work.
    cufft: Option<RealFft<f32>>,
}

impl<'a> Transform<'a> {
    pub(crate) fn new(gpu: &'a Gpu, fft: Fft, side: usize) -> Result<Self> {
        let plan = || {
            RealFft::new(gpu, &[side, side])
                .map_err(|error| error.with_fix("or give --fft kernels"))
        };
        let cufft = (fft == Fft::Cufft).then(plan).transpose()?;
        Ok(Self { gpu, side, cufft })
    }

    /// The width and height of a half spectrum.
    pub(crate) fn spectrum_size(&self) -> [usize; 2] {
        [self.side / 2 + 1, self.side]
    }

    pub(crate) fn forward(
        &self,
        stream: &Stream,
        signal: &DeviceBuffer<f32>,
        spectrum: &mut DeviceBuffer<Complex<f32>>,
    ) -> Result<()> {
        if let Some(cufft) = &self.cufft {
            return Ok(simt_host::scope(|scope| cufft.forward(scope, signal, spectrum, stream))?);
        }
        let rows = View2d::args(signal, [self.side; 2]);
        let spectra = ViewMut2d::args(&mut *spectrum, self.spectrum_size());
        let config = fft::config(self.side, self.side);
        self.gpu.kernel(fft::rows_to_spectra)?.run(config, stream, (rows, spectra))?;
        self.transform_columns(stream, spectrum, FORWARD)
    }

    /// It leaves nothing of use in `spectrum`.
    pub(crate) fn inverse(
        &self,
        stream: &Stream,
        spectrum: &mut DeviceBuffer<Complex<f32>>,
        signal: &mut DeviceBuffer<f32>,
    ) -> Result<()> {
        if let Some(cufft) = &self.cufft {
            return Ok(simt_host::scope(|scope| cufft.inverse(scope, spectrum, signal, stream))?);
        }
        self.transform_columns(stream, spectrum, INVERSE)?;
        let spectra = View2d::args(&*spectrum, self.spectrum_size());
        let rows = ViewMut2d::args(signal, [self.side; 2]);
        let config = fft::config(self.side, self.side);
        Ok(self.gpu.kernel(fft::spectra_to_rows)?.run(config, stream, (spectra, rows))?)
    }

    fn transform_columns(
        &self,
        stream: &Stream,
        spectrum: &mut DeviceBuffer<Complex<f32>>,
        sign: f32,
    ) -> Result<()> {
        let size @ [columns, _] = self.spectrum_size();
        let arguments = (ViewMut2d::args(spectrum, size), sign);
        let config = fft::config(columns, self.side);
        Ok(self.gpu.kernel(fft::transform_columns)?.run(config, stream, arguments)?)
    }
}
