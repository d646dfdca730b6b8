//! What a stretch of the input comes to. Every single-pass algorithm is a scan of these.

use simt::prelude::*;

use super::tile::{LANES, own_lane, padding};
use crate::Operator;

/// A number of flagged elements: a `u32` in a warp, a `u64` across tiles, or [`Uncounted`].
pub(crate) trait Count: Element {
    type Wide: Count;
    const ZERO: Self;

    fn new(count: u64) -> Self;
    fn get(self) -> u64;
}

/// For an algorithm that has no flags. It takes no register and no shuffle.
pub(crate) type Uncounted = [u32; 0];

impl Count for Uncounted {
    type Wide = Self;
    const ZERO: Self = [];

    #[inline(always)]
    fn new(_: u64) -> Self {
        []
    }

    #[inline(always)]
    fn get(self) -> u64 {
        0
    }
}

macro_rules! counts {
    ($($type:ty)*) => {$(
        impl Count for $type {
            type Wide = u64;
            const ZERO: Self = 0;

            #[inline(always)]
            fn new(count: u64) -> Self {
                count as Self
            }

            #[inline(always)]
            fn get(self) -> u64 {
                self as u64
            }
        }
    )*};
}
counts!(u32 u64);

/// The operator of an algorithm that has only flags.
pub(crate) struct NoValue;

impl Operator for NoValue {
    type Value = [u32; 0];
    const IDENTITY: Self::Value = [];

    #[inline(always)]
    fn combine(_: Self::Value, _: Self::Value) -> Self::Value {
        []
    }
}

/// How many elements of a stretch are flagged, and the values combined from the last of those on.
///
/// So a flag starts a segment, and a scan of these is a segmented scan.
pub(crate) struct Prefix<C, O: Operator> {
    pub(crate) count: C,
    pub(crate) value: O::Value,
}

impl<C: Count, O: Operator> Clone for Prefix<C, O> {
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Count, O: Operator> Copy for Prefix<C, O> {}

impl<C: Count, O: Operator> Prefix<C, O> {
    /// That of no elements.
    pub(crate) const EMPTY: Self = Self { count: C::ZERO, value: O::IDENTITY };

    const COUNT_WORDS: usize = if size_of::<C>() == 0 { 0 } else { 1 };

    /// In memory it has a word for its count, and one for every four bytes of its value.
    pub(crate) const WORDS: usize = Self::COUNT_WORDS + size_of::<O::Value>().div_ceil(4);

    /// That of one element.
    #[inline(always)]
    pub(crate) fn of(flag: bool, value: O::Value) -> Self {
        Self { count: C::new(flag.into()), value }
    }

    /// That of this stretch and the one after it.
    #[inline(always)]
    pub(crate) fn then(self, later: Self) -> Self {
        let starts_anew = later.count.get() != 0;
        Self {
            count: C::new(self.count.get() + later.count.get()),
            value: if starts_anew { later.value } else { O::combine(self.value, later.value) },
        }
    }

    #[inline(always)]
    pub(crate) fn widen(self) -> Prefix<C::Wide, O> {
        Prefix { count: C::Wide::new(self.count.get()), value: self.value }
    }

    /// Takes in a row of quads, of which `element` gives this lane's. Gives all that is before that quad.
    #[inline(always)]
    pub(crate) fn add_row(&mut self, element: impl Fn(usize) -> Self) -> Self {
        let own = element(0).then(element(1)).then(element(2)).then(element(3));
        let through = self.then(own.through_lane());
        // Each lane hands its prefix on. The last lane hands the first what was before the row.
        let sent = if own_lane() == LANES - 1 { *self } else { through };
        *self = through.of_lane(LANES - 1);
        sent.of_lane(own_lane() + LANES - 1)
    }

    /// That of the lanes before this one, and that of all lanes.
    #[inline(always)]
    pub(crate) fn scan_warp(self) -> (Self, Self) {
        let through = self.through_lane();
        let below = through.of_lane_below(1);
        (if own_lane() == 0 { Self::EMPTY } else { below }, through.of_lane(LANES - 1))
    }

    /// That of all lanes.
    #[inline(always)]
    pub(crate) fn of_all_lanes(self) -> Self {
        self.through_lane().of_lane(LANES - 1)
    }

    /// That of the lanes up to and including this one.
    #[inline(always)]
    fn through_lane(self) -> Self {
        let lane = own_lane() as u32;
        // A value takes in those below it back to the nearest lane with a flag. One vote finds that lane.
        let mut reach = lane;
        if Self::COUNT_WORDS == 1 && size_of::<O::Value>() > 0 {
            let flagged = warp::ballot(warp::FULL_MASK, self.count.get() != 0);
            reach = ((flagged | 1) << (31 - lane)).leading_zeros();
        }
        let mut through = self;
        unroll!(for step in 0..5 {
            let distance = 1 << step;
            let below = through.of_lane_below(distance);
            if distance <= lane {
                through.count = C::new(below.count.get() + through.count.get());
            }
            if distance <= reach {
                through.value = O::combine(below.value, through.value);
            }
        });
        through
    }

    #[inline(always)]
    fn of_lane_below(self, distance: u32) -> Self {
        Self {
            count: warp::shuffle_up(warp::FULL_MASK, self.count, distance, warp::SIZE),
            value: warp::shuffle_up(warp::FULL_MASK, self.value, distance, warp::SIZE),
        }
    }

    #[inline(always)]
    fn of_lane(self, lane: usize) -> Self {
        Self {
            count: warp::shuffle_idx(warp::FULL_MASK, self.count, lane as u32, warp::SIZE),
            value: warp::shuffle_idx(warp::FULL_MASK, self.value, lane as u32, warp::SIZE),
        }
    }

    /// Hands each word to `write`, with its number. A word's top two bits are clear.
    #[inline(always)]
    pub(crate) fn write(self, write: impl Fn(usize, u64)) {
        if Self::COUNT_WORDS == 1 {
            write(0, self.count.get());
        }
        for piece in 0..Self::WORDS - Self::COUNT_WORDS {
            let mut word = 0u32;
            let from = (&raw const self.value).cast::<u8>().wrapping_add(4 * piece);
            // SAFETY: the piece lies inside the value, which has no padding, and fits in a word.
            unsafe { from.copy_to_nonoverlapping((&raw mut word).cast(), Self::piece_len(piece)) };
            write(Self::COUNT_WORDS + piece, word.into());
        }
    }

    /// Undoes [`write`](Self::write).
    #[inline(always)]
    pub(crate) fn read(mut read: impl FnMut(usize) -> u64) -> Self {
        let count = if Self::COUNT_WORDS == 1 { C::new(read(0)) } else { C::ZERO };
        let mut value = padding::<O::Value>();
        for piece in 0..Self::WORDS - Self::COUNT_WORDS {
            let word = read(Self::COUNT_WORDS + piece) as u32;
            let to = (&raw mut value).cast::<u8>().wrapping_add(4 * piece);
            // SAFETY: the piece lies inside the value, which is valid whatever its bits.
            unsafe {
                to.copy_from_nonoverlapping((&raw const word).cast(), Self::piece_len(piece))
            };
        }
        Self { count, value }
    }

    #[inline(always)]
    fn piece_len(piece: usize) -> usize {
        (size_of::<O::Value>() - 4 * piece).min(4)
    }
}
