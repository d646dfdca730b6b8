//! The driver's entry points. Each unpacks its arguments and calls the module that does the work.
//!
//! A call that is not here is reported as missing, which waives the sample by the call's name.

mod devices;
mod graphs;
mod kernels;
mod memory;
mod streams;
mod textures;

use std::ptr::NonNull;

use cuda_loader::{Code, Outcome, Refusal};
use simt_executor::Geometry;

/// Stores a call's result where its caller asked. Only entry points use it, on pointers that their
/// contract makes null or valid.
fn put<T>(out: *mut T, value: T) -> Outcome {
    let out = NonNull::new(out).ok_or(Code::INVALID_VALUE)?;
    // SAFETY: the entry point's caller gives a valid place for the result.
    unsafe { out.write(value) };
    Ok(())
}

/// Reads an argument that is passed by its address, on the same terms.
fn get<T: Copy>(argument: *const T) -> Result<T, Refusal> {
    // SAFETY: the entry point's caller gives null or a valid value.
    Ok(*unsafe { argument.as_ref() }.ok_or(Code::INVALID_VALUE)?)
}

/// Reads a list that is passed as its address and its length, on the same terms. It is not empty.
fn get_all<T: Copy>(first: *const T, count: usize) -> Result<Vec<T>, Refusal> {
    if count == 0 {
        return Err(Code::INVALID_VALUE.into());
    }
    (0..count).map(|index| get(first.wrapping_add(index))).collect()
}

fn geometry(grid: [u32; 3], block: [u32; 3], shared_bytes: u32) -> Geometry {
    Geometry { grid, block, shared_bytes: shared_bytes as usize }
}
