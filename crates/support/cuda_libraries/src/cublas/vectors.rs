//! Level 1 of BLAS: vectors.

use cust::stream::Stream;
use simt::{View, ViewMut};
use simt_host::foreign::Call;
use simt_host::{Arg, Lent, Result, Scope};

use super::Blas;
use super::sys::{self, PointerMode};
use crate::Real;
use crate::error::{int, require};
use crate::real::in_precision;

/// A factor. Pass a number, or a loan of one element.
#[derive(Clone, Copy, Debug)]
pub enum Scalar<'scope, T> {
    /// A number that the host knows when it queues the call.
    Host(T),
    /// One that earlier work leaves on the device, so that the host need not wait for it.
    Device(Lent<'scope, T>),
}

impl<T: Real> From<T> for Scalar<'_, T> {
    fn from(value: T) -> Self {
        Self::Host(value)
    }
}

impl<'scope, T> From<Lent<'scope, T>> for Scalar<'scope, T> {
    fn from(element: Lent<'scope, T>) -> Self {
        Self::Device(element)
    }
}

impl<'scope, T: Real> Scalar<'scope, T> {
    fn locate(&self, call: &mut Call<'scope, '_>) -> Result<(PointerMode, *const T)> {
        match self {
            Self::Host(value) => Ok((PointerMode::Host, value)),
            Self::Device(element) => {
                require_one(element.len())?;
                Ok((PointerMode::Device, call.reads(*element).cast()))
            }
        }
    }
}

impl Blas {
    /// Queues `y = alpha x + y`.
    pub fn axpy<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        alpha: impl Into<Scalar<'scope, T>>,
        x: impl Arg<View<T>> + 'scope,
        y: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's axpy");
        let alpha = alpha.into();
        let (mode, alpha) = alpha.locate(&mut call)?;
        let x = call.reads(x);
        let y = call.writes(y);
        let n = common_length(x, y)?;
        // SAFETY: both vectors have `n` elements, and `alpha` is where `mode` says.
        self.queue(call, mode, stream, |handle| unsafe {
            in_precision!(
                T,
                sys::cublasSaxpy_v2,
                sys::cublasDaxpy_v2,
                (handle, n, alpha.cast(), x.cast(), 1, y.cast(), 1)
            )
        })
    }

    /// Queues `x = alpha x`.
    pub fn scal<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        alpha: impl Into<Scalar<'scope, T>>,
        x: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's scal");
        let alpha = alpha.into();
        let (mode, alpha) = alpha.locate(&mut call)?;
        let x = call.writes(x);
        let n = int(x.len(), "the length of x")?;
        // SAFETY: `x` has `n` elements, and `alpha` is where `mode` says.
        self.queue(call, mode, stream, |handle| unsafe {
            in_precision!(
                T,
                sys::cublasSscal_v2,
                sys::cublasDscal_v2,
                (handle, n, alpha.cast(), x.cast(), 1)
            )
        })
    }

    /// Queues `y = x`.
    pub fn copy<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        x: impl Arg<View<T>> + 'scope,
        y: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's copy");
        let x = call.reads(x);
        let y = call.writes(y);
        let n = common_length(x, y)?;
        // SAFETY: both vectors have `n` elements, and there is no scalar for the mode to matter to.
        self.queue(call, self.pointer_mode.get(), stream, |handle| unsafe {
            in_precision!(
                T,
                sys::cublasScopy_v2,
                sys::cublasDcopy_v2,
                (handle, n, x.cast(), 1, y.cast(), 1)
            )
        })
    }

    /// The scalar product of `x` and `y`. To return it, this waits for the stream.
    pub fn dot<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        x: impl Arg<View<T>> + 'scope,
        y: impl Arg<View<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<T> {
        let mut call = Call::new(scope, "cuBLAS's dot");
        call.require_running()?;
        let vectors = [call.reads(x), call.reads(y)];
        let mut product = T::default();
        // SAFETY: in this mode cuBLAS writes the product before it returns.
        unsafe { self.queue_dot(call, vectors, PointerMode::Host, &mut product, stream) }?;
        Ok(product)
    }

    /// Queues the same, into the one element of `product`, and does not wait.
    pub fn dot_into<'scope, T: Real>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        x: impl Arg<View<T>> + 'scope,
        y: impl Arg<View<T>> + 'scope,
        product: impl Arg<ViewMut<T>> + 'scope,
        stream: &'scope Stream,
    ) -> Result<()> {
        let mut call = Call::new(scope, "cuBLAS's dot");
        let vectors = [call.reads(x), call.reads(y)];
        let product = call.writes(product);
        require_one(product.len())?;
        // SAFETY: the product is an element on the device, which the scope holds.
        unsafe { self.queue_dot(call, vectors, PointerMode::Device, product.cast(), stream) }
    }

    /// # Safety
    ///
    /// `call` has the vectors. `product` is where `mode` says, and lasts until it is written.
    unsafe fn queue_dot<'scope, T: Real>(
        &'scope self,
        call: Call<'scope, '_>,
        [x, y]: [*const [T]; 2],
        mode: PointerMode,
        product: *mut T,
        stream: &'scope Stream,
    ) -> Result<()> {
        let n = common_length(x, y)?;
        // SAFETY: both vectors have `n` elements, and the caller vouches for the rest.
        self.queue(call, mode, stream, |handle| unsafe {
            in_precision!(
                T,
                sys::cublasSdot_v2,
                sys::cublasDdot_v2,
                (handle, n, x.cast(), 1, y.cast(), 1, product.cast())
            )
        })
    }
}

fn common_length<T>(x: *const [T], y: *const [T]) -> Result<i32> {
    require!(
        x.len() == y.len(),
        "x has {} elements and y has {}", x.len(), y.len();
        fix "give vectors of the same length"
    );
    int(x.len(), "the length of x")
}

fn require_one(len: usize) -> Result<()> {
    require!(len == 1, "a scalar's buffer has {len} elements"; fix "give a slice of one element");
    Ok(())
}
