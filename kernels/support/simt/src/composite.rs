//! Parameters that are made of other parameters: a struct of views, and a view with a shape.

#[cfg(not(target_os = "cuda"))]
use {
    core::marker::PhantomData,
    simt_executor::Extent,
    std::{format, string::String},
};

use crate::identity::signature;
use crate::param::sealed::Sealed;
use crate::space::Space;
use crate::view_nd::Shape;
use crate::{Element, Param, Params, View, ViewNd};

/// A parameter that the host makes from the arguments for its fields.
pub trait Composite: Param {
    /// The fields, as a tuple.
    type Fields: Params;

    /// The result may be inconsistent. A launch checks it with [`Param::problem`].
    fn from_fields(fields: Self::Fields) -> Self;
}

/// The host's argument for the parameter `P`, which holds the arguments `A` for its fields.
///
/// It comes from the function `args` of a [`ViewNd`], or of a struct that derives [`Param`](macro@crate::Param).
#[cfg(not(target_os = "cuda"))]
pub struct FieldArgs<P, A> {
    arguments: A,
    parameter: PhantomData<P>,
}

#[cfg(not(target_os = "cuda"))]
#[doc(hidden)]
impl<P, A> FieldArgs<P, A> {
    pub fn new(arguments: A) -> Self {
        Self { arguments, parameter: PhantomData }
    }

    pub fn into_inner(self) -> A {
        self.arguments
    }
}

/// Two parts of a parameter, laid out alike on host and device.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(unreachable_pub, reason = "it is part of a kernel's hidden parameters")]
pub struct Pair<A, B>(pub A, pub B);

#[cfg(not(target_os = "cuda"))]
impl<T: Element, const N: usize, S: Space> ViewNd<T, N, S> {
    /// The host's argument for such a parameter: a borrowed buffer, and the width, height and depth.
    ///
    /// A launch is refused if the buffer has fewer elements than that.
    pub fn args<B>(buffer: B, size: [usize; N]) -> FieldArgs<Self, (B, [usize; N])> {
        FieldArgs::new((buffer, size))
    }
}

impl<T: Element, const N: usize, S: Space> Composite for ViewNd<T, N, S>
where
    View<T, S>: Param<Tail = usize>,
{
    type Fields = (View<T, S>, [usize; N]);

    fn from_fields((elements, size): Self::Fields) -> Self {
        Self { elements, shape: Shape::dense(size) }
    }
}

impl<T: Element, const N: usize, S: Space> Sealed for ViewNd<T, N, S> {}

/// The pointer still travels alone, and so keeps its address space.
impl<T: Element, const N: usize, S: Space> Param for ViewNd<T, N, S>
where
    View<T, S>: Param<Tail = usize>,
{
    type Head = <View<T, S> as Param>::Head;
    type Tail = Pair<usize, Shape<N>>;
    const SIGNATURE: u64 = signature("shaped", &[<View<T, S> as Param>::SIGNATURE, N as u64]);

    #[inline(always)]
    fn split(self) -> (Self::Head, Self::Tail) {
        let (start, len) = self.elements.split();
        (start, Pair(len, self.shape))
    }

    #[inline(always)]
    unsafe fn join(start: Self::Head, Pair(len, shape): Self::Tail) -> Self {
        // SAFETY: the parts come from the view's own `split`.
        Self { elements: unsafe { View::join(start, len) }, shape }
    }

    #[cfg(not(target_os = "cuda"))]
    fn add_extents(self, argument: usize, extents: &mut impl Extend<Extent>) {
        self.elements.add_extents(argument, extents);
    }

    #[cfg(not(target_os = "cuda"))]
    fn problem(self) -> Option<String> {
        let len = self.elements.len();
        let size = self.shape.size;
        (!self.shape.fits(len))
            .then(|| format!("a buffer of {len} elements is too short for the size {size:?}"))
    }
}

/// Implements [`Param`] for a struct, whose fields all travel in one PTX parameter.
#[doc(hidden)]
#[macro_export]
macro_rules! __composite {
    ([$($generics:tt)*] $type:ty [$($bounds:tt)*] $($field:tt $binding:ident: $field_type:ty),*) => {
        impl $($generics)* $crate::__private::SealedParam for $type $($bounds)* {}

        impl $($generics)* $crate::__private::Composite for $type $($bounds)* {
            type Fields = ($($field_type,)*);

            #[inline(always)]
            fn from_fields(($($binding,)*): Self::Fields) -> Self {
                Self { $($field: $binding),* }
            }
        }

        #[allow(clippy::init_numbered_fields)]
        impl $($generics)* $crate::Param for $type $($bounds)* {
            type Head = <($($field_type,)*) as $crate::Params>::Nested;
            type Tail = ();
            const SIGNATURE: u64 = <($($field_type,)*) as $crate::Params>::SIGNATURE;
            const NEEDS_GRAPH: bool = <($($field_type,)*) as $crate::Params>::NEEDS_GRAPH;

            #[inline(always)]
            fn split(self) -> (Self::Head, ()) {
                ($crate::Params::nest(($(self.$field,)*)), ())
            }

            #[inline(always)]
            unsafe fn join(nested: Self::Head, (): ()) -> Self {
                // SAFETY: the caller gives what `split` made.
                $crate::__private::Composite::from_fields(unsafe { $crate::Params::unnest(nested) })
            }

            #[cfg(not(target_os = "cuda"))]
            fn add_extents(self, argument: usize, extents: &mut impl ::core::iter::Extend<$crate::__private::Extent>) {
                $($crate::Param::add_extents(self.$field, argument, extents);)*
            }

            #[cfg(not(target_os = "cuda"))]
            fn problem(self) -> Option<$crate::__private::String> {
                $crate::Params::first_problem(($(self.$field,)*))
            }
        }
    };
}
