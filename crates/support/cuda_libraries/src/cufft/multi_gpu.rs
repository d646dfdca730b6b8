//! cuFFT's Xt calls for several GPUs, which transform one array that is spread over them.

use std::marker::PhantomData;

use simt::Complex;
use simt::math::Float;
use simt_host::foreign::BorrowedBuffer;
use simt_host::{Gpu, Result};

use super::Direction;
use super::plan::{Shape, by_precision, empty_plan};
use super::sys::{self, Kind, Layout, Route, cudaLibXtDesc, cufftHandle};
use crate::error::require;
use crate::handle::{Owned, Placement};
use crate::{Library, Real};

const MOST_GPUS: usize = 16;

/// A plan for transforms of complex numbers on several GPUs.
///
/// Its calls take no scope. Each waits for all the GPUs, and leaves the first of them current.
pub struct MultiGpuFft<'gpu, T> {
    handle: Owned<cufftHandle>,
    gpus: Vec<&'gpu Gpu>,
    len: usize,
    precision: PhantomData<T>,
}

/// An array of which each of a plan's GPUs has a part.
pub struct Spread<'plan, T> {
    descriptor: Owned<*mut cudaLibXtDesc>,
    plan: &'plan MultiGpuFft<'plan, T>,
}

/// What one GPU has of a [`Spread`].
pub struct Part<'a, T: Float> {
    /// The index in the whole array of its first element.
    pub start: usize,
    /// Its elements, which are an argument for a kernel on that GPU.
    pub elements: BorrowedBuffer<'a, Complex<T>>,
}

impl<'gpu, T: Real + Float> MultiGpuFft<'gpu, T> {
    /// Loads cuFFT, and plans for one array of `shape`. The first of `gpus` is current.
    ///
    /// They have the same SM, and one may be listed several times. In one dimension, their number and
    /// the length are powers of two.
    pub fn new(gpus: &[&'gpu Gpu], shape: &[usize]) -> Result<Self> {
        require!(
            (2..=MOST_GPUS).contains(&gpus.len()),
            "cuFFT cannot spread a transform over {} GPUs", gpus.len();
            fix "list from 2 to {MOST_GPUS}, or the same one twice"
        );
        let shape = Shape::new(shape)?;
        Placement::on(gpus[0], Library::Cufft)?;
        require!(
            gpus.iter().all(|gpu| !gpu.is_cpu() && gpu.sm() == gpus[0].sm()),
            "cuFFT was given devices of different kinds"; fix "give it GPUs of one SM"
        );
        let mut devices: Vec<i32> = gpus.iter().map(|gpu| gpu.device().as_raw()).collect();
        let kind = by_precision::<T, _>(Kind::ComplexF32, Kind::ComplexF64);
        let mut bytes = [0; MOST_GPUS];

        let handle = empty_plan()?;
        let plan = Self { handle, gpus: gpus.to_vec(), len: shape.len, precision: PhantomData };
        // SAFETY: it reads as many numbers as there are.
        plan.call(|raw| unsafe {
            sys::cufftXtSetGPUs(raw, devices.len() as i32, devices.as_mut_ptr())
        })?;
        // SAFETY: `bytes` has room for each GPU's figure.
        plan.call(|raw| unsafe { shape.plan(raw, kind, bytes.as_mut_ptr()) })?;
        Ok(plan)
    }

    /// Allocates an array on the GPUs, and copies `values` there.
    pub fn upload(&self, values: &[Complex<T>]) -> Result<Spread<'_, T>> {
        require!(
            values.len() == self.len,
            "there are {} values, and the plan is for {}", values.len(), self.len;
            fix "give as many as the plan's shape has"
        );
        let array = self.allocate()?;
        let to = array.descriptor.raw().cast();
        let from = values.as_ptr().cast_mut().cast();
        // SAFETY: both have the plan's size, and `from` is only read.
        self.call(|plan| unsafe { sys::cufftXtMemcpy(plan, to, from, Route::Upload) })?;
        Ok(array)
    }

    fn allocate(&self) -> Result<Spread<'_, T>> {
        // SAFETY: it writes one pointer.
        let create =
            |new| self.call(|plan| unsafe { sys::cufftXtMalloc(plan, new, Layout::InOrder) });
        // SAFETY: the one function writes a descriptor, and the other frees it.
        Ok(Spread { descriptor: unsafe { Owned::new(create, sys::cufftXtFree) }?, plan: self })
    }

    /// cuFFT works in streams of its own here, so all other work must end before it, and it must end too.
    fn call(&self, call: impl FnOnce(cufftHandle) -> Result<()>) -> Result<()> {
        self.wait()?;
        let outcome = call(self.handle.raw());
        outcome.and(self.wait())
    }

    fn wait(&self) -> Result<()> {
        self.gpus.iter().rev().try_for_each(|gpu| {
            gpu.make_current()?;
            gpu.synchronize()
        })
    }
}

impl<T: Real + Float> Spread<'_, T> {
    /// Transforms it in place. To save an exchange between the GPUs, cuFFT leaves the result shuffled.
    pub fn transform(&mut self, direction: Direction) -> Result<()> {
        let array = self.descriptor.raw();
        // SAFETY: this plan allocated the array, which nothing else has borrowed.
        self.plan.call(|plan| unsafe {
            sys::cufftXtExecDescriptor(plan, array, array, direction as i32)
        })
    }

    /// Puts a shuffled array in order, by a copy among the GPUs.
    pub fn into_natural_order(self) -> Result<Self> {
        if self.is_in_order() {
            return Ok(self);
        }
        let ordered = self.plan.allocate()?;
        let to = ordered.descriptor.raw().cast();
        let from = self.descriptor.raw().cast();
        // SAFETY: this plan allocated both arrays.
        self.plan.call(|plan| unsafe { sys::cufftXtMemcpy(plan, to, from, Route::AmongGpus) })?;
        Ok(ordered)
    }

    /// Each GPU's part, in the order that the plan lists them. The array must not be shuffled.
    pub fn parts(&mut self) -> Result<Vec<Part<'_, T>>> {
        require!(
            self.is_in_order(),
            "the array is shuffled, since it has been transformed"; fix "call `into_natural_order` first"
        );
        // SAFETY: cuFFT made both structs, and they last as long as the array.
        let memory = unsafe { &*(*self.descriptor.raw()).descriptor };
        let mut parts = Vec::new();
        let mut start = 0;
        for gpu in 0..self.plan.gpus.len() {
            let len = memory.size[gpu] / size_of::<Complex<T>>();
            // SAFETY: that much is allocated there, and cuFFT cannot use it while it is borrowed.
            let elements = unsafe { BorrowedBuffer::from_raw(memory.data[gpu] as u64, len) };
            parts.push(Part { start, elements });
            start += len;
        }
        Ok(parts)
    }

    /// Copies it to the host, in natural order.
    pub fn download(&self) -> Result<Vec<Complex<T>>> {
        let mut values = vec![Complex::default(); self.plan.len];
        let to = values.as_mut_ptr().cast();
        let from = self.descriptor.raw().cast();
        // SAFETY: both have the plan's size.
        self.plan.call(|plan| unsafe { sys::cufftXtMemcpy(plan, to, from, Route::Download) })?;
        Ok(values)
    }

    fn is_in_order(&self) -> bool {
        // SAFETY: cuFFT made the struct, and keeps this field up to date.
        unsafe { (*self.descriptor.raw()).subFormat == Layout::InOrder as i32 }
    }
}
