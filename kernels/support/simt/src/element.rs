//! The types that can live in device memory.

#[cfg(not(target_os = "cuda"))]
use {bytemuck::Pod, cust_core::DeviceCopy};
#[cfg(target_os = "cuda")]
use {core::marker::Copy as Pod, core::marker::Send as DeviceCopy};

/// A type that is nothing but its bytes, and so can be copied between host and device.
///
/// Numbers and arrays of elements are elements. Derive it for a struct that both sides use; cust's
/// buffers then accept the struct too, and with `Default` so does `as_host_vec`.
///
/// ```
/// #[derive(Clone, Copy, simt::Element)]
/// #[repr(C)]
/// struct Particle {
///     position: [f32; 3],
///     mass: f32,
/// }
/// ```
///
/// A struct with a gap in it is refused:
///
/// ```compile_fail,E0080
/// #[derive(Clone, Copy, simt::Element)]
/// #[repr(C)]
/// struct Padded(u8, u32);
/// ```
///
/// # Safety
///
/// The type has the same layout on host and device, has no padding, and is valid for every pattern
/// of bits. That is why `bool` is not one: poisoned memory, or a race, would make an invalid value.
pub unsafe trait Element: Pod + DeviceCopy + Send + Sync + 'static {}

macro_rules! numbers {
    // SAFETY: every pattern of bits is a number, and both sides have 64-bit pointers.
    ($($number:ty)*) => {$(unsafe impl Element for $number {})*};
}
numbers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

// SAFETY: an array has no bytes but those of its elements.
unsafe impl<T: Element, const N: usize> Element for [T; N] {}

/// Implements [`Element`] and its supertraits. The caller has checked the layout.
#[doc(hidden)]
#[macro_export]
macro_rules! __element {
    ([$($generics:tt)*] $type:ty) => {
        // SAFETY: the caller has checked that all fields are elements and that they leave no gap.
        unsafe impl<$($generics)*> $crate::Element for $type {}
        #[cfg(not(target_os = "cuda"))]
        // SAFETY: an element is valid for every pattern of bits, all zeros included.
        unsafe impl<$($generics)*> $crate::__private::Zeroable for $type {}
        #[cfg(not(target_os = "cuda"))]
        // SAFETY: `Pod` asks for what `Element` does.
        unsafe impl<$($generics)*> $crate::__private::Pod for $type {}
        #[cfg(not(target_os = "cuda"))]
        // SAFETY: an element holds no reference to host memory.
        unsafe impl<$($generics)*> $crate::__private::DeviceCopy for $type {}
    };
}

/// Four 32-bit numbers that move in one 16-byte instruction, like CUDA's `float4`.
///
/// A kernel that is limited by memory needs a quarter of the loads with these. Get a view of them
/// from [`View::align_to`](crate::View::align_to). It is also a [vector](crate::vector) with operators.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(16))]
pub struct Vec4<T>(pub [T; 4]);
