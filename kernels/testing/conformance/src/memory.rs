//! Views, shared memory and the layout of arguments.

use simt::prelude::*;

/// A struct whose size is no power of two.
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

/// The threads in a block of [`shared_widths`].
pub const THREADS: usize = 35;

fn mirror<T: Element>(array: Shared<T>, value: T) -> T {
    array.set(thread::thread_idx_x(), value);
    thread::sync_threads();
    array.get(THREADS as u32 - 1 - thread::thread_idx_x())
}

/// Reverses each block's values through one shared array for each width of access.
#[kernel]
pub fn shared_widths(input: View<Mixed>, out: ViewMut<[Mixed; 2]>) {
    let value = input.get(thread::index_1d());
    let byte = mirror(shared_array![u8; THREADS], value.bytes[0]);
    let short = mirror(shared_array![i16; THREADS], value.short);
    let float = mirror(shared_array![f32; THREADS], value.float);
    let wide = mirror(shared_array![u64; THREADS], value.wide);
    let quad = Vec4([value.bytes[1].into(), value.tail[0], 0, value.tail[1]]);
    let Vec4([other_byte, a, _, b]) = mirror(shared_array![Vec4<u32>; THREADS], quad);
    let in_parts = Mixed { wide, float, short, bytes: [byte, other_byte as u8], tail: [a, b] };
    out.set(thread::index_1d(), [in_parts, mirror(shared_array![Mixed; THREADS], value)]);
}

/// Fills all dynamic shared memory with its indices, beside a static array, and writes it reversed.
#[kernel]
pub fn dynamic_shared(out: ViewMut<u32>) {
    let offset = shared_array![u32; 1];
    let words = shared::dynamic::<u32>();
    let mine =
        || (thread::thread_idx_x() as usize..words.len()).step_by(thread::block_dim_x() as usize);
    if thread::thread_idx_x() == 0 {
        offset.set(0, 7);
    }
    mine().for_each(|i| words.set(i, i as u32));
    thread::sync_threads();
    mine().for_each(|i| out.set(i, words.get(words.len() - 1 - i) + offset.get(0)));
}

/// Each thread splits another slice of `input` at 16-byte bounds. Writes the three lengths, the sum,
/// and the slice's length as `u64`s. The prefetch, in bounds or not, must change nothing.
#[kernel]
pub fn split(input: View<u32>, out: ViewMut<[u32; 5]>) {
    let (start, len) = (thread::thread_idx_x() as usize, thread::block_idx_x() as usize);
    input.prefetch(start * len);
    let slice = input.slice(start..start + len);
    let (head, quads, tail) = slice.align_to::<Vec4<u32>>();
    let mut sum = (0..quads.len()).map(|i| quads.get(i).0.iter().sum::<u32>()).sum();
    // SAFETY: the index is below the length.
    (0..head.len()).for_each(|i| sum += unsafe { head.get_unchecked(i) });
    (0..tail.len()).for_each(|i| sum += tail.get(i));
    let as_pairs = slice.cast::<u64>().map_or(u32::MAX, |pairs| pairs.len() as u32);
    out.set(
        thread::index_1d(),
        [head.len() as u32, quads.len() as u32, tail.len() as u32, sum, as_pairs],
    );
}

/// Transposes a 4 × 8 matrix through rows of shared memory, in an unrolled loop.
#[kernel]
pub fn rows(input: View<[u32; 8]>, out: ViewMut<[u32; 4]>) {
    let tile = shared_array![[u32; 8]; 4];
    let x = thread::thread_idx_x();
    unroll!(for y in 0..4 {
        tile.row(y).set(7 - x, input.row(y).get(7 - x));
    });
    thread::sync_threads();
    unroll!(for y in 0..4 {
        // SAFETY: a row of `out` has four elements.
        unsafe { out.row(x).set_unchecked(y, tile.row(y).get(x)) };
    });
}

/// Writes back arguments of every alignment.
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

simt::constant! {
    /// What [`look_up`] reads.
    pub static TABLE: [Mixed; 5];
}

/// Each thread writes the element of the table that its index points to.
#[kernel]
pub fn look_up(out: ViewMut<Mixed>) {
    out.set(thread::index_1d(), TABLE.view().get(thread::index_1d() % 5));
}
