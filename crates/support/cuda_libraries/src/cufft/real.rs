//! Transforms between real numbers and half of their spectrum.

use std::marker::PhantomData;

use cust::stream::Stream;
use simt::math::Float;
use simt::{Complex, View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Gpu, Result, Scope};

use super::Direction;
use super::plan::{Plan, Shape, by_precision, require_apart, start_of};
use super::sys::Kind;
use crate::Real;

/// The two plans for real numbers, which cuFFT calls R2C and C2R.
///
/// The spectrum of real numbers is its own mirror image, conjugated. So of each row's `n` frequencies
/// only the first `n / 2 + 1` are stored.
pub struct RealFft<T> {
    forward: Plan,
    inverse: Plan,
    signal_len: usize,
    spectrum_len: usize,
    precision: PhantomData<T>,
}

impl<T: Real + Float> RealFft<T> {
    /// Loads cuFFT, and plans for one real array of `shape` on `gpu`, which is current.
    pub fn new(gpu: &Gpu, shape: &[usize]) -> Result<Self> {
        let checked = Shape::new(shape)?;
        let row = shape[shape.len() - 1];
        let from_real = by_precision::<T, _>(Kind::FromRealF32, Kind::FromRealF64);
        let to_real = by_precision::<T, _>(Kind::ToRealF32, Kind::ToRealF64);
        Ok(Self {
            forward: Plan::basic(gpu, &checked, from_real)?,
            inverse: Plan::basic(gpu, &checked, to_real)?,
            signal_len: checked.len,
            spectrum_len: checked.len / row * (row / 2 + 1),
            precision: PhantomData,
        })
    }

    /// How many complex numbers a spectrum has.
    pub fn spectrum_len(&self) -> usize {
        self.spectrum_len
    }

    /// Queues the transform of `signal`, which it leaves as it is.
    pub fn forward<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        signal: impl Arg<View<T>> + 'scope,
        spectrum: impl Arg<ViewMut<Complex<T>>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuFFT's real transform");
        let signal = call.reads(signal);
        let spectrum = call.writes(spectrum);
        let buffers = self.starts(signal, spectrum)?;
        // SAFETY: the call has both buffers, whose sizes are the plan's.
        unsafe { self.forward.execute(call, Direction::Forward, buffers, stream) }
    }

    /// Queues the way back. cuFFT works in `spectrum`, and leaves nothing of use there.
    pub fn inverse<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        spectrum: impl Arg<ViewMut<Complex<T>>> + 'scope,
        signal: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuFFT's real transform");
        let spectrum = call.writes(spectrum);
        let signal = call.writes(signal);
        let [signal, spectrum] = self.starts(signal, spectrum)?;
        // SAFETY: the call writes both buffers, whose sizes are the plan's.
        unsafe { self.inverse.execute(call, Direction::Inverse, [spectrum, signal], stream) }
    }

    fn starts(
        &self,
        signal: *const [T],
        spectrum: *const [Complex<T>],
    ) -> Result<[*mut std::ffi::c_void; 2]> {
        require_apart(signal, spectrum)?;
        Ok([
            start_of::<T, _>("signal", signal, self.signal_len)?,
            start_of::<T, _>("spectrum", spectrum, 2 * self.spectrum_len)?,
        ])
    }
}
