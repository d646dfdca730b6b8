//! How a block's threads share a tile of the input, and hold it in registers.
//!
//! Each warp takes a *part*: `ROWS` consecutive rows of 128 elements. Each lane takes a *quad*, four
//! neighbouring elements, of every row. So a row is a coalesced load of up to 16 bytes at a time for
//! each lane, and all of a thread's loads are in flight at once.

use simt::prelude::*;
use simt::space::Space;

use crate::{Mapped, Operator, ValueOf};

/// The size of every block but a histogram's.
pub const THREADS: u32 = 256;
pub const WARPS: usize = THREADS as usize / LANES;
pub(crate) const LANES: usize = warp::SIZE as usize;
pub(crate) const ROW: usize = 4 * LANES;

/// A thread's elements.
pub(crate) type Quads<T, const ROWS: usize> = [[T; 4]; ROWS];

/// The rows that fill 32 registers of a thread, if it keeps this many bytes for each element.
pub const fn rows(bytes: usize) -> usize {
    match bytes {
        ..=4 => 8,
        5..=32 => 32 / bytes,
        _ => 1,
    }
}

/// The elements of a tile.
pub(crate) const fn tile_len(rows: usize) -> usize {
    rows * ROW * WARPS
}

/// The same, for a tile that passes through shared memory with this many bytes for each element.
pub const fn stage_len(bytes: usize, rows: usize) -> usize {
    assert!(
        bytes <= 32,
        "this algorithm takes up to 32 bytes for each element: pass indices instead"
    );
    tile_len(rows)
}

/// The blocks that a multiprocessor should have room for. Four leave a thread 64 registers, which is
/// too few for large elements.
pub const fn resident(bytes: usize) -> u32 {
    match bytes {
        ..=8 => 4,
        9..=16 => 3,
        _ => 1,
    }
}

/// This thread's number in its block. The remainder tells the compiler its range.
#[inline(always)]
pub(crate) fn own_thread() -> usize {
    (thread::thread_idx_x() % THREADS) as usize
}

#[inline(always)]
pub(crate) fn own_warp() -> usize {
    own_thread() / LANES
}

#[inline(always)]
pub(crate) fn own_lane() -> usize {
    own_thread() % LANES
}

/// What fills the place of an element that is past the end. No function of the user's is called on it.
#[inline(always)]
pub(crate) fn padding<T: Element>() -> T {
    // SAFETY: an element is valid whatever its bits.
    unsafe { core::mem::zeroed() }
}

/// The elements of `all` from `first` on, if it has any. A thread that starts a view at its own first
/// element finds its others at constant indices, which cost no instruction and no register.
#[inline(always)]
pub(crate) fn onwards<T: Element, S: Space>(all: View<T, S>, first: usize) -> View<T, S> {
    all.slice(first.min(all.len())..all.len())
}

/// A bit for each of a thread's elements.
#[derive(Clone, Copy, Default)]
pub(crate) struct Flags(u32);

impl Flags {
    #[inline(always)]
    pub(crate) fn get(self, row: usize, k: usize) -> bool {
        self.0 & 1 << (4 * row + k) != 0
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, row: usize, k: usize, flag: bool) {
        self.0 |= u32::from(flag) << (4 * row + k);
    }
}

/// A warp's part of the input.
#[derive(Clone, Copy)]
pub(crate) struct Part<const ROWS: usize> {
    pub(crate) first: usize,
    /// At the input's end this is less than a whole part, or 0.
    pub(crate) len: u32,
}

impl<const ROWS: usize> Part<ROWS> {
    pub(crate) const WHOLE: usize = ROWS * ROW;

    /// Part `number` of an input of `total` elements.
    #[inline(always)]
    pub(crate) fn new(number: usize, total: usize) -> Self {
        let first = total.min(number * Self::WHOLE);
        Self { first, len: (total - first).min(Self::WHOLE) as u32 }
    }

    /// This warp's part of `tile`.
    #[inline(always)]
    pub(crate) fn of_tile(tile: usize, total: usize) -> Self {
        Self::new(tile * WARPS + own_warp(), total)
    }

