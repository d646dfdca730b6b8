//! How cuSPARSE's generic functions are told of a matrix and two vectors.

use std::ffi::c_void;
use std::marker::PhantomData;

use cust::memory::DeviceBuffer;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Result};

use super::DeviceCsr;
use super::sys::{
    self, DataType, IndexBase, IndexType, cusparseConstDnVecDescr_t, cusparseConstSpMatDescr_t,
    cusparseDnVecDescr_t, cusparseSpMatDescr_t,
};
use crate::Real;
use crate::error::require;
use crate::handle::Owned;

/// The descriptors of a matrix, an input vector and an output vector. Each call gives the vectors anew.
pub(super) struct Descriptors<'a, T: Real> {
    pub(super) matrix: Owned<cusparseSpMatDescr_t>,
    input: Owned<cusparseDnVecDescr_t>,
    output: Owned<cusparseDnVecDescr_t>,
    side: usize,
    described: PhantomData<&'a DeviceCsr<T>>,
}

/// The same, as the functions take them.
pub(super) type Operands =
    (cusparseConstSpMatDescr_t, cusparseConstDnVecDescr_t, cusparseDnVecDescr_t);

impl<'a, T: Real> Descriptors<'a, T> {
    pub(super) const PRECISION: DataType =
        if size_of::<T>() == size_of::<f32>() { DataType::F32 } else { DataType::F64 };

    /// The descriptors, and the memory that the vectors stand in until the first call. Planning needs it.
    pub(super) fn of(matrix: &'a DeviceCsr<T>) -> Result<(Self, [DeviceBuffer<T>; 2])> {
        let side = matrix.side();
        let stand_ins = [DeviceBuffer::zeroed(side)?, DeviceBuffer::zeroed(side)?];
        let descriptors = Self {
            matrix: Self::describe_matrix(matrix)?,
            input: Self::describe_vector(&stand_ins[0])?,
            output: Self::describe_vector(&stand_ins[1])?,
            side,
            described: PhantomData,
        };
        Ok((descriptors, stand_ins))
    }

    pub(super) fn operands(&self) -> Operands {
        let matrix = cusparseConstSpMatDescr_t(self.matrix.raw().0);
        (matrix, cusparseConstDnVecDescr_t(self.input.raw().0), self.output.raw())
    }

    /// Makes the vectors those of `call`.
    pub(super) fn set_vectors<'scope>(
        &self,
        call: &mut Call<'scope, '_>,
        input: impl Arg<View<T>> + 'scope,
        output: impl Arg<ViewMut<T>> + 'scope,
    ) -> Result<()> {
        let input = call.reads(input);
        let output = call.writes(output);
        let side = self.side;
        require!(
            input.len() == side && output.len() == side,
            "the matrix has {side} rows, and the vectors {} and {} elements", input.len(), output.len();
            fix "give both an element for each row"
        );
        // SAFETY: it only notes addresses, of as many elements as the descriptors were made for.
        unsafe {
            sys::cusparseDnVecSetValues(self.input.raw(), input.cast_mut().cast())?;
            sys::cusparseDnVecSetValues(self.output.raw(), output.cast())
        }
    }

    fn describe_matrix(matrix: &DeviceCsr<T>) -> Result<Owned<cusparseSpMatDescr_t>> {
        let raw = matrix.raw;
        let side = raw.side.into();
        let arrays: [*const c_void; 3] = [raw.starts.cast(), raw.columns.cast(), raw.values.cast()];
        let [starts, columns, values] = arrays.map(<*const c_void>::cast_mut);
        let index = IndexType::I32;
        // SAFETY: the one function writes a descriptor, and the other destroys it.
        unsafe {
            let create = |new| {
                sys::cusparseCreateCsr(
                    new,
                    side,
                    side,
                    raw.entries.into(),
                    starts,
                    columns,
                    values,
                    index,
                    index,
                    IndexBase::Zero,
                    Self::PRECISION,
                )
            };
            Owned::new(create, |old| sys::cusparseDestroySpMat(cusparseConstSpMatDescr_t(old.0)))
        }
    }

    fn describe_vector(vector: &DeviceBuffer<T>) -> Result<Owned<cusparseDnVecDescr_t>> {
        let values = vector.as_device_ptr().as_mut_ptr().cast();
        // SAFETY: the one function writes a descriptor, and the other destroys it.
        unsafe {
            Owned::new(
                |new| sys::cusparseCreateDnVec(new, vector.len() as i64, values, Self::PRECISION),
                |old| sys::cusparseDestroyDnVec(cusparseConstDnVecDescr_t(old.0)),
            )
        }
    }
}
