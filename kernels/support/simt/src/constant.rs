//! Constant memory: 64 KiB that the host writes and kernels read.

use core::marker::PhantomData;

use crate::identity::Identity;
use crate::space::Constant;
use crate::{Element, View};

/// Declares an array in constant memory, at module level.
///
/// When all lanes of a warp read the same element, it costs no load: the instruction that uses the
/// value names it directly. Lanes that read different elements take turns. The host fills the array
/// with `simt_host::Module::set_constant`.
///
/// ```
/// # use simt::prelude::*;
/// simt::constant! {
///     /// The coefficients of a straight line.
///     pub static LINE: [f32; 2];
/// }
///
/// #[kernel]
/// fn evaluate(x: f32, y: ViewMut<f32>) {
///     y.set(0, LINE.view().get(0) + LINE.view().get(1) * x);
/// }
/// assert_eq!(LINE.name(), "LINE");
/// ```
#[macro_export]
macro_rules! constant {
    ($(#[$attribute:meta])* $visibility:vis static $name:ident: [$element:ty; $len:expr];) => {
        #[cfg(target_os = "cuda")]
        ::core::arch::global_asm!(
            concat!(".visible .const .align {} .b8 ", stringify!($name), "[{}];"),
            const align_of::<$element>().next_multiple_of(16),
            const size_of::<[$element; $len]>(),
        );
        $crate::__identity!(@marker stringify!($name), $crate::__private::signature_of::<[$element; $len]>("constant"));

        $(#[$attribute])*
        $visibility const $name: $crate::ConstantArray<$element, { $len }> = {
            const PATH: &str = concat!(module_path!(), "::", stringify!($name), "@", env!("CARGO_PKG_VERSION"));

            #[inline(always)]
            fn address() -> usize {
                #[cfg(target_os = "cuda")]
                let address = {
                    let address: u32;
                    // SAFETY: it only takes the address of the array declared above.
                    unsafe {
                        ::core::arch::asm!(concat!("mov.u32 {}, ", stringify!($name), ";"),
                            out(reg32) address, options(pure, nomem, nostack))
                    };
                    address as usize
                };
                #[cfg(not(target_os = "cuda"))]
                let address = $crate::__private::constant(PATH, size_of::<[$element; $len]>());
                address
            }
            let identity = $crate::__identity!($crate::__private::signature_of::<[$element; $len]>("constant"));
            // SAFETY: that is the address of such an array.
            unsafe { $crate::ConstantArray::new(stringify!($name), PATH, identity, address) }
        };
    };
}

/// An array in constant memory, from [`constant!`](crate::constant!).
#[derive(Clone, Copy)]
pub struct ConstantArray<T, const N: usize> {
    name: &'static str,
    /// Its name on the CPU device, where all crates share one constant memory.
    #[doc(hidden)]
    pub path: &'static str,
    #[doc(hidden)]
    pub identity: Identity,
    address: fn() -> usize,
    element: PhantomData<T>,
}

impl<T: Element, const N: usize> ConstantArray<T, N> {
    /// # Safety
    ///
    /// In a kernel, `address` gives that of `N` elements in constant memory.
    #[doc(hidden)]
    pub const unsafe fn new(
        name: &'static str,
        path: &'static str,
        identity: Identity,
        address: fn() -> usize,
    ) -> Self {
        assert!(
            align_of::<T>() <= 256 && size_of::<[T; N]>() <= 64 << 10,
            "constant memory is 64 KiB, aligned to at most 256 bytes"
        );
        Self { name, path, identity, address, element: PhantomData }
    }

    /// Its name in the PTX.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its elements, for a kernel to read.
    #[inline(always)]
    pub fn view(self) -> View<T, Constant> {
        // SAFETY: `new` was promised that many elements there, and they live as long as the module.
        unsafe { View::from_raw_parts(core::ptr::with_exposed_provenance_mut((self.address)()), N) }
    }
}
