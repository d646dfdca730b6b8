//! Which host values fit which kernel parameters.

use cust::memory::{DeviceBuffer, DeviceSlice, LockedBuffer, UnifiedBuffer};
use simt::__private::Composite;
use simt::{Element, FieldArgs, Param, View, ViewMut};

use crate::virtual_memory::VirtualBuffer;
use crate::{PoolBuffer, Registered};

/// A host value that can be passed for the kernel parameter `P`.
#[diagnostic::on_unimplemented(
    message = "a kernel parameter of type `{P}` cannot take `{Self}`",
    note = "pass `&buffer` for a `View`, `&mut buffer` for a `ViewMut`, `Type::args(..)` for a type that holds views, and a value of the same type for anything else"
)]
pub trait Arg<P> {
    /// # Safety
    ///
    /// The result is used only while the memory behind `self` is alive.
    #[doc(hidden)]
    unsafe fn into_param(self) -> P;
}

#[diagnostic::do_not_recommend]
impl<T: Param> Arg<T> for T {
    #[inline(always)]
    unsafe fn into_param(self) -> T {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<P: Composite, A: Args<P::Fields>> Arg<P> for FieldArgs<P, A> {
    unsafe fn into_param(self) -> P {
        // SAFETY: the caller's promise covers each field.
        P::from_fields(unsafe { self.into_inner().into_params() })
    }
}

macro_rules! views {
    ($($host:ty => $view:ident, |$buffer:ident| $start:expr;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Element> Arg<$view<T>> for $host {
            unsafe fn into_param(self) -> $view<T> {
                let len = self.len();
                let $buffer = self;
                // SAFETY: cust's buffers are aligned global memory, and the caller keeps this one alive.
                unsafe { $view::from_raw_parts($start, len) }
            }
        }
    )*};
}

views! {
    &DeviceBuffer<T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &DeviceSlice<T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut DeviceBuffer<T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut DeviceSlice<T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &PoolBuffer<'_, T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &VirtualBuffer<T> => View, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut PoolBuffer<'_, T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    &mut VirtualBuffer<T> => ViewMut, |buffer| buffer.as_device_ptr().as_mut_ptr();
    // With unified addressing, these have the same address on the device as on the host.
    &UnifiedBuffer<T> => View, |buffer| buffer.as_ptr().cast_mut();
    &LockedBuffer<T> => View, |buffer| buffer.as_ptr().cast_mut();
    &mut UnifiedBuffer<T> => ViewMut, |buffer| buffer.as_mut_ptr();
    &mut LockedBuffer<T> => ViewMut, |buffer| buffer.as_mut_ptr();
    &Registered<T> => View, |buffer| buffer.on_device;
    &mut Registered<T> => ViewMut, |buffer| buffer.on_device;
}

/// A tuple with one [`Arg`] for each parameter in `P`.
#[diagnostic::on_unimplemented(
    message = "the kernel takes `{P}`, and these arguments do not fit",
    note = "pass a tuple with one argument for each parameter; a single one is written `(argument,)`"
)]
pub trait Args<P> {
    /// # Safety
    ///
    /// As for [`Arg::into_param`].
    #[doc(hidden)]
    unsafe fn into_params(self) -> P;
}

macro_rules! tuples {
    () => { tuples!(@one); };
    ($A:ident $P:ident $($rest:ident)*) => {
        tuples!(@one $A $P $($rest)*);
        tuples!($($rest)*);
    };
    (@one $($A:ident $P:ident)*) => {
        impl<$($P, $A: Arg<$P>),*> Args<($($P,)*)> for ($($A,)*) {
            #[allow(non_snake_case, unused_unsafe, clippy::unused_unit)]
            #[inline(always)]
            unsafe fn into_params(self) -> ($($P,)*) {
                let ($($A,)*) = self;
                // SAFETY: the caller's promise covers each of them.
                unsafe { ($($A.into_param(),)*) }
            }
        }
    };
}

tuples!(A0 P0 A1 P1 A2 P2 A3 P3 A4 P4 A5 P5 A6 P6 A7 P7 A8 P8 A9 P9 A10 P10 A11 P11);
