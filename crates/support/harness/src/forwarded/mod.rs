//! `simt_host`'s items under this crate's paths, for programs that name them here.
//!
//! They are not plain re-exports because such programs return these calls' results as their own
//! `anyhow::Result`, and downcast the errors. Each only forwards, and converts the error.
#![allow(missing_docs, clippy::missing_safety_doc, reason = "`simt_host` documents each method")]

/// Declares a wrapper of the `simt_host` type, which it dereferences to unless another target is given.
macro_rules! wrapper {
    ($(#[$meta:meta])* $name:ident [$($declared:tt)*] [$($named:tt)*]: $inner:ty) => {
        wrapper!($(#[$meta])* $name [$($declared)*] [$($named)*]: $inner => $inner);
    };
    ($(#[$meta:meta])* $name:ident [$($declared:tt)*] [$($named:tt)*]: $inner:ty => $target:ty) => {
        #[doc = concat!("`", stringify!($inner), "`, with errors of `anyhow`.")]
        $(#[$meta])*
        #[repr(transparent)]
        pub struct $name<$($declared)*>(pub(crate) $inner);

        deref!($name [$($declared)*] [$($named)*] $target);
    };
}

macro_rules! deref {
    ($name:ident [$($declared:tt)*] [$($named:tt)*] $target:ty) => {
        impl<$($declared)*> std::ops::Deref for $name<$($named)*> {
            type Target = $target;

            fn deref(&self) -> &$target {
                &self.0
            }
        }

        impl<$($declared)*> std::ops::DerefMut for $name<$($named)*> {
            fn deref_mut(&mut self) -> &mut $target {
                &mut self.0
            }
        }
    };
}

/// Lets a borrowed wrapper be the kernel argument that the wrapped value is.
macro_rules! argument {
    ([$($generics:tt)*] $parameter:ty: $wrapper:ty, $($borrow:tt)+) => {
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> simt_host::Arg<$parameter> for $($borrow)+ $wrapper {
            unsafe fn into_param(self) -> $parameter {
                // SAFETY: the caller's promise.
                unsafe { simt_host::Arg::into_param($($borrow)+ self.0) }
            }
        }
    };
}

pub(crate) mod device;
pub(crate) mod function;
pub mod graph;
pub mod ipc;
pub(crate) mod memory;
pub mod peer;
pub mod texture;
