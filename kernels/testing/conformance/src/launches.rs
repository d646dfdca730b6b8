//! Launches from kernels, and the device heap.

use simt::DeviceStream;
use simt::prelude::*;

use crate::memory::{Mixed, arguments};

/// Writes `depth` to the middle of `out`, and has a child do each half, one level deeper.
#[kernel]
pub fn bisect(depth: u32, out: ViewMut<u32>) {
    let middle = out.len() / 2;
    let half = if thread::thread_idx_x() == 0 {
        out.set(middle, depth);
        out.slice(0..middle)
    } else {
        out.slice(middle + 1..out.len())
    };
    if !half.is_empty() {
        // SAFETY: the host keeps `out` until the whole tree of launches has ended.
        assert!(unsafe { bisect().launch(LaunchConfig::new(1, 2), (depth + 1, half)) }.is_ok());
    }
}

/// `out[0] = 10 * out[0] + digits[index]`.
#[kernel]
pub fn append_digit(digits: View<u32>, index: u32, out: ViewMut<u32>) {
    out.set(0, 10 * out.get(0) + digits.get(index));
}

/// Takes nothing and does nothing.
#[kernel]
pub fn nothing() {}

/// Launches children that must run in order and see its writes, one with arguments of every
/// alignment, and a last one of `last_threads`. Writes that one's error code.
#[kernel]
pub fn parent(
    mixed: Mixed,
    last_threads: u32,
    echo: ViewMut<Mixed>,
    digits: ViewMut<u32>,
    number: ViewMut<u32>,
    error: ViewMut<u32>,
) {
    let one = LaunchConfig::new(1, 1);
    (0..digits.len()).for_each(|i| digits.set(i, i as u32 + 1));
    number.set(0, 0);
    // SAFETY: the host keeps all the buffers until the children end, and `digits` is written no more.
    let failed = unsafe {
        for index in 0..digits.len() as u32 {
            assert!(append_digit().launch(one, (digits.read_only(), index, number)).is_ok());
        }
        assert!(
            arguments()
                .launch(one, (1, mixed, -2, Vec4([3.0, 0.0, 0.0, 4.0]), echo, 5.5, 6 << 40))
                .is_ok()
        );
        nothing().launch(LaunchConfig::new(1, last_threads), ())
    };
    error.set(0, failed.map_or_else(|error| error.code(), |()| 0));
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

/// Two streams each append the digits in order to a number of their own, a loose grandchild tree
/// fills the rest of `results`, and a tail launch, though it is made first, copies all of that to `seen`.
#[kernel]
pub fn streams(digits: View<u32>, results: ViewMut<u32>, seen: ViewMut<u32>) {
    let one = LaunchConfig::new(1, 1);
    let (Ok(first), Ok(second)) = (DeviceStream::new(), DeviceStream::new()) else { return };
    // SAFETY: the host keeps the buffers until all children have ended. Each part of `results` has one
    // stream, and the tail launch reads them when nothing writes any more.
    unsafe {
        assert!(copy().launch_in(&DeviceStream::TAIL, one, (results, seen)).is_ok());
        for index in 0..digits.len() as u32 {
            assert!(
                append_digit().launch_in(&first, one, (digits, index, results.slice(0..1))).is_ok()
            );
            let backwards = digits.len() as u32 - 1 - index;
            assert!(
                append_digit()
                    .launch_in(&second, one, (digits, backwards, results.slice(1..2)))
                    .is_ok()
            );
        }
        let tree = (0, results.slice(2..results.len()));
        assert!(
            bisect()
                .launch_in(&DeviceStream::FIRE_AND_FORGET, LaunchConfig::new(1, 2), tree)
                .is_ok()
        );
    }
}

/// Copies a view.
#[kernel]
pub fn copy(from: ViewMut<u32>, to: ViewMut<u32>) {
    thread::grid_stride(to.len()).for_each(|i| to.set(i, from.get(i)));
}
