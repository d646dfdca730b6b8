//! Remembers who last touched each piece of memory during one launch.

use std::ops::Range;

use parking_lot::Mutex;

use crate::Site;
use crate::pages::Pages;

/// What a thread does to memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// A load through a read-only view, which nothing may write during the launch.
    ReadOnly,
    /// A plain load.
    Read,
    /// A plain store.
    Write,
    /// An atomic load.
    AtomicRead,
    /// An atomic store.
    AtomicWrite,
    /// An atomic read-modify-write.
    AtomicUpdate,
}

impl Access {
    pub(crate) fn reads(self) -> bool {
        !matches!(self, Self::Write | Self::AtomicWrite)
    }

    pub(crate) fn writes(self) -> bool {
        matches!(self, Self::Write | Self::AtomicWrite | Self::AtomicUpdate)
    }

    /// Whether it is one of the atomic ones.
    #[inline(always)]
    pub fn is_atomic(self) -> bool {
        matches!(self, Self::AtomicRead | Self::AtomicWrite | Self::AtomicUpdate)
    }

    pub(crate) fn as_action(self) -> &'static str {
        match self {
            Self::ReadOnly | Self::Read => "reads it",
            Self::Write => "writes it",
            Self::AtomicRead => "reads it atomically",
            Self::AtomicWrite | Self::AtomicUpdate => "writes it atomically",
        }
    }
}

/// One access by one thread.
#[derive(Clone, Copy)]
pub(crate) struct Event {
    pub(crate) access: Access,
    pub(crate) block: u64,
    pub(crate) thread: u32,
    pub(crate) site: Site,
}

/// An event and the checker's clock when it happened.
pub(crate) type Record = (Event, u64);

/// The past of one piece of memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct History {
    /// The last write, or two atomic ones that nothing orders, so that a reader cannot hide behind
    /// its own.
    pub(crate) writes: [Option<Record>; 2],
    /// Two reads that nothing orders, so that a writer cannot hide behind its own read.
    pub(crate) reads: [Option<Record>; 2],
}

impl History {
    pub(crate) fn forget_other_blocks(&mut self, block: u64) {
        for record in self.reads.iter_mut().chain(&mut self.writes) {
            record.take_if(|(event, _)| event.block != block);
        }
    }
}

const PAGE_BYTES: usize = 1024;

/// Histories for pieces of `grain` bytes. The grain shrinks to the narrowest access seen, so that
/// threads may own neighbouring bytes while an `f32` costs one history and not four.
struct Page {
    grain: usize,
    histories: Vec<History>,
}

/// The histories of launches that have ended. Taking fresh memory from the system for each launch
/// would cost as much as all the checking.
static SPARE: Mutex<Vec<Vec<History>>> = Mutex::new(Vec::new());

/// That many pages of four-byte pieces take 128 MiB. Finer ones are not kept.
const MOST_SPARE: usize = 4096;

impl Page {
    fn new(grain: usize) -> Self {
        let mut histories = SPARE.lock().pop().unwrap_or_default();
        histories.clear();
        histories.resize(PAGE_BYTES / grain, History::default());
        Self { grain, histories }
    }
}

#[derive(Default)]
pub(crate) struct Shadow {
    pages: Pages<Page>,
}

impl Drop for Shadow {
    fn drop(&mut self) {
        let pages = std::mem::take(&mut self.pages).into_pages();
        let histories = pages.map(|(_, page)| page.histories);
        let mut spare = SPARE.lock();
        let room = MOST_SPARE - spare.len();
        spare.extend(histories.filter(|it| it.capacity() <= PAGE_BYTES / 4).take(room));
    }
}

impl Shadow {
    /// The history of each piece of `bytes` that has one, with an address in that piece.
    pub(crate) fn histories(&self, bytes: Range<usize>) -> impl Iterator<Item = (usize, &History)> {
        let numbers = bytes.start / PAGE_BYTES..bytes.end.div_ceil(PAGE_BYTES);
        let pages =
            numbers.filter_map(|number| Some((number * PAGE_BYTES, self.pages.get(number)?)));
        pages.flat_map(move |(start, Page { grain, histories })| {
            let first = bytes.start.saturating_sub(start) / grain;
            let end = (bytes.end - start).min(PAGE_BYTES).div_ceil(*grain);
            (first..end)
                .map(move |piece| (bytes.start.max(start + piece * grain), &histories[piece]))
        })
    }

    /// Calls `visit` with the history of each piece of `bytes`, until it fails.
    #[inline]
    pub(crate) fn try_for_each<E>(
        &mut self,
        bytes: Range<usize>,
        mut visit: impl FnMut(&mut History) -> Result<(), E>,
    ) -> Result<(), E> {
        let grain = 1 << (bytes.start | bytes.end | 16).trailing_zeros();
        for number in bytes.start / PAGE_BYTES..bytes.end.div_ceil(PAGE_BYTES) {
            let page = self.pages.get_or_make(number, || Page::new(grain));
            if grain < page.grain {
                let split = |&history| std::iter::repeat_n(history, page.grain / grain);
                *page = Page { grain, histories: page.histories.iter().flat_map(split).collect() };
            }
            let shift = page.grain.trailing_zeros();
            let piece = |address: usize| {
                address.saturating_sub(number * PAGE_BYTES).min(PAGE_BYTES) >> shift
            };
            let pieces = piece(bytes.start)..piece(bytes.end);
            page.histories[pieces].iter_mut().try_for_each(&mut visit)?;
        }
        Ok(())
    }
}
