//! cusolverRf: LU factorisations on the GPU that reuse an earlier one's pivots and pattern.

use cust::memory::DeviceBuffer;
use simt::{View, ViewMut};
use simt_host::foreign::{BorrowedStream, Call};
use simt_host::{Arg, Gpu, Result};

use super::sys::{self, FastReset, Format, UnitDiagonal, cusolverRfHandle_t};
use super::{HostLu, require_length};
use crate::breakdown::zero_pivot_as;
use crate::error::require;
use crate::handle::{Owned, Placement};
use crate::workspace::Workspace;
use crate::{Breakdown, Library};

/// The LU factors of a matrix whose values change while its pattern stays.
pub struct Refactoriser {
    handle: Owned<cusolverRfHandle_t>,
    placement: Placement,
    /// This part of cuSOLVER can work in no other.
    default_stream: BorrowedStream<'static>,
    starts: DeviceBuffer<i32>,
    columns: DeviceBuffer<i32>,
    p: DeviceBuffer<i32>,
    q: DeviceBuffer<i32>,
    workspace: Workspace,
}

impl Refactoriser {
    /// Uploads a first factorisation to `gpu`, which is current, and finds which rows can be worked on
    /// at the same time.
    pub fn new(gpu: &Gpu, first: HostLu) -> Result<Self> {
        let HostLu { mut a, mut l, mut u, mut p, mut q } = first;
        let placement = Placement::on(gpu, Library::Cusolver)?;
        let this = Self {
            // SAFETY: the one function writes a handle, and the other destroys it.
            handle: unsafe {
                Owned::new(|new| sys::cusolverRfCreate(new), sys::cusolverRfDestroy)
            }?,
            placement,
            // SAFETY: the default stream is always there, and cannot be captured.
            default_stream: unsafe { BorrowedStream::from_raw(std::ptr::null_mut()) },
            starts: DeviceBuffer::from_slice(&a.starts)?,
            columns: DeviceBuffer::from_slice(&a.columns)?,
            p: DeviceBuffer::from_slice(&p)?,
            q: DeviceBuffer::from_slice(&q)?,
            workspace: Workspace::new(p.len() * size_of::<f64>())?,
        };
        // SAFETY: the arrays are a valid matrix, and the factors and orders that cuSOLVER made of it.
        let set_up = |handle| unsafe {
            sys::cusolverRfSetMatrixFormat(handle, Format::Csr, UnitDiagonal::AssumedInL)?;
            sys::cusolverRfSetResetValuesFastMode(handle, FastReset::On)?;
            sys::cusolverRfSetupHost(
                this.side(),
                a.entries,
                a.starts.as_mut_ptr(),
                a.columns.as_mut_ptr(),
                a.values.as_mut_ptr(),
                l.entries,
                l.starts.as_mut_ptr(),
                l.columns.as_mut_ptr(),
                l.values.as_mut_ptr(),
                u.entries,
                u.starts.as_mut_ptr(),
                u.columns.as_mut_ptr(),
                u.values.as_mut_ptr(),
                p.as_mut_ptr(),
                q.as_mut_ptr(),
                handle,
            )?;
            sys::cusolverRfAnalyze(handle)
        };
        simt_host::scope(|scope| this.queue(Call::new(scope, "cusolverRf's analysis"), set_up))?;
        Ok(this)
    }

    /// Factors the matrix that has these `values` in the first one's pattern.
    pub fn refactor(&mut self, values: impl Arg<View<f64>>) -> Result<()> {
        let [starts, columns, p, q] = [&self.starts, &self.columns, &self.p, &self.q].map(start);
        let entries = self.columns.len();
        let this = &*self;
        let factored = simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cusolverRf's refactorisation");
            let values = call.reads(values);
            require!(
                values.len() == entries,
                "the pattern has {entries} entries, and there are {} values", values.len();
                fix "give a value for each entry of the first matrix"
            );
            let values = values.cast_mut().cast();
            // SAFETY: the pattern and the orders are the first matrix's, with a value for each entry.
            this.queue(call, |handle| unsafe {
                sys::cusolverRfResetValues(
                    this.side(),
                    entries as i32,
                    starts,
                    columns,
                    values,
                    p,
                    q,
                    handle,
                )?;
                sys::cusolverRfRefactor(handle)
            })
        });
        factored.map_err(zero_pivot_as(Breakdown::NeedsPivoting))
    }

    /// Solves for `b` with the latest factors. The solution takes its place.
    pub fn solve(&self, b: impl Arg<ViewMut<f64>>) -> Result<()> {
        let [p, q] = [&self.p, &self.q].map(start);
        let n = self.side();
        simt_host::scope(|scope| {
            let mut call = Call::new(scope, "cusolverRf's solve");
            let b = call.writes(b);
            require_length("b", b.len(), n)?;
            // SAFETY: `b` and the workspace each have an element for each row.
            self.queue(call, |handle| unsafe {
                sys::cusolverRfSolve(handle, p, q, 1, self.workspace.start(), n, b.cast(), n)
            })
        })
    }

    fn side(&self) -> i32 {
        self.p.len() as i32
    }

    fn queue<'scope>(
        &'scope self,
        call: Call<'scope, '_>,
        submit: impl FnOnce(cusolverRfHandle_t) -> Result<()>,
    ) -> Result<()> {
        self.placement.require_current()?;
        call.queue(&self.default_stream, || submit(self.handle.raw()))
    }
}

fn start(buffer: &DeviceBuffer<i32>) -> *mut i32 {
    buffer.as_device_ptr().as_mut_ptr()
}
