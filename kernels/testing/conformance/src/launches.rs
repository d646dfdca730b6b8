//! Small steps whose order the host's cases watch, and the device heap.

use simt::prelude::*;

/// `out[0] = 10 * out[0] + digits[index]`.
#[kernel]
pub fn append_digit(digits: View<u32>, index: u32, out: ViewMut<u32>) {
    out.set(0, 10 * out.get(0) + digits.get(index));
}

/// Copies a view.
#[kernel]
pub fn copy(from: ViewMut<u32>, to: ViewMut<u32>) {
    thread::grid_stride(to.len()).for_each(|i| to.set(i, from.get(i)));
}

/// Thread `i` allocates `i + 1` numbers and fills them. The last asks for `last_len`.
#[kernel]
pub fn allocate(last_len: usize, pointers: ViewMut<DevicePtr<u64>>) {
    let i = thread::index_1d();
    let len = if i + 1 == pointers.len() { last_len } else { i + 1 };
    let pointer = heap::alloc(len);
    pointers.set(i, pointer.unwrap_or(DevicePtr::null()));
    if let Some(pointer) = pointer {
        // SAFETY: that many were just allocated.
        let numbers = unsafe { pointer.view(len) };
        (0..len).for_each(|k| numbers.set(k, k as u64 + 1));
    }
}

/// Sums and frees what [`allocate`] made. A null pointer gives 0.
///
/// # Safety
///
/// Pointer `i` is null, or is a live allocation of at least `i + 1` numbers from [`allocate`]. The
/// launch is one-dimensional, so that no two threads free the same pointer.
#[kernel]
pub unsafe fn sum_and_free(pointers: View<DevicePtr<u64>>, sums: ViewMut<u64>) {
    let i = thread::index_1d();
    let pointer = pointers.get(i);
    // SAFETY: the caller promises that this thread's pointer has that many numbers, or is null.
    let numbers = unsafe { pointer.view(if pointer.is_null() { 0 } else { i + 1 }) };
    sums.set(i, (0..numbers.len()).map(|k| numbers.get(k)).sum());
    // SAFETY: this thread is its last user.
    unsafe { heap::free(pointer) };
}
