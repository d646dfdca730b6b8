//! Code that differs by SM.
//!
//! `simt` is compiled once for all SMs. So a line of its assembly reads `old // simt:from 80 new`,
//! and `ptx_builder` keeps the side that suits the image.

use core::arch::asm;

/// Asks `ptx_builder` for an image for `SM` too, because the code here is better from there on.
#[inline(always)]
pub(crate) fn prefer<const SM: u32>() {
    // SAFETY: it is only a comment.
    unsafe { asm!("// simt:prefer {}", const SM, options(nostack, nomem)) };
}

/// Whether this image is for `SM` or later. The assembler drops the branch that is not taken.
#[inline(always)]
pub(crate) fn at_least<const SM: u32>() -> bool {
    let answer: u32;
    // SAFETY: it sets one register.
    unsafe {
        asm!("mov.u32 {0}, 0; // simt:from {1} mov.u32 {0}, 1;", out(reg32) answer, const SM, options(pure, nomem, nostack))
    };
    answer != 0
}
