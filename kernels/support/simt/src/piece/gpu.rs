//! On a GPU, shared and constant memory need their own instructions. Through a plain pointer, LLVM
//! would emit generic loads, which are slower.

use core::arch::asm;

use super::Space;

pub(super) const fn width<T>() -> usize {
    if align_of::<T>() < 16 { align_of::<T>() } else { 16 }
}

#[inline(always)]
pub(super) unsafe fn load<S: Space>(width: usize, from: *mut u8, to: *mut u8) {
    macro_rules! load {
        ($instruction:literal, $type:ty, $class:ident, $($word:ident)*) => {{
            $(let $word;)*
            if S::IS_CONSTANT {
                // SAFETY: the caller vouches for the address, and constant memory never changes in a kernel.
                unsafe {
                    asm!(concat!("ld.const", $instruction), $(out($class) $word,)* in(reg32) from.addr() as u32, options(pure, nomem, nostack))
                }
            } else if !S::IS_SHARED {
                // SAFETY: it reads global memory at an address that the caller vouches for.
                unsafe {
                    asm!(concat!("ld.global", $instruction), $(out($class) $word,)* in(reg64) in_global(from), options(pure, readonly, nostack))
                }
            } else {
                // SAFETY: it reads shared memory at an address that the caller vouches for.
                unsafe {
                    asm!(concat!("ld.shared", $instruction), $(out($class) $word,)* in(reg32) from.addr() as u32, options(pure, readonly, nostack))
                }
            }
            let words = [$($word),*];
            // SAFETY: the caller gives room for `width` bytes, which is what was loaded.
            unsafe { to.cast::<$type>().write(words) }
        }};
    }
    match width {
        1 => load!(".u8 {}, [{}];", [u8; 1], reg16, a),
        2 => load!(".b16 {}, [{}];", [u16; 1], reg16, a),
        4 => load!(".b32 {}, [{}];", [u32; 1], reg32, a),
        8 => load!(".b64 {}, [{}];", [u64; 1], reg64, a),
        _ => load!(".v4.b32 {{{}, {}, {}, {}}}, [{}];", [u32; 4], reg32, a b c d),
    }
}

/// The address that `ld.global` takes for a pointer into global memory.
#[inline(always)]
fn in_global(pointer: *mut u8) -> usize {
    let address;
    // SAFETY: it only converts an address.
    unsafe {
        asm!("cvta.to.global.u64 {}, {};", out(reg64) address, in(reg64) pointer.expose_provenance(), options(pure, nomem, nostack))
    };
    address
}

#[inline(always)]
pub(super) unsafe fn store(width: usize, from: *const u8, to: *mut u8) {
    macro_rules! store {
        ($instruction:literal, $type:ty, $class:ident, $($word:ident)*) => {{
            // SAFETY: the caller gives `width` initialised bytes.
            let [$($word),*] = unsafe { from.cast::<$type>().read() };
            // SAFETY: it writes shared memory at an address that the caller vouches for.
            unsafe { asm!($instruction, in(reg32) to.addr() as u32, $(in($class) $word,)* options(nostack)) }
        }};
    }
    match width {
        1 => store!("st.shared.u8 [{}], {};", [u8; 1], reg16, a),
        2 => store!("st.shared.b16 [{}], {};", [u16; 1], reg16, a),
        4 => store!("st.shared.b32 [{}], {};", [u32; 1], reg32, a),
        8 => store!("st.shared.b64 [{}], {};", [u64; 1], reg64, a),
        _ => store!("st.shared.v4.b32 [{}], {{{}, {}, {}, {}}};", [u32; 4], reg32, a b c d),
    }
}

/// LLVM copies a struct with a `memcpy`, which moves 8 bytes at a time and bypasses the read-only
/// cache. A vector it moves in one instruction.
#[repr(simd)]
#[derive(Clone, Copy)]
struct Wide([u32; 4]);

/// Whether `T` is a few aligned 16-byte pieces.
const fn is_wide<T>() -> bool {
    align_of::<T>() >= 16 && size_of::<T>() <= 64
}

#[inline(always)]
unsafe fn copy_wide<T>(from: *const T, to: *mut T) {
    for piece in 0..size_of::<T>() / 16 {
        // SAFETY: the caller gives two valid `T`s, which are aligned to 16 and have no padding.
        unsafe { to.cast::<Wide>().add(piece).write(from.cast::<Wide>().add(piece).read()) };
    }
}

/// Loads from global memory that nothing writes.
#[inline(always)]
pub(super) unsafe fn read_whole<T>(from: *mut T) -> T {
    let mut value = core::mem::MaybeUninit::uninit();
    // SAFETY: the caller gives a valid `T`, all of which is copied.
    unsafe {
        if !is_wide::<T>() {
            return from.read();
        }
        copy_wide(from, value.as_mut_ptr());
        value.assume_init()
    }
}

/// Stores to memory that is not shared.
#[inline(always)]
pub(super) unsafe fn write_whole<T: Copy>(to: *mut T, value: T) {
    // SAFETY: the caller gives a valid place for a `T`.
    unsafe { if is_wide::<T>() { copy_wide(&value, to) } else { to.write(value) } }
}