    /// Where in the part this thread's element `k` of `row` is.
    #[inline(always)]
    pub(crate) fn offset(row: usize, k: usize) -> usize {
        4 * own_lane() + (row * ROW + k)
    }

    #[inline(always)]
    pub(crate) fn is_whole(self) -> bool {
        self.len as usize == Self::WHOLE
    }

    /// Whether that element exists.
    #[inline(always)]
    pub(crate) fn has(self, row: usize, k: usize) -> bool {
        ((row * ROW + k) as u32) < self.len_from_own_quad()
    }

    /// The part's length from this thread's first element on. Its others are at constant distances from
    /// that one, so this one register serves every test of the input's end.
    #[inline(always)]
    fn len_from_own_quad(self) -> u32 {
        self.len.saturating_sub(Self::offset(0, 0) as u32)
    }

    /// This warp's share of shared memory that has room for a tile.
    #[inline(always)]
    pub(crate) fn share_of<T: Element>(stage: Shared<T>) -> Shared<T> {
        let first = own_warp() * Self::WHOLE;
        stage.slice(first..first + Self::WHOLE)
    }

    /// The value of this thread's element `k` of `row`, or past the end the identity.
    #[inline(always)]
    pub(crate) fn value<M: Mapped>(self, element: M::Input, row: usize, k: usize) -> ValueOf<M> {
        if self.has(row, k) {
            M::map(element, self.first + Self::offset(row, k))
        } else {
            M::Operator::IDENTITY
        }
    }

    /// Loads this thread's elements, and gives their values.
    #[inline(always)]
    pub(crate) fn load_values<M: Mapped>(self, all: View<M::Input>) -> Quads<ValueOf<M>, ROWS> {
        let elements = self.load(all);
        let mut values = [[M::Operator::IDENTITY; 4]; ROWS];
        self.for_each(
            #[inline(always)]
            |row, k| values[row][k] = M::map(elements[row][k], self.first + Self::offset(row, k)),
        );
        values
    }

    /// Calls `visit` with the row and the `k` of each element that this thread has.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(usize, usize)) {
        // Nearly every part is whole, and needs no test for each element.
        if self.is_whole() {
            unroll!(for row in 0..ROWS {
                unroll!(for k in 0..4 {
                    visit(row, k);
                });
            });
        } else {
            unroll!(for row in 0..ROWS {
                unroll!(for k in 0..4 {
                    if self.has(row, k) {
                        visit(row, k);
                    }
                });
            });
        }
    }

    /// Loads this thread's elements.
    #[inline(always)]
    pub(crate) fn load<T: Element>(self, all: View<T>) -> Quads<T, ROWS> {
        if const { size_of::<T>().is_multiple_of(4) } {
            self.load_as::<T, Vec4<u32>>(all)
        } else if const { size_of::<T>().is_multiple_of(2) } {
            self.load_as::<T, u64>(all)
        } else {
            self.load_as::<T, u32>(all)
        }
    }

    /// Stores this thread's elements.
    #[inline(always)]
    pub(crate) fn store<T: Element>(self, all: ViewMut<T>, quads: Quads<T, ROWS>) {
        if const { size_of::<T>().is_multiple_of(4) } {
            self.store_as::<T, Vec4<u32>>(all, quads);
        } else if const { size_of::<T>().is_multiple_of(2) } {
            self.store_as::<T, u64>(all, quads);
        } else {
            self.store_as::<T, u32>(all, quads);
        }
    }

    /// `Word` is the widest access that a quad is a whole number of.
    #[inline(always)]
    fn load_as<T: Element, Word: Element>(self, all: View<T>) -> Quads<T, ROWS> {
        let per_quad = size_of::<[T; 4]>() / size_of::<Word>();
        let mut quads = [[padding::<T>(); 4]; ROWS];
        match self.words::<T, Word, _>(all) {
            Some(words) => unroll!(for row in 0..ROWS {
                for n in 0..per_quad {
                    let word = words.get(own_lane() * per_quad + (row * LANES * per_quad + n));
                    // SAFETY: the word lies inside the quad, which is valid whatever its bits.
                    unsafe { quads[row].as_mut_ptr().cast::<Word>().add(n).write_unaligned(word) };
                }
            }),
            None => {
                let own = self.own_quad_onwards(all);
                unroll!(for row in 0..ROWS {
                    unroll!(for k in 0..4 {
                        if row * ROW + k < own.len() {
                            quads[row][k] = own.get(row * ROW + k);
                        }
                    });
                });
            }
        }
        quads
    }

    #[inline(always)]
    fn store_as<T: Element, Word: Element>(self, all: ViewMut<T>, quads: Quads<T, ROWS>) {
        let per_quad = size_of::<[T; 4]>() / size_of::<Word>();
        match self.words::<T, Word, _>(all) {
            Some(words) => unroll!(for row in 0..ROWS {
                for n in 0..per_quad {
                    // SAFETY: the word lies inside the quad, which has no padding.
                    let word =
                        unsafe { quads[row].as_ptr().cast::<Word>().add(n).read_unaligned() };
                    words.set(own_lane() * per_quad + (row * LANES * per_quad + n), word);
                }
            }),
            None => {
                let own = self.own_quad_onwards(all);
                unroll!(for row in 0..ROWS {
                    unroll!(for k in 0..4 {
                        if row * ROW + k < own.len() {
                            own.set(row * ROW + k, quads[row][k]);
                        }
                    });
                });
            }
        }
    }

    /// The part as words, if it is whole and aligned for them.
    #[inline(always)]
    fn words<T: Element, Word: Element, S: Space>(self, all: View<T, S>) -> Option<View<Word, S>> {
        if !self.is_whole() {
            return None;
        }
        all.slice(self.first..self.first + Self::WHOLE).cast()
    }

    /// The part from this thread's first element on.
    #[inline(always)]
    fn own_quad_onwards<T: Element, S: Space>(self, all: View<T, S>) -> View<T, S> {
        let end = self.first + self.len as usize;
        all.slice(end - self.len_from_own_quad() as usize..end)
    }
}

