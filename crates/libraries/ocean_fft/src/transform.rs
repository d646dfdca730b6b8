//! The inverse Fourier transform of a square, in place.

use anyhow::ensure;
use cuda_libraries::cufft::{ComplexFft, Direction};
use cust::stream::Stream;
use fft_trial::Fft;
use harness::{Function, Gpu, Result};
use kernels::fft;
use simt::{Complex, ViewMut2d};
use simt_host::{Lent, Scope};

/// A kernel that transforms each row, or each column.
type Pass<'a> = Function<'a, (ViewMut2d<Complex<f32>>, f32)>;

pub(crate) enum Transform<'a> {
    Cufft(ComplexFft<f32>),
    /// A transform in two dimensions is one of each row, and then one of each column.
    Kernels {
        side: usize,
        passes: [Pass<'a>; 2],
    },
}

impl<'a> Transform<'a> {
    pub(crate) fn new(gpu: &'a Gpu, fft: Fft, side: usize) -> Result<Self> {
        if fft == Fft::Cufft {
            let plan = ComplexFft::new(gpu, &[side, side]);
            return Ok(Self::Cufft(plan.map_err(|error| error.with_fix("or give --fft kernels"))?));
        }
        ensure!(
            side.is_power_of_two(),
            "--mesh is {side}, and the sample's own FFT takes only a power of two\n  \
            fix: give --mesh {}, or on a GPU --fft cufft",
            side.next_power_of_two()
        );
        let passes = [gpu.kernel(fft::transform_rows)?, gpu.kernel(fft::transform_columns)?];
        Ok(Self::Kernels { side, passes })
    }

    pub(crate) fn queue<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        waves: Lent<'scope, Complex<f32>>,
        stream: &'scope Stream,
    ) -> simt_host::Result<()> {
        match self {
            Self::Cufft(plan) => plan.in_place(scope, Direction::Inverse, waves, stream),
            Self::Kernels { side, passes } => passes.iter().try_for_each(|pass| {
                let arguments = (ViewMut2d::args(waves, [*side; 2]), fft::INVERSE);
                scope.launch(pass, fft::config(*side, *side), stream, arguments)
            }),
        }
    }
}
