//! The library as a PTX module of its own, which has no kernel. It exports a function by its plain name.
#![no_std]

// Every module needs the panic handler that `simt` has.
use simt as _;

/// [`library::lcm`], for any module that is linked with this one.
// SAFETY: nothing else in the program has this name.
#[unsafe(no_mangle)]
pub extern "C" fn library_lcm(a: u32, b: u32) -> u32 {
    library::lcm(a, b)
}
