//! The same copy kernel, for structs that differ in size and alignment.
//!
//! A GPU moves 1, 2, 4, 8 or 16 bytes in an instruction, and only at a multiple of that size. The
//! compiler knows no more about an address than its type says, so a struct moves in pieces as wide as
//! its alignment. With several pieces, each instruction of a warp touches all the memory of 32
//! structs and uses only part of it.
#![no_std]

use simt::prelude::*;

/// Declares each struct, and a kernel that copies an array of them.
macro_rules! layouts {
    ($($(#[$attribute:meta])* struct $name:ident($fields:ty) => $kernel:ident;)*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
        $(#[$attribute])*
        pub struct $name($fields);

        #[doc = concat!("Copies an array of [`", stringify!($name), "`], with a thread for each.")]
        #[kernel]
        pub fn $kernel(from: View<$name>, to: ViewMut<$name>) {
            let i = thread::index_1d();
            if i < from.len() {
                to.set(i, from.get(i));
            }
        }
    )*};
}

layouts! {
    /// One load, but so narrow that a whole warp asks for only 32 bytes.
    #[repr(C)]
    struct Byte([u8; 1]) => copy_byte;

    /// Four loads of a byte.
    #[repr(C)]
    struct Pixel([u8; 4]) => copy_pixel;

    /// One load of 4 bytes.
    #[repr(C, align(4))]
    struct AlignedPixel([u8; 4]) => copy_aligned_pixel;

    /// Two loads of 4 bytes.
    #[repr(C)]
    struct Pair([u32; 2]) => copy_pair;

    /// One load of 8 bytes.
    #[repr(C, align(8))]
    struct AlignedPair([u32; 2]) => copy_aligned_pair;

    /// Three loads of 4 bytes. No alignment helps a size of 12: it would take a fourth field.
    #[repr(C)]
    struct Triple([u32; 3]) => copy_triple;

    /// Four loads of 4 bytes.
    #[repr(C)]
    struct Quad([u32; 4]) => copy_quad;

    /// One load of 16 bytes.
    #[repr(C, align(16))]
    struct AlignedQuad([u32; 4]) => copy_aligned_quad;

    /// Eight loads of 4 bytes.
    #[repr(C)]
    struct Octet([u32; 8]) => copy_octet;

    /// Two loads of 16 bytes. Two arrays of quads would do better, with no gaps between the lanes.
    #[repr(C, align(16))]
    struct AlignedOctet([u32; 8]) => copy_aligned_octet;
}