/// Has a warp fill `to`, which has at most `ROWS` rows, from the front of `stage`.
#[inline(always)]
pub(crate) fn write_rows<T: Element, const ROWS: usize>(to: ViewMut<T>, stage: Shared<T>) {
    let len = to.len().min(stage.len()).min(ROWS * ROW);
    let to = onwards(to.slice(0..len), own_lane());
    let from = onwards(stage, own_lane()).slice(0..to.len());
    unroll!(for row in 0..ROWS {
        if row * ROW < len {
            // The reads go first, so that the stores do not wait for them one by one.
            let mut batch = [padding(); 4];
            let index = |k| row * ROW + k * LANES;
            unroll!(for k in 0..4 {
                if index(k) < to.len() {
                    batch[k] = from.get(index(k));
                }
            });
            unroll!(for k in 0..4 {
                if index(k) < to.len() {
                    to.set(index(k), batch[k]);
                }
            });
        }
    });
}

/// Asks for `tile`, of `len` elements, to be brought into the L2 cache. A thread takes one or two lines.
#[inline(always)]
pub(crate) fn prefetch<T: Element>(all: View<T>, tile: usize, len: usize) {
    const LINE_BYTES: usize = 128;
    unroll!(for turn in 0..2 {
        let offset = (turn * THREADS as usize + own_thread()) * LINE_BYTES / size_of::<T>();
        if offset < len {
            all.prefetch(tile * len + offset);
        }
    });
}

/// Gives the block the next number from `counter`, by way of `slot`.
///
/// CUDA does not promise that blocks start in the order of their indices. With such a *ticket* for its
/// tile's number, a block that waits for an earlier tile waits for a block that is already running.
#[inline(always)]
pub(crate) fn take_ticket(counter: ViewMut<u64>, slot: Shared<u64>) -> usize {
    if own_thread() == 0 {
        slot.set(0, counter.atomic_add(0, 1));
    }
    thread::sync_threads();
    // A grid has fewer than 2^32 blocks.
    slot.get(0) as u32 as usize
}
