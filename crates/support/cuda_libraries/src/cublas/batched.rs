//! One call for many matrices of the same shape.

use std::ptr;

use cust::memory::{DeviceBuffer, DeviceSlice};
use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result, Scope};

use super::matrix::product_size;
use super::sys::{self, PointerMode};
use super::{Blas, Gemm, Matrix};
use crate::Real;
use crate::error::{int, require};
use crate::real::in_precision;
use crate::workspace::uploaded;

/// The address of each matrix of a batch. A batched call reads them from the device's memory.
#[derive(Debug)]
pub struct Pointers {
    addresses: DeviceBuffer<u64>,
    /// The buffer that they point into: its address, its length, and the size of an element.
    buffer: [usize; 3],
}

/// Matrices of one shape, which lie one after the other in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct Batch<'a, B> {
    each: Matrix<B>,
    pointers: &'a Pointers,
}

impl Pointers {
    /// Divides `buffer` into `count` equal parts, and uploads the address of each.
    pub fn to<T: Real>(buffer: &DeviceSlice<T>, count: usize) -> Result<Self> {
        require!(
            count > 0 && buffer.len().is_multiple_of(count),
            "{} elements do not make {count} equal matrices", buffer.len();
            fix "give a count above 0 that divides the buffer's length"
        );
        let start = buffer.as_device_ptr().as_raw() as usize;
        let stride = buffer.len() / count * size_of::<T>();
        let addresses: Vec<u64> = (0..count).map(|i| (start + stride * i) as u64).collect();
        Ok(Self { addresses: uploaded(&addresses)?, buffer: [start, buffer.len(), size_of::<T>()] })
    }

    /// The number of elements that each matrix has for itself, if these point into `elements`.
    fn share_of<T>(&self, name: &str, elements: *const [T]) -> Result<usize> {
        require!(
            self.buffer == [elements.addr(), elements.len(), size_of::<T>()],
            "the pointers of {name} were made for another buffer";
            fix "make them with `Pointers::to`, from the buffer that the call gets"
        );
        Ok(elements.len() / self.addresses.len())
    }
}

impl<B> Matrix<B> {
    /// A batch of matrices of this shape, one at each of the `pointers` into its buffer.
    pub fn batched(self, pointers: &Pointers) -> Batch<'_, B> {
        Batch { each: self, pointers }
    }
}

impl Blas {
    /// Queues a product for each matrix of the batches.
    pub fn gemm_batched<'scope, T, A, B, C>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        product: Gemm<T, Batch<'scope, A>, Batch<'scope, B>, Batch<'scope, C>>,
        stream: &'scope Stream,
    ) -> Result<()>
    where
        T: Real,
        A: Arg<View<T>> + 'scope,
        B: Arg<View<T>> + 'scope,
        C: Arg<ViewMut<T>> + 'scope,
    {
        let Gemm { alpha, a, b, beta, c } = product;
        let mut call = Call::new(scope, "cuBLAS's gemmBatched");
        let [to_a, to_b, to_c] =
            [a.pointers, b.pointers, c.pointers].map(|pointers| call.reads(&pointers.addresses));
        require!(
            to_a.len() == to_c.len() && to_b.len() == to_c.len(),
            "the batches have {}, {} and {} matrices", to_a.len(), to_b.len(), to_c.len();
            fix "give all three as many"
        );
        let count = int(to_c.len(), "the number of matrices")?;
        let a_share = a.pointers.share_of("a", call.reads(a.each.elements))?;
        let b_share = b.pointers.share_of("b", call.reads(b.each.elements))?;
        let c_share = c.pointers.share_of("c", call.writes(c.each.elements))?;
        let a = a.each.shape.fit("each a", a_share)?;
        let b = b.each.shape.fit("each b", b_share)?;
        let c = c.each.shape.fit_output("each c", c_share)?;
        let [m, n, k] = product_size(a, b, c)?;
        // SAFETY: each pointer leads to a part of a buffer that the scope holds, and its matrix fits there.
        self.queue(call, PointerMode::Host, stream, |handle| unsafe {
            in_precision! { T, sys::cublasSgemmBatched, sys::cublasDgemmBatched, (
                handle, a.operation, b.operation, m, n, k,
                ptr::from_ref(&alpha).cast(), to_a.cast(), a.leading, to_b.cast(), b.leading,
                ptr::from_ref(&beta).cast(), to_c.cast(), c.leading, count,
            )}
        })
    }

    /// Queues the LU factorisation of each matrix, in place. L's diagonal of ones is not stored.
    ///
    /// `pivots` gets, for each row of each matrix, the row that it was swapped with, from 1. With
    /// `None` no rows are swapped. `info` gets 0 for each matrix, or its first zero pivot, from 1.
    pub fn getrf_batched<'scope, T: Real, I: Arg<ViewMut<i32>> + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        a: Batch<'scope, impl Arg<ViewMut<T>> + 'scope>,
        pivots: Option<I>,
        info: I,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's getrfBatched");
        let to_a = call.reads(&a.pointers.addresses);
        let pivots = pivots.map(|pivots| call.writes(pivots));
        let info = call.writes(info);
        let share = a.pointers.share_of("a", call.writes(a.each.elements))?;
        let a = a.each.shape.fit_output("each a", share)?;
        let n = a.side("each a")?;
        let count = int(to_a.len(), "the number of matrices")?;
        let rows = to_a.len() * n as usize;
        require!(
            info.len() == to_a.len() && pivots.is_none_or(|pivots| pivots.len() == rows),
            "`info` or `pivots` has the wrong length";
            fix "give `info` {count} elements, and `pivots` {rows}"
        );
        let pivots = pivots.map_or(ptr::null_mut(), <*mut [i32]>::cast);
        // SAFETY: each matrix fits its part of the buffer, and both outputs have their full length.
        self.queue(call, PointerMode::Host, stream, |handle| unsafe {
            in_precision!(
                T,
                sys::cublasSgetrfBatched,
                sys::cublasDgetrfBatched,
                (handle, n, to_a.cast(), a.leading, pivots, info.cast(), count)
            )
        })
    }
}

#[test]
fn pointers_serve_only_the_buffer_that_they_were_made_for() -> Result<()> {
    let _gpu = simt_host::Gpu::for_test()?;
    let buffer = DeviceBuffer::<f64>::zeroed(12)?;
    let start = buffer.as_device_ptr().as_ptr();
    let pointers = Pointers::to(&buffer, 3)?;

    let offsets =
        pointers.addresses.as_host_vec()?.into_iter().map(|to| to as usize - start.addr());
    assert_eq!(offsets.collect::<Vec<_>>(), [0, 32, 64]);
    assert_eq!(pointers.share_of("a", ptr::slice_from_raw_parts(start, 12))?, 4);
    assert!(pointers.share_of("a", ptr::slice_from_raw_parts(start, 6)).is_err());
    assert!(pointers.share_of("a", ptr::slice_from_raw_parts(start.cast::<f32>(), 24)).is_err());
    assert!(Pointers::to(&buffer, 5).is_err() && Pointers::to(&buffer, 0).is_err());
    Ok(())
}
