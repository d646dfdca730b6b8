//! Transforms of complex numbers.

use std::marker::PhantomData;
use std::ptr;

use cust::stream::Stream;
use simt::math::Float;
use simt::{Complex, Element, View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Gpu, Result, Scope};

use super::plan::{Plan, Shape, by_precision, require_apart, start_of};
use super::sys::{self, DataType, Kind};
use super::{Direction, LoadCallback};
use crate::Real;
use crate::error::{int, require};
use crate::ffi::LongLong;

/// What a buffer of complex numbers can be made of: `Complex<T>`, or plain `T`s that are taken in pairs.
pub trait Interleaved<T>: Element {}
impl<T: Real> Interleaved<T> for T {}
impl<T: Real + Float> Interleaved<T> for Complex<T> {}

/// A plan for transforms of complex numbers, both ways. Making one takes milliseconds, so keep it.
pub struct ComplexFft<T> {
    plan: Plan,
    /// Complex numbers in the whole batch.
    len: usize,
    precision: PhantomData<T>,
}

impl<T: Real> ComplexFft<T> {
    /// Loads cuFFT, and plans for one array of `shape` on `gpu`, which is current.
    pub fn new(gpu: &Gpu, shape: &[usize]) -> Result<Self> {
        let shape = Shape::new(shape)?;
        let kind = by_precision::<T, _>(Kind::ComplexF32, Kind::ComplexF64);
        Ok(Self { plan: Plan::basic(gpu, &shape, kind)?, len: shape.len, precision: PhantomData })
    }

    /// The same, for a transform that gets each element of its input from `callback`.
    ///
    /// This links the callback into cuFFT's kernels, which takes about a second. It needs CUDA 13.
    ///
    /// # Safety
    ///
    /// The callback has the signature that [`LoadCallback`] gives, and is sound for every index in
    /// `shape`. What it reads through its `info` stays allocated and unchanged while the plan is in use.
    pub unsafe fn with_load_callback(
        gpu: &Gpu,
        shape: &[usize],
        callback: LoadCallback<'_>,
    ) -> Result<Self> {
        let shape = Shape::new(shape)?;
        // SAFETY: the caller's promise.
        let plan = unsafe { callback.plan::<T>(gpu, &shape) }?;
        Ok(Self { plan, len: shape.len, precision: PhantomData })
    }

    /// The same as [`new`](Self::new) for `batch` arrays that lie end to end. One call transforms all.
    pub fn batched(gpu: &Gpu, shape: &[usize], batch: usize) -> Result<Self> {
        let shape = Shape::new(shape)?;
        require!(batch > 0, "the batch is empty"; fix "give at least one array");
        let batch_size = LongLong(int(batch, "the number of arrays")?.into());
        let mut sides: Vec<_> = shape.sides.iter().map(|&side| LongLong(side.into())).collect();
        let rank = sides.len() as i32;
        let data = by_precision::<T, _>(DataType::ComplexF32, DataType::ComplexF64);
        let no_padding = ptr::null_mut();
        let stride = LongLong(1);
        let distance = LongLong(shape.len as i64);
        // SAFETY: it reads `rank` sides, and writes one size.
        let plan = Plan::new(gpu, |plan, bytes| unsafe {
            sys::cufftXtMakePlanMany(
                plan,
                rank,
                sides.as_mut_ptr(),
                no_padding,
                stride,
                distance,
                data,
                no_padding,
                stride,
                distance,
                data,
                batch_size,
                bytes,
                data,
            )
        })?;
        Ok(Self { plan, len: shape.len * batch, precision: PhantomData })
    }

    /// Queues a transform that replaces `data`.
    pub fn in_place<'scope, E: Interleaved<T>>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        direction: Direction,
        data: impl Arg<ViewMut<E>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuFFT's transform");
        let data = start_of::<T, E>("data", call.writes(data), 2 * self.len)?;
        // SAFETY: the call has the buffer, whose size is the plan's.
        unsafe { self.plan.execute(call, direction, [data, data], stream) }
    }

    /// Queues a transform that leaves `input` as it is.
    pub fn transform<'scope, In: Interleaved<T>, Out: Interleaved<T>>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        direction: Direction,
        input: impl Arg<View<In>> + 'scope,
        output: impl Arg<ViewMut<Out>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuFFT's transform");
        let input = call.reads(input);
        let output = call.writes(output);
        require_apart(input, output)?;
        let input = start_of::<T, In>("input", input, 2 * self.len)?;
        let output = start_of::<T, Out>("output", output, 2 * self.len)?;
        // SAFETY: the call has both buffers, whose size is the plan's.
        unsafe { self.plan.execute(call, direction, [input, output], stream) }
    }
}
