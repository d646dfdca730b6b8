//! What the sorts of keys and of pairs share: counting the digits, and planning the launches.

use std::ops::Range;

use cust::stream::Stream;
use simt::{FieldArgs, LaunchConfig, View, ViewMut};
use simt_host::{Error, Function, Lent, LentReadOnly, Module, Result, Scope, Scratch};

use super::Order;
use crate::Key;
use crate::device::radix_sort::{DIGITS, Pass, tile_len};
use crate::device::tile::THREADS;
use crate::host::chained::{block_per_tile, tiles_ahead};
use crate::host::histogram::counting_grid;

/// The most keys in one launch. Their count, with a last tile's padding, fits in a status word.
const MOST_IN_A_PORTION: usize = 1 << 29;

/// The words of a tile's status, which has a `u32` for each digit.
const STATUS_WORDS: usize = DIGITS / 2;

pub(super) type CountDigits<'gpu, K> = Function<'gpu, (View<K>, bool, ViewMut<u64>, ViewMut<u64>)>;
type Words<'scope> = Lent<'scope, u64>;
type PassArgs<'scope> =
    FieldArgs<Pass, (u32, u32, Words<'scope>, Words<'scope>, Words<'scope>, Words<'scope>)>;

pub(super) struct Passes<'gpu, K> {
    count_digits: CountDigits<'gpu, K>,
    resident_blocks: u32,
    /// Everything that starts at zero, so that one fill clears it.
    words: Scratch<u64>,
    tile_len: usize,
    ahead: u32,
    /// How many bytes of a key are sorted by, from the lowest.
    pub(super) places: usize,
    pub(super) tiles_per_portion: usize,
}

impl<'gpu, K: Key> Passes<'gpu, K> {
    /// A `V` moves with each key.
    pub(super) fn new<V>(module: &Module, count_digits: CountDigits<'gpu, K>) -> Result<Self> {
        let tile_len = tile_len::<K, V>();
        Ok(Self {
            resident_blocks: count_digits.resident_blocks(THREADS, 0)?,
            count_digits,
            words: Scratch::default(),
            tile_len,
            ahead: tiles_ahead(module, tile_len * (size_of::<K>() + size_of::<V>()))?,
            places: size_of::<K>(),
            tiles_per_portion: MOST_IN_A_PORTION / tile_len,
        })
    }

    pub(super) fn set_places(&mut self, bytes: usize) -> Result<()> {
        let most = size_of::<K>();
        if !(1..=most).contains(&bytes) {
            let problem = format!("keys of {most} bytes cannot be sorted by {bytes}");
            return Err(Error::invalid_argument(
                problem,
                format!("give a number from 1 to {most}"),
            ));
        }
        self.places = bytes;
        Ok(())
    }

    /// Queues the counting of the digits of `keys`, of which there is at least one.
    pub(super) fn count<'scope>(
        &'scope self,
        scope: &Scope<'scope, '_>,
        keys: LentReadOnly<'scope, K>,
        order: Order,
        stream: &'scope Stream,
    ) -> Result<Plan<'scope, K>> {
        let tiles = keys.len().div_ceil(self.tile_len);
        let launches = tiles.div_ceil(self.tiles_per_portion) * size_of::<K>();
        let status_end = tiles * STATUS_WORDS;
        let starts_end = status_end + (launches + size_of::<K>()) * DIGITS;
        let tickets_end = starts_end + launches;
        let words = scope.scratch(&self.words, tickets_end + 1, stream)?;
        let plan = Plan {
            passes: self,
            len: keys.len(),
            status: words.slice(0..status_end),
            starts: words.slice(status_end..starts_end),
            tickets: words.slice(starts_end..tickets_end),
        };

        scope.set_zero(words, stream)?;
        let config = counting_grid::<K>(keys.len(), THREADS, self.resident_blocks);
        let finished = words.slice(tickets_end..tickets_end + 1);
        let arguments = (keys, order == Order::Descending, plan.starts, finished);
        scope.launch(&self.count_digits, config, stream, arguments)?;
        Ok(plan)
    }

    pub(super) fn scratch_bytes(&self) -> usize {
        self.words.bytes()
    }
}

/// The launches of one sort, and their shares of the scratch memory.
pub(super) struct Plan<'scope, K> {
    passes: &'scope Passes<'scope, K>,
    len: usize,
    status: Words<'scope>,
    /// A row of digits for each portion and place, and for one portion more.
    starts: Words<'scope>,
    /// One for each portion and place.
    tickets: Words<'scope>,
}

impl<'scope, K: Key> Plan<'scope, K> {
    /// Each launch of the pass for `place`: the keys that it takes, its grid, and its other argument.
    pub(super) fn portions(
        &self,
        place: usize,
    ) -> impl Iterator<Item = (Range<usize>, LaunchConfig, PassArgs<'scope>)> {
        let &Passes { tile_len, tiles_per_portion, ahead, .. } = self.passes;
        let statuses = self.status.chunks(tiles_per_portion * STATUS_WORDS);
        statuses.enumerate().map(move |(portion, status)| {
            let tiles = status.len() / STATUS_WORDS;
            let first = portion * tiles_per_portion * tile_len;
            let launch = portion * size_of::<K>() + place;
            let row = |launch: usize| self.starts.slice(launch * DIGITS..(launch + 1) * DIGITS);
            let next_starts = row(launch + size_of::<K>());
            let tickets = self.tickets.slice(launch..launch + 1);
            let pass = Pass::args(place as u32, ahead, row(launch), next_starts, tickets, status);
            (first..self.len.min(first + tiles * tile_len), block_per_tile(tiles), pass)
        })
    }
}
