//! The conformance suite's kernels that launch kernels, and their children.
//!
//! They are a module of their own, since many a machine refuses any that has the device runtime.
#![no_std]

use simt::DeviceStream;
use simt::prelude::*;

/// A struct whose size is no power of two, with fields of every width.
#[derive(Clone, Copy, Debug, Default, PartialEq, Element)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Mixed {
    pub wide: u64,
    pub float: f32,
    pub short: i16,
    pub bytes: [u8; 2],
    pub tail: [u32; 2],
}

/// Writes down arguments of every alignment.
#[kernel]
pub fn arguments(
    byte: u8,
    mixed: Mixed,
    short: i16,
    quad: Vec4<f32>,
    out: ViewMut<Mixed>,
    float: f32,
    wide: u64,
) {
    out.set(0, mixed);
    let tail = [quad.0[0] as u32, quad.0[3] as u32];
    out.set(1, Mixed { wide, float, short, bytes: [byte, 0], tail });
}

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
        let values = (1, mixed, -2, Vec4([3.0, 0.0, 0.0, 4.0]), echo, 5.5, 6 << 40);
        assert!(arguments().launch(one, values).is_ok());
        nothing().launch(LaunchConfig::new(1, last_threads), ())
    };
    error.set(0, failed.map_or_else(|error| error.code(), |()| 0));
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
