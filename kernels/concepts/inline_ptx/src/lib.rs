//! A kernel that calls PTX, the GPU's assembly language, through `asm!`.
#![no_std]

// A CPU cannot run these, so they are compiled only for the GPU, like the body that calls them.
#[cfg(target_os = "cuda")]
mod ptx;

use simt::prelude::*;

/// What one thread computes from its inputs `a` and `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
pub struct Answers {
    /// The thread's place in its warp.
    pub lane: u32,
    /// `a` with its bytes in reverse order.
    pub swapped: u32,
    /// The low 32 bits of `a + b`.
    pub sum: u32,
    /// The carry out of that sum: 0 or 1.
    pub carry: u32,
    /// `a - b`, or `a` if that is less than `b`.
    pub reduced: u32,
}

/// Gives each element of `a` and `b` to one thread.
#[kernel(gpu_only)]
pub fn answer(a: View<u32>, b: View<u32>, answers: ViewMut<Answers>) {
    let i = thread::index_1d();
    if i < answers.len() {
        let a = ptx::load_once(a, i);
        let b = ptx::load_once(b, i);
        let lane = ptx::lane();
        let swapped = ptx::swap_bytes(a);
        let (sum, carry) = ptx::add_with_carry(a, b);
        let reduced = ptx::subtract_if_fits(a, b);
        answers.set(i, Answers { lane, swapped, sum, carry, reduced });
    }
}
